//! What a pilot remembers in a cavern.

use std::collections::BTreeMap;

use beltfire_game::cavern::Rank;
use beltfire_game::view::{Event, Happening};
use beltfire_game::{Moment, PlayerId, View};
use beltfire_world::Position;
use beltfire_world::cavern::Cavern;
use glam::Vec3;

/// Seconds for which a place where an enemy was seen is remembered.
pub(crate) const MEMORY: f32 = 5.0;
/// A bolt within so many metres may be the one that hits next.
const NEAR: f32 = 30.0;

#[derive(Debug, Default)]
pub(crate) struct Memory {
    /// When and where each enemy was last in the ship's line of sight.
    pub(crate) sightings: BTreeMap<PlayerId, (Moment, Position)>,
    /// The way that each enemy's latest near bolt came from, which after a bounce is not where that enemy is.
    pub(super) approaches: BTreeMap<PlayerId, Vec3>,
    /// The pilot's record while the bout was still open.
    record: Option<Rank>,
}

impl Memory {
    pub(crate) fn step(&mut self, view: &View, fresh: &[Happening], cavern: &Cavern) {
        let here = view.own.wreck.map_or(view.own.body.position, |wreck| wreck.position);
        let seen = view.ships.iter().filter(|ship| cavern.sees(here, ship.position));
        self.sightings.extend(seen.map(|ship| (ship.player, (view.now, ship.position))));
        self.sightings.retain(|_, (at, _)| view.now.seconds_since(*at) < MEMORY);
        for happening in fresh {
            if let Event::Destroyed { victim, .. } = happening.event {
                self.sightings.remove(&victim);
            }
        }
        let near = view.bolts.iter().filter(|bolt| bolt.position.within(here, NEAR));
        let closing = near.filter(|bolt| (here - bolt.position).dot(bolt.axis) > 0.0);
        self.approaches.extend(closing.map(|bolt| (bolt.shooter, -bolt.axis)));
        if view.bout.as_ref().is_some_and(|bout| bout.verdict.is_none()) && self.record.is_none() {
            self.record = view.hall.as_ref().map(|hall| hall.rank);
        }
    }

    /// What this bout did to the pilot's rating, once the server has saved that.
    pub(crate) fn rating_change(&self, rank: &Rank) -> Option<i32> {
        let duels = |rank: &Rank| [rank.wins, rank.losses, rank.draws];
        rank.change.filter(|_| self.record.is_some_and(|before| duels(&before) != duels(rank)))
    }
}
