//! The points around a pilot, and what it has heard of them.

use arrayvec::ArrayVec;
use beltfire_game::belt::{PointState, SURVEY_RANGE};
use beltfire_game::view::{Event, PointView};
use beltfire_game::{TICK_RATE, Tick};
use beltfire_net::Forecast;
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
        self.points.shrink_to_fit();
        self.centre = Some(viewer);
    }

    /// Takes in a report, and gives what the pilot saw happen there.
    pub(super) fn report(&mut self, tick: Tick, id: PointId, state: PointState) -> ArrayVec<Event, 4> {
        let mut events = ArrayVec::new();
        let found =
            self.points.iter_mut().find(|(point, reported)| point.id == id && Some(tick) >= *reported);
        let Some((point, reported)) = found else { return events };
        let was = std::mem::replace(&mut point.state, state);
        if reported.replace(tick).is_none() {
            return events;
        }
        events.extend(
            state.owner.filter(|_| was.owner != state.owner).map(|team| Event::Captured { point: id, team }),
        );
        events.extend(was.platforms().filter_map(|before| {
            let (team, position) = (before.team(), before.position(point.position));
            match state.platforms().find(|platform| platform.is(before)) {
                Some(platform) => {
                    (platform.health() < before.health()).then_some(Event::PlatformHit { team, position })
                }
                None => (before.expires - tick > TICK_RATE).then_some(Event::PlatformLost { team, position }),
            }
        }));
        events
    }

    /// Makes every point neutral that was last reported before a match's start.
    pub(super) fn reset(&mut self, started: Tick) {
        for (point, reported) in self.points.iter_mut().filter(|(_, reported)| *reported < Some(started)) {
            (point.state, *reported) = (PointState::default(), None);
        }
    }

    pub(super) fn prefetch(&self) {
        Forecast::fetch(&self.points[..]);
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &PointView> {
        self.points.iter().map(|(point, _)| point)
    }

    /// A point's state, if there has been a report of it.
    pub(super) fn reported(&self, id: PointId) -> Option<PointState> {
        self.points
            .iter()
            .find(|(point, reported)| point.id == id && reported.is_some())
            .map(|(point, _)| point.state)
    }

    pub(super) fn views(&self, viewer: Position) -> impl Iterator<Item = PointView> {
        self.all().filter(move |point| point.position.within(viewer, SURVEY_RANGE)).copied()
    }
}
