//! Active objects: shared state that one peer at a time runs.

use serde::{Deserialize, Serialize};

use super::{OverlayError, Record};
use crate::Key;

/// The game's name for an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ObjectId(pub u64);

/// Orders the states of an object. When the sides of a partition meet, the greater version wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Version {
    /// How many writes led to this state, counted on from the last [rank](Objects::write_ranked).
    pub writes: u64,
    /// The [`Key::digest`] of the last writer, which breaks ties.
    pub writer: u64,
}

/// Replicated state with one writer. It counts as [`Traffic::Object`](crate::Traffic::Object).
///
/// An object is *active* while some peer watches it. The overlay then makes one peer, which need not be a
/// watcher, its *coordinator*, and another when that one goes. State outlives both watchers and coordinators.
/// While membership changes, an object can briefly have no coordinator, or two.
pub trait Objects {
    /// Asks for an object's state. A `Retrieved` event answers, once this peer has joined.
    fn retrieve(&mut self, object: ObjectId) -> Result<(), OverlayError>;

    /// Keeps an object active and asks for `Changed` events, starting with the stored state if there is one.
    fn watch(&mut self, object: ObjectId) -> Result<(), OverlayError>;

    /// Undoes [`watch`](Self::watch).
    fn unwatch(&mut self, object: ObjectId);

    /// Who coordinates an object that this peer watches or coordinates, as far as it knows.
    fn coordinator(&self, object: ObjectId) -> Option<Key>;

    /// Sends a `Request` to the coordinator of a watched object. It is reliable, but is lost if the role
    /// changes hands on the way.
    fn request(&mut self, object: ObjectId, payload: &[u8]) -> Result<(), OverlayError>;

    /// Replaces the state of an object that this peer coordinates.
    fn write(&mut self, object: ObjectId, state: &[u8]) -> Result<Version, OverlayError> {
        self.write_ranked(object, 0, state)
    }

    /// The same, with a version that counts at least `rank` writes. A game that ranks its important writes by their
    /// time has the latest of them win when a partition ends.
    fn write_ranked(&mut self, object: ObjectId, rank: u64, state: &[u8]) -> Result<Version, OverlayError>;

    /// Stores a record with the peers that replicate its owner's, unless they hold a later one. It is sent until
    /// one of them confirms it.
    fn deposit(&mut self, record: &Record) -> Result<(), OverlayError>;

    /// Asks for a key's record. A `Fetched` event answers, once this peer has joined.
    fn fetch(&mut self, owner: Key) -> Result<(), OverlayError>;
}
