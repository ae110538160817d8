//! Where the pilot looks in a cavern. The mouse turns it at once, and the ship follows as fast as the rules allow.

use beltfire_game::{Life, Moment, Rules, View};
use beltfire_world::Position;
use glam::{Quat, Vec2, Vec3};

use crate::input::{Action, Input};

/// The roll keys turn the view this much faster than the rules turn a nose.
const ROLL: f32 = 1.1;
/// Radians a second with which a view on its side rolls back level.
const LEVELLING: f32 = 0.9;
/// A ship that is further than this from where it was a tick ago, in metres, has been put somewhere new.
const JUMP: f32 = 30.0;
/// The time constant with which the view follows a bot's nose, in seconds.
const TRAILING: f32 = 0.12;

#[derive(Debug, Default)]
pub(crate) struct Gaze {
    /// Whether a bot flies, so that the view goes where the nose does.
    pub(crate) is_passenger: bool,
    orientation: Quat,
    /// The last step's time and ship.
    stepped: Option<(Moment, Life, Position)>,
}

impl Gaze {
    /// Radians to the right and up.
    pub(crate) fn turn(&mut self, by: Vec2) {
        self.orientation = turned(self.orientation, by);
    }

    pub(crate) fn step(&mut self, view: &View, rules: &Rules, input: &Input) {
        self.orientation = self.at(view, rules, input);
        self.stepped = Some((view.now, view.own.life, view.own.body.position));
    }

    /// For a view at or after the last step. With a new ship it starts along the nose.
    pub(crate) fn at(&self, view: &View, rules: &Rules, input: &Input) -> Quat {
        let own = &view.own;
        let is_same_ship = |&(_, life, position): &(Moment, Life, Position)| {
            life == own.life && position.within(own.body.position, JUMP) && own.wreck.is_none()
        };
        let Some((stepped, ..)) = self.stepped.filter(is_same_ship) else { return own.body.attitude };
        let seconds = view.now.seconds_since(stepped).clamp(0.0, 0.1);
        if self.is_passenger {
            return own.body.attitude.slerp(self.orientation, (-seconds / TRAILING).exp()).normalize();
        }
        let rate = (rules.turn_rate * own.outfit.class.hull().turn).to_radians();
        let (keys, up) =
            (input.axis(Action::RollLeft, Action::RollRight), self.orientation.inverse() * Vec3::Y);
        let tilt = if up.y >= 0.0 { up.x } else { up.truncate().length().copysign(up.x) };
        let roll = if keys == 0.0 { tilt * LEVELLING } else { keys * ROLL * rate };
        turned(self.orientation * Quat::from_rotation_z(-roll * seconds), input.stick_turn() * rate * seconds)
    }
}

/// While the view is upright it yaws about the world's vertical, so that looking around leaves the floor level. Rolled,
/// or near the vertical, it yaws about its own, and can loop.
fn turned(orientation: Quat, by: Vec2) -> Quat {
    let (right, up) = (orientation * Vec3::X, orientation * Vec3::Y);
    let uprightness = ((up.y - 0.25) / 0.3).clamp(0.0, 1.0) * (1.0 - right.y.abs() / 0.5).max(0.0);
    let yaw = Quat::from_axis_angle(up.lerp(Vec3::Y, uprightness).normalize(), -by.x);
    (yaw * orientation * Quat::from_rotation_x(by.y)).normalize()
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use super::*;

    #[test]
    fn looking_around_leaves_the_floor_level_and_pulling_up_loops() {
        let turn = |from, by: Vec2| (0..100).fold(from, |orientation, _| turned(orientation, by / 100.0));
        let round = turn(Quat::from_rotation_x(0.6), Vec2::X * PI / 2.0);
        assert!((round * Vec3::X).abs_diff_eq(Vec3::Z, 1e-3));
        assert!((turn(Quat::IDENTITY, Vec2::Y * PI) * Vec3::Y).abs_diff_eq(Vec3::NEG_Y, 1e-3));
    }

    #[test]
    fn the_mouse_shows_before_the_next_tick_and_a_new_ship_starts_along_its_nose() {
        let (mut gaze, mut view, rules, input) = <(Gaze, View, Rules, Input)>::default();
        gaze.step(&view, &rules, &input);
        gaze.turn(Vec2::X * PI / 2.0);
        assert!((gaze.at(&view, &rules, &input) * Vec3::NEG_Z).abs_diff_eq(Vec3::X, 1e-4));
        view.own.life = view.own.life.next();
        assert_eq!(gaze.at(&view, &rules, &input), view.own.body.attitude);
    }
}
