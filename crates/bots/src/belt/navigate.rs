//! Getting somewhere without hitting an asteroid.

use beltfire_game::{Axis, Body, Command, aim};
use beltfire_world::belt::Surroundings;
use glam::Vec3;

/// Room kept around the hull, in metres.
const MARGIN: f32 = Body::RADIUS + 7.0;
/// How many seconds of flight ahead a bot looks.
const FORESIGHT: f32 = 1.5;

/// Where a bot wants to head, and how hard.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Course {
    pub(crate) heading: Vec3,
    pub(crate) thrust: f32,
    pub(crate) boost: bool,
}

impl Course {
    /// To a place `offset` away, slowing so as to stop within `radius` of it.
    pub(crate) fn arrive(offset: Vec3, radius: f32, body: &Body) -> Self {
        let remaining = offset.length() - radius;
        let facing = body.forward().dot(offset.normalize_or_zero());
        let thrust = if remaining < 0.0 {
            -0.02 * body.velocity.dot(body.forward())
        } else {
            (0.25 + remaining / 80.0) * facing.max(0.15)
        };
        Self { heading: offset, thrust, boost: remaining > 160.0 && facing > 0.8 }
    }

    /// Sets the flight controls, swerving around whatever is in the way.
    pub(crate) fn fly(self, command: &mut Command, body: &Body, around: &Surroundings) {
        let speed = body.velocity.length();
        let ahead = (speed * FORESIGHT).max(40.0);
        let wanted = self.heading.normalize_or(body.forward());
        let heading = detour(body, wanted * ahead.min(self.heading.length()), around).unwrap_or(wanted);
        (command.thrust, command.boost) = (Axis::new(self.thrust), self.boost);

        // Inertia carries the ship along its velocity, whatever the heading.
        if let Some(escape) = detour(body, body.velocity * (FORESIGHT * 0.6), around) {
            let sideways = (body.attitude * Vec3::X).dot(escape);
            (command.strafe, command.boost) = (Axis::new(sideways * 4.0), false);
            command.thrust = Axis::new(self.thrust.min(2.0 * body.forward().dot(escape) - 1.2));
            aim::steer(command, body.attitude, escape);
        } else {
            aim::steer(command, body.attitude, heading);
        }
    }
}

/// If an asteroid lies on `path`, the direction that just clears its nearest edge.
fn detour(body: &Body, path: Vec3, around: &Surroundings) -> Option<Vec3> {
    let rock = around.sweep(body.position, path, MARGIN)?.asteroid;
    let (toward, distance) = (rock.position - body.position).normalize_and_length();
    let aside = path.reject_from_normalized(toward).normalize_or(body.attitude * Vec3::Y);
    let sine = ((rock.radius + MARGIN * 1.6) / distance).min(1.0);
    Some(toward * (1.0 - sine * sine).sqrt() + aside * sine)
}
