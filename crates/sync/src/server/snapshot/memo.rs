//! The deltas of one snapshot. Clients that hold the same baseline of a ship get the same bits, so each is worked out once.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use beltfire_game::PlayerId;
use beltfire_net::Forecast;

use crate::bits::Field;

/// The baselines that are remembered: those from 1 to so many snapshots old.
const DEPTH: usize = 8;

/// By player and baseline. A field is 0 until it is known. Threads that race write the same value, so they need no lock.
#[derive(Debug, Default)]
pub(super) struct Memo(Vec<[[AtomicU64; 2]; DEPTH]>);

impl Memo {
    /// Forgets all, and makes room for so many players.
    pub(super) fn reset(&mut self, seats: usize) {
        self.0.clear();
        self.0.resize_with(seats, Default::default);
    }

    #[inline]
    pub(super) fn prefetch(&self, player: PlayerId, base: usize) {
        self.place(player, base).into_iter().for_each(|place| Forecast::fetch(&place[0]));
    }

    #[inline]
    pub(super) fn get(&self, player: PlayerId, base: usize) -> Option<[Field; 2]> {
        let [first, second] = self.place(player, base)?;
        let (first, second) = (first.load(Relaxed), second.load(Relaxed));
        (first != 0 && second != 0).then_some([Field(first), Field(second)])
    }

    #[inline]
    pub(super) fn set(&self, player: PlayerId, base: usize, [first, second]: [Field; 2]) {
        if let Some(place) = self.place(player, base) {
            place[0].store(first.0, Relaxed);
            place[1].store(second.0, Relaxed);
        }
    }

    #[inline]
    fn place(&self, player: PlayerId, base: usize) -> Option<&[AtomicU64; 2]> {
        self.0.get(player.0 as usize)?.get(base.wrapping_sub(1))
    }
}
