//! What a ship multicasts about itself, and its bytes. The sender's presence gives the player and the anchor.
//!
//! | Bytes | A state has | Guidance adds |
//! |---|---|---|
//! | 2 | The kind in 2 bits, and the low 14 bits of the tick | |
//! | 1 + 16 | The life and the [`Packed`] ship | |
//! | 5 | | 3 × 10 bits: metres from where the velocity leads to where the ship expects to be. 7 bits: the horizon, in fours of ticks. 3 bits: the weapon that is firing, from 1. |
//!
//! A notice is its kind's byte and then `postcard`. The fourth kind is a [`sketch`].

use std::time::Duration;

use beltfire_game::{Course, Life, Rules, TICK_SECONDS, Tick, Weapon};
use beltfire_world::Position;
use glam::Vec3;

use super::sketch;
use crate::bits::{Word, signed};
use crate::notice::Notice;
use crate::state::{Packed, ShipState};
use crate::wire;

const STATE: i64 = 0;
const GUIDANCE: i64 = 1;
const NOTICE: u8 = 2;
const TICK_BITS: u32 = 14;
const SWERVE_BITS: u32 = 10;
const HORIZON_BITS: u32 = 7;
const HORIZON_STEP: u16 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Nearby {
    Beacon(Beacon),
    Notice(Notice),
}

/// A ship's state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Beacon {
    pub(super) tick: Tick,
    pub(super) life: Life,
    pub(super) packed: Packed,
    pub(super) guidance: Option<Guidance>,
}

/// What a ship expects to do until those who do not attend to it next hear from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Guidance {
    pub(super) swerve: [i16; 3],
    pub(super) ticks: u16,
    pub(super) firing: Option<Weapon>,
}

impl Guidance {
    /// The nearest horizon that can be sent.
    pub(super) fn ticks(horizon: Duration) -> u16 {
        let steps = Tick::count(horizon.as_secs_f32() / f32::from(HORIZON_STEP));
        steps.clamp(1, (1 << HORIZON_BITS) - 1) as u16 * HORIZON_STEP
    }

    /// For a ship that others have in this state, and that expects to move by `offset`.
    pub(super) fn new(state: &ShipState, offset: Vec3, ticks: u16, firing: Option<Weapon>) -> Self {
        let (swerve, most) = (offset - straight(state, ticks), (1 << (SWERVE_BITS - 1)) as f32 - 1.0);
        Self {
            swerve: swerve.to_array().map(|part| libm::roundf(part.clamp(-most, most)) as i16),
            ticks,
            firing,
        }
    }

    pub(super) fn firing_code(&self) -> i64 {
        self.firing.map_or(0, |weapon| weapon as i64 + 1)
    }

    pub(super) fn weapon(code: i64) -> Option<Weapon> {
        Weapon::BELT.iter().chain(Weapon::CAVERN).nth((code as usize).wrapping_sub(1)).copied()
    }

    pub(super) fn course(&self, state: &ShipState, rules: &Rules) -> Course {
        let offset = straight(state, self.ticks) + Vec3::from_array(self.swerve.map(f32::from));
        Course::new(state.class, state.velocity, offset, self.ticks, rules)
    }
}

fn straight(state: &ShipState, ticks: u16) -> Vec3 {
    state.velocity * (f32::from(ticks) * TICK_SECONDS)
}

impl Nearby {
    /// Replaces `bytes` with the message, and gives them.
    pub(super) fn encode<'a>(&self, bytes: &'a mut Vec<u8>) -> &'a [u8] {
        let Beacon { tick, life, packed, guidance } = match self {
            Self::Beacon(beacon) => beacon,
            Self::Notice(notice) => return wire::encode(bytes, &(NOTICE, notice)),
        };
        let mut word = Word::default();
        word.put(if guidance.is_some() { GUIDANCE } else { STATE }, 2);
        word.put(tick.0, TICK_BITS);
        word.put(life.0.into(), 8);
        if let Some(guidance @ Guidance { swerve, ticks, .. }) = guidance {
            swerve.iter().for_each(|&part| word.put(part.into(), SWERVE_BITS));
            word.put((ticks / HORIZON_STEP).into(), HORIZON_BITS);
            word.put(guidance.firing_code(), 3);
        }
        let head = word.bits.to_le_bytes();
        bytes.clear();
        bytes.extend(&head[..3]);
        bytes.extend(packed.bits().to_le_bytes());
        bytes.extend(&head[3..word.length as usize / 8]);
        bytes
    }

    /// A state's tick is taken to be the nearest to `present` that fits. `place` is about where the ship is.
    #[inline]
    pub(super) fn decode(bytes: &[u8], present: Tick, place: Position) -> Option<Self> {
        if let Ok(bytes @ [head, ..]) = <&[u8; sketch::BYTES]>::try_from(bytes)
            && i64::from(head & 3) == sketch::KIND
        {
            return Some(Self::Beacon(sketch::decode(bytes, present, place)));
        }
        if let [NOTICE, notice @ ..] = bytes {
            return wire::decode(notice).map(Self::Notice);
        }
        let (&[low, high, life], rest) = bytes.split_first_chunk()?;
        let (&packed, rest) = rest.split_first_chunk()?;
        let head = i64::from(u16::from_le_bytes([low, high]));
        let guidance = match (head & 3, rest) {
            (STATE, []) => None,
            (GUIDANCE, &[a, b, c, d, e]) => {
                let mut word = Word { bits: u64::from_le_bytes([a, b, c, d, e, 0, 0, 0]).into(), length: 40 };
                Some(Guidance {
                    swerve: [(); 3].map(|()| signed(word.take(SWERVE_BITS), SWERVE_BITS) as i16),
                    ticks: word.take(HORIZON_BITS).max(1) as u16 * HORIZON_STEP,
                    firing: Guidance::weapon(word.take(3)),
                })
            }
            _ => return None,
        };
        let tick = present + signed((head >> 2).wrapping_sub(present.0), TICK_BITS);
        let packed = Packed::from_bits(u128::from_le_bytes(packed));
        Some(Self::Beacon(Beacon { tick, life: Life(life), packed, guidance }))
    }
}

#[cfg(test)]
mod tests {
    use beltfire_world::Draw;

    use super::*;
    use crate::state::Anchor;

    #[test]
    fn a_state_is_19_bytes_and_guidance_24_across_every_wrap_of_the_tick() {
        let (mut draw, mut bytes) = (Draw::new(&[8]), Vec::new());
        for round in 0..2000 {
            let packed = Packed::from_bits(u128::from(draw.bits()) << 64 | u128::from(draw.bits()));
            let ticks = Guidance::ticks(Duration::from_millis(draw.bits() % 20_000));
            let (offset, firing) = (draw.direction() * 900.0, Weapon::BELT.get(round / 2 % 4).copied());
            let guidance = (round % 2 == 1)
                .then(|| Guidance::new(&packed.state(Anchor::default()), offset, ticks, firing));
            let tick = Tick((draw.bits() >> 20) as i64);
            let sent = Nearby::Beacon(Beacon { tick, life: Life(round as u8), packed, guidance });
            assert_eq!(sent.encode(&mut bytes).len(), [19, 24][round % 2]);
            let present = tick + (draw.bits() % 16_000) as i64 + -8_000;
            assert_eq!(Nearby::decode(&bytes, present, Position::ORIGIN), Some(sent));
            assert_eq!(Nearby::decode(&bytes[..bytes.len() - 1], present, Position::ORIGIN), None);
        }
    }
}
