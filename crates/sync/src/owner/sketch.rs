//! Guidance in 13 bytes, for a crowd.
//!
//! | Bits | Field | Step |
//! |---|---|---|
//! | 2 + 9 + 8 | the kind, the low bits of the tick, and the life | |
//! | 3 × 6 | position, modulo 128 m | 2 m |
//! | 3 × 7 | velocity | 8 m/s |
//! | 2 + 3 × 4 | pose | about 11° |
//! | 3 + 4 | share of health; flags and class | 1/7 |
//! | 3 × 6 | how far it expects to swerve | 8 m |
//! | 4 + 3 | the horizon, and the weapon that is firing | 8 ticks |

use beltfire_game::{Life, Tick};
use beltfire_world::Position;

use super::beacon::{Beacon, Guidance};
use crate::bits::{Word, signed};
use crate::state::{Fields, Packed};

pub(super) const KIND: i64 = 3;
pub(super) const BYTES: usize = 13;
const TICK_BITS: u32 = 9;
const HORIZON_BITS: u32 = 4;
const HORIZON_STEP: u16 = 8;

/// The width of a field, and how many of a [`Packed`] ship's steps make one of its own.
const POSITION: (u32, i64) = (6, 64);
const VELOCITY: (u32, i64) = (7, 16);
const POSE: (u32, i64) = (4, 70);
const SWERVE: (u32, i64) = (6, 8);
const FULL_HEALTH: [i64; 2] = [31, 7];

fn nearest(value: i64, step: i64) -> i64 {
    (value + step / 2).div_euclid(step)
}

fn clamped(value: i64, (width, step): (u32, i64)) -> i64 {
    let most = (1 << (width - 1)) - 1;
    nearest(value, step).clamp(-most, most)
}

/// The nearest horizon that a sketch can have.
pub(super) fn horizon(ticks: u16) -> u16 {
    ((ticks + HORIZON_STEP / 2) / HORIZON_STEP).clamp(1, (1 << HORIZON_BITS) - 1) * HORIZON_STEP
}

/// A ship as its sketch will show it. It is never faster than it was.
pub(super) fn coarse(packed: Packed) -> Packed {
    let (fields, [full, coarse]) = (packed.fields(), FULL_HEALTH);
    let health = ((fields.rest & full) * coarse + full - 1) / full * full / coarse;
    let fields = Fields {
        position: fields.position.map(|part| nearest(part, POSITION.1) * POSITION.1),
        velocity: fields.velocity.map(|part| part / VELOCITY.1 * VELOCITY.1),
        pose: fields.pose.map(|part| clamped(part, POSE) * POSE.1),
        rest: fields.rest & !full | health,
        ..fields
    };
    fields.packed()
}

/// The sketch of a ship that is [`coarse`] already.
pub(super) fn encode(beacon: &Beacon, guidance: Guidance) -> [u8; BYTES] {
    let (fields, [full, coarse], mut word) = (beacon.packed.fields(), FULL_HEALTH, Word::default());
    word.put(KIND, 2);
    word.put(beacon.tick.0, TICK_BITS);
    word.put(beacon.life.0.into(), 8);
    fields.position.into_iter().for_each(|part| word.put(part / POSITION.1, POSITION.0));
    fields.velocity.into_iter().for_each(|part| word.put(clamped(part, VELOCITY), VELOCITY.0));
    word.put(fields.largest, 2);
    fields.pose.into_iter().for_each(|part| word.put(clamped(part, POSE), POSE.0));
    word.put(((fields.rest & full) * coarse + full - 1) / full, 3);
    word.put(fields.rest >> 5, 4);
    guidance.swerve.into_iter().for_each(|part| word.put(clamped(part.into(), SWERVE), SWERVE.0));
    word.put((guidance.ticks / HORIZON_STEP).into(), HORIZON_BITS);
    word.put(guidance.firing_code(), 3);
    let bytes = word.bits.to_le_bytes();
    std::array::from_fn(|index| bytes[index])
}

/// Its tick is taken to be the nearest to `present` that fits, and its position the nearest to `place`.
#[inline]
pub(super) fn decode(bytes: &[u8; BYTES], present: Tick, place: Position) -> Beacon {
    let bits = u128::from_le_bytes(std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0)));
    let (mut word, [full, coarse]) = (Word { bits: bits >> 2, length: 102 }, FULL_HEALTH);
    let tick = present + signed(word.take(TICK_BITS).wrapping_sub(present.0), TICK_BITS);
    let life = Life(word.take(8) as u8);
    let position = place.units().map(|units| {
        let near = units / (2 * Position::UNITS_PER_METRE);
        (near + signed(word.take(POSITION.0) - near, POSITION.0)) * POSITION.1
    });
    let three = |word: &mut Word, (width, step)| [(); 3].map(|()| signed(word.take(width), width) * step);
    let (velocity, largest, pose) = (three(&mut word, VELOCITY), word.take(2), three(&mut word, POSE));
    let rest = (word.take(3) * full / coarse) | word.take(4) << 5;
    let guidance = Guidance {
        swerve: three(&mut word, SWERVE).map(|part| part as i16),
        ticks: word.take(HORIZON_BITS).max(1) as u16 * HORIZON_STEP,
        firing: Guidance::weapon(word.take(3)),
    };
    Beacon {
        tick,
        life,
        packed: Fields { position, velocity, largest, pose, rest }.packed(),
        guidance: Some(guidance),
    }
}

#[cfg(test)]
mod tests {
    use beltfire_game::{PlayerId, Rules, Ship, Weapon};
    use beltfire_world::Draw;
    use beltfire_world::belt::Belt;
    use glam::Quat;

    use super::*;
    use crate::state::Anchor;

    #[test]
    fn a_sketch_survives_to_the_stated_steps_anywhere_in_the_world() {
        let (rules, mut draw) = (Rules::default(), Draw::new(&[5]));
        let mut ship = Ship::spawn(PlayerId(9), Life(4), Tick(0), 10, &rules, &Belt::new(1, 3));
        for round in 0..3000 {
            ship.body.position = Position::ORIGIN + draw.direction() * draw.between(0.0, 1e7);
            ship.body.velocity = draw.direction() * draw.between(0.0, 480.0);
            ship.body.attitude = Quat::from_axis_angle(draw.direction(), draw.between(0.0, 12.0));
            ship.health = draw.between(0.001, 1.0) * ship.full(&rules);
            let (tick, place) = (Tick(round * 7), ship.body.position + draw.direction() * 60.0);
            let packed = coarse(Packed::new(&ship, tick, &rules));
            let state = packed.state(Anchor::near(place));
            assert!((state.position - ship.body.position).abs().max_element() < 1.02);
            assert!((state.velocity - ship.body.velocity).abs().max_element() < 8.0);
            assert!(state.velocity.length() < ship.body.velocity.length() + 0.5);
            assert!(state.pose.angle_between(ship.body.pose()).to_degrees() < 19.0);
            assert!(state.health > 0.0 && (state.health - ship.health / ship.full(&rules)).abs() < 0.18);

            let swerve = [(); 3].map(|()| (draw.bits() % 63) as i16 * 8 - 248);
            let guidance = Guidance {
                swerve,
                ticks: horizon(round as u16),
                firing: Weapon::BELT.get(round as usize % 4).copied(),
            };
            let sent = Beacon { tick, life: Life(round as u8), packed, guidance: Some(guidance) };
            assert_eq!(decode(&encode(&sent, guidance), tick + (round % 500 - 250), place), sent);
        }
    }
}
