//! People: the body that all of them have, and a colonist's suit and weapons.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3};

use super::Arms;
use super::clay::{Clay, Coat, coat, moved, posed, v};
use super::figure::{Motion, joint};
use super::palette::ease;

const SUITS: [u32; 8] = [0xe8762c, 0x3884d8, 0xd04048, 0x48a860, 0xe8b830, 0x9060d0, 0x28b0b0, 0xe070a8];
const SHELLS: [u32; 4] = [0xe4e4e0, 0xd8c8a4, 0xa8b8cc, 0x646c7c];
const LIGHTS: [u32; 3] = [0x58dcff, 0xffc050, 0x90ff90];
pub(super) const DARK: Coat = coat(0x383c48);
const STEEL: Coat = coat(0x98a4b4);
/// The seconds that a blow takes.
const SWING: f32 = 0.42;

/// What a body is dressed in.
pub(super) struct Dress {
    pub(super) shirt: Coat,
    pub(super) trousers: Coat,
    pub(super) boots: Coat,
    pub(super) gloves: Coat,
    /// A multiple of the usual width.
    pub(super) build: f32,
}

/// Models the legs, and returns the frame of the trunk, whose origin is at the hips.
pub(super) fn legs(clay: &mut Clay, motion: &Motion<'_>, dress: &Dress, twist: f32) -> Affine3A {
    let (figure, pace) = (motion.figure, motion.going.length());
    let bob = 0.035 * pace * (figure.strides * 2.0 * TAU - 2.2).cos() + 0.006 * (motion.time * 2.0).sin();
    let hips = Vec3::Y * (0.93 - 0.07 * pace + bob);
    for (side, lag) in [(-1.0, 0.0), (1.0, 0.5)] {
        let (hip, step) =
            (hips + Vec3::X * side * 0.1 * dress.build, motion.step(1.0, lag) * v(0.3, 0.48, 0.46));
        let tuck = v(0.0, 0.26 + 0.1 * side, 0.1 - 0.2 * side) * figure.leap;
        let ankle = v(side * 0.135, 0.1, side * 0.05 * (1.0 - pace).max(0.0)) + step + tuck;
        let knee = joint([hip, ankle], 0.425, Vec3::NEG_Z);
        clay.along(
            [hip, knee],
            motion.sides(7),
            &[(0.11, -0.1), (0.108, 0.3), (0.078, 1.05)],
            dress.trousers.smooth(),
        );
        clay.along(
            [knee, ankle],
            motion.sides(7),
            &[(0.0, -0.18), (0.085, -0.02), (0.088, 0.3), (0.062, 1.0)],
            dress.boots.smooth(),
        );
        if motion.is_near {
            clay.within(posed(ankle, Quat::from_rotation_x(-1.6 * (step.y + tuck.y))), |clay| {
                clay.block(v(0.0, -0.04, -0.045), v(0.068, 0.06, 0.135), DARK);
            });
        }
    }
    let lean = Quat::from_scaled_axis(Vec3::Y.cross(motion.going) * 0.13 * pace);
    let turn = twist + 0.1 * pace * (figure.strides * TAU).sin() * (1.0 - figure.aim);
    posed(hips, lean * Quat::from_rotation_y(turn) * Quat::from_rotation_x(0.25 * motion.pitch))
}

/// In the trunk's frame, with the left hand and the right at these places.
pub(super) fn trunk(clay: &mut Clay, motion: &Motion<'_>, dress: &Dress, hands: [Vec3; 2]) {
    let (shape, sides) = (Affine3A::from_scale(v(dress.build, 1.0, 0.7 * dress.build)), motion.sides(8));
    let chest = [(0.19, 0.06), (0.18, 0.18), (0.245, 0.42), (0.22, 0.53), (0.0, 0.6)];
    clay.rough_lathe(shape, sides, &chest, dress.shirt.smooth(), None);
    clay.rough_lathe(shape, sides, &[(0.0, -0.12), (0.21, -0.04), (0.205, 0.09), (0.0, 0.1)], DARK, None);
    for (side, hand) in [-1.0, 1.0].into_iter().zip(hands) {
        let shoulder = v(side * 0.26 * dress.build, 0.47, 0.0);
        let elbow = joint([shoulder, hand], 0.29, v(side * 0.5, -0.6, 0.7));
        clay.along(
            [shoulder, elbow],
            motion.sides(6),
            &[(0.0, -0.3), (0.085, -0.05), (0.06, 1.05)],
            dress.shirt.smooth(),
        );
        clay.along(
            [elbow, hand],
            motion.sides(6),
            &[(0.0, -0.2), (0.068, 0.05), (0.052, 0.9)],
            dress.gloves.smooth(),
        );
        if motion.is_near {
            clay.ball(hand, Vec3::splat(0.06), 5, DARK.smooth());
        }
    }
}

/// Where an empty hand swings.
pub(super) fn free_hand(motion: &Motion<'_>, side: f32) -> Vec3 {
    let (swing, leap) = (motion.step(1.0, 0.25 - 0.25 * side).z, motion.figure.leap);
    v(
        side * (0.32 + 0.18 * leap),
        -0.07 + 0.2 * motion.going.length() + 0.3 * leap - 0.08 * swing,
        -0.05 + 0.27 * swing,
    )
}

/// In the trunk's frame.
pub(super) fn head(motion: &Motion<'_>, twist: f32) -> Affine3A {
    posed(Vec3::Y * 0.72, Quat::from_rotation_y(-twist) * Quat::from_rotation_x(0.45 * motion.pitch))
}

pub(super) fn colonist(
    clay: &mut Clay,
    motion: &Motion<'_>,
    colours: u8,
    arms: Option<Arms>,
    is_armoured: bool,
) -> Option<Vec3> {
    let colours = usize::from(colours);
    let (suit, shell) = (coat(SUITS[colours % 8]), coat(SHELLS[colours / 8 % 4]));
    let light = coat(LIGHTS[colours / 32 % 3]).glowing(0.7);
    let dress = &Dress { shirt: suit, trousers: suit.times(0.72), boots: shell, gloves: shell, build: 1.0 };
    let (twist, grip, left) = hold(motion, arms);
    let (frame, mut muzzle) = (legs(clay, motion, dress, twist), None);
    clay.within(frame, |clay| {
        trunk(clay, motion, dress, [left, grip.translation.into()]);
        clay.within(head(motion, twist), |clay| {
            clay.ball(Vec3::ZERO, v(0.15, 0.16, 0.165), motion.sides(10), shell.smooth());
            clay.within(Affine3A::from_scale(v(1.0, 0.72, 1.0)), |clay| {
                let (ends, glass) =
                    ([Vec3::NEG_Z * 0.05, Vec3::NEG_Z * 0.2], light.times(0.5).glowing(0.4).smooth());
                clay.along(ends, motion.sides(10), &[(0.15, 0.0), (0.14, 0.55), (0.12, 0.7)], DARK);
                clay.along(ends, motion.sides(10), &[(0.12, 0.7), (0.07, 0.95), (0.0, 1.0)], glass);
            });
            if motion.is_near {
                let crest = [(0.0, 0.0), (0.165, 0.1), (0.165, 0.9), (0.0, 1.0)];
                clay.along([v(-0.035, 0.02, 0.02), v(0.035, 0.02, 0.02)], 12, &crest, suit.smooth());
                clay.along(
                    [Vec3::X * -0.175, Vec3::X * 0.175],
                    6,
                    &[(0.0, 0.0), (0.055, 0.02), (0.055, 0.98), (0.0, 1.0)],
                    DARK,
                );
            }
        });
        pack(clay, motion, [suit, shell, light]);
        if is_armoured {
            clay.ball(v(0.0, 0.36, -0.06), v(0.235, 0.19, 0.16), 6, STEEL);
            for side in [-1.0, 1.0] {
                clay.ball(v(side * 0.29, 0.51, 0.0), v(0.14, 0.1, 0.14), motion.sides(6), STEEL);
                clay.ball(v(side * 0.2, -0.06, 0.0), v(0.07, 0.15, 0.14), 4, STEEL);
            }
        }
        if let Some(arms) = arms {
            // Larger than life, so that it shows past the body from behind.
            clay.within(grip * Affine3A::from_scale(v(1.45, 1.35, 1.1)), |clay| {
                muzzle = weapon(clay, arms).map(|tip| clay.locate(tip))
            });
        }
    });
    muzzle
}

fn pack(clay: &mut Clay, motion: &Motion<'_>, [suit, shell, light]: [Coat; 3]) {
    let case = [(0.0, -0.2), (0.15, -0.2), (0.19, -0.13), (0.2, 0.13), (0.15, 0.2), (0.0, 0.2)];
    clay.rough_lathe(
        moved(v(0.0, 0.34, 0.2)) * Affine3A::from_scale(v(1.0, 1.0, 0.55)),
        motion.sides(8),
        &case,
        shell,
        None,
    );
    if motion.is_near {
        clay.block(v(0.0, 0.35, 0.3), v(0.07, 0.115, 0.018), DARK);
        [0.29, 0.35, 0.41]
            .into_iter()
            .for_each(|y| clay.block(v(0.0, y, 0.315), v(0.048, 0.014, 0.008), light));
        let roll = [(0.0, 0.0), (0.06, 0.02), (0.06, 0.98), (0.0, 1.0)];
        clay.along([v(-0.19, 0.09, 0.2), v(0.19, 0.09, 0.2)], 6, &roll, suit.times(0.85));
        clay.limb([v(-0.14, 0.5, 0.22), v(-0.16, 0.92, 0.26)], [0.012, 0.006], 3, DARK);
        clay.ball(v(-0.16, 0.93, 0.26), Vec3::splat(0.02), 4, light);
        clay.block(v(0.09, 0.38, -0.165), v(0.045, 0.025, 0.015), light);
    }
}

/// How far the trunk is turned, the frame of the right hand in it, and where the left hand is.
fn hold(motion: &Motion<'_>, arms: Option<Arms>) -> (f32, Affine3A, Vec3) {
    let (figure, left, right) = (motion.figure, free_hand(motion, -1.0), free_hand(motion, 1.0));
    if matches!(arms, None | Some(Arms::Blade)) {
        // A blow sweeps from high on the right to low on the left.
        let (share, into) = (figure.attacked / SWING, ease(1.0, 0.55, figure.attacked / SWING));
        let angle = -1.3 + 2.3 * ease(0.0, 0.45, share);
        let sweep = Quat::from_rotation_z(0.4) * Quat::from_rotation_y(angle);
        let hand = right.lerp(v(0.14, 0.42, 0.0) + sweep * Vec3::NEG_Z * 0.55, into);
        let turn = Quat::from_rotation_x(0.35).slerp(sweep, into);
        return (0.5 * angle * into, posed(hand, turn), left);
    }
    let (aim, kick, is_long) = (figure.aim, motion.lunge(0.2), arms != Some(Arms::Pistol));
    let twist = if is_long { -0.5 * aim } else { -0.2 * aim };
    let level = Quat::from_rotation_y(-twist) * Quat::from_rotation_x(0.75 * motion.pitch + 0.14 * kick);
    let raised = v(0.2, 0.46, 0.0)
        + level * v(if is_long { 0.05 } else { 0.16 }, 0.0, if is_long { -0.26 } else { -0.5 } + 0.07 * kick);
    let (lowered, slant) = match is_long {
        true => (v(0.24, 0.16, -0.18), Quat::from_rotation_y(0.75) * Quat::from_rotation_x(0.45)),
        false => (right, Quat::from_rotation_x(-0.8)),
    };
    let grip = posed(lowered.lerp(raised, aim), slant.slerp(level, aim));
    (twist, grip, if is_long { grip.transform_point3(v(-0.02, 0.0, -0.24)) } else { left })
}

/// Its grip is at the origin, and it points along -Z. Returns a gun's muzzle.
pub(super) fn weapon(clay: &mut Clay, arms: Arms) -> Option<Vec3> {
    let (length, bore, light) = match arms {
        Arms::Pistol => (0.3, [0.022, 0.022], coat(0xffb040)),
        Arms::Rifle => (0.85, [0.022, 0.016], coat(0x58dcff)),
        Arms::Scattergun => (0.58, [0.04, 0.07], coat(0xff6038)),
        Arms::Blade => {
            clay.block(Vec3::ZERO, v(0.02, 0.025, 0.11), DARK);
            clay.block(Vec3::NEG_Z * 0.11, v(0.03, 0.1, 0.02), coat(0xe0b048));
            clay.within(Affine3A::from_scale(v(0.3, 1.0, 1.0)), |clay| {
                let edge = [(0.055, 0.0), (0.07, 0.8), (0.0, 1.0)];
                clay.along([Vec3::NEG_Z * 0.12, Vec3::NEG_Z], 4, &edge, coat(0xa8ecff).glowing(0.55));
            });
            return None;
        }
    };
    let (muzzle, body) = (v(0.0, 0.08, -length), 0.3 * length + 0.02);
    clay.block(v(0.0, 0.0, 0.01), v(0.02, 0.07, 0.03), DARK);
    clay.block(v(0.0, 0.08, 0.06 - body), v(0.034, 0.045, body), STEEL);
    clay.block(v(0.0, 0.09, 0.03 - body), v(0.038, 0.012, 0.6 * body), light.glowing(0.7));
    clay.along([muzzle * v(1.0, 1.0, 0.4), muzzle], 6, &[(bore[0], 0.0), (bore[1], 1.0), (0.0, 0.95)], DARK);
    if arms != Arms::Pistol {
        clay.block(v(0.0, 0.05, 0.16), v(0.025, 0.055, 0.11), coat(0x7c5434));
    }
    if arms == Arms::Rifle {
        clay.block(v(0.0, 0.16, -0.14), v(0.022, 0.022, 0.11), DARK);
    }
    Some(muzzle)
}
