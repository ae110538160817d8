//! The upgrade points of a zone. Only those that a ship has visited in this match take any memory.

use std::collections::BTreeMap;

use beltfire_game::belt::{Platform, PointState, Teams};
use beltfire_game::{Launch, Rules, Team, Tick};
use beltfire_world::Position;
use beltfire_world::belt::{Belt, Cell, PointId, Surroundings};

use crate::garrison::{self, Mark};

#[derive(Debug)]
pub(super) struct Point {
    pub(super) position: Position,
    pub(super) state: PointState,
    pub(super) changed: Tick,
    /// What its platforms can be hidden behind. It holds no cells until it has had one.
    pub(super) around: Surroundings,
    present: Teams,
}

#[derive(Debug, Default)]
pub(super) struct Points(pub(super) BTreeMap<PointId, Point>);

impl Points {
    pub(super) fn state(&self, id: PointId) -> PointState {
        self.0.get(&id).map(|point| point.state).unwrap_or_default()
    }

    /// Changes a point that has been visited.
    pub(super) fn change<T>(
        &mut self,
        id: PointId,
        tick: Tick,
        change: impl FnOnce(&mut PointState) -> T,
    ) -> Option<T> {
        let point = self.0.get_mut(&id)?;
        point.changed = tick;
        point.around.follow(point.position);
        Some(change(&mut point.state))
    }

    /// Ends a launch's reach at the first platform in its way.
    pub(super) fn obstruct(&self, launch: &mut Launch, rules: &Rules, belt: &Belt) -> Option<Mark> {
        let cells = Cell::near(launch.origin, f32::from(launch.reach) + Platform::RADIUS);
        let near = belt
            .upgrade_points_in(cells)
            .filter_map(|id| self.0.get(&id).map(|point| (id, point.position, &point.state)));
        garrison::obstruct(launch, near, rules)
    }

    /// Notes that a team has a ship at a point during this tick.
    pub(super) fn visit(&mut self, id: PointId, team: Team, tick: Tick, belt: &Belt) {
        let (state, present) = Default::default();
        let unvisited = || Point {
            position: belt.position_of(id),
            state,
            changed: tick,
            around: Surroundings::new(belt),
            present,
        };
        self.0.entry(id).or_insert_with(unvisited).present.insert(team);
    }

    /// Ends the tick, calling `captured` with each point that changed hands, its old owner and its new one.
    pub(super) fn step(
        &mut self,
        tick: Tick,
        rules: &Rules,
        mut captured: impl FnMut(PointId, Option<Team>, Team),
    ) {
        for (&id, point) in &mut self.0 {
            let before = point.state;
            if let Some(team) = point.state.step(std::mem::take(&mut point.present), rules) {
                captured(id, before.owner, team);
            }
            if point.state != before {
                point.changed = tick;
            }
        }
    }
}
