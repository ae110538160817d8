//! How much a peer may send, and how sparing that makes it.

use std::time::Duration;

use crate::Time;
use crate::overlay::stack::Core;

/// The time over which the rate is averaged, in seconds.
const SMOOTHING: f64 = 0.75;
/// When most round trips are this much over their least, the queue is at this peer's own end.
const QUEUE: Duration = Duration::from_millis(120);
/// A round trip says something of now for so long, and so many are needed.
const SAMPLE_LIFE: Duration = Duration::from_millis(600);
const MIN_SAMPLES: usize = 3;
/// A queue cuts the limit to this share of the rate, at most so often and to no less than so many bytes a second.
const CUT: f64 = 0.7;
const CUT_GAP: Duration = Duration::from_millis(500);
const FLOOR: f64 = 6_000.0;
/// By how much the limit grows at each tick with no queue.
const GROWTH: f64 = 1.04;
const MAX_THRIFT: f32 = 200.0;
/// How long a peer that has run short refuses to carry for others.
const RESPITE: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub(super) struct Uplink {
    /// Bytes a second: what the game says, what queues have shown, and what is being sent.
    told: f64,
    found: f64,
    rate: f64,
    share: f64,
    read: Option<(Time, u64)>,
    next_cut: Time,
    weak_until: Time,
    /// From 1 up: how many times the usual error a peer puts up with.
    pub thrift: f32,
    pub is_strong: bool,
}

impl Uplink {
    pub(super) fn new(told: Option<u64>, share: f64) -> Self {
        Self {
            told: told.map_or(f64::INFINITY, |rate| rate as f64),
            found: f64::INFINITY,
            rate: 0.0,
            share,
            read: None,
            next_cut: Time::ZERO,
            weak_until: Time::ZERO,
            thrift: 1.0,
            is_strong: true,
        }
    }

    fn allowed(&self) -> f64 {
        if self.share == 0.0 { f64::INFINITY } else { (self.told * self.share).min(self.found) }
    }

    /// The bytes a second that could be added.
    pub(super) fn spare(&self) -> f64 {
        self.allowed() - self.rate
    }

    /// The least time between two updates to one hearer.
    pub(super) fn least_gap(&self) -> Duration {
        Duration::from_micros(((self.thrift - 1.0) * 5_000.0) as u64)
    }

    pub(super) fn tick(&mut self, core: &Core) {
        let (now, sent) = (core.now(), core.links.wire_bytes());
        let Some((then, before)) = self.read.replace((now, sent)) else { return };
        let seconds = (now - then).as_secs_f64().max(1e-3);
        self.rate += ((sent - before) as f64 / seconds - self.rate) * (seconds / SMOOTHING).min(1.0);

        let (mut samples, mut queued) = (0, 0);
        for wait in core.links.live().filter_map(|peer| peer.queueing(now - SAMPLE_LIFE)) {
            (samples, queued) = (samples + 1, queued + usize::from(wait > QUEUE));
        }
        if samples < MIN_SAMPLES || 3 * queued < 2 * samples {
            self.found *= GROWTH;
        } else if now >= self.next_cut {
            (self.found, self.next_cut) = ((self.rate.min(self.found) * CUT).max(FLOOR), now + CUT_GAP);
        }

        let load = self.rate / self.allowed();
        let change = if load > 1.0 { 1.0 + load.min(2.0) as f32 / 2.0 } else { 0.6 + 0.4 * load as f32 };
        self.thrift = (self.thrift * change).clamp(1.0, MAX_THRIFT);
        if load > 0.9 {
            self.weak_until = now + RESPITE;
        }
        self.is_strong = now >= self.weak_until && (self.is_strong || load < 0.6);
    }
}
