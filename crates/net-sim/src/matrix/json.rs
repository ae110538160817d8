//! Matrices in JSON: `{from: {to: value}}` or an array of rows, bare or as a member of an outer object.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::json_text::strict;

use super::{Grid, Matrix, MatrixError};
use crate::text::number::is_missing;
use crate::text::{DecimalMark, excerpt};

pub(super) fn read(text: &str) -> Result<Grid, MatrixError> {
    let root: Value =
        serde_json::from_str(&strict(text)?).map_err(|error| refuse(format!("invalid JSON: {error}")))?;
    let mut members = root.as_object().into_iter().flat_map(Map::values).filter(|member| is_matrix(member));
    let matrix = match (root.get("data").filter(|data| is_matrix(data)), members.next(), members.next()) {
        (Some(data), ..) | (None, Some(data), None) => data,
        (None, Some(_), Some(_)) => {
            return Err(refuse("the JSON holds several matrices; name one `data`".into()));
        }
        (None, None, _) => &root,
    };
    match matrix {
        Value::Object(rows) if is_matrix(matrix) => read_named(rows),
        Value::Array(rows) if is_matrix(matrix) => {
            Ok(Grid { labels: labels(&root, rows.len()), ..read_rows(rows)? })
        }
        _ => Err(refuse("the JSON holds neither {from: {to: round trip}} nor an array of rows".into())),
    }
}

/// The list of names beside an array of rows: pandas' `index`, or else the only one that is as long.
fn labels(root: &Value, hosts: usize) -> Vec<String> {
    let names = |value: &Value| {
        let names = value.as_array().filter(|names| names.len() == hosts)?;
        names.iter().map(|name| name.as_str().map(str::to_owned)).collect::<Option<Vec<_>>>()
    };
    let mut lists = root.as_object().into_iter().flat_map(Map::values).filter_map(names);
    let only = lists.next().filter(|_| lists.next().is_none());
    root.get("index").and_then(names).or(only).unwrap_or_default()
}

fn refuse(cause: String) -> MatrixError {
    MatrixError::Json { cause }
}

fn is_matrix(value: &Value) -> bool {
    match value {
        Value::Object(rows) => !rows.is_empty() && rows.values().all(Value::is_object),
        Value::Array(rows) => !rows.is_empty() && rows.iter().all(Value::is_array),
        _ => false,
    }
}

fn empty_grid(hosts: usize) -> Result<Grid, MatrixError> {
    if hosts > Matrix::MAX_HOSTS {
        return Err(MatrixError::TooManyHosts);
    }
    Ok(Grid { hosts, values: vec![0.0; hosts * hosts], labels: Vec::new() })
}

/// Hosts are numbered in the order of their names, since the order of an object's members means nothing.
fn read_named(rows: &Map<String, Value>) -> Result<Grid, MatrixError> {
    let entries = || {
        rows.iter().flat_map(|(from, row)| row.as_object().into_iter().flatten().map(move |to| (from, to)))
    };
    let names = rows.keys().chain(entries().map(|(_, (to, _))| to));
    let mut numbers = BTreeMap::new();
    numbers.extend(names.map(|name| (name, 0)));
    numbers.values_mut().zip(0..).for_each(|(number, next)| *number = next);
    let mut grid = empty_grid(numbers.len())?;
    grid.labels = numbers.keys().map(|&name| name.clone()).collect();
    for (from, (to, value)) in entries() {
        let place = || format!("from `{}` to `{}`", excerpt(from), excerpt(to));
        grid.values[numbers[from] * grid.hosts + numbers[to]] = number(value, place)?;
    }
    Ok(grid)
}

fn read_rows(rows: &[Value]) -> Result<Grid, MatrixError> {
    let mut grid = empty_grid(rows.len())?;
    for (from, row) in rows.iter().filter_map(Value::as_array).enumerate() {
        if row.len() != grid.hosts {
            return Err(refuse(format!(
                "row {} has {} values, but there are {} rows",
                from + 1,
                row.len(),
                grid.hosts
            )));
        }
        for (to, value) in row.iter().enumerate() {
            grid.values[from * grid.hosts + to] =
                number(value, || format!("row {}, column {}", from + 1, to + 1))?;
        }
    }
    Ok(grid)
}

fn number(value: &Value, place: impl Fn() -> String) -> Result<f64, MatrixError> {
    let number = match value {
        Value::Null => Some(0.0),
        Value::String(text) if is_missing(text.trim()) => Some(0.0),
        Value::String(text) if !text.contains(',') => DecimalMark::Point.read(text.trim()),
        _ => value.as_f64(),
    };
    number.ok_or_else(|| refuse(format!("{}: `{}` is not a number", place(), excerpt(&value.to_string()))))
}
