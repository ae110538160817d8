//! Draws the belt from above, for the map and for the deploy panel.

use beltfire_world::belt::{Belt, Cell, PointKind};
use beltfire_world::{Draw, Position};
use egui::{Align2, Color32, Mesh, Pos2, Rect, StrokeKind, Vec2, vec2};

use super::Table;
use super::chart::Chart;
use super::place::Place;
use crate::hud::emblems;
use crate::hud::pen::{DIM, INK, NOTE, PARTY, Pen, TEXT, clock, team_colour};
use crate::situation::Side;
use crate::ui::{Response, Ui};

const ROCK: Color32 = Color32::from_rgb(128, 140, 164);
const HAZE: Color32 = Color32::from_rgb(30, 42, 66);

/// Draws it all, and gives the place that is pointed at. Only those that are `offered` can be.
pub(super) fn draw(
    ui: &mut Ui<'_>,
    chart: &Chart,
    table: &Table<'_>,
    chosen: Place,
    offered: impl Fn(Place) -> bool,
) -> Option<(Place, Response)> {
    let pen = &ui.within(chart.frame);
    rocks(pen, chart, table.belt);
    grid(pen, chart, table);
    let radius = if chart.scale < 14.0 { 15.0 } else { 11.0 };
    let mut pointed = None;
    for place in table.belt.upgrade_points_in(chart.cells()).map(Place::Point).chain([Place::Base]) {
        let at = chart.place(place.position(table));
        let target = Rect::from_center_size(at, Vec2::splat(2.0 * radius + 8.0));
        if chart.frame.contains(at) && offered(place) {
            let response = ui.widget(target.intersect(chart.frame), &place.name(), true);
            if response.hot || response.clicked {
                pen.disc(at, radius + 7.0, TEXT.gamma_multiply(0.12), (1.5, TEXT));
                pointed = Some((place, response));
            }
        }
        emblem(&pen.faded(if offered(place) { 1.0 } else { 0.65 }), at, radius, place, table);
    }
    company(pen, chart, table, radius);
    reticle(pen, chart.place(chosen.position(table)), radius + 10.0);
    pen.rect_stroke(chart.frame, 0.0, (1.0, DIM.gamma_multiply(0.3)), StrokeKind::Inside);
    pointed
}

pub(super) fn emblem(pen: &Pen, at: Pos2, radius: f32, place: Place, table: &Table<'_>) {
    let now = &table.now;
    match place {
        Place::Base => emblems::base(pen, at, radius * 0.8, now.view.own.team),
        Place::Spot(_) => reticle(pen, at, radius),
        Place::Point(id) => {
            let known = now.view.point_state(id);
            let state = known.unwrap_or_default();
            emblems::point(&pen.faded(if known.is_some() { 1.0 } else { 0.4 }), at, radius, id, &state, now);
            for (slot, platform) in (0u8..).zip(state.platforms()) {
                let way = clock(0.5 + 0.09 * [0.0, 1.0, -1.0][usize::from(slot % 3)]);
                emblems::platform(pen, at + way * (radius + 11.0), 4.0, platform.team(), now);
            }
        }
    }
}

fn reticle(pen: &Pen, at: Pos2, radius: f32) {
    for turns in [0.125, 0.375, 0.625, 0.875] {
        pen.arc(at, radius, turns - 0.07..turns + 0.07, (2.0, NOTE));
    }
}

/// Haze and specks, both as thick as the asteroids are. They lie on a lattice that is fixed in the world.
fn rocks(pen: &Pen, chart: &Chart, belt: &Belt) {
    let pitch = ((chart.scale * 12.0) as u64).next_power_of_two() as i64;
    let [low, high] = [chart.frame.min, chart.frame.max]
        .map(|corner| chart.position(corner).metres().map(|metres| (metres as i64).div_euclid(pitch)));
    let (density, across) = (belt.density(), (high[0] - low[0] + 2) as u32);
    let (mut haze, mut specks) = (Mesh::default(), Mesh::default());
    for (z, x) in (low[2]..=high[2] + 1).flat_map(|z| (low[0]..=high[0] + 1).map(move |x| (z, x))) {
        let position = Position::from_metres(x * pitch, 0, z * pitch);
        let (at, thickness, index) = (chart.place(position), density(position), haze.vertices.len() as u32);
        haze.colored_vertex(at, INK.lerp_to_gamma(HAZE, thickness));
        if x > low[0] && z > low[2] {
            haze.add_triangle(index, index - 1, index - across);
            haze.add_triangle(index - 1, index - across, index - across - 1);
        }
        let mut draw = Draw::new(&[x as u64, z as u64]);
        if draw.unit() < thickness * thickness {
            let at = at + vec2(draw.unit(), draw.unit()) * pitch as f32 / chart.scale;
            let size = Vec2::splat(1.0 + 1.6 * draw.unit().powi(3));
            specks.add_colored_rect(Rect::from_center_size(at, size), ROCK.gamma_multiply(0.55));
        }
    }
    pen.extend([haze.into(), specks.into()]);
}

/// The cells, each tinted by the owner of its point, and their regenerators.
fn grid(pen: &Pen, chart: &Chart, table: &Table<'_>) {
    for cell in chart.cells() {
        let square =
            Rect::from_center_size(chart.place(cell.centre()), Vec2::splat(Cell::SIDE / chart.scale));
        pen.hline(square.x_range(), square.top(), (1.0, DIM.gamma_multiply(0.1)));
        pen.vline(square.left(), square.y_range(), (1.0, DIM.gamma_multiply(0.1)));
        for id in table.belt.points_in(cell) {
            if let Some(team) = table.now.view.point_state(id).and_then(|state| state.owner) {
                let colour = team_colour(team);
                pen.rect(
                    square.shrink(2.0),
                    0.0,
                    colour.gamma_multiply(0.07),
                    (1.0, colour.gamma_multiply(0.4)),
                    StrokeKind::Inside,
                );
            } else if id.kind() == PointKind::Regenerator && chart.scale < 16.0 {
                let at = chart.place(table.belt.position_of(id));
                emblems::point(&pen.faded(0.6), at, 6.5, id, &Default::default(), &table.now);
            }
        }
    }
}

/// The ships in sight, the party, its waypoints, and the pilot.
fn company(pen: &Pen, chart: &Chart, table: &Table<'_>, radius: f32) {
    // What is at a point goes on the rim of its emblem, which would otherwise be hidden.
    let beside = |position: Position| {
        let point = table.belt.upgrade_points_in(Cell::of(position).around(0)).next();
        let (at, hub) = (chart.place(position), point.map(|id| chart.place(table.belt.position_of(id))));
        let covered = hub.filter(|hub| hub.distance(at) < radius + 7.0);
        covered.map_or(at, |hub| hub + Vec2::angled((at - hub).angle()) * (radius + 7.0))
    };
    let (now, own) = (&table.now, &table.now.view.own);
    let strangers =
        now.ships().map(|(ship, _)| (ship.position, now.side(ship))).filter(|&(_, side)| side != Side::Mate);
    for (position, side) in strangers.take(60) {
        emblems::ship(pen, beside(position), 3.0, side);
    }
    let hubs = table.belt.upgrade_points_in(chart.cells()).map(|id| chart.place(table.belt.position_of(id)));
    let mut taken: Vec<_> = hubs.map(|hub| Rect::from_center_size(hub, Vec2::splat(2.0 * radius))).collect();
    for mate in &now.view.party.mates {
        let position = now.view.ship(mate.player).map_or(mate.position, |ship| ship.position);
        let at = chart.frame.shrink(8.0).clamp(beside(position));
        emblems::ship(pen, at, 4.5, Side::Mate);
        if !chart.is_small() {
            name(pen, at, &now.name(mate.player), &mut taken);
        }
    }
    for (waypoint, _) in now.waypoints() {
        emblems::waypoint(
            pen,
            chart.place(waypoint.signal.at) - Vec2::Y * radius * 0.8,
            9.0,
            waypoint.signal.kind,
        );
    }
    if let Some(wreck) = own.wreck {
        let at = beside(wreck.position);
        for turns in [0.125, 0.375] {
            pen.line_segment([-7.0, 7.0].map(|reach| at + clock(turns) * reach), (2.5, TEXT));
        }
        return;
    }
    let (at, ahead) = (chart.frame.shrink(10.0).clamp(beside(own.body.position)), own.body.forward());
    let toward = vec2(ahead.x, ahead.z).normalized();
    pen.ring(
        chart.place(own.body.position),
        now.rules.vision / chart.scale,
        (1.0, TEXT.gamma_multiply(0.22)),
    );
    pen.pointer(at - toward * 8.0, toward, 22.0, INK);
    pen.pointer(at - toward * 6.0, toward, 16.0, Color32::WHITE);
}

/// To the right of a mark or else to its left, if there is room.
fn name(pen: &Pen, at: Pos2, name: &str, taken: &mut Vec<Rect>) {
    let name = pen.shortened(name, 11.0, 110.0);
    let size = vec2(pen.words_width(&name, 11.0), 14.0);
    let rooms =
        [1.0, -1.0].map(|side| Rect::from_center_size(at + Vec2::X * side * (10.0 + size.x / 2.0), size));
    if let Some(room) = rooms.into_iter().find(|&room| pen.is_free(room, taken)) {
        taken.push(pen.words(room.center(), Align2::CENTER_CENTER, &name, 11.0, PARTY));
    }
}
