//! Using the team's points to get about: where to respawn, and when to teleport.

use beltfire_game::view::PointView;
use beltfire_game::{Moment, Request, View};
use beltfire_world::Position;
use beltfire_world::belt::{Belt, Cell, PointId, PointKind};

/// Seconds that a dead bot studies the map for.
const STUDY: f32 = 0.8;
/// A teleport must save so many metres.
const WORTHWHILE: f32 = 700.0;

#[derive(Debug, Default)]
enum Stage {
    #[default]
    Flying,
    Studying(Moment),
    Decided,
}

#[derive(Debug, Default)]
pub(crate) struct Travel {
    stage: Stage,
    last_jump: Moment,
}

impl Travel {
    /// Picks the open point nearest the goal, unless the base is nearer. A dead bot fetches the map for that.
    pub(crate) fn respawn(
        &mut self,
        view: &View,
        goal: Position,
        base: Position,
        belt: &Belt,
    ) -> Option<Request> {
        match self.stage {
            Stage::Flying => {
                self.stage = Stage::Studying(view.now);
                Some(Request::Chart(Cell::of(goal)))
            }
            Stage::Studying(since) if view.now.seconds_since(since) >= STUDY => {
                self.stage = Stage::Decided;
                let charted = view.atlas.iter().filter(|(_, state)| state.is_open_to(view.own.team));
                let sites = charted.map(|(&point, _)| (Some(point), belt.position_of(point)));
                let (choice, site) = nearest(sites.chain([(None, base)]), goal)?;
                let is_there = view.own.respawn_at == choice && site.within(view.own.body.position, 400.0);
                (!is_there).then_some(Request::RespawnAt(choice))
            }
            _ => None,
        }
    }

    /// Teleports toward the goal, if the ship is where it can.
    pub(crate) fn fly(&mut self, view: &View, goal: Position) -> Option<Request> {
        self.stage = Stage::Flying;
        let distance = goal.distance(view.own.body.position);
        let is_inside = |point: &PointView| {
            point.position.within(view.own.body.position, 0.9 * PointKind::Upgrade.radius())
        };
        if distance < WORTHWHILE
            || view.now.seconds_since(self.last_jump) < 2.0
            || !view.points.iter().any(is_inside)
        {
            return None;
        }
        let open = view.points.iter().filter(|point| view.may_teleport(point.id).is_ok());
        let (point, site): (PointId, _) = nearest(open.map(|point| (point.id, point.position)), goal)?;
        (site.distance(goal) + WORTHWHILE < distance).then(|| {
            self.last_jump = view.now;
            Request::Teleport(point)
        })
    }
}

fn nearest<T>(places: impl Iterator<Item = (T, Position)>, goal: Position) -> Option<(T, Position)> {
    places.min_by(|a, b| a.1.distance(goal).total_cmp(&b.1.distance(goal)))
}
