//! The radar: the ship's plane seen from above, with the nose up and the vision range at the rim.

use beltfire_game::Body;
use beltfire_world::Position;
use beltfire_world::belt::PointKind;
use egui::{Pos2, Rect, Stroke, Vec2, vec2};

use super::emblems;
use super::pen::{DIM, MARGIN, PANEL, Pen, TEXT, clock};
use crate::situation::Situation;

const RADIUS: f32 = 70.0;
/// The most ships that are shown, from the nearest.
const BLIPS: usize = 32;

pub(super) fn area(page: Rect) -> Rect {
    Rect::from_center_size(page.right_bottom() - Vec2::splat(MARGIN + RADIUS), Vec2::splat(2.0 * RADIUS))
}

pub(super) fn draw(pen: &Pen, now: &Situation<'_>) {
    let centre = area(pen.page).center();
    dial(pen, centre, now.eye.camera.half_extent().x);
    let place = |position| centre + blip(&now.view.own.body, position, now.rules.vision) * RADIUS;
    for point in &now.view.points {
        let is_near = now.distance(point.position) < now.rules.vision;
        if is_near || point.id.kind() == PointKind::Upgrade {
            emblems::point(pen, place(point.position), 8.0, point.id, &point.state, now);
        }
    }
    let mut ships: Vec<_> = now.ships().map(|(ship, _)| (ship.position, now.side(ship))).collect();
    ships.sort_by_cached_key(|&(position, _)| now.distance(position) as u32);
    ships.truncate(BLIPS);
    for (position, side) in ships.into_iter().chain(now.distant_mates()) {
        emblems::ship(pen, place(position), 3.0, side);
    }
    for (waypoint, _) in now.waypoints() {
        emblems::waypoint(pen, place(waypoint.signal.at), 5.5, waypoint.signal.kind);
    }
    pen.pointer(centre + Vec2::Y * 4.0, -Vec2::Y, 10.0, TEXT);
}

/// The disc, with a lighter wedge for what the picture takes in.
fn dial(pen: &Pen, centre: Pos2, half_width: f32) {
    pen.disc(centre, RADIUS, PANEL.gamma_multiply(0.85), (1.0, DIM.gamma_multiply(0.45)));
    pen.ring(centre, RADIUS / 2.0, (1.0, DIM.gamma_multiply(0.18)));
    let half = half_width.atan() / std::f32::consts::TAU;
    let rim = (-4..=4i8).map(|step| centre + clock(half * f32::from(step) / 4.0) * RADIUS);
    pen.shape([centre].into_iter().chain(rim).collect(), DIM.gamma_multiply(0.1), Stroke::NONE);
    pen.arc(centre, RADIUS, -half..half, (2.0, TEXT.gamma_multiply(0.8)));
}

/// A place in the unit disc, Y down. It is at the thing's true distance, so that a ship far overhead does not
/// look close; the scale is finer near the middle, where a fight is; and what is out of range is on the rim.
fn blip(body: &Body, thing: Position, range: f32) -> Vec2 {
    let local = body.attitude.inverse() * (thing - body.position);
    vec2(local.x, local.z).normalized() * (local.length() / range).min(1.0).sqrt()
}

#[cfg(test)]
mod tests {
    use glam::Quat;

    use super::*;
    use crate::fixture::at;

    #[test]
    fn blips_turn_with_the_ship_and_stop_at_the_rim() {
        let facing_east = Body::new(at(100.0, 0.0, 0.0), Quat::from_rotation_y(-std::f32::consts::FRAC_PI_2));
        for (thing, expected) in [
            (at(350.0, 0.0, 0.0), vec2(0.0, -0.5)),
            (at(100.0, 200.0, 150.0), vec2(0.5, 0.0)),
            (at(-5000.0, 0.0, 0.0), vec2(0.0, 1.0)),
        ] {
            assert!((blip(&facing_east, thing, 1000.0) - expected).length() < 1e-3, "{expected}");
        }
    }
}
