//! Whether ships are shot down where and when they start.

use std::time::Duration;

use beltfire_game::PlayerId;
use beltfire_game::belt::spawn_site;
use beltfire_net::Time;
use beltfire_sync::Arena;

use super::by_player::ByPlayer;
use super::truth::{TrueShip, Truth};
use crate::spread::Ratio;

const BASE_RADIUS: f32 = 500.0;
const EARLY: Duration = Duration::from_secs(15);

#[derive(Debug, Default)]
pub(crate) struct Lives {
    /// When each pilot last got a ship to fly, and whether it is waiting for the next.
    launches: ByPlayer<(Time, bool)>,
    pub(crate) at_base: Ratio,
    pub(crate) early: Ratio,
}

impl Lives {
    pub(super) fn follow(&mut self, now: Time, truth: &Truth) {
        for ship in truth.ships() {
            let (launched, was_waiting) = self.launches.slot(ship.player).get_or_insert((now, false));
            if std::mem::replace(was_waiting, ship.wreck.is_some()) && !*was_waiting {
                *launched = now;
            }
        }
    }

    pub(super) fn part(&mut self, player: PlayerId) {
        *self.launches.slot(player) = None;
    }

    pub(super) fn shot_down(&mut self, now: Time, victim: &TrueShip, arena: &Arena) {
        if let Some(&(launched, _)) = self.launches.get(victim.player) {
            self.early.count(now - launched < EARLY);
        }
        if let Some(belt) = arena.world.belt() {
            let place = victim.wreck.unwrap_or(victim.position);
            let base = spawn_site(victim.player, victim.life, &arena.rules, belt).position;
            self.at_base.count(place.within(base, BASE_RADIUS));
        }
    }
}

#[cfg(test)]
mod tests {
    use beltfire_game::Rules;
    use beltfire_world::belt::Belt;
    use glam::Vec3;

    use super::super::fixtures::true_ship;
    use super::*;

    #[test]
    fn a_life_begins_when_the_death_camera_ends_and_a_death_is_where_the_wreck_is() {
        let (belt, mut ship) = (Belt::new(1, 3), true_ship(1, Vec3::ZERO));
        let base = spawn_site(ship.player, ship.life, &Rules::default(), &belt).position;
        let arena = Arena::new(Rules::default(), belt);
        let (mut lives, mut truth) = (Lives::default(), Truth::default());
        ship.position = base;
        // It flies from 0 s and from 23 s, and is shot down at 20 s and at 37 s.
        for (second, metres) in [(0, None), (20, Some(600.0)), (23, None), (37, Some(400.0))] {
            let now = Time::ZERO + Duration::from_secs(second);
            ship.wreck = metres.map(|it| base + Vec3::X * it);
            truth.fill([ship].into_iter());
            lives.follow(now, &truth);
            metres.inspect(|_| lives.shot_down(now, &ship, &arena));
        }
        assert_eq!([lives.early, lives.at_base], [Ratio { part: 1, whole: 2 }; 2]);
    }
}
