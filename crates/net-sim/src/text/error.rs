//! Why a file could not be read as text or as numbers.

use thiserror::Error;

use super::MAX_BYTES;

/// Why a file could not be read as text or as numbers. Lines and columns count from 1; the caller adds the file's name.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextError {
    /// The file is over [`MAX_BYTES`], or is so once unpacked.
    #[error("the file holds text that is larger than {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// The file starts as gzip does, but cannot be unpacked.
    #[error("the gzip archive is damaged or cut short: {cause}")]
    Gzip {
        /// What went wrong.
        cause: String,
    },
    /// The file is not text.
    #[error("the file is not text, but {kind}")]
    NotText {
        /// What it seems to be.
        kind: &'static str,
    },
    /// There are more rows, or more numbers in all, than were allowed.
    #[error("the file has more than {most} {what}, which is the limit")]
    TooMany {
        /// The limit.
        most: usize,
        /// Of what.
        what: &'static str,
    },
    /// A cell should be a number.
    #[error("line {line}, column {column}: {} is not a number", shown(cell))]
    NotANumber {
        /// Its line.
        line: usize,
        /// Its place in the line, in cells.
        column: usize,
        /// The start of its text.
        cell: String,
    },
    /// The file doesn't settle whether a point or comma marks decimals or thousands.
    #[error(
        "line {line}: the mark in `{cell}` could be for decimals or thousands; use one decimal mark and no grouping"
    )]
    AmbiguousNumber {
        /// Its line.
        line: usize,
        /// The start of its text.
        cell: String,
    },
}

impl TextError {
    /// An error about a cell that should be a number.
    pub fn not_a_number(line: usize, column: usize, cell: &str) -> Self {
        Self::NotANumber { line, column, cell: excerpt(cell) }
    }
}

fn shown(cell: &str) -> String {
    if cell.is_empty() { "an empty cell".to_owned() } else { format!("`{cell}`") }
}

/// As much of a user's text as suits a message, with nothing in it that a terminal would act on.
pub fn excerpt(text: &str) -> String {
    let steers_text = |c| matches!(c, '\u{61c}' | '\u{200e}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .take(40)
        .map(|c| if c.is_control() || steers_text(c) { char::REPLACEMENT_CHARACTER } else { c })
        .collect()
}
