//! What bytes are spent on.

use std::ops::{AddAssign, Index, IndexMut};

use serde::{Deserialize, Serialize};

/// The purpose of some bytes. It is only for accounting, and is not sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Traffic {
    /// What happens near a player.
    Area,
    /// Messages to a group, wherever its members are.
    Team,
    /// The state of shared objects.
    Object,
    /// Keeping the network itself going: handshakes, acknowledgements, membership.
    Upkeep,
}

impl Traffic {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Area, Self::Team, Self::Object, Self::Upkeep];
}

/// Bytes by kind of [`Traffic`]. Index it with a kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally([u64; 4]);

impl Tally {
    /// That many bytes, all of one kind.
    #[inline]
    pub fn of(traffic: Traffic, bytes: usize) -> Self {
        let mut tally = Self::default();
        tally[traffic] = bytes as u64;
        tally
    }

    /// The sum over all kinds.
    #[inline]
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    /// Shares `total` bytes among the kinds in this tally's proportions, so that they sum to it exactly.
    ///
    /// Drivers charge a datagram's headers this way. An empty tally gives everything to upkeep.
    #[inline]
    pub fn scaled_to(&self, total: usize) -> Self {
        let sum = self.total();
        if sum == self[Traffic::Area] && sum > 0 {
            return Self::of(Traffic::Area, total);
        }
        // Of equal kinds this picks the last, which is upkeep when all are zero.
        let largest = Traffic::ALL.into_iter().max_by_key(|&kind| self[kind]).unwrap_or(Traffic::Upkeep);
        if self[largest] == sum {
            return Self::of(largest, total);
        }
        let share = |bytes: u64| match bytes.checked_mul(total as u64) {
            Some(0) => 0,
            Some(product) => product / sum,
            None => (u128::from(bytes) * total as u128 / u128::from(sum)) as u64,
        };
        let mut shares = Self(self.0.map(share));
        shares[largest] += total as u64 - shares.total();
        shares
    }
}

impl Index<Traffic> for Tally {
    type Output = u64;

    #[inline]
    fn index(&self, traffic: Traffic) -> &u64 {
        &self.0[traffic as usize]
    }
}

impl IndexMut<Traffic> for Tally {
    #[inline]
    fn index_mut(&mut self, traffic: Traffic) -> &mut u64 {
        &mut self.0[traffic as usize]
    }
}

impl AddAssign for Tally {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        for (mine, theirs) in self.0.iter_mut().zip(other.0) {
            *mine += theirs;
        }
    }
}
