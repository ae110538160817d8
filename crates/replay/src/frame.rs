//! One instant of a match. Each field says how finely it is kept.

use beltfire_game::planets::Look;
use beltfire_game::{Class, Direction, Life, Name, PlayerId, Team, Weapon, ZoneId};
use beltfire_world::Position;
use beltfire_world::belt::PointId;
use glam::{Quat, Vec3};

use crate::Setting;

/// Everything at one instant, and what has happened since the frame before.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    /// Sixtieths of a second from the start of the recording.
    pub tick: i64,
    /// In order of id. A belt has one.
    pub zones: Vec<Zone>,
}

impl Frame {
    /// The ticks from one frame to the next, unless the recorder fell behind.
    pub const GAP: i64 = 3;
    /// The most [records](Self::records) in one.
    pub const MAX_RECORDS: usize = 1 << 18;

    /// One of its zones.
    pub fn zone(&self, id: ZoneId) -> Option<&Zone> {
        self.zones.iter().find(|zone| zone.id == id)
    }

    /// How many zones, ships, points, events, minds, beliefs and links it has.
    pub fn records(&self) -> usize {
        let of_zone = |zone: &Zone| {
            let minds: usize = zone.minds.iter().map(Mind::records).sum();
            1 + zone.ships.len() + zone.points.len() + zone.events.len() + minds
        };
        self.zones.iter().map(of_zone).sum()
    }
}

/// One belt, cavern or planet. A player's id means something only within its zone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Zone {
    /// Which it is.
    pub id: ZoneId,
    /// Its world.
    pub setting: Setting,
    /// Each team's score in a belt, by [`Team::index`].
    pub scores: [u64; 8],
    /// In order of player. On a planet they are the people and the creatures.
    pub ships: Vec<Ship>,
    /// The upgrade points that are not neutral, in order of id.
    pub points: Vec<Point>,
    /// What has happened since the frame before.
    pub events: Vec<Event>,
    /// What some players believe, in order of player. Most frames have none.
    pub minds: Vec<Mind>,
}

impl Zone {
    /// A player's ship.
    pub fn ship(&self, player: PlayerId) -> Option<&Ship> {
        self.ships.binary_search_by_key(&player, |ship| ship.player).ok().map(|index| &self.ships[index])
    }

    /// What a player believes.
    pub fn mind(&self, player: PlayerId) -> Option<&Mind> {
        self.minds.binary_search_by_key(&player, |mind| mind.player).ok().map(|index| &self.minds[index])
    }

    /// A player's team.
    pub fn team_of(&self, player: PlayerId) -> Team {
        Team::from((player.0 % u32::from(self.setting.teams.max(1))) as u8)
    }
}

/// A ship, as it truly is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ship {
    /// Whose it is.
    pub player: PlayerId,
    /// Which of the player's ships it is. A teleport changes it too.
    pub life: Life,
    /// Its kind.
    pub class: Class,
    /// Its centre, to 1/64 m.
    pub position: Position,
    /// Metres a second, to 1/8.
    pub velocity: Vec3,
    /// How the hull is turned, bank included, to about 0.1°.
    pub pose: Quat,
    /// The share of its health that is left, to 1/200.
    pub health: f32,
    /// Whether it is boosting.
    pub boosting: bool,
    /// Whether damage passes it by.
    pub invulnerable: bool,
    /// Whether it waits at its spawn site, while its pilot watches the last one explode.
    pub is_waiting: bool,
    /// Whether a person flies it, and not a bot.
    pub is_person: bool,
    /// What its pilot is called.
    pub name: Option<Name>,
    /// On a planet, what it is.
    pub look: Option<Look>,
}

/// An upgrade point.
#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    /// Which it is.
    pub id: PointId,
    /// The team that holds it.
    pub owner: Option<Team>,
    /// The team that is part of the way to capturing it.
    pub claimant: Option<Team>,
    /// How far that team is, from 0 to 1, to 1/200.
    pub progress: f32,
    /// Up to three.
    pub platforms: Vec<Platform>,
}

/// A defence platform.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Platform {
    /// Who bought it.
    pub owner: PlayerId,
    /// Whole metres from its point's centre.
    pub offset: Vec3,
    /// The ship that its beam is on.
    pub target: Option<PlayerId>,
}

/// Something that happened, and when.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    /// As [`Frame::tick`], and not after its frame's.
    pub tick: i64,
    /// What happened.
    pub deed: Deed,
}

/// What can happen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Deed {
    /// A ship fired.
    Fired(Shot),
    /// A shot counted.
    Hit {
        /// Who fired.
        shooter: PlayerId,
        /// The shot's [serial](Shot::serial).
        serial: i64,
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
        /// Which.
        point: PointId,
        /// Its new owner.
        team: Team,
    },
}

/// A bullet's launch.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shot {
    /// Who fired.
    pub shooter: PlayerId,
    /// The tick of the launch on the shooter's own clock. With the shooter, it names the shot.
    pub serial: i64,
    /// Where it began, to 1/64 m.
    pub origin: Position,
    /// Which way it left.
    pub direction: Direction,
    /// What fired it.
    pub weapon: Weapon,
    /// Metres a second.
    pub speed: u16,
    /// Metres after which something solid stops it or it expires.
    pub reach: u16,
}

/// What one player believes, and whom it is connected to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mind {
    /// Whose it is.
    pub player: PlayerId,
    /// The other players that its view shows, in order.
    pub beliefs: Vec<Belief>,
    /// The players that it has an open connection to, in order.
    pub links: Vec<PlayerId>,
    /// Whether it has one to a server or a hub.
    pub has_centre: bool,
}

impl Mind {
    /// Its part of [`Frame::records`].
    pub fn records(&self) -> usize {
        1 + self.beliefs.len() + self.links.len()
    }
}

/// Where a view shows another player.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Belief {
    /// Whom it is about.
    pub player: PlayerId,
    /// Which of that player's ships is shown.
    pub life: Life,
    /// Where, to 1/8 m.
    pub position: Position,
    /// The age of the newest state that is held, in milliseconds, rounded down to a multiple of 4.
    pub age_ms: u16,
    /// How far in the ship's past the instant is that is shown, in milliseconds, likewise.
    pub delay_ms: i16,
}
