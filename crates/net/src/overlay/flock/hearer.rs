//! One peer that a presence speaks to directly.

use std::time::Duration;

use smallvec::SmallVec;

use super::note::Note;
use crate::Time;
use crate::overlay::stack::{Core, PeerId, SightingId, Speech};

/// The last state that somebody was sent.
#[derive(Debug, Default)]
pub(super) struct Told {
    pub at: Option<Time>,
    pub state: SmallVec<[u8; 32]>,
}

impl Told {
    pub(super) fn age(&self, now: Time) -> Duration {
        self.at.map_or(Duration::MAX, |at| now - at)
    }

    pub(super) fn set(&mut self, now: Time, state: &[u8]) {
        self.at = Some(now);
        self.state.clear();
        self.state.extend_from_slice(state);
    }
}

/// Why a peer is spoken to directly. The later outranks the earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Bond {
    /// It is far away, and gets only the position. So does a tie, which is asked for its own in return.
    Far,
    Tie,
    /// It is near, and no carrier covers it.
    Near,
    /// It has asked, out of a crowd.
    Attending,
}

#[derive(Debug)]
pub(super) struct Hearer {
    pub peer: PeerId,
    pub bond: Bond,
    /// Those of its presences that bring the bond about.
    pub presences: SmallVec<[SightingId; 2]>,
    pub concern: f32,
    pub told: Told,
    pub is_greeted: bool,
    /// The datagram in which it was last told that the presence is at rest.
    pub repeated_in: u64,
    /// Since when the transport has owed it an acknowledgement.
    pub owed_since: Option<Time>,
}

impl Hearer {
    pub(super) fn new(peer: PeerId) -> Self {
        let (presences, told) = Default::default();
        Self {
            peer,
            bond: Bond::Far,
            presences,
            concern: 1.0,
            told,
            is_greeted: false,
            repeated_in: u64::MAX,
            owed_since: None,
        }
    }

    pub(super) fn note(&self) -> Note {
        if self.bond == Bond::Tie { Note::Tie } else { Note::None }
    }

    /// Sends it speech, or what it needs of that, and says whether it could.
    pub(super) fn tell(&self, core: &mut Core, speech: Speech<'_>) -> bool {
        let speech = if self.bond >= Bond::Near { speech } else { speech.bare() };
        core.say(self.peer, &speech.noted(self.note().write(&mut [0; 2]))).is_some()
    }
}
