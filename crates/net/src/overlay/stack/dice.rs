//! A peer's seeded randomness.

use crate::identity::mix;

#[derive(Debug)]
pub(in crate::overlay) struct Dice(u64);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self(mix(seed))
    }

    pub(in crate::overlay) fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(1);
        mix(self.0)
    }

    /// A number below `bound`, or 0 if that is 0.
    pub(in crate::overlay) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    pub(in crate::overlay) fn pick<T>(&mut self, items: impl Iterator<Item = T>) -> Option<T> {
        items.enumerate().filter(|&(index, _)| self.below(index + 1) == 0).last().map(|(_, item)| item)
    }
}
