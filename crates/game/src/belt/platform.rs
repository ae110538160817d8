//! Defence platforms: bought for a point, they burn an enemy with a beam until they expire or are shot down.
//!
//! They are part of their point's state, so whoever runs the point runs them.

use beltfire_world::belt::Surroundings;
use beltfire_world::{Position, sweep_sphere};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::PointState;
use crate::{Denial, Launch, PlayerId, Rules, Ship, TICK_RATE, Team, Tick};

const HEALTH: u8 = 200;
const LIFETIME: i64 = 180 * TICK_RATE;
/// The least distance between two, in metres.
const SPACING: f32 = 30.0;

/// One defence platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Platform {
    /// Who bought it, and gets its kills.
    pub owner: PlayerId,
    /// When it goes. With the owner, it names the platform.
    pub expires: Tick,
    /// The ship that its beam is on.
    pub target: Option<PlayerId>,
    team: Team,
    /// Metres from the point's centre.
    offset: [i16; 3],
    health: u8,
}

impl Platform {
    /// How far its beam reaches, in metres.
    pub const RANGE: f32 = 260.0;
    /// How far from a point's centre it can be set down.
    pub const REACH: f32 = 200.0;
    /// How near its centre a bullet must pass to hit.
    pub const RADIUS: f32 = 14.0;
    /// The health that its beam takes each second.
    pub const BURN: f32 = 7.0;
    /// It looks for a target once in so many ticks.
    pub const AIM_GAP: i64 = 20;

    /// One that takes more ticks than this to reach its point's authority is not set down.
    pub const DELIVERY: i64 = 3 * TICK_RATE;

    /// One that is set down `offset` from a point's centre.
    pub fn new(owner: PlayerId, offset: Vec3, tick: Tick, rules: &Rules) -> Self {
        let offset = offset.clamp_length_max(Self::REACH).to_array().map(|metres| metres as i16);
        Self {
            owner,
            expires: tick + LIFETIME,
            target: None,
            team: rules.team_of(owner),
            offset,
            health: HEALTH,
        }
    }

    /// Whether the rules could have made this about now. A new one from the network is used only if so.
    pub fn is_new(&self, tick: Tick, rules: &Rules) -> bool {
        let made = Self::new(self.owner, self.offset(), tick, rules);
        (self.team, self.health) == (made.team, made.health)
            && self.offset().length() <= Self::REACH + 1.0
            && (self.expires - made.expires).unsigned_abs() < Self::DELIVERY as u64
    }

    /// When it was bought.
    pub fn bought(&self) -> Tick {
        self.expires + -LIFETIME
    }

    /// Its owner's team.
    pub fn team(&self) -> Team {
        self.team
    }

    /// Where it is, given its point's centre.
    pub fn position(&self, centre: Position) -> Position {
        centre + self.offset()
    }

    /// Metres from its point's centre.
    pub fn offset(&self) -> Vec3 {
        Vec3::from_array(self.offset.map(f32::from))
    }

    /// The share of its health that is left.
    pub fn health(&self) -> f32 {
        (f32::from(self.health) / f32::from(HEALTH)).min(1.0)
    }

    /// Whether both are states of one platform.
    pub fn is(&self, other: &Self) -> bool {
        (self.owner, self.expires) == (other.owner, other.expires)
    }

    /// Keeps its target, or else takes the nearest enemy that it can see, of these vulnerable ships.
    pub fn aim(
        &mut self,
        centre: Position,
        ships: impl Iterator<Item = (PlayerId, Position)>,
        rules: &Rules,
        around: &Surroundings,
    ) {
        let here = self.position(centre);
        let enemies = ships.filter(|&(player, at)| {
            rules.team_of(player) != self.team
                && at.within(here, Self::RANGE)
                && around.sweep(here, at - here, 0.0).is_none()
        });
        let rank = |&(player, at): &(PlayerId, Position)| {
            (Some(player) != self.target, at.distance(here) as u32, player)
        };
        self.target = enemies.min_by_key(rank).map(|(player, _)| player);
    }

    /// Whether its beam is on that ship at this tick.
    pub fn burns(&self, centre: Position, ship: &Ship, tick: Tick) -> bool {
        self.target == Some(ship.player)
            && tick < self.expires
            && ship.body.position.within(self.position(centre), Self::RANGE)
    }
}

impl PointState {
    /// The platforms that guard it.
    pub fn platforms(&self) -> impl Iterator<Item = &Platform> {
        self.platforms.iter().flatten()
    }

    /// Adds a platform, if its team owns the point and there is room.
    pub fn deploy(&mut self, platform: Platform) -> Result<(), Denial> {
        self.platforms[self.has_room(platform.team, platform.offset())?] = Some(platform);
        Ok(())
    }

    /// The slot that a team's platform would get, there.
    pub(crate) fn has_room(&self, team: Team, offset: Vec3) -> Result<usize, Denial> {
        if self.owner != Some(team) {
            return Err(Denial::Away);
        }
        let is_crowded = self.platforms().any(|other| other.offset().distance(offset) < SPACING);
        self.platforms.iter().position(|slot| slot.is_none() && !is_crowded).ok_or(Denial::NoRoom)
    }

    /// The first enemy platform in a bullet's way, and the metres to it.
    pub fn platform_struck(
        &self,
        centre: Position,
        launch: &Launch,
        rules: &Rules,
    ) -> Option<(Platform, u16)> {
        let (reach, burst) = (f32::from(launch.reach), launch.weapon.gun(rules).burst);
        let strike = |platform: &Platform| {
            let (offset, path) =
                (platform.position(centre) - launch.origin, launch.direction.vector() * reach);
            Some((*platform, (sweep_sphere(offset, path, Platform::RADIUS + burst)? * reach) as u16))
        };
        let enemies = self.platforms().filter(|platform| platform.team != rules.team_of(launch.shooter));
        enemies.filter_map(strike).min_by_key(|&(_, metres)| metres)
    }

    /// Takes health from a platform, if it is still there. One with none left is gone.
    pub fn damage_platform(&mut self, platform: &Platform, amount: f32) {
        for slot in &mut self.platforms {
            slot.take_if(|other| {
                let harm = if other.is(platform) { libm::ceilf(amount) as u8 } else { 0 };
                other.health = other.health.saturating_sub(harm);
                other.health == 0
            });
        }
    }

    /// Removes the platforms whose time is up.
    pub fn expire_platforms(&mut self, tick: Tick) {
        self.platforms.iter_mut().for_each(|slot| _ = slot.take_if(|platform| platform.expires <= tick));
    }
}
