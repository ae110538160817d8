//! Marks on points, platforms and waypoints, and arrows to the ones that matter now.

use beltfire_game::view::PointView;
use beltfire_world::Position;
use beltfire_world::belt::PointKind;
use egui::{Align2, Color32, Pos2, Rect, Vec2, vec2};

use super::emblems;
use super::pen::{FOE, FRIEND, NOTE, Pen, TEXT, distance_text};
use crate::situation::Situation;

/// Arrows lie on these ellipses, in screen units, clear of both the cross-hair and the panels.
const POINT_ORBIT: glam::Vec2 = glam::Vec2::new(0.56, 0.46);
const WAYPOINT_ORBIT: glam::Vec2 = glam::Vec2::new(0.42, 0.33);

/// Adds the room that its words take to `taken`.
pub(super) fn draw(pen: &Pen, now: &Situation<'_>, taken: &mut Vec<Rect>) {
    let (objective, refuge, inside) = (now.objective(), now.refuge(), now.inside());
    for point in &now.view.points {
        platforms(pen, point, now);
        let urgent = [objective, refuge].contains(&Some(point));
        let spot = now.eye.spot(point.position);
        if inside == Some(point) || !(urgent || spot.on_screen && point.id.kind() == PointKind::Upgrade) {
            continue;
        }
        let (mut at, toward) = seek(pen, point.position, POINT_ORBIT, now);
        if toward.is_none() && point.id.kind() == PointKind::Upgrade {
            // The mark goes above the middle, because the fight is there.
            let sphere = pen.length(now.eye.apparent_radius(point.position, point.id.kind().radius()));
            at.y -= sphere.clamp(if urgent { 34.0 } else { 14.0 }, 70.0);
        }
        if !urgent && is_covered(at, taken) {
            continue;
        }
        let (pen, radius) = (&pen.faded(if urgent { 1.0 } else { 0.7 }), if urgent { 13.0 } else { 10.0 });
        let colour = emblems::point(pen, at, radius, point.id, &point.state, now);
        toward.into_iter().for_each(|toward| pen.pointer(at + toward * 20.0, toward, 11.0, colour));
        caption(pen, at, toward, urgent.then(|| task(point, now)), now.distance(point.position), taken);
    }
    for (waypoint, age) in now.waypoints() {
        let (place, kind) = (waypoint.signal.at, waypoint.signal.kind);
        let (words, colour) = (kind.name(), emblems::signal_colour(kind));
        let (mut at, toward) = seek(pen, place, WAYPOINT_ORBIT, now);
        // An arrow is for a call that is fresh, and another's. The radar goes on showing the rest.
        let is_calling = age < 6.0 && waypoint.from != now.view.own.player;
        if now.distance(place) < 60.0 || toward.is_some() && !is_calling {
            continue;
        }
        if toward.is_none() {
            at.y += 40.0 + pen.length(now.eye.apparent_radius(place, 60.0)).min(30.0);
        }
        if age < 1.2 {
            let spread = age / 0.6 % 1.0;
            pen.circle_stroke(at, 10.0 + 22.0 * spread, (2.0, colour.gamma_multiply(1.0 - spread)));
        }
        emblems::signal(pen, at, 9.0, kind);
        toward.into_iter().for_each(|toward| pen.pointer(at + toward * 13.0, toward, 9.0, colour));
        caption(pen, at, toward, (age < 6.0).then_some((words, colour)), now.distance(place), taken);
    }
}

fn is_covered(at: Pos2, taken: &[Rect]) -> bool {
    taken.iter().any(|room| room.expand(10.0).contains(at))
}

/// Where a place is marked and, if it is out of the picture, the way to turn.
fn seek(pen: &Pen, place: Position, orbit: glam::Vec2, now: &Situation<'_>) -> (Pos2, Option<Vec2>) {
    let spot = now.eye.spot(place);
    if spot.on_screen && spot.at.x.abs() < 0.92 && (-0.8..0.62).contains(&spot.at.y) {
        return (pen.place(spot.at), None);
    }
    let bearing = now.eye.bearing(place);
    (pen.place((bearing / now.eye.stretch() / orbit).normalize() * orbit), Some(vec2(bearing.x, -bearing.y)))
}

/// The words above an emblem, or below if its arrow or other words are there.
fn caption(
    pen: &Pen,
    at: Pos2,
    toward: Option<Vec2>,
    task: Option<(&str, Color32)>,
    metres: f32,
    taken: &mut Vec<Rect>,
) {
    let size = task.map_or(vec2(44.0, 14.0), |(words, _)| vec2(pen.label_width(words, 11.0), 28.0));
    let first = if toward.is_some_and(|toward| toward.y < -0.3) { 1.0 } else { -1.0 };
    let rooms =
        [first, -first].map(|side| Rect::from_center_size(at + Vec2::Y * side * (17.0 + size.y / 2.0), size));
    let is_free =
        |room: &Rect| pen.page.contains_rect(*room) && !taken.iter().any(|other| other.intersects(*room));
    if let Some(room) = rooms.into_iter().find(is_free) {
        task.into_iter().for_each(|(words, colour)| {
            _ = pen.label(room.center_top(), Align2::CENTER_TOP, words, 11.0, colour)
        });
        pen.text(room.center_bottom(), Align2::CENTER_BOTTOM, &distance_text(metres), 11.0, TEXT);
        taken.push(room);
    }
    taken.push(Rect::from_center_size(at, Vec2::splat(24.0)));
}

fn platforms(pen: &Pen, point: &PointView, now: &Situation<'_>) {
    for platform in point.state.platforms() {
        let place = platform.position(point.position);
        let spot = now.eye.spot(place);
        if spot.on_screen && now.distance(place) < now.rules.vision * 0.7 {
            let at = pen.place(spot.at)
                - Vec2::Y * (10.0 + pen.length(now.eye.apparent_radius(place, 12.0)).min(60.0));
            emblems::platform(pen, at, 5.5, platform.team(), now);
            let colour = if platform.team() == now.view.own.team { FRIEND } else { FOE };
            pen.bar(Rect::from_center_size(at - Vec2::Y * 11.0, vec2(26.0, 2.5)), platform.health(), colour);
        }
    }
}

fn task(point: &PointView, now: &Situation<'_>) -> (&'static str, Color32) {
    match point.id.kind() {
        PointKind::Upgrade if point.state.owner == Some(now.view.own.team) => ("Defend", NOTE),
        PointKind::Upgrade => ("Capture", NOTE),
        _ => ("Repair", FRIEND),
    }
}
