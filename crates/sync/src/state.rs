//! What others are told of a ship, and its 16 bytes on the wire.
//!
//! | Bits | Field | Step |
//! |---|---|---|
//! | 3 × 18 | position, modulo 8,192 m | 1/32 m |
//! | 3 × 11 | velocity, within ±511 m/s | 0.5 m/s |
//! | 2 + 3 × 9 | pose: which component is largest, and the other three | about 0.3° |
//! | 8 | share of health | 1/255 |
//! | 2 | boosting, invulnerable | |
//!
//! Positions wrap, so the same bytes serve every receiver; a message's [`Anchor`] says which wrap is meant.

use std::f32::consts::SQRT_2;

use beltfire_game::{Life, PlayerId, Rules, Ship, Tick};
use beltfire_world::Position;
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

const POSITION_BITS: u32 = 18;
const POSITION_SHIFT: u32 = 5;
const ANCHOR_SHIFT: u32 = 20;
const VELOCITY_BITS: u32 = 11;
const VELOCITY_STEP: f32 = 0.5;
const POSE_BITS: u32 = 9;
const POSE_STEP: f32 = 1.0 / (255.0 * SQRT_2);

/// A ship as others see it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ShipState {
    pub(crate) position: Position,
    pub(crate) velocity: Vec3,
    pub(crate) pose: Quat,
    pub(crate) health: f32,
    pub(crate) boosting: bool,
    pub(crate) invulnerable: bool,
}

/// A place, to the nearest 1,024 m. Ships within 3,500 m of it can be decoded.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Anchor([i64; 3]);

impl Anchor {
    pub(crate) fn near(position: Position) -> Self {
        Self(position.units().map(|units| rounded_shift(units, ANCHOR_SHIFT)))
    }
}

/// One ship in a message.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) player: PlayerId,
    pub(crate) life: Life,
    pub(crate) packed: Packed,
}

/// A [`ShipState`] as it travels, and as it is kept until it is shown.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Packed([u8; 16]);

impl Entry {
    pub(crate) fn new(ship: &Ship, tick: Tick, rules: &Rules) -> Self {
        let mut bits = Bits::default();
        for units in ship.body.position.units() {
            bits.put(rounded_shift(units, POSITION_SHIFT), POSITION_BITS);
        }
        for speed in ship.body.velocity.to_array() {
            bits.put_scaled(speed / VELOCITY_STEP, VELOCITY_BITS);
        }
        let pose = ship.body.pose().to_array();
        let largest = (0..4).max_by(|&a, &b| pose[a].abs().total_cmp(&pose[b].abs())).unwrap_or(0);
        bits.put(largest as i64, 2);
        for other in 1..4 {
            bits.put_scaled(pose[(largest + other) % 4] * pose[largest].signum() / POSE_STEP, POSE_BITS);
        }
        bits.put(libm::ceilf((ship.health / ship.full()).clamp(0.0, 1.0) * 255.0) as i64, 8);
        bits.put(ship.boosting.into(), 1);
        bits.put(ship.is_invulnerable(tick, rules).into(), 1);
        Self { player: ship.player, life: ship.life, packed: Packed(bits.word.to_le_bytes()) }
    }
}

impl Packed {
    #[inline]
    pub(crate) fn position(self, anchor: Anchor) -> Position {
        let mut bits = self.bits_from(0);
        Position::from_units(anchor.0.map(|coarse| {
            let base = coarse << (ANCHOR_SHIFT - POSITION_SHIFT);
            let offset = signed(bits.take(POSITION_BITS).wrapping_sub(base), POSITION_BITS);
            base.wrapping_add(offset) << POSITION_SHIFT
        }))
    }

    pub(crate) fn is_moving(self) -> bool {
        self.bits_from(3 * POSITION_BITS).take(3 * VELOCITY_BITS) != 0
    }

    /// Any bytes give a finite state with a unit pose.
    #[inline]
    pub(crate) fn state(self, anchor: Anchor) -> ShipState {
        let mut bits = self.bits_from(3 * POSITION_BITS);
        let velocity = Vec3::from_array([(); 3].map(|()| bits.take_scaled(VELOCITY_BITS))) * VELOCITY_STEP;
        let largest = bits.take(2);
        let others = Vec3::from_array([(); 3].map(|()| bits.take_scaled(POSE_BITS))) * POSE_STEP;
        let [a, b, c] = others.clamp_length_max(1.0).to_array();
        let first = (1.0 - others.length_squared()).max(0.0).sqrt();
        ShipState {
            position: self.position(anchor),
            velocity,
            pose: Quat::from_array(match largest {
                0 => [first, a, b, c],
                1 => [c, first, a, b],
                2 => [b, c, first, a],
                _ => [a, b, c, first],
            }),
            health: bits.take(8) as f32 / 255.0,
            boosting: bits.take(1) == 1,
            invulnerable: bits.take(1) == 1,
        }
    }

    #[inline]
    fn bits_from(self, first: u32) -> Bits {
        Bits { word: u128::from_le_bytes(self.0) >> first, used: 0 }
    }
}

#[derive(Default)]
struct Bits {
    word: u128,
    used: u32,
}

impl Bits {
    fn put(&mut self, value: i64, width: u32) {
        self.word |= (value as u128 & ((1 << width) - 1)) << self.used;
        self.used += width;
    }

    fn put_scaled(&mut self, steps: f32, width: u32) {
        let limit = (1 << (width - 1)) - 1;
        self.put(((steps + 0.5f32.copysign(steps)) as i64).clamp(-limit, limit), width);
    }

    #[inline]
    fn take(&mut self, width: u32) -> i64 {
        let value = self.word as i64 & ((1 << width) - 1);
        self.word >>= width;
        value
    }

    #[inline]
    fn take_scaled(&mut self, width: u32) -> f32 {
        signed(self.take(width), width) as f32
    }
}

/// The low bits of `value`, read as two's complement.
#[inline]
fn signed(value: i64, width: u32) -> i64 {
    value << (64 - width) >> (64 - width)
}

fn rounded_shift(value: i64, shift: u32) -> i64 {
    value.wrapping_add(1 << (shift - 1)) >> shift
}

#[cfg(test)]
mod tests {
    use beltfire_world::Draw;
    use beltfire_world::belt::Belt;

    use super::*;

    #[test]
    fn a_ship_survives_to_the_stated_steps_anywhere_in_the_world() {
        let (rules, mut draw) = (Rules::default(), Draw::new(&[3]));
        let mut ship = Ship::spawn(PlayerId(9), Life(4), Tick(0), 10, &rules, &Belt::new(1, 3));
        for round in 0..3000 {
            let viewer = Position::ORIGIN + draw.direction() * draw.between(0.0, 1e7);
            ship.body.position = viewer + draw.direction() * draw.between(0.0, 3500.0);
            ship.body.velocity = draw.direction() * draw.between(0.0, 480.0);
            ship.body.attitude = Quat::from_axis_angle(draw.direction(), draw.between(0.0, 12.0));
            (ship.health, ship.boosting) = (draw.between(0.1, 150.0), round % 2 == 0);

            let state = Entry::new(&ship, Tick(round), &rules).packed.state(Anchor::near(viewer));
            assert!((state.position - ship.body.position).abs().max_element() <= 1.0 / 64.0);
            assert!((state.velocity - ship.body.velocity).abs().max_element() <= 0.2501);
            assert!(state.pose.angle_between(ship.body.pose()).to_degrees() < 0.6);
            assert!(state.health > 0.0 && (state.health * 150.0 - ship.health).abs() < 0.6);
            assert_eq!((state.boosting, state.invulnerable), (ship.boosting, round < 180));
        }
    }

    #[test]
    fn any_bytes_give_a_state_that_can_be_drawn() {
        let mut draw = Draw::new(&[4]);
        for _ in 0..3000 {
            let packed = (u128::from(draw.bits()) << 64 | u128::from(draw.bits())).to_le_bytes();
            let state = Packed(packed).state(Anchor([i64::MAX, i64::MIN, draw.bits() as i64]));
            assert!(state.pose.is_normalized() && state.velocity.is_finite() && state.health <= 1.0);
        }
    }
}
