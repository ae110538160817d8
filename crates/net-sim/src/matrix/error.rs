//! Why a matrix file was refused.

use thiserror::Error;

use super::{Matrix, Unit};
use crate::text::TextError;

/// Why a matrix file was refused. Lines and columns count from 1; the caller adds the file's name.
#[derive(Clone, Debug, Error, PartialEq)]
#[non_exhaustive]
pub enum MatrixError {
    /// The file is not text, or a cell is not a number.
    #[error(transparent)]
    Text(#[from] TextError),
    /// The matrix is over [`Matrix::MAX_HOSTS`].
    #[error(
        "the file has more rows or columns than a matrix of {} hosts, which is the limit",
        Matrix::MAX_HOSTS
    )]
    TooManyHosts,
    /// There is nothing to go on.
    #[error("the file holds no round trip between two hosts in a table with a row and a column for each")]
    Empty,
    /// A row is longer or shorter than most.
    #[error("line {line} should have {expected} cells, as most rows do, but has {found}")]
    RowLength {
        /// Its line.
        line: usize,
        /// Its length.
        found: usize,
        /// The usual length.
        expected: usize,
    },
    /// The rows don't match the columns in number.
    #[error(
        "the table from line {line} has {rows} rows of {columns} values, but needs a row and a column for each host"
    )]
    NotSquare {
        /// The line of the first row.
        line: usize,
        /// The number of rows.
        rows: usize,
        /// The number of values in each.
        columns: usize,
    },
    /// Half of the table is blank, and its diagonal is like the other half.
    #[error(
        "the table is a triangle whose diagonal holds round trips like the rest, so its own diagonal seems to be \
         left out; put 0 from each host to itself"
    )]
    NoDiagonal,
    /// The rows and the columns name different hosts.
    #[error("line {line}: `{label}` has no column of its own in the header")]
    UnmatchedLabel {
        /// The row's line.
        line: usize,
        /// The start of its label.
        label: String,
    },
    /// The file is not valid JSON, or its JSON is not a matrix.
    #[error("{cause}")]
    Json {
        /// What is wrong, with the line or the keys that lead to it.
        cause: String,
    },
    /// No unit was given, and milliseconds are implausible.
    #[error(
        "the median round trip is {median}, which is implausible in ms; give the unit (it looks like {likely})"
    )]
    UnitNeeded {
        /// The median, as the file has it.
        median: f64,
        /// The best guess.
        likely: Unit,
    },
    /// No unit was given, and the file speaks of another than milliseconds.
    #[error("its heading seems to say that the values are in {named}; give the unit")]
    UnitNamed {
        /// The unit that it speaks of.
        named: Unit,
    },
    /// In the unit that was given, no link could stay open.
    #[error("the median round trip would be {median} {unit}, which is over 10 s; check the unit")]
    WrongUnit {
        /// The median, as the file has it.
        median: f64,
        /// The unit that was given.
        unit: Unit,
    },
}
