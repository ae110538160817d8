//! The radar: the ship's plane seen from above, with the nose up and the vision range at the rim.

use beltfire_game::Body;
use beltfire_world::Position;
use beltfire_world::belt::PointKind;
use egui::{Stroke, Vec2, vec2};

use super::pen::{DIM, MARGIN, PANEL, Pen, TEXT};
use super::{points, ships};
use crate::situation::Situation;

const RADIUS: f32 = 78.0;

pub(super) fn draw(pen: &Pen, now: &Situation<'_>) {
    let centre = pen.page.right_bottom() - Vec2::splat(MARGIN + RADIUS);
    let faint = Stroke::new(1.0, DIM.gamma_multiply(0.25));
    pen.circle(centre, RADIUS, PANEL, (1.5, DIM.gamma_multiply(0.7)));
    pen.circle_stroke(centre, RADIUS / 2.0, faint);
    let half_width = now.eye.camera.half_extent().x;
    for side in [-half_width, half_width] {
        pen.line_segment([centre, centre + vec2(side, -1.0).normalized() * RADIUS], faint);
    }

    let place = |position| centre + blip(&now.view.own.body, position, now.rules.vision) * RADIUS;
    for point in &now.view.points {
        if point.id.kind() == PointKind::Upgrade || now.distance(point.position) < now.rules.vision {
            points::emblem(pen, place(point.position), 5.5, point, now);
        }
    }
    for (ship, enemy) in now.ships() {
        let (corners, colour) = ships::emblem(place(ship.position), 2.4, enemy);
        pen.shape(corners, colour, Stroke::NONE);
    }
    pen.pointer(centre + Vec2::Y * 4.0, -Vec2::Y, 10.0, TEXT);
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
