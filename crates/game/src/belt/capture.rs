//! How an upgrade point changes hands.

use serde::{Deserialize, Serialize};

use super::Platform;
use crate::{Rules, Team, Tick};

/// A set of teams: those with a ship at a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Teams(u8);

impl Teams {
    /// Adds a team.
    pub fn insert(&mut self, team: Team) {
        self.0 |= 1 << team.index();
    }
}

impl FromIterator<Team> for Teams {
    fn from_iter<I: IntoIterator<Item = Team>>(teams: I) -> Self {
        Self(teams.into_iter().fold(0, |set, team| set | 1 << team.index()))
    }
}

/// Who holds an upgrade point, and who is taking it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PointState {
    /// The team that holds it.
    pub owner: Option<Team>,
    /// The team that is part of the way to capturing it.
    pub claimant: Option<Team>,
    /// Whether several teams are there, which freezes the capture.
    pub contested: bool,
    /// The places for defence platforms, which stay when the point changes hands.
    pub platforms: [Option<Platform>; 3],
    /// Ticks that the claimant has put in.
    claimed: u16,
}

impl PointState {
    /// Whether a team may respawn here, and teleport to and from here: it owns the point, and nobody is taking it.
    pub fn is_open_to(&self, team: Team) -> bool {
        self.owner == Some(team) && self.claimant.is_none() && !self.contested
    }

    /// How far the claimant is, from 0 to 1.
    pub fn progress(&self, rules: &Rules) -> f32 {
        (f32::from(self.claimed) / Tick::count(rules.capture_time) as f32).min(1.0)
    }

    /// Runs one tick with these teams present, and gives the team that captured the point, if one did.
    ///
    /// A claim fades while nobody is there, and twice as fast while another team is.
    pub fn step(&mut self, present: Teams, rules: &Rules) -> Option<Team> {
        self.contested = present.0.count_ones() > 1;
        if self.contested {
            return None;
        }
        let alone = (present.0 != 0).then(|| Team::from(present.0.trailing_zeros() as u8));
        if alone.is_none() || alone == self.owner || self.claimant.is_some_and(|team| Some(team) != alone) {
            self.claimed = self.claimed.saturating_sub(1 + u16::from(alone.is_some()));
            self.claimant = self.claimant.filter(|_| self.claimed > 0);
            return None;
        }
        self.claimant = alone;
        self.claimed = self.claimed.saturating_add(1);
        if i64::from(self.claimed) < Tick::count(rules.capture_time) {
            return None;
        }
        *self = Self { owner: alone, platforms: self.platforms, ..Self::default() };
        alone
    }

    /// Runs so many ticks with these teams present, but stops short of a capture, which only the point's authority
    /// may declare.
    pub fn foresee(&mut self, present: Teams, ticks: i64, rules: &Rules) {
        for _ in 0..ticks {
            let mut next = *self;
            if next.step(present, rules).is_some() || next == *self {
                return;
            }
            *self = next;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs the point for whole seconds with these teams there, and gives the owner after.
    fn hold(point: &mut PointState, teams: &[u8], seconds: u32) -> Option<usize> {
        for _ in 0..seconds * 60 {
            point.step(teams.iter().copied().map(Team::from).collect(), &Rules::default());
        }
        point.owner.map(Team::index)
    }

    #[test]
    fn a_team_alone_for_eight_seconds_captures() {
        let mut point = PointState::default();
        assert_eq!(hold(&mut point, &[7], 7), None);
        assert_eq!(point.progress(&Rules::default()), 7.0 / 8.0);
        assert_eq!(hold(&mut point, &[7], 1), Some(7));
        assert_eq!(hold(&mut point, &[], 100), Some(7));
        assert_eq!(hold(&mut point, &[0], 8), Some(0));
    }

    #[test]
    fn a_forecast_runs_up_to_the_capture_and_no_further() {
        let (mut point, rules, present) = (PointState::default(), Rules::default(), Teams(2));
        point.foresee(present, 120, &rules);
        assert_eq!(point.progress(&rules), 0.25);
        point.foresee(present, i64::MAX, &rules);
        assert_eq!((point.owner, point.step(present, &rules)), (None, Some(Team::from(1))));
    }

    #[test]
    fn a_contest_freezes_the_capture() {
        let mut point = PointState::default();
        hold(&mut point, &[1], 6);
        assert_eq!(hold(&mut point, &[0, 1], 100), None);
        assert!(point.contested);
        assert_eq!(hold(&mut point, &[1], 2), Some(1));
    }

    #[test]
    fn a_claim_fades_and_is_never_inherited() {
        let mut point = PointState::default();
        hold(&mut point, &[1], 6);
        hold(&mut point, &[], 2);
        assert_eq!(point.progress(&Rules::default()), 0.5);
        // Two seconds undo the four that are left, and eight more capture.
        assert_eq!(hold(&mut point, &[0], 9), None);
        assert_eq!(hold(&mut point, &[0], 1), Some(0));
    }
}
