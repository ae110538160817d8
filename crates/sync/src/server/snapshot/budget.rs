//! How many bytes one client's connection can take.
//!
//! When the round trip shows a queue, the rate at which data gets through is what the path can carry. The budget then
//! falls below that, by enough to drain the queue in a second. It rises again while it is what holds snapshots back.
//! Loss alone counts for little, since a wireless link loses packets however few are sent.

use beltfire_net::{Connection, Time};

use super::path::{Path, Reading};
use crate::vitals::wire_bytes;

/// Rates, in bytes a second on the wire.
const FIRST: f32 = 32_000.0;
const LEAST: f32 = 3_000.0;
/// Loss with no queue lowers the rate no further than this, which carries an ordinary fight.
const LEAST_BY_LOSS: f32 = 12_000.0;
/// The most that one snapshot takes, so that it passes a driver's queue in one burst.
const MAX_BURST: f32 = 12_000.0;
/// The share of a known limit that is used.
const HEADROOM: f32 = 0.9;

/// Seconds above the usual round trip that count as a queue, unless jitter is as large.
const QUEUE: f32 = 0.05;
/// Seconds that a snapshot waits for its acknowledgement to leave, and for the next snapshot to notice it.
const TURNAROUND: f32 = 0.06;
const HEAVY_LOSS: f32 = 0.2;
/// A delay that stays the same through so many cuts is no queue of this server's making, but a longer path.
const FUTILE_CUTS: u32 = 4;

#[derive(Clone, Copy, Debug)]
enum State {
    /// For so many periods.
    Calm(u32),
    /// The round trip has been about `rtt` for `steady` periods. The rate was `before` until it rose.
    Queueing { rtt: f32, steady: u32, before: f32 },
}

#[derive(Debug)]
pub(in crate::server) struct Budget {
    /// What the driver thinks that the link can carry.
    pub(in crate::server) ceiling: u64,
    /// Whether something has been left out in this period.
    pub(super) was_short: bool,
    rate: f32,
    /// Bytes that may be sent now; below zero after an overdraft.
    credit: f32,
    /// The time of the last snapshot, and the bytes sent before it.
    settled: (Time, u64),
    path: Path,
    state: State,
    /// Running means: of the rate that gets through, and of the round trip and its spread when there is no queue.
    passing: f32,
    usual: Option<f32>,
    jitter: f32,
}

impl Budget {
    pub(in crate::server) fn new(now: Time) -> Self {
        Self {
            ceiling: u64::MAX,
            was_short: false,
            rate: FIRST,
            credit: FIRST / 20.0,
            settled: (now, 0),
            path: Path::new(now),
            state: State::Calm(0),
            passing: FIRST,
            usual: None,
            jitter: 0.0,
        }
    }

    pub(super) fn prefetch(&self) {
        self.path.prefetch();
    }

    /// The bytes that the snapshot at `now` may take on the wire. `most` is the server's limit on any client's rate.
    pub(super) fn allowance(&mut self, now: Time, connection: &Connection, most: u64) -> usize {
        if let Some(reading) = self.path.watch(now, connection) {
            self.adapt(&reading);
            self.was_short = false;
        }
        self.rate = self.rate.min(HEADROOM * self.ceiling as f32).max(LEAST).min(most as f32);
        let (sent, income) =
            (wire_bytes(connection.sent()), self.rate * (now - self.settled.0).as_secs_f32());
        let left = self.credit - (sent - self.settled.1) as f32;
        self.credit = (left.clamp(-self.rate / 4.0, income) + income).min(MAX_BURST);
        self.settled = (now, sent);
        self.credit as usize
    }

    fn adapt(&mut self, reading: &Reading) {
        self.passing += (reading.passed - self.passing) / 2.0;
        let (usual, queue) = (*self.usual.get_or_insert(reading.rtt), QUEUE.max(1.5 * self.jitter));
        self.state = match self.state {
            State::Calm(_) if reading.rtt - usual > queue => self.drain(reading, (reading.rtt, 0, self.rate)),
            State::Queueing { rtt, steady, before } if reading.rtt - usual > queue => {
                self.drain(reading, (rtt, steady, before))
            }
            State::Queueing { .. } => State::Calm(0),
            State::Calm(periods) => {
                self.jitter += (reading.spread.min(0.2) - self.jitter) / 16.0;
                self.usual =
                    Some(usual + (reading.rtt - usual) / if reading.rtt < usual { 4.0 } else { 256.0 });
                self.probe(reading, periods.saturating_add(1), (reading.rtt - usual) / queue)
            }
        };
    }

    fn drain(&mut self, reading: &Reading, (rtt, steady, before): (f32, u32, f32)) -> State {
        let capacity = self.passing * (1.0 - reading.loss);
        let is_steady = (reading.rtt - rtt).abs() < QUEUE / 2.0 && self.passing < 1.5 * reading.sent;
        if is_steady && steady >= FUTILE_CUTS {
            (self.usual, self.rate) = (Some(reading.rtt), before);
            return State::Calm(0);
        }
        let queued = reading.in_flight - capacity * (self.usual.unwrap_or(0.0) + TURNAROUND);
        self.rate = (HEADROOM * capacity - queued.max(0.0)).min(before);
        let (rtt, steady) = if is_steady { (rtt, steady + 1) } else { (reading.rtt, 0) };
        State::Queueing { rtt, steady, before }
    }

    /// `fullness` is the share of a queue that the round trip shows.
    fn probe(&mut self, reading: &Reading, periods: u32, fullness: f32) -> State {
        let is_losing = reading.loss > HEAVY_LOSS || reading.passed == 0.0 && reading.in_flight > self.rate;
        if is_losing && self.rate > LEAST_BY_LOSS {
            self.rate = (HEADROOM * self.rate.min(reading.sent)).max(LEAST_BY_LOSS);
            return State::Calm(0);
        }
        if periods > 2 && fullness < 0.25 && (self.was_short || self.rate < FIRST) {
            self.rate *= 1.25;
        } else if self.was_short {
            // Gently, since the limit may be near.
            self.rate *= 1.0 + 0.01 * periods.min(10) as f32;
        }
        State::Calm(periods)
    }
}
