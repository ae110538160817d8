//! The camera of someone on foot: over the right shoulder, and never beyond the ground or a wall.

use std::f32::consts::{PI, TAU};

use beltfire_game::planets::{EYES, Species};
use beltfire_game::view::ShipView;
use beltfire_game::{Class, Life, Moment, View, Weapon, aim};
use beltfire_world::Position;
use beltfire_world::planet::{Land, Planet, flat};
use glam::{EulerRot, Quat, Vec2, Vec3};

use crate::assist::Target;
use crate::eye::Eye;
use crate::input::Input;

/// The eye's place from the walker's head, in the frame of the view: alive, and fallen.
const BOOM: Vec3 = Vec3::new(0.7, 0.45, 3.9);
const FALLEN_BOOM: Vec3 = Vec3::new(0.0, 0.0, 7.0);
/// Metres that the eye keeps from anything solid.
const CLEARANCE: f32 = 0.25;
/// Time constants in seconds: of the boom growing again, of the head following a step, and of following a bot.
const RECOVERY: f32 = 0.25;
const SPRING: f32 = 0.07;
const TRAILING: f32 = 0.35;
/// In radians: the pitch that a view starts with, and the steepest.
const RESTING_PITCH: f32 = -0.14;
const STEEPEST: f32 = 1.35;
/// Radians a second at a stick's full lean, across and up.
const STICK: Vec2 = Vec2::new(3.2, 2.0);
/// A walker that is further than this from where it was a tick ago, in metres, has been put somewhere new.
const JUMP: f32 = 12.0;
/// Shots cross the line of sight at least so many metres ahead of the walker.
const NEAREST: f32 = 2.5;
/// How far beside a target a stick's cross-hair may be, in radians.
const STICK_SLACK: f32 = 0.06;

#[derive(Clone, Copy, Debug)]
struct Pose {
    at: Moment,
    life: Life,
    /// The point that the boom starts from.
    head: Vec3,
    /// Radians clockwise from the north, and up.
    gaze: Vec2,
    /// The share of the boom that is out.
    boom: f32,
    is_fallen: bool,
}

impl Pose {
    fn orientation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, -self.gaze.x, self.gaze.y, 0.0)
    }

    fn whole_boom(&self) -> Vec3 {
        self.orientation() * if self.is_fallen { FALLEN_BOOM } else { BOOM }
    }
}

#[derive(Debug)]
pub(crate) struct Shoulder {
    land: Land,
    /// As of the last tick.
    pose: Option<Pose>,
}

impl Shoulder {
    /// The one in `slot`, made afresh for another planet, and with the view's buildings.
    pub(crate) fn on<'a>(slot: &'a mut Option<Self>, planet: &Planet, view: &View) -> &'a mut Self {
        slot.take_if(|shoulder| shoulder.land.planet() != planet);
        let shoulder = slot.get_or_insert_with(|| Self { land: Land::new(planet), pose: None });
        shoulder.land.furnish(&view.scenery.buildings);
        shoulder
    }

    /// Radians to the right and up.
    pub(crate) fn turn(&mut self, by: Vec2) {
        self.pose.iter_mut().for_each(|pose| pose.gaze = turned(pose.gaze, by));
    }

    pub(crate) fn step(&mut self, view: &View, input: &Input, is_passenger: bool) {
        self.pose = Some(self.pose_at(view, input, is_passenger));
    }

    /// The eye's place and orientation, for a view at or after the last step.
    pub(crate) fn place(&self, view: &View, input: &Input, is_passenger: bool) -> (Position, Quat) {
        let pose = self.pose_at(view, input, is_passenger);
        let eye = pose.head + pose.whole_boom() * pose.boom;
        (Position::at(eye.with_y(eye.y.max(CLEARANCE))), pose.orientation())
    }

    fn pose_at(&self, view: &View, input: &Input, is_passenger: bool) -> Pose {
        let (own, is_fallen) = (&view.own, view.own.wreck.is_some());
        let head = own.wreck.map_or(own.body.position, |wreck| wreck.position).place() + Vec3::Y * EYES;
        let faced = Vec2::new(bearing(own.body.forward()), RESTING_PITCH);
        let goes_on = |was: &Pose| {
            was.head.distance(head) < JUMP && (is_fallen || !was.is_fallen && was.life == own.life)
        };
        let start = Pose { at: view.now, life: own.life, head, gaze: faced, boom: 1.0, is_fallen };
        let was = self.pose.filter(goes_on).unwrap_or(start);
        let seconds = view.now.seconds_since(was.at).clamp(0.0, 0.1);
        let eased = |constant: f32| 1.0 - (-seconds / constant).exp();
        let by = match () {
            () if is_fallen => Vec2::new(0.25 * seconds, (-0.6 - was.gaze.y) * eased(0.5)),
            () if is_passenger => {
                Vec2::new(shortest(faced.x - was.gaze.x), faced.y - was.gaze.y) * eased(TRAILING)
            }
            () => input.stick_turn() * STICK * seconds,
        };
        let lag = ((was.head.y - head.y) * (1.0 - eased(SPRING))).clamp(-0.5, 0.1);
        let pose = Pose { head: head + Vec3::Y * lag, gaze: turned(was.gaze, by), ..start };
        Pose { boom: self.room(&pose).min(was.boom + (1.0 - was.boom) * eased(RECOVERY)), ..pose }
    }

    /// The share of the boom that is clear, to its tip and to four points around that.
    fn room(&self, pose: &Pose) -> f32 {
        let (boom, turn) = (pose.whole_boom(), pose.orientation());
        let beyond = 1.0 + CLEARANCE / boom.length();
        let clear = |side: Vec3| {
            let touch = self.land.trace(pose.head, boom * beyond + turn * side * CLEARANCE);
            touch.map_or(1.0, |touch| (touch.fraction * beyond - (beyond - 1.0)).max(0.0))
        };
        [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y].map(clear).into_iter().fold(1.0, f32::min)
    }

    /// The way from the walker's eyes to what is under the cross-hair, and whoever that is.
    ///
    /// A creature is led, and so is a person for a stick. A blow finds whoever is in front and within an arm's length.
    pub(crate) fn aim(&self, view: &View, eye: &Eye, is_by_gamepad: bool) -> (Vec3, Option<Target>) {
        let (own, ahead) = (&view.own, eye.camera.orientation * Vec3::NEG_Z);
        let eyes = own.body.position.place() + Vec3::Y * EYES;
        let start = line_of_sight(eye, eyes);
        let far = own.gun.range.max(60.0);
        let depth = far * self.land.trace(start, ahead * far).map_or(1.0, |touch| touch.fraction);
        let miss = |other: &ShipView| {
            let (offset, near) = (other.position.place() - start, other.position.place() - eyes);
            let (along, is_creature) = (offset.dot(ahead), Species::owns(other.player));
            let size = if other.class == Class::Gunship { 1.4 } else { 0.9 };
            let slack = size + along * STICK_SLACK * f32::from(is_by_gamepad);
            let is_at_hand = own.weapon == Weapon::Melee
                && is_creature
                && near.length() < own.gun.range + size
                && flat(near).normalize_or_zero().dot(flat(ahead).normalize_or_zero()) > 0.5;
            let gap = offset.reject_from_normalized(ahead).length() / slack;
            let is_under = gap < 1.0 && along > 0.0 && along < depth + 2.0 * size;
            (is_at_hand || is_under).then_some(near.length() - 100.0 * f32::from(is_at_hand))
        };
        let others = view.creatures.iter().chain(&view.ships).filter(|_| own.wreck.is_none());
        let other = others.filter_map(|other| Some((miss(other)?, other))).min_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, &ship)) = other else { return (start + ahead * depth.max(NEAREST) - eyes, None) };
        let offset = ship.position.place() - eyes;
        let lead = match is_by_gamepad || Species::owns(ship.player) {
            true => aim::intercept(offset, ship.velocity, &own.gun).unwrap_or(offset),
            false => start + ahead * (eyes + offset - start).dot(ahead).max(1.0) - eyes,
        };
        (lead, Some(Target { ship, lead, circle: Vec2::ZERO, locked: false }))
    }
}

/// The point under the cross-hair that is level with a place, so that nothing behind the walker counts.
pub(super) fn line_of_sight(eye: &Eye, from: Vec3) -> Vec3 {
    let ahead = eye.camera.orientation * Vec3::NEG_Z;
    eye.position.place() + ahead * (from - eye.position.place()).dot(ahead).max(0.0)
}

/// Radians clockwise from the north.
pub(crate) fn bearing(way: Vec3) -> f32 {
    way.x.atan2(-way.z)
}

/// The same turn, by at most half a circle.
pub(crate) fn shortest(radians: f32) -> f32 {
    (radians + PI).rem_euclid(TAU) - PI
}

fn turned(gaze: Vec2, by: Vec2) -> Vec2 {
    Vec2::new(shortest(gaze.x + by.x), (gaze.y + by.y).clamp(-STEEPEST, STEEPEST))
}

#[cfg(test)]
mod tests {
    use beltfire_game::planets::standing;
    use beltfire_render::Camera;
    use beltfire_world::Draw;
    use beltfire_world::planet::PlanetId;

    use super::*;

    fn stand(planet: &Planet, feet: Vec3, turn: Vec2) -> (Shoulder, View, Eye) {
        let (mut view, mut slot, input) = (View::default(), None, Input::default());
        view.own.body = standing(feet, feet + Vec3::NEG_Z);
        let shoulder = Shoulder::on(&mut slot, planet, &view);
        shoulder.step(&view, &input, false);
        shoulder.turn(turn);
        let (position, orientation) = shoulder.place(&view, &input, false);
        let eye = Eye { position, camera: Camera { orientation, ..Camera::default() }, velocity: Vec3::ZERO };
        (slot.unwrap(), view, eye)
    }

    #[test]
    fn beside_any_wall_and_at_any_pitch_the_eye_is_above_ground_and_sees_the_head() {
        let (planet, mut draw, mut shortened) = (Planet::new(1, PlanetId::CAPITAL), Draw::new(&[1]), 0);
        for fixture in planet.fixtures().iter().cycle().take(1000) {
            let feet = planet.below(fixture.before(draw.between(0.45, 3.0)));
            let (shoulder, view, eye) =
                stand(&planet, feet, Vec2::new(draw.between(-PI, PI), draw.between(-1.5, 1.5)));
            let (head, eye) = (view.own.body.position.place() + Vec3::Y * EYES, eye.position.place());
            assert!(
                eye.y > planet.height(eye) && shoulder.land.trace(head, eye - head).is_none(),
                "{feet} {eye}"
            );
            shortened += u32::from(head.distance(eye) < 3.0);
        }
        assert!((100..900).contains(&shortened), "{shortened}");
    }

    #[test]
    fn a_shot_meets_the_wall_under_the_cross_hair() {
        let planet = Planet::new(1, PlanetId::CAPITAL);
        let hall = planet.fixtures().iter().max_by(|a, b| a.size.x.total_cmp(&b.size.x)).unwrap();
        let (shoulder, view, eye) = stand(&planet, hall.before(6.0), Vec2::new(0.4, 0.3));
        let eyes = view.own.body.position.place() + Vec3::Y * EYES;
        let path = shoulder.aim(&view, &eye, false).0.normalize() * 50.0;
        let struck = eyes + path * shoulder.land.trace(eyes, path).unwrap().fraction;
        assert!(eye.spot(Position::at(struck)).at.length() < 0.005);
    }
}
