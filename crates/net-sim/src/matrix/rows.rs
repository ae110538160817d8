//! Splits text into rows of cells, finding the delimiter by itself.

use csv::{ReaderBuilder, StringRecord};

use super::{Matrix, MatrixError};

/// Room for labels, titles and notes around the largest matrix.
const MAX_SIDE: usize = Matrix::MAX_HOSTS + 32;
/// Cells that start as a comment does.
const SPREADSHEET_ERRORS: [&str; 8] =
    ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!", "#SPILL!"];

pub(super) struct Row {
    pub line: usize,
    cells: StringRecord,
}

impl Row {
    /// The cell in that column, which is blank beyond the row's end.
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim().trim_matches('"').trim())
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    /// The cells that are not blank, with their columns.
    pub(super) fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        (0..self.len()).map(|column| (column, self.cell(column))).filter(|(_, cell)| !cell.is_empty())
    }
}

pub(super) struct Rows {
    /// Those that are not blank or comments.
    pub rows: Vec<Row>,
    /// `None` stands for runs of white space.
    pub delimiter: Option<char>,
}

pub(super) fn split(text: &str) -> Result<Rows, MatrixError> {
    let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let lines = (1..).zip(lines).filter(|(_, line)| has_content(line));
    let lines: Vec<(usize, &str)> = lines.take(MAX_SIDE + 1).collect();
    if lines.len() > MAX_SIDE {
        return Err(MatrixError::TooManyHosts);
    }
    let delimiter = find_delimiter(&lines);
    let mut rows = Vec::with_capacity(lines.len());
    for (line, text) in lines {
        let cells = split_line(text, delimiter);
        if cells.len() > MAX_SIDE {
            return Err(MatrixError::TooManyHosts);
        }
        rows.push(Row { line, cells });
    }
    Ok(Rows { rows, delimiter })
}

pub(super) fn has_content(line: &str) -> bool {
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

fn split_line(line: &str, delimiter: Option<char>) -> StringRecord {
    if !line.contains('"') {
        return match delimiter {
            Some(delimiter) => line.split(delimiter).take(MAX_SIDE + 1).collect(),
            None => line.split_ascii_whitespace().take(MAX_SIDE + 1).collect(),
        };
    }
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).delimiter(delimiter.unwrap_or(' ') as u8);
    let record = builder.from_reader(line.as_bytes()).into_records().flatten().next().unwrap_or_default();
    record.iter().filter(|cell| delimiter.is_some() || !cell.is_empty()).collect()
}
