//! The ways out of the belt. Each lies along Z, and is open in the middle.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec3};

use super::loft::Yard;
use super::parts::{DARK, LAMP, PAINT, PLATE, STEEL, at, block, ring, tube};

/// The radii that they are built at.
pub(crate) const STATION_RADIUS: f32 = 45.0;
pub(crate) const MOUTH_RADIUS: f32 = 30.0;
/// How far a mouth stands out of its asteroid's sphere, which is further than any rock does.
pub(crate) const MOUTH_LIP: f32 = 28.0;

/// A wheel with six habitats, and a mast through each.
pub(super) fn station(yard: &mut Yard) {
    for sixth in 0..6u8 {
        let turn = Affine3A::from_rotation_z(f32::from(sixth) * TAU / 6.0);
        let plates = [
            (0.0, STEEL),
            (0.14, PAINT),
            (0.2, PLATE),
            (0.48, LAMP),
            (0.52, PLATE),
            (0.8, PAINT),
            (0.86, STEEL),
            (1.0, STEEL),
        ];
        let ribs = plates.map(|(share, finish)| {
            let place = Affine3A::from_rotation_z(share * TAU / 6.0) * at(STATION_RADIUS, 0.0, 0.0);
            let corner = |corner: Vec3| place.transform_point3(Vec3::new(corner.x, 0.0, corner.y * 1.7));
            (ring(6, 0.0, 3.4).into_iter().map(corner).collect(), finish)
        });
        yard.loft(turn, &ribs);
        let habitat = [
            (-30.0, 0.3, LAMP),
            (-27.0, 0.6, STEEL),
            (-14.0, 1.2, DARK),
            (-12.0, 5.0, PLATE),
            (-6.0, 6.5, LAMP),
            (-5.0, 6.5, PAINT),
            (5.0, 6.5, LAMP),
            (6.0, 6.5, PLATE),
            (12.0, 5.0, DARK),
            (14.0, 1.2, STEEL),
            (27.0, 0.6, LAMP),
            (30.0, 0.3, LAMP),
        ];
        yard.loft(turn * at(STATION_RADIUS + 2.0, 0.0, 0.0), &tube(8, &habitat));
        let panel = [block(-9.0, 3.5, 0.3, -0.3, PAINT), block(9.0, 3.5, 0.3, -0.3, PAINT)];
        yard.loft(turn * at(STATION_RADIUS + 12.0, 0.0, 0.0), &panel);
    }
}

/// A shaft that is sunk into the rock at -Z, with a dark throat and buttresses.
pub(super) fn mouth(yard: &mut Yard) {
    let lip = MOUTH_LIP;
    let shaft = [
        (-36.0, 37.0, STEEL),
        (6.0, 33.0, PLATE),
        (lip - 9.0, 31.0, PAINT),
        (lip - 5.0, 33.0, STEEL),
        (lip, 32.0, PLATE),
        (lip, 27.5, LAMP),
        (lip - 1.0, 26.5, DARK),
        (lip - 6.0, 24.0, DARK),
        (lip - 6.5, 0.5, DARK),
    ];
    yard.loft(Affine3A::IDENTITY, &tube(12, &shaft));
    for sixth in 0..6u8 {
        let ribs = [
            block(-28.0, 8.0, 3.5, -3.5, STEEL),
            block(lip - 8.0, 4.5, 3.0, -3.0, PAINT),
            block(lip + 4.0, 3.0, 2.0, -2.0, LAMP),
            block(lip + 6.0, 1.5, 1.0, -1.0, LAMP),
        ];
        yard.loft(Affine3A::from_rotation_z(f32::from(sixth) * TAU / 6.0) * at(34.0, 0.0, 0.0), &ribs);
    }
}
