//! How far a server turns back time for each pilot's shots.

use std::time::Duration;

use beltfire_game::{Moment, TICK_RATE};

use super::snapshot::Sample;
use crate::netcode::interval;
use crate::{LagCompensation, Netcode};

/// What a client's buffers may add to the measured round trip, besides the gaps between datagrams.
const BUFFER_ALLOWANCE: Duration = Duration::from_millis(150);

/// The delay that all screens of a zone share, under [`LagCompensation::SharedDelay`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SharedDelay {
    seconds: f32,
}

impl SharedDelay {
    /// One slow player counts as this many seconds at most.
    const CLIP: f32 = 0.3;
    const MAX: f32 = 0.2;
    /// The most that it changes in a second, which is well within what clients' clocks slew by.
    const STEP: f32 = 0.025;

    /// Moves toward the root mean square of these round trips. It is called once a second.
    pub(super) fn follow(&mut self, round_trips: impl Iterator<Item = Duration>) {
        let clipped = round_trips.map(|rtt| rtt.as_secs_f32().min(Self::CLIP));
        let (sum, count) = clipped.fold((0.0, 0.0f32), |(sum, count), rtt| (sum + rtt * rtt, count + 1.0));
        let wanted = (sum / count.max(1.0)).sqrt().min(Self::MAX);
        self.seconds += (wanted - self.seconds).clamp(-Self::STEP, Self::STEP);
    }

    /// The delay, if that is the policy.
    pub(super) fn milliseconds(self, netcode: &Netcode) -> Option<u8> {
        (netcode.lag_compensation == LagCompensation::SharedDelay).then_some((self.seconds * 1e3 + 0.5) as u8)
    }
}

/// A client's word for how far behind it sees is believed as far as its round trip explains it, in parts of a tick.
pub(super) fn max_rewind(netcode: &Netcode, rtt: Duration, shared: SharedDelay) -> i64 {
    let gaps = 2 * (interval(netcode.send_rate) + interval(netcode.command_rate)) * Moment::PER_TICK;
    let explained = Moment::parts(rtt + BUFFER_ALLOWANCE) + gaps;
    let allowed = match netcode.lag_compensation {
        LagCompensation::Rewind => Moment::PER_SECOND,
        LagCompensation::SharedDelay => Moment::parts(Duration::from_secs_f32(2.0 * shared.seconds)),
        LagCompensation::None => 0,
    };
    explained.min(allowed).min(Moment::parts(netcode.max_rewind))
}

/// By how many ticks a pilot is ahead of the server. It stays as it was unless it is out by a whole tick.
pub(super) fn lead(was: u8, rtt: Duration) -> u8 {
    let ticks = (rtt.as_secs_f32() / 2.0 * TICK_RATE as f32).min(Sample::MAX_LEAD.into());
    if (ticks - f32::from(was)).abs() < 1.0 { was } else { (ticks + 0.5) as u8 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn netcode(lag_compensation: LagCompensation) -> Netcode {
        Netcode { lag_compensation, ..Netcode::default() }
    }

    fn settled(round_trips_ms: &[u64], seconds: u32) -> SharedDelay {
        let mut delay = SharedDelay::default();
        (0..seconds).for_each(|_| delay.follow(round_trips_ms.iter().copied().map(Duration::from_millis)));
        delay
    }

    #[test]
    fn the_shared_delay_is_a_clipped_and_capped_root_mean_square_that_changes_slowly() {
        let ms = |round_trips: &[u64], seconds| {
            settled(round_trips, seconds).milliseconds(&netcode(LagCompensation::SharedDelay))
        };
        assert_eq!(ms(&[75, 100, 250], 10), Some(161));
        assert_eq!(ms(&[75, 100, 250], 2), Some(50));
        assert_eq!(ms(&[0, 0, 0, 5_000], 10), Some(150));
        assert_eq!([ms(&[280, 290], 10), ms(&[], 10)], [Some(200), Some(0)]);
    }

    #[test]
    fn each_policy_bounds_a_rewind() {
        let ms = |policy, rtt_ms| {
            let parts = max_rewind(&netcode(policy), Duration::from_millis(rtt_ms), settled(&[80], 10));
            (parts + 1_500) / 3_000
        };
        // 150 ms of buffers, and twice the 50 and 33 ms between datagrams.
        assert_eq!([20, 200].map(|rtt| ms(LagCompensation::Rewind, rtt)), [20 + 150 + 167, 400]);
        assert_eq!(
            [LagCompensation::SharedDelay, LagCompensation::None].map(|policy| ms(policy, 200)),
            [160, 0]
        );
    }
}
