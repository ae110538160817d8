//! What a pilot is told has happened.

use beltfire_world::Position;
use beltfire_world::belt::PointId;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Denial, Moment, PlayerId, Signal, Team, Ware, ZoneId};

/// An event, numbered so that a reader can tell which it has seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Happening {
    /// Counts up from 1.
    pub serial: u64,
    /// When the pilot learned of it, on the clock of [`View::now`](super::View::now).
    pub at: Moment,
    /// What happened.
    pub event: Event,
}

/// Something that the pilot was told of.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// A bullet hurt a ship in sight.
    Hit {
        /// Who fired.
        shooter: PlayerId,
        /// Who was hurt.
        victim: PlayerId,
        /// Where the bullet ended.
        position: Position,
    },
    /// A ship in sight blew up.
    Destroyed {
        /// Whose.
        victim: PlayerId,
        /// Who shot it down; `None` for a crash.
        killer: Option<PlayerId>,
        /// Where.
        position: Position,
        /// How it was moving.
        velocity: Vec3,
    },
    /// A ship in sight teleported away, or was moved while it waited.
    Jumped {
        /// Whose.
        player: PlayerId,
        /// Where it was.
        position: Position,
    },
    /// A point within the survey range changed hands.
    Captured {
        /// Which.
        point: PointId,
        /// Its new owner.
        team: Team,
    },
    /// A member of the party sent a signal.
    Signalled {
        /// Who.
        from: PlayerId,
        /// What.
        signal: Signal,
    },
    /// The match is over, and the next has begun.
    MatchEnded {
        /// `None` for a draw.
        winner: Option<Team>,
    },
    /// The pilot has a new seat in this zone. Its player id, the rules and the world may all have changed.
    Arrived(ZoneId),
    /// A move or a change of team was refused: there is no such place, it is full, or the last was too recent.
    MoveRefused(ZoneId),
    /// A platform within the survey range lost health.
    PlatformHit {
        /// Its team.
        team: Team,
        /// Where it is.
        position: Position,
    },
    /// A platform within the survey range was shot down.
    PlatformLost {
        /// Its team.
        team: Team,
        /// Where it was.
        position: Position,
    },
    /// The pilot was paid for a kill or a capture.
    Paid {
        /// How much.
        credits: u32,
    },
    /// A purchase was made.
    Bought(Ware),
    /// A request was not met.
    Denied(Denial),
}
