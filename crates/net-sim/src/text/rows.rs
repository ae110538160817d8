//! Splits text into rows of cells, finding the delimiter by itself.

use csv::{ReaderBuilder, StringRecord};

use super::number::is_number;
use super::{DecimalMark, TextError};

/// Cells that start as a comment does.
const SPREADSHEET_ERRORS: [&str; 8] =
    ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!", "#SPILL!"];

pub(crate) struct Row {
    pub line: usize,
    cells: StringRecord,
}

impl Row {
    /// The cell in that column, which is blank beyond the row's end.
    pub(crate) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim().trim_matches('"').trim())
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    /// The cells that are not blank, with their columns.
    pub(crate) fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        (0..self.len()).map(|column| (column, self.cell(column))).filter(|(_, cell)| !cell.is_empty())
    }
}

pub(crate) struct Rows {
    /// Those that are not blank or comments.
    pub rows: Vec<Row>,
    /// `None` stands for runs of white space.
    pub delimiter: Option<char>,
}

/// The lines of [decoded](super::decode) text, numbered from 1, without those that are blank or comments.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines()).filter(|(_, line)| has_content(line))
}

/// Each line's number and values, in text whose rows are of any length. Titles above and notes below are skipped.
pub fn number_rows(
    text: &str,
    most_rows: usize,
    most_values: usize,
) -> Result<Vec<(usize, Vec<f64>)>, TextError> {
    let Rows { rows, delimiter } = split(text, most_rows, most_values, most_values)?;
    let is_data =
        |row: &Row| 2 * row.filled().filter(|(_, cell)| is_number(cell)).count() > row.filled().count();
    let Some((first, last)) = rows.iter().position(is_data).zip(rows.iter().rposition(is_data)) else {
        return Ok(Vec::new());
    };
    let body = &rows[first..=last];
    let cells = body.iter().flat_map(|row| row.filled().map(|(_, cell)| (row.line, cell)));
    let mark = DecimalMark::of(cells, delimiter)?;
    let values = |row: &Row| {
        let (start, end) =
            row.filled().next().zip(row.filled().last()).map_or((0, 0), |(a, z)| (a.0, z.0 + 1));
        let value = |column| {
            let cell = row.cell(column);
            mark.read(cell).ok_or_else(|| TextError::not_a_number(row.line, column + 1, cell))
        };
        Ok((row.line, (start..end).map(value).collect::<Result<_, _>>()?))
    };
    body.iter().map(values).collect()
}

pub(crate) fn split(
    text: &str,
    most_rows: usize,
    most_in_row: usize,
    most_cells: usize,
) -> Result<Rows, TextError> {
    let lines: Vec<_> = lines(text).take(most_rows.saturating_add(1)).collect();
    if lines.len() > most_rows {
        return Err(TextError::TooMany { most: most_rows, what: "rows" });
    }
    let delimiter = find_delimiter(&lines);
    let (mut rows, mut count) = (Vec::with_capacity(lines.len()), 0);
    for (line, text) in lines {
        let cells = split_line(text, delimiter, most_in_row.saturating_add(1));
        count += cells.len();
        if cells.len() > most_in_row || count > most_cells {
            return Err(TextError::TooMany { most: most_cells, what: "values" });
        }
        rows.push(Row { line, cells });
    }
    Ok(Rows { rows, delimiter })
}

fn has_content(line: &str) -> bool {
    let is_comment = ["#", "%", "//", "```"].iter().any(|mark| line.trim_start().starts_with(mark));
    let is_blank = line.chars().all(|c| c.is_whitespace() || ",;|\"\u{1a}".contains(c));
    let is_error_cell = SPREADSHEET_ERRORS.iter().any(|error| line.trim_start().starts_with(error));
    !is_blank && (!is_comment || is_error_cell)
}

/// Commas come last, because under any other delimiter they may be decimal marks.
fn find_delimiter(lines: &[(usize, &str)]) -> Option<char> {
    let usual =
        |test: &dyn Fn(&str) -> bool| 2 * lines.iter().filter(|(_, line)| test(line)).count() >= lines.len();
    let sure = ['\t', ';', '|'].into_iter().find(|&delimiter| usual(&|line| line.trim().contains(delimiter)));
    sure.or_else(|| (usual(&|line| line.contains(',')) && !usual(&has_spaced_numbers)).then_some(','))
}

/// Whether a line looks like `0 12,5 30,1`.
fn has_spaced_numbers(line: &str) -> bool {
    let is_number = |word: &str| {
        let is_digit = |c: char| c.is_ascii_digit();
        word.starts_with(is_digit) && word.ends_with(is_digit) && word.matches(',').count() <= 1
    };
    let words = line.split_ascii_whitespace();
    !line.contains('"') && words.clone().zip(words.skip(1)).any(|(a, b)| is_number(a) && is_number(b))
}

fn split_line(line: &str, delimiter: Option<char>, most: usize) -> StringRecord {
    if !line.contains('"') {
        return match delimiter {
            Some(delimiter) => line.split(delimiter).take(most).collect(),
            None => line.split_ascii_whitespace().take(most).collect(),
        };
    }
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).delimiter(delimiter.unwrap_or(' ') as u8);
    let record = builder.from_reader(line.as_bytes()).into_records().flatten().next().unwrap_or_default();
    record.iter().filter(|cell| delimiter.is_some() || !cell.is_empty()).collect()
}
