//! What others are told of a ship, and its 16 bytes on the wire.
//!
//! | Bits | Field | Step |
//! |---|---|---|
//! | 3 × 18 | position, modulo 8,192 m | 1/32 m |
//! | 3 × 11 | velocity, within ±511 m/s | 0.5 m/s |
//! | 2 + 3 × 10 | pose: which component is largest, and the other three | about 0.16° |
//! | 5 | share of health | 1/31 |
//! | 2 + 2 | boosting, invulnerable; class | |
//!
//! Positions wrap, so the same bytes serve every receiver; a message's [`Anchor`] says which wrap is meant.

use std::f32::consts::SQRT_2;

use beltfire_game::{Class, Course, Life, PlayerId, Rules, Ship, Tick};
use beltfire_world::Position;
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::bits::{Word, each_axis, signed};

pub(crate) const POSITION_BITS: u32 = 18;
const POSITION_SHIFT: u32 = 5;
const ANCHOR_SHIFT: u32 = 20;
pub(crate) const VELOCITY_BITS: u32 = 11;
const VELOCITY_STEP: f32 = 0.5;
pub(crate) const POSE_BITS: u32 = 10;
const POSE_STEP: f32 = 1.0 / (511.0 * SQRT_2);
const HEALTH_BITS: u32 = 5;
const FULL_HEALTH: f32 = 31.0;
pub(crate) const REST_BITS: u32 = HEALTH_BITS + 4;
/// Seconds that a ship is flown on beyond what is known of it. Then it waits for news.
pub(crate) const MAX_GUESS: f32 = 1.0;

/// A ship as others see it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ShipState {
    pub(crate) position: Position,
    pub(crate) velocity: Vec3,
    pub(crate) pose: Quat,
    pub(crate) health: f32,
    pub(crate) boosting: bool,
    pub(crate) invulnerable: bool,
    pub(crate) class: Class,
}

impl ShipState {
    /// Its doppelgänger, so many seconds along a course.
    #[inline]
    pub(crate) fn flown(&self, course: &Course, seconds: f32) -> Self {
        let (moved, velocity, turn) = course.after(self.velocity, seconds.min(course.seconds() + MAX_GUESS));
        Self { position: self.position + moved, velocity, pose: turn * self.pose, ..*self }
    }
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

/// A position alone, as a ship's is sent.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Spot([u8; 7]);

/// A [`ShipState`] as it travels, and as it is kept until it is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Packed([u8; 16]);

/// The numbers in a [`Packed`]. Velocity and pose are signed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fields {
    pub(crate) position: [i64; 3],
    pub(crate) velocity: [i64; 3],
    pub(crate) largest: i64,
    pub(crate) pose: [i64; 3],
    /// Health, flags and class.
    pub(crate) rest: i64,
}

impl Spot {
    pub(crate) fn new(position: Position) -> Self {
        let mut word = Word::default();
        word.put_three(steps(position), POSITION_BITS);
        let bytes = word.bits.to_le_bytes();
        Self(std::array::from_fn(|index| bytes[index]))
    }

    pub(crate) fn position(self, anchor: Anchor) -> Position {
        Packed(std::array::from_fn(|index| self.0.get(index).copied().unwrap_or(0))).position(anchor)
    }
}

impl Fields {
    /// Each field is cut to its width.
    #[inline(always)]
    pub(crate) fn packed(&self) -> Packed {
        let mut word = Word::default();
        word.put_three(self.position, POSITION_BITS);
        word.put_three(self.velocity, VELOCITY_BITS);
        word.put(self.largest, 2);
        word.put_three(self.pose, POSE_BITS);
        word.put(self.rest, REST_BITS);
        Packed::from_bits(word.bits)
    }
}

impl Packed {
    pub(crate) fn new(ship: &Ship, tick: Tick, rules: &Rules) -> Self {
        let pose = ship.body.pose().to_array();
        let largest = (0..4).max_by(|&a, &b| pose[a].abs().total_cmp(&pose[b].abs())).unwrap_or(0);
        let others = [1, 2, 3].map(|other| pose[(largest + other) % 4] * pose[largest].signum());
        let health = libm::ceilf((ship.health / ship.full(rules)).clamp(0.0, 1.0) * FULL_HEALTH) as i64;
        let flags = i64::from(ship.boosting) | i64::from(ship.is_invulnerable(tick, rules)) << 1;
        let fields = Fields {
            position: steps(ship.body.position),
            velocity: ship
                .body
                .velocity
                .to_array()
                .map(|speed| nearest(speed / VELOCITY_STEP, VELOCITY_BITS)),
            largest: largest as i64,
            pose: others.map(|part| nearest(part / POSE_STEP, POSE_BITS)),
            rest: health | (flags | (ship.outfit.class as i64) << 2) << HEALTH_BITS,
        };
        fields.packed()
    }

    #[inline]
    pub(crate) fn from_bits(bits: u128) -> Self {
        Self(bits.to_le_bytes())
    }

    #[inline]
    pub(crate) fn bits(self) -> u128 {
        u128::from_le_bytes(self.0)
    }

    #[inline(always)]
    pub(crate) fn fields(self) -> Fields {
        let mut word = Word { bits: self.bits(), length: 128 };
        Fields {
            position: each_axis(|_| word.take(POSITION_BITS)),
            velocity: word.take_signed(VELOCITY_BITS),
            largest: word.take(2),
            pose: word.take_signed(POSE_BITS),
            rest: word.take(REST_BITS),
        }
    }

    #[inline(always)]
    pub(crate) fn position(self, anchor: Anchor) -> Position {
        let wrapped = self.fields().position;
        Position::from_units(each_axis(|axis| {
            let base = anchor.0[axis] << (ANCHOR_SHIFT - POSITION_SHIFT);
            base.wrapping_add(signed(wrapped[axis].wrapping_sub(base), POSITION_BITS)) << POSITION_SHIFT
        }))
    }

    pub(crate) fn is_invulnerable(self) -> bool {
        self.fields().rest >> HEALTH_BITS & 2 != 0
    }

    #[inline]
    pub(crate) fn is_moving(self) -> bool {
        !(self.bits() >> (3 * POSITION_BITS)).is_multiple_of(1 << (3 * VELOCITY_BITS))
    }

    /// Any bytes give a finite state with a unit pose.
    #[inline(always)]
    pub(crate) fn state(self, anchor: Anchor) -> ShipState {
        let Fields { velocity, largest, pose, rest, .. } = self.fields();
        let vector = |steps: [i64; 3]| Vec3::from_array(each_axis(|axis| steps[axis] as f32));
        let others = vector(pose) * POSE_STEP;
        let [a, b, c] = others.clamp_length_max(1.0).to_array();
        let first = (1.0 - others.length_squared()).max(0.0).sqrt();
        ShipState {
            position: self.position(anchor),
            velocity: vector(velocity) * VELOCITY_STEP,
            pose: Quat::from_array(match largest {
                0 => [first, a, b, c],
                1 => [c, first, a, b],
                2 => [b, c, first, a],
                _ => [a, b, c, first],
            }),
            health: (rest & ((1 << HEALTH_BITS) - 1)) as f32 / FULL_HEALTH,
            boosting: rest >> HEALTH_BITS & 1 != 0,
            invulnerable: self.is_invulnerable(),
            class: Class::ALL.get((rest >> (HEALTH_BITS + 2)) as usize).copied().unwrap_or_default(),
        }
    }
}

fn steps(position: Position) -> [i64; 3] {
    position.units().map(|units| rounded_shift(units, POSITION_SHIFT))
}

/// The nearest number that a signed field of that width holds.
fn nearest(steps: f32, width: u32) -> i64 {
    let limit = (1 << (width - 1)) - 1;
    ((steps + 0.5f32.copysign(steps)) as i64).clamp(-limit, limit)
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
            ship.outfit.class = Class::ALL[round as usize % 3];
            (ship.health, ship.boosting) = (draw.between(0.001, 1.0) * ship.full(&rules), round % 2 == 0);

            let state = Packed::new(&ship, Tick(round), &rules).state(Anchor::near(viewer));
            assert!((state.position - ship.body.position).abs().max_element() <= 1.0 / 64.0);
            assert!((state.velocity - ship.body.velocity).abs().max_element() <= 0.2501);
            assert!(state.pose.angle_between(ship.body.pose()).to_degrees() < 0.3);
            assert!(state.health > 0.0 && (state.health - ship.health / ship.full(&rules)).abs() < 0.033);
            assert_eq!(state.class, ship.outfit.class);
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
