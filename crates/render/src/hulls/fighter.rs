//! The fighter: a needle nose, twin engines, drooped wings with a gun at each tip, and canted fins.

use glam::{Affine3A, Vec3};

use super::Fittings;
use super::loft::Yard;
use super::parts::{DARK, GLASS, LAMP, PAINT, PLATE, STEEL, at, block, engine, foil, gun, section, stripe};

pub(super) const FITTINGS: Fittings = Fittings {
    nozzles: &[(Vec3::new(1.65, 0.0, 4.5), 0.86)],
    wing_tip: Vec3::new(5.9, -0.85, 3.7),
    muzzle: Vec3::new(5.9, -0.85, -2.3),
};

pub(super) fn build(yard: &mut Yard) {
    body(yard);
    engines(yard);
    wings(yard);
}

fn body(yard: &mut Yard) {
    let fuselage = [
        section(-6.9, 0.06, -0.2, -0.28, STEEL),
        section(-5.7, 0.36, 0.02, -0.42, PAINT),
        section(-4.7, 0.56, 0.18, -0.5, PLATE),
        section(-2.6, 0.85, 0.45, -0.62, PLATE),
        section(-0.4, 1.15, 0.72, -0.68, PLATE),
        section(1.3, 1.25, 0.8, -0.66, STEEL),
        section(1.7, 1.25, 0.78, -0.64, PLATE),
        section(3.2, 1.05, 0.55, -0.5, STEEL),
        section(4.3, 0.55, 0.2, -0.25, DARK),
    ];
    yard.loft(Affine3A::IDENTITY, &fuselage);
    let canopy = [
        section(-4.0, 0.12, 0.3, 0.1, GLASS),
        section(-2.7, 0.48, 0.92, 0.2, GLASS),
        section(-1.5, 0.58, 1.18, 0.3, DARK),
        section(-1.35, 0.58, 1.19, 0.3, GLASS),
        section(-0.6, 0.55, 1.17, 0.3, STEEL),
        section(0.2, 0.46, 1.12, 0.3, PAINT),
        section(2.4, 0.3, 0.95, 0.3, STEEL),
        section(3.7, 0.14, 0.5, 0.2, LAMP),
    ];
    yard.loft(Affine3A::IDENTITY, &canopy);
    yard.pair(Affine3A::IDENTITY, &stripe([0.57, -0.24, -4.7], [1.16, -0.16, -0.4]));
    let canard = [
        foil(0.5, -4.3, -2.7, 0.09, PLATE),
        foil(1.5, -3.3, -2.5, 0.05, PAINT),
        foil(2.0, -2.7, -2.4, 0.03, PAINT),
    ];
    yard.pair(Affine3A::from_translation(Vec3::NEG_Y * 0.15), &canard);
}

fn engines(yard: &mut Yard) {
    let place = Affine3A::from_translation(FITTINGS.nozzles[0].0.with_z(0.0));
    yard.pair(place * at(0.0, 0.0, 4.5), &engine(0.88, 5.9));
    let scoop = [
        block(-0.7, 0.3, 0.85, 0.6, DARK),
        block(-0.2, 0.38, 1.08, 0.6, STEEL),
        block(1.2, 0.3, 0.9, 0.6, STEEL),
    ];
    yard.pair(place, &scoop);
    let fin = [
        foil(0.7, 0.9, 3.5, 0.12, PLATE),
        foil(1.9, 2.6, 4.1, 0.08, PAINT),
        foil(2.6, 3.5, 4.45, 0.05, LAMP),
        foil(2.7, 3.7, 4.5, 0.04, LAMP),
    ];
    yard.pair(place * Affine3A::from_rotation_z(1.15), &fin);
}

fn wings(yard: &mut Yard) {
    let droop = Affine3A::from_rotation_z(-0.143);
    let wing = [
        foil(0.8, -2.4, 3.2, 0.26, STEEL),
        foil(2.7, -0.4, 3.2, 0.24, PLATE),
        foil(3.8, 0.35, 3.15, 0.19, LAMP),
        foil(3.9, 0.42, 3.16, 0.19, PAINT),
        foil(4.8, 1.0, 3.3, 0.14, PLATE),
        foil(5.05, 1.15, 3.33, 0.13, PAINT),
        foil(5.3, 1.3, 3.36, 0.12, PLATE),
        foil(5.9, 1.7, 3.45, 0.09, PLATE),
    ];
    yard.pair(droop, &wing);
    yard.pair(droop, &stripe([2.6, 0.0, 3.22], [5.5, 0.0, 3.42]));
    yard.pair(Affine3A::from_translation(FITTINGS.muzzle), &gun(0.28, 6.0));
}
