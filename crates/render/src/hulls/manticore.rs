//! The manticore: a squat, plated body between two claws that hold its guns, under a tail that arches to a sting.

use glam::{Affine3A, Vec3};

use super::Fittings;
use super::loft::Yard;
use super::parts::{
    DARK, Finish, GLASS, LAMP, PAINT, PLATE, Rib, STEEL, at, engine, foil, gun, ring, section, stripe,
};

pub(super) const FITTINGS: Fittings = Fittings {
    nozzles: &[(Vec3::new(1.55, -0.35, 4.3), 0.8)],
    wing_tip: Vec3::new(4.3, -1.45, 3.3),
    muzzle: Vec3::new(3.0, -0.45, -4.7),
};

pub(super) fn build(yard: &mut Yard) {
    body(yard);
    claws(yard);
    tail(yard);
}

fn body(yard: &mut Yard) {
    let head = [
        section(-4.3, 0.35, -0.15, -0.4, DARK),
        section(-3.7, 0.8, 0.15, -0.6, PAINT),
        section(-2.9, 1.15, 0.4, -0.75, PLATE),
        section(-1.2, 1.55, 0.7, -0.9, STEEL),
        section(3.4, 0.9, 0.5, -0.7, DARK),
    ];
    yard.loft(Affine3A::IDENTITY, &head);
    // Each plate of the back laps over the next, with light in the gap.
    for (z, half_width, top) in [(-1.1, 1.85, 1.15), (0.15, 1.7, 1.2), (1.4, 1.4, 1.1)] {
        let shell = [
            section(z, half_width * 0.8, top - 0.35, -0.2, STEEL),
            section(z + 0.75, half_width * 0.96, top - 0.06, -0.25, PAINT),
            section(z + 1.1, half_width, top, -0.25, DARK),
            section(z + 1.12, half_width * 0.88, top - 0.2, -0.2, LAMP),
            section(z + 1.22, half_width * 0.85, top - 0.26, -0.2, DARK),
        ];
        yard.loft(Affine3A::IDENTITY, &shell);
    }
    let canopy = [
        section(-3.6, 0.2, 0.25, 0.0, GLASS),
        section(-2.6, 0.6, 0.88, 0.1, GLASS),
        section(-1.6, 0.72, 1.08, 0.2, DARK),
        section(-0.7, 0.6, 1.0, 0.2, DARK),
    ];
    yard.loft(Affine3A::IDENTITY, &canopy);
    yard.pair(Affine3A::IDENTITY, &stripe([0.42, -0.05, -4.05], [1.1, 0.16, -2.8]));
    let fang = [
        ([0.55, -0.5, -3.6], 0.26, STEEL),
        ([0.7, -0.65, -4.5], 0.18, STEEL),
        ([0.3, -0.8, -5.2], 0.02, STEEL),
    ];
    yard.pair(Affine3A::IDENTITY, &limb(Vec3::Y, 1.0, &fang));
    yard.pair(Affine3A::from_translation(FITTINGS.nozzles[0].0), &engine(0.82, 3.9));
    let leg = [
        foil(1.6, -0.3, 2.2, 0.2, STEEL),
        foil(2.9, 0.7, 2.5, 0.16, PLATE),
        foil(3.6, 1.5, 2.8, 0.12, LAMP),
        foil(3.7, 1.62, 2.85, 0.12, PAINT),
        foil(4.55, 3.1, 3.5, 0.04, PAINT),
    ];
    yard.pair(Affine3A::from_rotation_z(-0.32), &leg);
}

fn claws(yard: &mut Yard) {
    let arm = [
        ([1.2, -0.3, -1.3], 0.5, DARK),
        ([2.2, -0.2, -0.6], 0.42, STEEL),
        ([3.2, -0.2, -0.3], 0.62, STEEL),
        ([3.6, -0.3, -0.9], 0.5, DARK),
        ([3.4, -0.4, -1.7], 0.4, DARK),
    ];
    let hand = [
        ([3.4, -0.45, -1.4], 0.5, PLATE),
        ([3.3, -0.45, -2.0], 1.1, PAINT),
        ([3.25, -0.45, -2.55], 1.25, LAMP),
        ([3.25, -0.45, -2.65], 1.25, PLATE),
        ([3.2, -0.45, -3.3], 1.1, DARK),
    ];
    let outer = [
        ([3.75, -0.45, -3.0], 0.66, PLATE),
        ([3.9, -0.45, -4.1], 0.58, PAINT),
        ([3.5, -0.45, -5.2], 0.36, STEEL),
        ([2.6, -0.45, -6.0], 0.02, STEEL),
    ];
    let inner = [
        ([2.6, -0.45, -3.0], 0.46, PLATE),
        ([2.15, -0.45, -4.0], 0.36, STEEL),
        ([2.3, -0.45, -5.1], 0.02, STEEL),
    ];
    for (joints, flatness) in [(&arm[..], 0.85), (&hand, 0.6), (&outer, 0.7), (&inner, 0.8)] {
        yard.pair(Affine3A::IDENTITY, &limb(Vec3::Y, flatness, joints));
    }
    yard.pair(Affine3A::from_translation(FITTINGS.muzzle), &gun(0.32, 2.2));
}

fn tail(yard: &mut Yard) {
    let spine = [(0.3, 2.4), (0.5, 3.7), (1.1, 4.75), (2.05, 5.1), (2.85, 4.6), (3.2, 3.6)];
    for (pair, radius) in spine.windows(2).zip([0.72, 0.6, 0.52, 0.46, 0.4]) {
        let [from, to] = [pair[0], pair[1]].map(|(y, z)| Vec3::new(0.0, y, z));
        let profile =
            [(-0.1, 0.6, STEEL), (0.55, 1.0, PAINT), (0.8, 1.05, DARK), (0.84, 0.7, LAMP), (1.05, 0.6, DARK)];
        let joints =
            profile.map(|(along, share, finish)| (from.lerp(to, along).into(), radius * share, finish));
        yard.loft(Affine3A::IDENTITY, &limb(Vec3::X, 1.1, &joints));
    }
    let sting = [
        ([0.0, 0.0, 0.1], 0.3, STEEL),
        ([0.0, 0.05, -0.6], 0.54, PAINT),
        ([0.0, -0.02, -1.2], 0.46, LAMP),
        ([0.0, -0.1, -1.5], 0.3, STEEL),
        ([0.0, -0.4, -2.3], 0.14, LAMP),
        ([0.0, -0.95, -3.1], 0.02, LAMP),
    ];
    yard.loft(at(0.0, 3.2, 3.6), &limb(Vec3::X, 1.0, &sting));
}

/// A tube that bends about `axis` through these places and radii. It is `flatness` times as thick along that axis.
fn limb(axis: Vec3, flatness: f32, joints: &[([f32; 3], f32, Finish)]) -> Vec<Rib> {
    let place = |i: usize| Vec3::from(joints[i.min(joints.len() - 1)].0);
    let rib = |(i, &(_, radius, finish)): (usize, &([f32; 3], f32, Finish))| {
        let across = (place(i + 1) - place(i.saturating_sub(1))).cross(axis).normalize();
        let corner = |at: Vec3| place(i) + across * at.y + axis * at.x * flatness;
        (ring(6, 0.0, radius).into_iter().map(corner).collect(), finish)
    };
    joints.iter().enumerate().map(rib).collect()
}
