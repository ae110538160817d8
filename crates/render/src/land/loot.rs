//! What lies on the ground. It hovers and turns, so that grass doesn't hide it.

use glam::{Quat, Vec3};

use super::Loot;
use super::clay::{Clay, around, coat, moved, paint, posed, v};
use super::person::weapon;
use crate::dice::Dice;

pub(super) fn model(clay: &mut Clay, loot: &Loot, time: f32) {
    let (phase, tint) = (time + loot.at.x + loot.at.z, paint(loot.colour));
    let frame = posed(loot.at + Vec3::Y * (0.5 + 0.06 * (phase * 2.0).sin()), Quat::from_rotation_y(phase));
    clay.within(frame, |clay| match loot.arms {
        Some(arms) => _ = clay.within(moved(Vec3::Z * 0.25), |clay| _ = weapon(clay, arms)),
        None if loot.is_item => {
            clay.block(Vec3::ZERO, v(0.24, 0.15, 0.17), coat(0xc8d0d8));
            clay.block(Vec3::ZERO, v(0.255, 0.035, 0.185), tint.glowing(0.7));
            clay.block(Vec3::ZERO, v(0.05, 0.165, 0.18), tint.glowing(0.3));
        }
        None => {
            for lump in 0..3u8 {
                let (at, dice) = (around(f32::from(lump) / 3.0) * 0.13, &mut Dice::new(1, lump.into()));
                clay.lump(
                    at + Vec3::Y * 0.05 * f32::from(lump),
                    Vec3::splat(0.16),
                    5,
                    tint.glowing(0.2),
                    Some((dice, 0.2)),
                );
            }
        }
    });
}
