//! The scout: a dart around one large engine, with wings that sweep forward and a tail of three blades.

use glam::{Affine3A, Vec3};

use super::Fittings;
use super::loft::Yard;
use super::parts::{DARK, GLASS, LAMP, PAINT, PLATE, STEEL, at, engine, foil, gun, section, stripe};

pub(super) const FITTINGS: Fittings = Fittings {
    nozzles: &[(Vec3::new(0.0, 0.05, 4.9), 1.15)],
    wing_tip: Vec3::new(4.85, 0.75, -1.6),
    muzzle: Vec3::new(0.95, -0.45, -5.0),
};

pub(super) fn build(yard: &mut Yard) {
    body(yard);
    wings(yard);
}

fn body(yard: &mut Yard) {
    let fuselage = [
        section(-7.8, 0.03, -0.14, -0.2, LAMP),
        section(-7.2, 0.14, -0.05, -0.26, PAINT),
        section(-5.2, 0.45, 0.18, -0.42, PLATE),
        section(-2.6, 0.8, 0.45, -0.55, PLATE),
        section(-0.2, 1.05, 0.62, -0.62, STEEL),
        section(1.6, 0.9, 0.6, -0.6, STEEL),
    ];
    yard.loft(Affine3A::IDENTITY, &fuselage);
    let canopy = [
        section(-4.6, 0.1, 0.28, 0.1, GLASS),
        section(-3.2, 0.42, 0.86, 0.2, GLASS),
        section(-1.9, 0.52, 1.08, 0.3, DARK),
        section(-1.7, 0.52, 1.1, 0.3, PAINT),
        section(0.4, 0.4, 1.22, 0.3, STEEL),
        section(1.6, 0.2, 1.25, 0.3, STEEL),
    ];
    yard.loft(Affine3A::IDENTITY, &canopy);
    yard.loft(Affine3A::from_translation(FITTINGS.nozzles[0].0), &engine(1.18, 5.2));
    yard.pair(Affine3A::from_translation(FITTINGS.muzzle), &gun(0.22, 4.6));
    yard.pair(Affine3A::IDENTITY, &stripe([0.46, -0.2, -5.2], [1.06, -0.17, -0.2]));
}

fn wings(yard: &mut Yard) {
    let lift = at(0.0, -0.1, 0.0) * Affine3A::from_rotation_z(0.17);
    let wing = [
        foil(0.8, 0.2, 4.0, 0.22, STEEL),
        foil(1.9, 0.7, 3.3, 0.19, PLATE),
        foil(3.1, -0.4, 1.9, 0.14, LAMP),
        foil(3.2, -0.5, 1.78, 0.14, PAINT),
        foil(4.3, -1.7, 0.3, 0.1, PLATE),
        foil(4.7, -3.4, -0.3, 0.09, PAINT),
        foil(4.95, -4.6, -1.4, 0.04, PAINT),
    ];
    yard.pair(lift, &wing);
    yard.pair(lift, &stripe([1.9, 0.0, 3.32], [4.7, 0.0, -0.26]));
    let blade = [
        foil(1.0, 1.4, 3.9, 0.12, PLATE),
        foil(2.0, 3.3, 4.9, 0.08, PAINT),
        foil(2.85, 4.9, 5.7, 0.04, LAMP),
        foil(3.0, 5.2, 5.85, 0.03, LAMP),
    ];
    yard.loft(Affine3A::from_rotation_z(std::f32::consts::FRAC_PI_2), &blade);
    yard.pair(Affine3A::from_rotation_z(-0.75), &blade);
}
