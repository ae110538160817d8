//! Hits between peers: the shooter finds them in its own view, and the victim checks that they were possible.

use beltfire_game::view::ShipView;
use beltfire_game::{Moment, PlayerId, Rules, TICK_RATE, Trajectory};

use super::protocol::{Claim, Shot};
use crate::garrison::Mark;
use crate::picture::Own;
use crate::trail::Trail;

/// A shooter may have seen its victim this many seconds of flight away from where it really was, as when it
/// had to guess across lost updates.
const TOLERANCE: f32 = 0.15;
/// For how many ticks a victim remembers where it was, which bounds how far behind a shooter may see.
pub(super) const MEMORY: i64 = 2 * TICK_RATE;
/// A shooter sees nobody later than its own present, give or take this many seconds.
const FORESIGHT: f32 = 0.1;

/// A peer's own bullets, each with the age up to which it has been tested, and the platform at its end.
#[derive(Debug, Default)]
pub(super) struct Shots(Vec<(Shot, Trajectory, f32, Option<Mark>)>);

impl Shots {
    pub(super) fn add(&mut self, shot: Shot, flight: Trajectory, mark: Option<Mark>) {
        self.0.push((shot, flight, 0.0, mark));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Flies the bullets on to the present among the ships on screen, and calls `claim` for each that hits.
    /// Gives those that have reached a platform.
    pub(super) fn fly(
        &mut self,
        present: Moment,
        ships: &[ShipView],
        rules: &Rules,
        mut claim: impl FnMut(PlayerId, Claim),
    ) -> Vec<(Mark, Shot)> {
        let mut spent = Vec::new();
        self.0.retain_mut(|(shot, flight, tested, mark)| {
            let launch = flight.launch;
            let ages = [*tested, present.seconds_since(launch.tick).max(*tested)];
            *tested = ages[1];
            let targets =
                ships.iter().filter(|ship| !ship.invulnerable && rules.can_hit(launch.shooter, ship.player));
            let hits = targets.filter_map(|ship| {
                let path = [ship.position + ship.velocity * (ages[0] - ages[1]), ship.position];
                Some((ship, flight.strikes(ages, path, ship.class, rules)?))
            });
            let Some((ship, metres)) = hits.min_by(|a, b| a.1.total_cmp(&b.1)) else {
                let is_flying = ages[1] < launch.lifetime(rules);
                spent.extend(mark.filter(|_| !is_flying).map(|mark| (mark, *shot)));
                return is_flying;
            };
            claim(
                ship.player,
                Claim { shot: *shot, metres: metres as u16, life: ship.life, shown: ship.shown },
            );
            false
        });
        spent
    }
}

/// Whether a bullet could have met this ship where the claim says, by the ship's own record.
pub(super) fn is_possible(
    (claim, path): (&Claim, &Trajectory),
    Own { ship, tick, around, .. }: &Own,
    trail: &Trail,
    rules: &Rules,
) -> bool {
    let (launch, metres) = (&claim.shot.launch, f32::from(claim.metres));
    let slack = launch.hit_radius(ship.outfit.class, rules) + TOLERANCE * rules.boost_speed;
    // A cavern's walls are in the path already.
    let is_unobstructed = || {
        rules.cavern.is_some()
            || around.sweep(launch.origin, launch.direction.vector() * (metres - 1.0).max(0.0), 0.0).is_none()
    };
    let was = trail.at(claim.shown.min((*tick).into()));
    rules.can_hit(launch.shooter, ship.player)
        && metres <= launch.weapon.gun(rules).range
        && claim.shown.seconds_since(launch.tick) <= metres / launch.speed(rules) + FORESIGHT
        && was.is_some_and(|was| was.within(path.point_at(metres), slack))
        && is_unobstructed()
}

#[cfg(test)]
mod tests {
    use beltfire_game::{Direction, Launch, Life, Ship, Tick};
    use beltfire_world::belt::Belt;
    use glam::Vec3;

    use super::*;
    use crate::Arena;

    #[test]
    fn a_victim_takes_only_what_could_have_happened() {
        let arena = Arena::new(Rules::default(), Belt::new(1, 3));
        let ship = Ship::spawn(PlayerId(0), Life(2), Tick(0), 0, &arena.rules, arena.world.belt().unwrap());
        let (mut own, here) = (Own::new(ship, Tick(300), &arena), ship.body.position);
        own.around.follow(here);
        let mut trail = Trail::new(Tick(0), here).lasting(MEMORY);
        (1..=300).for_each(|tick| trail.record(Tick(tick), here));
        let from = |offset: Vec3| {
            let (origin, direction, weapon) = (here + offset, Direction::new(-offset), Default::default());
            let launch = Launch {
                shooter: PlayerId(1),
                tick: Tick(250),
                origin,
                direction,
                reach: 900,
                weapon,
                power: 0,
            };
            let (shot, metres) = (Shot { launch, life: Life(0) }, offset.length() as u16);
            Claim { shot, metres, life: Life(2), shown: Tick(270).into() }
        };
        let (fair, check) = (from(Vec3::Y * 300.0), |claim: Claim| {
            is_possible(
                (&claim, &Trajectory::new(claim.shot.launch, &arena.rules, &arena.world)),
                &own,
                &trail,
                &arena.rules,
            )
        });
        assert!(check(fair));
        assert!(!check(from(Vec3::Y * 800.0)), "out of range");
        assert!(!check(Claim { metres: 200, ..fair }), "nowhere near");
        assert!(!check(Claim { shown: Tick(170).into(), ..fair }), "too long ago");
        assert!(!check(Claim { shown: Tick(295).into(), ..fair }), "after the bullet had passed");
        let mut friendly = fair;
        friendly.shot.launch.shooter = PlayerId(2);
        assert!(!check(friendly));
        let beltfire_world::Vicinity::Belt(around) = &own.around else { unreachable!() };
        let rock = around.asteroids().find(|rock| rock.position.within(here, 500.0)).unwrap();
        let way = rock.position - here;
        assert!(!check(from(way + way.normalize() * (rock.radius + 10.0))), "through an asteroid");
    }
}
