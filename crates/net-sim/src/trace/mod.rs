//! Mahimahi link traces: the instants at which a link can pass bytes.

mod error;
mod read;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

pub use self::error::TraceError;
use crate::text;

/// The instants at which a link can pass [`CHANCE_BYTES`](Self::CHANCE_BYTES), over and over. It is cheap to clone,
/// and its `Display` is one line for the user.
///
/// As in Mahimahi's `mm-link`, a packet waits for the first chance after it was queued. Packets that wait share a
/// chance, one may be spread over several, and what nothing waits for is lost.
///
/// ```
/// let trace = beltfire_net_sim::Trace::parse(b"10\n10\n40\n")?;
/// assert_eq!(trace.bytes_per_s(), 3 * 1_500 * 25);
/// # Ok::<(), beltfire_net_sim::TraceError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Trace {
    /// In milliseconds and in order. The last is positive, and is the length of the loop.
    chances: Arc<[u32]>,
}

impl Trace {
    /// What one line of a trace can pass.
    pub const CHANCE_BYTES: u64 = 1_500;
    /// The size of the largest file that is read, before and after it is unpacked.
    pub const MAX_BYTES: usize = text::MAX_BYTES;
    /// The longest trace.
    pub const MAX_LENGTH: Duration = Duration::from_secs(7 * 24 * 3_600);

    /// Reads a file's bytes, gzipped or not: on each line, a time in whole milliseconds.
    pub fn parse(bytes: &[u8]) -> Result<Self, TraceError> {
        Ok(Self { chances: read::chances(&text::unpack(bytes)?)?.into() })
    }

    /// The time after which it starts again.
    pub fn length(&self) -> Duration {
        Duration::from_millis(self.length_ms())
    }

    /// Its mean rate, which is at least 1.
    pub fn bytes_per_s(&self) -> u64 {
        (self.chances.len() as u64 * Self::CHANCE_BYTES * 1_000 / self.length_ms()).max(1)
    }

    /// The longest time from one chance to the next.
    pub fn longest_gap(&self) -> Duration {
        let gaps = self.chances.array_windows().map(|[earlier, later]| later - earlier);
        Duration::from_millis(gaps.fold(self.chances[0], u32::max).into())
    }

    fn length_ms(&self) -> u64 {
        self.chances[self.chances.len() - 1].into()
    }

    /// How many chances there have been up to and including that time since the start.
    pub(crate) fn chances_by(&self, micros: u64) -> u64 {
        let (loops, ms) = (micros / 1_000 / self.length_ms(), micros / 1_000 % self.length_ms());
        let in_loop = self.chances.partition_point(|&chance| u64::from(chance) <= ms);
        loops.saturating_mul(self.chances.len() as u64).saturating_add(in_loop as u64)
    }

    /// When the chance with that number comes, counting from 0.
    pub(crate) fn micros_of(&self, chance: u64) -> u64 {
        let count = self.chances.len() as u64;
        let ms = (chance / count).saturating_mul(self.length_ms());
        ms.saturating_add(self.chances[(chance % count) as usize].into()).saturating_mul(1_000)
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let span = |span: Duration| match span.as_millis() {
            ..1_000 => format!("{} ms", span.as_millis()),
            1_000..100_000 => format!("{:.1} s", span.as_secs_f64()),
            _ => format!("{:.0} s", span.as_secs_f64()),
        };
        let rate = match self.bytes_per_s() as f64 * 8.0 {
            bits if bits < 1e6 => format!("{:.1} kbit/s", bits / 1e3),
            bits => format!("{:.2} Mbit/s", bits / 1e6),
        };
        write!(f, "{} long, mean {rate}, longest gap {}", span(self.length()), span(self.longest_gap()))
    }
}

impl fmt::Debug for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Trace({self})")
    }
}
