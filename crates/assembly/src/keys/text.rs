//! Users' text in messages.

use std::fmt;

/// Text with its control characters spelled out, so that a terminal shows it and does not obey it.
pub fn printable(text: &str) -> String {
    let is_harmful =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().fold(String::new(), |mut shown, c| {
        if is_harmful(c) {
            shown.extend(c.escape_default())
        } else {
            shown.push(c)
        }
        shown
    })
}

/// Shows the start of a user's text, in backquotes.
#[derive(Clone, Copy, Debug)]
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.char_indices().nth(60) {
            Some((end, _)) => write!(f, "`{}…`", printable(&self.0[..end])),
            None if self.0.is_empty() => f.write_str("empty"),
            None => write!(f, "`{}`", printable(self.0)),
        }
    }
}

/// The end of a message that offers the name nearest to `typed`, if one is near.
pub fn suggestion(typed: &str, names: &[&str]) -> String {
    let typed: String = typed.chars().take(64).collect::<String>().to_lowercase();
    let likeness = |name: &&&str| strsim::jaro_winkler(&typed, &name.to_lowercase());
    match names.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(name) if likeness(&name) > 0.7 => format!("; did you mean `{name}`?"),
        _ => String::new(),
    }
}
