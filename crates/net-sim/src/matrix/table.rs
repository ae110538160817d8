//! Finds the square of values among a table's titles, labels and notes.

use std::collections::BTreeMap;
use std::ops::Range;

use super::error::excerpt;
use super::number::{DecimalMark, is_missing, is_number};
use super::rows::{Row, Rows};
use super::{Grid, Matrix, MatrixError};

pub(super) fn read(Rows { rows, delimiter }: Rows) -> Result<Grid, MatrixError> {
    let first = rows.iter().position(is_data).ok_or(MatrixError::Empty)?;
    let last = rows.iter().rposition(is_data).unwrap_or(first);
    let (mut header, mut body) = (rows[..first].last(), &rows[first..=last]);
    if let [top, rest @ ..] = body
        && is_numbered_header(top, rest)
    {
        (header, body) = (Some(top), rest);
    }

    let mut columns = filled_columns(body)?;
    let label_column = has_labels(body, &columns).then_some(columns.start);
    columns.start += usize::from(label_column.is_some());
    let mark =
        DecimalMark::of(cells(body, &columns).map(|(row, column)| (row.line, row.cell(column))), delimiter)?;
    let value = |(row, column): (&Row, usize)| match row.cell(column) {
        cell if is_missing(cell) => Ok(0.0),
        cell => mark.read(cell).ok_or_else(|| MatrixError::NotANumber {
            line: row.line,
            column: column + 1,
            cell: excerpt(cell),
        }),
    };
    let values = cells(body, &columns).map(value).collect::<Result<Vec<_>, _>>()?;

    let hosts = body.len();
    if columns.len() != hosts {
        return Err(MatrixError::NotSquare { line: body[0].line, rows: hosts, columns: columns.len() });
    }
    if hosts > Matrix::MAX_HOSTS {
        return Err(MatrixError::TooManyHosts);
    }
    let order = match header.zip(label_column) {
        Some((header, label_column)) => column_order(header, body, label_column)?,
        None => (0..hosts).collect(),
    };
    let values = values.chunks(hosts).flat_map(|row| order.iter().map(|&column| row[column])).collect();
    Ok(Grid { hosts, values })
}

fn cells<'a>(body: &'a [Row], columns: &'a Range<usize>) -> impl Iterator<Item = (&'a Row, usize)> {
    body.iter().flat_map(|row| columns.clone().map(move |column| (row, column)))
}

fn is_text(cell: &str) -> bool {
    !is_missing(cell) && !is_number(cell)
}

/// Whether a row is mostly values. One bad cell doesn't make it a title, so that the error can name that cell.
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
    let repeats_row_labels = !is_number(top.cell(corner))
        && is_number(rest[0].cell(corner + 1))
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

fn has_labels(body: &[Row], columns: &Range<usize>) -> bool {
    let first_cells = || body.iter().map(|row| row.cell(columns.start));
    // With a column too many, the first is either labels or a sign that a row is missing.
    let has_spare_column = columns.len() == body.len() + 1;
    let diagonal_fits =
        || body.iter().zip(columns.start + 1..).all(|(row, column)| is_nothing(row.cell(column)));
    2 * first_cells().filter(|cell| is_text(cell)).count() > body.len()
        || has_spare_column && (counts_up(first_cells()) || diagonal_fits())
}

fn is_nothing(cell: &str) -> bool {
    is_missing(cell) || cell.chars().all(|c| matches!(c, '0' | '.' | ','))
}

/// For each row, the place of the column with its label. A header that names no row is only a title.
fn column_order(header: &Row, body: &[Row], label_column: usize) -> Result<Vec<usize>, MatrixError> {
    let names: Vec<String> = header.filled().map(|(_, cell)| cell.to_lowercase()).collect();
    let labels: Vec<String> = body.iter().map(|row| row.cell(label_column).to_lowercase()).collect();
    let names = names.len().checked_sub(body.len()).map_or(&[][..], |corner| &names[corner..]);
    let mut places: BTreeMap<&String, usize> = names.iter().zip(0..).collect();
    // Names that differ only in spelling leave the others where they are.
    if labels.iter().enumerate().all(|(row, label)| !places.contains_key(label) || names[row] == *label) {
        return Ok((0..body.len()).collect());
    }
    let unmatched =
        |row: &Row| MatrixError::UnmatchedLabel { line: row.line, label: excerpt(row.cell(label_column)) };
    labels.iter().zip(body).map(|(label, row)| places.remove(label).ok_or_else(|| unmatched(row))).collect()
}
