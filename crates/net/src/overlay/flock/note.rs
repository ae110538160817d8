//! What a sender adds to its speech for one hearer.

use std::num::NonZeroU8;
use std::ops::RangeInclusive;

/// The peers whose places in the ring start with the same bits. It is written as those bits under a leading 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Column(NonZeroU8);

impl Column {
    pub(super) const MAX_BITS: u32 = 7;

    pub(super) fn of(place: u64, bits: u32) -> Self {
        let code = 1 << bits | place.unbounded_shr(64 - bits) as u8;
        Self(NonZeroU8::new(code).unwrap_or(NonZeroU8::MIN))
    }

    pub(super) fn places(self) -> RangeInclusive<u64> {
        let bits = self.0.ilog2();
        let first = u64::from(self.0.get()).unbounded_shl(64 - bits);
        first..=first | u64::MAX >> bits
    }

    /// The place in this column that ends as another does.
    pub(super) fn across_from(self, place: u64) -> u64 {
        self.places().start() | place & u64::MAX >> self.0.ilog2()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Haste {
    /// It is meant to come just before a regular bundle.
    Timed = 1,
    /// It can wait for the next tick.
    Soon,
    Now,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Note {
    None,
    /// The sender needs to hear this peer, though it is far away.
    Tie,
    /// To be passed on to a column.
    Carry(Column, Haste),
}

impl Note {
    /// Whatever is not understood is no note.
    pub(super) fn read(bytes: &[u8]) -> Self {
        match *bytes {
            [0] => Self::Tie,
            [haste @ 1..=3, code] => NonZeroU8::new(code).map_or(Self::None, |code| {
                Self::Carry(Column(code), [Haste::Timed, Haste::Soon, Haste::Now][usize::from(haste - 1)])
            }),
            _ => Self::None,
        }
    }

    pub(super) fn write(self, bytes: &mut [u8; 2]) -> &[u8] {
        let length;
        (*bytes, length) = match self {
            Self::None => ([0; 2], 0),
            Self::Tie => ([0; 2], 1),
            Self::Carry(column, haste) => ([haste as u8, column.0.get()], 2),
        };
        &bytes[..length]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::identity::mix;

    #[test]
    fn the_columns_of_each_width_share_the_ring_out_and_survive_the_wire() {
        for (bits, place) in (0..=Column::MAX_BITS).flat_map(|bits| (0..50).map(move |n| (bits, mix(n)))) {
            let (column, other) = (Column::of(place, bits), mix(place));
            assert!(column.places().contains(&place));
            assert_eq!(column.places().end() - column.places().start(), u64::MAX >> bits);
            assert_eq!(column.places().contains(&other), Column::of(other, bits) == column);
            assert_eq!(column.across_from(other) << bits, other << bits);
            assert!(column.places().contains(&column.across_from(other)));
            for note in [Haste::Timed, Haste::Soon, Haste::Now]
                .map(|it| Note::Carry(column, it))
                .into_iter()
                .chain([Note::None, Note::Tie])
            {
                assert_eq!(Note::read(note.write(&mut [9; 2])), note);
            }
        }
    }
}
