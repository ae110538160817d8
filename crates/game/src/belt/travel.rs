//! Where a pilot's next ship starts, teleports, and refits: all that depends on who holds the points.

use beltfire_world::Position;
use beltfire_world::belt::{Belt, Cell, PointId, PointKind};

use super::spawn::point_site;
use super::{Platform, PointState, spawn_site};
use crate::{Denial, Moment, Request, Rules, Ship, TICK_RATE, Team, Tick, Ware, Weapon};

/// The longest that a pilot can keep a new ship waiting, after the death camera.
const MAX_HOLD: i64 = 60 * TICK_RATE;

/// A ship that can be hurt is refitted only this long after its last shot, or it could fire as one build and be hit as
/// another.
const CEASEFIRE: i64 = 3 * Moment::PER_SECOND;

/// What a ship's authority knows of the match.
#[derive(Clone, Copy)]
pub struct Theatre<'a> {
    /// The present.
    pub tick: Tick,
    /// The rules.
    pub rules: &'a Rules,
    /// The world.
    pub belt: &'a Belt,
    /// The level of the ship's team.
    pub level: u8,
    /// A point's state, if it is known.
    pub state_of: &'a dyn Fn(PointId) -> Option<PointState>,
}

impl Theatre<'_> {
    fn is_open(&self, point: PointId, team: Team) -> bool {
        (self.state_of)(point).is_some_and(|state| state.is_open_to(team)) && self.belt.has(point)
    }

    /// The upgrade point whose centre is within `range` of a place.
    fn point_near(&self, position: Position, range: f32) -> Option<(PointId, Position, PointState)> {
        let point = self.belt.upgrade_points_in(Cell::of(position).around(0)).next()?;
        let centre = Some(self.belt.position_of(point)).filter(|centre| centre.within(position, range))?;
        Some((point, centre, (self.state_of)(point)?))
    }

    /// Whether a ship can take a ware now. For a platform, it gives the one that it would set down, and its point.
    pub fn consider(&self, ship: &Ship, ware: Ware) -> Result<Option<(PointId, Platform)>, Denial> {
        if ware != Ware::Platform {
            return if ship.perks.has(ware) { Err(Denial::Owned) } else { Ok(None) };
        }
        let near = self.point_near(ship.body.position, Platform::REACH);
        let (point, centre, mut state) = near.filter(|_| self.tick >= ship.released).ok_or(Denial::Away)?;
        let platform = Platform::new(ship.player, ship.body.position - centre, self.tick, self.rules);
        state.deploy(platform).map(|()| Some((point, platform)))
    }
}

/// Whether a team's ship may teleport from the point that it is inside, if any, to another.
pub(crate) fn may_teleport(
    team: Team,
    from: Option<(PointId, PointState)>,
    to: (PointId, Option<PointState>),
    is_recharging: bool,
) -> Result<(), Denial> {
    let (here, state) = from.filter(|(_, state)| state.owner == Some(team)).ok_or(Denial::Away)?;
    match to {
        (there, _) if there == here => Err(Denial::AlreadyThere),
        _ if !state.is_open_to(team) => Err(Denial::Besieged),
        (_, state) if !state.is_some_and(|state| state.is_open_to(team)) => Err(Denial::Closed),
        _ if is_recharging => Err(Denial::Recharging),
        _ => Ok(()),
    }
}

impl Ship {
    /// Replaces a destroyed ship at once. The new one waits at its site while the pilot watches the explosion.
    pub fn respawn(&mut self, theatre: &Theatre<'_>) {
        let (wreck, released) = (self.body.position, theatre.tick + Tick::count(theatre.rules.death_camera));
        self.renew(released, theatre.level, theatre.rules, theatre.belt);
        self.wreck = Some(wreck);
        if let Some(point) = self.respawn_at.filter(|&point| theatre.is_open(point, self.team(theatre))) {
            (self.berth, self.body) = (Some(point), point_site(point, self.player, self.life, theatre.belt));
        }
    }

    /// Carries out a request about the ship, and ignores any other. A ship that is moved gets a new life.
    pub fn obey(&mut self, request: &Request, theatre: &Theatre<'_>) -> Result<(), Denial> {
        let (team, is_waiting) = (self.team(theatre), theatre.tick < self.released);
        let inside = theatre.point_near(self.body.position, PointKind::Upgrade.radius());
        match *request {
            Request::Refit(outfit) if Weapon::BELT.contains(&outfit.weapon) => {
                self.next_outfit = outfit;
                let is_at_ease = Moment::from(theatre.tick) - self.reloaded > CEASEFIRE;
                if self.is_invulnerable(theatre.tick, theatre.rules)
                    || (is_at_ease && inside.is_some_and(|(.., state)| state.is_open_to(team)))
                {
                    self.refit(outfit, self.perks, theatre.rules);
                }
            }
            Request::RespawnAt(Some(point)) if theatre.rules.shared_base || !theatre.is_open(point, team) => {
                return Err(Denial::Closed);
            }
            Request::RespawnAt(choice) => {
                self.respawn_at = choice;
                if is_waiting && choice != self.berth {
                    self.move_to(choice, theatre);
                }
            }
            Request::Hold if is_waiting => self.released = self.ready + MAX_HOLD,
            Request::Launch if is_waiting => self.released = self.ready.max(theatre.tick + 1),
            Request::Teleport(_) if is_waiting => return Err(Denial::Away),
            Request::Teleport(point) => {
                let (from, to) = (inside.map(|(point, _, state)| (point, state)), (theatre.state_of)(point));
                let to = (point, to.filter(|_| theatre.belt.has(point)));
                may_teleport(team, from, to, theatre.tick < self.teleports_from)?;
                self.teleports_from = theatre.tick + Tick::count(theatre.rules.teleport_gap);
                self.wreck = None;
                self.move_to(Some(point), theatre);
            }
            _ => {}
        }
        Ok(())
    }

    /// Sends a waiting ship to the base if its point has come under attack.
    #[inline]
    pub fn keep_berth(&mut self, theatre: &Theatre<'_>) {
        let is_closed =
            |point| (theatre.state_of)(point).is_some_and(|state| !state.is_open_to(self.team(theatre)));
        if theatre.tick < self.released && self.berth.is_some_and(is_closed) {
            self.move_to(None, theatre);
        }
    }

    fn move_to(&mut self, place: Option<PointId>, theatre: &Theatre<'_>) {
        (self.life, self.berth) = (self.life.next(), place);
        self.body = match place {
            Some(point) => point_site(point, self.player, self.life, theatre.belt),
            None => spawn_site(self.player, self.life, theatre.rules, theatre.belt),
        };
    }

    fn team(&self, theatre: &Theatre<'_>) -> Team {
        theatre.rules.team_of(self.player)
    }
}
