//! A ship as replicated components, which hold the very bits of `beltfire-sync`'s 16 bytes.
//!
//! Each component that is sent costs a byte for its kind. Position, velocity and pose nearly always change together, so
//! `bevy_replicon` sends the fewest bytes with them in one. The rest seldom changes.

use beltfire_game::{Life, PlayerId, Rules, Ship, Tick};
use beltfire_sync::bench;
use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};

const MOTION_BITS: u32 = 119;

#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct Player(pub PlayerId);

/// Position, velocity and pose.
#[derive(Component, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Motion([u8; MOTION_BITS.div_ceil(8) as usize]);

/// Health, flags and class, and which of its player's ships it is.
#[derive(Component, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Condition(u16, Life);

pub fn register(app: &mut App) {
    app.replicate_once::<Player>().replicate::<Motion>().replicate::<Condition>();
}

pub fn split(ship: &Ship, tick: Tick, rules: &Rules) -> (Motion, Condition) {
    let packed = bench::pack(ship, tick, rules);
    let motion = (packed & ((1 << MOTION_BITS) - 1)).to_le_bytes();
    (Motion(std::array::from_fn(|index| motion[index])), Condition((packed >> MOTION_BITS) as u16, ship.life))
}

pub fn join(motion: &Motion, condition: &Condition) -> (Life, u128) {
    let motion = u128::from_le_bytes(std::array::from_fn(|index| motion.0.get(index).copied().unwrap_or(0)));
    (condition.1, motion | u128::from(condition.0) << MOTION_BITS)
}
