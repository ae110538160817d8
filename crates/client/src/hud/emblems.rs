//! The marks that stand for ships and places, the same on the screen, the radar and the map.

use beltfire_game::belt::PointState;
use beltfire_game::{SignalKind, Team};
use beltfire_world::belt::{PointId, PointKind};
use egui::{Color32, Pos2, Shape, Stroke, Vec2, vec2};

use super::pen::{DIM, ENERGY, FOE, FRIEND, INK, NOTE, PARTY, Pen, TEXT, TRACK, polygon, team_colour};
use crate::situation::{Side, Situation, point_name};

pub(crate) fn side_colour(side: Side) -> Color32 {
    match side {
        Side::Foe => FOE,
        Side::Friend => FRIEND,
        Side::Mate => PARTY,
    }
}

/// A solid diamond for a foe, an open chevron for a friend and two for a party mate, so that colour is never needed
/// to tell them apart.
pub(crate) fn ship(pen: &Pen, at: Pos2, radius: f32, side: Side) {
    let radius = if side == Side::Mate { radius * 1.3 } else { radius };
    let chevron = |drop: f32| {
        let corners = [vec2(-1.0, drop - 0.5), vec2(0.0, drop + 0.5), vec2(1.0, drop - 0.5)];
        let stroke = Stroke::new((0.7 + radius / 4.5).min(2.0), side_colour(side));
        pen.line(corners.map(|corner| at + corner * radius).into(), stroke);
    };
    match side {
        Side::Foe => pen.shape(polygon(at, radius * 1.15, 4), FOE, Stroke::NONE),
        Side::Friend => chevron(0.0),
        Side::Mate => [-0.45, 0.45].into_iter().for_each(chevron),
    }
}

/// A cross for a regenerator. An upgrade point is a lettered hexagon in its owner's colour, solid if that is the
/// pilot's team, and ringed by the progress of any capture. Returns the colour.
pub(crate) fn point(
    pen: &Pen,
    at: Pos2,
    radius: f32,
    id: PointId,
    state: &PointState,
    now: &Situation<'_>,
) -> Color32 {
    if id.kind() != PointKind::Upgrade {
        pen.cross(at, radius * 0.6, FRIEND);
        return FRIEND;
    }
    let colour = state.owner.map_or(DIM, team_colour);
    let (fill, ink, edge) = match state.owner {
        Some(team) if team == now.view.own.team => (colour, INK, (1.2, INK)),
        Some(_) => (INK.lerp_to_gamma(colour, 0.2), TEXT, (2.0, colour)),
        None => (INK.gamma_multiply(0.75), TEXT, (1.0, colour)),
    };
    pen.shape(polygon(at, radius, 6), fill, edge);
    let name = point_name(id);
    // A war of thousands of points has names that no emblem holds. The map gives those in full.
    let (name, size) =
        if name.len() > 3 { (&name[..1], 1.1) } else { (&name[..], [1.1, 0.9, 0.7][name.len() - 1]) };
    pen.stamp(at, name, (radius * size).round(), ink);
    if let Some(claimant) = state.claimant {
        pen.arc(at, radius + 3.5, 0.0..1.0, (2.5, TRACK));
        pen.arc(at, radius + 3.5, 0.0..state.progress(now.rules), (2.5, team_colour(claimant)));
    }
    colour
}

/// A triangle: open for the pilot's team, and solid for an enemy.
pub(crate) fn platform(pen: &Pen, at: Pos2, radius: f32, team: Team, now: &Situation<'_>) {
    let (fill, edge) = if team == now.view.own.team { (Color32::TRANSPARENT, FRIEND) } else { (FOE, FOE) };
    pen.shape(polygon(at, radius, 3), fill, (1.4, edge));
}

pub(crate) fn signal_colour(kind: SignalKind) -> Color32 {
    match kind {
        SignalKind::Enemy => FOE,
        SignalKind::Help => PARTY,
        SignalKind::Capture => NOTE,
        _ => ENERGY,
    }
}

/// A disc with a sign for each kind of quick message.
pub(crate) fn signal(pen: &Pen, at: Pos2, radius: f32, kind: SignalKind) {
    pen.disc(at, radius, signal_colour(kind), Stroke::NONE);
    let sign = |corners: &[(f32, f32)]| {
        pen.shape(
            corners.iter().map(|&corner| at + Vec2::from(corner) * radius).collect(),
            INK,
            Stroke::NONE,
        );
    };
    match kind {
        SignalKind::Enemy => {
            sign(&[(-0.17, -0.62), (0.17, -0.62), (0.1, 0.18), (-0.1, 0.18)]);
            pen.disc(at + Vec2::Y * radius * 0.48, radius * 0.16, INK, Stroke::NONE);
        }
        SignalKind::Help => pen.cross(at, radius * 0.56, INK),
        SignalKind::Capture => {
            sign(&[(-0.42, -0.58), (-0.24, -0.58), (-0.24, 0.62), (-0.42, 0.62)]);
            sign(&[(-0.26, -0.58), (0.62, -0.2), (-0.26, 0.18)]);
        }
        _ => sign(&[(-0.48, -0.42), (0.0, -0.6), (0.48, -0.42), (0.4, 0.24), (0.0, 0.64), (-0.4, 0.24)]),
    }
}

/// A signal on a pin whose tip is at the place. Gives the middle of its disc.
pub(crate) fn waypoint(pen: &Pen, tip: Pos2, radius: f32, kind: SignalKind) -> Pos2 {
    let disc = tip - Vec2::Y * radius * 1.9;
    pen.pointer(disc + Vec2::Y * radius * 0.5, Vec2::Y, radius * 1.4, signal_colour(kind));
    signal(pen, disc, radius, kind);
    disc
}

/// Stands for credits.
pub(crate) fn coin(pen: &Pen, at: Pos2, radius: f32) {
    pen.ring(at, radius, (1.4, NOTE));
    pen.shape(polygon(at, radius * 0.55, 4), NOTE, Stroke::NONE);
}

/// A house, where the team's ships start.
pub(crate) fn base(pen: &Pen, at: Pos2, radius: f32, team: Team) {
    house(pen, at, radius, team_colour(team));
}

pub(crate) fn house(pen: &Pen, at: Pos2, radius: f32, colour: Color32) {
    let corners = [(0.0, -1.0), (0.9, -0.2), (0.9, 0.8), (-0.9, 0.8), (-0.9, -0.2)];
    let corners = corners.map(|corner| at + Vec2::from(corner) * radius).into();
    pen.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
    pen.rect_filled(
        egui::Rect::from_center_size(at + Vec2::Y * radius * 0.4, vec2(0.5, 0.8) * radius),
        0.0,
        INK,
    );
}
