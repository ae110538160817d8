//! What a pilot knows of other people, wherever they are.

use beltfire_world::Position;
use serde::{Deserialize, Serialize};

use crate::{Moment, Name, PlayerId, Scope, Signal, Team, Words};

/// The pilot's party: those who hear its signals. It is the pilot's squad, unless it has joined another.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Party {
    /// Its number within the team.
    pub number: u32,
    /// The others, in order of player.
    pub mates: Vec<Mate>,
}

impl Party {
    /// How many a party takes in besides its own squad.
    pub const MAX_GUESTS: usize = 4;
}

/// Another member of the party, as of the last second or so.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mate {
    /// Who.
    pub player: PlayerId,
    /// Where its ship is.
    pub position: Position,
    /// The share of its health that is left.
    pub health: f32,
}

/// The latest signal of a member of the party, or of the pilot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waypoint {
    /// Who sent it.
    pub from: PlayerId,
    /// What, and where.
    pub signal: Signal,
    /// When it arrived, on the clock of [`View::now`](super::View::now).
    pub at: Moment,
}

impl Waypoint {
    /// How long it stays.
    pub const SECONDS: f32 = 20.0;
}

/// A line of chat.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    /// Counts up from 1.
    pub serial: u64,
    /// When it arrived, on the clock of [`View::now`](super::View::now).
    pub at: Moment,
    /// Who said it; `None` for the server.
    pub speaker: Option<Speaker>,
    /// Whom it was for.
    pub scope: Scope,
    /// What was said.
    pub words: Words,
}

/// Who said a [`Remark`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Speaker {
    /// The player.
    pub player: PlayerId,
    /// Its team at the time.
    pub team: Team,
    /// Its name.
    pub name: Name,
}
