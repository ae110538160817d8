//! The materials and cross-sections that hulls are designed in.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3};

/// What a plate is made of.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Finish {
    albedo: Vec3,
    /// How far the instance's colour replaces the albedo.
    tinted: f32,
    glow: f32,
    gloss: f32,
}

const fn finish(albedo: [f32; 3], tinted: f32, glow: f32, gloss: f32) -> Finish {
    Finish { albedo: Vec3::from_array(albedo), tinted, glow, gloss }
}

pub(super) const PLATE: Finish = finish([0.46, 0.48, 0.52], 0.0, 0.0, 0.7);
pub(super) const STEEL: Finish = finish([0.13, 0.145, 0.18], 0.0, 0.0, 1.0);
pub(super) const DARK: Finish = finish([0.035, 0.038, 0.048], 0.0, 0.0, 0.6);
pub(super) const GLASS: Finish = finish([0.05, 0.028, 0.006], 0.0, 0.5, 2.2);
pub(super) const PAINT: Finish = finish([0.01; 3], 0.72, 0.14, 0.7);
pub(super) const LAMP: Finish = finish([1.0; 3], 0.96, 4.2, 0.0);

impl Finish {
    pub(super) fn toward(self, other: Self, share: f32) -> Self {
        let [from, to]: [[f32; 6]; 2] = [self, other].map(bytemuck::cast);
        bytemuck::cast::<[f32; 6], _>(std::array::from_fn(|i| from[i] + (to[i] - from[i]) * share))
    }
}

/// A closed outline, and the finish of the skin from it to the next rib.
pub(super) type Rib = (Vec<Vec3>, Finish);

pub(super) fn at(x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_translation(Vec3::new(x, y, z))
}

/// A regular polygon around the Z axis.
pub(super) fn ring(sides: u8, z: f32, radius: f32) -> Vec<Vec3> {
    let corner = |i| Vec2::from_angle((f32::from(i) + 0.5) / f32::from(sides) * std::f32::consts::TAU);
    (0..sides).map(|i| (corner(i) * radius).extend(z)).collect()
}

/// Round ribs, each as a place along Z and a radius.
pub(super) fn tube(sides: u8, profile: &[(f32, f32, Finish)]) -> Vec<Rib> {
    profile.iter().map(|&(z, radius, finish)| (ring(sides, z, radius), finish)).collect()
}

/// An engine that ends at Z = 0: an intake, a cowl with a glowing band, and a hollow nozzle.
pub(super) fn engine(radius: f32, length: f32) -> Vec<Rib> {
    let profile = [
        (-0.92, 0.55, DARK),
        (-1.0, 0.7, STEEL),
        (-0.9, 0.88, PAINT),
        (-0.76, 0.96, PLATE),
        (-0.32, 1.0, DARK),
        (-0.31, 0.9, LAMP),
        (-0.28, 0.9, DARK),
        (-0.27, 0.98, STEEL),
        (-0.12, 0.96, DARK),
        (0.0, 0.78, STEEL),
        (0.0, 0.64, PAINT),
        (-0.07, 0.48, LAMP),
    ];
    tube(12, &profile.map(|(z, share, finish)| (z * length, share * radius, finish)))
}

/// A gun whose muzzle is at Z = 0.
pub(super) fn gun(radius: f32, length: f32) -> Vec<Rib> {
    let profile = [
        (0.0, 0.48, STEEL),
        (0.1, 0.48, DARK),
        (0.1, 0.32, DARK),
        (0.45, 0.36, LAMP),
        (0.48, 0.6, STEEL),
        (0.56, 1.0, STEEL),
        (0.9, 1.0, DARK),
        (1.0, 0.5, LAMP),
    ];
    tube(6, &profile.map(|(z, share, finish)| (z * length, share * radius, finish)))
}

/// A cut across a body: flat above and below, with a sharp chine at its widest.
pub(super) fn section(z: f32, half_width: f32, top: f32, bottom: f32, finish: Finish) -> Rib {
    mirrored([(0.35, 1.0), (0.78, 0.76), (1.0, 0.36), (0.55, 0.0)], z, half_width, [bottom, top], finish)
}

/// A cut across a box with bevelled edges.
pub(super) fn block(z: f32, half_width: f32, top: f32, bottom: f32, finish: Finish) -> Rib {
    mirrored([(0.7, 1.0), (1.0, 0.76), (1.0, 0.24), (0.7, 0.0)], z, half_width, [bottom, top], finish)
}

fn mirrored(side: [(f32, f32); 4], z: f32, half_width: f32, [bottom, top]: [f32; 2], finish: Finish) -> Rib {
    let corner = |(x, y): (f32, f32)| Vec3::new(x * half_width, bottom + y * (top - bottom), z);
    let other = side.into_iter().rev().map(|(x, y)| (-x, y));
    (side.into_iter().chain(other).map(corner).collect(), finish)
}

/// A cut across a wing that reaches along X.
pub(super) fn foil(x: f32, front: f32, back: f32, half_thickness: f32, finish: Finish) -> Rib {
    let outline = [(0.0, 0.0), (0.22, 1.0), (0.74, 0.85), (1.0, 0.0), (0.74, -0.85), (0.22, -1.0)];
    let corner = |(along, up): (f32, f32)| Vec3::new(x, up * half_thickness, front + along * (back - front));
    (outline.map(corner).to_vec(), finish)
}

/// A thin glowing bar between two points.
pub(super) fn stripe(from: [f32; 3], to: [f32; 3]) -> Vec<Rib> {
    let (from, to) = (Vec3::from(from), Vec3::from(to));
    let (u, v) = (to - from).normalize().any_orthonormal_pair();
    [from, to].map(|end| ([u, v, -u, -v].map(|side| end + side * 0.07).to_vec(), LAMP)).to_vec()
}
