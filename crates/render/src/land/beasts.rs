//! The creatures. Each faces -Z.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use super::Beast;
use super::clay::{Clay, Coat, around, coat, moved, posed, v};
use super::figure::{Motion, joint};
use super::palette::ease;

const BONE: Coat = coat(0xf0e4c8);
const BLACK: Coat = coat(0x181418);
const SIDES: [f32; 2] = [-1.0, 1.0];

pub(super) fn model(clay: &mut Clay, motion: &Motion<'_>, beast: Beast) {
    let bob = 0.035 * motion.going.length() * (motion.figure.strides * 2.0 * TAU).sin()
        + 0.01 * (motion.time * 2.0).sin();
    let model = [grazer, strider, tusker, skitter, prowler, drifter][beast as usize];
    clay.within(moved(v(0.0, bob, -0.5 * motion.lunge(0.4))), |clay| model(clay, motion));
}

/// A leg from a hip to the ground, whose knee bends toward a side.
fn leg(
    clay: &mut Clay,
    motion: &Motion<'_>,
    [hip, foot]: [Vec3; 2],
    bend: Vec3,
    width: f32,
    [upper, lower]: [Coat; 2],
) {
    let knee = joint([hip, foot], 0.5 * hip.y * (1.0 + bend.length()), bend);
    clay.along([hip, knee], motion.sides(6), &[(0.0, -0.4), (width, 0.0), (0.55 * width, 1.05)], upper);
    clay.along(
        [knee, foot],
        motion.sides(5),
        &[(0.58 * width, -0.05), (0.38 * width, 0.8), (0.6 * width, 1.0)],
        lower,
    );
}

/// Four legs at a trot. `hip` is the right hind one's.
fn four_legs(clay: &mut Clay, motion: &Motion<'_>, hip: Vec3, tempo: f32, width: f32, coats: [Coat; 2]) {
    for (side, end) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
        let hip = hip * v(side, 1.0, end);
        let foot = hip.with_y(0.0) + motion.step(tempo, 0.25 * side * end) * 0.38;
        leg(clay, motion, [hip, foot], Vec3::Z * end * 0.08, width, coats);
    }
}

/// A body along Z, whose belly is paler than its back.
fn barrel(
    clay: &mut Clay,
    motion: &Motion<'_>,
    ends: [Vec3; 2],
    profile: &[(f32, f32)],
    [back, belly]: [Coat; 2],
) {
    let vertices = clay.within(moved(Vec3::ZERO), |clay| clay.along(ends, motion.sides(9), profile, back));
    for vertex in vertices {
        let under = ease(0.1, -0.6, vertex.normal().y);
        vertex.recolour(|colour| colour.lerp(belly.colour, under));
    }
}

fn eyes(clay: &mut Clay, motion: &Motion<'_>, right: Vec3, radius: f32, coat: Coat) {
    for side in SIDES.into_iter().filter(|_| motion.is_near) {
        clay.ball(right * v(side, 1.0, 1.0), Vec3::splat(radius), 4, coat.smooth());
    }
}

/// A horn, a tail or a feeler: it tapers through some points to a tip.
fn taper(clay: &mut Clay, motion: &Motion<'_>, points: &[Vec3], radius: f32, coat: Coat) {
    let width = |at: usize| radius * (1.0 - at as f32 / (points.len() - 1) as f32);
    for (at, pair) in points.windows(2).enumerate() {
        clay.along([pair[0], pair[1]], motion.sides(5), &[(width(at), -0.1), (width(at + 1), 1.0)], coat);
    }
}

fn grazer(clay: &mut Clay, motion: &Motion<'_>) {
    let (hide, belly, plate) = (coat(0xd09850), coat(0xf0e0b8), coat(0x3c9498));
    four_legs(clay, motion, v(0.36, 1.0, 0.55), 0.7, 0.23, [hide, coat(0x80583c)]);
    let body = [(0.0, 0.0), (0.42, 0.1), (0.6, 0.35), (0.62, 0.65), (0.42, 0.9), (0.0, 1.0)];
    barrel(clay, motion, [v(0.0, 1.1, 1.15), v(0.0, 1.3, -1.1)], &body, [hide, belly]);
    // At rest it browses now and then.
    let down = ease(0.1, 0.7, (motion.time * 0.5).sin()) * (1.0 - 2.0 * motion.going.length()).max(0.0);
    let (root, bend) = (v(0.0, 1.35, -0.7), v(0.0, 2.05, -1.25).lerp(v(0.0, 1.2, -1.55), down));
    let head = v(0.0, 2.75, -1.4).lerp(v(0.0, 0.5, -1.95), down);
    barrel(clay, motion, [root, bend], &[(0.36, 0.0), (0.2, 1.08)], [hide, belly]);
    barrel(clay, motion, [bend, head], &[(0.21, -0.05), (0.13, 1.0)], [hide, belly]);
    clay.within(posed(head, Quat::from_rotation_x(-0.2 - 0.7 * down)), |clay| {
        barrel(
            clay,
            motion,
            [Vec3::Z * 0.2, Vec3::NEG_Z * 0.5],
            &[(0.0, 0.0), (0.2, 0.25), (0.12, 0.9), (0.0, 1.0)],
            [hide, belly],
        );
        eyes(clay, motion, v(0.16, 0.07, -0.1), 0.04, BLACK);
        for side in SIDES {
            taper(
                clay,
                motion,
                &[v(side * 0.08, 0.1, 0.05), v(side * 0.22, 0.35, 0.2), v(side * 0.2, 0.55, 0.45)],
                0.06,
                plate,
            );
        }
    });
    for z in [-0.55, -0.2, 0.15, 0.5] {
        clay.ball(v(0.0, 1.8 - 0.2 * z - 0.3 * z * z, z), v(0.07, 0.26, 0.22), 4, plate);
    }
    let wag = 0.2 * (motion.time * 2.0).sin();
    taper(clay, motion, &[v(0.0, 1.2, 0.95), v(wag * 0.4, 1.05, 1.5), v(wag, 0.75, 2.0)], 0.22, hide);
}

fn strider(clay: &mut Clay, motion: &Motion<'_>) {
    let (down, belly, plume) = (coat(0x3c8cd8), coat(0xe8f0f0), coat(0xff7040));
    for side in SIDES {
        let foot = v(side * 0.14, 0.0, 0.0) + motion.step(1.3, 0.25 * side) * 0.42;
        leg(clay, motion, [v(side * 0.15, 0.8, 0.05), foot], Vec3::Z * 0.14, 0.09, [down, coat(0xe8b040)]);
        clay.ball(v(side * 0.27, 0.94, 0.1), v(0.06, 0.16, 0.34), 4, down.times(0.7));
    }
    let body = [(0.0, 0.0), (0.2, 0.25), (0.3, 0.6), (0.22, 0.88), (0.0, 1.0)];
    barrel(clay, motion, [v(0.0, 0.95, 0.55), v(0.0, 0.88, -0.4)], &body, [down, belly]);
    let head = v(
        0.0,
        1.5 - 0.15 * motion.going.length(),
        -0.42 - 0.2 * motion.going.length() + 0.04 * (motion.time * 5.0).sin(),
    );
    clay.limb([v(0.0, 0.95, -0.22), head], [0.12, 0.06], motion.sides(6), belly);
    clay.within(moved(head), |clay| {
        clay.ball(Vec3::ZERO, v(0.11, 0.11, 0.14), motion.sides(6), down);
        clay.limb([Vec3::NEG_Z * 0.08, v(0.0, -0.04, -0.38)], [0.07, 0.0], 4, coat(0xf0c040));
        eyes(clay, motion, v(0.095, 0.03, -0.05), 0.028, BLACK);
        taper(clay, motion, &[Vec3::Y * 0.06, v(0.0, 0.24, 0.12), v(0.0, 0.28, 0.34)], 0.06, plume);
    });
    for fan in [-0.25, 0.0, 0.25] {
        clay.along(
            [v(0.0, 0.98, 0.4), v(fan, 1.35 - fan * fan * 2.0, 1.0)],
            3,
            &[(0.02, 0.0), (0.1, 0.7), (0.0, 1.0)],
            plume,
        );
    }
}

fn tusker(clay: &mut Clay, motion: &Motion<'_>) {
    let (hide, belly, mane) = (coat(0x80604c), coat(0xa88c70), coat(0x4c3834));
    four_legs(clay, motion, v(0.52, 0.85, 0.62), 0.8, 0.34, [hide, mane]);
    let body = [(0.0, 0.0), (0.55, 0.1), (0.72, 0.35), (0.88, 0.7), (0.62, 0.93), (0.0, 1.0)];
    barrel(clay, motion, [v(0.0, 1.0, 1.3), v(0.0, 1.25, -1.0)], &body, [hide, belly]);
    for (z, size) in [(-0.45, 1.0), (0.05, 0.85), (0.5, 0.65)] {
        clay.ball(v(0.0, 1.72 - 0.4 * z, z), v(0.65, 0.42, 0.48) * size, motion.sides(6), mane);
        clay.limb(
            [v(0.0, 1.9 - 0.5 * z, z), v(0.0, 2.55 - 0.7 * z, z + 0.25)],
            [0.14, 0.0],
            4,
            coat(0xd86838),
        );
    }
    clay.within(posed(v(0.0, 1.1, -0.9), Quat::from_rotation_x(0.7 * motion.lunge(0.4) - 0.3)), |clay| {
        let skull = [(0.5, 0.0), (0.52, 0.35), (0.32, 0.8), (0.3, 0.98), (0.0, 1.0)];
        barrel(clay, motion, [Vec3::Z * 0.1, Vec3::NEG_Z * 0.85], &skull, [mane, belly]);
        eyes(clay, motion, v(0.35, 0.24, -0.42), 0.06, coat(0xffa030).glowing(0.6));
        taper(clay, motion, &[v(0.0, 0.2, -0.62), v(0.0, 0.55, -0.78), v(0.0, 0.85, -0.72)], 0.14, BONE);
        for side in SIDES {
            let tusk =
                [v(0.25, -0.12, -0.55), v(0.56, -0.18, -0.95), v(0.62, 0.1, -1.3), v(0.45, 0.55, -1.42)];
            taper(clay, motion, &tusk.map(|at| at * v(side, 1.0, 1.0)), 0.13, BONE);
        }
    });
}

fn skitter(clay: &mut Clay, motion: &Motion<'_>) {
    let (shell, dark, venom) = (coat(0xc04428), coat(0x40242c), coat(0xffd040).glowing(0.55));
    for side in SIDES {
        for row in [-1.0f32, 0.0, 1.0] {
            let foot = v(side * (0.72 - 0.1 * row.abs()), 0.0, row * 0.55)
                + motion.step(2.0, 0.25 * side + 0.5 * row) * 0.22;
            let hip = v(side * 0.15, 0.7, row * 0.14 - 0.1);
            let knee = joint([hip, foot], 0.58, Vec3::Y);
            clay.limb([hip, knee], [0.045, 0.06], motion.sides(4), dark);
            clay.along([knee, foot], motion.sides(4), &[(0.0, -0.12), (0.07, 0.05), (0.0, 1.0)], shell);
        }
        let open = 0.2 + 0.04 * (motion.time * 9.0).sin() - 0.15 * motion.lunge(0.4);
        taper(
            clay,
            motion,
            &[v(side * 0.09, 0.68, -0.5), v(side * open, 0.62, -0.7), v(side * 0.04, 0.56, -0.86)],
            0.05,
            BONE,
        );
        clay.ball(v(side * 0.24, 1.05, 0.3), v(0.08, 0.08, 0.13), 4, venom);
    }
    clay.ball(v(0.0, 0.74, -0.12), v(0.24, 0.19, 0.3), motion.sides(7), dark);
    clay.ball(v(0.0, 0.76, -0.42), v(0.19, 0.15, 0.19), motion.sides(6), shell);
    let abdomen = [(0.0, 0.0), (0.26, 0.15), (0.35, 0.4), (0.24, 0.72), (0.0, 1.0)];
    barrel(clay, motion, [v(0.0, 0.78, -0.02), v(0.0, 1.15, 0.8)], &abdomen, [shell, dark]);
    eyes(clay, motion, v(0.09, 0.83, -0.56), 0.05, venom);
}

fn prowler(clay: &mut Clay, motion: &Motion<'_>) {
    let (fur, belly, stripe) = (coat(0x484070), coat(0x9088b0), coat(0xff5098).glowing(0.5));
    four_legs(clay, motion, v(0.19, 0.82, 0.44), 1.0, 0.14, [fur, fur.times(0.7)]);
    let body = [(0.0, 0.0), (0.24, 0.1), (0.19, 0.38), (0.33, 0.7), (0.22, 0.93), (0.0, 1.0)];
    barrel(clay, motion, [v(0.0, 0.88, 0.72), v(0.0, 0.9, -0.75)], &body, [fur, belly]);
    for z in [-0.5, -0.28, -0.06, 0.16, 0.38] {
        clay.limb([v(0.0, 1.05 - 0.15 * z, z), v(0.0, 1.34 - 0.3 * z, z + 0.2)], [0.07, 0.0], 3, stripe);
    }
    clay.within(moved(v(0.0, 1.0, -0.78)), |clay| {
        let skull = [(0.0, 0.0), (0.21, 0.25), (0.17, 0.55), (0.08, 0.95), (0.0, 1.0)];
        barrel(clay, motion, [Vec3::Z * 0.2, v(0.0, -0.04, -0.42)], &skull, [fur, belly]);
        clay.limb(
            [v(0.0, -0.1, 0.0), v(0.0, -0.16 - 0.2 * motion.lunge(0.4), -0.38)],
            [0.11, 0.03],
            4,
            belly,
        );
        eyes(clay, motion, v(0.12, 0.08, -0.16), 0.04, coat(0xd8ff50).glowing(0.8));
        for side in SIDES {
            clay.limb([v(side * 0.12, 0.1, 0.04), v(side * 0.22, 0.38, 0.16)], [0.08, 0.0], 3, fur);
            clay.limb([v(side * 0.07, -0.06, -0.3), v(side * 0.07, -0.26, -0.3)], [0.025, 0.0], 3, BONE);
        }
    });
    let wag = 0.25 * (motion.time * 3.0).sin();
    let tail = [v(0.0, 0.92, 0.62), v(0.3 * wag, 0.85, 1.05), v(0.7 * wag, 1.0, 1.4), v(wag, 1.3, 1.55)];
    taper(clay, motion, &tail, 0.08, fur);
    clay.ball(tail[3], v(0.05, 0.13, 0.05), 4, stripe);
}

fn drifter(clay: &mut Clay, motion: &Motion<'_>) {
    let (time, skin, acid) = (motion.time, coat(0xb078e0).glowing(0.22), coat(0xb0ff60).glowing(0.65));
    let (wide, centre) = (
        0.55 + 0.035 * (time * 3.0).sin() + 0.14 * motion.lunge(0.4),
        Vec3::Y * (1.0 + 0.06 * (time * 1.5).sin()),
    );
    let bell = [
        (0.0, -0.2),
        (wide * 0.75, -0.3),
        (wide, -0.08),
        (wide * 0.92, 0.22),
        (wide * 0.55, 0.48),
        (0.0, 0.58),
    ];
    clay.lathe(centre, motion.sides(10), &bell, skin);
    clay.ball(centre + v(0.0, 0.06, -wide * 0.88), v(0.17, 0.15, 0.12), 6, acid.smooth());
    clay.ball(centre + v(0.0, 0.06, -wide * 0.88 - 0.1), v(0.035, 0.1, 0.04), 4, BLACK);
    for arm in 0..6u8 {
        let (out, phase) = (around(f32::from(arm) / 6.0), time * 2.5 + f32::from(arm) * 2.0);
        let point = |down: f32| {
            centre + out * (0.32 + 0.12 * down * (phase - down * 4.0).sin())
                - Vec3::Y * (0.22 + 0.7 * down)
                - motion.going * 0.4 * down * down
        };
        taper(clay, motion, &[0.0, 0.35, 0.7, 1.0].map(point), 0.06, coat(0xe8a0e0).glowing(0.3));
        if motion.is_near {
            clay.ball(centre + out * wide * 0.72 + Vec3::Y * 0.36, Vec3::splat(0.06), 4, acid.smooth());
        }
    }
}
