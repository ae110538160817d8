//! What each team did.

use beltfire_game::{MAX_TEAMS, Rules};
use beltfire_sync::Fact;
use serde::Serialize;
use std::collections::BTreeSet;

/// Kills and deaths are by enemy fire alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Deeds {
    pub(crate) kills: u64,
    pub(crate) deaths: u64,
    pub(crate) captures: u64,
    pub(crate) shots: u64,
    pub(crate) hits: u64,
    pub(crate) team_kills: u64,
    pub(crate) collision_deaths: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Score {
    pub(crate) teams: [Deeds; MAX_TEAMS],
    pub(crate) total: Deeds,
    /// The bouts that each team's pilots have won.
    pub(crate) wins: [u64; MAX_TEAMS],
    /// The bouts that have ended, by cavern and number.
    pub(crate) bouts: BTreeSet<(usize, u32)>,
}

impl Score {
    pub(super) fn count(&mut self, fact: &Fact, cavern: usize, rules: &Rules) {
        let mut add = |team: beltfire_game::Team, field: fn(&mut Deeds) -> &mut u64| {
            *field(&mut self.teams[team.index()]) += 1;
            *field(&mut self.total) += 1;
        };
        match *fact {
            Fact::Fired(launch) => add(rules.team_of(launch.shooter), |deeds| &mut deeds.shots),
            Fact::Hit { shooter, .. } => add(rules.team_of(shooter), |deeds| &mut deeds.hits),
            // A coordinator that takes over may end a bout a second time.
            Fact::Decided { bout, winner } if self.bouts.insert((cavern, bout)) => {
                winner.into_iter().for_each(|winner| self.wins[rules.team_of(winner).index()] += 1)
            }
            Fact::Captured { team, .. } => add(team, |deeds| &mut deeds.captures),
            Fact::Destroyed { victim, killer } => {
                let is_by_foe = killer.is_some_and(|killer| rules.are_foes(killer, victim));
                match (rules.team_of(victim), killer.map(|killer| rules.team_of(killer))) {
                    (team, None) => add(team, |deeds| &mut deeds.collision_deaths),
                    (team, Some(_)) if !is_by_foe => add(team, |deeds| &mut deeds.team_kills),
                    (team, Some(killers)) => {
                        add(team, |deeds| &mut deeds.deaths);
                        add(killers, |deeds| &mut deeds.kills);
                    }
                }
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use beltfire_game::PlayerId;

    use super::*;

    #[test]
    fn team_kills_and_collisions_are_counted_apart() {
        let mut score = Score::default();
        for killer in [Some(1), Some(3), Some(2), None] {
            score.count(
                &Fact::Destroyed { victim: PlayerId(0), killer: killer.map(PlayerId) },
                0,
                &Rules::default(),
            );
        }
        assert_eq!(
            score.teams[0],
            Deeds { deaths: 2, team_kills: 1, collision_deaths: 1, ..Deeds::default() }
        );
        assert_eq!(score.teams[1], Deeds { kills: 2, ..Deeds::default() });
        assert_eq!((score.total.kills, score.total.team_kills), (2, 1));
    }
}
