//! Why a trace was refused.

use thiserror::Error;

use crate::text::TextError;

/// Why a trace was refused. Lines count from 1; the caller adds the file's name.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum TraceError {
    #[error(transparent)]
    Text(#[from] TextError),
    #[error("the file holds no time after 0; a Mahimahi trace has a time in whole milliseconds on each line")]
    Empty,
    #[error(
        "line {line}: `{text}` is not a time in whole milliseconds, which is all that a Mahimahi trace has"
    )]
    NotATime { line: usize, text: String },
    #[error(
        "line {line}: {to} comes after {from}, but a trace's times never fall; they count from its start"
    )]
    Backwards { line: usize, from: u32, to: u32 },
    #[error("line {line}: `{text}` ms is over a week; a trace's times count from its start")]
    TooLong { line: usize, text: String },
}
