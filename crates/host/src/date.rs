//! The time of day, for what must outlast a restart.

use std::fmt;
use std::ops::{Add, Sub};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

/// The last second of the year 9999.
const LAST: u64 = 253_402_300_799;

/// An instant, in whole seconds since 1970. It is shown in UTC, as in `2030-01-31T17:00:00Z`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Date(u64);

impl Date {
    /// What the system's clock says.
    pub fn now() -> Self {
        SystemTime::now().into()
    }

    /// The instant that many seconds after the start of 1970.
    pub fn from_secs(secs: u64) -> Self {
        Self(secs.min(LAST))
    }

    /// Seconds since the start of 1970.
    pub fn as_secs(self) -> u64 {
        self.0
    }
}

impl From<SystemTime> for Date {
    fn from(time: SystemTime) -> Self {
        Self::from_secs(time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_secs()))
    }
}

impl Add<Duration> for Date {
    type Output = Self;

    fn add(self, span: Duration) -> Self {
        Self::from_secs(self.0.saturating_add(span.as_secs()))
    }
}

impl Sub for Date {
    type Output = Duration;

    /// The time since `earlier`, or zero if that is in fact later.
    fn sub(self, earlier: Self) -> Duration {
        Duration::from_secs(self.0.saturating_sub(earlier.0))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        humantime::format_rfc3339_seconds(SystemTime::UNIX_EPOCH + Duration::from_secs(self.0)).fmt(f)
    }
}

impl From<Date> for String {
    fn from(date: Date) -> Self {
        date.to_string()
    }
}

impl TryFrom<String> for Date {
    type Error = humantime::TimestampError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        humantime::parse_rfc3339(&text).map(Self::from)
    }
}

/// Shows a span of time in its two largest units, as in `3d 4h` or `59s`.
#[derive(Clone, Copy, Debug)]
pub struct Roughly(pub Duration);

impl fmt::Display for Roughly {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let secs = self.0.as_secs();
        let parts =
            [(secs / 86_400, "d"), (secs / 3_600 % 24, "h"), (secs / 60 % 60, "min"), (secs % 60, "s")];
        let first = parts.iter().position(|part| part.0 > 0).unwrap_or(3);
        write!(f, "{}{}", parts[first].0, parts[first].1)?;
        let next = parts.get(first + 1).filter(|part| part.0 > 0);
        next.map_or(Ok(()), |(count, unit)| write!(f, " {count}{unit}"))
    }
}
