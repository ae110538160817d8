//! What a pilot knows of a server that runs many duels: its queue and its ladder.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Name, Skill, Tick};

/// A way out of the lobby.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Challenge {
    /// Wait in the queue for a rated duel.
    Rated,
    /// An unrated duel with a bot, at once.
    Bot(Skill),
    /// Join a free-for-all.
    FreeForAll,
}

/// A pilot's record in rated duels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rank {
    /// Its rating. Everyone starts at 1,500.
    pub rating: i32,
    /// By how much its last duel changed that, if it has fought one since it connected.
    pub change: Option<i32>,
    /// Its place on the ladder, from 1; `None` until its first duel.
    pub place: Option<u32>,
    /// Duels won.
    pub wins: u32,
    /// Duels lost.
    pub losses: u32,
    /// Duels drawn.
    pub draws: u32,
}

impl Default for Rank {
    fn default() -> Self {
        Self { rating: 1_500, change: None, place: None, wins: 0, losses: 0, draws: 0 }
    }
}

/// A line of the ladder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rung {
    /// What the pilot was last called.
    pub name: Name,
    /// Its record.
    pub rank: Rank,
}

/// A pilot's wait in the queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Search {
    /// When it began.
    pub since: Tick,
    /// How far from the pilot's rating an opponent's may be by now.
    pub reach: u32,
    /// The bot that is on offer, once the wait has been long. The search goes on until the pilot takes it.
    pub offer: Option<Skill>,
}

/// A duel server, as one pilot knows it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hall {
    /// The pilot's record. It changes once a duel's result has been saved.
    pub rank: Rank,
    /// The pilot's wait, while it is in the queue.
    pub search: Option<Search>,
    /// The best pilots, best first. It is kept up to date in the lobby, as are the counts.
    pub ladder: Arc<Vec<Rung>>,
    /// People on the server.
    pub online: u32,
    /// Those of them in the queue.
    pub queued: u32,
    /// Those in duels.
    pub duelling: u32,
    /// Those in a free-for-all.
    pub brawling: u32,
}

impl Hall {
    /// The most lines of the ladder that a pilot is sent.
    pub const RUNGS: usize = 50;
}
