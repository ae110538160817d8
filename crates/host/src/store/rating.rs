//! Glicko-2 ratings, and the places that they give.

use std::sync::Arc;

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2};

use crate::Date;

/// Over a wider range, an expected score rounds to 1 and Glicko-2 divides by zero.
const HIGHEST: usize = 5_000;
/// Each whole one of these with no duel makes a rating less certain.
const PERIOD_S: u64 = 24 * 3_600;
/// After so many periods, an ordinary rating is as uncertain as a newcomer's.
const MAX_PERIODS: u64 = 1_200;

/// A rating, and when it last changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rating {
    pub(super) glicko: Glicko2Rating,
    pub(super) since: Date,
}

impl Rating {
    pub(super) fn newcomer(now: Date) -> Self {
        Self { glicko: Glicko2Rating::new(), since: now }
    }

    /// Keeps the numbers where the maths holds. A host may have edited them, and losing on purpose inflates volatility.
    pub(super) fn new(Glicko2Rating { rating, deviation, volatility }: Glicko2Rating, since: Date) -> Self {
        let glicko = Glicko2Rating {
            rating: rating.clamp(0.0, HIGHEST as f64),
            deviation: deviation.clamp(30.0, Glicko2Rating::new().deviation),
            volatility: volatility.clamp(0.01, 0.1),
        };
        Self { glicko, since }
    }

    /// What pilots are shown, and placed by.
    pub(super) fn points(self) -> i32 {
        self.glicko.rating.round() as i32
    }

    /// The ratings of a winner and a loser after their duel.
    pub(super) fn after(pair: [Self; 2], is_draw: bool, now: Date) -> [Self; 2] {
        let [winner, loser] = pair.map(|rating| rating.aged(now));
        let outcome = if is_draw { Outcomes::DRAW } else { Outcomes::WIN };
        <[_; 2]>::from(glicko2(&winner, &loser, &outcome, &Glicko2Config::new())).map(|it| Self::new(it, now))
    }

    fn aged(self, now: Date) -> Glicko2Rating {
        let periods = ((now - self.since).as_secs() / PERIOD_S).min(MAX_PERIODS);
        (0..periods).fold(self.glicko, |glicko, _| decay_deviation(&glicko))
    }
}

/// How many pilots are above each rating. It gives a place at once, however many are rated, and copies are cheap.
#[derive(Clone, Debug)]
pub(crate) struct Places(Arc<[u32]>);

impl Places {
    pub(super) fn new(ratings: impl IntoIterator<Item = i32>) -> Self {
        let (mut counts, mut above) = (vec![0; HIGHEST + 1], 0);
        ratings.into_iter().for_each(|points| counts[index(points)] += 1);
        for count in counts.iter_mut().rev() {
            above += std::mem::replace(count, above);
        }
        Self(counts.into())
    }

    /// The place of a rating, from 1. Equal ratings share one.
    pub(crate) fn of(&self, points: i32) -> u32 {
        self.0[index(points)] + 1
    }

    /// Follows one pilot's change. `from` is `None` at its first duel.
    pub(super) fn shift(&mut self, from: Option<i32>, to: i32) {
        let (above, from, to) = (Arc::make_mut(&mut self.0), from.map_or(0, index), index(to));
        for count in &mut above[from.min(to)..from.max(to)] {
            *count = count.saturating_add_signed(if to > from { 1 } else { -1 });
        }
    }
}

fn index(points: i32) -> usize {
    points.clamp(0, HIGHEST as i32) as usize
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use proptest::prelude::*;

    use super::*;

    fn rating(rating: f64, deviation: f64, volatility: f64) -> Rating {
        Rating::new(Glicko2Rating { rating, deviation, volatility }, Date::default())
    }

    #[test]
    fn a_rating_moves_further_after_an_absence() {
        let gain = |days: u64| {
            let now = Date::default() + Duration::from_secs(days * PERIOD_S);
            let regular = Rating { since: now, ..rating(1_500.0, 60.0, 0.06) };
            Rating::after([rating(1_500.0, 60.0, 0.06), regular], false, now)[0].points() - 1_500
        };
        assert!(0 < gain(0) && gain(0) < gain(30) && gain(30) < gain(365) && gain(365) < gain(2_000));
        assert_eq!(gain(2_000), gain(2_000_000));
    }

    proptest! {
        #[test]
        fn a_win_never_costs_whatever_is_stored(
            numbers in [(-1e3..7e3, -50.0..500.0, -0.1..0.5), (-1e3..7e3, -50.0..500.0, -0.1..0.5)],
        ) {
            let before = numbers.map(|(points, deviation, volatility)| rating(points, deviation, volatility));
            let after = Rating::after(before, false, Date::default());
            let gain = |side: usize| after[side].glicko.rating - before[side].glicko.rating;
            prop_assert!(gain(0) > -1e-9 && gain(1) < 1e-9, "{before:?} {after:?}");
            prop_assert!(after.iter().all(|it| (it.glicko.deviation + it.glicko.volatility).is_finite()));
        }

        #[test]
        fn a_place_counts_those_above(
            first in prop::collection::vec(0..9, 4),
            changes in prop::collection::vec((0..8_usize, 0..9), 0..20),
        ) {
            let mut places = Places::new(first.iter().copied());
            let mut all = Vec::from_iter(first.into_iter().map(Some).chain([None; 4]));
            changes.into_iter().for_each(|(who, to)| places.shift(all[who].replace(to), to));
            for points in 0..9 {
                let above = all.iter().flatten().filter(|&&other| other > points).count();
                prop_assert_eq!(places.of(points) as usize, above + 1);
            }
        }
    }
}
