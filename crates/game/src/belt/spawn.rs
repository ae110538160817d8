//! Where ships start.
//!
//! Every corner of the belt's grid belongs to one team. Corners are a cell apart, so teams start out of each
//! other's sight, and squads are dealt to the upgrade points in turn, so a larger war is no denser.

use beltfire_world::Draw;
use beltfire_world::belt::{Belt, Cell, PointId};
use glam::{EulerRot, Quat};

use crate::{Body, Life, PlayerId, Rules, Team};

/// Ships start within this many metres of the corner, inside the room that is kept clear there.
const SCATTER: f32 = 130.0;

/// The upgrade point that a player's squad starts near.
pub fn home_point(player: PlayerId, rules: &Rules, belt: &Belt) -> PointId {
    belt.upgrade_point(rules.squad_of(player).number)
}

/// A ship at rest at its team's nearest corner to its home point, facing that point.
pub fn spawn_site(player: PlayerId, life: Life, rules: &Rules, belt: &Belt) -> Body {
    let home = belt.position_of(home_point(player, rules, belt));
    let corner = Cell::near(home, 2.0 * Cell::SIDE)
        .filter(|&cell| corner_team(cell, rules) == rules.team_of(player))
        .map(Cell::corner)
        .min_by(|a, b| a.distance(home).total_cmp(&b.distance(home)))
        .unwrap_or(home);
    let mut draw = Draw::new(&[belt.seed(), u64::from(player.0), u64::from(life.0)]);
    let position = corner + draw.direction() * draw.between(0.3 * SCATTER, SCATTER);
    let ahead = (home - position).normalize();
    let facing = Quat::from_euler(EulerRot::YXZ, libm::atan2f(-ahead.x, -ahead.z), libm::asinf(ahead.y), 0.0);
    Body::new(position, facing.normalize())
}

/// Each row of corners is shifted by a stride that spreads every team evenly. Two teams get alternate
/// columns, which mirror each other as the points do.
fn corner_team(cell: Cell, rules: &Rules) -> Team {
    let stride = match rules.teams {
        2 => 0,
        3 => 1,
        4..=5 => 2,
        _ => 3,
    };
    Team::from((cell.x + stride * cell.z).rem_euclid(i32::from(rules.teams)) as u8)
}
