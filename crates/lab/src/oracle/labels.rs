//! Each cavern numbers its players from 0, so the oracle gives them ids that are unique over a whole run.

use beltfire_game::{PlayerId, Rules, View};
use beltfire_sync::Fact;

/// Added to the ids of one cavern's players. It keeps each in its team, and is 0 in the other modes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Label(u32);

impl Label {
    /// The ids that are set aside for each cavern. Seats that are kept for those who have gone take some.
    pub(super) fn stride(rules: &Rules) -> u32 {
        32 * u32::from(rules.teams)
    }

    pub(super) fn of(cavern: usize, rules: &Rules) -> Self {
        // People keep their ids from planet to planet.
        Self(if rules.planets.is_some() { 0 } else { cavern as u32 * Self::stride(rules) })
    }

    pub(super) fn view(self, view: &mut View) {
        self.player(&mut view.own.player);
        view.ships.iter_mut().take_while(|_| self.0 > 0).for_each(|ship| self.player(&mut ship.player));
    }

    pub(super) fn fact(self, mut fact: Fact) -> Fact {
        let players = match &mut fact {
            Fact::Fired(launch) => [Some(&mut launch.shooter), None],
            Fact::Hit { shooter, victim, .. } => [Some(shooter), Some(victim)],
            Fact::Destroyed { victim, killer } => [Some(victim), killer.as_mut()],
            Fact::Decided { winner, .. } => [winner.as_mut(), None],
            _ => [None, None],
        };
        players.into_iter().flatten().for_each(|player| self.player(player));
        fact
    }

    fn player(self, player: &mut PlayerId) {
        player.0 += self.0;
    }
}
