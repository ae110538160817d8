//! Where one ship has been, and so where it can be.

use std::collections::VecDeque;

use beltfire_game::belt::spawn_site;
use beltfire_game::{Life, Rules, TICK_RATE, TICK_SECONDS, Tick};
use beltfire_world::Position;
use beltfire_world::belt::{Cell, PointKind};

use super::{MAX_LEAD, Sighting};
use crate::owner::portrait::MAX_SHIFT;
use crate::{Arena, thrift};

/// Metres that are allowed for rounding.
const SLACK: f32 = 2.0;
/// Ticks that are allowed for the clock of a pilot who has come back.
const LEEWAY: i64 = TICK_RATE / 4;
/// Shots are checked against a fix for every so many ticks, going so many back.
const HISTORY_GAP: i64 = 12;
const HISTORY: i64 = 4 * TICK_RATE;
const MAX_HISTORY: usize = 32;

/// The top speed, and the metres that a ship may seem to go beyond it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limit {
    pub(super) speed: f32,
    slack: f32,
}

impl Limit {
    /// Paced states are aimed ahead, so two may lie to opposite sides of the ship.
    pub(super) fn new(speed: f32, is_paced: bool) -> Self {
        Self { speed, slack: if is_paced { SLACK + 2.0 * MAX_SHIFT } else { SLACK } }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Fix {
    pub(super) tick: Tick,
    pub(super) life: Life,
    pub(super) position: Position,
}

impl Fix {
    /// How far a ship can fly between this and another.
    #[inline]
    fn reach(&self, other: &Self, limit: Limit) -> f32 {
        (other.tick - self.tick).unsigned_abs() as f32 * TICK_SECONDS * limit.speed + limit.slack
    }

    #[inline]
    fn leads_to(&self, other: &Self, limit: Limit) -> bool {
        self.position.within(other.position, self.reach(other, limit))
    }
}

/// A ship's newest fix, and the last of its life before.
#[derive(Clone, Copy, Debug, Default)]
struct Trace {
    latest: Option<Fix>,
    former: Option<Fix>,
    /// The last tick at which it could be hurt, and whether it has had a shield since.
    bare: Option<(Tick, bool)>,
}

impl Trace {
    #[inline]
    fn add(&mut self, fix: Fix, is_shielded: bool) {
        self.former = self.latest.replace(fix).filter(|latest| latest.life != fix.life).or(self.former);
        self.bare =
            if is_shielded { self.bare.map(|(tick, _)| (tick, true)) } else { Some((fix.tick, false)) };
    }

    /// Whether a ship that can be hurt has sat out any shield that it had, and can have teleported if it must have.
    #[inline]
    fn has_waited(&self, fix: &Fix, has_jumped: bool, rules: &Rules) -> bool {
        let is_after = |tick: Tick, seconds: f32| fix.tick - tick + LEEWAY >= Tick::count(seconds);
        let least = rules.teleport_gap.min(rules.spawn_shield);
        self.bare.is_none_or(|(tick, was_shielded)| !was_shielded || is_after(tick, rules.spawn_shield))
            && self.former.is_none_or(|former| !has_jumped || is_after(former.tick, least))
    }
}

#[derive(Debug, Default)]
pub(super) struct Movement {
    /// What came from the ship's own peer, which is never judged by a hint, and all that came.
    direct: Trace,
    all: Trace,
    /// Some of the latest fixes, oldest first, each with whether it was a hint.
    history: VecDeque<(Fix, bool)>,
}

impl Movement {
    /// Whether it is late news of a life that has ended.
    #[inline]
    pub(super) fn is_past(&self, fix: &Fix, is_hint: bool) -> bool {
        self.basis(is_hint).latest.is_some_and(|basis| fix.life != basis.life && fix.tick < basis.tick)
    }

    /// Takes in a fix if the ship can have flown there, or else respawned or teleported.
    #[inline]
    pub(super) fn admit(
        &mut self,
        sighting: &Sighting,
        (fix, is_shielded): (Fix, bool),
        limit: Limit,
        arena: &Arena,
    ) -> bool {
        let trace = self.basis(sighting.is_hint);
        if let Some(basis) = trace.latest {
            let has_jumped = !basis.leads_to(&fix, limit);
            let may_jump =
                || fix.life != basis.life && is_near_a_site(sighting, &fix, basis.reach(&fix, limit), arena);
            // The slack of one step after another would add up.
            let is_of_this_flight =
                |(old, is_hint): &&(Fix, bool)| old.life == fix.life && *is_hint == sighting.is_hint;
            let mut flight = self.history.iter().filter(is_of_this_flight);
            let mut earlier = flight.next().into_iter().chain(flight.next_back());
            if has_jumped && !may_jump() || earlier.any(|(old, _)| !old.leads_to(&fix, limit)) {
                return false;
            } else if fix.tick <= basis.tick {
                return true;
            } else if !is_shielded && !trace.has_waited(&fix, has_jumped, &arena.rules) {
                return false;
            }
        }
        self.all.add(fix, is_shielded);
        self.remember(fix, sighting.is_hint);
        if !sighting.is_hint {
            self.direct.add(fix, is_shielded);
        }
        true
    }

    /// Whether the ship can have been there, or `None` if that life has not been heard. It goes by the fix that is
    /// nearest in time, and by a hint only if the ship's own peer said nothing about then.
    pub(super) fn passed(&self, fix: &Fix, limit: Limit) -> Option<bool> {
        let rank = |(known, is_hint): &&(Fix, bool)| {
            let apart = (known.tick - fix.tick).saturating_abs();
            (*is_hint || apart > MAX_LEAD, apart)
        };
        let nearest = self.history.iter().filter(|(known, _)| known.life == fix.life).min_by_key(rank);
        nearest.map(|(known, _)| known.leads_to(fix, limit))
    }

    #[inline]
    fn remember(&mut self, fix: Fix, is_hint: bool) {
        let is_covered = |&(last, was_hint): &(Fix, bool)| {
            last.life == fix.life && fix.tick - last.tick < HISTORY_GAP && (is_hint || !was_hint)
        };
        if !self.history.back().is_some_and(is_covered) {
            while self.history.len() >= MAX_HISTORY
                || self.history.front().is_some_and(|old| fix.tick - old.0.tick > HISTORY)
            {
                self.history.pop_front();
            }
            self.history.reserve_exact(thrift::growth(self.history.len(), self.history.capacity()));
            self.history.push_back((fix, is_hint));
        }
    }

    #[inline]
    fn basis(&self, is_hint: bool) -> &Trace {
        if is_hint { &self.all } else { &self.direct }
    }
}

/// Whether a fix is within `flown` of the player's base or of an upgrade point. In a cavern, a ship starts anywhere.
fn is_near_a_site(sighting: &Sighting, fix: &Fix, flown: f32, arena: &Arena) -> bool {
    let (rules, Some(belt)) = (&arena.rules, arena.world.belt()) else { return true };
    let points = || belt.points_near(fix.position, flown + PointKind::Upgrade.radius());
    flown > Cell::SIDE
        || spawn_site(sighting.player, fix.life, rules, belt).position.within(fix.position, flown)
        || points().any(|(point, _)| point.kind() == PointKind::Upgrade)
}
