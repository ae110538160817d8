//! Marks on upgrade points and regenerators, and arrows to the ones that matter now.

use beltfire_game::view::PointView;
use beltfire_world::belt::PointKind;
use egui::{Align2, Color32, Pos2, Stroke, vec2};

use super::pen::{FRIEND, NOTE, Pen, TEXT, TRACK, distance_text, polygon, team_colour};
use crate::situation::Situation;

/// Arrows lie on this ellipse, in screen units, clear of both the cross-hair and the panels.
const ORBIT: glam::Vec2 = glam::Vec2::new(0.56, 0.5);

pub(super) fn draw(pen: &Pen, now: &Situation<'_>) {
    let (objective, refuge, inside) = (now.objective(), now.refuge(), now.inside());
    for point in now.view.points.iter().filter(|&point| inside != Some(point)) {
        let spot = now.eye.spot(point.position);
        let urgent = [objective, refuge].contains(&Some(point));
        if spot.on_screen && (urgent || point.id.kind() == PointKind::Upgrade) {
            // The words go above the sphere, because the fight is in it.
            let sphere = pen.length(now.eye.apparent_radius(point.position, point.id.kind().radius()));
            mark(pen, pen.place(spot.at), -sphere.clamp(16.0, 110.0), urgent, point, now);
        } else if urgent {
            let bearing = now.eye.bearing(point.position);
            let at = pen.place((bearing / now.eye.stretch() / ORBIT).normalize() * ORBIT);
            let colour = mark(pen, at, 17f32.copysign(bearing.y), urgent, point, now);
            let toward = vec2(bearing.x, -bearing.y);
            pen.pointer(at + toward * 21.0, toward, 15.0, colour);
        }
    }
}

/// The emblem, ringed by the progress of any capture, with words that begin so far `below` it.
fn mark(pen: &Pen, at: Pos2, below: f32, urgent: bool, point: &PointView, now: &Situation<'_>) -> Color32 {
    let radius = if urgent { 12.0 } else { 8.0 };
    if let Some(claimant) = point.state.claimant {
        pen.circle_stroke(at, radius + 5.0, (3.0, TRACK));
        pen.arc(at, radius + 5.0, 0.0..point.state.progress(now.rules), (3.0, team_colour(claimant)));
    }
    let line = |row: f32| at + vec2(0.0, below + (10.0 + 15.0 * row).copysign(below));
    let distance = distance_text(now.distance(point.position));
    pen.text(
        line(0.0),
        Align2::CENTER_CENTER,
        &distance,
        12.0,
        TEXT.gamma_multiply(if urgent { 1.0 } else { 0.6 }),
    );
    if urgent {
        let (task, colour) = task(point, now);
        pen.text(line(1.0), Align2::CENTER_CENTER, task, 13.0, colour);
    }
    emblem(pen, at, radius, point, now)
}

/// A cross for a regenerator, and for an upgrade point a hexagon in its owner's colour, solid if that is the
/// pilot's team. Returns the colour.
pub(super) fn emblem(pen: &Pen, at: Pos2, radius: f32, point: &PointView, now: &Situation<'_>) -> Color32 {
    if point.id.kind() != PointKind::Upgrade {
        pen.cross(at, radius * 0.7, FRIEND);
        return FRIEND;
    }
    let colour = point.state.owner.map_or(TEXT, team_colour);
    let fill = if point.state.owner == Some(now.view.own.team) { colour } else { Color32::TRANSPARENT };
    pen.shape(polygon(at, radius, 6), fill, Stroke::new(1.0 + radius / 10.0, colour));
    colour
}

fn task(point: &PointView, now: &Situation<'_>) -> (&'static str, Color32) {
    match point.id.kind() {
        PointKind::Upgrade if point.state.owner == Some(now.view.own.team) => ("DEFEND", NOTE),
        PointKind::Upgrade => ("CAPTURE", NOTE),
        _ => ("REPAIR", FRIEND),
    }
}
