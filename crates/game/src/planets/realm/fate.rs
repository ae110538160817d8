//! Chance that no client can foresee.

use beltfire_world::Draw;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The seed, which clients know, and the secret, which they do not.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Fate {
    pub(super) seed: u64,
    pub(super) secret: u64,
}

/// What some chance is for. The numbers fix every stored item's stats, so they never change.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Design = 0,
    Catalogue = 1,
    Event = 2,
    Shelf = 3,
    Job = 4,
}

impl Fate {
    /// Bytes of which none tells anything of another, or of the secret.
    pub(super) fn bytes(self, purpose: Purpose, [first, second]: [u64; 2]) -> [u8; 32] {
        let words = [self.seed, self.secret, purpose as u64, first, second].map(u64::to_le_bytes);
        Sha256::digest(words.as_flattened()).into()
    }

    /// A stream for one occasion. A [`Draw`] can be worked out from what it gives, so no two occasions share one.
    pub(super) fn draw(self, purpose: Purpose, keys: [u64; 2]) -> Draw {
        let bytes = self.bytes(purpose, keys);
        Draw::new(&[u64::from_le_bytes(std::array::from_fn(|index| bytes[index]))])
    }
}

impl std::fmt::Debug for Fate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "seed {}", self.seed)
    }
}
