//! Match time: whole ticks for the rules, and moments between them for drawing.
//!
//! Both are 64-bit, so they never wrap in play. Arithmetic saturates, since values come from the network.

use std::ops::{Add, Sub};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// Steps of the rules in a second.
pub const TICK_RATE: i64 = 60;
/// The length of one step.
pub const TICK_SECONDS: f32 = 1.0 / TICK_RATE as f32;

/// One step of the rules. A state stamped with a tick is the state after that step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub i64);

impl Tick {
    /// The whole number of ticks nearest to a span in seconds.
    #[inline]
    pub fn count(seconds: f32) -> i64 {
        (seconds * TICK_RATE as f32 + 0.5) as i64
    }
}

impl Add<i64> for Tick {
    type Output = Self;

    #[inline]
    fn add(self, ticks: i64) -> Self {
        Self(self.0.saturating_add(ticks))
    }
}

impl Sub for Tick {
    type Output = i64;

    #[inline]
    fn sub(self, earlier: Self) -> i64 {
        self.0.saturating_sub(earlier.0)
    }
}

/// An instant of match time, counted in parts of a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Moment(pub i64);

impl Moment {
    /// Parts in a tick. A microsecond is exactly three of them.
    pub const PER_TICK: i64 = 50_000;
    /// Parts in a second.
    pub const PER_SECOND: i64 = Self::PER_TICK * TICK_RATE;

    /// How many parts a span of time is.
    #[inline]
    pub fn parts(span: Duration) -> i64 {
        i64::try_from(span.as_micros() * 3).unwrap_or(i64::MAX)
    }

    /// The last tick that is not after this moment.
    #[inline]
    pub fn tick(self) -> Tick {
        Tick(self.0.div_euclid(Self::PER_TICK))
    }

    /// How far it is from [`Self::tick`] to the next, from 0 to 1.
    #[inline]
    pub fn fraction(self) -> f32 {
        self.0.rem_euclid(Self::PER_TICK) as f32 / Self::PER_TICK as f32
    }

    /// The seconds from `earlier` to this moment; negative if that is later.
    #[inline]
    pub fn seconds_since(self, earlier: impl Into<Self>) -> f32 {
        (self - earlier.into()) as f32 * (1.0 / Self::PER_SECOND as f32)
    }
}

impl From<Tick> for Moment {
    #[inline]
    fn from(tick: Tick) -> Self {
        Self(tick.0.saturating_mul(Self::PER_TICK))
    }
}

impl Add<i64> for Moment {
    type Output = Self;

    #[inline]
    fn add(self, parts: i64) -> Self {
        Self(self.0.saturating_add(parts))
    }
}

impl Sub for Moment {
    type Output = i64;

    #[inline]
    fn sub(self, earlier: Self) -> i64 {
        self.0.saturating_sub(earlier.0)
    }
}
