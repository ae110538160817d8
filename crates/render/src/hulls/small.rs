//! The defence platform, and a piece of wreckage.

use std::f32::consts::TAU;

use glam::Affine3A;

use super::loft::Yard;
use super::parts::{DARK, LAMP, PAINT, PLATE, STEEL, at, foil, gun, section, tube};

/// A drum around a lens, with three vanes and three prongs. Its beam leaves along -Z.
pub(super) fn platform(yard: &mut Yard) {
    let drum = [
        (-4.4, 1.2, LAMP),
        (-3.6, 2.0, DARK),
        (-4.0, 2.7, STEEL),
        (-2.2, 4.0, PAINT),
        (-0.8, 4.3, LAMP),
        (-0.5, 4.3, PLATE),
        (2.2, 4.0, STEEL),
        (4.0, 2.2, DARK),
        (6.5, 1.2, LAMP),
        (7.2, 0.4, LAMP),
    ];
    yard.loft(Affine3A::IDENTITY, &tube(9, &drum));
    let vane = [
        foil(3.6, -1.0, 2.0, 0.7, STEEL),
        foil(5.6, -1.2, 1.6, 0.5, PLATE),
        foil(6.6, -3.4, 3.4, 0.45, PAINT),
        foil(9.0, -4.6, 2.4, 0.35, LAMP),
        foil(9.25, -4.7, 2.2, 0.35, PLATE),
        foil(10.8, -6.0, -1.0, 0.15, PLATE),
    ];
    for third in 0..3u8 {
        let turn = Affine3A::from_rotation_z((f32::from(third) / 3.0 + 0.25) * TAU);
        yard.loft(turn, &vane);
        yard.loft(turn * at(-2.9, 0.0, -10.0), &gun(0.75, 8.5));
    }
}

/// A torn piece of wing on a stump of fuselage.
pub(super) fn fragment(yard: &mut Yard) {
    let stump = [
        section(-1.5, 0.3, 0.5, 0.1, DARK),
        section(-0.4, 0.9, 0.7, -0.6, STEEL),
        section(1.3, 0.6, 0.1, -0.7, DARK),
    ];
    yard.loft(Affine3A::IDENTITY, &stump);
    let wing = [
        foil(0.0, -1.1, 1.2, 0.25, PLATE),
        foil(1.2, -0.2, 1.5, 0.16, PAINT),
        foil(2.1, 0.8, 1.1, 0.05, DARK),
    ];
    yard.loft(Affine3A::from_rotation_z(0.5), &wing);
}
