//! JSON as it is found: under a comment, inside a Markdown fence, or with Python's `NaN`.

use super::{Matrix, MatrixError};
use crate::text::lines;

/// Parsed JSON takes far more memory than its text, so these are counted first. They leave room for notes.
const MAX_VALUES: usize = (Matrix::MAX_HOSTS + 32) * Matrix::MAX_HOSTS;
const MAX_CONTAINERS: usize = 8 * Matrix::MAX_HOSTS;

/// Whether the text opens as JSON does. A title such as `[ms]` doesn't.
pub(super) fn is_json(text: &str) -> bool {
    let mut marks = lines(text).flat_map(|(_, line)| line.chars()).filter(|c| !c.is_whitespace());
    matches!((marks.next(), marks.next()), (Some('{'), _) | (Some('['), Some('[' | '{' | ']')))
}

/// The same JSON by the standard, with everything on the line where it was.
pub(super) fn strict(text: &str) -> Result<String, MatrixError> {
    let mut json = String::with_capacity(text.len());
    let (mut values, mut containers) = (0, 0);
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let (length, replacement) = match first {
            '"' => (string_length(rest), None),
            '#' | '%' | '/' | '`' if json.ends_with(char::is_whitespace) || json.is_empty() => {
                (rest.find('\n').unwrap_or(rest.len()), Some(""))
            }
            _ if let Some(word) =
                ["NaN", "Infinity", "-Infinity"].iter().find(|&word| rest.starts_with(word)) =>
            {
                (word.len(), Some("null"))
            }
            _ => (first.len_utf8(), None),
        };
        values += usize::from(first == ',');
        containers += usize::from(first == '[' || first == '{');
        if values > MAX_VALUES || containers > MAX_CONTAINERS {
            return Err(MatrixError::TooManyHosts);
        }
        json.push_str(replacement.unwrap_or(&rest[..length]));
        rest = &rest[length..];
    }
    Ok(json)
}

/// The length of the string that `text` starts with, quotes included.
fn string_length(text: &str) -> usize {
    let mut is_escaped = true;
    let end = text.bytes().position(|byte| {
        let is_end = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    });
    end.map_or(text.len(), |end| end + 1)
}
