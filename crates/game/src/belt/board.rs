//! What each pilot has done in a match.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::{MAX_TEAMS, PlayerId, Team};

/// One pilot's deeds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Score {
    /// Enemies shot down.
    pub kills: u32,
    /// Ships lost.
    pub deaths: u32,
    /// Captures that it was at.
    pub captures: u32,
}

impl Score {
    /// What has been added since an earlier count.
    pub fn since(self, earlier: Self) -> Self {
        Self {
            kills: self.kills.saturating_sub(earlier.kills),
            deaths: self.deaths.saturating_sub(earlier.deaths),
            captures: self.captures.saturating_sub(earlier.captures),
        }
    }

    /// Both together.
    pub fn plus(self, more: Self) -> Self {
        Self {
            kills: self.kills.saturating_add(more.kills),
            deaths: self.deaths.saturating_add(more.deaths),
            captures: self.captures.saturating_add(more.captures),
        }
    }

    /// What the board is ordered by: a capture is worth two kills, as in credits.
    pub fn merit(&self) -> u64 {
        u64::from(self.kills) + 2 * u64::from(self.captures)
    }
}

/// A line of the scoreboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// Whose.
    pub player: PlayerId,
    /// The number of its party, within its team.
    pub party: u32,
    /// What it has done.
    pub score: Score,
}

impl Row {
    /// How many of the best a board has, besides the reader's party.
    pub const BEST: usize = 24;

    /// A line.
    pub fn new(player: PlayerId, party: u32, score: Score) -> Self {
        Self { player, party, score }
    }

    /// Whether it comes no later on a board than another.
    pub fn is_as_good_as(&self, other: &Self) -> bool {
        self.order() <= other.order()
    }

    fn order(&self) -> impl Ord + use<> {
        (Reverse(self.score.merit()), self.score.deaths, self.player)
    }

    /// Puts the best first, and keeps `most` of them, each once.
    pub fn rank(rows: &mut Vec<Self>, most: usize) {
        rows.sort_unstable_by_key(Self::order);
        rows.dedup_by_key(|row| row.player);
        rows.truncate(most);
    }
}

/// How a match ended.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Which match it was, as [`Standings::epoch`](super::Standings::epoch).
    pub epoch: u32,
    /// `None` for a draw.
    pub winner: Option<Team>,
    /// Each team's score, by index.
    pub scores: [u64; MAX_TEAMS],
    /// The best pilots and the reader's party, best first. They may come a round trip after the rest.
    pub rows: Vec<Row>,
}
