//! The beacon: two spires and a ring of pylons around a light. It is mostly open space, because ships
//! fly through it.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, Vec3};

use super::loft::Yard;
use super::parts::{DARK, LAMP, PAINT, PLATE, STEEL, ring};

/// The size that it is built at. Any larger and it hides the fight around it.
const SCALE: f32 = 0.6;
/// Metres from its centre to the tip of a spire.
pub(crate) const SPIRE: f32 = 57.0 * SCALE;
const RING_RADIUS: f32 = 30.0;

pub(super) fn build(yard: &mut Yard) {
    let scale = Affine3A::from_scale(Vec3::splat(SCALE));
    let spire = [
        (9.0, 1.2, LAMP),
        (12.0, 3.6, DARK),
        (15.0, 7.0, STEEL),
        (17.0, 7.4, LAMP),
        (17.8, 7.2, PLATE),
        (25.0, 4.6, PAINT),
        (29.0, 3.6, PLATE),
        (38.0, 2.0, LAMP),
        (39.0, 1.8, STEEL),
        (58.0, 0.2, LAMP),
    ]
    .map(|(z, radius, finish)| (ring(6, z, radius), finish));
    for tilt in [FRAC_PI_2, -FRAC_PI_2] {
        yard.loft(scale * Affine3A::from_rotation_x(tilt), &spire);
    }
    for third in 0..3u8 {
        let turn = scale * Affine3A::from_rotation_y(f32::from(third) * TAU / 3.0);
        arc(yard, turn);
        pylon(yard, turn);
    }
}

/// Most of a third of the ring.
fn arc(yard: &mut Yard, turn: Affine3A) {
    let plates = [LAMP, STEEL, PLATE, PLATE, PAINT, STEEL, STEEL, PAINT, PLATE, PLATE, STEEL, LAMP];
    let angles = [-0.9, -0.86, -0.72, -0.52, -0.32, -0.18, 0.0, 0.18, 0.32, 0.52, 0.72, 0.86, 0.9];
    let ribs: Vec<_> = (angles.into_iter().zip(plates.into_iter().chain([LAMP])))
        .map(|(angle, finish)| {
            let place = Affine3A::from_rotation_y(angle) * Affine3A::from_translation(Vec3::X * RING_RADIUS);
            (ring(6, 0.0, 2.2).into_iter().map(|corner| place.transform_point3(corner)).collect(), finish)
        })
        .collect();
    yard.loft(turn, &ribs);
}

/// An upright blade that bows around the light.
fn pylon(yard: &mut Yard, turn: Affine3A) {
    let profile = [
        (-27.0, 0.2, LAMP),
        (-22.0, 1.2, PLATE),
        (-12.0, 2.6, PAINT),
        (-6.0, 3.4, STEEL),
        (6.0, 3.4, PAINT),
        (12.0, 2.6, PLATE),
        (22.0, 1.2, LAMP),
        (27.0, 0.2, LAMP),
    ];
    let ribs = profile.map(|(y, radius, finish): (f32, f32, _)| {
        let x = RING_RADIUS + 1.0 - y * y * 0.018;
        let corner = |corner: Vec3| Vec3::new(x + corner.x * 1.6, y, corner.y * 0.8);
        (ring(6, 0.0, radius).into_iter().map(corner).collect(), finish)
    });
    yard.loft(turn, &ribs);
}
