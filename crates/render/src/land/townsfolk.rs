//! The people of the town.

use glam::{Affine3A, Quat, Vec3};

use super::Role;
use super::clay::{Clay, around, coat, moved, posed, v};
use super::figure::Motion;
use super::person::{DARK, Dress, free_hand, head, legs, trunk};
use super::town::{CYAN, TIMBER};

pub(super) fn model(clay: &mut Clay, motion: &Motion<'_>, role: Role) {
    let (shirt, trousers, skin, build) = match role {
        Role::Steward => return steward(clay, motion),
        Role::Trader => (0xa03c78, 0xe0b048, 0xb07c54, 1.2),
        Role::Registrar => (0x2c4c90, 0x303850, 0xe8c0a0, 0.92),
        Role::Smith => (0xb85830, 0x484048, 0x8c5c40, 1.3),
        Role::Ranger => (0x4c7c44, 0x6c5838, 0xd8a880, 1.0),
    };
    let (shirt, skin, gold) = (coat(shirt), coat(skin).smooth(), coat(0xe0b048));
    let gloves = if role == Role::Smith { skin } else { shirt };
    let dress = &Dress { shirt, trousers: coat(trousers), boots: TIMBER, gloves, build };
    let wave = (motion.time * 1.5).sin();
    let hands = match role {
        Role::Trader => [v(-0.27, 0.1, -0.08), v(0.42, 0.36 + 0.05 * wave, -0.32)],
        Role::Registrar => [v(-0.14, 0.24, -0.3), v(0.06 + 0.04 * wave, 0.33, -0.3)],
        Role::Smith => [v(-0.3, 0.08, -0.05), v(0.36, 0.34 + 0.02 * wave, -0.26)],
        _ => [free_hand(motion, -1.0), v(0.42, 0.32, -0.22)],
    };
    let frame = legs(clay, motion, dress, 0.04 * wave);
    clay.within(frame, |clay| {
        trunk(clay, motion, dress, hands);
        clay.within(head(motion, 0.0), |clay| face(clay, role, skin));
        let skirt = |clay: &mut Clay, profile: &[(f32, f32)]| {
            clay.rough_lathe(
                Affine3A::from_scale(v(build, 1.0, 0.78 * build)),
                8,
                profile,
                shirt.times(0.88),
                None,
            );
        };
        match role {
            Role::Trader => {
                skirt(clay, &[(0.3, -0.35), (0.22, 0.0)]);
                clay.block(v(0.0, 0.45, 0.36), v(0.27, 0.36, 0.19), coat(0x9c7448));
                let rug = [(0.0, 0.0), (0.13, 0.0), (0.13, 1.0), (0.0, 1.0)];
                clay.along([v(-0.42, 0.93, 0.36), v(0.42, 0.93, 0.36)], 6, &rug, coat(0x30a0a0));
                clay.ball(hands[1] + Vec3::Y * 0.13, Vec3::splat(0.06), 4, gold.glowing(0.6));
            }
            Role::Registrar => {
                skirt(clay, &[(0.3, -0.55), (0.215, 0.02)]);
                [0.2, 0.32, 0.44]
                    .into_iter()
                    .for_each(|y| clay.ball(v(0.0, y, -0.1 - 0.14 * y), Vec3::splat(0.02), 4, gold));
                clay.within(posed(v(-0.04, 0.29, -0.35), Quat::from_rotation_x(0.6)), |clay| {
                    clay.block(Vec3::ZERO, v(0.14, 0.008, 0.11), CYAN.glowing(0.5));
                });
            }
            Role::Smith => {
                clay.block(v(0.0, 0.0, -0.2), v(0.19, 0.44, 0.025), coat(0x54382c));
                clay.limb([hands[1] + v(0.0, -0.1, -0.1), v(0.36, 0.72, 0.2)], [0.025; 2], 4, TIMBER);
                clay.block(v(0.36, 0.74, 0.22), v(0.08, 0.15, 0.08), coat(0x8890a0));
            }
            _ => {
                skirt(clay, &[(0.4, 0.2), (0.34, 0.5), (0.1, 0.63)]);
                clay.sheet(
                    [v(-0.26, 0.4, 0.2), v(-0.36, -0.6, 0.3), v(0.36, -0.6, 0.3), v(0.26, 0.4, 0.2)],
                    shirt.times(0.8),
                );
                clay.limb([hands[1].with_y(-0.92), hands[1].with_y(0.95)], [0.025; 2], 4, TIMBER);
                clay.ball(hands[1].with_y(1.02), v(0.05, 0.1, 0.05), 4, coat(0xa0ff80).glowing(0.7));
            }
        }
    });
}

fn face(clay: &mut Clay, role: Role, skin: super::clay::Coat) {
    clay.ball(Vec3::NEG_Y * 0.01, v(0.12, 0.145, 0.125), 8, skin);
    clay.ball(v(0.0, -0.02, -0.125), v(0.022, 0.03, 0.03), 4, skin.times(0.9));
    [-0.048, 0.048]
        .into_iter()
        .for_each(|x| clay.block(v(x, 0.018, -0.118), v(0.013, 0.016, 0.008), DARK.times(0.5)));
    let hair = coat([0, 0x302424, 0xb8b8c0, 0x282020, 0xa85828][role as usize]).smooth();
    clay.ball(v(0.0, 0.015, 0.04), v(0.13, 0.135, 0.12), 6, hair);
    match role {
        Role::Trader => {
            clay.ball(Vec3::Y * 0.14, v(0.17, 0.11, 0.17), 8, coat(0xf0e4c8));
            clay.ball(v(0.0, 0.15, -0.17), Vec3::splat(0.035), 4, coat(0xff4060).glowing(0.5));
        }
        Role::Registrar => {
            clay.lathe(Vec3::ZERO, 8, &[(0.13, 0.07), (0.16, 0.19), (0.0, 0.2)], coat(0x2c4c90));
            clay.block(v(0.0, 0.075, -0.14), v(0.09, 0.01, 0.06), coat(0xe0b048));
        }
        Role::Smith => {
            clay.ball(v(0.0, -0.12, -0.07), v(0.1, 0.11, 0.08), 6, hair);
            [-0.05, 0.05]
                .into_iter()
                .for_each(|x| clay.ball(v(x, 0.09, -0.1), Vec3::splat(0.04), 5, coat(0xffa040).glowing(0.4)));
        }
        _ => clay.lathe(
            Vec3::ZERO,
            9,
            &[(0.0, 0.08), (0.3, 0.06), (0.13, 0.11), (0.1, 0.23), (0.0, 0.24)],
            coat(0x84643c),
        ),
    }
}

fn steward(clay: &mut Clay, motion: &Motion<'_>) {
    let (time, shell, gold) = (motion.time, coat(0xe8ecf0).smooth(), coat(0xe0b048));
    clay.within(moved(Vec3::Y * (0.35 + 0.05 * (time * 1.6).sin())), |clay| {
        clay.lathe(Vec3::ZERO, 6, &[(0.0, -0.2), (0.11, 0.12)], CYAN);
        clay.lathe(Vec3::ZERO, 12, &[(0.1, 0.1), (0.2, 0.4), (0.22, 0.62)], shell);
        clay.lathe(Vec3::ZERO, 12, &[(0.22, 0.62), (0.17, 0.66), (0.17, 0.72), (0.24, 0.76)], DARK);
        clay.lathe(Vec3::ZERO, 12, &[(0.24, 0.76), (0.34, 1.1), (0.3, 1.24)], shell);
        clay.lathe(Vec3::ZERO, 12, &[(0.31, 1.23), (0.12, 1.33), (0.0, 1.33)], gold);
        clay.ball(v(0.0, 1.03, -0.29), v(0.09, 0.09, 0.05), 8, CYAN.smooth());
        clay.within(posed(Vec3::Y * 1.56, Quat::from_rotation_x(0.6 * motion.pitch)), |clay| {
            clay.ball(Vec3::ZERO, v(0.23, 0.18, 0.2), 12, shell);
            clay.ball(v(0.0, 0.0, -0.08), v(0.185, 0.115, 0.145), 10, DARK.times(0.4).smooth());
            let blink = if (time * 0.7).sin() > 0.995 { 0.006 } else { 0.035 };
            [-0.07, 0.07]
                .into_iter()
                .for_each(|x| clay.block(v(x, 0.01, -0.215), v(0.028, blink, 0.012), CYAN));
        });
        for side in [-1.0, 1.0] {
            let (shoulder, lift) = (v(side * 0.43, 1.16, 0.0), 0.06 * (time * 1.1 + side).sin());
            clay.ball(shoulder, Vec3::splat(0.1), 6, gold);
            let arm = [(0.0, 0.15), (0.08, 0.35), (0.06, 0.85), (0.0, 1.0)];
            clay.along([shoulder, shoulder + v(side * 0.16, lift - 0.62, -0.2)], 6, &arm, shell);
        }
        for mote in 0..6u8 {
            let at = around(f32::from(mote) / 6.0 + time / std::f32::consts::TAU) * 0.3 + Vec3::Y * 1.86;
            clay.ball(at, v(0.03, 0.06, 0.03), 4, gold.glowing(0.7));
        }
    });
}
