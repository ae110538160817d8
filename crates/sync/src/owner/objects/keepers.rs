//! The upgrade points that this peer coordinates. It runs each from a presence at the point, wherever its own
//! ship is.

use std::collections::BTreeMap;

use beltfire_game::belt::{Platform, PointState, Teams};
use beltfire_game::{Launch, PlayerId, Rules, TICK_RATE, Team, Tick, Weapon};
use beltfire_net::Time;
use beltfire_net::overlay::Version;
use beltfire_world::Position;
use beltfire_world::belt::{PointId, PointKind, Surroundings};

use super::StoredPoint;
use super::visitors::Visitors;
use crate::owner::beacon::Nearby;
use crate::owner::io::Io;
use crate::owner::names::{Object, Role};
use crate::owner::protocol::ToReferee;
use crate::{Arena, Fact};

/// The presence reaches beyond the point, so that it sees ships leave.
const RANGE: f32 = PointKind::Upgrade.radius() + 280.0;
/// Who is there is worked out once in so many ticks.
const LOOK_GAP: i64 = 3;
/// Only a capture is written sooner than so many ticks after the last write.
const WRITE_GAP: i64 = 15;
/// The match's coordinator is told of a capture a second time after so many ticks, in case the role was changing hands.
const REMINDER: i64 = 2 * TICK_RATE;
/// A capture ranks as so many writes for each tick of match time, so that the later one wins after a partition.
const CAPTURE_RANK: u64 = 1 << 10;

#[derive(Debug)]
struct Keeper {
    point: PointId,
    position: Position,
    /// The true state and its match, from the first tick after taking over.
    state: Option<(u32, PointState)>,
    /// What the watchers take the state to be, its version, and when this peer last wrote it.
    forecast: StoredPoint,
    version: Option<Version>,
    written: Option<Tick>,
    remind_at: Option<Tick>,
    visitors: Visitors,
    present: Teams,
    /// What its platforms can be hidden behind, while it has any.
    around: Option<Surroundings>,
}

impl Keeper {
    fn step(&mut self, now: Time, (epoch, tick): (u32, Tick), arena: &Arena, io: &mut Io) {
        let (rules, point) = (&arena.rules, self.point);
        self.forecast.advance(epoch, tick + -1, rules);
        let held = self.state.filter(|&(of, _)| of >= self.forecast.epoch);
        let (epoch, mut state) = held.unwrap_or((self.forecast.epoch, self.forecast.state));
        self.forecast.advance(epoch, tick, rules);
        if tick.0 % LOOK_GAP == 0 {
            self.visitors.tidy(now);
            let inside = self
                .visitors
                .at(tick)
                .filter(|(_, at)| at.within(self.position, PointKind::Upgrade.radius()));
            self.present = inside.map(|(player, _)| rules.team_of(player)).collect();
        }
        if tick.0 % Platform::AIM_GAP == 0 {
            self.guard(&mut state, tick, arena, io);
        }
        let (from, captured) = (state.owner, state.step(self.present, rules));
        self.state = Some((epoch, state));

        let is_amiss = state != self.forecast.state || self.forecast.needs_renewal();
        let is_rested = self.written.is_none_or(|written| !(0..WRITE_GAP).contains(&(tick - written)));
        if captured.is_some() || is_amiss && is_rested {
            (self.forecast, self.written) = (StoredPoint::new(epoch, tick, state, self.present), Some(tick));
            let rank = captured.map_or(0, |_| tick.0.unsigned_abs().saturating_mul(CAPTURE_RANK));
            self.version = io.write_ranked(Object::Point(point), rank, &self.forecast).or(self.version);
        }
        if let Some(team) = captured {
            io.journal.note(now, Fact::Captured { epoch, point, from, team });
            (self.remind_at, io.is_urgent) = (Some(tick + REMINDER), true);
        }
        if captured.is_some() || self.remind_at.take_if(|at| *at <= tick).is_some() {
            io.request(Object::Match, &ToReferee::Look(Object::Point(point).id()));
        }
    }

    /// Aims the platforms, if there are any. The presence then sees as far as they can be shot from.
    fn guard(&mut self, state: &mut PointState, tick: Tick, arena: &Arena, io: &mut Io) {
        let (rules, Some(belt)) = (&arena.rules, arena.world.belt()) else { return };
        state.expire_platforms(tick);
        let is_guarded = state.platforms().next().is_some();
        if is_guarded != self.around.is_some() {
            self.around = is_guarded.then(|| Surroundings::new(belt));
            let guns = Weapon::BELT.iter().map(|weapon| weapon.gun(rules).range);
            let range = if is_guarded {
                Platform::REACH + guns.fold(Platform::RANGE, f32::max) + 40.0
            } else {
                RANGE
            };
            _ = io.overlay.place(Role::Point(self.point).at(self.position, range, Team::default()));
        }
        let Some(around) = &mut self.around else { return };
        around.follow(self.position);
        for platform in state.platforms.iter_mut().flatten() {
            platform.aim(self.position, self.visitors.at(tick), rules, around);
        }
    }
}

#[derive(Debug, Default)]
pub(in crate::owner) struct Keepers(BTreeMap<PointId, Keeper>);

impl Keepers {
    pub(in crate::owner) fn take_over(
        &mut self,
        point: PointId,
        forecast: StoredPoint,
        arena: &Arena,
        io: &mut Io,
    ) {
        if let Some(belt) = arena.world.belt().filter(|belt| belt.has(point)) {
            let position = belt.position_of(point);
            _ = io.overlay.place(Role::Point(point).at(position, RANGE, Team::default()));
            let (state, version, written, remind_at, visitors, present, around) = Default::default();
            let keeper = Keeper {
                point,
                position,
                state,
                forecast,
                version,
                written,
                remind_at,
                visitors,
                present,
                around,
            };
            self.0.insert(point, keeper);
        }
    }

    pub(in crate::owner) fn release(&mut self, point: PointId, io: &mut Io) {
        if self.0.remove(&point).is_some() {
            io.overlay.withdraw(Role::Point(point).id());
        }
    }

    /// Goes on from a state that was written elsewhere.
    pub(in crate::owner) fn supersede(&mut self, point: PointId, version: Version, stored: StoredPoint) {
        if let Some(keeper) = self.0.get_mut(&point).filter(|keeper| keeper.version < Some(version)) {
            (keeper.state, keeper.forecast, keeper.version) = (None, stored, Some(version));
            keeper.remind_at = Some(Tick::default());
        }
    }

    pub(in crate::owner) fn points(&self) -> impl Iterator<Item = PointId> {
        self.0.keys().copied()
    }

    pub(in crate::owner) fn state(&self, point: PointId) -> Option<PointState> {
        self.0.get(&point).map(|keeper| keeper.state.map_or(keeper.forecast.state, |(_, state)| state))
    }

    pub(in crate::owner) fn hear(
        &mut self,
        now: Time,
        (point, player, place): (PointId, PlayerId, Position),
        message: &Nearby,
        pace: (&Rules, u8),
    ) {
        if let Some(keeper) = self.0.get_mut(&point) {
            keeper.visitors.hear(now, (player, place), message, pace);
        }
    }

    /// Sets a platform down, if it is new and its buyer `was_at` its place.
    pub(in crate::owner) fn deploy(
        &mut self,
        point: PointId,
        platform: Platform,
        (tick, rules): (Tick, &Rules),
        was_at: impl FnOnce(Position) -> bool,
    ) -> Option<()> {
        let Keeper { position, state, .. } = self.0.get_mut(&point)?;
        let (_, state) = state
            .as_mut()
            .filter(|_| platform.is_new(tick, rules) && was_at(platform.position(*position)))?;
        state.deploy(platform).ok()
    }

    /// Damages the first platform in a bullet's way, unless an asteroid comes before it.
    pub(in crate::owner) fn strike(
        &mut self,
        point: PointId,
        mut launch: Launch,
        rules: &Rules,
    ) -> Option<()> {
        let Keeper { position, state, around, .. } = self.0.get_mut(&point)?;
        // The shooter ended the reach at the platform, in whole metres.
        launch.reach = launch.reach.saturating_add(2).min(launch.weapon.gun(rules).range as u16);
        let (platform, metres) = state.as_ref()?.1.platform_struck(*position, &launch, rules)?;
        let path = launch.direction.vector() * f32::from(metres);
        around.as_ref()?.sweep(launch.origin, path, 0.0).is_none().then_some(())?;
        state.as_mut()?.1.damage_platform(&platform, launch.damage(rules));
        Some(())
    }

    /// Runs one tick of every point, in the match that this peer knows to be on.
    pub(in crate::owner) fn step(&mut self, now: Time, at: (u32, Tick), arena: &Arena, io: &mut Io) {
        self.0.values_mut().for_each(|keeper| keeper.step(now, at, arena, io));
    }
}
