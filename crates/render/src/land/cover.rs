//! Grass, flowers and pebbles. They are drawn only near the eye, and sink into the ground further off.

use glam::{IVec2, Vec2, Vec3};

use super::clay::{Clay, Vertex, around, moved, paint, v};
use super::ground::{patches, turf};
use super::town::Paving;
use super::{Climate, Island};
use crate::dice::Dice;

/// The side of a patch, which is one mesh, in metres.
pub(super) const PATCH: f32 = 16.0;

pub(super) fn model(clay: &mut Clay, island: &Island, paving: &Paving, patch: IVec2, detail: f32) {
    let (climate, terrain, palette) = (island.climate, &island.terrain, island.climate.palette());
    let dice = &mut Dice::new(patch.x as u32, patch.y as u32);
    let lushness = [1.0, 0.9, 0.14, 0.12, 0.2][climate as usize];
    for _ in 0..(420.0 * detail * lushness) as u32 {
        let on_map = (patch.as_vec2() + Vec2::new(dice.unit(), dice.unit())) * PATCH;
        let at = v(on_map.x, 0.0, on_map.y);
        let at = at.with_y(terrain.height(at));
        let rise = [Vec3::X, Vec3::Z].map(|step| terrain.height(at + step) - at.y);
        if at.y < 1.6 || Vec2::from(rise).length() > 0.55 || paving.holds(on_map) {
            continue;
        }
        // What is mown stays under a foundation.
        let (lot, is_mown) = (dice.unit(), terrain.is_cleared(at));
        let height = if is_mown { 0.2 } else { dice.between(0.26, 0.46) * (1.0 + 0.5 * patches(at, 7)) };
        let flower = paint(palette.flowers[((patches(at, 19) + 1.0) * 2.9) as usize % 3]).smooth();
        let is_lit = matches!(climate, Climate::Forest | Climate::Volcanic);
        let vertices = clay.within(moved(at), |clay| {
            if lot < 0.025 / lushness {
                let size = dice.between(0.1, 0.26);
                clay.rough_lathe(
                    moved(Vec3::ZERO),
                    5,
                    &[(size, -0.05), (size * 0.7, size * 0.55), (0.0, size * 0.7)],
                    paint(palette.rock * 1.15),
                    Some((dice, 0.2)),
                );
            } else if lot > 0.9 - 0.14 * patches(at, 13) && !is_mown && climate != Climate::Tundra {
                let head = Vec3::Y * height;
                clay.limb([Vec3::ZERO, head], [0.02, 0.0], 3, paint(palette.turf[2]).smooth());
                match is_lit {
                    true => {
                        clay.lathe(head, 4, &[(0.0, -0.05), (0.085, -0.04), (0.0, 0.06)], flower.glowing(0.6))
                    }
                    false => {
                        clay.lathe(head, 5, &[(0.0, -0.06), (0.07, 0.0), (0.0, 0.02)], flower.glowing(0.2))
                    }
                }
            } else {
                tuft(clay, climate, dice, height);
            }
        });
        for vertex in vertices {
            (vertex.sway, vertex.sinks) = (((vertex.position.y - at.y).max(0.0) * 127.0) as i8, 255);
        }
    }
}

/// Its blades are lit as the ground is, so that they melt into it.
fn tuft(clay: &mut Clay, climate: Climate, dice: &mut Dice, height: f32) {
    let at = clay.locate(Vec3::ZERO);
    let root = turf(climate, at);
    let tip = match climate {
        Climate::Meadow => root * 1.22 + v(0.05, 0.03, 0.0),
        Climate::Forest => root * 1.3 + v(0.0, 0.08, 0.1),
        Climate::Desert => v(0.62, 0.58, 0.32),
        Climate::Tundra => v(0.6, 0.5, 0.38),
        Climate::Volcanic => v(0.7, 0.26, 0.16),
    };
    let turn = dice.unit();
    for blade in 0..4u8 {
        let (out, first) = (around(turn + f32::from(blade) * 0.27), clay.vertices.len() as u32);
        let (foot, across) =
            (at + out * dice.between(0.03, 0.22) - Vec3::Y * 0.04, around(dice.unit()) * 0.05);
        let top = foot + (out * 0.4 + Vec3::Y) * height * dice.between(0.7, 1.15);
        let corners = [(foot - across, root * 0.88), (foot + across, root * 0.88), (top, tip)];
        clay.vertices.extend(corners.map(|(at, colour)| Vertex::new(at, Vec3::Y, paint(colour))));
        clay.indices.extend([0, 1, 2, 1, 0, 2].map(|index| first + index));
    }
}
