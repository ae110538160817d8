//! Finds the square of values among a table's titles, labels and notes.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Grid, Matrix, MatrixError};
use crate::text::number::{is_missing, is_number};
use crate::text::rows::{Row, Rows, split};
use crate::text::{DecimalMark, TextError, excerpt};

/// Room for labels, titles and notes around the largest matrix.
const MAX_SIDE: usize = Matrix::MAX_HOSTS + 32;

pub(super) fn read(text: &str) -> Result<Grid, MatrixError> {
    let Rows { rows, delimiter } =
        split(text, MAX_SIDE, MAX_SIDE, usize::MAX).map_err(|_| MatrixError::TooManyHosts)?;
    let (mut header, mut body) = frame(&rows).ok_or_else(|| why_no_data(&rows))?;
    if let [top, rest @ ..] = body
        && is_numbered_header(top, rest)
    {
        (header, body) = (Some(top), rest);
    }

    let (mut texts, mut columns): (Vec<_>, Vec<_>) = filled_columns(body)?
        .partition(|&column| 2 * body.iter().filter(|row| is_text(row.cell(column))).count() > body.len());
    if texts.is_empty() && columns.len() == body.len() + 1 && has_numbered_rows(header, body, columns[0]) {
        texts.push(columns.remove(0));
    }
    // The last hosts may have nothing in their columns, as in a triangle.
    if let Some((header, &label)) = header.zip(texts.first()) {
        let is_host =
            |&column: &usize| body.iter().any(|row| is_same_name(row.cell(label), header.cell(column)));
        let beyond = columns.iter().chain(&texts).max().map_or(0, |last| last + 1)..header.len();
        columns.extend(beyond.take_while(is_host).take(body.len().saturating_sub(columns.len())));
    }
    let mark =
        DecimalMark::of(cells(body, &columns).map(|(row, column)| (row.line, row.cell(column))), delimiter)?;
    let value = |(row, column): (&Row, usize)| match row.cell(column) {
        cell if is_missing(cell) => Ok(0.0),
        cell => mark.read(cell).ok_or_else(|| TextError::not_a_number(row.line, column + 1, cell)),
    };
    let values = cells(body, &columns).map(value).collect::<Result<Vec<_>, _>>()?;

    let hosts = body.len();
    if columns.len() != hosts {
        return Err(MatrixError::NotSquare { line: body[0].line, rows: hosts, columns: columns.len() });
    }
    if hosts > Matrix::MAX_HOSTS {
        return Err(MatrixError::TooManyHosts);
    }
    let order = match header {
        Some(header) => column_order(header, body, &texts, &columns)?,
        None => (0..hosts).collect(),
    };
    let values = values.chunks(hosts).flat_map(|row| order.iter().map(|&column| row[column])).collect();
    Ok(Grid { hosts, values, labels: labels(header, body, &texts, &columns) })
}

/// The row above the hosts' rows, if there is one, and those rows.
fn frame(rows: &[Row]) -> Option<(Option<&Row>, &[Row])> {
    let last = rows.iter().rposition(is_data)?;
    // Above a header, `Year;2024` is a title.
    let wide = rows[..last].iter().position(|row| row.filled().count() > 2);
    let top = wide.filter(|&wide| !is_data(&rows[wide])).unwrap_or(0);
    let first = top + rows[top..].iter().position(is_data)?;
    let Some(above) = rows[..first].iter().rposition(|row| row.filled().count() > 1) else {
        return Some((rows[..first].last(), &rows[first..=last]));
    };
    // A host that measured nothing has only its name in its row.
    let is_host = |row: &&Row| {
        let mut cells = row.filled().map(|(_, cell)| cell);
        matches!((cells.next(), cells.next()), (Some(label), None) if rows[above].filled().any(|(_, name)| is_same_name(name, label)))
    };
    let start = first - rows[above + 1..first].iter().rev().take_while(is_host).count();
    let end = last + 1 + rows[last + 1..].iter().take_while(is_host).count();
    let has_label = |row: &Row| row.filled().next().is_some_and(|(_, cell)| is_text(cell));
    let body = match &rows[start..end] {
        // Dashes under the header, where units would go.
        [rule, rest @ ..]
            if rule.filled().all(|(_, cell)| is_missing(cell))
                && !rest.is_empty()
                && rest.iter().all(has_label) =>
        {
            rest
        }
        body => body,
    };
    Some((rows[..start].last(), body))
}

fn is_same_name(a: &str, b: &str) -> bool {
    !a.is_empty() && a.eq_ignore_ascii_case(b)
}

/// The hosts' names: the first column of text, or else a header that has a name for each column.
fn labels(header: Option<&Row>, body: &[Row], texts: &[usize], columns: &[usize]) -> Vec<String> {
    match (texts.first(), header) {
        (Some(&column), _) => body.iter().map(|row| row.cell(column).to_owned()).collect(),
        (None, Some(header)) if header.filled().count() == columns.len() => {
            header.filled().map(|(_, name)| name.to_owned()).collect()
        }
        (None, _) => Vec::new(),
    }
}

fn cells<'a>(body: &'a [Row], columns: &'a [usize]) -> impl Iterator<Item = (&'a Row, usize)> {
    body.iter().flat_map(move |row| columns.iter().map(move |&column| (row, column)))
}

/// Names the first cell that was probably meant as a number, such as `12 ms`.
fn why_no_data(rows: &[Row]) -> MatrixError {
    let mut cells =
        rows.iter().flat_map(|row| row.filled().map(|(column, cell)| (row.line, column + 1, cell)));
    match cells.find(|(.., cell)| cell.starts_with(|c: char| c.is_numeric()) && is_text(cell)) {
        Some((line, column, cell)) => TextError::not_a_number(line, column, cell).into(),
        None => MatrixError::Empty,
    }
}

fn is_text(cell: &str) -> bool {
    !is_missing(cell) && !is_number(cell)
}

/// Whether a row is mostly values, beside a label and a note. One bad cell doesn't make it a title,
/// so that the error can name that cell.
fn is_data(row: &Row) -> bool {
    let has_label = row.filled().next().is_some_and(|(_, cell)| is_text(cell));
    let texts = row.filled().filter(|(_, cell)| is_text(cell)).count() - usize::from(has_label);
    row.filled().count() - usize::from(has_label) > 2 * texts
}

/// Whether these are 0, 1, 2, … or 1, 2, 3, …
fn counts_up<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Vec<Option<usize>> = cells.map(|cell| cell.parse().ok()).collect();
    numbers.len() >= 2
        && (0..=1).any(|first| numbers.iter().copied().eq((first..first + numbers.len()).map(Some)))
}

/// Whether the top row labels the columns with numbers, as a data frame's does.
fn is_numbered_header(top: &Row, rest: &[Row]) -> bool {
    let labels: Vec<&str> = top.filled().map(|(_, cell)| cell).skip_while(|cell| is_text(cell)).collect();
    let Some((corner, _)) = rest.first().and_then(|row| row.filled().next()) else { return false };
    // A symmetric matrix also has its first row down its first column, but its corner is like its diagonal.
    let repeats_row_labels = !top.cell(corner).contains(|c: char| c.is_numeric() || c == '#')
        && is_number(rest[0].cell(corner + 1))
        && labels.iter().all(|label| label.parse::<u64>().is_ok())
        && labels.iter().copied().eq(rest.iter().map(|row| row.cell(corner)));
    labels.len() == rest.len() && (counts_up(labels.into_iter()) || repeats_row_labels)
}

/// The columns from the first that holds anything to the last, which every row must reach.
fn filled_columns(body: &[Row]) -> Result<Range<usize>, MatrixError> {
    let start =
        body.iter().filter_map(|row| row.filled().next()).map(|(column, _)| column).min().unwrap_or(0);
    let end =
        body.iter().filter_map(|row| row.filled().last()).map(|(column, _)| column + 1).max().unwrap_or(0);
    let mut lengths: Vec<usize> = body.iter().map(|row| row.len().min(end)).collect();
    lengths.sort_unstable();
    let expected = lengths[lengths.len() / 2];
    match body.iter().find(|row| row.len().min(end) != expected) {
        Some(row) => Err(MatrixError::RowLength { line: row.line, found: row.len(), expected }),
        None => Ok(start..end),
    }
}

/// Whether a spare first column numbers the rows. Otherwise it is a sign that a row is missing.
fn has_numbered_rows(header: Option<&Row>, body: &[Row], column: usize) -> bool {
    let labels = || body.iter().map(|row| row.cell(column));
    let is_repeated_by =
        |header: &Row| header.filled().map(|(_, cell)| cell).skip_while(|cell| is_text(cell)).eq(labels());
    counts_up(labels()) || header.is_some_and(is_repeated_by)
}

/// For each row, the place among `columns` of the one with its label. The labels are in whichever column of
/// text has most names in common with the header. A header that names no row is only a title.
fn column_order(
    header: &Row,
    body: &[Row],
    texts: &[usize],
    columns: &[usize],
) -> Result<Vec<usize>, MatrixError> {
    let names: Vec<&str> = if texts.last() > columns.first() {
        columns.iter().map(|&column| header.cell(column)).collect()
    } else {
        // Counted from the right, since the corner above the labels may have no cell, or several words.
        header.filled().map(|(_, cell)| cell).collect()
    };
    let names = names.len().checked_sub(body.len()).map_or(&[][..], |corner| &names[corner..]);
    let names: Vec<String> = names.iter().map(|name| name.to_lowercase()).collect();
    let mut places: BTreeMap<&String, usize> = names.iter().zip(0..).collect();
    let label = |row: &Row, column: usize| row.cell(column).to_lowercase();
    let shared = |&column: &usize| body.iter().filter(|row| places.contains_key(&label(row, column))).count();
    // Names that differ only in spelling leave the others where they are.
    let is_shuffled = |&column: &usize| {
        let mut labels = body.iter().map(|row| label(row, column)).zip(&names);
        labels.any(|(label, name)| label != *name && places.contains_key(&label))
    };
    let Some(column) = texts.iter().copied().max_by_key(shared).filter(is_shuffled) else {
        return Ok((0..body.len()).collect());
    };
    let unmatched =
        |row: &Row| MatrixError::UnmatchedLabel { line: row.line, label: excerpt(row.cell(column)) };
    body.iter().map(|row| places.remove(&label(row, column)).ok_or_else(|| unmatched(row))).collect()
}
