//! The inspector in the world: a player's range and links, and its beliefs as ghosts beside the true ships.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use beltfire_game::Class;
use beltfire_render::ShipKind;
use beltfire_replay::{Place, Ship};
use beltfire_world::Position;
use egui::{Color32, Mesh, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};
use glam::{Quat, Vec3};

use super::chart::SMALL;
use super::glass::{Glass, around, dart};
use super::{ERROR, GHOST, LINK, MISSING, PHANTOM};
use crate::hud::pen::{DIM, INK, Pen, TEXT, clock};
use crate::viewer::inspector::{Finding, Verdict};
use crate::viewer::{Camera, Viewer, name, rig};

/// The most ghosts that are drawn as whole hulls, and the most errors that are written. The nearest come first.
const MOST_HULLS: usize = 16;
const MOST_ERRORS: usize = 14;

static HULLS: LazyLock<[Vec<[Vec3; 3]>; 4]> = LazyLock::new(|| {
    [ShipKind::Scout, ShipKind::Fighter, ShipKind::Gunship, ShipKind::Manticore].map(ShipKind::facets)
});

pub(super) fn metres(length: f32) -> String {
    match length {
        ..9.95 => format!("{length:.1} m"),
        ..999.5 => format!("{length:.0} m"),
        _ => format!("{:.1} km", length / 1000.0),
    }
}

pub(super) fn range_and_links(glass: &Glass<'_>, viewer: &Viewer) {
    let (Some(inspection), Some(ship), zone) = (&viewer.inspection, viewer.ship(), &viewer.zone) else {
        return;
    };
    // In a cavern it is the walls that limit sight.
    if !matches!(zone.setting.place, Place::Cavern { .. }) {
        glass.circle(ship.position, zone.setting.vision, (120, 0.6), (1.3, TEXT.gamma_multiply(0.75)));
    }
    let strength = (4.0 / (inspection.links.len() as f32).sqrt()).min(1.0);
    for other in inspection.links.iter().filter(|_| viewer.shows_links).filter_map(|&it| zone.ship(it)) {
        let is_near = other.position.within(ship.position, zone.setting.vision);
        let colour = LINK.gamma_multiply(strength * if is_near { 0.85 } else { 0.3 });
        let clear = (other.position - ship.position).clamp_length_max(rig::size(zone) * 1.3);
        glass.line([ship.position + clear, other.position + -clear], (1.0, colour));
    }
}

pub(super) fn findings(glass: &mut Glass<'_>, viewer: &Viewer) {
    let (Some(inspection), Some(subject), zone) = (&viewer.inspection, viewer.ship(), &viewer.zone) else {
        return;
    };
    let rim = (0..16u8)
        .filter_map(|part| glass.at(around(subject.position, zone.setting.vision, f32::from(part) / 16.0)));
    let has_rim = !matches!(zone.setting.place, Place::Cavern { .. });
    if let Some(top) = rim
        .filter(|at| has_rim && glass.pen.page.shrink(30.0).contains(*at))
        .min_by(|a, b| a.y.total_cmp(&b.y))
    {
        glass.label(
            -2e8,
            (top - vec2(0.0, 9.0), 0.0),
            format!("range {}", metres(zone.setting.vision)),
            TEXT,
        );
    }
    let place = |it: &Finding| zone.ship(it.player).map(|ship| ship.position).or(it.ghost);
    let is_seen =
        |it: &&Finding| place(it).into_iter().chain(it.ghost).any(|place| glass.at(place).is_some());
    let mut findings = Vec::from_iter(inspection.findings.iter().filter(is_seen));
    findings.sort_by_cached_key(|it| place(it).map(|place| place.distance(glass.eye.position) as u64));
    for (rank, finding) in findings.into_iter().enumerate().rev() {
        draw(glass, viewer, finding, rank);
    }
}

fn draw(glass: &mut Glass<'_>, viewer: &Viewer, finding: &Finding, rank: usize) {
    let (zone, size) = (&viewer.zone, rig::size(&viewer.zone));
    let (ship, called) = (zone.ship(finding.player), || name(zone, finding.player));
    let spot = |glass: &Glass<'_>, place| Some((glass.at(place)?, glass.radius(place, size).max(SMALL)));
    let colour = match finding.verdict {
        Verdict::Known => GHOST,
        Verdict::Missing => MISSING,
        Verdict::Phantom => PHANTOM,
        Verdict::Beyond => DIM.gamma_multiply(0.6),
    };
    if let Some(ghost) = finding.ghost {
        figure(glass, viewer, (ghost, ship), colour, rank < MOST_HULLS);
        let truth = ship.filter(|_| finding.is_same_ship).map(|ship| ship.position);
        if let Some(truth) = truth {
            let stroke = if finding.verdict == Verdict::Known {
                Stroke::new(1.6, ERROR)
            } else {
                (1.2, colour).into()
            };
            glass.line([ghost, truth], stroke);
            let end = glass.at(truth).filter(|_| glass.radius(truth, size) >= SMALL);
            end.into_iter().for_each(|at| glass.pen.disc(at, 2.2, stroke.color, Stroke::NONE));
        }
        match (finding.verdict, spot(glass, ghost), truth) {
            (Verdict::Known, Some(spot), Some(truth)) if rank < MOST_ERRORS => {
                glass.reserve(spot.0, spot.1 * 0.6);
                glass.label(rank as f32, spot, metres(ghost.distance(truth)), ERROR);
            }
            (Verdict::Phantom, Some((at, radius)), _) => {
                phantom(glass.pen, at, radius + 5.0);
                glass.label(rank as f32 - 1e6, (at, radius + 6.0), format!("phantom: {}", called()), PHANTOM);
            }
            _ => {}
        }
    }
    let missed = ship.filter(|_| finding.verdict == Verdict::Missing);
    if let Some((at, radius)) = missed.and_then(|ship| spot(glass, ship.position)) {
        missing(glass.pen, at, radius + 5.0);
        let why = if finding.is_same_ship { "stale" } else { "missing" };
        glass.label(rank as f32 - 1e6, (at, radius + 6.0), format!("{why}: {}", called()), MISSING);
    }
}

/// Four corners around a ship.
pub(super) fn missing(pen: &Pen, at: Pos2, radius: f32) {
    for corner in
        [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)].map(|it| it * radius * 0.85)
    {
        let arms = [vec2(0.45, 1.0), vec2(1.0, 1.0), vec2(1.0, 0.45)];
        pen.line(arms.map(|arm| at + corner * arm).to_vec(), (1.8, MISSING));
    }
}

/// A broken ring around a ghost.
pub(super) fn phantom(pen: &Pen, at: Pos2, radius: f32) {
    for dash in (0..8u8).map(|dash| f32::from(dash) / 8.0) {
        pen.line([0.0, 0.035, 0.07].map(|turn| at + clock(dash + turn) * radius).to_vec(), (1.6, PHANTOM));
    }
}

/// A ghost that is too small for a hull.
pub(super) fn outline(pen: &Pen, at: Pos2, toward: egui::Vec2, colour: Color32) {
    pen.add(Shape::closed_line(dart(at, toward, SMALL + 0.5).to_vec(), (1.2, colour)));
}

/// A ghost. Beliefs have no pose, so it takes that of the true ship.
fn figure(
    glass: &Glass<'_>,
    viewer: &Viewer,
    (place, ship): (Position, Option<&Ship>),
    colour: Color32,
    is_near: bool,
) {
    let Some(at) = glass.at(place) else { return };
    let (pose, radius) =
        (ship.map_or(Quat::IDENTITY, |it| it.pose), glass.radius(place, rig::size(&viewer.zone)));
    let is_from_above = viewer.rig.camera == Camera::Overview;
    let kind = match (viewer.zone.setting.place, ship.map(|ship| ship.class).unwrap_or_default()) {
        (Place::Planet { .. }, _) if radius >= SMALL && !is_from_above => {
            let body = Rect::from_center_size(at, vec2(0.6, 1.7) * radius);
            glass.pen.rect(body, radius * 0.3, colour.gamma_multiply(0.2), (1.2, colour), StrokeKind::Middle);
            return;
        }
        (Place::Planet { .. }, _) => None,
        (Place::Cavern { .. }, _) if is_from_above => None,
        (_, Class::Scout) => Some(0),
        (_, Class::Gunship) => Some(2),
        (Place::Cavern { .. }, _) => Some(3),
        _ => Some(1),
    };
    match kind.filter(|_| is_near && radius >= SMALL) {
        Some(kind) => hull(glass, &HULLS[kind], (place, pose), colour),
        None => outline(glass.pen, at, glass.toward(place, pose * Vec3::NEG_Z), colour),
    }
}

/// A hull of tinted glass, with a line where it turns out of sight.
fn hull(glass: &Glass<'_>, facets: &[[Vec3; 3]], (place, pose): (Position, Quat), colour: Color32) {
    let (mut mesh, centre, mut rim) = (Mesh::default(), place - glass.eye.position, BTreeMap::new());
    // One that is around the eye would only blind it.
    let pen = glass.pen.faded(((centre.length() - 10.0) / 15.0).clamp(0.0, 1.0));
    for facet in facets {
        let corners = facet.map(|corner| centre + pose * corner);
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or_zero();
        let facing = -normal.dot(corners[0].normalize_or_zero());
        let [Some(a), Some(b), Some(c)] = corners.map(|corner| glass.eye.camera.project(corner)) else {
            continue;
        };
        if facing <= 0.0 {
            continue;
        }
        let (first, placed) = (mesh.vertices.len() as u32, [a, b, c].map(|corner| pen.place(corner)));
        let tint = INK.lerp_to_gamma(colour, 0.55 - 0.3 * facing).gamma_multiply(0.5);
        placed.into_iter().for_each(|corner| mesh.colored_vertex(corner, tint));
        mesh.add_triangle(first, first + 1, first + 2);
        // An edge between two facets that both face the eye is not on the rim.
        let names = facet.map(|corner| (corner * 64.0).round().as_ivec3().to_array());
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            if rim.remove(&[names[to], names[from]]).is_none() {
                rim.insert([names[from], names[to]], [placed[from], placed[to]]);
            }
        }
    }
    pen.add(mesh);
    rim.into_values().for_each(|edge| _ = pen.line_segment(edge, (0.9, colour.gamma_multiply(0.85))));
}
