//! A camera with a place in the world, and where things fall on its screen.
//!
//! *Screen* positions run from −1 to 1 across the picture, with X to the right and Y up.

use std::ops::RangeInclusive;

use beltfire_render::Camera;
use beltfire_world::Position;
use glam::{Vec2, Vec3};

/// What the player has chosen about every camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lens {
    /// The vertical field of view, in degrees.
    pub(crate) fov: f32,
    /// Whether speed blurs the scene.
    pub(crate) blur: bool,
    /// Whether hits and explosions shake the scene.
    pub(crate) shake: bool,
}

impl Default for Lens {
    fn default() -> Self {
        Self { fov: 60.0, blur: true, shake: true }
    }
}

impl Lens {
    pub(crate) const FOV: RangeInclusive<f32> = 45.0..=100.0;

    /// The vertical field of view, in radians.
    pub(crate) fn fov_y(&self) -> f32 {
        self.fov.clamp(*Self::FOV.start(), *Self::FOV.end()).to_radians()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Eye {
    pub(crate) position: Position,
    pub(crate) camera: Camera,
    /// Metres a second, which streak the dust and blur the scene.
    pub(crate) velocity: Vec3,
}

/// Where a thing is marked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    /// On the thing if it is in the picture, and otherwise on the edge that the pilot should turn toward.
    pub(crate) at: Vec2,
    pub(crate) on_screen: bool,
}

impl Eye {
    pub(crate) fn spot(&self, thing: Position) -> Spot {
        match self.camera.project(thing - self.position) {
            Some(at) if at.abs().max_element() <= 1.0 => Spot { at, on_screen: true },
            _ => {
                let toward = self.bearing(thing) / self.stretch();
                Spot { at: toward / toward.abs().max_element(), on_screen: false }
            }
        }
    }

    /// The unit direction of a thing from the middle of the picture. What is dead astern counts as below.
    pub(crate) fn bearing(&self, thing: Position) -> Vec2 {
        (self.camera.orientation.inverse() * (thing - self.position)).truncate().normalize_or(Vec2::NEG_Y)
    }

    /// Turns screen positions into halves of the picture's height, in which circles are round.
    pub(crate) fn stretch(&self) -> Vec2 {
        Vec2::new(self.camera.aspect, 1.0)
    }

    /// How large a sphere looks, as a radius in halves of the picture's height.
    pub(crate) fn apparent_radius(&self, centre: Position, radius: f32) -> f32 {
        radius / (centre.distance(self.position).max(radius) * self.camera.half_extent().y)
    }
}

#[cfg(test)]
mod tests {
    use glam::Quat;

    use super::*;
    use crate::fixture::{at, square_eye};

    #[track_caller]
    fn check(eye: &Eye, thing: Position, expected: (f32, f32), on_screen: bool) {
        let spot = eye.spot(thing);
        assert!(spot.at.abs_diff_eq(expected.into(), 1e-3) && spot.on_screen == on_screen, "{spot:?}");
    }

    #[test]
    fn a_thing_in_the_picture_is_marked_where_it_is() {
        check(&square_eye(), at(0.0, 0.0, -100.0), (0.0, 0.0), true);
        check(&square_eye(), at(100.0, -50.0, -100.0), (0.5, -0.5), true);
        assert!((square_eye().apparent_radius(at(0.0, 0.0, -100.0), 10.0) - 0.1).abs() < 1e-5);
    }

    #[test]
    fn a_thing_outside_is_marked_on_the_edge_toward_it() {
        check(&square_eye(), at(400.0, 100.0, -100.0), (1.0, 0.5), false);
        check(&square_eye(), at(-200.0, 200.0, -100.0), (-0.5, 1.0), false);
    }

    #[test]
    fn a_thing_behind_is_marked_on_its_own_side() {
        check(&square_eye(), at(1.0, 0.0, 500.0), (1.0, 0.0), false);
        check(&square_eye(), at(0.0, 30.0, 0.0), (0.0, 1.0), false);
        check(&square_eye(), at(0.0, 0.0, 500.0), (0.0, -1.0), false);
    }

    #[test]
    fn marks_follow_the_eye_far_from_the_origin() {
        let mut eye = square_eye();
        eye.position = Position::from_metres(10_000_000, 0, 0);
        eye.camera.orientation = Quat::from_rotation_y(std::f32::consts::FRAC_PI_2);
        check(&eye, Position::from_metres(10_000_000 - 100, 25, -100), (0.5, 0.25), true);
    }
}
