//! What the scene does not show well: the ground as a map has it, and ships that are too far away to make out.

use beltfire_game::PlayerId;
use beltfire_replay::Place;
use beltfire_world::belt::Belt;
use beltfire_world::cavern::Cavern;
use beltfire_world::{Position, World};
use egui::{Color32, Mesh, Pos2, Rect, Stroke};
use glam::Vec3;

use super::glass::{Glass, dart};
use crate::hud::pen::{DIM, INK, NOTE, TEXT, team_colour};
use crate::situation::point_name;
use crate::viewer::inspector::is_creature;
use crate::viewer::{Camera, Viewer, name, rig};

/// A ship that looks smaller than this radius, in points, is marked by a dart.
pub(super) const SMALL: f32 = 5.5;
/// A plane has so many lines each way from the eye.
const GRID: i8 = 32;
const FLOOR: Color32 = Color32::from_rgb(34, 46, 64);
/// The most upgrade points that an overview shows.
const MOST_POINTS: u32 = 1_024;

pub(super) fn ground(glass: &Glass<'_>, viewer: &Viewer) {
    if let Place::Plane { side } = viewer.zone.setting.place {
        grid(glass, side as f32);
    }
    if viewer.rig.camera != Camera::Overview {
        return;
    }
    match viewer.theatre.world() {
        Some(World::Belt(belt)) => points(glass, belt, viewer),
        Some(World::Cavern(cavern)) => plan(glass, cavern),
        _ => {}
    }
    for bolt in &viewer.theatre.view.bolts {
        let length = (7.0 / glass.radius(bolt.position, 1.0)).min(bolt.straight);
        glass.line([bolt.position, bolt.position + bolt.direction * -length], (1.0, team_colour(bolt.team)));
    }
}

/// A plane's edge if it has one, and lines at a round number of metres around the eye.
fn grid(glass: &Glass<'_>, side: f32) {
    let (eye, half) = (glass.eye.position.place(), if side > 0.0 { side / 2.0 } else { f32::MAX });
    let gap = 10f32.powf((eye.y.abs().max(250.0) / 2.4).log10().floor());
    let middle = (eye.with_y(0.0) / gap).round() * gap;
    let line = |ends: [Vec3; 2], stroke: Stroke| {
        let inside = ends.map(|end| end.clamp(Vec3::splat(-half), Vec3::splat(half)));
        glass.line(inside.map(Position::at), stroke);
    };
    for (along, across) in [(Vec3::X, Vec3::Z), (Vec3::Z, Vec3::X)] {
        for at in (-GRID..=GRID).map(|index| middle + across * f32::from(index) * gap) {
            if at.dot(across).abs() < half {
                let ends = [-GRID, GRID].map(|end| at + along * f32::from(end) * gap);
                line(ends, Stroke::new(1.0, DIM.gamma_multiply(0.2)));
            }
        }
        for edge in [-half, half].into_iter().filter(|_| side > 0.0) {
            line([-half, half].map(|end| across * edge + along * end), Stroke::new(1.5, DIM));
        }
    }
}

fn points(glass: &Glass<'_>, belt: &Belt, viewer: &Viewer) {
    for id in (0..belt.upgrade_points().min(MOST_POINTS)).map(|rank| belt.upgrade_point(rank)) {
        let position = belt.position_of(id);
        let Some(at) = glass.at(position) else { continue };
        let (point, radius) =
            (viewer.zone.points.iter().find(|it| it.id == id), glass.radius(position, id.kind().radius()));
        let (colour, radius) =
            (point.and_then(|it| it.owner).map_or(DIM, team_colour), radius.clamp(9.0, 400.0));
        glass.pen.disc(at, radius, colour.gamma_multiply(0.14), (1.0, colour.gamma_multiply(0.8)));
        if let Some((progress, team)) = point.and_then(|point| Some((point.progress, point.claimant?))) {
            glass.pen.arc(at, radius + 2.5, 0.0..progress, (2.5, team_colour(team)));
        }
        glass.pen.stamp(at, &point_name(id), radius.clamp(10.0, 16.0).round(), colour);
    }
}

fn plan(glass: &Glass<'_>, cavern: &Cavern) {
    let (mut mesh, half) = (Mesh::default(), Vec3::new(0.5, 0.0, 0.5) * Cavern::TILE);
    for centre in cavern.open_tiles().map(|tile| cavern.centre(tile) - glass.eye.position) {
        if let [Some(low), Some(high)] = [centre - half, centre + half].map(|it| glass.eye.camera.project(it))
        {
            mesh.add_colored_rect(Rect::from_two_pos(glass.pen.place(low), glass.pen.place(high)), FLOOR);
        }
    }
    glass.pen.add(mesh);
}

/// Marks and names the ships, and gives where they are.
pub(super) fn ships(glass: &mut Glass<'_>, viewer: &Viewer) -> Vec<(Pos2, PlayerId)> {
    let (zone, is_from_above, mut placed) = (&viewer.zone, viewer.rig.camera == Camera::Overview, Vec::new());
    let hovered = viewer.hands.pointer().and_then(|at| viewer.hands.targets.ship_at(at));
    let walls = viewer.theatre.world().and_then(World::cavern);
    for ship in &viewer.theatre.view.ships {
        let Some(at) = glass.at(ship.position) else { continue };
        let (distance, is_subject) =
            (ship.position.distance(glass.eye.position), viewer.subject == Some(ship.player));
        let from_subject = viewer.ship().map_or(distance, |subject| subject.position.distance(ship.position));
        let is_far = from_subject > zone.setting.vision;
        if !is_from_above && from_subject.min(distance) > 2.0 * zone.setting.vision {
            continue;
        }
        placed.push((at, ship.player));
        let radius = glass.radius(ship.position, rig::size(zone));
        let is_hidden =
            walls.is_some_and(|walls| is_from_above || !walls.sees(glass.eye.position, ship.position));
        let is_beast = is_creature(zone, ship.player);
        if (radius < SMALL || is_hidden) && (is_from_above || !is_beast) {
            let is_faint = is_far && (viewer.is_inspecting || !is_from_above) || is_beast;
            let (colour, size) = match is_faint {
                true => (team_colour(ship.team).gamma_multiply(0.55), 3.6),
                false => (team_colour(ship.team), SMALL - 0.5),
            };
            let [left, tip, right, notch] =
                dart(at, glass.toward(ship.position, ship.pose * Vec3::NEG_Z), size);
            glass
                .pen
                .add(egui::Shape::closed_line(vec![left, tip, right, notch], (1.5, INK.gamma_multiply(0.6))));
            glass.pen.shape(vec![notch, left, tip, right], colour, Stroke::NONE);
        }
        let (radius, is_person) = (radius.max(SMALL), zone.ship(ship.player).is_some_and(|it| it.is_person));
        let is_picked = is_subject && (radius < 24.0 || viewer.is_inspecting && radius < 90.0);
        if is_picked || hovered == Some(ship.player) && !is_subject {
            glass.pen.ring(at, radius + 5.0, (1.2, if is_subject { NOTE } else { TEXT }));
        }
        if is_picked || hovered == Some(ship.player) || is_person && !is_subject {
            let words = format!("{} #{}", name(zone, ship.player), ship.player.0);
            glass.label(-1e9, (at, radius + 6.0), words, if is_subject { NOTE } else { TEXT });
        }
        if viewer.is_inspecting && !is_far {
            glass.reserve(at, radius * 0.7);
        }
    }
    placed
}
