//! One ship's state, coded against an earlier one that the receiver is known to hold.
//!
//! | Bits | Field |
//! |---|---|
//! | 4 + 3 × w | velocity, less the earlier one; w is the width that the largest of the three needs |
//! | 4 + 3 × w | position, less where an even change between those two velocities leads |
//! | 4 + 3 × w | pose, less the earlier one; or 4 + 32 for a whole pose, if another component is now the largest |
//! | 1, or 1 + 22 | health, flags, life and lead, if any has changed |
//!
//! All of it is integer arithmetic on quantised fields, so decoding gives back exactly the state that was coded.

use beltfire_game::Life;

use crate::bits::{Reader, Word, Writer, signed};
use crate::state::{Fields, POSE_BITS, POSITION_BITS, Packed, REST_BITS, VELOCITY_BITS};

const WIDTH_BITS: u32 = 4;
/// In place of a width.
const WHOLE_POSE: i64 = 15;
const LEAD_BITS: u32 = 5;

/// All that a snapshot says of a ship.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::server) struct Sample {
    pub(in crate::server) packed: Packed,
    pub(in crate::server) life: Life,
    /// By how many ticks its own pilot is ahead of the server.
    pub(in crate::server) lead: u8,
}

impl Sample {
    pub(in crate::server) const MAX_LEAD: u8 = (1 << LEAD_BITS) - 1;
    pub(super) const WHOLE_BITS: u32 = 128 + 8 + LEAD_BITS;

    pub(super) fn write_whole(&self, writer: &mut Writer) {
        writer.put_word(Word { bits: self.packed.bits(), length: 128 });
        writer.put(self.life.0.into(), 8);
        writer.put(self.lead.into(), LEAD_BITS);
    }

    pub(super) fn read_whole(reader: &mut Reader<'_>) -> Option<Self> {
        let (packed, life) = (Packed::from_bits(reader.take_u128()?), Life(reader.take(8)? as u8));
        Some(Self { packed, life, lead: reader.take(LEAD_BITS)? as u8 })
    }

    /// This state against one from `ticks` earlier, unless they have too little in common.
    #[inline]
    pub(super) fn against(&self, base: &Self, ticks: i64) -> Option<Word> {
        let (new, old, mut word) = (self.packed.fields(), base.packed.fields(), Word::default());
        put_change(&mut word, new.velocity, old.velocity, VELOCITY_BITS)?;
        put_change(&mut word, new.position, reckon(&old, new.velocity, ticks), POSITION_BITS)?;
        if new.largest == old.largest {
            put_change(&mut word, new.pose, old.pose, POSE_BITS)?;
        } else {
            word.put(WHOLE_POSE, WIDTH_BITS);
            word.put(new.largest, 2);
            new.pose.into_iter().for_each(|part| word.put(part, POSE_BITS));
        }
        let has_changed = (new.rest, self.life, self.lead) != (old.rest, base.life, base.lead);
        word.put(has_changed.into(), 1);
        if has_changed {
            word.put(new.rest, REST_BITS);
            word.put(self.life.0.into(), 8);
            word.put(self.lead.into(), LEAD_BITS);
        }
        (word.length <= 128).then_some(word)
    }

    /// Reads what [`Self::against`] gave. How many bits it takes does not depend on `base`.
    #[inline]
    pub(super) fn read_against(reader: &mut Reader<'_>, base: &Self, ticks: i64) -> Option<Self> {
        let (old, mut sample) = (base.packed.fields(), *base);
        let mut new = old;
        let width = reader.take(WIDTH_BITS)?;
        new.velocity = take_change(reader, width, old.velocity)?.map(|part| signed(part, VELOCITY_BITS));
        let width = reader.take(WIDTH_BITS)?;
        new.position = take_change(reader, width, reckon(&old, new.velocity, ticks))?;
        (new.largest, new.pose) = match reader.take(WIDTH_BITS)? {
            WHOLE_POSE => (reader.take(2)?, take_change(reader, POSE_BITS.into(), [0; 3])?),
            width => (old.largest, take_change(reader, width, old.pose)?),
        };
        if reader.take_flag()? {
            new.rest = reader.take(REST_BITS)?;
            (sample.life, sample.lead) = (Life(reader.take(8)? as u8), reader.take(LEAD_BITS)? as u8);
        }
        Some(Self { packed: new.packed(), ..sample })
    }
}

/// Where a ship is after some ticks, if its velocity changed evenly. Each tick moves it by the velocity after that
/// tick, and a step of velocity for a tick is 4/15 of a step of position.
#[inline]
fn reckon(old: &Fields, velocity: [i64; 3], ticks: i64) -> [i64; 3] {
    std::array::from_fn(|axis| {
        let (from, to) = (old.velocity[axis], velocity[axis]);
        old.position[axis] + (2 * ((from + to) * ticks + to - from) + 7).div_euclid(15)
    })
}

/// Fields wrap, so the change is the shortest way round.
#[inline]
fn put_change(word: &mut Word, new: [i64; 3], expected: [i64; 3], field_bits: u32) -> Option<()> {
    let change: [i64; 3] = std::array::from_fn(|axis| signed(new[axis] - expected[axis], field_bits));
    let reach = change.iter().fold(0, |reach, part| reach | (part << 1 ^ part >> 63));
    let width = Some(64 - reach.leading_zeros()).filter(|&width| i64::from(width) < WHOLE_POSE)?;
    word.put(width.into(), WIDTH_BITS);
    change.into_iter().for_each(|part| word.put(part, width));
    Some(())
}

#[inline]
fn take_change(reader: &mut Reader<'_>, width: i64, expected: [i64; 3]) -> Option<[i64; 3]> {
    let width = width as u32;
    let all = reader.take(3 * width)?;
    Some(std::array::from_fn(|axis| expected[axis] + signed(all >> (width * axis as u32), width)))
}

#[cfg(test)]
mod tests {
    use beltfire_game::{Axis, Command, PlayerId, Rules, Ship, Tick};
    use beltfire_world::Draw;
    use beltfire_world::belt::Belt;

    use super::*;

    /// How many bits it takes, having checked that it comes back exactly.
    fn cost(new: &Sample, base: &Sample, ticks: i64) -> Option<u32> {
        let (word, mut writer) = (new.against(base, ticks)?, Writer::default());
        writer.put_word(word);
        assert_eq!(Sample::read_against(&mut Reader::new(writer.finish()), base, ticks), Some(*new));
        Some(word.length)
    }

    fn flight(ticks: i64, mut command: impl FnMut() -> Command) -> Vec<Sample> {
        let (rules, belt) = (Rules::default(), Belt::new(1, 1));
        let (mut ship, mut around) = (
            Ship::spawn(PlayerId(0), Life(0), Tick(-900), 0, &rules, &belt),
            beltfire_world::Vicinity::new(&belt.clone().into()),
        );
        ship.body.position += glam::Vec3::Y * 3000.0;
        let step = |tick| {
            ship.step(Tick(tick), &command(), &rules, &mut around);
            Sample { packed: Packed::new(&ship, Tick(tick), &rules), life: ship.life, lead: 3 }
        };
        (0..ticks).map(step).collect()
    }

    #[test]
    fn a_resting_ship_costs_13_bits_and_a_cruising_one_little_more() {
        let resting = flight(13, Command::default);
        assert_eq!(cost(&resting[12], &resting[0], 12), Some(13));
        let mut ahead = Command::default();
        ahead.boost = true;
        // It flies 12 km, across the wrap of the position's field.
        let cruising = flight(3600, || ahead);
        assert!(cruising[600..].windows(13).all(|run| cost(&run[12], &run[0], 12) <= Some(13 + 3 * 3)));
    }

    #[test]
    fn wild_flight_comes_back_exactly_from_any_age() {
        let (mut draw, mut command) = (Draw::new(&[7]), Command::default());
        let samples = flight(3000, || {
            if draw.unit() < 0.03 {
                [command.yaw, command.pitch, command.roll] = [(); 3].map(|()| Axis(draw.bits() as i8));
                (command.thrust, command.boost) = (Axis(127), draw.unit() < 0.3);
            }
            command
        });
        for age in [1, 12, 45] {
            assert!(samples.windows(age + 1).all(|run| cost(&run[age], &run[0], age as i64).is_some()));
        }
    }

    #[test]
    fn any_two_states_come_back_exactly_or_are_not_coded() {
        let mut draw = Draw::new(&[8]);
        let mut bits = |sparse| {
            let mut half = || u128::from((0..sparse).fold(u64::MAX, |bits, _| bits & draw.bits()));
            half() << 64 | half()
        };
        let coded = (0..20_000).filter(|&round| {
            let (old, change) = (bits(1), bits(1 + round % 7));
            let [base, new] = [old, old ^ change].map(|bits| Sample {
                packed: Packed::from_bits(bits),
                life: Life(bits as u8),
                lead: 31,
            });
            cost(&new, &base, round % 128).is_some()
        });
        assert!((2_000..18_000).contains(&coded.count()));
    }
}
