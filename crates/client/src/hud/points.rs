//! Marks on points, platforms and waypoints, and arrows to the ones that matter now.

use beltfire_game::view::{PointView, Waypoint};
use beltfire_game::{Signal, SignalKind};
use beltfire_world::Position;
use beltfire_world::belt::PointKind;
use egui::{Align2, Color32, Pos2, Rect, Vec2, vec2};

use super::emblems;
use super::pen::{FOE, FRIEND, NOTE, Pen, TEXT, distance_text};
use crate::situation::Situation;

/// Arrows lie on these ellipses, in screen units, clear of both the cross-hair and the panels.
const POINT_ORBIT: glam::Vec2 = glam::Vec2::new(0.56, 0.46);
const WAYPOINT_ORBIT: glam::Vec2 = glam::Vec2::new(0.42, 0.33);
/// Seconds for which a quick message is spelled out, and has an arrow.
pub(super) const CALL: f32 = 6.0;

/// Adds the room that its marks and words take to `taken`.
pub(super) fn draw(pen: &Pen, now: &Situation<'_>, taken: &mut Vec<Rect>) {
    let (urgent, inside) = ([now.objective(), now.refuge()], now.inside());
    let mut points: Vec<_> =
        now.view.points.iter().map(|point| (point, urgent.contains(&Some(point)))).collect();
    points.sort_by_key(|&(_, is_urgent)| !is_urgent);
    let mut calls: Vec<_> =
        now.waypoints().filter(|(waypoint, _)| now.distance(waypoint.signal.at) > 60.0).collect();
    for (point, is_urgent) in points {
        platforms(pen, point, now);
        let is_seen = point.id.kind() == PointKind::Upgrade && now.eye.spot(point.position).on_screen;
        if inside != Some(point)
            && (is_urgent || is_seen)
            && let Some(at) = mark(pen, point, is_urgent, now, taken)
        {
            // A message about the point is a badge on its mark.
            let about = calls.extract_if(.., |(waypoint, _)| waypoint.signal.at.within(point.position, 30.0));
            for ((waypoint, age), side) in about.zip([1.0, -1.0]) {
                beacon(pen, at + Vec2::X * side * 25.0, waypoint.signal.kind, age);
            }
        }
    }
    calls.into_iter().for_each(|(waypoint, age)| call(pen, waypoint, age, now, taken));
}

/// Gives where it is, unless it had to be left out.
fn mark(
    pen: &Pen,
    point: &PointView,
    is_urgent: bool,
    now: &Situation<'_>,
    taken: &mut Vec<Rect>,
) -> Option<Pos2> {
    let (mut at, toward) = seek(pen, point.position, POINT_ORBIT, now);
    if toward.is_none() && point.id.kind() == PointKind::Upgrade {
        // The mark goes above the middle, because the fight is there.
        let sphere = pen.length(now.eye.apparent_radius(point.position, point.id.kind().radius()));
        at.y -= sphere.clamp(if is_urgent { 34.0 } else { 14.0 }, 70.0);
    }
    if !is_urgent && (toward.is_some() || taken.iter().any(|room| room.expand(12.0).contains(at))) {
        return None;
    }
    let room = Rect::from_center_size(at, Vec2::splat(26.0));
    if at.y < pen.page.center().y {
        at = super::claim(room, taken).center();
    } else {
        taken.push(room);
    }
    let (pen, radius) = if is_urgent { (pen.faded(1.0), 13.0) } else { (pen.faded(0.7), 10.0) };
    let colour = emblems::point(&pen, at, radius, point.id, &point.state, now);
    toward.into_iter().for_each(|toward| pen.pointer(at + toward * 20.0, toward, 11.0, colour));
    caption(&pen, at, toward, is_urgent.then(|| task(point, now)), now.distance(point.position), taken);
    Some(at)
}

fn call(pen: &Pen, waypoint: &Waypoint, age: f32, now: &Situation<'_>, taken: &mut Vec<Rect>) {
    let (Signal { kind, at: place }, colour) =
        (waypoint.signal, emblems::signal_colour(waypoint.signal.kind));
    let (mut at, toward) = seek(pen, place, WAYPOINT_ORBIT, now);
    match toward {
        None => at.y -= 30.0,
        Some(toward) if age < CALL && waypoint.from != now.view.own.player => {
            pen.pointer(at + toward * 13.0, toward, 9.0, colour);
        }
        // The radar goes on showing it.
        Some(_) => return,
    }
    beacon(pen, at, kind, age);
    caption(pen, at, toward, (age < CALL).then_some((kind.name(), colour)), now.distance(place), taken);
}

/// A new one sends out two ripples.
fn beacon(pen: &Pen, at: Pos2, kind: SignalKind, age: f32) {
    if age < 1.2 {
        let spread = age / 0.6 % 1.0;
        pen.ring(at, 10.0 + 22.0 * spread, (2.0, emblems::signal_colour(kind).gamma_multiply(1.0 - spread)));
    }
    emblems::signal(pen, at, 8.5, kind);
}

/// Where a place is marked and, if it is out of the picture, the way to turn.
pub(super) fn seek(
    pen: &Pen,
    place: Position,
    orbit: glam::Vec2,
    now: &Situation<'_>,
) -> (Pos2, Option<Vec2>) {
    let spot = now.eye.spot(place);
    if spot.on_screen && spot.at.x.abs() < 0.92 && (-0.8..0.62).contains(&spot.at.y) {
        return (pen.place(spot.at), None);
    }
    let bearing = now.eye.bearing(place);
    (pen.place((bearing / now.eye.stretch() / orbit).normalize() * orbit), Some(vec2(bearing.x, -bearing.y)))
}

/// The words above an emblem, or below if its arrow or other words are there.
pub(super) fn caption(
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
    if let Some(room) = rooms.into_iter().find(|&room| pen.is_free(room, taken)) {
        task.into_iter().for_each(|(words, colour)| {
            _ = pen.label(room.center_top(), Align2::CENTER_TOP, words, 11.0, colour)
        });
        pen.text(room.center_bottom(), Align2::CENTER_BOTTOM, &distance_text(metres), 11.0, TEXT);
        taken.push(room);
    }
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
