//! The unit of a matrix file's values.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use crate::text::excerpt;

/// The unit of a matrix file's values. It parses from, and prints as, `s`, `ms` or `us`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// `s`
    Seconds,
    /// `ms`
    Milliseconds,
    /// `us`
    Microseconds,
}

/// A name that is not a [`Unit`].
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("`{0}` is not a unit of latency; use ms, s or us")]
pub struct UnknownUnit(String);

impl Unit {
    /// The unit that a file's first lines speak of, unless that is milliseconds.
    pub(super) fn named_in(text: &str) -> Option<Self> {
        let start = text.chars().take(256).collect::<String>().to_lowercase();
        let has = |names: [&str; 4]| {
            let mut words = start.split(|c: char| !c.is_alphanumeric());
            words.any(|word| names[..2].contains(&word)) || names[2..].iter().any(|name| start.contains(name))
        };
        let micro = has(["microseconds", "µs", "(us)", "[us]"]).then_some(Self::Microseconds);
        let other = micro.or(has(["seconds", "secs", "(s)", "[s]"]).then_some(Self::Seconds));
        other.filter(|_| !has(["milliseconds", "ms", "msec", "millisec"]))
    }

    pub(super) fn micros(self) -> f64 {
        match self {
            Self::Seconds => 1e6,
            Self::Milliseconds => 1e3,
            Self::Microseconds => 1.0,
        }
    }
}

impl FromStr for Unit {
    type Err = UnknownUnit;

    fn from_str(name: &str) -> Result<Self, UnknownUnit> {
        match name {
            "s" => Ok(Self::Seconds),
            "ms" => Ok(Self::Milliseconds),
            "us" | "µs" | "μs" => Ok(Self::Microseconds),
            _ => Err(UnknownUnit(excerpt(name))),
        }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Seconds => "s",
            Self::Milliseconds => "ms",
            Self::Microseconds => "us",
        })
    }
}
