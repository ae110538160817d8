//! Where one ship has been, and so where it can be.

use beltfire_game::belt::spawn_site;
use beltfire_game::{Life, TICK_SECONDS, Tick};
use beltfire_world::Position;
use beltfire_world::belt::{Cell, PointKind};

use super::{MAX_LEAD, Sighting};
use crate::Arena;

/// Metres that are allowed for rounding.
const SLACK: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Fix {
    pub(super) tick: Tick,
    pub(super) life: Life,
    pub(super) position: Position,
}

impl Fix {
    /// How far a ship can fly between this and another.
    #[inline]
    fn reach(&self, other: &Self, top_speed: f32) -> f32 {
        (other.tick - self.tick).unsigned_abs() as f32 * TICK_SECONDS * top_speed + SLACK
    }

    #[inline]
    fn leads_to(&self, other: &Self, top_speed: f32) -> bool {
        self.position.within(other.position, self.reach(other, top_speed))
    }
}

/// A ship's newest fix, and the last of its life before.
#[derive(Clone, Copy, Debug, Default)]
struct Trace {
    latest: Option<Fix>,
    former: Option<Fix>,
}

impl Trace {
    #[inline]
    fn add(&mut self, fix: Fix) {
        self.former = self.latest.replace(fix).filter(|latest| latest.life != fix.life).or(self.former);
    }

    /// A ship that can be hurt has teleported, or has sat out its shield, and either takes time.
    fn has_recharged(&self, fix: &Fix, Arena { rules, .. }: &Arena) -> bool {
        let least = Tick::count(rules.teleport_gap.min(rules.spawn_shield));
        self.former.is_none_or(|former| fix.tick - former.tick >= least)
    }
}

#[derive(Debug, Default)]
pub(super) struct Movement {
    /// What came from the ship's own peer, which is never judged by a hint, and all that came.
    direct: Trace,
    all: Trace,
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
        top_speed: f32,
        arena: &Arena,
    ) -> bool {
        let trace = self.basis(sighting.is_hint);
        if let Some(basis) = trace.latest {
            let has_jumped = || {
                fix.life != basis.life
                    && (is_shielded || trace.has_recharged(&fix, arena))
                    && is_near_a_site(sighting, &fix, basis.reach(&fix, top_speed), arena)
            };
            if !basis.leads_to(&fix, top_speed) && !has_jumped() {
                return false;
            } else if fix.tick < basis.tick {
                return true;
            }
        }
        self.all.add(fix);
        if !sighting.is_hint {
            self.direct.add(fix);
        }
        true
    }

    /// Whether the ship can have been there, by any fix of that life. An old one would allow anything.
    pub(super) fn passed(&self, fix: &Fix, top_speed: f32) -> bool {
        let is_recent =
            |direct: &Fix| self.all.latest.is_none_or(|latest| latest.tick - direct.tick < 2 * MAX_LEAD);
        let known = [self.all.latest, self.all.former, self.direct.latest.filter(is_recent)];
        known.iter().flatten().any(|known| known.life == fix.life && known.leads_to(fix, top_speed))
    }

    #[inline]
    fn basis(&self, is_hint: bool) -> &Trace {
        if is_hint { &self.all } else { &self.direct }
    }
}

/// Whether a fix is within `flown` of the player's base or of an upgrade point.
fn is_near_a_site(sighting: &Sighting, fix: &Fix, flown: f32, Arena { rules, belt }: &Arena) -> bool {
    let points = || belt.points_near(fix.position, flown + PointKind::Upgrade.radius());
    flown > Cell::SIDE
        || spawn_site(sighting.player, fix.life, rules, belt).position.within(fix.position, flown)
        || points().any(|(point, _)| point.kind() == PointKind::Upgrade)
}
