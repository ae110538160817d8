//! A model of the queue in front of a peer's uplink, by which upkeep gives way to play.

use std::time::Duration;

use crate::Time;

/// Behind a longer queue, upkeep that can wait does.
const CROWDED: Duration = Duration::from_millis(150);
/// Few routers' queues are longer. It also lets a peer whose uplink is wider than it was told catch up.
const LONGEST: Duration = Duration::from_secs(3);
/// The bytes a second at which filling a routing table in haste takes under a tenth.
const WIDE: u64 = 64_000;

#[derive(Debug, Default)]
pub(super) struct Uplink {
    /// Bytes a second, if that is known.
    rate: Option<u64>,
    empty_at: Time,
}

impl Uplink {
    pub(super) fn new(rate: Option<u64>) -> Self {
        Self { rate: rate.map(|rate| rate.max(1)), empty_at: Time::ZERO }
    }

    pub(super) fn take(&mut self, now: Time, bytes: u64) {
        if let Some(rate) = self.rate.filter(|_| bytes > 0) {
            let empty_at = self.empty_at.max(now) + Duration::from_micros(bytes * 1_000_000 / rate);
            self.empty_at = empty_at.min(now + LONGEST);
        }
    }

    /// How long a datagram that is sent now will wait.
    pub(super) fn delay(&self, now: Time) -> Duration {
        self.empty_at - now
    }

    pub(super) fn is_wide(&self) -> bool {
        self.rate.is_none_or(|rate| rate >= WIDE)
    }

    pub(super) fn is_crowded(&self, now: Time) -> bool {
        self.delay(now) > CROWDED
    }
}
