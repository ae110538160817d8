//! The upgrade points of a zone. Only those that a ship has visited in this match take any memory.

use std::collections::BTreeMap;

use beltfire_game::belt::{PointState, Teams};
use beltfire_game::{Rules, Team, Tick};
use beltfire_world::Position;
use beltfire_world::belt::{Belt, PointId};

#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    pub(super) position: Position,
    pub(super) state: PointState,
    pub(super) changed: Tick,
    present: Teams,
}

#[derive(Debug, Default)]
pub(super) struct Points(pub(super) BTreeMap<PointId, Point>);

impl Points {
    /// Notes that a team has a ship at a point during this tick.
    pub(super) fn visit(&mut self, id: PointId, team: Team, tick: Tick, belt: &Belt) {
        let (state, present) = Default::default();
        let unvisited = || Point { position: belt.position_of(id), state, changed: tick, present };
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
