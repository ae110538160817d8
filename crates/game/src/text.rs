//! What players write: names and chat.
//!
//! Both are one line in any script. They hold no control characters and nothing that turns the text around them,
//! so they are safe to print. Values from the network pass the same checks.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::PlayerId;

/// Why some text cannot be a [`Name`] or [`Words`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TextError {
    /// Nothing in it can be seen.
    #[error("it is blank")]
    Blank,
    /// It has more characters than this.
    #[error("it is longer than {0} characters")]
    TooLong(usize),
    /// It holds this character.
    #[error("it holds the control character U+{:04X}", u32::from(*.0))]
    Control(char),
}

/// Whom a chat line is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Scope {
    /// Everyone in the match.
    #[default]
    All,
    /// The speaker's team.
    Team,
    /// The speaker's party.
    Party,
}

macro_rules! line {
    ($(#[$doc:meta])* $name:ident, $most:literal) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(try_from = "String", into = "String")]
        pub struct $name(Arc<str>);

        impl $name {
            /// The most characters that it can have.
            pub const MAX_CHARS: usize = $most;

            /// Checks some text, and makes each run of white space a single space.
            pub fn new(text: &str) -> Result<Self, TextError> {
                tidy(text, Self::MAX_CHARS).map(|text| Self(text.into()))
            }

            /// The text.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl FromStr for $name {
            type Err = TextError;

            fn from_str(text: &str) -> Result<Self, TextError> {
                Self::new(text)
            }
        }

        impl TryFrom<String> for $name {
            type Error = TextError;

            fn try_from(text: String) -> Result<Self, TextError> {
                Self::new(&text)
            }
        }

        impl From<$name> for String {
            fn from(line: $name) -> Self {
                line.as_str().to_owned()
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }
    };
}

line!(
    /// What a pilot is called. It proves nothing: a pilot is its key.
    Name,
    32
);
line!(
    /// A line of chat.
    Words,
    200
);

impl Name {
    /// What to call a player who has no name. No two players get the same.
    pub fn call_sign(player: PlayerId) -> Self {
        const SIGNS: [&str; 48] = [
            "Vega", "Rigel", "Altair", "Deneb", "Sirius", "Spica", "Antares", "Capella", "Castor", "Pollux",
            "Mizar", "Alcor", "Algol", "Mira", "Electra", "Maia", "Atlas", "Merope", "Shaula", "Sabik",
            "Kochab", "Hadar", "Mimosa", "Nunki", "Saiph", "Alnair", "Avior", "Menkar", "Zaurak", "Izar",
            "Sadr", "Enif", "Markab", "Ankaa", "Diphda", "Hamal", "Thuban", "Wezen", "Naos", "Suhail",
            "Alioth", "Dubhe", "Merak", "Phecda", "Tarazed", "Albireo", "Acrux", "Polaris",
        ];
        let (round, sign) = (player.0 as usize / SIGNS.len(), SIGNS[player.0 as usize % SIGNS.len()]);
        Self(if round == 0 { sign.into() } else { format!("{sign} {}", round + 1).into() })
    }

    /// This name with a number after it, cut to fit, to tell two pilots of one name apart.
    pub fn numbered(&self, number: u32) -> Self {
        let suffix = format!(" ({number})");
        let stem: String = self.0.chars().take(Self::MAX_CHARS - suffix.len()).collect();
        Self((stem.trim_end().to_owned() + &suffix).trim_start().into())
    }

    /// This name, or else the first numbered one that `is_taken` does not hold of. After the first few, the numbers
    /// skip ahead by `skip`, which saves a long search.
    pub fn unused(&self, skip: u32, is_taken: impl Fn(&Self) -> bool) -> Option<Self> {
        let numbers = (2..10).chain(skip.saturating_add(10)..u32::MAX);
        [self.clone()]
            .into_iter()
            .chain(numbers.map(|number| self.numbered(number)))
            .find(|name| !is_taken(name))
    }

    /// Whether the two differ only in case, spaces and characters that cannot be seen.
    pub fn looks_like(&self, other: &Self) -> bool {
        let [a, b] =
            [self, other].map(|name| name.0.chars().filter(|&c| is_seen(c)).flat_map(char::to_lowercase));
        a.eq(b)
    }
}

impl Default for Name {
    fn default() -> Self {
        Self("Pilot".into())
    }
}

fn tidy(text: &str, most: usize) -> Result<String, TextError> {
    let spaced = text.split_whitespace().flat_map(|word| " ".chars().chain(word.chars()));
    let line: String = spaced.skip(1).take(most + 1).collect();
    let turns_text = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    match line.chars().find(|&c| c.is_control() || turns_text(c)) {
        Some(control) => Err(TextError::Control(control)),
        None if line.chars().count() > most => Err(TextError::TooLong(most)),
        None if !line.chars().any(is_seen) => Err(TextError::Blank),
        None => Ok(line),
    }
}

/// All but spaces, the blank Braille cell and Unicode's default-ignorable characters. Some of those, such as the
/// joiners, are needed to spell words, so they are allowed beside others.
fn is_seen(c: char) -> bool {
    !matches!(u32::from(c),
        0x20 | 0xad | 0x34f | 0x61c | 0x115f..=0x1160 | 0x17b4..=0x17b5 | 0x180b..=0x180f | 0x200b..=0x200f
        | 0x2060..=0x206f | 0x2800 | 0x3164 | 0xfe00..=0xfe0f | 0xfeff | 0xffa0 | 0xfff0..=0xfff8
        | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_script_passes_unchanged() {
        for text in ["Zoë O'Neil", "星の子", "می\u{200c}خواهم", "नमस्ते", "👩\u{200d}🚀", "<b>%s\"; --"]
        {
            assert_eq!(Name::new(text).as_ref().map(Name::as_str), Ok(text));
        }
        assert_eq!(Words::new(" go\r\n\tleft\u{2028}now ").unwrap().as_str(), "go left now");
    }

    #[test]
    fn what_would_harm_a_log_or_hide_is_refused() {
        assert_eq!(Name::new("a\u{1b}[2J"), Err(TextError::Control('\u{1b}')));
        assert_eq!(Name::new("a\u{202e}b"), Err(TextError::Control('\u{202e}')));
        assert_eq!(Name::new(" \u{3164}\u{200b} "), Err(TextError::Blank));
        assert_eq!(Name::new(&"星".repeat(33)), Err(TextError::TooLong(32)));
        assert!(Name::new(&"星".repeat(32)).is_ok());
    }

    #[test]
    fn a_copied_name_is_noticed_and_can_be_numbered() {
        let [ada, copy, other] = ["Ada L", "a\u{200b}dal", "Ada"].map(|text| Name::new(text).unwrap());
        assert!(ada.looks_like(&copy) && !ada.looks_like(&other));
        assert_eq!(ada.numbered(2).as_str(), "Ada L (2)");
        let long = Name::new(&"星".repeat(32)).unwrap().numbered(10);
        assert_eq!(long.as_str(), "星".repeat(27) + " (10)");
    }
}
