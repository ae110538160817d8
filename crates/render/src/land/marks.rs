//! Veils that are laid over the scene: borders, the piece that is previewed, what is pointed at, and cheap shadows.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Vec3};

use super::clay::{Clay, Vertex, around, coat, moved, paint, v};
use super::house::HALF;
use super::{Border, Figure, Land, Piece, house, sun};

/// A veil's glow is its opacity.
pub(super) fn border(clay: &mut Clay, border: &Border, distance: f32) {
    let (half, tint) = (border.half, paint(border.colour));
    for side in 0..4u8 {
        clay.within(moved(border.centre) * Affine3A::from_rotation_y(f32::from(side) * FRAC_PI_2), |clay| {
            let high = 0.25 + (0.004 * distance).min(0.5);
            let fence = clay.within(Affine3A::IDENTITY, |clay| {
                clay.panel(v(0.0, high, half), [half, high], tint.glowing(0.4))
            });
            fence[2..].iter_mut().for_each(|vertex| vertex.glow = 0);
            clay.mat(v(0.0, 0.04, half), [half, 0.07], tint.glowing(0.85));
            let edge = f32::from(border.cells) * HALF;
            for line in (0..=border.cells).filter(|_| border.cells > 0 && side < 2) {
                clay.mat(
                    v(0.0, 0.05, f32::from(line) * 2.0 * HALF - edge),
                    [edge, 0.04],
                    coat(0xffffff).glowing(0.5),
                );
            }
        });
    }
}

/// The stakes at a site's corners, which are solid.
pub(super) fn stakes(clay: &mut Clay, border: &Border) {
    for corner in [v(1.0, 0.0, 1.0), v(-1.0, 0.0, 1.0), v(1.0, 0.0, -1.0), v(-1.0, 0.0, -1.0)] {
        let foot = border.centre + corner * border.half;
        clay.lathe(foot, 4, &[(0.11, -0.3), (0.07, 1.1)], coat(0xd8d8d0).smooth());
        clay.lathe(
            foot,
            4,
            &[(0.0, 1.0), (0.17, 1.3), (0.0, 1.65)],
            paint(border.colour).glowing(0.65).smooth(),
        );
    }
}

pub(super) fn preview(clay: &mut Clay, (piece, is_allowed): (Piece, bool), time: f32) {
    let tint = if is_allowed { v(0.3, 1.0, 0.5) } else { v(1.0, 0.22, 0.18) };
    // Lifted, so that it shows over a piece that is already there.
    for vertex in clay.within(moved(Vec3::Y * 0.02), |clay| house::model(clay, &[piece], true)) {
        let normal = vertex.normal();
        vertex.position += normal * 0.01;
        vertex.recolour(|_| tint * (0.8 + 0.2 * normal.dot(sun())));
        vertex.glow = (72.0 + 12.0 * (time * 4.0).sin()) as u8;
    }
}

/// Brackets at the corners of a box.
pub(super) fn highlight(clay: &mut Clay, [low, high]: [Vec3; 2], time: f32) {
    let (centre, half) = (low.midpoint(high), (high - low) / 2.0 + 0.1);
    let white = coat(0xfff0c0).glowing(0.7 + 0.15 * (time * 5.0).sin());
    for bits in 0..8 {
        let side = Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }));
        for axis in Vec3::AXES {
            let arm = axis * (half.dot(axis) * 0.3).min(0.2);
            clay.block(centre + side * (half - arm), arm + 0.014, white);
        }
    }
}

/// A soft shadow that leans away from the sun, for a preset whose shadow map holds only what stands still.
pub(super) fn blot(clay: &mut Clay, land: &Land, figure: &Figure) {
    let (terrain, away) = (&land.island.terrain, -sun().with_y(0.0).normalize());
    let (girth, first) = (figure.girth(), clay.vertices.len() as u32);
    // On a floor it lies at the feet; over the ground it follows the slope.
    let is_on_floor = figure.leap < 0.05 && figure.feet.y > terrain.height(figure.feet) + 0.15;
    let mut add = |offset: Vec3, opacity: f32| {
        let at = figure.feet + offset;
        let at = at.with_y(if is_on_floor { at.y } else { terrain.height(at) } + 0.07);
        clay.vertices.push(Vertex::new(at, Vec3::Y, coat(0x0c1424).glowing(opacity)));
    };
    add(away * 0.25, 0.62);
    for out in (0..8u8).map(|corner| around(f32::from(corner) / 8.0)) {
        add(out * girth * 1.15 + away * 1.5 * out.dot(away).max(0.0), 0.0);
    }
    clay.indices.extend((0..8).flat_map(|corner| [first, first + 1 + corner, first + 1 + (corner + 1) % 8]));
}
