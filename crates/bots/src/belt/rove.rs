//! Where a bot flies when the points mean nothing to it.

use beltfire_game::View;
use beltfire_world::belt::{Belt, Cell};
use beltfire_world::{Draw, Position};
use glam::Vec3;

use super::navigate::Course;
use crate::Goal;

/// A place counts as reached within so many metres, or after so many seconds, since it may be inside a rock.
const NEAR: f32 = 100.0;
const PATIENCE: f32 = 60.0;
/// Those who gather mill about within so many metres of the middle.
const MILLING: f32 = 300.0;

#[derive(Debug, Default)]
pub(crate) struct Rove {
    /// Where it is going and why, and the seconds left to get there.
    leg: Option<(Goal, Position, f32)>,
}

impl Rove {
    pub(crate) fn course(&mut self, goal: Goal, view: &View, belt: &Belt, draw: &mut Draw) -> Course {
        let body = &view.own.body;
        self.leg
            .take_if(|(was, place, left)| *was != goal || *left < 0.0 || place.within(body.position, NEAR));
        let (_, place, left) = self.leg.get_or_insert_with(|| (goal, pick(goal, belt, draw), PATIENCE));
        *left -= crate::THINK_SECONDS;
        Course::arrive(*place - body.position, 0.0, body)
    }
}

pub(crate) fn centre(belt: &Belt) -> Position {
    belt.position_of(belt.upgrade_point(0))
}

fn pick(goal: Goal, belt: &Belt, draw: &mut Draw) -> Position {
    if goal == Goal::Centre {
        return centre(belt) + draw.direction() * MILLING;
    }
    let cell = belt.upgrade_point(draw.bits() as u32).cell();
    let [x, y, z] = [Cell::SIDE, MILLING, Cell::SIDE].map(|side| draw.between(-0.5, 0.5) * side);
    cell.centre() + Vec3::new(x, y, z)
}
