//! The messages between a client and a server.

use beltfire_game::belt::Standings;
use beltfire_game::{Life, Moment, PlayerId, Request, Rules, Ship, Signal, Tick, ZoneId};
use serde::{Deserialize, Serialize};

use crate::state::Anchor;

/// Raised whenever a message or a rule changes. `Hello` and `Refused` keep their place and layout for ever.
pub(super) const VERSION: u16 = 1;

/// Counts a connection's seats, so that messages about the one before are known for what they are.
pub(super) type Epoch = u8;

/// A short span of time, in sixteenths of a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Span(i32);

impl Span {
    const PARTS: i64 = Moment::PER_TICK / 16;

    pub(super) fn new(parts: i64) -> Self {
        Self((parts / Self::PARTS).clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }

    pub(super) fn parts(self) -> i64 {
        i64::from(self.0) * Self::PARTS
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum ToServer<'a> {
    Hello { version: u16, zone: ZoneId, wish: Option<PlayerId> },
    Commands(Epoch, #[serde(borrow)] Commands<'a>),
    Request(Request),
}

/// The last few ticks' commands. Each goes out several times, so one lost datagram costs nothing.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Commands<'a> {
    pub(super) newest: Tick,
    /// How far behind its own ship the pilot sees the others.
    pub(super) lag: Span,
    /// Of the predicted ship after the newest command.
    pub(super) checksum: u16,
    /// Newest first, as [`commands::write`](super::commands::write) packs them.
    pub(super) packed: &'a [u8],
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum ToClient<'a> {
    Refused(Refusal),
    Welcome(Box<Welcome>),
    Signal(PlayerId, Signal),
    /// Part of the snapshot of a tick.
    News(Epoch, Tick, #[serde(borrow)] News<'a>),
}

/// Why a server gave no seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Refusal {
    /// The server speaks this other version of the protocol.
    Version(u16),
    /// It has no such zone.
    NoSuchZone(ZoneId),
    /// The zone has no free seat.
    Full(ZoneId),
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Welcome {
    pub(super) epoch: Epoch,
    pub(super) zone: ZoneId,
    pub(super) rules: Rules,
    pub(super) seed: u64,
    pub(super) standings: Standings,
    /// When the request arrived. The ship is as of that moment's tick.
    pub(super) at: Moment,
    pub(super) ship: Ship,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum News<'a> {
    /// Opens every snapshot. Health, in 256ths, is the one thing about its own ship that a client cannot predict.
    Status {
        life: Life,
        health: u16,
        arrival: Option<Arrival>,
    },
    Correction(Ship),
    /// A run of [`Entry`](crate::state::Entry)s.
    Ships(Anchor, &'a [u8]),
    /// A run of [`Notice`](crate::notice::Notice)s.
    Notices(&'a [u8]),
    /// A run of point ids, each with its state.
    Points(&'a [u8]),
    Standings(Standings),
}

/// How the least punctual commands since the last snapshot came in.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Arrival {
    /// The low bits of that datagram's newest tick.
    pub(super) datagram: u8,
    /// How long before its tick the first new command in it arrived.
    pub(super) early: Span,
}
