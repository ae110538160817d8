//! What stands in the open: paving, the pad, the fountain, lamps, the board and ruins.

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};

use super::clay::{Clay, Coat, around, coat, moved, paint, posed, v};
use super::grain::Grain;
use super::scene::stance;
use super::{Island, Structure, StructureKind, halls};
use crate::dice::Dice;

pub(super) const STONE: Coat = coat(0xb4aca0).of(Grain::Bricks);
pub(super) const IRON: Coat = coat(0x3c4452);
pub(super) const TIMBER: Coat = coat(0x6c4c34);
pub(super) const AMBER: Coat = coat(0xffc470).glowing(0.85);
pub(super) const CYAN: Coat = coat(0x58dcff).glowing(0.8);
const FLAGS: Coat = coat(0xb0a28c).of(Grain::Paving);

/// From a pad's middle to its ship, whose belly is above a walker's head.
pub(super) const BERTH: Vec3 = v(14.0, 3.9, 0.0);

/// The roads and squares, each as the places within a radius of a line.
pub(super) struct Paving(Vec<([Vec3; 2], f32)>);

impl Paving {
    pub(super) fn new(structures: &[Structure]) -> Self {
        let find = |kind| structures.iter().find(|structure| structure.kind == kind).map(|it| it.at);
        let mut roads = Vec::new();
        if let Some(pad) = find(StructureKind::Pad) {
            roads.extend([([pad; 2], 10.0), ([pad, pad + BERTH.with_y(0.0)], 4.5)]);
            for structure in structures {
                let Some(square) = find(StructureKind::Fountain) else { break };
                let door = stance(structure.at, structure.turns)
                    .transform_point3(Vec3::NEG_Z * structure.size.z / 2.0);
                let avenue = door.with_x(square.x);
                match structure.kind {
                    StructureKind::Fountain => roads.extend([([square; 2], 14.0), ([square, pad], 3.6)]),
                    StructureKind::Hall => roads.push(([square, door], 4.6)),
                    StructureKind::Pad | StructureKind::Lamp | StructureKind::Ruin => {}
                    StructureKind::Home if structure.turns % 2 == 0 => {
                        let corner = door.with_z(if door.z < -25.0 { -22.0 } else { square.z });
                        roads.extend([([door, corner], 1.3), ([corner, corner.with_x(square.x)], 1.3)]);
                    }
                    StructureKind::Home | StructureKind::Board => roads.push(([door, avenue], 1.3)),
                    _ => roads.extend([([door, avenue], 2.2), ([door; 2], 4.6)]),
                }
            }
        }
        Self(roads)
    }

    pub(super) fn holds(&self, place: Vec2) -> bool {
        self.0.iter().any(|&([from, to], radius)| {
            let (offset, line) = (place - from.xz(), (to - from).xz());
            offset.distance(line * (offset.dot(line) / line.length_squared().max(0.01)).clamp(0.0, 1.0))
                < radius + 0.4
        })
    }

    /// The stones come before the kerbs that they mostly hide.
    pub(super) fn model(&self, clay: &mut Clay) {
        for (wider, lift, coat) in [(0.0, 0.04, FLAGS), (0.35, 0.02, coat(0x7c7468).of(Grain::Plaster))] {
            for &([from, to], radius) in &self.0 {
                let (along, count) = ((to - from).normalize_or(Vec3::X), if radius > 4.0 { 12u8 } else { 4 });
                let corners = (0..2 * count).map(|corner| {
                    let out = around((f32::from(corner) + 0.5) / f32::from(2 * count));
                    let end = if corner < count { to } else { from };
                    end + (along * -out.z + along.cross(Vec3::Y) * out.x) * (radius + wider) + Vec3::Y * lift
                });
                clay.face(&corners.collect::<Vec<_>>(), coat);
            }
        }
    }
}

pub(super) fn model(clay: &mut Clay, island: &Island, structure: &Structure) {
    let dice = &mut Dice::new(structure.at.x.to_bits(), structure.at.z.to_bits());
    clay.within(stance(structure.at, structure.turns), |clay| match structure.kind {
        StructureKind::Pad => pad(clay, structure.size),
        StructureKind::Fountain => fountain(clay, structure.size),
        StructureKind::Lamp => lamp(clay, structure.size.y),
        StructureKind::Board => board(clay, structure.size),
        StructureKind::Ruin => ruin(clay, island, structure.size, dice),
        kind => halls::model(clay, kind, structure.size, dice),
    });
}

fn pad(clay: &mut Clay, size: Vec3) {
    let (radius, top, deck) = (size.x / 2.0, size.y, coat(0x646c7c).of(Grain::Plaster));
    let rings = [
        (1.0, IRON),
        (0.96, coat(0xe0b040)),
        (0.93, deck),
        (0.62, CYAN.glowing(0.5)),
        (0.605, deck.times(0.85)),
        (0.2, coat(0xc8ccd0)),
        (0.17, deck),
        (0.0, deck),
    ];
    clay.lathe(Vec3::ZERO, 24, &[(radius + 0.3, -0.1), (radius, top)], IRON);
    for pair in rings.windows(2) {
        clay.lathe(Vec3::ZERO, 24, &[(pair[0].0 * radius, top), (pair[1].0 * radius, top)], pair[0].1);
    }
    for eighth in 0..8u8 {
        clay.within(Affine3A::from_rotation_y(f32::from(eighth) * std::f32::consts::FRAC_PI_4), |clay| {
            clay.post(v(0.0, top, radius * 0.98), v(0.25, 0.05, 0.1), CYAN);
            let arrow = [v(-0.5, 0.0, 0.8), v(0.5, 0.0, 0.8), Vec3::ZERO];
            clay.face(&arrow.map(|corner| corner + v(0.0, top + 0.01, radius * 0.72)), coat(0xc8ccd0));
        });
    }
    // The ship is a hull, which casts no shadow. This keel inside it does.
    clay.within(moved(BERTH), |clay| {
        clay.sheet([v(0.0, -0.1, -6.0), v(-1.6, -0.1, 3.0), v(1.6, -0.1, 3.0)], IRON);
        for foot in [v(0.0, 0.0, -4.2), v(-3.0, 0.0, 2.6), v(3.0, 0.0, 2.6)] {
            let (knee, foot) = (foot - Vec3::Y * 1.9, foot - Vec3::Y * BERTH.y);
            clay.limb([knee, (knee * 0.55).with_y(-0.2)], [0.2, 0.28], 5, IRON);
            clay.limb([foot, knee + Vec3::Y * 0.2], [0.1, 0.12], 5, coat(0xb8c0c8));
            clay.lathe(foot, 6, &[(0.6, 0.0), (0.5, 0.16), (0.0, 0.35)], IRON);
        }
    });
}

fn fountain(clay: &mut Clay, size: Vec3) {
    let (radius, rim, marble) = (size.x / 2.0, size.y, coat(0xd4d0c4).of(Grain::Plaster));
    let water = coat(0x48b4d0).glowing(0.12).of(Grain::Water);
    clay.lathe(
        Vec3::ZERO,
        24,
        &[(radius + 2.6, 0.05), (radius + 2.2, 0.05)],
        coat(0x8c5c48).of(Grain::Paving),
    );
    clay.lathe(Vec3::ZERO, 12, &[(radius, 0.0), (radius - 0.1, rim - 0.2)], STONE);
    let lip = [
        (radius - 0.1, rim - 0.2),
        (radius + 0.08, rim - 0.17),
        (radius + 0.08, rim),
        (radius - 0.45, rim),
        (radius - 0.45, rim - 0.2),
    ];
    clay.lathe(Vec3::ZERO, 12, &lip, marble);
    clay.lathe(Vec3::ZERO, 12, &[(radius - 0.4, rim - 0.12), (0.0, rim - 0.12)], water);
    let stem = [
        (0.9, 0.7),
        (0.45, 1.2),
        (0.35, 1.9),
        (1.5, 2.4),
        (1.55, 2.55),
        (0.3, 2.5),
        (0.2, 3.2),
        (0.55, 3.5),
        (0.0, 3.55),
    ];
    clay.lathe(Vec3::ZERO, 8, &stem, marble);
    clay.lathe(Vec3::ZERO, 5, &[(0.0, 3.75), (0.42, 4.4), (0.0, 5.4)], CYAN.glowing(0.6));
}

fn lamp(clay: &mut Clay, height: f32) {
    clay.lathe(
        Vec3::ZERO,
        6,
        &[(0.24, 0.0), (0.18, 0.7), (0.08, 0.9), (0.06, height - 0.7), (0.2, height - 0.6)],
        IRON,
    );
    clay.lathe(Vec3::Y * height, 6, &[(0.16, -0.6), (0.26, -0.1)], AMBER);
    clay.lathe(Vec3::Y * height, 6, &[(0.0, -0.1), (0.42, -0.1), (0.08, 0.18), (0.0, 0.5)], IRON);
    clay.block(v(0.4, height - 0.95, 0.0), v(0.42, 0.025, 0.025), IRON);
    let banner = [
        v(0.16, -0.98, 0.0),
        v(0.16, -2.0, 0.0),
        v(0.46, -2.3, 0.0),
        v(0.76, -2.0, 0.0),
        v(0.76, -0.98, 0.0),
    ];
    clay.sheet(banner.map(|corner| corner + Vec3::Y * height), coat(0x2c84a8));
}

fn board(clay: &mut Clay, size: Vec3) {
    let (half, gold) = (size / 2.0, coat(0xffcc50).glowing(0.55));
    clay.post(Vec3::Y * half.y, half, coat(0x8c6844).of(Grain::Planks));
    clay.block(Vec3::Y * size.y, v(half.x + 0.3, 0.1, half.z + 0.35), coat(0x2c7088));
    clay.panel(v(0.0, 1.9, -half.z - 0.02), [half.x - 0.3, 1.05], coat(0x142838).glowing(0.2));
    for row in 0..5u8 {
        let (at, length) =
            (v(0.0, 2.65 - 0.38 * f32::from(row), -half.z - 0.04), 0.9 - 0.13 * f32::from(row * 3 % 4));
        clay.panel(at + Vec3::X * (1.7 - length), [length, 0.06], CYAN.glowing(0.45));
        (0..5 - row / 2)
            .for_each(|star| clay.panel(at - Vec3::X * (0.6 + 0.27 * f32::from(star)), [0.08, 0.08], gold));
    }
}

fn ruin(clay: &mut Clay, island: &Island, size: Vec3, dice: &mut Dice) {
    let (half, rune) = (size / 2.0, coat(0x70ffd8).glowing(0.75));
    let stone = paint(island.climate.palette().rock.lerp(v(0.36, 0.4, 0.46), 0.7)).of(Grain::Rock);
    clay.post(Vec3::Y * (half.y - 1.0), half + Vec3::Y, stone);
    for back in [0.0, std::f32::consts::PI] {
        clay.within(Affine3A::from_rotation_y(back), |clay| {
            clay.panel(v(0.0, half.y + 0.4, -half.z - 0.02), [0.04, half.y - 1.0], rune);
            for line in 0..11u8 {
                let at = v(dice.between(-0.45, 0.45), 1.6 + 0.62 * f32::from(line), -half.z - 0.02);
                clay.panel(at, [dice.between(0.15, 0.45), 0.05], rune);
                clay.panel(at + v(0.3f32.copysign(at.x), 0.15, 0.0), [0.05, 0.15], rune);
            }
        });
    }
    // What is left of its top hangs in the air, and its court lies low enough to walk over.
    for shard in 0..4u8 {
        let at = dice.scatter() * v(0.9, 0.1, 0.5) + Vec3::Y * (size.y + 0.9 + 0.95 * f32::from(shard));
        clay.within(posed(at, Quat::from_scaled_axis(dice.scatter())), |clay| {
            clay.block(
                Vec3::ZERO,
                v(0.8, 0.4, 0.55) * (1.0 - 0.2 * f32::from(shard)),
                if shard == 3 { rune } else { stone },
            );
        });
    }
    for slab in 0..26u8 {
        let at = around(f32::from(slab) * 0.382) * (2.6 + 0.28 * f32::from(slab));
        let ground = island.terrain.height(clay.locate(at)) - clay.locate(Vec3::ZERO).y;
        let turn = Quat::from_scaled_axis(dice.scatter() * v(0.12, 3.0, 0.12));
        clay.within(posed(at.with_y(ground - 0.35), turn), |clay| {
            clay.post(Vec3::ZERO, v(dice.between(0.5, 1.1), 0.5, dice.between(0.4, 0.7)), stone.times(1.2));
        });
    }
}
