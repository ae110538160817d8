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

use crate::bits::{Field, Reader, Writer, each_axis, signed};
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

/// A state against an earlier one: its velocity, its position, its pose with the flag that follows, and any rest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Delta([Field; 4]);

impl Delta {
    #[inline(always)]
    pub(super) fn bits(&self) -> u32 {
        self.0[0].width() + self.0[1].width() + self.0[2].width() + self.0[3].width()
    }

    /// The same bits in two fields, as nearly all fit.
    #[inline(always)]
    pub(super) fn halves(&self) -> Option<[Field; 2]> {
        Some([self.0[0].join(self.0[1])?, self.0[2].join(self.0[3])?])
    }

    pub(super) fn write(&self, writer: &mut Writer) {
        self.0.into_iter().for_each(|field| writer.put(field));
    }
}

impl Sample {
    pub(in crate::server) const MAX_LEAD: u8 = (1 << LEAD_BITS) - 1;
    pub(super) const WHOLE_BITS: u32 = 128 + 8 + LEAD_BITS;

    pub(super) fn write_whole(&self, writer: &mut Writer) {
        writer.put_u128(self.packed.bits());
        writer.put(Field::new(self.life.0.into(), 8).then(self.lead.into(), LEAD_BITS));
    }

    pub(super) fn read_whole(reader: &mut Reader<'_>) -> Self {
        let (packed, life) = (Packed::from_bits(reader.take_u128()), Life(reader.take(8) as u8));
        Self { packed, life, lead: reader.take(LEAD_BITS) as u8 }
    }

    /// This state against one from `ticks` earlier, unless they have too little in common.
    #[inline(always)]
    pub(super) fn against(&self, base: &Self, ticks: u8) -> Option<Delta> {
        let (new, old) = (self.packed.fields(), base.packed.fields());
        let velocity = change(new.velocity, old.velocity, VELOCITY_BITS)?;
        let position = change(new.position, reckon(&old, new.velocity, ticks), POSITION_BITS)?;
        let pose = if new.largest == old.largest {
            change(new.pose, old.pose, POSE_BITS)?
        } else {
            three(Field::new(WHOLE_POSE, WIDTH_BITS).then(new.largest, 2), new.pose, POSE_BITS)
        };
        let has_changed = (new.rest, self.life, self.lead) != (old.rest, base.life, base.lead);
        let rest = match has_changed {
            true => {
                Field::new(new.rest, REST_BITS).then(self.life.0.into(), 8).then(self.lead.into(), LEAD_BITS)
            }
            false => Field::default(),
        };
        Some(Delta([velocity, position, pose.then(has_changed.into(), 1), rest]))
            .filter(|delta| delta.bits() <= 128)
    }

    /// Reads what [`Self::against`] gave. How many bits it takes does not depend on `base`.
    #[inline(always)]
    pub(super) fn read_against(reader: &mut Reader<'_>, base: &Self, ticks: u8) -> Self {
        let (old, mut sample) = (base.packed.fields(), *base);
        let mut new = old;
        let velocity = take_change(reader, old.velocity);
        new.velocity = each_axis(|axis| signed(velocity[axis], VELOCITY_BITS));
        new.position = take_change(reader, reckon(&old, new.velocity, ticks));
        if reader.peek() & WHOLE_POSE == WHOLE_POSE {
            reader.skip(WIDTH_BITS);
            (new.largest, new.pose) = (reader.take(2), each_axis(|_| reader.take(POSE_BITS)));
        } else {
            new.pose = take_change(reader, old.pose);
        }
        if reader.take(1) == 1 {
            new.rest = reader.take(REST_BITS);
            (sample.life, sample.lead) = (Life(reader.take(8) as u8), reader.take(LEAD_BITS) as u8);
        }
        Self { packed: new.packed(), ..sample }
    }
}

/// Where a ship is after some ticks, if its velocity changed evenly. Each tick moves it by the velocity after that
/// tick, and a step of velocity for a tick is 4/15 of a step of position.
#[inline(always)]
fn reckon(old: &Fields, velocity: [i64; 3], ticks: u8) -> [i64; 3] {
    // So many steps make any distance positive, which is quicker to round down.
    const AHEAD: i64 = 1 << 20;
    each_axis(
        #[inline(always)]
        |axis| {
            let (from, to) = (old.velocity[axis], velocity[axis]);
            let fifteenths = 2 * ((from + to) * i64::from(ticks) + to - from) + 7 + 15 * AHEAD;
            old.position[axis] + i64::from(fifteenths as u32 / 15) - AHEAD
        },
    )
}

/// Fields wrap, so the change is the shortest way round.
#[inline(always)]
fn change(new: [i64; 3], expected: [i64; 3], field_bits: u32) -> Option<Field> {
    let [x, y, z] = each_axis(|axis| signed(new[axis] - expected[axis], field_bits));
    let reach = (x << 1 ^ x) | (y << 1 ^ y) | (z << 1 ^ z);
    let width = (reach << 1 | 1).cast_unsigned().ilog2();
    (i64::from(width) < WHOLE_POSE).then(|| three(Field::new(width.into(), WIDTH_BITS), [x, y, z], width))
}

#[inline(always)]
fn three(first: Field, [x, y, z]: [i64; 3], width: u32) -> Field {
    let mask = (1 << width) - 1;
    first.then(x & mask | (y & mask | (z & mask) << width) << width, 3 * width)
}

#[inline(always)]
fn take_change(reader: &mut Reader<'_>, expected: [i64; 3]) -> [i64; 3] {
    let bits = reader.peek();
    let (width, bits) = (bits as u32 % (1 << WIDTH_BITS), bits >> WIDTH_BITS);
    reader.skip(WIDTH_BITS + 3 * width);
    let (mask, sign) = ((1 << width) - 1, 1 << width >> 1);
    let parts = [bits, bits >> width, bits >> width >> width];
    each_axis(|axis| expected[axis] + ((parts[axis] & mask) ^ sign) - sign)
}

#[cfg(test)]
mod tests {
    use beltfire_game::{Axis, Command, PlayerId, Rules, Ship, Tick};
    use beltfire_world::Draw;
    use beltfire_world::belt::Belt;

    use super::*;

    /// How many bits it takes, having checked that it comes back exactly.
    fn cost(new: &Sample, base: &Sample, ticks: i64) -> Option<u32> {
        let (delta, mut writer) = (new.against(base, ticks as u8)?, Writer::default());
        delta.write(&mut writer);
        let mut reader = Reader::new(writer.bytes());
        assert_eq!((Sample::read_against(&mut reader, base, ticks as u8), reader.is_whole()), (*new, true));
        Some(delta.bits())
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
