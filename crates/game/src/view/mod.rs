//! What one pilot knows at one instant. People and bots get exactly the same.

mod company;
mod event;

use std::collections::BTreeMap;
use std::sync::Arc;

use beltfire_world::Position;
use beltfire_world::belt::{PointId, PointKind};
pub use company::{Mate, Party, Remark, Speaker, Waypoint};
pub use event::{Event, Happening};
use glam::{Quat, Vec3};

use crate::belt::{self, Outcome, Platform, PointState, Row, Standings};
use crate::cavern::{Bout, Hall};
use crate::planets::{Dossier, Scenery};
use crate::{
    Body, Class, Denial, Gun, Life, Moment, Name, Outfit, Perks, PlayerId, Purse, Rules, Spread, Team, Tick,
    Ware, Weapon, ZoneId,
};

/// Parts of a [`View`] that a seat may leave out, to save time. By default it leaves out nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skip {
    /// Other ships' poses, which may then be anything.
    pub poses: bool,
    /// The ships that the pilot's shots pass through.
    pub friends: bool,
    /// The events up to this serial.
    pub events: u64,
}

/// One pilot's knowledge. A seat refills the same `View` again and again, so that looking allocates nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct View {
    /// What the one who looks has no use for. A seat leaves it as it is.
    pub skip: Skip,
    /// The pilot's own present, in match time.
    pub now: Moment,
    /// Seconds until a command shows, where the server delays all screens alike. A shot must lead by that much more.
    pub delay: f32,
    /// The zone that the pilot is in.
    pub zone: ZoneId,
    /// The pilot's ship.
    pub own: OwnShip,
    /// Other ships, in order of player. Some are a little beyond the vision range, and during the death camera
    /// they are those around both the wreck and the new ship. In a cavern, some are behind walls.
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
    /// The upgrade points of the regions that were [charted](crate::Request::Chart) in the last 15 s.
    pub atlas: Arc<BTreeMap<PointId, PointState>>,
    /// The pilot's party.
    pub party: Party,
    /// The party's latest signals, one for each member at most.
    pub waypoints: Vec<Waypoint>,
    /// The pilot's credits and timed wares.
    pub purse: Purse,
    /// The scoreboard as it was last [asked for](crate::Request::Scores), best first.
    pub board: Vec<Row>,
    /// How the last match ended, if the pilot was there.
    pub outcome: Option<Arc<Outcome>>,
    /// The match, in a cavern. There is none in a duel server's lobby, where the pilot flies alone.
    pub bout: Option<Arc<Bout>>,
    /// The queue and the ladder, on a duel server.
    pub hall: Option<Arc<Hall>>,
    /// On a planet, the creatures, in order of id. Its `ships` are the other people.
    pub creatures: Vec<ShipView>,
    /// On a planet, what is owned, built and dropped nearby, and how people and creatures look.
    pub scenery: Scenery,
    /// The player's items, quests and land, anywhere in a universe.
    pub dossier: Option<Arc<Dossier>>,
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

    /// The best that the pilot knows of a point.
    pub fn point_state(&self, point: PointId) -> Option<PointState> {
        let surveyed = self.points.iter().find(|other| other.id == point);
        surveyed.map(|point| point.state).or_else(|| self.atlas.get(&point).copied())
    }

    /// What would come of [buying](crate::Request::Buy) a ware now.
    pub fn may_buy(&self, ware: Ware) -> Result<(), Denial> {
        if self.own.perks.has(ware) {
            return Err(Denial::Owned);
        }
        { self.purse }.buy(ware)?;
        if ware == Ware::Platform {
            let point = self.upgrade_point_within(Platform::REACH).ok_or(Denial::Away)?;
            point.state.has_room(self.own.team, self.own.body.position - point.position)?;
        }
        Ok(())
    }

    /// What would come of a [teleport](crate::Request::Teleport) now.
    pub fn may_teleport(&self, point: PointId) -> Result<(), Denial> {
        let inside = self.upgrade_point_within(PointKind::Upgrade.radius());
        let from = inside.map(|point| (point.id, point.state));
        belt::may_teleport(
            self.own.team,
            from,
            (point, self.point_state(point)),
            self.own.teleport_wait > 0.0,
        )
    }

    fn upgrade_point_within(&self, range: f32) -> Option<&PointView> {
        let is_near = |point: &&PointView| point.position.within(self.own.body.position, range);
        let is_launched = self.own.wreck.is_none();
        self.points.iter().filter(|point| is_launched && point.id.kind() == PointKind::Upgrade).find(is_near)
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
    /// In percent of a fighter with no upgrades, or in a cavern in hit points.
    pub health: f32,
    /// In percent of a fighter with no upgrades.
    pub energy: f32,
    /// What health is when whole.
    pub full: f32,
    /// What energy is when whole.
    pub full_energy: f32,
    /// What the ship has.
    pub outfit: Outfit,
    /// What the pilot has asked for, which the next ship gets.
    pub next_outfit: Outfit,
    /// The team's level when the ship spawned.
    pub level: u8,
    /// Its marks, from that level and its perks.
    pub marks: Spread,
    /// The wares that it has.
    pub perks: Perks,
    /// Its first trigger's weapon.
    pub weapon: Weapon,
    /// That weapon's numbers, upgrades included.
    pub gun: Gun,
    /// Seconds until it can fire again.
    pub reload: f32,
    /// Where the pilot has chosen to respawn; `None` for the base.
    pub respawn_at: Option<PointId>,
    /// Seconds until it can teleport again.
    pub teleport_wait: f32,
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
            full_energy: 100.0,
            outfit: Outfit::default(),
            next_outfit: Outfit::default(),
            level: 0,
            marks: Spread::NONE,
            perks: Perks::default(),
            weapon: Weapon::default(),
            gun: Weapon::default().gun(&Rules::default()),
            reload: 0.0,
            respawn_at: None,
            teleport_wait: 0.0,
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
    /// Seconds until the pilot has the new ship. A [hold](crate::Request::Hold) raises it.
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
    /// Which of the player's ships it is. A teleport changes it too.
    pub life: Life,
    /// Its kind.
    pub class: Class,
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
    /// The tick of its launch. With the shooter, it names the shot.
    pub shot: Tick,
    /// What fired it.
    pub weapon: Weapon,
    /// The shooter's team.
    pub team: Team,
    /// Its tip.
    pub position: Position,
    /// A unit vector along its flight.
    pub direction: Vec3,
    /// The same without a corkscrew's twist.
    pub axis: Vec3,
    /// Metres since the muzzle.
    pub flown: f32,
    /// How often it has bounced.
    pub bounces: u8,
    /// Metres since its last bounce or the muzzle; a trail should be no longer.
    pub straight: f32,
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
