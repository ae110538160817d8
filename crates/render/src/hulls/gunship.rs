//! The gunship: an armoured slab with four engines, a turret on its back, and a cannon in a pod on each side.

use glam::{Affine3A, Vec3};

use super::Fittings;
use super::loft::Yard;
use super::parts::{DARK, GLASS, LAMP, PAINT, PLATE, STEEL, at, block, engine, foil, gun, stripe, tube};

pub(super) const FITTINGS: Fittings = Fittings {
    nozzles: &[(Vec3::new(1.15, 0.0, 5.6), 0.85), (Vec3::new(4.5, -0.3, 4.7), 0.7)],
    wing_tip: Vec3::new(6.7, -1.9, 3.2),
    muzzle: Vec3::new(4.5, -0.3, -7.0),
};

pub(super) fn build(yard: &mut Yard) {
    body(yard);
    turret(yard);
    pods(yard);
}

fn body(yard: &mut Yard) {
    let slab = [
        block(-5.9, 0.9, 0.0, -0.6, DARK),
        block(-5.4, 1.4, 0.4, -0.9, PAINT),
        block(-4.2, 1.7, 0.65, -1.1, PLATE),
        block(-1.8, 1.8, 0.9, -1.2, DARK),
        block(-1.5, 1.7, 0.8, -1.1, STEEL),
        block(-0.8, 2.4, 1.2, -1.3, PLATE),
        block(2.2, 2.5, 1.3, -1.3, PAINT),
        block(3.0, 2.5, 1.3, -1.3, STEEL),
        block(4.2, 2.2, 1.0, -1.0, DARK),
    ];
    yard.loft(Affine3A::IDENTITY, &slab);
    let bridge = [
        block(-4.5, 0.6, 0.62, 0.3, GLASS),
        block(-3.6, 0.9, 1.35, 0.3, STEEL),
        block(-2.2, 0.9, 1.45, 0.3, STEEL),
        block(-0.9, 0.6, 1.2, 0.3, STEEL),
    ];
    yard.loft(Affine3A::IDENTITY, &bridge);
    yard.pair(Affine3A::from_translation(FITTINGS.nozzles[0].0), &engine(0.95, 3.6));
    yard.pair(Affine3A::IDENTITY, &stripe([1.68, 1.22, -0.8], [1.76, 1.32, 3.0]));
    yard.loft(Affine3A::IDENTITY, &stripe([-1.5, 1.02, 4.2], [1.5, 1.02, 4.2]));
}

fn turret(yard: &mut Yard) {
    let drum =
        [(1.2, 1.25, DARK), (1.45, 1.25, LAMP), (1.52, 1.2, STEEL), (2.0, 1.1, PAINT), (2.3, 0.65, PLATE)];
    yard.loft(at(0.0, 0.0, 1.2) * Affine3A::from_rotation_x(-std::f32::consts::FRAC_PI_2), &tube(8, &drum));
    yard.pair(at(0.42, 1.9, -2.9), &gun(0.24, 3.6));
}

fn pods(yard: &mut Yard) {
    let strut = [foil(2.0, -1.0, 3.4, 0.55, STEEL), foil(3.9, -0.4, 2.9, 0.42, STEEL)];
    yard.pair(at(0.0, -0.2, 0.0), &strut);
    let pod = [
        block(-3.8, 0.5, 0.5, -0.5, DARK),
        block(-3.0, 0.9, 0.95, -0.95, PAINT),
        block(-1.4, 1.0, 1.1, -1.1, LAMP),
        block(-1.25, 1.0, 1.1, -1.1, PLATE),
        block(1.6, 1.05, 1.15, -1.15, PAINT),
        block(2.3, 1.05, 1.15, -1.15, STEEL),
        block(3.5, 0.85, 0.9, -0.9, DARK),
    ];
    let place = Affine3A::from_translation(FITTINGS.muzzle.with_z(0.0));
    yard.pair(place, &pod);
    yard.pair(Affine3A::from_translation(FITTINGS.nozzles[1].0), &engine(0.76, 2.8));
    yard.pair(Affine3A::from_translation(FITTINGS.muzzle), &gun(0.55, 5.0));
    let guard = [
        foil(0.8, -1.8, 3.0, 0.24, PLATE),
        foil(2.0, -0.2, 3.2, 0.16, PAINT),
        foil(2.7, 1.2, 3.2, 0.08, LAMP),
    ];
    yard.pair(place * Affine3A::from_rotation_z(-0.63), &guard);
}
