//! Match time from a node's own clock: an offset that is estimated from arrivals, and approached by slewing.

use std::time::Duration;

use beltfire_game::{Moment, Tick};
use beltfire_net::{Forecast, Time};

/// An error beyond this is no drift: the clock jumps forward, or runs at half speed until it is right.
const LARGE_ERROR: i64 = Moment::PER_SECOND / 4;
/// Otherwise it runs a twentieth fast or slow.
const GENTLE: i64 = 20;
const WINDOW: usize = 24;

/// A node's own time, in the parts that a [`Moment`] counts.
#[inline]
pub(crate) fn local(now: Time) -> Moment {
    Moment(i64::try_from(now.as_micros()).unwrap_or(i64::MAX).saturating_mul(3))
}

/// A clock that never runs backward.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    since: Moment,
    offset: i64,
    /// What is still to be added to the offset, at one part in `slowness`.
    error: i64,
    slowness: i64,
}

impl Clock {
    /// A clock that is `offset` ahead of the node's own.
    pub(crate) fn new(now: Time, offset: i64) -> Self {
        Self { since: local(now), offset, error: 0, slowness: GENTLE }
    }

    #[inline]
    pub(crate) fn read(&self, now: Time) -> Moment {
        local(now) + self.offset_at(now)
    }

    /// Starts toward another offset.
    pub(crate) fn aim(&mut self, now: Time, wanted: i64) {
        let offset = self.offset_at(now);
        *self = match wanted.saturating_sub(offset) {
            error if error > LARGE_ERROR => Self::new(now, wanted),
            error if error < -LARGE_ERROR => Self { error, slowness: 2, ..Self::new(now, offset) },
            error => Self { error, ..Self::new(now, offset) },
        };
    }

    /// A time at which the clock has just reached a tick, or a second from now if that is sooner.
    pub(crate) fn when(&self, now: Time, tick: Tick) -> Time {
        let ahead = (Moment::from(tick) - self.read(now)).clamp(0, Moment::PER_SECOND);
        let stretch = if self.error < 0 { ahead / (self.slowness - 1) } else { 0 };
        now + Duration::from_micros((ahead + stretch) as u64 / 3 + 1)
    }

    #[inline]
    fn offset_at(&self, now: Time) -> i64 {
        let allowed = (local(now) - self.since).max(0) / self.slowness;
        self.offset.saturating_add(self.error.clamp(-allowed, allowed))
    }
}

/// The latest measurements of a delay.
#[derive(Clone, Debug)]
pub(crate) struct Delays {
    samples: [i64; WINDOW],
    newest: usize,
    at: Time,
}

impl Delays {
    pub(crate) fn new(now: Time, first: i64) -> Self {
        Self { samples: [first; WINDOW], newest: 0, at: now }
    }

    /// Adds a measurement, and gives the delay that all but one of the window met. Of a burst, as after a
    /// freeze, only the last counts, since the others waited in a buffer.
    pub(crate) fn add(&mut self, now: Time, delay: i64) -> i64 {
        if now - self.at >= Duration::from_millis(1) {
            self.newest = (self.newest + 1) % WINDOW;
        }
        (self.samples[self.newest], self.at) = (delay, now);
        let worst_two =
            |(first, second): (i64, i64), &next: &i64| (first.max(next), second.max(first.min(next)));
        self.samples.iter().fold((i64::MIN, i64::MIN), worst_two).1
    }
}

/// The time at which a stream of states is shown: just late enough that the next has nearly always arrived.
#[derive(Clone, Debug)]
pub(crate) struct Playout {
    clock: Clock,
    delays: Delays,
    newest: Tick,
    /// How many states running have come far sooner than they are waited for.
    early: u8,
}

impl Playout {
    /// Until a second state shows the real interval, it is taken to be this many ticks.
    const FIRST_INTERVAL: i64 = 3;
    /// After so many early states, an outage is taken to be over and is forgotten.
    const RECOVERY: u8 = 8;
    const MARGIN: i64 = Moment::PER_TICK / 4;

    pub(crate) fn new(now: Time, first: Tick) -> Self {
        let delay = local(now) - Moment::from(first + -Self::FIRST_INTERVAL);
        Self {
            clock: Clock::new(now, Self::offset(delay)),
            delays: Delays::new(now, delay),
            newest: first,
            early: 0,
        }
    }

    /// One that takes over from a screen that is at `shown`, and slews from there.
    pub(crate) fn resuming(now: Time, first: Tick, shown: Moment) -> Self {
        let mut playout = Self::new(now, first);
        let wanted = std::mem::replace(&mut playout.clock, Clock::new(now, shown - local(now))).offset;
        playout.clock.aim(now, wanted);
        playout
    }

    /// Forgives a long gap before the state of this tick.
    pub(crate) fn skip_to(&mut self, tick: Tick) {
        self.newest = self.newest.max(tick + -Self::FIRST_INTERVAL);
    }

    /// Notes a state's arrival. Measuring from the state *before* it takes in the interval, jitter and loss alike.
    pub(crate) fn arrived(&mut self, now: Time, tick: Tick) {
        if tick > self.newest {
            let latest = local(now) - Moment::from(self.newest);
            let mut delay = self.delays.add(now, latest);
            self.early = if delay.saturating_sub(latest) > LARGE_ERROR { self.early + 1 } else { 0 };
            if self.early == Self::RECOVERY {
                (self.delays, self.early, delay) = (Delays::new(now, latest), 0, latest);
            }
            self.clock.aim(now, Self::offset(delay));
            self.newest = tick;
        }
    }

    #[inline]
    pub(crate) fn read(&self, now: Time) -> Moment {
        self.clock.read(now)
    }

    /// Asks for the memory that reading it needs.
    #[inline]
    pub(crate) fn prefetch(&self) {
        Forecast::fetch(&self.clock);
    }

    pub(crate) fn newest(&self) -> Tick {
        self.newest
    }

    fn offset(delay: i64) -> i64 {
        (-Self::MARGIN).saturating_sub(delay)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: i64 = Moment::PER_SECOND / 1000;

    #[test]
    fn slews_small_errors_and_never_runs_backward() {
        let at = Time::from_millis;
        let mut clock = Clock::new(at(0), 0);
        clock.aim(at(0), -100 * MS);
        assert_eq!([1000, 2000, 3000].map(|ms| clock.read(at(ms)).0 / MS), [950, 1900, 2900]);
        clock.aim(at(3000), -1100 * MS);
        assert_eq!([3000, 4000, 6000].map(|ms| clock.read(at(ms)).0 / MS), [2900, 3400, 4900]);
        clock.aim(at(6000), 5000 * MS);
        assert_eq!(clock.read(at(6000)).0 / MS, 11_000);
    }

    #[test]
    fn wakes_at_the_tick_whatever_the_slew() {
        for error in [0, 40 * MS, -40 * MS, -900 * MS] {
            let mut clock = Clock::new(Time::ZERO, 0);
            clock.aim(Time::ZERO, error);
            let late = clock.read(clock.when(Time::ZERO, Tick(1))) - Moment::from(Tick(1));
            assert!((0..MS).contains(&late), "{error}: {late}");
        }
    }

    #[test]
    fn the_buffer_grows_with_loss_and_forgives_a_single_one() {
        let behind_ms = |is_lost: fn(i64) -> bool| {
            let mut playout = Playout::new(Time::ZERO, Tick(0));
            for update in (1..=100).filter(|&update| !is_lost(update)) {
                playout.arrived(Time::from_millis(50 * update as u64), Tick(3 * update));
            }
            5000 - playout.read(Time::from_secs(5)).0 / MS
        };
        assert_eq!(behind_ms(|_| false), 55);
        assert_eq!(behind_ms(|update| update == 90), 55);
        assert_eq!(behind_ms(|update| update % 7 == 0), 105);
    }
}
