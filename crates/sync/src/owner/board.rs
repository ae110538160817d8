//! The scoreboard, on the match's coordinator. Peers repeat their scores, so a new coordinator soon has them all.

use std::collections::BTreeMap;

use beltfire_game::belt::{Outcome, Row};
use beltfire_game::view::Party;
use beltfire_game::{PlayerId, Rules, Squad, TICK_RATE, Team, Tick};

use super::protocol::Direct;

/// A peer sends its score when that changes, and again after so many ticks.
pub(super) const REPEAT: i64 = 10 * TICK_RATE;
const MAX_ROWS: usize = 1 << 16;

/// Each with the tick at which it came.
type Rows = BTreeMap<PlayerId, (Row, Tick)>;

#[derive(Debug, Default)]
pub(super) struct Board {
    rows: Rows,
    last: Option<(Outcome, Rows)>,
}

impl Board {
    pub(super) fn note(&mut self, tick: Tick, row: Row) {
        if self.rows.len() < MAX_ROWS || self.rows.contains_key(&row.player) {
            self.rows.insert(row.player, (row, tick));
        }
    }

    /// Forgets those who have gone.
    pub(super) fn tidy(&mut self, tick: Tick) {
        self.rows.retain(|_, &mut (_, heard)| tick - heard < 5 * REPEAT / 2);
    }

    pub(super) fn conclude(&mut self, outcome: Outcome) {
        self.last = Some((outcome, std::mem::take(&mut self.rows)));
    }

    /// The best and one party, of the last match if that is the one that is asked for.
    pub(super) fn answer(&self, epoch: u32, (team, party): (Team, u32), rules: &Rules) -> Direct {
        let last = self.last.as_ref().filter(|(outcome, _)| outcome.epoch == epoch);
        let all = || last.map_or(&self.rows, |(_, rows)| rows).values().map(|&(row, _)| row);
        let mut rows = all().collect();
        Row::rank(&mut rows, Row::BEST);
        let members = all().filter(|row| (rules.team_of(row.player), row.party) == (team, party));
        rows.extend(members.take(Squad::SIZE as usize + Party::MAX_GUESTS));
        match last.map(|(outcome, _)| outcome.clone()) {
            Some(mut outcome) => {
                outcome.rows = rows;
                Direct::Outcome(outcome)
            }
            None => Direct::Board(rows),
        }
    }
}
