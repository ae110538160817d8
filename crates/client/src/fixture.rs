//! Views and eyes for tests. The pilot is player 0, at the origin, facing −Z; odd players are enemies.

use std::sync::Arc;

use beltfire_game::belt::Row;
use beltfire_game::view::{Event, Happening, Mate, PointView, ShipView};
use beltfire_game::{Moment, Name, PlayerId, Rules, View};
use beltfire_render::Camera;
use beltfire_world::belt::{Belt, Surroundings};
use beltfire_world::cavern::{Cavern, Tile};
use beltfire_world::{Draw, Position};
use egui::{LayerId, Pos2, RawInput, Rect, Shape};
use glam::{Quat, Vec2, Vec3};

use crate::eye::Eye;
use crate::hud::pen::Pen;
use crate::news::News;
use crate::situation::Situation;

pub(crate) fn at(x: f32, y: f32, z: f32) -> Position {
    Position::ORIGIN + Vec3::new(x, y, z)
}

pub(crate) fn moment(seconds: f32) -> Moment {
    Moment((seconds * Moment::PER_SECOND as f32) as i64)
}

/// At the origin, seeing 45° up and down, on a screen twice as wide as it is high.
pub(crate) fn square_eye() -> Eye {
    let camera = Camera { orientation: Quat::IDENTITY, fov_y: 90f32.to_radians(), aspect: 2.0 };
    Eye { position: Position::ORIGIN, camera, velocity: Vec3::ZERO }
}

/// A belt whose first upgrade point is at the origin, so that the 150 m around it are clear.
pub(crate) fn around() -> Surroundings {
    let mut around = Surroundings::new(&Belt::new(1, 3));
    around.follow(Position::ORIGIN);
    around
}

/// A cavern, the middle of a tile with three more open toward −Z, and a place that rock hides from there.
pub(crate) fn corridor() -> (Cavern, Position, Position) {
    let cavern = Cavern::new(1, 13);
    let is_long = |tile: &Tile| (1..=3).all(|ahead| cavern.is_open(Tile { z: tile.z - ahead, ..*tile }));
    let start = cavern.centre(cavern.open_tiles().find(is_long).unwrap());
    let hidden =
        cavern.open_tiles().map(|tile| cavern.centre(tile)).filter(|&place| !cavern.sees(start, place));
    let hidden =
        hidden.filter(|&place| (place - start).z < -70.0).min_by_key(|place| place.distance(start) as u32);
    (cavern.clone(), start, hidden.unwrap())
}

pub(crate) fn ship(player: u32, position: Position, velocity: Vec3) -> ShipView {
    let mut ship = ShipView::default();
    (ship.player, ship.team) = (PlayerId(player), Rules::default().team_of(PlayerId(player)));
    (ship.position, ship.velocity, ship.health) = (position, velocity, 1.0);
    ship
}

pub(crate) fn point(rank: u32, position: Position) -> PointView {
    PointView { id: Belt::new(1, 9).upgrade_point(rank), position, state: Default::default() }
}

pub(crate) fn tell(view: &mut View, event: Event) {
    view.events.push(Happening { serial: view.events.len() as u64 + 1, at: view.now, event });
}

pub(crate) fn destroyed(victim: u32, killer: Option<u32>) -> Event {
    let (victim, killer) = (PlayerId(victim), killer.map(PlayerId));
    Event::Destroyed { victim, killer, position: Position::ORIGIN, velocity: Vec3::ZERO }
}

pub(crate) fn situation<'a>(view: &'a View, rules: &'a Rules, news: &'a News) -> Situation<'a> {
    Situation {
        view,
        rules,
        news,
        eye: square_eye(),
        cursor: Vec2::ZERO,
        target: None,
        is_show: false,
        cavern: None,
        is_in_cockpit: false,
    }
}

/// The pages of a 16:9 screen at the least UI scale, the usual and the most, whether 720p or 4K, and the least page of all.
pub(crate) const PAGES: [[f32; 2]; 4] = [[2133.0, 1200.0], [1280.0, 720.0], [985.0, 554.0], [800.0, 540.0]];

/// A page to paint on, with no device.
pub(crate) struct Easel {
    context: egui::Context,
    pub(crate) page: Rect,
    /// The last frame's.
    shapes: Vec<egui::epaint::ClippedShape>,
}

impl Easel {
    pub(crate) fn new(size: [f32; 2]) -> Self {
        let context = egui::Context::default();
        crate::text::install(&context);
        Self { context, page: Rect::from_min_size(Pos2::ZERO, size.into()), shapes: Vec::new() }
    }

    pub(crate) fn paint(&mut self, mut paint: impl FnMut(&Pen)) -> &Self {
        let input = RawInput { screen_rect: Some(self.page), ..RawInput::default() };
        let mut output =
            self.context.run_pass(input, |ui| paint(&Pen::new(ui.layer_painter(LayerId::background()))));
        self.shapes = std::mem::take(&mut output.shapes);
        output.drop_without_applying_deltas();
        self
    }

    /// Each piece of text that shows whole, without its shadow, and the room that its ink takes.
    pub(crate) fn texts(&self) -> Vec<(String, Rect)> {
        let mut texts: Vec<(String, Rect)> = Vec::new();
        for clipped in &self.shapes {
            let Shape::Text(text) = &clipped.shape else { continue };
            let (words, ink) = (text.galley.text(), text.galley.mesh_bounds.translate(text.pos.to_vec2()));
            texts.pop_if(|(last, shadow)| last == words && shadow.min.distance(ink.min) < 2.0);
            if ink.is_positive() && (clipped.clip_rect == self.page || clipped.clip_rect.contains_rect(ink)) {
                texts.push((words.to_owned(), ink));
            }
        }
        texts
    }

    pub(crate) fn says(&self, words: &str) -> bool {
        self.texts().iter().any(|(text, _)| text.contains(words))
    }

    /// Fails if any text leaves the page, or touches another. A point's letter is part of its emblem, and is let off.
    #[track_caller]
    pub(crate) fn check_layout(&self) {
        let mut texts = self.texts();
        texts.retain(|(text, _)| !(text.len() == 1 && text.as_bytes()[0].is_ascii_uppercase()));
        for (index, (text, ink)) in texts.iter().enumerate() {
            assert!(self.page.contains_rect(*ink), "{text} is off {}", self.page);
            let touched =
                texts[..index].iter().find(|(_, other)| other.shrink(1.0).intersects(ink.shrink(1.0)));
            assert_eq!(touched, None, "{text} at {ink} on {}", self.page);
        }
    }

    pub(crate) fn triangles(&self) -> Vec<[Pos2; 3]> {
        let meshes =
            self.context.tessellate(self.shapes.clone(), 1.0).into_iter().filter_map(|clipped| match clipped
                .primitive
            {
                egui::epaint::Primitive::Mesh(mesh) => Some(mesh),
                _ => None,
            });
        let corners = |mesh: egui::Mesh| -> Vec<_> {
            mesh.triangles().map(|corners| corners.map(|index| mesh.vertices[index as usize].pos)).collect()
        };
        meshes.flat_map(corners).collect()
    }
}

/// The pilot's view of a crowded fight for three points, with long names, a full party and a full board.
pub(crate) fn battle(ships: u32) -> View {
    let (mut view, belt, mut draw) = (View::default(), Belt::new(1, 3), Draw::new(&[7]));
    let mut scatter =
        || at(draw.between(-500.0, 500.0), draw.between(-300.0, 300.0), draw.between(-700.0, 100.0));
    view.ships = (1..=ships).map(|player| ship(player, scatter(), Vec3::ZERO)).collect();
    view.ships.iter_mut().for_each(|ship| ship.health = 0.5);
    view.names = Arc::new(
        (0..=ships)
            .map(|player| (PlayerId(player), Name::new(&format!("{player}{}", "W".repeat(28))).unwrap()))
            .collect(),
    );
    view.points = (0..3).map(|rank| point(rank, belt.position_of(belt.upgrade_point(rank)))).collect();
    view.board =
        (0..28).rev().map(|player| Row::new(PlayerId(player), player / 8, Default::default())).collect();
    view.party.mates = vec![Mate::default(); 7];
    for (mate, player) in view.party.mates.iter_mut().zip((2..).step_by(2)) {
        (mate.player, mate.position, mate.health) = (PlayerId(player), scatter(), 1.0);
    }
    view
}
