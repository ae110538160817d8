//! On foot the keys move the walker as the camera looks, and its shots go to what is under the cross-hair.

use beltfire_game::{Axis, Command, Direction};
use beltfire_world::planet::flat;
use glam::{Vec2, Vec3};

use super::{Action, Input};

/// `gaze` is the camera's direction, and `aim` the way from the walker's eyes to what it would attack, if it may.
pub(crate) fn walking_command(input: &Input, gaze: Vec3, aim: Option<Vec3>) -> Command {
    let (mut command, aim) = (Command::default(), aim.filter(|_| input.is_on(Action::Fire)));
    // A walker faces its aim, and would twitch if that followed everything that the cross-hair passes over.
    let facing = aim.unwrap_or(gaze);
    let [looked, faced] = [gaze, facing].map(|way| flat(way).normalize_or(Vec2::NEG_Y));
    let wish = looked * input.axis(Action::Reverse, Action::Thrust)
        + looked.perp() * input.axis(Action::StrafeLeft, Action::StrafeRight);
    let wish = wish.clamp_length_max(1.0);
    (command.thrust, command.strafe) = (Axis::new(wish.dot(faced)), Axis::new(wish.dot(faced.perp())));
    command.lift = Axis::new(input.is_on(Action::Jump).into());
    (command.boost, command.fire) = (input.is_on(Action::Run), aim.is_some());
    // The rules take due north for no aim at all.
    command.aim =
        Some(Direction::new(facing)).filter(|&aim| aim != Direction::default()).unwrap_or(Direction([1, 0]));
    command
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_follow_the_camera_while_the_walker_faces_its_target() {
        let mut input = Input::default();
        input.set(Action::Thrust, 1.0);
        let calm = walking_command(&input, Vec3::NEG_Z, Some(Vec3::X));
        assert!(
            (calm.thrust.0, calm.strafe.0, calm.fire) == (127, 0, false) && calm.aim != Direction::default()
        );
        // North is on the left of someone who faces east.
        input.set(Action::Fire, 1.0);
        let firing = walking_command(&input, Vec3::NEG_Z, Some(Vec3::X));
        assert_eq!((firing.thrust.0, firing.strafe.0, firing.fire), (0, -127, true));
        assert!(!walking_command(&input, Vec3::NEG_Z, None).fire);
    }
}
