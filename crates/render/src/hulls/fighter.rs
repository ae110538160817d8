//! The fighter: a needle nose, twin engines, drooped wings with a gun at each tip, and canted fins.

use glam::{Affine3A, Vec3};

use super::loft::{DARK, Finish, GLASS, Hull, LAMP, PAINT, PLATE, Rib, STEEL, Vertex, ring};
use crate::buffers::Mesh;

pub(super) const RADIUS: f32 = 7.5;
/// Where the flames start.
pub(crate) const NOZZLES: [Vec3; 2] = [Vec3::new(1.65, 0.0, 4.5), Vec3::new(-1.65, 0.0, 4.5)];
/// Where the running lights are.
pub(crate) const WING_TIPS: [Vec3; 2] = [Vec3::new(5.9, -0.85, 3.7), Vec3::new(-5.9, -0.85, 3.7)];

pub(super) fn near() -> Mesh<Vertex> {
    let mut hull = Hull::new();
    body(&mut hull);
    engines(&mut hull);
    wings(&mut hull);
    hull.0
}

/// The same outline and colours in a sixth of the triangles.
pub(super) fn far() -> Mesh<Vertex> {
    let mut hull = Hull::new();
    let spine = [(-6.6, 0.1, PLATE), (1.0, 1.5, PLATE), (4.2, 1.3, LAMP)];
    hull.loft(Affine3A::IDENTITY, &tube(4, &spine));
    let wing = [foil(1.0, -1.2, 3.6, 0.4, PAINT), foil(6.0, 1.7, 3.5, 0.1, PAINT)];
    hull.pair(Affine3A::from_rotation_z(-0.14), &wing);
    hull.0
}

fn body(hull: &mut Hull) {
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
    hull.loft(Affine3A::IDENTITY, &fuselage);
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
    hull.loft(Affine3A::IDENTITY, &canopy);
    let canard = [
        foil(0.5, -4.3, -2.7, 0.09, PLATE),
        foil(1.5, -3.3, -2.5, 0.05, PAINT),
        foil(2.0, -2.7, -2.4, 0.03, PAINT),
    ];
    hull.pair(Affine3A::from_translation(Vec3::NEG_Y * 0.15), &canard);
}

fn engines(hull: &mut Hull) {
    let nacelle = [
        (-0.9, 0.45, DARK),
        (-1.4, 0.58, STEEL),
        (-0.8, 0.74, PAINT),
        (-0.1, 0.8, PLATE),
        (1.5, 0.86, PLATE),
        (2.8, 0.84, DARK),
        (2.85, 0.72, LAMP),
        (3.0, 0.72, DARK),
        (3.05, 0.82, STEEL),
        (3.8, 0.8, DARK),
        (4.5, 0.62, STEEL),
        (4.5, 0.52, LAMP),
        (4.1, 0.4, LAMP),
    ];
    let place = Affine3A::from_translation(NOZZLES[0].with_z(0.0));
    hull.pair(place, &tube(10, &nacelle));
    let fin = [
        foil(0.7, 0.9, 3.5, 0.12, PLATE),
        foil(1.9, 2.6, 4.1, 0.08, PAINT),
        foil(2.6, 3.5, 4.45, 0.05, LAMP),
        foil(2.7, 3.7, 4.5, 0.04, LAMP),
    ];
    hull.pair(place * Affine3A::from_rotation_z(1.15), &fin);
}

fn wings(hull: &mut Hull) {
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
    hull.pair(droop, &wing);
    let gun = [
        (-2.2, 0.12, STEEL),
        (-1.7, 0.12, DARK),
        (-1.7, 0.08, DARK),
        (0.3, 0.1, STEEL),
        (0.9, 0.27, STEEL),
        (3.1, 0.27, DARK),
        (3.7, 0.13, LAMP),
    ];
    hull.pair(Affine3A::from_translation(WING_TIPS[0].with_z(0.0)), &tube(6, &gun));
}

/// Round ribs, each as a place along Z and a radius.
fn tube(sides: u8, profile: &[(f32, f32, Finish)]) -> Vec<Rib> {
    profile.iter().map(|&(z, radius, finish)| (ring(sides, z, radius), finish)).collect()
}

/// A cut across the body: flat above and below, with a sharp chine at its widest.
fn section(z: f32, half_width: f32, top: f32, bottom: f32, finish: Finish) -> Rib {
    let side = [(0.35, 1.0), (0.78, 0.76), (1.0, 0.36), (0.55, 0.0)];
    let corner = |(x, y): (f32, f32)| Vec3::new(x * half_width, bottom + y * (top - bottom), z);
    let mirrored = side.into_iter().rev().map(|(x, y)| (-x, y));
    (side.into_iter().chain(mirrored).map(corner).collect(), finish)
}

/// A cut across a wing that reaches along X.
fn foil(x: f32, front: f32, back: f32, half_thickness: f32, finish: Finish) -> Rib {
    let outline = [(0.0, 0.0), (0.22, 1.0), (0.74, 0.85), (1.0, 0.0), (0.74, -0.85), (0.22, -1.0)];
    let corner = |(along, up): (f32, f32)| Vec3::new(x, up * half_thickness, front + along * (back - front));
    (outline.map(corner).to_vec(), finish)
}
