//! A trace's text.

use super::{Trace, TraceError};
use crate::text::number::is_missing;
use crate::text::{DecimalMark, TextError, excerpt, lines};

/// Titles above and notes below are skipped. A line that starts as a number does is neither, nor is a spreadsheet's
/// word for a missing one.
pub(super) fn chances(text: &str) -> Result<Vec<u32>, TraceError> {
    let (mut chances, mut note) = (Vec::new(), None);
    for (line, text) in lines(text) {
        let cell = text.trim_matches(|c: char| c.is_whitespace() || ",;|\"".contains(c));
        let is_numeric = cell.trim_start_matches(['-', '−', '+', '.', '\'']).starts_with(char::is_numeric);
        if is_numeric || is_missing(cell) || cell.starts_with('#') {
            if let Some((line, text)) = note {
                return Err(TraceError::NotATime { line, text: excerpt(text) });
            }
            chances.push(time(line, cell, chances.last().copied().unwrap_or(0))?);
        } else if !chances.is_empty() {
            note.get_or_insert((line, cell));
        }
    }
    if chances.last().is_some_and(|&last| last > 0) { Ok(chances) } else { Err(TraceError::Empty) }
}

/// Since times never fall, `1,250` after 998 can only be grouped digits.
fn time(line: usize, cell: &str, previous: u32) -> Result<u32, TraceError> {
    let value = match cell.parse::<u32>() {
        Ok(whole) => Some(whole.into()),
        Err(_) => match (DecimalMark::Point.read(cell), DecimalMark::Comma.read(cell)) {
            (Some(a), Some(b)) if a != b && a.min(b) >= previous.into() => {
                return Err(TextError::AmbiguousNumber { line, cell: excerpt(cell) }.into());
            }
            (Some(a), Some(b)) => Some(a.max(b)),
            (a, b) => a.or(b),
        },
    };
    match value.filter(|&ms| ms >= 0.0 && ms.fract() == 0.0) {
        None => Err(TraceError::NotATime { line, text: excerpt(cell) }),
        Some(ms) if ms > Trace::MAX_LENGTH.as_millis() as f64 => {
            Err(TraceError::TooLong { line, text: excerpt(cell) })
        }
        Some(ms) if ms < previous.into() => {
            Err(TraceError::Backwards { line, from: previous, to: ms as u32 })
        }
        Some(ms) => Ok(ms as u32),
    }
}
