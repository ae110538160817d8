//! The points around a pilot, and what it has heard of them.

use beltfire_game::belt::{PointState, SURVEY_RANGE};
use beltfire_game::view::PointView;
use beltfire_game::{Team, Tick};
use beltfire_world::Position;
use beltfire_world::belt::{Belt, PointId};

/// The list is made afresh after the pilot has moved this many metres, and so reaches that much further.
pub(crate) const SURVEY_SLACK: f32 = 200.0;

#[derive(Debug, Default)]
pub(crate) struct Survey {
    centre: Option<Position>,
    /// Each with the tick of its last report.
    points: Vec<(PointView, Option<Tick>)>,
}

impl Survey {
    /// Keeps the list around the viewer.
    pub(super) fn follow(&mut self, viewer: Position, belt: &Belt) {
        if self.centre.is_some_and(|centre| centre.within(viewer, SURVEY_SLACK)) {
            return;
        }
        let known = |id| self.points.iter().find(|(point, _)| point.id == id).copied();
        let unknown = |id, position| (PointView { id, position, state: PointState::default() }, None);
        let near = belt.points_near(viewer, SURVEY_RANGE + SURVEY_SLACK);
        self.points = near.map(|(id, position)| known(id).unwrap_or(unknown(id, position))).collect();
        self.centre = Some(viewer);
    }

    /// Takes in a report, and gives the new owner if the pilot saw the point change hands.
    pub(super) fn report(&mut self, tick: Tick, id: PointId, state: PointState) -> Option<Team> {
        let (point, reported) = self.points.iter_mut().find(|(point, _)| point.id == id)?;
        if Some(tick) < *reported {
            return None;
        }
        let changed = reported.replace(tick).is_some() && point.state.owner != state.owner;
        point.state = state;
        state.owner.filter(|_| changed)
    }

    /// Makes every point neutral that was last reported before a match's start.
    pub(super) fn reset(&mut self, started: Tick) {
        for (point, reported) in self.points.iter_mut().filter(|(_, reported)| *reported < Some(started)) {
            (point.state, *reported) = (PointState::default(), None);
        }
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = PointId> {
        self.points.iter().map(|(point, _)| point.id)
    }

    pub(super) fn views(&self, viewer: Position) -> impl Iterator<Item = PointView> {
        self.points
            .iter()
            .map(|&(point, _)| point)
            .filter(move |point| point.position.within(viewer, SURVEY_RANGE))
    }
}
