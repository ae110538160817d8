//! Which datagrams have arrived, in each direction, and what that says about the path.

use std::time::Duration;

use super::wire::{self, Ack, MAX_VARINT, SEQUENCE_BITS};
use super::{Malformed, PATIENCE};
use crate::Time;

/// How many datagrams repeat an acknowledgement when nothing newer arrives.
const ACK_REPEATS: u8 = 4;
/// An acknowledgement covers 33 datagrams, so one is sent at once when this many are waiting.
const MAX_UNACKNOWLEDGED: u8 = 16;
/// How many send times are kept for measuring the round trip.
const TIMED: u64 = 64;
/// A datagram counts as lost once this many later ones could have been acknowledged.
const REORDER_ALLOWANCE: u64 = 3;
const ASSUMED_RTT: Duration = Duration::from_millis(200);

/// A set of recent sequence numbers. They start at 1 and never wrap; only their low bits are sent.
#[derive(Clone, Copy, Debug, Default)]
#[repr(Rust, packed(8))]
pub(super) struct Recent {
    pub newest: u64,
    /// Bit `i` stands for `newest - i`.
    bits: u128,
}

impl Recent {
    pub(super) fn one(sequence: u64) -> Self {
        Self { newest: sequence, bits: 1 }
    }

    #[inline]
    pub(super) fn contains(&self, sequence: u64) -> bool {
        sequence <= self.newest && shifted(1, self.newest - sequence) & self.bits != 0
    }

    pub(super) fn intersects(&self, other: &Self) -> bool {
        let newest = self.newest.max(other.newest);
        self.seen_from(newest) & other.seen_from(newest) != 0
    }

    pub(super) fn add(&mut self, other: Self) {
        let newest = self.newest.max(other.newest);
        *self = Self { newest, bits: self.seen_from(newest) | other.seen_from(newest) };
    }

    fn seen_from(&self, newest: u64) -> u128 {
        shifted(self.bits, newest - self.newest)
    }
}

fn shifted(bits: u128, by: u64) -> u128 {
    if by < 128 { bits << by } else { 0 }
}

/// The datagrams that this end has received, and the acknowledgement that it owes.
#[derive(Debug)]
pub(super) struct Arrivals {
    seen: Recent,
    newest_at: Time,
    repeats_left: u8,
    unacknowledged: u8,
    /// When an acknowledgement must leave even if it has to go alone.
    pub ack_due: Time,
}

impl Arrivals {
    pub(super) fn new() -> Self {
        // Sequences before the first count as seen, so that they don't show as gaps.
        let seen = Recent { newest: 0, bits: u128::MAX };
        Self { seen, newest_at: Time::ZERO, repeats_left: 0, unacknowledged: 0, ack_due: Time::MAX }
    }

    /// Notes a datagram and says whether it is the newest, or gives `None` if it is, or may be, a duplicate.
    pub(super) fn admit(&mut self, now: Time, low: u16, wants_ack: bool) -> Option<bool> {
        let sequence = wire::expand_near(low, SEQUENCE_BITS, self.seen.newest);
        if sequence + 128 <= self.seen.newest || self.seen.contains(sequence) {
            return None;
        }
        let is_newest = sequence > self.seen.newest;
        if is_newest {
            self.newest_at = now;
        }
        self.seen.add(Recent::one(sequence));
        self.repeats_left = ACK_REPEATS;
        if wants_ack {
            self.ack_due = self.ack_due.min(now + PATIENCE);
        }
        if self.ack_due != Time::MAX {
            self.unacknowledged = self.unacknowledged.saturating_add(1);
            if self.unacknowledged >= MAX_UNACKNOWLEDGED {
                self.ack_due = now;
            }
        }
        Some(is_newest)
    }

    /// The share that are missing of the last 64 or so, leaving out those that may only have been overtaken.
    pub(super) fn loss(&self) -> f32 {
        ((self.seen.bits >> REORDER_ALLOWANCE) as u64).count_zeros() as f32 / 64.0
    }

    /// The acknowledgement for a datagram that is leaving now.
    pub(super) fn take_ack(&mut self, now: Time) -> Option<Ack> {
        self.repeats_left = self.repeats_left.checked_sub(1)?;
        self.unacknowledged = 0;
        self.ack_due = Time::MAX;
        let delay_ms = now.as_micros().saturating_sub(self.newest_at.as_micros()).saturating_add(500) / 1_000;
        Some(Ack {
            newest: self.seen.newest as u16,
            delay_ms: delay_ms.min(MAX_VARINT.into()) as u16,
            missing: !(self.seen.bits >> 1) as u32,
        })
    }
}

/// The low bits of the send times of unacknowledged datagrams, in microseconds, by sequence. Most links have few.
#[derive(Debug, Default)]
struct SendTimes {
    latest: [u32; Self::LATEST as usize],
    earlier: Option<Box<[u32; TIMED as usize]>>,
}

impl SendTimes {
    const LATEST: u64 = 8;

    #[inline]
    fn note(&mut self, sequence: u64, acknowledged: u64, now: Time) {
        let old =
            std::mem::replace(&mut self.latest[(sequence % Self::LATEST) as usize], now.as_micros() as u32);
        if sequence > acknowledged + Self::LATEST {
            let earlier = self.earlier.get_or_insert_with(|| Box::new([0; TIMED as usize]));
            earlier[((sequence - Self::LATEST) % TIMED) as usize] = old;
        }
    }

    #[inline]
    fn of(&self, sequence: u64, newest: u64) -> u32 {
        match &self.earlier {
            Some(earlier) if newest - sequence >= Self::LATEST => earlier[(sequence % TIMED) as usize],
            _ => self.latest[(sequence % Self::LATEST) as usize],
        }
    }
}

/// In microseconds. The smoothed round trip and its mean deviation are as in RFC 6298.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RoundTrip {
    pub mean: u32,
    deviation: u32,
    pub latest: u32,
    pub least: u32,
}

impl RoundTrip {
    fn first(sample: u32) -> Self {
        Self { mean: sample, deviation: sample / 2, latest: sample, least: sample }
    }

    fn then(self, sample: u32) -> Self {
        let blend =
            |old: u32, new: u32, parts: u64| (((parts - 1) * u64::from(old) + u64::from(new)) / parts) as u32;
        let (mean, deviation) =
            (blend(self.mean, sample, 8), blend(self.deviation, self.mean.abs_diff(sample), 4));
        Self { mean, deviation, latest: sample, least: self.least.min(sample) }
    }
}

/// The datagrams that this end has sent, and their fate.
#[derive(Debug)]
pub(super) struct Departures {
    pub newest: u64,
    pub acknowledged: Recent,
    sent_at: SendTimes,
    /// It means nothing until `is_timed`.
    round_trip: RoundTrip,
    is_timed: bool,
    /// When the latest was measured.
    pub last_timed: Time,
    judged: u64,
    pub loss: f32,
    /// How long a datagram is expected to wait for the uplink, which the round trip shows only later.
    delay_ns: u64,
}

impl Departures {
    pub(super) fn new() -> Self {
        let acknowledged = Recent::default();
        Self {
            newest: 0,
            acknowledged,
            sent_at: SendTimes::default(),
            round_trip: RoundTrip::default(),
            is_timed: false,
            last_timed: Time::ZERO,
            judged: 0,
            loss: 0.0,
            delay_ns: 0,
        }
    }

    /// Numbers a datagram that is leaving now.
    pub(super) fn next(&mut self, now: Time) -> u64 {
        self.newest += 1;
        self.sent_at.note(self.newest, self.acknowledged.newest, now);
        self.newest
    }

    /// The datagrams that an acknowledgement covers.
    pub(super) fn resolve(&self, ack: Ack) -> Result<Recent, Malformed> {
        let floor = (self.newest + 1).saturating_sub(1 << SEQUENCE_BITS);
        let newest = wire::expand(ack.newest, SEQUENCE_BITS, floor);
        if newest > self.newest {
            return Err(Malformed::AcknowledgesUnsent);
        }
        Ok(Recent { newest, bits: u128::from(!ack.missing) << 1 | 1 })
    }

    pub(super) fn acknowledge(&mut self, now: Time, covered: Recent, delay_ms: u16) {
        let is_news = covered.newest > self.acknowledged.newest;
        self.acknowledged.add(covered);
        if !is_news {
            return;
        }
        if self.newest - covered.newest < TIMED && delay_ms < MAX_VARINT {
            let sent_at = self.sent_at.of(covered.newest, self.newest);
            let sample =
                (now.as_micros() as u32).wrapping_sub(sent_at).saturating_sub(u32::from(delay_ms) * 1_000);
            self.round_trip =
                if self.is_timed { self.round_trip.then(sample) } else { RoundTrip::first(sample) };
            (self.is_timed, self.last_timed) = (true, now);
        }
        // What fell off the end of the acknowledgement is unknown, not lost.
        self.judged = self.judged.max(covered.newest.saturating_sub(33));
        while self.judged + REORDER_ALLOWANCE < covered.newest {
            self.judged += 1;
            let lost = !self.acknowledged.contains(self.judged);
            self.loss += (f32::from(lost) - self.loss) / 64.0;
        }
        // Decaying for ever would reach subnormal numbers, which are slow.
        if self.loss < 1e-6 {
            self.loss = 0.0;
        }
    }

    #[inline]
    pub(super) fn rtt(&self, which: impl FnOnce(RoundTrip) -> u32) -> Option<Duration> {
        self.is_timed.then(|| Duration::from_micros(which(self.round_trip).into()))
    }

    pub(super) fn expect_delay(&mut self, delay: Duration) {
        self.delay_ns = delay.as_nanos().try_into().unwrap_or(u64::MAX);
    }

    /// How long an acknowledgement can take when nothing is lost.
    pub(super) fn timeout(&self) -> Duration {
        let RoundTrip { mean, deviation, .. } = self.round_trip;
        let path = Duration::from_micros(u64::from(mean) + (4 * u64::from(deviation)).max(2_000));
        let delay = Duration::from_nanos(self.delay_ns.saturating_add(self.delay_ns / 2));
        if self.is_timed { path } else { ASSUMED_RTT }.max(delay) + PATIENCE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_unacknowledged_send_time_is_kept_and_a_prompt_link_needs_no_more_room() {
        for outstanding in [1, SendTimes::LATEST, SendTimes::LATEST + 1, TIMED] {
            let mut times = SendTimes::default();
            for newest in 1..200_u64 {
                let acknowledged = newest.saturating_sub(outstanding);
                times.note(newest, acknowledged, Time::from_micros(7 * newest));
                assert!(
                    (acknowledged + 1..=newest).all(|sent| u64::from(times.of(sent, newest)) == 7 * sent)
                );
            }
            assert_eq!(times.earlier.is_some(), outstanding > SendTimes::LATEST);
        }
    }
}
