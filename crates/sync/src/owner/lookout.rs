//! The upgrade points that a pilot watches or has asked about.

use std::collections::{BTreeMap, BTreeSet};

use beltfire_game::Moment;
use beltfire_world::belt::{PointId, PointKind};

use super::io::Io;
use super::names::Object;
use super::objects::StoredPoint;
use crate::picture::Picture;

#[derive(Debug, Default)]
pub(super) struct Lookout {
    /// Each with its last state, run on to the present.
    watched: BTreeMap<PointId, Option<StoredPoint>>,
    /// The overlay's bound on lookups bounds these.
    asked: BTreeSet<PointId>,
}

impl Lookout {
    /// Watches the points that are now around, and moves their captures on.
    pub(super) fn follow(&mut self, present: Moment, picture: &mut Picture, io: &mut Io) {
        let around =
            || picture.survey.all().map(|point| point.id).filter(|id| id.kind() == PointKind::Upgrade);
        let passed = self.watched.extract_if(.., |point, _| around().all(|other| other != *point));
        passed.for_each(|(point, _)| io.unwatch(Object::Point(point)));
        for point in around() {
            if !self.watched.contains_key(&point) && io.watch(Object::Point(point)) {
                self.watched.insert(point, None);
            }
        }
        for (&point, stored) in &mut self.watched {
            stored.iter_mut().filter(|it| it.is_in_play()).for_each(|it| show(present, point, it, picture));
        }
    }

    /// Takes in a watched point's new state.
    pub(super) fn changed(
        &mut self,
        present: Moment,
        point: PointId,
        stored: StoredPoint,
        picture: &mut Picture,
    ) {
        if let Some(held) = self.watched.get_mut(&point) {
            show(present, point, held.insert(stored), picture);
        }
    }

    /// Asks for a point, wherever it is.
    pub(super) fn ask(&mut self, point: PointId, io: &mut Io) {
        if !self.asked.contains(&point) && io.retrieve(Object::Point(point)) {
            self.asked.insert(point);
        }
    }

    /// Charts a point, if it was the pilot who asked.
    pub(super) fn retrieved(
        &mut self,
        present: Moment,
        point: PointId,
        mut stored: StoredPoint,
        picture: &mut Picture,
    ) {
        if self.asked.remove(&point) {
            stored.advance(picture.standings.epoch, present.tick(), &picture.arena.rules);
            picture.briefing.chart(present, point, stored.state);
        }
    }

    pub(super) fn close(self, io: &mut Io) {
        self.watched.into_keys().for_each(|point| io.unwatch(Object::Point(point)));
    }
}

/// The overlay puts a point's states in order, so each is stamped with this peer's own time.
fn show(present: Moment, point: PointId, stored: &mut StoredPoint, picture: &mut Picture) {
    stored.advance(picture.standings.epoch, present.tick(), &picture.arena.rules);
    picture.report(present, present.tick().max(picture.standings.started), point, stored.state);
}
