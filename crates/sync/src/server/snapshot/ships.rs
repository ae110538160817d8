//! A run of ships in a snapshot, and the states that a client keeps in order to read it.
//!
//! | Bits | For each ship, in order of player |
//! |---|---|
//! | 2 or more | how many ids were skipped |
//! | 1 | whether it has fired shots that the receiver was not sent |
//! | 1, or 1 + 8 | the age in ticks of its baseline, if that differs from the ship before; 0 for none |
//! | 141, or 13 and up | its state, whole or [against the baseline](super::delta) |

use std::collections::VecDeque;

use beltfire_game::{PlayerId, Tick};
use beltfire_net::Forecast;

use super::HISTORY;
use super::delta::Sample;
use crate::bits::{Field, Reader, Writer};

const AGE_BITS: u32 = 8;
/// A server's baselines are under [`HISTORY`] snapshots old. A client keeps a few more, for snapshots that were
/// overtaken. If one is later still, and is then used as a baseline, the client asks for whole states.
const KEPT: usize = HISTORY + 4;
const MAX_SHIPS: usize = 4_096;

/// One ship, ready to be written.
#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub(super) player: PlayerId,
    pub(super) is_firing: bool,
    /// The baseline's age, and how many snapshots ago that was. They are 0 for a whole state.
    pub(super) age: u8,
    pub(super) base: u8,
    /// How many bits the state takes.
    pub(super) bits: u8,
    /// The state against the baseline, if it fits.
    pub(super) halves: Option<[Field; 2]>,
}

impl Item {
    /// About how many bits come before its state.
    pub(super) const HEADER_BITS: usize = 12;
}

/// A run that is being written.
#[derive(Debug, Default)]
pub(super) struct Run {
    pub(super) writer: Writer,
    pub(super) count: u16,
    next: u32,
    age: u8,
}

impl Run {
    pub(super) fn clear(&mut self) {
        self.writer.clear();
        (self.count, self.next, self.age) = (0, 0, 0);
    }

    /// Adds a ship. `write_long` writes a state that is not in the item.
    #[inline]
    pub(super) fn push(&mut self, item: &Item, write_long: impl FnOnce(&mut Writer)) {
        let (writer, age) = (&mut self.writer, item.age);
        let is_new_age = age != self.age;
        let flags = i64::from(item.is_firing) | i64::from(is_new_age) << 1 | i64::from(age) << 2;
        writer.put_small(item.player.0 - self.next, Field::new(flags, 2 + u32::from(is_new_age) * AGE_BITS));
        match item.halves {
            Some([first, second]) => {
                writer.put(first);
                writer.put(second);
            }
            None => write_long(writer),
        }
        (self.count, self.next, self.age) = (self.count + 1, item.player.0.saturating_add(1), age);
    }
}

/// The ships of the latest snapshots that reached a client.
#[derive(Debug, Default)]
pub(in crate::server) struct Baselines {
    /// Newest first, and each in order of player.
    frames: VecDeque<(Tick, Vec<(PlayerId, Sample)>)>,
    /// Whether the newest snapshot named a baseline that is not here, as when earlier ones overtook the welcome.
    pub(in crate::server) is_lost: bool,
    /// Which frame the last run was coded against.
    usual: usize,
}

impl Baselines {
    /// Reads a run of the snapshot of `tick`, and calls `each` with the ships and whether they are firing.
    pub(in crate::server) fn read(
        &mut self,
        tick: Tick,
        (count, bytes): (u16, &[u8]),
        mut each: impl FnMut(PlayerId, &Sample, bool),
    ) -> Option<()> {
        let index = self.frame(tick)?;
        let mut frame = std::mem::take(&mut self.frames[index].1);
        let (mut reader, mut next, mut age, mut base) = (Reader::new(bytes), 0u32, 0, &[][..]);
        let (mut is_lost, is_first_run, missing) = (false, frame.is_empty(), Sample::default());
        let room = (frame.len() + usize::from(count)).min(MAX_SHIPS);
        if frame.is_empty() && !(room..=room + 8 + room / 8).contains(&frame.capacity()) {
            frame = Vec::with_capacity(room + 2);
        }
        let outcome = (0..usize::from(count).min(MAX_SHIPS - frame.len())).try_for_each(|_| {
            let (player, flags) = (PlayerId(next.checked_add(reader.take_small()?)?), reader.take(2));
            next = player.0.saturating_add(1);
            if flags & 2 != 0 {
                age = reader.take(AGE_BITS) as u8;
                let then = tick + -i64::from(age);
                let found = self.frames.iter().position(|(at, _)| *at == then);
                base = found.map_or(&[], |found| &self.frames[found].1);
                if base.first().is_some_and(|first| first.0 < player) {
                    base = &base[base.partition_point(|ship| ship.0 < player)..];
                }
                self.usual = found.filter(|_| age > 0).unwrap_or(self.usual);
            }
            // Both are in order of player.
            while let [(first, _), rest @ ..] = base
                && *first < player
            {
                base = rest;
            }
            let held = base.first().filter(|ship| ship.0 == player).map(|(_, held)| held);
            let sample = match age {
                0 => Sample::read_whole(&mut reader),
                _ => Sample::read_against(&mut reader, held.unwrap_or(&missing), age),
            };
            reader.is_whole().then_some(())?;
            if age > 0 && held.is_none() {
                is_lost = true;
            } else {
                frame.push((player, sample));
                each(player, &sample, flags & 1 != 0);
            }
            Some(())
        });
        self.is_lost |= is_lost && index == 0;
        if !is_first_run {
            frame.sort_unstable_by_key(|&(player, _)| player);
        }
        self.frames[index].1 = frame;
        outcome
    }

    /// Asks for the memory that the next snapshot is likely to need: the frames, and one step later their ships.
    pub(in crate::server) fn prefetch(&self, step: u8) {
        let (front, back) = self.frames.as_slices();
        if step == 0 {
            return [front, back].into_iter().for_each(Forecast::fetch);
        }
        // Several snapshots may come in a row.
        let likely = (self.usual.saturating_sub(3)..self.usual).chain(KEPT - 2..KEPT).rev();
        let likely = likely.filter_map(|index| self.frames.get(index));
        likely.for_each(|(_, ships)| Forecast::fetch(&ships[..]));
    }

    /// Finds or makes the frame of a tick, unless it is older than all that are kept.
    fn frame(&mut self, tick: Tick) -> Option<usize> {
        let index = self.frames.iter().position(|&(at, _)| at <= tick).unwrap_or(self.frames.len());
        if self.frames.get(index).is_none_or(|&(at, _)| at != tick) && index < KEPT {
            let oldest = if self.frames.len() == KEPT { self.frames.pop_back() } else { None };
            let mut ships = oldest.unwrap_or_default().1;
            ships.clear();
            self.frames.reserve_exact(KEPT - self.frames.len());
            self.frames.insert(index, (tick, ships));
            self.is_lost &= index > 0;
        }
        (index < KEPT).then_some(index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::Packed;

    fn sample(player: u32, tick: i64) -> Sample {
        Sample { packed: Packed::from_bits(u128::from(player) + tick as u128), ..Sample::default() }
    }

    /// Sends these players, each against the state of so many ticks before, and gives those that were read.
    fn send(baselines: &mut Baselines, tick: i64, ships: &[(u32, u8)]) -> Vec<u32> {
        let (mut run, mut read) = (Run::default(), Vec::new());
        for &(player, age) in ships {
            let (now, ticks) = (sample(player, tick), i64::from(age));
            let halves =
                (age > 0).then(|| now.against(&sample(player, tick - ticks), age).unwrap().halves().unwrap());
            let item =
                Item { player: PlayerId(player), is_firing: player == 7, age, base: 0, bits: 0, halves };
            run.push(&item, |writer| now.write_whole(writer));
        }
        baselines.read(Tick(tick), (run.count, run.writer.bytes()), |player, state, is_firing| {
            assert_eq!((*state, is_firing), (sample(player.0, tick), player.0 == 7));
            read.push(player.0);
        });
        read
    }

    #[test]
    fn runs_may_come_in_any_order_and_a_missing_baseline_loses_only_its_ship() {
        let mut baselines = Baselines::default();
        assert_eq!(send(&mut baselines, 6, &[(7, 0), (u32::MAX, 0)]), [7, u32::MAX]);
        assert_eq!(send(&mut baselines, 3, &[(2, 0)]), [2]);
        assert_eq!(send(&mut baselines, 6, &[(0, 0)]), [0]);
        assert_eq!(send(&mut baselines, 9, &[(0, 3), (2, 6), (5, 0), (7, 3)]), [0, 2, 5, 7]);
        assert!(!baselines.is_lost);

        assert_eq!(send(&mut baselines, 12, &[(0, 3), (1, 3), (2, 1), (7, 3)]), [0, 7]);
        assert!(baselines.is_lost);
        send(&mut baselines, 15, &[(1, 0)]);
        assert!(!baselines.is_lost);
    }

    #[test]
    fn a_snapshot_that_four_have_overtaken_still_finds_the_oldest_baseline() {
        let mut baselines = Baselines::default();
        for tick in (0..20).filter(|&tick| tick != 15) {
            send(&mut baselines, tick, &[(1, 0)]);
        }
        assert_eq!(send(&mut baselines, 15, &[(1, 15)]), [1]);
    }
}
