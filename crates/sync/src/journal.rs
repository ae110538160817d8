//! What a node did, kept briefly for an observer outside the match. No node reads another's journal.

use std::collections::VecDeque;
use std::time::Duration;

use beltfire_game::belt::{PointState, Standings};
use beltfire_game::{Launch, PlayerId, Signal, Team, Tick};
use beltfire_net::Time;
use beltfire_world::belt::PointId;

const KEPT_FOR: Duration = Duration::from_secs(1);
const MAX_FACTS: usize = 1 << 16;

/// Something that a node did or decided.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fact {
    /// The seat's pilot saw its own ship fire.
    Fired(Launch),
    /// A server let a ship fire, or a creature strike.
    Launched(Launch),
    /// A shot counted.
    Hit {
        /// Who fired.
        shooter: PlayerId,
        /// The tick of the launch.
        shot: Tick,
        /// Who was hurt.
        victim: PlayerId,
    },
    /// A ship was destroyed.
    Destroyed {
        /// Whose.
        victim: PlayerId,
        /// Who shot it down; `None` for a crash.
        killer: Option<PlayerId>,
    },
    /// An upgrade point changed hands.
    Captured {
        /// In which match.
        epoch: u32,
        /// Which point.
        point: PointId,
        /// Who held it before, as far as the node knew.
        from: Option<Team>,
        /// Its new owner.
        team: Team,
    },
    /// A cavern's bout ended.
    Decided {
        /// Its number.
        bout: u32,
        /// `None` for a draw.
        winner: Option<PlayerId>,
    },
    /// The seat's pilot signalled to the party.
    Signalled(Signal),
    /// The seat's pilot was told of a signal.
    Heard {
        /// Who sent it.
        from: PlayerId,
        /// What it said.
        signal: Signal,
    },
}

/// What a peer would not believe of another.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Rejection {
    /// A message in another player's name.
    Name,
    /// A state that the ship cannot have reached.
    Move,
    /// A shot that it cannot have fired.
    Shot,
    /// A hit that the shot cannot have made.
    Hit,
}

/// The facts of the last second, and running totals.
#[derive(Debug, Default)]
pub struct Journal {
    facts: VecDeque<(Time, Fact)>,
    dropped: u64,
    ship_updates: u64,
    ship_bytes: u64,
    rejected: [u64; 4],
}

impl Journal {
    /// The facts after the first `*seen`, which is then moved past them.
    pub fn read(&self, seen: &mut u64) -> impl Iterator<Item = Fact> + use<'_> {
        let first = (seen.saturating_sub(self.dropped) as usize).min(self.facts.len());
        *seen = self.dropped + self.facts.len() as u64;
        self.facts.range(first..).map(|&(_, fact)| fact)
    }

    /// How many updates of moving ships have arrived, and their payload bytes.
    pub fn ship_updates(&self) -> (u64, u64) {
        (self.ship_updates, self.ship_bytes)
    }

    /// How many messages of other peers it has rejected as impossible, by kind, under names such as `rejected.moves`.
    pub fn rejections(&self) -> impl Iterator<Item = (&'static str, u64)> + use<> {
        ["rejected.names", "rejected.moves", "rejected.shots", "rejected.hits"].into_iter().zip(self.rejected)
    }

    pub(crate) fn reject(&mut self, rejection: Rejection) {
        self.rejected[rejection as usize] += 1;
    }

    pub(crate) fn note(&mut self, now: Time, fact: Fact) {
        while self.facts.len() >= MAX_FACTS || self.facts.front().is_some_and(|&(at, _)| now - at > KEPT_FOR)
        {
            self.facts.pop_front();
            self.dropped += 1;
        }
        self.facts.push_back((now, fact));
    }

    /// Counts a message of `bytes` about `ships`, of which some were `moving`.
    pub(crate) fn count_updates(&mut self, bytes: usize, ships: usize, moving: usize) {
        self.ship_updates += moving as u64;
        self.ship_bytes += ((bytes * moving + ships / 2) / ships.max(1)) as u64;
    }
}

/// What an observer, such as the laboratory's oracle, can read of a node beyond its pilot's view.
pub trait Witness {
    /// What the node has done lately.
    fn journal(&self) -> &Journal;

    /// The state of an upgrade point, if this node runs it.
    fn runs_point(&self, _point: PointId) -> Option<PointState> {
        None
    }

    /// The standings, if this node keeps the score.
    fn keeps_score(&self) -> Option<Standings> {
        None
    }
}
