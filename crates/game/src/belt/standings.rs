//! The score of a match, and the level that held points give.

use serde::{Deserialize, Serialize};

use super::Outcome;
use crate::{MAX_TEAMS, Rules, TICK_RATE, Team, Tick};

/// How the match stands at one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standings {
    /// How many matches came before this one.
    pub epoch: u32,
    /// When this match began.
    pub started: Tick,
    /// The tick that the score is counted up to.
    pub counted: Tick,
    /// Upgrade points in the belt.
    pub total: u32,
    /// Points that each team holds.
    pub held: [u32; MAX_TEAMS],
    /// Who won the match before; `None` after a draw, and in the first.
    pub last_winner: Option<Team>,
    point_ticks: [u64; MAX_TEAMS],
}

impl Standings {
    /// The first match, starting now.
    pub fn new(started: Tick, total: u32) -> Self {
        Self { started, counted: started, total, ..Self::default() }
    }

    /// A team's score in point-seconds.
    pub fn score(&self, team: Team) -> u64 {
        self.point_ticks[team.index()] / TICK_RATE as u64
    }

    /// The level that a team's next ships get, from 0 to 10.
    pub fn level(&self, team: Team) -> u8 {
        // held / max(1, total / 20), without rounding the divisor.
        (u64::from(self.held[team.index()]) * 20 / u64::from(self.total.max(20))).min(10) as u8
    }

    /// The tick at which the match ends, if it does.
    pub fn ends(&self, rules: &Rules) -> Option<Tick> {
        rules.match_length.map(|seconds| self.started + i64::from(seconds) * TICK_RATE)
    }

    /// Notes that a point passed from one team to another.
    pub fn transfer(&mut self, from: Option<Team>, to: Team) {
        if let Some(from) = from {
            self.held[from.index()] = self.held[from.index()].saturating_sub(1);
        }
        self.held[to.index()] = self.held[to.index()].saturating_add(1);
    }

    /// Counts the score up to `tick`. If the match ends by then, starts the next, in which nobody holds
    /// anything, and gives the outcome with no rows.
    pub fn advance(&mut self, tick: Tick, rules: &Rules) -> Option<Outcome> {
        let ends = self.ends(rules).filter(|&ends| ends <= tick);
        let ticks = (ends.unwrap_or(tick) - self.counted).max(0);
        for (score, held) in self.point_ticks.iter_mut().zip(self.held) {
            *score = score.saturating_add(u64::from(held).saturating_mul(ticks as u64));
        }
        self.counted = self.counted + ticks;
        let outcome = ends.map(|_| self.outcome())?;
        *self = Self {
            epoch: self.epoch.wrapping_add(1),
            last_winner: outcome.winner,
            ..Self::new(tick, self.total)
        };
        Some(outcome)
    }

    /// The outcome if the match ended here, with no rows.
    pub fn outcome(&self) -> Outcome {
        let scores = std::array::from_fn(|team| self.score(Team::from(team as u8)));
        Outcome { epoch: self.epoch, winner: self.leader(), scores, rows: Vec::new() }
    }

    /// The team with the most point-seconds, unless it is a tie.
    pub fn leader(&self) -> Option<Team> {
        let best = self.point_ticks.iter().max()?;
        let mut leaders = (0..).zip(&self.point_ticks).filter(|(_, score)| *score == best);
        let (first, _) = leaders.next()?;
        leaders.next().is_none().then(|| Team::from(first))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_is_a_twentieth_of_the_points_up_to_ten() {
        for (total, held, level) in
            [(5, 0, 0), (5, 3, 3), (19, 15, 10), (63, 3, 0), (63, 4, 1), (201, 100, 9), (201, 201, 10)]
        {
            let mut standings = Standings::new(Tick(0), total);
            standings.held[1] = held;
            assert_eq!(standings.level(Team::from(1)), level, "{held} of {total}");
        }
    }

    #[test]
    fn time_held_wins_and_the_next_match_starts_afresh() {
        let (rules, [early, late]) = (Rules::default(), [0, 1].map(Team::from));
        let mut standings = Standings::new(Tick(0), 3);
        standings.transfer(None, early);
        assert_eq!(standings.advance(Tick(800 * 60), &rules), None);
        standings.transfer(Some(early), late);
        standings.transfer(None, late);
        assert_eq!(standings.advance(Tick(899 * 60), &rules), None);
        assert_eq!((standings.score(early), standings.score(late)), (800, 198));

        assert_eq!(standings.advance(Tick(900 * 60), &rules).unwrap().scores[..3], [800, 200, 0]);
        assert_eq!((standings.epoch, standings.last_winner), (1, Some(early)));
        assert_eq!((standings.score(early), standings.held), (0, [0; MAX_TEAMS]));
        assert!(standings.advance(Tick(1800 * 60), &rules).is_some());
        assert_eq!(standings.last_winner, None, "nobody scored");
    }
}
