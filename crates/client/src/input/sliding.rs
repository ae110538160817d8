//! In a cavern the pilot flies the view: the ship slides along its axes, the nose chases it, and the guns point at
//! its middle.

use beltfire_game::{Axis, Body, Command, Direction, Rules, aim};
use beltfire_world::cavern::Cavern;
use glam::Vec3;

use super::{Action, Input};
use crate::assist::Target;
use crate::eye::Eye;

/// Shots cross the line of sight at least so many metres ahead of the ship, so that a wall at its nose does not skew them.
const NEAREST: f32 = 12.0;
/// How hard the ship rolls for each radian that its wings are off the view's.
const ROLL_GAIN: f32 = 1.5;

pub(crate) fn cavern_command(
    input: &Input,
    body: &Body,
    eye: &Eye,
    target: Option<&Target>,
    (cavern, rules): (&Cavern, &Rules),
) -> Command {
    let (mut command, gaze) = (Command::default(), eye.camera.orientation);
    let wanted = Vec3::new(
        input.axis(Action::StrafeLeft, Action::StrafeRight),
        input.axis(Action::Sink, Action::Rise),
        input.axis(Action::Thrust, Action::Reverse),
    );
    let to_ship = body.attitude.inverse() * gaze;
    let slide = to_ship * wanted.clamp_length_max(1.0);
    [command.strafe, command.lift, command.thrust] = [slide.x, slide.y, -slide.z].map(Axis::new);
    let (ahead, up) = (gaze * Vec3::NEG_Z, to_ship * Vec3::Y);
    aim::steer(&mut command, body.attitude, ahead);
    command.roll = Axis::new(up.x.atan2(up.y) * ROLL_GAIN);

    // The guns are not at the eye, so they must be told how far away the thing under the cross-hair is.
    let to_guns = body.position - eye.position;
    let wall = cavern.sweep(eye.position, ahead * rules.vision, 0.0).map_or(1.0, |wall| wall.fraction);
    let enemy = target.map_or(f32::INFINITY, |target| (to_guns + target.lead).length());
    let depth = enemy.min(wall * rules.vision).max(to_guns.dot(ahead) + NEAREST);
    let locked = target.filter(|target| target.locked);
    command.aim = Direction::new(locked.map_or(ahead * depth - to_guns, |target| target.lead));
    // After a flick, a shot would go wide until the nose has come round.
    let bears = command.aim.within_arc(body) == command.aim;
    [command.fire, command.alt_fire] = [Action::Fire, Action::AltFire].map(|gun| bears && input.is_on(gun));
    command
}

#[cfg(test)]
mod tests {
    use beltfire_game::cavern::Tuning;
    use glam::Quat;

    use super::*;
    use crate::fixture::{corridor, square_eye};

    /// The ship faces −Z, and the eye is above it and turned so many degrees to the left.
    fn fly(degrees: f32, keys: &[Action]) -> (Command, Body, Eye) {
        let ((cavern, start, _), mut input, mut eye) = (corridor(), Input::default(), square_eye());
        keys.iter().for_each(|&key| input.set(key, 1.0));
        let body = Body::new(start, Quat::IDENTITY);
        (eye.position, eye.camera.orientation) =
            (start + Vec3::Y * 7.0, Quat::from_rotation_y(degrees.to_radians()));
        (cavern_command(&input, &body, &eye, None, (&cavern, &Tuning::default().rules(2))), body, eye)
    }

    #[test]
    fn keys_slide_along_the_view_while_the_nose_is_still_coming_round() {
        let axes = |(command, ..): (Command, Body, Eye)| (command.strafe.0, command.lift.0, command.thrust.0);
        assert_eq!(axes(fly(0.0, &[Action::Thrust, Action::Rise])), (0, 90, 90));
        assert_eq!(axes(fly(90.0, &[Action::Thrust])), (-127, 0, 0));
        assert_eq!(fly(90.0, &[]).0.yaw.0, -127);
    }

    #[test]
    fn a_shot_meets_the_wall_under_the_cross_hair() {
        let ((command, body, eye), (cavern, ..)) = (fly(20.0, &[]), corridor());
        let path = command.aim.vector() * 2000.0;
        let struck = body.position + path * cavern.sweep(body.position, path, 0.0).unwrap().fraction;
        assert!(eye.spot(struck).at.length() < 0.005, "{:?}", eye.spot(struck));
    }

    #[test]
    fn the_guns_wait_until_they_bear() {
        let fires = |degrees| fly(degrees, &[Action::AltFire]).0.alt_fire;
        assert!(fires(55.0) && !fires(80.0));
    }
}
