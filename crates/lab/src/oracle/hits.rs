//! How fair the hits that counted were to their victims.

use std::collections::BTreeMap;

use beltfire_game::aim::intercept;
use beltfire_game::{Launch, PlayerId, Rules, Tick, Trajectory, View};
use beltfire_world::{Position, Vicinity, World};

use super::shots::SETTLED;
use super::truth::TrueShip;
use crate::spread::{Ratio, Samples};

/// A recent shot, with the enemy that it was meant for if its shooter's view is judged.
pub(super) type Shot = (Trajectory, Option<Option<PlayerId>>);

#[derive(Debug, Default)]
pub(crate) struct Hits {
    shots: BTreeMap<(PlayerId, Tick), Shot>,
    /// Hits over shots.
    pub(crate) rate: Ratio,
    pub(crate) behind_cover: Ratio,
    pub(crate) stray: Ratio,
    pub(crate) miss_distance: Samples,
}

impl Hits {
    pub(super) fn fired(&mut self, (flight, meant_for): Shot) {
        let Launch { shooter, tick, .. } = flight.launch;
        self.shots
            .extract_if((shooter, Tick(i64::MIN))..(shooter, tick + -SETTLED), |_, _| true)
            .for_each(drop);
        self.rate.whole += 1;
        self.shots.insert((shooter, tick), (flight, meant_for));
    }

    /// Whether a shot was fired in the measured time, and has not hit yet.
    pub(super) fn is_flying(&self, shot: (PlayerId, Tick)) -> bool {
        self.shots.contains_key(&shot)
    }

    /// Judges a hit by where its victim is on its own screen, and says whether that is behind cover.
    pub(super) fn counted(
        &mut self,
        shot: (PlayerId, Tick),
        victim: &TrueShip,
        rules: &Rules,
        world: &World,
    ) -> Option<bool> {
        let (mut flight, meant_for) = self.shots.remove(&shot)?;
        self.rate.part += 1;
        meant_for.inspect(|&target| self.stray.count(target != Some(victim.player)));
        // A peer has its next ship in the same instant as the hit that destroys this one.
        let place = victim.wreck.or((!victim.is_invulnerable).then_some(victim.position))?;
        let metres = if world.cavern().is_some() {
            flight.end_at(place);
            flight.launch.reach.into()
        } else {
            (place - flight.launch.origin).dot(flight.launch.direction.vector()).max(0.0)
        };
        let (passage, radius) = (flight.at(metres), flight.launch.hit_radius(victim.class, rules));
        let clearance = passage.position.distance(place) - radius;
        self.miss_distance.add(clearance.into());
        // A ship that the bullet still touches is not covered, even if its centre is. A bounce is on the wall itself.
        let is_covered =
            clearance > 0.0 && is_covered(flight.point_at(metres - passage.straight + 0.5), place, world);
        self.behind_cover.count(is_covered);
        Some(is_covered)
    }
}

/// The enemy on screen whose lead point is nearest the line of fire.
pub(super) fn meant_for(launch: &Launch, view: &View, rules: &Rules) -> Option<PlayerId> {
    let gun = launch.weapon.gun(rules);
    let foes = view.ships.iter().filter(|ship| rules.are_foes(launch.shooter, ship.player));
    let cosines = foes.map(|ship| {
        let offset = ship.position - launch.origin;
        let lead = intercept(offset, ship.velocity, &gun).unwrap_or(offset);
        (ship.player, lead.normalize_or_zero().dot(launch.direction.vector()))
    });
    cosines.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(player, _)| player)
}

fn is_covered(from: Position, place: Position, world: &World) -> bool {
    let mut around = Vicinity::new(world);
    around.follow(place);
    around.sweep(from, place - from, 0.0).is_some()
}

#[cfg(test)]
mod tests {
    use beltfire_game::Direction;
    use beltfire_world::belt::{Belt, Surroundings};
    use glam::Vec3;

    use super::super::fixtures::{shown, true_ship, view};
    use super::*;

    fn shot(origin: Position, along: Vec3, world: &World) -> Trajectory {
        let (shooter, direction, weapon) = (PlayerId(0), Direction::new(along), Default::default());
        let launch = Launch { shooter, tick: Tick(600), origin, direction, reach: 700, weapon, power: 0 };
        Trajectory::new(launch, &Rules::default(), world)
    }

    #[test]
    fn a_hit_on_anyone_but_the_enemy_that_was_led_is_stray() {
        let (rules, world, mut view) = (Rules::default(), Belt::new(1, 1).into(), view(0, []));
        // A friend and an enemy are on the line of fire, and the enemy is leaving it. Another is 40 m off and will
        // cross it just as the bullet comes.
        view.ships = [(1, 300.0, 0.0), (2, 100.0, 0.0), (3, 300.0, -40.0)]
            .map(|(player, x, y)| shown(player, Vec3::new(x, y, 0.0)))
            .into();
        (view.ships[0].velocity, view.ships[2].velocity) = (Vec3::Y * 80.0, Vec3::Y * 80.0);
        let is_stray = |victim| {
            let mut hits = Hits::default();
            let flight = shot(Position::ORIGIN, Vec3::X, &world);
            hits.fired((flight.clone(), Some(meant_for(&flight.launch, &view, &rules))));
            hits.counted((PlayerId(0), Tick(600)), &true_ship(victim, Vec3::X), &rules, &world);
            hits.stray.value()
        };
        assert_eq!([1, 2, 3].map(is_stray), [1.0, 1.0, 0.0].map(Some));
    }

    #[test]
    fn a_victim_that_has_got_behind_a_rock_is_under_cover_and_clear_of_the_path() {
        let (rules, belt) = (Rules::default(), Belt::new(1, 1));
        let mut around = Surroundings::new(&belt);
        around.follow(Position::ORIGIN);
        let highest = around.asteroids().max_by_key(|rock| rock.position.units()[1]).unwrap();
        let (rock, height, world) = (highest.position, highest.radius + 20.0, belt.clone().into());
        // The bullet passes 20 m over the rock, from one side to the other.
        let judge = |drop: f32| {
            let (mut hits, mut victim) = (Hits::default(), true_ship(1, Vec3::ZERO));
            hits.fired((shot(rock + Vec3::new(-height, height, 0.0), Vec3::X, &world), None));
            victim.position = rock + Vec3::new(height, height - drop, 0.0);
            let is_covered = hits.counted((PlayerId(0), Tick(600)), &victim, &rules, &world);
            assert_eq!(hits.stray.whole, 0);
            (is_covered.unwrap(), hits.miss_distance.mean.value().unwrap().round() as f32)
        };
        assert_eq!([5.0, 15.0].map(judge), [(false, 0.0), (false, 6.0)]);
        assert_eq!(judge(2.0 * height), (true, (2.0 * height - 9.0).round()));
    }
}
