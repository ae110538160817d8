//! The messages between a client and a server.

use beltfire_game::belt::{Outcome, Row, Standings};
use beltfire_game::cavern::{Bout, Rung};
use beltfire_game::planets::Look;
use beltfire_game::view::{Event, Speaker};
use beltfire_game::{
    Life, Moment, Name, PlayerId, Purse, Request, Rules, Scope, Ship, Signal, Team, Tick, Words, ZoneId,
};
use beltfire_world::planet::PlanetId;
use serde::{Deserialize, Serialize};

use super::Refusal;
use super::hall;
use crate::state::Anchor;
use crate::wire::at_once;

/// The version of the messages and the rules. A client and a server must have the same.
///
/// The start of a hello, and the refusal of a version, keep their bytes for ever, so that any two can say so.
pub const PROTOCOL: u16 = 5;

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
    /// The version, and a [`Hello`] in that version's layout.
    Hello(u16, &'a [u8]),
    Commands(Epoch, #[serde(borrow)] Commands<'a>),
    Request(Request),
    /// [`Request::Withdraw`], for that seat alone. Leaving the queue must not forfeit a duel that has begun meanwhile.
    Withdraw(Epoch),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Hello {
    pub(super) zone: ZoneId,
    pub(super) wish: Wish,
    pub(super) name: Option<Name>,
    pub(super) password: Option<String>,
    pub(super) is_bot: bool,
}

/// The seat that a pilot would like.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) enum Wish {
    #[default]
    Any,
    Team(Team),
    Player(PlayerId),
    /// The server's own wish, that a pilot stays where it is in a new match.
    #[serde(skip)]
    Same(PlayerId),
}

impl Wish {
    /// A client cannot make the server set aside room for more players than it holds.
    pub(super) fn within(self, max_players: u32) -> Self {
        if matches!(self, Self::Player(player) if player.0 >= max_players) { Self::Any } else { self }
    }
}

/// The last few ticks' commands. Each goes out several times, so one lost datagram costs nothing.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Commands<'a> {
    pub(super) newest: Tick,
    /// How far behind its own ship the pilot sees the others.
    pub(super) lag: Span,
    /// Whether it sees each of them as far ahead of that as the ship's own pilot is ahead of this one.
    pub(super) extrapolates: bool,
    /// Whether the newest snapshot was coded against one that the client does not have.
    pub(super) lacks_baseline: bool,
    /// Of the predicted ship after the newest command.
    pub(super) checksum: u16,
    /// Newest first, as [`commands::write`](super::commands::write) packs them.
    #[serde(serialize_with = "at_once")]
    pub(super) packed: &'a [u8],
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum ToClient<'a> {
    Refused(Refusal),
    Welcome(Box<Welcome>),
    /// The answer to a request, or a payment.
    Told(Event),
    Signal(PlayerId, Signal),
    Chat(Option<Speaker>, Scope, Words),
    Named(Epoch, PlayerId, Option<Name>),
    /// Part of the snapshot of a tick.
    News(Epoch, Tick, #[serde(borrow)] News<'a>),
    Purse(Purse),
    Board(Vec<Row>),
    Outcome(Outcome),
    Bout(Epoch, Bout),
    Hall(hall::Notice),
    Ladder(Vec<Rung>),
    Looks(Epoch, PlayerId, Look),
    /// Part of a bulletin from the realm, and whether it is the last.
    Bulletin(#[serde(serialize_with = "at_once")] &'a [u8], bool),
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Welcome {
    pub(super) epoch: Epoch,
    pub(super) zone: ZoneId,
    pub(super) name: Option<Name>,
    pub(super) rules: Rules,
    pub(super) command_rate: u8,
    pub(super) seed: u64,
    /// In a cavern: its side, and its bout unless it is a lobby.
    pub(super) cavern: Option<(u8, Option<Bout>)>,
    pub(super) planet: Option<PlanetId>,
    pub(super) standings: Standings,
    /// When the seat was given. The ship is as of that moment's tick.
    pub(super) at: Moment,
    /// How long before that the hello arrived.
    pub(super) waited: Span,
    pub(super) ship: Ship,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum News<'a> {
    Status(Status),
    Correction(Ship),
    /// So many ships, as [`Baselines`](super::snapshot::Baselines) reads them.
    Ships(Anchor, u16, #[serde(serialize_with = "at_once")] &'a [u8]),
    /// A run of [`Brief`](super::snapshot::Brief)s.
    Notices(Anchor, #[serde(serialize_with = "at_once")] &'a [u8]),
    /// A run of point ids, each with its state.
    Points(#[serde(serialize_with = "at_once")] &'a [u8]),
    Standings(Standings),
    /// The party's number, and a run of its other members' [`Whereabouts`](crate::whereabouts::Whereabouts).
    Party(u32, #[serde(serialize_with = "at_once")] &'a [u8]),
    /// Like `Points`, for a region that was asked for.
    Chart(#[serde(serialize_with = "at_once")] &'a [u8]),
}

/// Opens every snapshot.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Status {
    pub(super) life: Life,
    /// In 64ths. It is the one thing about its own ship that a client cannot predict.
    pub(super) health: u16,
    pub(super) arrival: Option<Arrival>,
    /// By how many ticks the server takes the client to be ahead of it.
    pub(super) lead: u8,
    pub(super) shared_delay_ms: Option<u8>,
}

/// How the least punctual commands since the last snapshot came in.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Arrival {
    /// That datagram, as [`Self::name`] gives it.
    pub(super) datagram: u16,
    /// How long before its tick the first new command in it arrived.
    pub(super) early: Span,
}

impl Arrival {
    /// As many low bits of a datagram's newest tick as take two bytes.
    pub(super) fn name(newest: Tick) -> u16 {
        newest.0 as u16 & 0x3fff
    }
}
