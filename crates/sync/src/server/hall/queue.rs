//! Who should fight whom.

use beltfire_game::cavern::Search;
use beltfire_game::{Skill, TICK_RATE, Tick};

/// How far apart two ratings may be at once, and how much further after each second.
const FIRST_REACH: u32 = 100;
const WIDENING: u32 = 25;
/// A bot is offered after so many ticks.
const PATIENCE: i64 = 20 * TICK_RATE;

#[derive(Clone, Copy, Debug)]
pub(super) struct Seeker<T> {
    pub(super) who: T,
    pub(super) rating: i32,
    /// Ticks in the queue.
    pub(super) waited: i64,
}

fn reach(waited: i64) -> u32 {
    FIRST_REACH.saturating_add(WIDENING.saturating_mul((waited / TICK_RATE) as u32))
}

/// How the wait of a pilot with this rating stands at a tick.
pub(super) fn search(since: Tick, tick: Tick, rating: i32) -> Search {
    let skill = match rating {
        ..1_600 => Skill::Easy,
        1_600..1_800 => Skill::Normal,
        _ => Skill::Hard,
    };
    Search { since, reach: reach(tick - since), offer: (tick - since >= PATIENCE).then_some(skill) }
}

/// Pairs neighbours in rating who are within each other's reach. Those who have waited longest choose first, and each
/// takes the nearer one.
pub(super) fn pair<T: Copy>(mut seekers: Vec<Seeker<T>>) -> Vec<[T; 2]> {
    seekers.sort_by_key(|seeker| seeker.rating);
    let gap = |lower: usize| seekers[lower].rating.abs_diff(seekers[lower + 1].rating);
    let waits = |lower: usize| [seekers[lower].waited, seekers[lower + 1].waited];
    let is_fair = |&lower: &usize| waits(lower).into_iter().all(|waited| gap(lower) <= reach(waited));
    let mut choices: Vec<_> = (0..seekers.len().saturating_sub(1)).filter(is_fair).collect();
    choices.sort_by_key(|&lower| (-waits(lower)[0].max(waits(lower)[1]), gap(lower)));
    let mut is_taken = vec![false; seekers.len()];
    choices.retain(|&lower| {
        let both = &mut is_taken[lower..=lower + 1];
        (!both.contains(&true)).then(|| both.fill(true)).is_some()
    });
    choices.into_iter().map(|lower| [seekers[lower].who, seekers[lower + 1].who]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(seekers: &[(i32, i64)]) -> Vec<[i32; 2]> {
        let seeker = |&(rating, seconds)| Seeker { who: rating, rating, waited: seconds * TICK_RATE };
        pair(seekers.iter().map(seeker).collect())
    }

    #[test]
    fn near_ratings_meet_at_once_and_far_ones_after_both_have_waited() {
        assert_eq!(pairs(&[(1500, 0), (2000, 0), (1560, 0), (1910, 0)]), [[1500, 1560], [1910, 2000]]);
        assert!(pairs(&[(1500, 11), (1900, 11)]).is_empty());
        assert!(pairs(&[(1500, 60), (1900, 11)]).is_empty());
        assert_eq!(pairs(&[(1500, 60), (1900, 12)]), [[1500, 1900]]);
    }

    #[test]
    fn of_three_the_nearest_meet_unless_one_has_waited_longer() {
        assert_eq!(pairs(&[(1500, 0), (1580, 0), (1600, 0)]), [[1580, 1600]]);
        assert_eq!(pairs(&[(1500, 9), (1580, 0), (1600, 0)]), [[1500, 1580]]);
    }
}
