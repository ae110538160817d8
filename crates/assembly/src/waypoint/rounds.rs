//! A node's own clock, which starts with the node and beats at the send rate.

use std::time::Duration;

use beltfire_game::{Moment, TICK_RATE, Tick};
use beltfire_net::Time;

#[derive(Debug)]
pub(super) struct Rounds {
    rate: i64,
    /// From the first wake-up to the first round.
    pub(super) delay: Duration,
    origin: Option<Time>,
    done: i64,
}

impl Rounds {
    /// The first comes after a `phase` of one, from 0 to 1, so that nodes that start together do not send together.
    pub(super) fn new(rate: u8, phase: f32) -> Self {
        let delay = Duration::from_secs_f32(phase / f32::from(rate));
        Self { rate: rate.into(), delay, origin: None, done: 0 }
    }

    pub(super) fn moment(&self, now: Time) -> Moment {
        Moment(Moment::parts(now - self.origin.unwrap_or(now)))
    }

    /// The tick of the round that is due, if one is.
    pub(super) fn take(&mut self, now: Time) -> Option<Tick> {
        self.origin.get_or_insert(now + self.delay);
        let mut due = None;
        while self.next() <= now {
            (due, self.done) = (Some(self.tick()), self.done + 1);
        }
        due
    }

    pub(super) fn next(&self) -> Time {
        let since = Duration::from_micros((self.tick().0 * 1_000_000 / TICK_RATE) as u64);
        self.origin.map_or(Time::ZERO, |origin| origin + since)
    }

    fn tick(&self) -> Tick {
        Tick(self.done * TICK_RATE / self.rate)
    }
}
