//! Measured round trips between hosts, read from text, CSV or JSON.

mod error;
mod json;
mod json_text;
mod number;
mod rows;
mod table;
mod unit;

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub use self::error::MatrixError;
pub use self::unit::{Unit, UnknownUnit};

/// Without a unit, a median in this range is taken to be in milliseconds.
const PLAUSIBLE_MS: std::ops::RangeInclusive<f64> = 1.0..=2_000.0;
/// No link could stay open with a longer round trip.
const MAX_MEDIAN_US: f64 = 10e6;
/// How many hosts are tried as a relay for each gap.
const RELAYS: usize = 64;

/// A square of values as the file has them, row by row. Those that are not positive are missing.
struct Grid {
    hosts: usize,
    values: Vec<f64>,
}

/// What was read. Its `Display` is one line for the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatrixSummary {
    /// The number of hosts.
    pub hosts: usize,
    /// The unit of the file's values.
    pub unit: Unit,
    /// Whether that unit was assumed, not given.
    pub unit_assumed: bool,
    /// The median of the round trips that the file has between different hosts.
    pub median: Duration,
    /// How many of them were missing, and have been filled in.
    pub gaps: usize,
}

impl fmt::Display for MatrixSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { hosts, unit, gaps, .. } = self;
        let assumed = if self.unit_assumed { " (assumed)" } else { "" };
        let median_ms = self.median.as_secs_f64() * 1e3;
        let decimals = if median_ms < 10.0 { 2 } else { 0 };
        write!(f, "{hosts} hosts, in {unit}{assumed}, median round trip {median_ms:.decimals$} ms, ")?;
        match gaps {
            0 => write!(f, "no gaps"),
            1 => write!(f, "1 gap filled"),
            _ => write!(f, "{gaps} gaps filled"),
        }
    }
}

/// Round trips between every two of a set of hosts.
#[derive(Clone, PartialEq, Eq)]
pub struct Matrix {
    rtt_us: Vec<u32>,
    summary: MatrixSummary,
}

impl Matrix {
    /// The size of the largest file that is read.
    pub const MAX_BYTES: usize = 64 << 20;
    /// The most hosts that a matrix may have.
    pub const MAX_HOSTS: usize = 3_000;

    /// Reads a file's bytes: a table with a row for each sender, or JSON.
    ///
    /// Without `unit`, values are taken as milliseconds if that is plausible. Blanks, `NaN`, zeros and negative
    /// numbers are gaps. A gap takes the opposite direction's value, or else the shortest way through a third
    /// host, or else the median. The diagonal is ignored.
    pub fn parse(bytes: &[u8], unit: Option<Unit>) -> Result<Self, MatrixError> {
        let text = decode(bytes)?;
        let Grid { hosts, mut values } =
            if json_text::is_json(&text) { json::read(&text)? } else { table::read(rows::split(&text)?)? };
        values.iter_mut().step_by(hosts + 1).for_each(|diagonal| *diagonal = 0.0);

        let mut known: Vec<f64> = values.iter().copied().filter(|&value| value > 0.0).collect();
        let gaps = hosts * (hosts - 1) - known.len();
        let median = median(&mut known).ok_or(MatrixError::Empty)?;
        let chosen = match unit {
            Some(unit) if median * unit.micros() > MAX_MEDIAN_US => {
                return Err(MatrixError::WrongUnit { median, unit });
            }
            Some(unit) => unit,
            None if PLAUSIBLE_MS.contains(&median) => Unit::Milliseconds,
            None => {
                let likely = if median < *PLAUSIBLE_MS.start() { Unit::Seconds } else { Unit::Microseconds };
                return Err(MatrixError::UnitNeeded { median, likely });
            }
        };

        let to_us =
            |value: f64| if value > 0.0 { ((value * chosen.micros()).round() as u32).max(1) } else { 0 };
        let rtt_us = fill_gaps(hosts, values.into_iter().map(to_us).collect(), to_us(median));
        let median = Duration::from_micros(to_us(median).into());
        Ok(Self {
            rtt_us,
            summary: MatrixSummary { hosts, unit: chosen, unit_assumed: unit.is_none(), median, gaps },
        })
    }

    /// What was read.
    pub fn summary(&self) -> MatrixSummary {
        self.summary
    }

    /// The round trip that one host measured to another, numbered as the file's rows are.
    ///
    /// # Panics
    /// If there is no such host.
    pub fn rtt(&self, from: usize, to: usize) -> Duration {
        let hosts = self.summary.hosts;
        Duration::from_micros(self.rtt_us[from * hosts..][..hosts][to].into())
    }
}

impl fmt::Debug for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Matrix({})", self.summary)
    }
}

fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, MatrixError> {
    if bytes.len() > Matrix::MAX_BYTES {
        return Err(MatrixError::TooLarge);
    }
    let (encoding, mark) = match bytes {
        [0x1f, 0x8b, ..] => return Err(MatrixError::NotText { kind: "a gzip archive; unpack it" }),
        [b'P', b'K', 3, 4, ..] => {
            return Err(MatrixError::NotText { kind: "a workbook or zip archive; save it as CSV" });
        }
        _ if let Some(found) = Encoding::for_bom(bytes) => found,
        [1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, ..] => (UTF_16BE, 0),
        _ if str::from_utf8(bytes).is_ok() => (encoding_rs::UTF_8, 0),
        _ => (WINDOWS_1252, 0),
    };
    let (text, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
    if text.contains('\0') {
        return Err(MatrixError::NotText { kind: "binary data" });
    }
    Ok(text)
}

fn median(values: &mut [f64]) -> Option<f64> {
    values.sort_unstable_by(f64::total_cmp);
    let upper = *values.get(values.len() / 2)?;
    Some(upper.midpoint(values[(values.len() - 1) / 2]))
}

/// Replaces the zeros off the diagonal.
fn fill_gaps(hosts: usize, measured: Vec<u32>, median: u32) -> Vec<u32> {
    let either_way = |a: usize, b: usize| {
        [measured[a * hosts + b], measured[b * hosts + a]].into_iter().find(|&us| us > 0)
    };
    let relayed = |a: usize, b: usize| {
        let relays = (0..hosts).step_by(hosts.div_ceil(RELAYS));
        relays.filter_map(|relay| Some(either_way(a, relay)?.saturating_add(either_way(b, relay)?))).min()
    };
    let pairs = (0..hosts).flat_map(|a| (0..hosts).map(move |b| (a, b)));
    pairs
        .map(|(a, b)| if a == b { 0 } else { either_way(a, b).or_else(|| relayed(a, b)).unwrap_or(median) })
        .collect()
}
