//! Hits between peers: the shooter finds them in its own view, and the victim checks that they were possible.

use beltfire_game::view::ShipView;
use beltfire_game::{Launch, Moment, PlayerId, Rules, Ship, Tick};

use super::protocol::Claim;
use crate::garrison::Mark;
use crate::trail::Trail;

/// A shooter may have seen its victim this many seconds of flight away from where it really was, as when it
/// had to guess across lost updates.
const TOLERANCE: f32 = 0.15;

/// A peer's own bullets, each with the age up to which it has been tested, and the platform at its end.
#[derive(Debug, Default)]
pub(super) struct Shots(Vec<(Launch, f32, Option<Mark>)>);

impl Shots {
    pub(super) fn add(&mut self, launch: Launch, mark: Option<Mark>) {
        self.0.push((launch, 0.0, mark));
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
    ) -> Vec<(Mark, Launch)> {
        let mut spent = Vec::new();
        self.0.retain_mut(|(launch, tested, mark)| {
            let ages = [*tested, present.seconds_since(launch.tick).max(*tested)];
            *tested = ages[1];
            let targets =
                ships.iter().filter(|ship| !ship.invulnerable && rules.can_hit(launch.shooter, ship.player));
            let hits = targets.filter_map(|ship| {
                let path = [ship.position + ship.velocity * (ages[0] - ages[1]), ship.position];
                Some((ship, launch.strikes(ages, path, ship.class, rules)?))
            });
            let Some((ship, metres)) = hits.min_by(|a, b| a.1.total_cmp(&b.1)) else {
                let is_flying = ages[1] < launch.lifetime(rules);
                spent.extend(mark.filter(|_| !is_flying).map(|mark| (mark, *launch)));
                return is_flying;
            };
            claim(
                ship.player,
                Claim { launch: *launch, metres: metres as u16, life: ship.life, shown: ship.shown },
            );
            false
        });
        spent
    }
}

/// Whether a bullet could have met this ship where the claim says, by the ship's own record as of `tick`.
pub(super) fn is_possible(claim: &Claim, ship: &Ship, tick: Tick, trail: &Trail, rules: &Rules) -> bool {
    let metres = f32::from(claim.metres);
    let slack = claim.launch.hit_radius(ship.outfit.class, rules) + TOLERANCE * rules.boost_speed;
    claim.life == ship.life
        && rules.can_hit(claim.launch.shooter, ship.player)
        && metres <= claim.launch.weapon.gun(rules).range
        && trail
            .at(claim.shown.min(tick.into()))
            .is_some_and(|was| was.within(claim.launch.point_at(metres), slack))
}

#[cfg(test)]
mod tests {
    use beltfire_game::{Direction, Life};
    use beltfire_world::belt::Belt;
    use glam::Vec3;

    use super::*;

    #[test]
    fn a_victim_takes_only_what_could_have_happened() {
        let rules = Rules::default();
        let ship = Ship::spawn(PlayerId(0), Life(2), Tick(0), 0, &rules, &Belt::new(1, 3));
        let mut trail = Trail::new(Tick(0), ship.body.position);
        (1..=200).for_each(|tick| trail.record(Tick(tick), ship.body.position));
        let from = |metres: u16| {
            let origin = ship.body.position + Vec3::X * -f32::from(metres);
            let launch = Launch {
                shooter: PlayerId(1),
                tick: Tick(150),
                origin,
                direction: Direction::new(Vec3::X),
                reach: 900,
                weapon: Default::default(),
                power: 0,
            };
            Claim { launch, metres, life: Life(2), shown: Tick(180).into() }
        };
        let (fair, check) = (from(300), |claim| is_possible(&claim, &ship, Tick(200), &trail, &rules));
        assert!(check(fair));
        assert!(!check(from(800)), "out of range");
        assert!(!check(Claim { metres: 200, ..fair }), "nowhere near");
        assert!(!check(Claim { life: Life(1), ..fair }), "an earlier ship");
        assert!(!check(Claim { shown: Tick(100).into(), ..fair }), "too long ago");
        assert!(
            !check(Claim { launch: Launch { shooter: PlayerId(2), ..fair.launch }, ..fair }),
            "a teammate"
        );
    }
}
