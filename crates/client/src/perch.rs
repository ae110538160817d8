//! The camera's place in a cavern: in the cockpit, behind the ship, or beside its wreck.
//!
//! A server sends only the enemies that could be seen from within [`TETHER`] of the ship, so no camera goes further.

use beltfire_game::view::Wreck;
use beltfire_game::{Moment, View};
use beltfire_world::Position;
use beltfire_world::cavern::Cavern;
use glam::{Quat, Vec3};

pub(crate) const TETHER: f32 = 19.9;
/// Metres that a camera keeps from a tile's face, which the rock that is drawn stands out from.
pub(crate) const CLEARANCE: f32 = 3.0;
/// The eye's places in the frame of the view. The cockpit is above the guns, so that a bolt does not start in the eye.
const COCKPIT: Vec3 = Vec3::new(0.0, 2.4, 0.0);
const BEHIND: Vec3 = Vec3::new(0.0, 8.4, 18.0);
/// The time constant with which the boom grows again once a wall is out of its way, in seconds.
const RECOVERY: f32 = 0.2;
/// The last seconds of the death camera, which are spent in the new ship.
const ARRIVAL: f32 = 0.4;

#[derive(Debug, Default)]
pub(crate) struct Perch {
    pub(crate) prefers_cockpit: bool,
    /// The boom's length at the last step, and when that was.
    boom: (f32, Moment),
    /// When the last living ship was last seen, and where its pilot looked.
    alive: (Moment, Quat),
}

impl Perch {
    pub(crate) fn step(&mut self, view: &View, gaze: Quat, cavern: &Cavern) {
        self.boom = (self.boom(view, gaze, cavern).length(), view.now);
        if view.own.wreck.is_none() {
            self.alive = (view.now, gaze);
        }
    }

    pub(crate) fn is_in_cockpit(&self, view: &View) -> bool {
        self.prefers_cockpit && watched_wreck(view).is_none()
    }

    /// The eye's place and orientation.
    pub(crate) fn place(&self, view: &View, gaze: Quat, cavern: &Cavern) -> (Position, Quat) {
        match watched_wreck(view) {
            Some(wreck) => self.kill_shot(wreck.position, view.now, cavern),
            None => (view.own.body.position + self.boom(view, gaze, cavern), gaze),
        }
    }

    /// A wall shortens it at once.
    fn boom(&self, view: &View, gaze: Quat, cavern: &Cavern) -> Vec3 {
        let seat = if self.prefers_cockpit { COCKPIT } else { BEHIND };
        let (clear, (was, stepped)) = (clear_boom(cavern, view.own.body.position, gaze * seat), self.boom);
        let kept = (-view.now.seconds_since(stepped).abs() / RECOVERY).exp();
        clear.clamp_length_max(seat.length() + (was - seat.length()) * kept)
    }

    /// Backs away from the wreck, swinging to wherever there is room.
    fn kill_shot(&self, wreck: Position, now: Moment, cavern: &Cavern) -> (Position, Quat) {
        let (age, gaze) = (now.seconds_since(self.alive.0).max(0.0), self.alive.1);
        let eased = |seconds: f32| 1.0 - (-age / seconds).exp();
        let swung = |yaw: f32| Quat::from_rotation_y(yaw) * gaze;
        let room = |&yaw: &f32| clear_boom(cavern, wreck, swung(yaw) * Vec3::Z * TETHER).length() as u32;
        let yaw = [3.1, -2.2, 2.2, -1.3, 1.3, -0.5, 0.5].into_iter().max_by_key(room).unwrap_or_default();
        let orientation = swung(yaw * eased(0.5));
        (wreck + clear_boom(cavern, wreck, orientation * Vec3::Z * TETHER), orientation)
    }
}

fn watched_wreck(view: &View) -> Option<Wreck> {
    view.own.wreck.filter(|wreck| wreck.seconds_left > ARRIVAL)
}

/// As much of a boom as stays out of the rock.
pub(crate) fn clear_boom(cavern: &Cavern, from: Position, boom: Vec3) -> Vec3 {
    let boom = boom.clamp_length_max(TETHER);
    boom * cavern.sweep(from, boom, CLEARANCE).map_or(1.0, |wall| wall.fraction)
}

#[cfg(test)]
mod tests {
    use beltfire_world::Draw;

    use super::*;
    use crate::fixture::moment;

    #[test]
    fn from_any_place_the_eye_is_clear_of_rock_and_sees_its_ship_or_wreck_from_within_the_tether() {
        let (cavern, mut draw, mut view) = (Cavern::new(3, 13), Draw::new(&[1]), View::default());
        for (turn, tile) in (0u16..2000).zip(Vec::from_iter(cavern.open_tiles()).into_iter().cycle()) {
            let ship =
                cavern.centre(tile) + (draw.direction() * 30.0).clamp(Vec3::splat(-12.0), Vec3::splat(12.0));
            let gaze = Quat::from_scaled_axis(draw.direction() * draw.between(0.0, 3.0));
            (view.own.body.position, view.now) = (ship, moment(5.0));
            view.own.wreck = (turn % 3 == 0).then_some(Wreck { position: ship, seconds_left: 1.0 });
            let perch =
                Perch { prefers_cockpit: turn % 3 == 1, alive: (moment(4.0), gaze), ..Perch::default() };
            let (eye, _) = perch.place(&view, gaze, &cavern);
            assert!(eye.within(ship, 20.0) && cavern.sees(ship, eye));
            assert!(cavern.sees(eye, eye + draw.direction() * 2.9), "{tile:?}");
        }
    }
}
