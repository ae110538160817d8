//! The values that cross the boundary.

use beltfire_net::Key;
use beltfire_net::overlay::{Presence, PresenceId};

/// Names a peer of this process. It is never 0, and never used twice.
pub type BeltfirePeer = u64;

/// Who a peer is: its Ed25519 public key.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BeltfireKey {
    /// Settings take them as 64 hexadecimal digits.
    pub bytes: [u8; 32],
}

/// A place from which a peer sees and is seen.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BeltfirePresence {
    /// The game's name for it, which is unique within its peer.
    pub id: u64,
    /// Where it is, in the game's units.
    pub position: [i64; 3],
    /// How far it sees.
    pub range: u64,
    /// Its side, which the overlay only passes on.
    pub team: u8,
}

/// A presence and the peer that holds it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BeltfireNeighbour {
    /// The peer.
    pub peer: BeltfireKey,
    /// What that peer last said of it.
    pub presence: BeltfirePresence,
}

impl From<Key> for BeltfireKey {
    fn from(key: Key) -> Self {
        Self { bytes: *key.as_bytes() }
    }
}

impl From<BeltfireKey> for Key {
    fn from(key: BeltfireKey) -> Self {
        Self::from_bytes(key.bytes)
    }
}

impl From<Presence> for BeltfirePresence {
    fn from(Presence { id, team, position, range }: Presence) -> Self {
        Self { id: id.0, position, range, team }
    }
}

impl From<BeltfirePresence> for Presence {
    fn from(BeltfirePresence { id, position, range, team }: BeltfirePresence) -> Self {
        Self { id: PresenceId(id), team, position, range }
    }
}
