//! Congestion control for traffic that is paced by a game's ticks.
//!
//! Such traffic is light and must survive random loss, so a link is not limited until its path shows real
//! congestion: a queue that stands, or a quarter of the packets lost. Then its rate is cut to less than what
//! got through, and grows back while the path is clear.

use std::time::{Duration, Instant};

/// No link is held below this many bytes a second. Finer control is the game's.
const FLOOR: u64 = 32_000;
/// A limit that has grown past this is lifted.
const CEILING: u64 = 4_000_000;
/// A review needs this much time, two round trips, and this many packets, so that chance rarely looks like
/// congestion.
const MIN_PERIOD: Duration = Duration::from_millis(500);
const MIN_PACKETS: u64 = 50;
const STANDING_QUEUE: Duration = Duration::from_millis(100);
/// A limited link may send this much of its rate at once.
const BURST: Duration = Duration::from_millis(100);

/// A connection's totals so far, and its round trip.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reading {
    pub packets: u64,
    pub bytes: u64,
    pub lost: u64,
    pub rtt: Duration,
}

pub(super) struct Governor {
    limit: Option<u64>,
    /// When what has been sent will have left at the limit's rate.
    clear: Instant,
    last: (Instant, Reading),
    /// The round trip with no queue. It creeps up, in case the route has changed.
    base_rtt: Duration,
}

impl Governor {
    pub(super) fn new(now: Instant) -> Self {
        Self { limit: None, clear: now, last: (now, Reading::default()), base_rtt: Duration::MAX }
    }

    /// When the next datagram may leave.
    pub(super) fn opens(&self) -> Instant {
        self.clear.checked_sub(BURST).unwrap_or(self.clear)
    }

    pub(super) fn spend(&mut self, now: Instant, bytes: usize) {
        if let Some(limit) = self.limit {
            self.clear = self.clear.max(now) + Duration::from_micros(bytes as u64 * 1_000_000 / limit);
        }
    }

    /// Takes in the latest reading, and returns the new budget if that changes it.
    pub(super) fn review(&mut self, now: Instant, reading: Reading) -> Option<u64> {
        self.base_rtt = self.base_rtt.min(reading.rtt);
        let (since, last) = self.last;
        let (period, packets) = (now - since, reading.packets - last.packets);
        if period < MIN_PERIOD.max(2 * reading.rtt) || packets < MIN_PACKETS {
            return None;
        }
        self.last = (now, reading);
        let (lost, queue) = ((reading.lost - last.lost).min(packets), reading.rtt - self.base_rtt);
        self.base_rtt += queue / 8;
        let sent = (reading.bytes - last.bytes) * 1_000 / period.as_millis() as u64;
        let is_draining = reading.rtt + STANDING_QUEUE / 4 < last.rtt;
        let limit = if lost * 4 <= packets && queue <= STANDING_QUEUE {
            self.limit.map(|limit| limit + limit / 4).filter(|&limit| limit < CEILING)
        } else if sent > FLOOR && !is_draining {
            Some((sent * (packets - lost) / packets * 4 / 5).max(FLOOR))
        } else {
            self.limit
        };
        (std::mem::replace(&mut self.limit, limit) != limit).then_some(limit.unwrap_or(u64::MAX))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Feeds a governor second after second of traffic.
    struct Path(Governor, Instant, Reading);

    impl Path {
        fn new() -> Self {
            let now = Instant::now();
            Self(Governor::new(now), now, Reading::default())
        }

        fn second(&mut self, bytes: u64, lost_percent: u64, rtt_ms: u64) -> Option<u64> {
            let Self(governor, now, Reading { packets, bytes: total, lost, rtt }) = self;
            *now += Duration::from_secs(1);
            (*packets, *total, *lost) = (*packets + 100, *total + bytes, *lost + lost_percent);
            *rtt = Duration::from_millis(rtt_ms);
            governor.review(*now, self.2)
        }
    }

    #[test]
    fn random_loss_and_light_traffic_are_left_alone() {
        let mut path = Path::new();
        assert!((0..60).all(|_| path.second(100_000, 15, 300).is_none()));
        assert!((0..60).all(|_| path.second(30_000, 60, 500).is_none()));
    }

    #[test]
    fn heavy_loss_cuts_the_rate_below_what_got_through_and_a_clear_path_lifts_the_limit() {
        let mut path = Path::new();
        assert_eq!(path.second(200_000, 50, 40), Some(80_000));
        assert_eq!(path.second(80_000, 90, 40), Some(FLOOR));
        let budgets = Vec::from_iter((0..60).filter_map(|_| path.second(30_000, 0, 40)));
        assert!(budgets.is_sorted() && budgets[0] == 40_000 && budgets.ends_with(&[u64::MAX]));
    }

    #[test]
    fn a_standing_queue_cuts_the_rate_but_a_longer_route_only_for_a_while() {
        let mut path = Path::new();
        assert_eq!([40, 240].map(|rtt_ms| path.second(100_000, 0, rtt_ms)), [None, Some(80_000)]);
        assert_eq!((0..60).filter_map(|_| path.second(100_000, 0, 240)).last(), Some(u64::MAX));
    }
}
