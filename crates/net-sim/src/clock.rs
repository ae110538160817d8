//! A host's own clock.

use beltfire_net::Time;

const MILLION: u64 = 1_000_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    offset_us: u64,
    /// Local microseconds in a true second.
    rate: u64,
}

impl Clock {
    pub(crate) fn new(offset_us: u64, drift_ppm: i32) -> Self {
        Self { offset_us, rate: MILLION.saturating_add_signed(drift_ppm.clamp(-100_000, 100_000).into()) }
    }

    /// What the clock reads at a true time.
    #[inline]
    pub(crate) fn read(&self, time: Time) -> Time {
        let true_us = time.as_micros();
        let elapsed = if self.rate == MILLION {
            true_us
        } else {
            narrow(u128::from(true_us) * u128::from(self.rate) / u128::from(MILLION))
        };
        Time::from_micros(self.offset_us.saturating_add(elapsed))
    }

    /// The first true time at which the clock reads `local` or later.
    #[inline]
    pub(crate) fn when(&self, local: Time) -> Time {
        let elapsed = local.as_micros().saturating_sub(self.offset_us);
        if self.rate == MILLION {
            return Time::from_micros(elapsed);
        }
        Time::from_micros(narrow((u128::from(elapsed) * u128::from(MILLION)).div_ceil(self.rate.into())))
    }
}

fn narrow(micros: u128) -> u64 {
    micros.try_into().unwrap_or(u64::MAX)
}
