//! Aim assistance, the same for people and bots.

use glam::{Quat, Vec3};

use crate::{Axis, Command, Direction, Gun};

/// Radians off the nose at which [`steer`] asks for the fastest turn.
const FULL_TURN_ANGLE: f32 = 0.4;

/// Where a bullet fired now meets a target that keeps its velocity, relative to the shooter.
///
/// `None` when the target outruns the bullet, or would be met beyond the weapon's range.
pub fn intercept(to_target: Vec3, target_velocity: Vec3, gun: &Gun) -> Option<Vec3> {
    // |to_target + velocity × t| = bullet_speed × t, solved for the earliest t ≥ 0 in a form that
    // holds even when the two speeds are equal.
    let surplus = gun.speed * gun.speed - target_velocity.length_squared();
    let receding = to_target.dot(target_velocity);
    let distance_squared = to_target.length_squared();
    let seconds = distance_squared / ((receding * receding + surplus * distance_squared).sqrt() - receding);
    (seconds >= 0.0 && seconds * gun.speed <= gun.range).then(|| to_target + target_velocity * seconds)
}

/// Sets the command's yaw and pitch to bring the nose toward `direction`, in the world's frame.
pub fn steer(command: &mut Command, attitude: Quat, direction: Vec3) {
    let local = attitude.conjugate() * direction;
    let sideways = local.truncate();
    let angle = libm::atan2f(sideways.length(), -local.z);
    let turn = sideways.normalize_or(glam::Vec2::X) * (angle / FULL_TURN_ANGLE).min(1.0);
    (command.yaw, command.pitch) = (Axis::new(turn.x), Axis::new(turn.y));
}

/// The lock: steers both the ship and its guns to a lead point from [`intercept`].
pub fn lock(command: &mut Command, attitude: Quat, lead: Vec3) {
    steer(command, attitude, lead);
    command.aim = Direction::new(lead);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rules, Weapon};

    fn lead(to_target: Vec3, velocity: Vec3) -> Option<Vec3> {
        intercept(to_target, velocity, &Weapon::Pulse.gun(&Rules::default())).map(Vec3::round)
    }

    #[test]
    fn meets_the_target_where_geometry_says() {
        let ahead = Vec3::X * 400.0;
        assert_eq!(lead(ahead, Vec3::ZERO), Some(ahead));
        // Fleeing at 200 m/s, it is caught after 400 / (600 − 200) = 1 s; oncoming, after 0.5 s.
        assert_eq!(lead(ahead, Vec3::X * 200.0), Some(Vec3::X * 600.0));
        assert_eq!(lead(ahead, Vec3::X * -200.0), Some(Vec3::X * 300.0));
        // Crossing at 360 m/s makes a 3-4-5 triangle.
        assert_eq!(lead(ahead, Vec3::Y * 360.0), Some(Vec3::new(400.0, 300.0, 0.0)));
        assert_eq!(lead(ahead, Vec3::X * -600.0), Some(Vec3::X * 200.0));
    }

    #[test]
    fn has_no_answer_out_of_range_or_when_outrun() {
        assert_eq!(lead(Vec3::X * 701.0, Vec3::ZERO), None);
        assert_eq!(lead(Vec3::X * 500.0, Vec3::X * 200.0), None);
        for velocity in [Vec3::X * 600.0, Vec3::X * 900.0, Vec3::Y * 900.0] {
            assert_eq!(lead(Vec3::X * 10.0, velocity), None);
        }
    }
}
