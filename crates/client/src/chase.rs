//! The camera: it follows the ship, and after a death shows the wreck and then the new ship.
//!
//! It looks exactly along the nose, so that aiming never lags. The sense of weight comes from its place, which
//! trails the ship's motion.

use beltfire_game::view::Wreck;
use beltfire_game::{Body, Moment, Rules, View};
use beltfire_render::Camera;
use beltfire_world::Position;
use beltfire_world::belt::Surroundings;
use glam::{EulerRot, Quat, Vec3};

use crate::eye::{Eye, Lens};

/// The eye's place in the frame of a ship at rest, in metres.
const SEAT: Vec3 = Vec3::new(0.0, 8.0, 24.0);
/// How much wider the field of view is at full boost, in degrees.
const BOOST_FOV: f32 = 10.0;
/// The time constant with which the eye follows a change of motion, in seconds.
const INERTIA: f32 = 0.28;
/// The last seconds of the death camera, which are spent on the new ship.
const ARRIVAL: f32 = 0.6;

/// How the ship's motion displaces the camera.
#[derive(Clone, Copy, Debug, Default)]
struct Sway {
    offset: Vec3,
    /// From 0 at cruising speed to 1 at full boost.
    rush: f32,
}

impl Sway {
    fn of(body: &Body, rules: &Rules) -> Self {
        let motion = body.attitude.inverse() * body.velocity;
        let pace = (motion / rules.cruise_speed).clamp_length_max(2.5);
        let turn = body.spin / rules.turn_rate.to_radians();
        Self {
            offset: Vec3::new(turn.y * 6.5, -turn.x * 2.6, 0.0) - pace * Vec3::new(3.5, 1.0, 3.0),
            rush: ((-motion.z - rules.cruise_speed) / (rules.boost_speed - rules.cruise_speed).max(1.0))
                .clamp(0.0, 1.0),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Chase {
    pub(crate) lens: Lens,
    sway: Sway,
    stepped: Moment,
    /// When the last living ship was last seen, how it was turned, and its velocity.
    alive: (Moment, Quat, Vec3),
}

impl Chase {
    pub(crate) fn step(&mut self, view: &View, rules: &Rules) {
        (self.sway, self.stepped) = (self.sway(view, rules), view.now);
        if view.own.wreck.is_none() {
            self.alive = (view.now, view.own.body.attitude, view.own.body.velocity);
        }
    }

    /// The eye for a view at or after the last step. Looking changes nothing, so frames cannot affect the aim.
    pub(crate) fn eye(&self, view: &View, rules: &Rules, around: &Surroundings, aspect: f32) -> Eye {
        let (body, sway) = (&view.own.body, self.sway(view, rules));
        let (subject, orientation, boom) = match view.own.wreck {
            None => (body.position, body.attitude, body.attitude * (SEAT + sway.offset)),
            Some(wreck) if wreck.seconds_left > ARRIVAL => self.kill_shot(wreck, view.now),
            Some(wreck) => arrival_shot(wreck, body),
        };
        let clear = around.sweep(subject, boom, 3.0).map_or(1.0, |impact| impact.fraction.max(0.3));
        let fov_y = self.lens.fov_y() + BOOST_FOV.to_radians() * sway.rush;
        let camera = Camera { orientation, fov_y, aspect };
        Eye { position: subject + boom * clear, camera, velocity: body.velocity }
    }

    fn sway(&self, view: &View, rules: &Rules) -> Sway {
        let wanted = Sway::of(&view.own.body, rules);
        let kept = (-view.now.seconds_since(self.stepped).max(0.0) / INERTIA).exp();
        Sway {
            offset: wanted.offset.lerp(self.sway.offset, kept),
            rush: wanted.rush + (self.sway.rush - wanted.rush) * kept,
        }
    }

    /// Swings out to the side of the wreck, from where the fireball and the fragments that fly on are both seen.
    /// They fly to the left, clear of the panel that picks a place to respawn.
    fn kill_shot(&self, wreck: Wreck, now: Moment) -> (Position, Quat, Vec3) {
        let (died, attitude, velocity) = self.alive;
        let age = now.seconds_since(died).max(0.0);
        let eased = |seconds: f32| 1.0 - (-age / seconds).exp();
        let turn = Quat::from_euler(EulerRot::YXZ, -0.9 * eased(0.7) - 0.06 * age, -0.3 * eased(0.7), 0.0);
        let orientation = attitude * turn;
        let offset = SEAT.lerp(Vec3::Z * (85.0 + 0.35 * velocity.length()), eased(0.2));
        (wreck.position, orientation, orientation * offset + velocity * 0.55 * eased(0.7))
    }
}

/// Sweeps in behind the new ship.
fn arrival_shot(wreck: Wreck, body: &Body) -> (Position, Quat, Vec3) {
    let away = (wreck.seconds_left / ARRIVAL).powi(2);
    let orientation = body.attitude * Quat::from_rotation_y(away * 0.9);
    (body.position, orientation, orientation * (SEAT * (1.0 + 1.5 * away)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::{around, at, moment};

    fn eye(chase: &Chase, view: &View) -> Eye {
        chase.eye(view, &Rules::default(), &around(), 2.0)
    }

    /// The eye after half a second in this many steps.
    fn after_steps(steps: u8, velocity: Vec3, spin: Vec3) -> Eye {
        let (mut chase, mut view) = (Chase::default(), View::default());
        (view.own.body.velocity, view.own.body.spin) = (velocity, spin);
        for step in 1..=steps {
            view.now = moment(0.5 * f32::from(step) / f32::from(steps));
            chase.step(&view, &Rules::default());
        }
        eye(&chase, &view)
    }

    #[test]
    fn it_looks_along_the_nose_with_the_ship_low_in_the_picture() {
        let mut view = View::default();
        view.own.body.attitude = Quat::from_rotation_y(2.0) * Quat::from_rotation_z(1.0);
        let eye = eye(&Chase::default(), &view);
        assert!(eye.spot(Position::ORIGIN + view.own.body.forward() * 1e5).at.length() < 1e-3);
        let ship = eye.spot(Position::ORIGIN).at;
        assert!(ship.x.abs() < 1e-3 && (-0.8..-0.3).contains(&ship.y), "{ship}");
    }

    #[test]
    fn it_falls_back_under_thrust_and_lets_the_ship_swing_into_a_turn() {
        let behind =
            |speed: f32| (after_steps(1, Vec3::NEG_Z * speed, Vec3::ZERO).position - at(0.0, 0.0, 0.0)).z;
        assert!(behind(-40.0) < behind(0.0) && behind(0.0) < behind(80.0) && behind(80.0) < behind(200.0));
        let turning_right = after_steps(1, Vec3::ZERO, Vec3::NEG_Y);
        assert!(turning_right.spot(Position::ORIGIN).at.x > 0.05);
    }

    #[test]
    fn its_motion_does_not_depend_on_the_length_of_a_step() {
        let [coarse, fine] = [3, 120].map(|steps| after_steps(steps, Vec3::NEG_Z * 200.0, Vec3::X));
        assert!(coarse.position.distance(fine.position) < 0.01);
        assert!((coarse.camera.fov_y - fine.camera.fov_y).abs() < 1e-4);
    }

    #[test]
    fn after_a_death_it_shows_the_wreck_and_then_the_new_ship() {
        let mut view = View::default();
        view.own.body.position = at(3000.0, 5000.0, 0.0);
        let flying = eye(&Chase::default(), &view);
        let chase = Chase { alive: (moment(0.0), Quat::IDENTITY, Vec3::NEG_Z * 200.0), ..Chase::default() };
        let mut watch = |seconds_left| {
            view.now = moment(3.0 - seconds_left);
            view.own.wreck = Some(Wreck { position: Position::ORIGIN, seconds_left });
            eye(&chase, &view)
        };
        for seconds_left in [3.0, 2.0, 1.0] {
            let eye = watch(seconds_left);
            assert!(eye.spot(Position::ORIGIN).on_screen && eye.position.within(Position::ORIGIN, 200.0));
        }
        let arriving = watch(0.5);
        assert!(arriving.spot(at(3000.0, 5000.0, 0.0)).on_screen);
        assert!(arriving.position.within(flying.position, 80.0));
        assert_eq!(watch(0.0), flying, "control comes back with no jump");
    }

    #[test]
    fn it_stays_out_of_an_asteroid_behind_the_ship() {
        let rock = *around().asteroids().max_by(|a, b| a.radius.total_cmp(&b.radius)).unwrap();
        let mut view = View::default();
        view.own.body.position = rock.position + Vec3::NEG_Z * (rock.radius + 12.0);
        assert!(eye(&Chase::default(), &view).position.distance(rock.position) > rock.radius);
    }
}
