//! Where ships start.
//!
//! Every corner of the belt's grid belongs to one team. Corners are a cell apart, so teams start out of each
//! other's sight, and squads are dealt to the upgrade points in turn, so a larger war is no denser.

use beltfire_world::belt::{Belt, Cell, PointId};
use beltfire_world::{Draw, Position};
use glam::{EulerRot, Quat, Vec3};

use crate::{Body, Life, PlayerId, Rules, Team};

/// Ships start within this many metres of the corner, inside the room that is kept clear there.
const SCATTER: f32 = 130.0;

/// The upgrade point that a player's squad starts near.
pub fn home_point(player: PlayerId, rules: &Rules, belt: &Belt) -> PointId {
    belt.upgrade_point(rules.squad_of(player).number)
}

/// A ship at rest at its team's nearest corner to its home point, facing that point.
pub fn spawn_site(player: PlayerId, life: Life, rules: &Rules, belt: &Belt) -> Body {
    if !rules.bases {
        return point_site(home_point(player, rules, belt), player, life, belt);
    }
    let home = if rules.shared_base { belt.upgrade_point(0) } else { home_point(player, rules, belt) };
    let home = belt.position_of(home);
    let corner = Cell::near(home, 2.0 * Cell::SIDE)
        .filter(|&cell| rules.shared_base || corner_team(cell, rules) == rules.team_of(player))
        .map(Cell::corner)
        .min_by(|a, b| a.distance(home).total_cmp(&b.distance(home)))
        .unwrap_or(home);
    let mut draw = Draw::new(&[belt.seed(), u64::from(player.0), u64::from(life.0)]);
    let position = corner + draw.direction() * draw.between(0.3 * SCATTER, SCATTER);
    at_rest(position, (home - position).normalize())
}

/// A ship at rest inside a point, where no asteroid is. It faces out, and roughly toward the middle of the war.
pub(super) fn point_site(point: PointId, player: PlayerId, life: Life, belt: &Belt) -> Body {
    let (centre, mut draw) =
        (belt.position_of(point), Draw::new(&[belt.seed(), player.0.into(), life.0.into()]));
    let inward = (Position::ORIGIN - centre).normalize_or_zero();
    let outward = (inward + draw.direction() * Vec3::new(0.9, 0.25, 0.9)).normalize_or(Vec3::X);
    at_rest(centre + outward * (draw.between(0.4, 0.8) * point.kind().radius()), outward)
}

fn at_rest(position: Position, ahead: Vec3) -> Body {
    let facing = Quat::from_euler(
        EulerRot::YXZ,
        libm::atan2f(-ahead.x, -ahead.z),
        libm::asinf(ahead.y.clamp(-1.0, 1.0)),
        0.0,
    );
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
