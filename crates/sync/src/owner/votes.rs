//! What several linked peers say the time is, and the middle of that.
//!
//! Peers that each follow the median of their links come to agree, whichever of them are on poor lines or lie.

use std::time::Duration;

use arrayvec::ArrayVec;
use beltfire_game::Moment;
use beltfire_net::{Key, Time};

/// The fewest peers whose median is followed.
pub(super) const QUORUM: usize = 5;
const MOST: usize = 7;
/// After this long, drift has spoilt a vote.
const KEPT: Duration = Duration::from_secs(40);
/// Clocks this near each other agree.
const CLOSE: u64 = Moment::PER_SECOND as u64 / 400;

#[derive(Clone, Copy, Debug)]
struct Vote {
    peer: u64,
    at: Time,
    /// From this peer's own clock to the other's match time.
    offset: i64,
}

/// The latest vote of each of a few peers, oldest first.
#[derive(Debug, Default)]
pub(super) struct Votes(ArrayVec<Vote, MOST>);

impl Votes {
    pub(super) fn add(&mut self, now: Time, peer: Key, offset: i64) {
        let peer = peer.digest();
        self.0.retain(|vote| vote.peer != peer);
        if self.0.is_full() {
            self.0.remove(0);
        }
        self.0.push(Vote { peer, at: now, offset });
    }

    pub(super) fn expire(&mut self, now: Time) {
        self.0.retain(|vote| now - vote.at < KEPT);
    }

    fn median(&self) -> Option<i64> {
        let mut offsets: ArrayVec<_, MOST> = self.0.iter().map(|vote| vote.offset).collect();
        offsets.sort_unstable();
        let count = Some(offsets.len()).filter(|&count| count >= QUORUM)?;
        Some(offsets[(count - 1) / 2].midpoint(offsets[count / 2]))
    }

    /// The offset to steer for, given the present one. Peers on poor lines may by chance be a majority, but they do not
    /// agree with each other. So a clock that two others support stays, unless most votes agree on another.
    pub(super) fn verdict(&self, own: i64) -> Option<i64> {
        let median = self.median()?;
        Some(if 2 * self.support(median) > self.0.len() || self.support(own) < 2 { median } else { own })
    }

    fn support(&self, offset: i64) -> usize {
        self.0.iter().filter(|vote| vote.offset.abs_diff(offset) <= CLOSE).count()
    }

    /// Whether most agree, and the newest with them.
    pub(super) fn are_settled(&self) -> bool {
        let Some(median) = self.median() else { return false };
        self.0.last().is_some_and(|vote| vote.offset.abs_diff(median) <= CLOSE)
            && self.0.len() - self.support(median) <= 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: i64 = Moment::PER_SECOND / 1000;

    fn votes(all: &[(u64, i64)]) -> Votes {
        let mut votes = Votes::default();
        all.iter().for_each(|&(peer, ms)| votes.add(Time::ZERO, Key::from_seed(peer), ms * MS));
        votes
    }

    #[test]
    fn a_minority_moves_nothing_however_often_it_votes() {
        let steady = [(1, 10), (2, 11), (3, 12)];
        assert_eq!(votes(&[&steady[..], &[(4, 400); 9]].concat()).median(), None);
        let mut all = votes(&[&steady[..], &[(4, 400), (5, 300), (4, 450), (5, 490)]].concat());
        assert_eq!((all.median(), all.are_settled()), (Some(12 * MS), false));
        all.add(Time::from_secs(1), Key::from_seed(6), 11 * MS);
        assert_eq!((all.median(), all.are_settled()), (Some(23 * MS / 2), true));
        all.expire(Time::ZERO + KEPT);
        assert_eq!(all.median(), None);
    }

    #[test]
    fn a_scattered_majority_moves_only_a_clock_that_nobody_supports() {
        let scattered = votes(&[(1, 0), (2, 1), (3, 40), (4, 90), (5, 200)]);
        assert_eq!([0, -30].map(|own| scattered.verdict(own * MS)), [Some(0), Some(40 * MS)]);
        assert_eq!(votes(&[(1, 0), (2, 1), (3, 40), (4, 41), (5, 42)]).verdict(0), Some(40 * MS));
    }
}
