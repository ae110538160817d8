//! The town's buildings. Each fills its box up to the eaves, and has its front at -Z.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Vec3};

use super::StructureKind;
use super::clay::{Clay, Coat, around, coat, moved, shade_toward, v};
use super::grain::Grain;
use super::town::{AMBER, CYAN, IRON, STONE, TIMBER};
use crate::dice::Dice;

const WHITE: Coat = coat(0xe4dfd2).of(Grain::Plaster);
const GOLD: Coat = coat(0xe0b048);

pub(super) fn model(clay: &mut Clay, kind: StructureKind, size: Vec3, dice: &mut Dice) {
    let half = size / 2.0;
    let mut pick = |colours: [u32; 4]| coat(colours[(dice.unit() * 4.0) as usize]);
    let (wall, trim, roof) = match kind {
        StructureKind::Hall => (WHITE.of(Grain::Bricks), WHITE, coat(0x3c98a0)),
        StructureKind::Market => (coat(0xe8c888).of(Grain::Plaster), TIMBER, coat(0xc0543c)),
        StructureKind::Office => (coat(0xc8d4dc).of(Grain::Plaster), WHITE, coat(0x3c68a8)),
        StructureKind::Workshop => (coat(0xa8604a).of(Grain::Bricks), IRON, coat(0x585e6c)),
        StructureKind::Lodge => (coat(0xa07448).of(Grain::Planks), TIMBER, coat(0x4c7c4c)),
        _ => {
            let wall = pick([0xe8dcc0, 0xe0b498, 0xc0d0c0, 0xe8d090]).of(Grain::Plaster);
            (wall, TIMBER, pick([0xb85038, 0x3c8490, 0xc8783c, 0x6c5c88]))
        }
    };
    let ground = clay.locate(Vec3::ZERO).y;
    let walls = clay.within(Affine3A::IDENTITY, |clay| clay.post(Vec3::Y * half.y, half, wall));
    shade_toward(walls, [ground, ground + size.y], 0.86);
    clay.post(Vec3::Y * 0.3, v(half.x + 0.1, 0.45, half.z + 0.1), STONE.times(0.85));
    for side in 0..4u8 {
        let (wide, out) = if side % 2 == 0 { (half.x, half.z) } else { (half.z, half.x) };
        let frame = Affine3A::from_rotation_y(f32::from(side) * FRAC_PI_2) * moved(Vec3::NEG_Z * out);
        clay.within(frame, |clay| facade(clay, [wide, size.y], [trim, roof], side == 0, dice));
    }
    match kind {
        StructureKind::Hall => hall(clay, size, roof),
        StructureKind::Lodge => gable(clay, size, 4.6, [wall, trim, roof]),
        _ => gable(clay, size, 0.3 * size.x, [wall, trim, roof]),
    }
    let front = v(0.0, size.y, -half.z);
    match kind {
        StructureKind::Hall => {}
        StructureKind::Market => market(clay, half),
        StructureKind::Workshop => {
            clay.post(v(half.x - 1.6, size.y + 2.5, 0.0), v(0.8, 3.0, 0.8), wall.times(0.85));
            clay.block(v(half.x - 1.6, size.y + 5.5, 0.0), v(0.95, 0.15, 0.95), IRON);
            // A cog.
            for tooth in 0..8u8 {
                let out = around(f32::from(tooth) / 8.0);
                clay.block(front + v(out.x * 0.8, 1.2 + out.z * 0.8, -0.1), v(0.17, 0.17, 0.08), GOLD);
            }
            roundel(clay, front + Vec3::Y * 1.2, 0.6, [GOLD, coat(0xff7028).glowing(0.8)]);
        }
        StructureKind::Office => {
            let mast = v(0.0, size.y + 0.3 * size.x, 0.0);
            clay.limb([mast, mast + Vec3::Y * 5.0], [0.14, 0.05], 4, IRON);
            clay.along(
                [mast + Vec3::Y * 1.4, mast + v(0.3, 1.9, -0.5)],
                8,
                &[(0.0, 0.0), (1.2, 1.0), (0.0, 0.5)],
                WHITE,
            );
            clay.sheet([v(0.0, 4.9, 0.0), v(0.0, 3.9, 0.0), v(2.0, 4.3, 0.8)].map(|at| mast + at), GOLD);
            roundel(clay, front + Vec3::Y * 1.4, 0.8, [WHITE, CYAN.glowing(0.5)]);
        }
        StructureKind::Lodge => {
            for side in [-1.0, 1.0] {
                let points = [v(0.0, 1.2, -0.1), v(side * 0.9, 1.7, -0.5), v(side * 1.1, 2.7, -0.6)]
                    .map(|at| front + at);
                clay.limb([points[0], points[1]], [0.14, 0.1], 4, WHITE);
                clay.limb([points[1], points[2]], [0.1, 0.0], 4, WHITE);
                clay.limb([points[1], points[1] + v(side * 0.8, 0.3, 0.0)], [0.08, 0.0], 4, WHITE);
            }
            clay.ball(front + v(0.0, 1.0, -0.15), v(0.28, 0.45, 0.25), 5, WHITE);
        }
        _ => {
            clay.post(v(half.x * 0.5, size.y + 1.8, 1.5), v(0.45, 1.5, 0.45), STONE);
            roundel(clay, front + Vec3::Y * 1.0, 0.42, [trim, AMBER.glowing(0.35)]);
        }
    }
}

/// One wall, which looks toward -Z from Z = 0.
fn facade(
    clay: &mut Clay,
    [wide, high]: [f32; 2],
    [trim, shutter]: [Coat; 2],
    has_door: bool,
    dice: &mut Dice,
) {
    let (storeys, bays) = (((high / 3.1) as u8).clamp(1, 4), ((wide / 3.0) as u8).min(6) * 2 + 1);
    clay.post(v(wide, high / 2.0, 0.0), v(0.24, high / 2.0, 0.24), trim);
    for storey in 0..storeys {
        let floor = high * f32::from(storey) / f32::from(storeys);
        clay.block(v(0.0, floor + high / f32::from(storeys) - 0.14, 0.0), v(wide, 0.14, 0.12), trim);
        for bay in 0..bays {
            let at = v(wide * ((2.0 * f32::from(bay) + 1.0) / f32::from(bays) - 1.0), floor + 1.9, 0.0);
            if has_door && storey == 0 && bay == bays / 2 {
                clay.post(v(0.0, 1.35, 0.0), v(1.0, 1.35, 0.16), trim);
                clay.panel(v(0.0, 1.25, -0.18), [0.78, 1.22], shutter.times(0.85).of(Grain::Planks));
                clay.panel(v(0.0, 1.9, -0.2), [0.3, 0.22], AMBER.glowing(0.4));
                clay.block(v(1.35, 2.3, -0.2), v(0.1, 0.16, 0.1), AMBER);
                continue;
            }
            let pane = if dice.unit() < 0.45 { AMBER.glowing(0.42) } else { coat(0x4878a0).glowing(0.15) };
            clay.panel(at - Vec3::Z * 0.03, [0.98, 0.66], shutter.of(Grain::Planks));
            clay.panel(at - Vec3::Z * 0.05, [0.6, 0.76], trim);
            for side in [-0.27, 0.27] {
                clay.panel(at + v(side, 0.0, -0.07), [0.23, 0.66], pane);
            }
            if has_door {
                clay.block(at + v(0.0, -0.88, -0.14), v(0.72, 0.12, 0.16), trim);
                let bloom =
                    coat([0xe8586a, 0x5c9c44, 0xffcf50][usize::from(bay + storey) % 3]).of(Grain::Leaves);
                clay.lump(at + v(0.0, -0.7, -0.18), v(0.7, 0.18, 0.18), 5, bloom, Some((dice, 0.2)));
            }
        }
    }
    for end in [-0.86, 0.8].into_iter().filter(|_| dice.unit() < 0.7).collect::<Vec<_>>() {
        let shrub = coat(0x4c8c44).of(Grain::Leaves).times(dice.between(0.8, 1.15));
        clay.lump(v(wide * end, 0.45, -0.3), v(0.95, 0.75, 0.6), 6, shrub, Some((dice, 0.15)));
    }
}

/// A roof whose ridge runs from front to back.
fn gable(clay: &mut Clay, size: Vec3, rise: f32, [wall, trim, roof]: [Coat; 3]) {
    let (half, ridge) = (size / 2.0, size.y + rise);
    let (eave, deep) = (v(half.x + 0.7, size.y - 0.7 * rise / half.x + 0.2, 0.0), Vec3::Z * (half.z + 0.6));
    for turn in [0.0, 2.0 * FRAC_PI_2] {
        clay.within(Affine3A::from_rotation_y(turn), |clay| {
            clay.face(
                &[v(half.x, size.y, -half.z), v(-half.x, size.y, -half.z), v(0.0, ridge, -half.z)],
                wall,
            );
            let (top, down) = (Vec3::Y * (ridge + 0.2), Vec3::Y * 0.26);
            let slope = [eave + deep, eave - deep, top - deep, top + deep];
            clay.face(&slope, roof.of(Grain::Shingles));
            clay.face(&[slope[3], slope[2], slope[1], slope[0]].map(|corner| corner - down), trim.times(0.8));
            for [from, to] in [[slope[3], slope[0]], [slope[0], slope[1]], [slope[1], slope[2]]] {
                clay.face(&[from - down, to - down, to, from], trim);
            }
        });
    }
    clay.block(Vec3::Y * (ridge + 0.2), v(0.16, 0.1, half.z + 0.7), roof.times(0.75));
}

/// A round window or sign on the front.
fn roundel(clay: &mut Clay, at: Vec3, radius: f32, [rim, middle]: [Coat; 2]) {
    clay.along(
        [at, at - Vec3::Z * 0.14],
        10,
        &[(radius * 1.25, 0.0), (radius * 1.25, 1.0), (radius, 1.0)],
        rim,
    );
    clay.along([at, at - Vec3::Z * 0.14], 10, &[(radius, 1.0), (0.0, 1.0)], middle);
}

fn hall(clay: &mut Clay, size: Vec3, roof: Coat) {
    let (half, top) = (size / 2.0, Vec3::Y * size.y);
    clay.block(top + Vec3::Y * 0.3, v(half.x + 0.6, 0.3, half.z + 0.6), WHITE);
    clay.lathe(top, 16, &[(6.2, 0.6), (6.2, 1.4), (5.6, 1.5), (5.6, 3.0)], WHITE);
    clay.lathe(top, 16, &[(5.5, 3.0), (5.5, 3.5)], CYAN.glowing(0.65));
    clay.lathe(top, 16, &[(5.5, 3.5), (6.0, 3.6), (6.0, 3.9), (5.6, 4.0)], GOLD);
    clay.lathe(
        top,
        16,
        &[(5.6, 4.0), (5.2, 5.9), (4.1, 7.6), (2.4, 8.8), (0.8, 9.3)],
        roof.of(Grain::Plaster),
    );
    clay.lathe(top, 8, &[(0.9, 9.2), (0.7, 10.4), (1.1, 10.6), (0.25, 11.4), (0.0, 17.0)], GOLD);
    clay.lathe(top, 12, &[(1.5, 13.0), (1.65, 13.12), (1.5, 13.24), (1.35, 13.12), (1.5, 13.0)], CYAN);
    for side in [-1.0, 1.0] {
        let turret = top + v(side * (half.x - 2.2), 0.0, 2.2 - half.z);
        clay.lathe(turret, 8, &[(1.7, 0.6), (1.7, 2.8), (2.1, 3.0)], WHITE);
        clay.lathe(turret, 8, &[(2.1, 3.0), (1.3, 4.4), (0.2, 5.4), (0.0, 7.5)], roof);
        for bay in [0.5, 1.5] {
            let foot = v(side * bay * size.x / 9.0, 0.0, -half.z - 0.1);
            clay.lathe(
                foot,
                8,
                &[(0.55, 0.0), (0.55, 0.6), (0.4, 0.8), (0.34, size.y - 0.6), (0.6, size.y)],
                WHITE,
            );
        }
        let banner =
            [v(0.5, 0.0, 0.0), v(0.5, -4.6, 0.0), v(0.0, -5.3, 0.0), v(-0.5, -4.6, 0.0), v(-0.5, 0.0, 0.0)];
        let hook = top + v(side * 2.5 * size.x / 9.0, -0.3, -half.z - 0.35);
        clay.face(&banner.map(|corner| hook + corner), coat(0x2c6ca8));
        clay.panel(hook + v(0.0, -1.4, -0.03), [0.25, 0.25], GOLD.glowing(0.3));
    }
    clay.within(moved(v(0.0, size.y, 0.9 - half.z)), |clay| {
        gable(clay, v(9.6, 0.6, 3.2), 2.6, [WHITE, WHITE, roof]);
        roundel(clay, v(0.0, 1.55, -1.6), 0.62, [GOLD, CYAN]);
    });
}

fn market(clay: &mut Clay, half: Vec3) {
    let width = half.x / 7.0;
    for stripe in 0..14u8 {
        let (x, cloth) =
            (f32::from(stripe) * width - half.x, coat([0xd8483c, 0xf0e8d8][usize::from(stripe % 2)]));
        let edge = |x: f32| [v(x, 4.1, -half.z), v(x, 3.1, -half.z - 2.8)];
        let ([a, b], [d, c]) = (edge(x), edge(x + width));
        clay.sheet([a, b, c, d], cloth.glowing(0.1));
        clay.sheet([b, (b + c) / 2.0 - Vec3::Y * 0.45, c], cloth);
    }
    for (stall, goods) in [(-4.4, 0xf09030), (-2.6, 0x88c040), (2.6, 0xd84050), (4.4, 0x9060d0)] {
        clay.post(v(stall, 0.42, -half.z - 0.15), v(0.75, 0.42, 0.35), coat(0xa88050).of(Grain::Planks));
        for fruit in [-0.45, 0.0, 0.45] {
            clay.ball(v(stall + fruit, 0.95, -half.z - 0.28), Vec3::splat(0.2), 5, coat(goods));
        }
    }
    roundel(clay, v(0.0, 2.0 * half.y + 1.5, -half.z), 0.7, [TIMBER, GOLD.glowing(0.4)]);
}
