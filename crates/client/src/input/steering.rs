//! The ship turns toward the cursor, or as a stick leans, and the guns point at the cursor.

use beltfire_game::{Axis, Body, Command, Direction, Rules, aim};
use glam::Vec2;

use super::{Action, Input};
use crate::assist::Target;
use crate::eye::Eye;

/// The ship flies straight while the cursor is this near the middle, in halves of the picture's height, and
/// turns its fastest from the second distance.
pub(crate) const DEAD_ZONE: f32 = 0.05;
const FULL_TURN: f32 = 0.8;
/// With no target, shots cross the cursor's line of sight at this share of their range.
const CONVERGENCE: f32 = 0.6;
/// A stick that leans further than this overrules a lock.
const BREAK_AWAY: f32 = 0.7;

/// Sensitivities are 1 to begin with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Feel {
    pub(crate) mouse: f32,
    /// Of mouse look, in a cavern and on foot.
    pub(crate) look: f32,
    pub(crate) stick: f32,
    pub(crate) inverts_mouse: bool,
    pub(crate) inverts_stick: bool,
}

impl Default for Feel {
    fn default() -> Self {
        Self { mouse: 1.0, look: 1.0, stick: 1.0, inverts_mouse: false, inverts_stick: false }
    }
}

impl Input {
    /// How hard to turn right and up, from −1 to 1. `aspect` is the screen's width over its height.
    pub(crate) fn turn(&self, aspect: f32) -> Vec2 {
        let offset = self.cursor * Vec2::new(aspect, 1.0);
        let share = (offset.length() - DEAD_ZONE) / (FULL_TURN - DEAD_ZONE) * self.feel.mouse;
        let share = share.clamp(0.0, 1.0);
        // Both are gentle near the middle, for fine aim.
        offset.normalize_or_zero() * share * (0.7 + 0.3 * share) + self.stick_turn()
    }

    /// The stick's part of that.
    pub(crate) fn stick_turn(&self) -> Vec2 {
        let lean = (self.stick().length() * self.feel.stick).min(1.0);
        self.stick().normalize_or_zero() * lean * (0.4 + 0.6 * lean)
    }

    fn stick(&self) -> Vec2 {
        let up = self.axis(Action::TurnDown, Action::TurnUp);
        Vec2::new(
            self.axis(Action::TurnLeft, Action::TurnRight),
            if self.feel.inverts_stick { -up } else { up },
        )
    }
}

pub(crate) fn command(
    input: &Input,
    body: &Body,
    eye: &Eye,
    target: Option<&Target>,
    rules: &Rules,
) -> Command {
    let mut command = Command::default();
    command.thrust = Axis::new(input.axis(Action::Reverse, Action::Thrust));
    command.strafe = Axis::new(input.axis(Action::StrafeLeft, Action::StrafeRight));
    command.roll = Axis::new(input.axis(Action::RollLeft, Action::RollRight));
    (command.boost, command.fire) = (input.is_on(Action::Boost), input.is_on(Action::Fire));
    if let Some(target) = target.filter(|target| target.locked && input.stick().length() < BREAK_AWAY) {
        aim::lock(&mut command, body.attitude, target.lead);
        return command;
    }
    let turn = input.turn(eye.camera.aspect);
    (command.yaw, command.pitch) = (Axis::new(turn.x), Axis::new(turn.y));
    // The guns are not at the eye, so they must be told how far away the thing under the cursor is.
    let depth = target.map_or(rules.weapon_range * CONVERGENCE, |target| {
        eye.position.distance(body.position + target.lead)
    });
    command.aim = Direction::new(eye.position + eye.camera.ray(input.cursor) * depth - body.position);
    command
}

#[cfg(test)]
mod tests {
    use beltfire_world::Position;
    use glam::{Quat, Vec3};

    use super::*;
    use crate::fixture::{at, ship, square_eye};

    fn fly(cursor: (f32, f32), keys: &[Action], ship_at: Position, target: Option<Target>) -> Command {
        let mut input = Input { cursor: cursor.into(), ..Input::default() };
        keys.iter().for_each(|&key| input.set(key, 1.0));
        command(
            &input,
            &Body::new(ship_at, Quat::IDENTITY),
            &square_eye(),
            target.as_ref(),
            &Rules::default(),
        )
    }

    fn target(lead: Vec3, locked: bool) -> Option<Target> {
        Some(Target { ship: ship(1, Position::ORIGIN, Vec3::ZERO), lead, circle: Vec2::ZERO, locked })
    }

    #[test]
    fn the_ship_turns_toward_the_cursor_outside_the_dead_zone() {
        let turn = |cursor| {
            let command = fly(cursor, &[], Position::ORIGIN, None);
            (command.yaw.0, command.pitch.0)
        };
        assert_eq!(turn((0.01, -0.04)), (0, 0));
        assert_eq!((turn((1.0, 0.0)), turn((0.0, -1.0))), ((127, 0), (0, -127)));
        // The screen is twice as wide as high, so these are as many pixels left as up.
        let (yaw, pitch) = turn((-0.15, 0.3));
        assert!(yaw == -pitch && (20..64).contains(&pitch), "{yaw} {pitch}");
    }

    #[test]
    fn keys_set_their_axes_and_opposites_cancel() {
        let axes = |keys: &[Action]| {
            let command = fly((0.0, 0.0), keys, Position::ORIGIN, None);
            (command.thrust.0, command.strafe.0, command.roll.0, command.boost)
        };
        assert_eq!(axes(&[Action::Thrust, Action::StrafeLeft, Action::RollRight]), (127, -127, 127, false));
        assert_eq!(axes(&[Action::Reverse, Action::StrafeRight, Action::RollLeft]), (-127, 127, -127, false));
        assert_eq!(axes(&[Action::Thrust, Action::Reverse, Action::Boost]), (0, 0, 0, true));
    }

    #[test]
    fn shots_pass_through_what_is_under_the_cursor() {
        let (ship_at, under_cursor) = (at(0.0, -10.0, -20.0), at(100.0, 50.0, -100.0));
        let command = fly((0.5, 0.5), &[], ship_at, target(under_cursor - ship_at, false));
        assert!(command.aim.vector().abs_diff_eq((under_cursor - ship_at).normalize(), 1e-3));
    }

    #[test]
    fn a_lock_takes_over_ship_and_guns() {
        let command = fly((0.1, 0.0), &[], Position::ORIGIN, target(Vec3::new(-30.0, 0.0, -40.0), true));
        assert!(command.yaw.0 < 0 && command.aim.vector().abs_diff_eq(Vec3::new(-0.6, 0.0, -0.8), 1e-3));
    }

    #[test]
    fn a_stick_turns_the_ship_and_pushed_hard_breaks_a_lock() {
        let locked = target(Vec3::new(-30.0, 0.0, -40.0), true);
        assert_eq!(fly((0.0, 0.0), &[Action::TurnRight], Position::ORIGIN, locked).yaw.0, 127);
    }

    #[test]
    fn sensitivity_and_inversion_change_the_turn() {
        let mut input = Input { cursor: Vec2::new(0.425, 0.0), ..Input::default() };
        input.set(Action::TurnUp, 0.5);
        assert!(input.turn(1.0).cmplt(Vec2::splat(0.5)).all() && input.turn(1.0).y > 0.0);
        input.feel = Feel { mouse: 2.0, stick: 2.0, inverts_stick: true, ..Feel::default() };
        assert!(input.turn(1.0).abs_diff_eq(Vec2::new(1.0, -1.0), 1e-5));
    }
}
