//! The game's names for presences, channels and objects.

use beltfire_game::{MAX_TEAMS, PlayerId, Scope, Squad, Team};
use beltfire_net::overlay::{ChannelId, ObjectId, Presence, PresenceId};
use beltfire_world::Position;
use beltfire_world::belt::{PointId, PointKind};

/// To everyone, from the match's coordinator and from whoever chats to all.
pub(super) const EVERYONE: ChannelId = ChannelId(1);

/// The channel of the party that has a squad's number.
pub(super) fn party_channel(squad: Squad) -> ChannelId {
    ChannelId(2 + u64::from(squad.number) * MAX_TEAMS as u64 + squad.team.index() as u64)
}

/// Where the chat of a party's member goes, and where it listens for that of others.
pub(super) fn chat_channel(scope: Scope, party: Squad) -> ChannelId {
    match scope {
        Scope::All => EVERYONE,
        Scope::Team => ChannelId(1 << 63 | party.team.index() as u64),
        _ => party_channel(party),
    }
}

/// What an active object stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Object {
    /// It holds the [`Bulletin`](super::objects::Bulletin).
    Match,
    /// It holds a cavern's [`Bout`](beltfire_game::cavern::Bout).
    Bout,
    /// The page of this number, of the roll that says whose each player id is.
    Page(u32),
    /// An upgrade point, whose id ends in four bits of 0.
    Point(PointId),
}

impl Object {
    pub(super) fn of(id: ObjectId) -> Option<Self> {
        let point = PointId::from_bits(id.0);
        match (id.0 >> 4, id.0 & 15) {
            (0, 1) => Some(Self::Match),
            (0, 3) => Some(Self::Bout),
            (page, 2) => Some(Self::Page(u32::try_from(page << 4).ok()? >> 4)),
            _ => (point.kind() == PointKind::Upgrade).then_some(Self::Point(point)),
        }
    }

    pub(super) fn id(self) -> ObjectId {
        ObjectId(match self {
            Self::Match => 1,
            Self::Bout => 3,
            Self::Page(page) => u64::from(page) << 4 | 2,
            Self::Point(point) => point.bits(),
        })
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
