//! The map of a planet, with north at the top.

use beltfire_game::planets::Character;
use beltfire_world::planet::{FixtureKind, Planet, PlanetId, Tile, flat};
use egui::{Align2, Color32, Mesh, Pos2, Rect, Stroke, Vec2, vec2};
use glam::Vec3;

use super::{GAP, ROW, Table};
use crate::afoot::Goal;
use crate::hud::emblems;
use crate::hud::pen::{DIM, ENERGY, FRIEND, INK, Pen, TEXT, distance_text};
use crate::hud::planet::{minimap, pictures};
use crate::ui::{Ui, columns, cut_left, cut_top};

/// Metres from the middle of the map to its edge.
const ZOOMS: [(&str, f32); 3] = [("Near", 128.0), ("Far", 480.0), ("Island", Planet::RADIUS)];
/// The ground is coloured at so many points each way.
const POINTS: u32 = 65;
/// A ruin shows from so many metres. The others are for the Ranger to tell of.
const RUIN_SIGHT: f32 = 200.0;

pub(super) struct Chart {
    /// A place in [`ZOOMS`].
    zoom: usize,
    /// The colours that were last worked out, and what of.
    ground: Option<((PlanetId, Tile, usize), Vec<Color32>)>,
}

impl Default for Chart {
    fn default() -> Self {
        Self { zoom: 1, ground: None }
    }
}

/// Where a tile is from the pad, in tiles: "3N 1E".
pub(super) fn square(tile: Tile) -> String {
    let part =
        |index: i8, ways: [char; 2]| format!("{}{}", index.unsigned_abs(), ways[usize::from(index > 0)]);
    format!("{} {}", part(tile.z, ['N', 'S']), part(tile.x, ['W', 'E']))
}

impl Chart {
    pub(super) fn show(&mut self, ui: &mut Ui<'_>, mut room: Rect, table: &Table<'_>) {
        let Some(planet) = table.outing.planet() else { return };
        let (side, here) = (room.height(), Tile::of(table.now.view.own.body.feet()));
        let map = cut_left(&mut room, side, 24.0);
        ui.line_in(cut_top(&mut room, 30.0, 0.0), planet.id().name(), 24.0, TEXT);
        ui.line_in(cut_top(&mut room, 20.0, 10.0), &format!("You are in square {}", square(here)), 13.0, DIM);
        self.zoom = self.zoom.saturating_add_signed(-ui.wheel().round() as isize).min(ZOOMS.len() - 1);
        for (index, place) in columns(cut_top(&mut room, ROW, GAP), ZOOMS.len(), GAP).enumerate() {
            if ui.card(place, ZOOMS[index].0, index == self.zoom, true).clicked {
                self.zoom = index;
            }
            ui.caption(place, ZOOMS[index].0, TEXT);
        }
        let (middle, half) = (if self.zoom == 2 { Tile::MIDDLE } else { here }, ZOOMS[self.zoom].1);
        ui.line_in(
            cut_top(&mut room, 20.0, 12.0),
            &format!("{} across", distance_text(2.0 * half)),
            13.0,
            DIM,
        );
        let pen = &ui.within(map);
        self.paint(pen, planet, middle, half);
        let at = |place: Vec3| {
            map.center() + Vec2::from(flat(place - middle.centre()).to_array()) * side / (2.0 * half)
        };
        marks(pen, table, planet, (middle, half), at);
        ui.rect_stroke(map, 0.0, (1.0, DIM), egui::StrokeKind::Outside);
        legend(ui, room);
    }

    fn paint(&mut self, pen: &Pen, planet: &Planet, middle: Tile, half: f32) {
        let share = |index: u32| vec2((index % POINTS) as f32, (index / POINTS) as f32) / (POINTS - 1) as f32;
        let key = (planet.id(), middle, self.zoom);
        self.ground.take_if(|(was, _)| *was != key);
        let (_, colours) = self.ground.get_or_insert_with(|| {
            let place =
                |index| middle.centre() + (Vec3::new(share(index).x, 0.5, share(index).y) * 2.0 - 1.0) * half;
            (
                key,
                (0..POINTS * POINTS)
                    .map(|index| minimap::ground_colour(planet, place(index), half / 32.0))
                    .collect(),
            )
        });
        let mut mesh = Mesh::default();
        for (index, &colour) in (0..).zip(colours.iter()) {
            mesh.colored_vertex(pen.page.lerp_inside(share(index)), colour);
            if index % POINTS > 0 && index >= POINTS {
                mesh.add_triangle(index, index - 1, index - POINTS);
                mesh.add_triangle(index - 1, index - POINTS - 1, index - POINTS);
            }
        }
        pen.add(mesh);
    }
}

fn marks(
    pen: &Pen,
    table: &Table<'_>,
    planet: &Planet,
    (middle, half): (Tile, f32),
    at: impl Fn(Vec3) -> Pos2,
) {
    let (view, is_near) = (table.now.view, half < 200.0);
    for site in
        Tile::near(middle.centre(), half).filter(|_| half < 600.0).filter_map(|tile| planet.site(tile))
    {
        let deed = view.scenery.parcels.get(&site.tile).and_then(|parcel| parcel.deed.as_ref());
        let (plot, colour) = (
            Rect::from_two_pos(at(site.centre() - site.border()), at(site.centre() + site.border())),
            if deed.is_some() { ENERGY } else { TEXT.gamma_multiply(0.35) },
        );
        pen.rect(plot, 0.0, colour.gamma_multiply(0.25), (1.0, colour), egui::StrokeKind::Middle);
        if let Some(deed) = deed.filter(|_| is_near) {
            pen.words(
                plot.center_bottom(),
                Align2::CENTER_TOP,
                &pen.shortened(&deed.owner.1, 12.0, 110.0),
                12.0,
                TEXT,
            );
        }
    }
    for fixture in planet.fixtures().iter().rev() {
        let solid = fixture.solid();
        match fixture.kind {
            FixtureKind::Pad => mark(pen, at(fixture.at), Mark::Pad),
            FixtureKind::Ruin if fixture.at.distance(view.own.body.feet()) > RUIN_SIGHT => {}
            FixtureKind::Ruin => mark(pen, at(fixture.at), Mark::Ruin),
            FixtureKind::Lamp => {}
            _ => {
                _ = pen.rect_filled(
                    Rect::from_two_pos(at(solid.low), at(solid.high)),
                    0.0,
                    INK.lerp_to_gamma(DIM, 0.3),
                )
            }
        }
    }
    for &who in Character::ALL.iter().filter(|_| is_near) {
        let Some((post, facing)) = who.post(planet) else { continue };
        let (way, anchor) = match facing.vector().x {
            0.0 => (Vec2::UP, Align2::CENTER_BOTTOM),
            1.0 => (Vec2::LEFT, Align2::RIGHT_CENTER),
            _ => (Vec2::RIGHT, Align2::LEFT_CENTER),
        };
        pen.disc(at(post), 3.5, FRIEND, (1.0, INK));
        pen.text(at(post) + way * if way.x == 0.0 { 16.0 } else { 26.0 }, anchor, who.name(), 11.0, TEXT);
    }
    let titles = table.dossier.titles.iter().filter(|title| title.planet == planet.id());
    titles.for_each(|title| mark(pen, pen.page.shrink(9.0).clamp(at(title.tile.centre())), Mark::Home));
    view.ships.iter().for_each(|other| mark(pen, at(other.position.place()), Mark::Person));
    if let Some(Goal::Place(place, ..)) = table.outing.goal {
        mark(pen, pen.page.shrink(9.0).clamp(at(place)), Mark::Goal);
    }
    let ahead = flat(table.now.eye.camera.orientation * Vec3::NEG_Z).normalize_or(glam::Vec2::NEG_Y);
    mark(pen, at(view.own.body.feet()), Mark::You(ahead.to_array().into()));
}

#[derive(Clone, Copy)]
enum Mark {
    You(Vec2),
    Goal,
    Home,
    Pad,
    Ruin,
    Person,
}

fn mark(pen: &Pen, at: Pos2, mark: Mark) {
    match mark {
        Mark::You(ahead) => {
            pen.pointer(at - ahead * 9.0, ahead, 22.0, INK);
            pen.pointer(at - ahead * 7.0, ahead, 16.0, Color32::WHITE);
        }
        Mark::Goal => pictures::goal(pen, at, 9.0),
        Mark::Home => {
            pen.disc(at, 11.0, INK, Stroke::NONE);
            emblems::house(pen, at, 7.0, FRIEND);
        }
        Mark::Pad => pen.disc(at, 6.5, INK, (2.0, ENERGY)),
        Mark::Ruin => pen.plate(
            Rect::from_center_size(at, vec2(7.0, 14.0)),
            Color32::from_rgb(214, 150, 255),
            (1.0, INK),
        ),
        Mark::Person => pen.disc(at, 3.5, ENERGY, (1.0, INK)),
    }
}

fn legend(ui: &Ui<'_>, mut room: Rect) {
    use Mark::*;
    let all = [
        (You(Vec2::UP), "You"),
        (Goal, "Your quest"),
        (Home, "Your land"),
        (Pad, "Launch pad"),
        (Ruin, "A ruin nearby"),
        (Person, "Someone near"),
    ];
    for (sign, name) in all {
        let mut row = cut_top(&mut room, 28.0, 0.0);
        mark(ui, cut_left(&mut row, 24.0, 10.0).center(), sign);
        ui.line_in(row, name, 14.0, DIM);
    }
}
