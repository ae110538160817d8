//! Aim assistance: which enemy gets the lead circle, and whether the cursor has it locked.

use beltfire_game::view::ShipView;
use beltfire_game::{PlayerId, View, aim};
use beltfire_world::Position;
use beltfire_world::belt::Surroundings;
use beltfire_world::cavern::Cavern;
use glam::{Vec2, Vec3};

use crate::eye::Eye;

/// The cursor takes a lock this near the lead circle, in halves of the picture's height, and keeps it to the
/// second distance: the lock turns the ship, which moves the circle away from a cursor that is held still.
const TAKE: f32 = 0.12;
const KEEP: f32 = 0.24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Target {
    pub(crate) ship: ShipView,
    /// Where a bullet would meet it, from the pilot's ship.
    pub(crate) lead: Vec3,
    /// That place on the screen.
    pub(crate) circle: Vec2,
    pub(crate) locked: bool,
}

impl Target {
    /// The enemy that was `held` locked if it still is, or else the one nearest the cursor, of those in the
    /// picture that a bullet could reach and hurt.
    pub(crate) fn choose(
        view: &View,
        around: &Surroundings,
        eye: &Eye,
        cursor: Vec2,
        held: Option<PlayerId>,
    ) -> Option<Self> {
        let enemies = view.ships.iter().filter(|ship| ship.team != view.own.team);
        // A lock through an asteroid would steer the ship into it.
        Self::among(enemies, view, eye, (cursor, held), |from, lead| around.sweep(from, lead, 0.0).is_none())
    }

    /// The same of those that no wall hides. A mouse needs no help, so only a stick gets a lock, and it is never held.
    pub(crate) fn in_cavern(view: &View, cavern: &Cavern, eye: &Eye, may_lock: bool) -> Option<Self> {
        let seen = view.ships.iter().filter(|ship| cavern.sees(eye.position, ship.position));
        Self::among(seen, view, eye, (Vec2::ZERO, None), |from, lead| {
            may_lock && cavern.sees(from, from + lead)
        })
    }

    fn among<'a>(
        enemies: impl Iterator<Item = &'a ShipView>,
        view: &View,
        eye: &Eye,
        (cursor, held): (Vec2, Option<PlayerId>),
        may_lock: impl Fn(Position, Vec3) -> bool,
    ) -> Option<Self> {
        let here = view.own.body.position;
        let gap = |at: Vec2| ((at - cursor) * eye.stretch()).length();
        let candidate = |ship: &ShipView| {
            let drift = (ship.velocity - view.own.body.velocity) * view.delay;
            let lead = aim::intercept(ship.position - here + drift, ship.velocity, &view.own.gun)?;
            let (hull, circle) = (eye.spot(ship.position), eye.spot(here + lead));
            let kept = held == Some(ship.player) && gap(circle.at) < KEEP;
            let locked = (kept || gap(circle.at) < TAKE) && may_lock(here, lead);
            let rank = if kept && locked { -1.0 } else { gap(circle.at).min(gap(hull.at)) };
            circle.on_screen.then_some((rank, Self { ship: *ship, lead, circle: circle.at, locked }))
        };
        enemies
            .filter(|ship| view.own.wreck.is_none() && !ship.invulnerable)
            .filter_map(candidate)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, target)| target)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::{around, at, ship, square_eye};

    fn choose(ships: &[ShipView], cursor: (f32, f32), held: Option<u32>) -> Option<Target> {
        let mut view = View::default();
        view.ships = ships.to_vec();
        Target::choose(&view, &around(), &square_eye(), cursor.into(), held.map(PlayerId))
    }

    fn outcome(target: Option<Target>) -> Option<(u32, bool)> {
        target.map(|target| (target.ship.player.0, target.locked))
    }

    #[test]
    fn the_circle_is_where_bullet_and_enemy_meet() {
        // Crossing at 360 m/s against a bullet's 600 makes a 3-4-5 triangle.
        let target = choose(&[ship(1, at(0.0, 0.0, -80.0), Vec3::Y * 360.0)], (0.0, 0.0), None).unwrap();
        assert!(target.circle.abs_diff_eq(Vec2::new(0.0, 0.75), 1e-3) && !target.locked);
    }

    #[test]
    fn the_enemy_nearest_the_cursor_is_chosen() {
        let ships =
            [(1, -50.0), (2, 20.0), (3, 50.0)].map(|(id, x)| ship(id, at(x, 0.0, -100.0), Vec3::ZERO));
        assert_eq!(outcome(choose(&ships, (-0.1, 0.0), None)), Some((1, false)));
        assert_eq!(outcome(choose(&ships, (0.1, 0.0), None)), Some((3, false)), "2 is a friend");
        assert_eq!(outcome(choose(&ships, (0.25, 0.1), None)), Some((3, true)));
    }

    #[test]
    fn what_cannot_be_hurt_gets_no_circle() {
        let mut shielded = ship(1, at(0.0, 0.0, -100.0), Vec3::ZERO);
        shielded.invulnerable = true;
        let [far, behind] = [(3, -701.0), (5, 100.0)].map(|(id, z)| ship(id, at(0.0, 0.0, z), Vec3::ZERO));
        assert_eq!(choose(&[shielded, far, behind], (0.0, 0.0), None), None);
    }

    #[test]
    fn a_lock_holds_against_a_nearer_enemy_until_the_cursor_leaves() {
        let ships = [(1, 0.0), (3, 20.0)].map(|(id, y)| ship(id, at(0.0, y, -100.0), Vec3::ZERO));
        assert_eq!(outcome(choose(&ships, (0.0, 0.2), Some(1))), Some((1, true)));
        assert_eq!(outcome(choose(&ships, (0.0, 0.3), Some(1))), Some((3, true)));
        assert_eq!(outcome(choose(&ships, (0.0, -0.2), None)), Some((1, false)));
    }

    #[test]
    fn there_is_no_lock_through_an_asteroid() {
        let (around, eye) = (around(), square_eye());
        let in_reach = |position| eye.spot(position).on_screen && eye.position.within(position, 500.0);
        let rock = around.asteroids().find(|rock| in_reach(rock.position)).unwrap();
        let hidden = ship(1, rock.position + (rock.position - eye.position) * 0.3, Vec3::ZERO);
        assert_eq!(outcome(choose(&[hidden], eye.spot(hidden.position).at.into(), None)), Some((1, false)));
    }
}
