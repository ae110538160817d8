//! Measured round trips between hosts, read from text, CSV or JSON.

mod error;
mod json;
mod json_text;

mod table;
mod unit;

use std::fmt;
use std::time::Duration;

pub use self::error::MatrixError;
pub use self::unit::{Unit, UnknownUnit};
use crate::text;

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
    /// A name for each host, or none.
    labels: Vec<String>,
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
    labels: Vec<String>,
    summary: MatrixSummary,
}

impl Matrix {
    /// The size of the largest file that is read.
    pub const MAX_BYTES: usize = text::MAX_BYTES;
    /// The most hosts that a matrix may have.
    pub const MAX_HOSTS: usize = 3_000;

    /// Reads a file's bytes: a table with a row for each sender, or JSON, gzipped or not.
    ///
    /// Without `unit`, values are taken as milliseconds if that is plausible. Blanks, `NaN`, zeros and negative
    /// numbers are gaps. A gap takes the opposite direction's value, or else the shortest way through a third
    /// host, or else the median. The diagonal is ignored.
    pub fn parse(bytes: &[u8], unit: Option<Unit>) -> Result<Self, MatrixError> {
        let text = text::unpack(bytes)?;
        let Grid { hosts, mut values, labels } =
            if json_text::is_json(&text) { json::read(&text)? } else { table::read(&text)? };
        let mut diagonal = Vec::from_iter(values.iter_mut().step_by(hosts + 1).map(std::mem::take));
        let own = median(&mut diagonal);

        let mut known: Vec<f64> = values.iter().copied().filter(|&value| value > 0.0).collect();
        let gaps = hosts * (hosts - 1) - known.len();
        let median = median(&mut known).ok_or(MatrixError::Empty)?;
        if own.is_some_and(|own| (median / 4.0..median * 4.0).contains(&own)) && is_triangle(hosts, &values) {
            return Err(MatrixError::NoDiagonal);
        }
        let chosen = match unit {
            Some(unit) if median * unit.micros() > MAX_MEDIAN_US => {
                return Err(MatrixError::WrongUnit { median, unit });
            }
            Some(unit) => unit,
            None if let Some(named) = Unit::named_in(&text) => return Err(MatrixError::UnitNamed { named }),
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
            labels,
            summary: MatrixSummary { hosts, unit: chosen, unit_assumed: unit.is_none(), median, gaps },
        })
    }

    /// What was read.
    pub fn summary(&self) -> MatrixSummary {
        self.summary
    }

    /// The hosts' names, in the order of their rows. It is empty if the file gives none.
    pub fn labels(&self) -> &[String] {
        &self.labels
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

fn is_triangle(hosts: usize, values: &[f64]) -> bool {
    let known = || (0..values.len()).filter(|&at| values[at] > 0.0);
    known().all(|at| at / hosts > at % hosts) || known().all(|at| at / hosts < at % hosts)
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
