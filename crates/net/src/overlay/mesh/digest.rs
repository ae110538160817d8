//! A short summary of a set, from which two peers can tell in which parts theirs differ.

use serde::{Deserialize, Serialize};

const BUCKETS: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Digest([u32; BUCKETS]);

impl Digest {
    /// Sums up items, each given as a hash of its name and a hash of the whole.
    pub(super) fn of(items: impl Iterator<Item = (u64, u64)>) -> Self {
        let mut digest = Self::default();
        items.for_each(|(name, whole)| digest.0[bucket(name)] ^= (whole >> 32) as u32);
        digest
    }

    /// Whether the two sets may disagree about the item whose name has that hash.
    pub(super) fn differs_at(&self, other: &Self, name: u64) -> bool {
        self.0[bucket(name)] != other.0[bucket(name)]
    }
}

fn bucket(name: u64) -> usize {
    (name % BUCKETS as u64) as usize
}
