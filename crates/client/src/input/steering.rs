//! Mouse flight: the ship turns toward the cursor, and the guns point at it.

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
    if let Some(target) = target.filter(|target| target.locked) {
        aim::lock(&mut command, body.attitude, target.lead);
        return command;
    }
    let turn = turn(input.cursor * eye.stretch());
    (command.yaw, command.pitch) = (Axis::new(turn.x), Axis::new(turn.y));
    // The guns are not at the eye, so they must be told how far away the thing under the cursor is.
    let depth = target.map_or(rules.weapon_range * CONVERGENCE, |target| {
        eye.position.distance(body.position + target.lead)
    });
    command.aim = Direction::new(eye.position + eye.camera.ray(input.cursor) * depth - body.position);
    command
}

/// Gentle near the middle, for fine aim.
fn turn(offset: Vec2) -> Vec2 {
    let share = ((offset.length() - DEAD_ZONE) / (FULL_TURN - DEAD_ZONE)).clamp(0.0, 1.0);
    offset.normalize_or_zero() * share * (0.7 + 0.3 * share)
}

#[cfg(test)]
mod tests {
    use beltfire_world::Position;
    use glam::{Quat, Vec3};
    use winit::keyboard::KeyCode;

    use super::*;
    use crate::fixture::{at, ship, square_eye};
    use crate::input::Button;

    fn fly(cursor: (f32, f32), keys: &[KeyCode], ship_at: Position, target: Option<Target>) -> Command {
        let mut input = Input { cursor: cursor.into(), ..Input::default() };
        keys.iter().for_each(|&key| input.set(Button::Key(key), true));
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
        let axes = |keys: &[KeyCode]| {
            let command = fly((0.0, 0.0), keys, Position::ORIGIN, None);
            (command.thrust.0, command.strafe.0, command.roll.0, command.boost)
        };
        assert_eq!(axes(&[KeyCode::KeyW, KeyCode::KeyA, KeyCode::KeyE]), (127, -127, 127, false));
        assert_eq!(axes(&[KeyCode::KeyS, KeyCode::KeyD, KeyCode::KeyQ]), (-127, 127, -127, false));
        assert_eq!(axes(&[KeyCode::KeyW, KeyCode::KeyS, KeyCode::ShiftLeft]), (0, 0, 0, true));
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
}
