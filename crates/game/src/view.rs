//! What one pilot knows at one instant. People and bots get exactly the same.

use std::collections::BTreeMap;
use std::sync::Arc;

use beltfire_world::Position;
use beltfire_world::belt::PointId;
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::belt::{PointState, Standings};
use crate::{Body, Life, Moment, Name, PlayerId, Scope, Signal, Team, Tick, Words, ZoneId};

/// One pilot's knowledge. A seat refills the same `View` again and again, so that looking allocates nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct View {
    /// The pilot's own present, in match time.
    pub now: Moment,
    /// Seconds until a command shows, where the server delays all screens alike. A shot must lead by that much more.
    pub delay: f32,
    /// The zone that the pilot is in.
    pub zone: ZoneId,
    /// The pilot's ship.
    pub own: OwnShip,
    /// Other ships, in order of player. Some are a little beyond the vision range, and during the death camera
    /// they are those around both the wreck and the new ship.
    pub ships: Vec<ShipView>,
    /// Bullets in flight.
    pub bolts: Vec<Bolt>,
    /// Upgrade points and regenerators within [`SURVEY_RANGE`](crate::belt::SURVEY_RANGE).
    pub points: Vec<PointView>,
    /// The match.
    pub standings: Standings,
    /// The latest events, oldest first. Each stays for some time, so use [`Self::events_after`].
    pub events: Vec<Happening>,
    /// The latest lines of chat, oldest first. They outlast a change of zone.
    pub chat: Arc<Vec<Remark>>,
    /// The names of the pilot and of those that it has come near, as far as they have any.
    pub names: Arc<BTreeMap<PlayerId, Name>>,
}

impl View {
    /// The events whose serial is above `*seen`, which is then moved past them.
    pub fn events_after(&self, seen: &mut u64) -> &[Happening] {
        let fresh = &self.events[self.events.partition_point(|happening| happening.serial <= *seen)..];
        *seen = fresh.last().map_or(*seen, |happening| happening.serial);
        fresh
    }

    /// What a player is called.
    pub fn name_of(&self, player: PlayerId) -> Option<&Name> {
        self.names.get(&player)
    }

    /// The ship of one other player.
    pub fn ship(&self, player: PlayerId) -> Option<&ShipView> {
        self.ships.binary_search_by_key(&player, |ship| ship.player).ok().map(|index| &self.ships[index])
    }
}

/// The pilot's own ship.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OwnShip {
    /// The pilot.
    pub player: PlayerId,
    /// The pilot's team.
    pub team: Team,
    /// Which of the pilot's ships it is.
    pub life: Life,
    /// Its motion at this instant.
    pub body: Body,
    /// In percent of a ship with no upgrades, so up to 150.
    pub health: f32,
    /// In percent of a ship with no upgrades.
    pub energy: f32,
    /// What health and energy are when whole.
    pub full: f32,
    /// Whether it is boosting.
    pub boosting: bool,
    /// Whether damage passes it by.
    pub invulnerable: bool,
    /// Set while the pilot watches the last ship explode. The new one ignores commands until then.
    pub wreck: Option<Wreck>,
}

impl Default for OwnShip {
    fn default() -> Self {
        Self {
            player: PlayerId::default(),
            team: Team::default(),
            life: Life::default(),
            body: Body::new(Position::ORIGIN, Quat::IDENTITY),
            health: 100.0,
            energy: 100.0,
            full: 100.0,
            boosting: false,
            invulnerable: false,
            wreck: None,
        }
    }
}

/// What the death camera looks at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wreck {
    /// Where the ship blew up.
    pub position: Position,
    /// Seconds until the pilot has the new ship.
    pub seconds_left: f32,
}

/// Another player's ship, as it is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ShipView {
    /// Whose it is.
    pub player: PlayerId,
    /// The player's team.
    pub team: Team,
    /// Which of the player's ships it is.
    pub life: Life,
    /// Its centre.
    pub position: Position,
    /// Metres a second.
    pub velocity: Vec3,
    /// How the hull is turned, bank included.
    pub pose: Quat,
    /// The share of its health that is left, from 0 to 1.
    pub health: f32,
    /// Whether it is boosting.
    pub boosting: bool,
    /// Whether damage passes it by.
    pub invulnerable: bool,
    /// The instant of the ship's life that is being shown.
    pub shown: Moment,
    /// The tick of the newest state that has arrived.
    pub newest: Tick,
}

/// A bullet in flight.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Bolt {
    /// Who fired it.
    pub shooter: PlayerId,
    /// The shooter's team.
    pub team: Team,
    /// Its tip.
    pub position: Position,
    /// A unit vector along its flight.
    pub direction: Vec3,
    /// Metres since the muzzle; a trail should be no longer.
    pub flown: f32,
}

/// An upgrade point or a regenerator.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointView {
    /// Its name, which gives its kind and radius.
    pub id: PointId,
    /// Its centre.
    pub position: Position,
    /// Who holds it. A regenerator is always neutral.
    pub state: PointState,
}

/// A line of chat.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    /// Counts up from 1.
    pub serial: u64,
    /// When it arrived, on the clock of [`View::now`].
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

/// An event, numbered so that a reader can tell which it has seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Happening {
    /// Counts up from 1.
    pub serial: u64,
    /// When the pilot learned of it, on the clock of [`View::now`].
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
    /// A point within the survey range changed hands.
    Captured {
        /// Which.
        point: PointId,
        /// Its new owner.
        team: Team,
    },
    /// A member of the squad sent a signal.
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
}
