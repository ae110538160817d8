//! The messages between peers, and their names for presences, channels and objects.

use beltfire_game::belt::{Outcome, Platform, PointState, Row};
use beltfire_game::{Launch, Life, MAX_TEAMS, Moment, PlayerId, Scope, Signal, Squad, Team, Tick, Words};
use beltfire_net::Time;
use beltfire_net::overlay::{ChannelId, ObjectId, Presence, PresenceId};
use beltfire_world::Position;
use beltfire_world::belt::PointId;
use serde::{Deserialize, Serialize};

use crate::notice::Notice;
use crate::state::{Anchor, Entry};
use crate::whereabouts::Whereabouts;

/// Holds the [`Standings`](beltfire_game::belt::Standings). Every other object is a point, named by its id.
pub(super) const MATCH: ObjectId = ObjectId(1 << 63);
/// From the points' coordinators to the match's.
pub(super) const CAPTURES: ChannelId = ChannelId(0);
/// To everyone, from the match's coordinator and from whoever chats to all.
pub(super) const COUNTS: ChannelId = ChannelId(1);

/// The channel of the party that has a squad's number.
pub(super) fn party_channel(squad: Squad) -> ChannelId {
    ChannelId(2 + u64::from(squad.number) * MAX_TEAMS as u64 + squad.team.index() as u64)
}

/// Where the chat of a party's member goes, and where it listens for that of others.
pub(super) fn chat_channel(scope: Scope, party: Squad) -> ChannelId {
    match scope {
        Scope::All => COUNTS,
        Scope::Team => ChannelId(1 << 63 | party.team.index() as u64),
        _ => party_channel(party),
    }
}

/// What a presence stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Ship(PlayerId),
    /// The place that a pilot watches during the death camera.
    Wreck,
    Point(PointId),
}

impl Role {
    pub(super) fn of(id: PresenceId) -> Option<Self> {
        match (id.0 >> 1, id.0 & 1) {
            (0, 0) => Some(Self::Wreck),
            (player, 0) => u32::try_from(player - 1).ok().map(|player| Self::Ship(PlayerId(player))),
            (point, _) => Some(Self::Point(PointId::from_bits(point))),
        }
    }

    pub(super) fn id(self) -> PresenceId {
        PresenceId(match self {
            Self::Wreck => 0,
            Self::Ship(player) => (u64::from(player.0) + 1) << 1,
            Self::Point(point) => point.bits() << 1 | 1,
        })
    }

    pub(super) fn at(self, position: Position, range: f32, team: Team) -> Presence {
        let range = (range * Position::UNITS_PER_METRE as f32) as u64;
        Presence { id: self.id(), team: team.index() as u8, position: position.units(), range }
    }
}

/// Multicast by a ship, about itself.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Nearby {
    State(Tick, Anchor, Entry),
    Notice(Notice),
}

impl Nearby {
    pub(super) fn subject(&self) -> PlayerId {
        match self {
            Self::State(_, _, entry) => entry.player,
            Self::Notice(notice) => notice.subject(),
        }
    }
}

/// Sent to one peer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Direct {
    Claim(Claim),
    /// The answer to a [`TimeRequest`].
    Time {
        asked: Time,
        moment: Moment,
    },
    /// The answers to [`ToReferee::Scores`].
    Board(Vec<Row>),
    Outcome(Outcome),
}

/// A shooter's word that its bullet met the receiver's ship, as that was at `shown`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Claim {
    pub(super) launch: Launch,
    pub(super) metres: u16,
    pub(super) life: Life,
    pub(super) shown: Moment,
}

/// A request to the match's coordinator.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum ToReferee {
    Time(TimeRequest),
    /// The sender's own score in that match.
    Score(u32, Row),
    /// Asks for a party's scoreboard of that match, which may be the one that has just ended.
    Scores(u32, Team, u32),
}

/// A request to a point's coordinator.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum ToKeeper {
    Deploy(Platform),
    Strike(Platform, Launch),
}

/// Asks for the match's time.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct TimeRequest {
    /// On the asker's own clock.
    pub(super) asked: Time,
    /// The match time by the asker, if it has one.
    pub(super) moment: Option<Moment>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Published {
    Signal(PlayerId, Signal),
    Capture {
        epoch: u32,
        point: PointId,
        from: Option<Team>,
        team: Team,
    },
    Counts {
        epoch: u32,
        tick: Tick,
        held: [u32; MAX_TEAMS],
    },
    Chat(PlayerId, Scope, Words),
    /// To the party of that number.
    Whereabouts(u32, Whereabouts),
}

/// The state of a point's object. One from an earlier match stands for a neutral point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct StoredPoint {
    pub(super) epoch: u32,
    pub(super) state: PointState,
}

impl StoredPoint {
    pub(super) fn in_match(self, epoch: u32) -> Self {
        if self.epoch < epoch { Self { epoch, state: PointState::default() } } else { self }
    }
}
