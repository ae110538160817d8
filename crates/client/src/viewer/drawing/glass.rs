//! Drawing at places in the world.

use std::f32::consts::TAU;

use beltfire_world::Position;
use egui::{Align2, Color32, Pos2, Rect, Stroke, vec2};
use glam::Vec3;

use crate::eye::Eye;
use crate::hud::pen::{PANEL, Pen};

const LABEL_SIZE: f32 = 11.5;
/// The most labels that are written. Laying out text is slow.
const MOST_LABELS: usize = 48;

struct Label {
    /// The lower, the sooner it gets room.
    rank: f32,
    at: Pos2,
    clearance: f32,
    words: String,
    colour: Color32,
}

pub(super) struct Glass<'a> {
    pub(super) pen: &'a Pen,
    pub(super) eye: Eye,
    labels: Vec<Label>,
    /// Where no label may go.
    taken: Vec<Rect>,
}

impl<'a> Glass<'a> {
    pub(super) fn new(pen: &'a Pen, eye: Eye, taken: Vec<Rect>) -> Self {
        Self { pen, eye, labels: Vec::new(), taken }
    }

    /// Where something is on the page, if it is on it or nearly.
    pub(super) fn at(&self, place: Position) -> Option<Pos2> {
        let screen = self.eye.camera.project(place - self.eye.position)?;
        (screen.abs().max_element() < 1.3).then(|| self.pen.place(screen))
    }

    /// The radius in points of a sphere there.
    pub(super) fn radius(&self, place: Position, metres: f32) -> f32 {
        self.pen.length(self.eye.apparent_radius(place, metres))
    }

    /// Which way on the page a direction at a place leads.
    pub(super) fn toward(&self, place: Position, direction: Vec3) -> egui::Vec2 {
        let from = place - self.eye.position;
        let [from, to] =
            [from, from + direction * from.length() * 0.01].map(|it| self.eye.camera.project(it));
        let along = from.zip(to).map(|(from, to)| self.pen.place(to) - self.pen.place(from));
        along.filter(|along| along.length() > 1e-4).map_or(egui::Vec2::UP, egui::Vec2::normalized)
    }

    /// As much of a straight line as is in the picture.
    pub(super) fn segment(&self, ends: [Position; 2]) -> Option<[Pos2; 2]> {
        let [mut from, mut to] =
            ends.map(|end| self.eye.camera.orientation.inverse() * (end - self.eye.position));
        let half = self.eye.camera.half_extent();
        let sides = [(1.0, 0.0, half.x), (-1.0, 0.0, half.x), (0.0, 1.0, half.y), (0.0, -1.0, half.y)];
        for inward in sides.map(|(x, y, slope)| Vec3::new(x, y, -slope * 1.05)) {
            let [a, b] = [from, to].map(|end| inward.dot(end));
            let crossing = from.lerp(to, a / (a - b));
            match (a > 0.0, b > 0.0) {
                (false, false) => return None,
                (false, true) => from = crossing,
                (true, false) => to = crossing,
                (true, true) => {}
            }
        }
        let place = |end: Vec3| (end.truncate() / (half * -end.z.min(-1e-3))).clamp_length_max(1.6);
        Some([from, to].map(|end| self.pen.place(place(end))))
    }

    pub(super) fn line(&self, ends: [Position; 2], stroke: impl Into<Stroke>) {
        if let Some(ends) = self.segment(ends) {
            self.pen.line_segment(ends, stroke);
        }
    }

    /// A level circle in so many dashes, each of which fills that share of its part.
    pub(super) fn circle(
        &self,
        centre: Position,
        radius: f32,
        (pieces, fill): (u8, f32),
        stroke: impl Into<Stroke>,
    ) {
        let (stroke, at) = (stroke.into(), |piece: f32| around(centre, radius, piece / f32::from(pieces)));
        (0..pieces).map(f32::from).for_each(|piece| self.line([at(piece), at(piece + fill)], stroke));
    }

    /// Asks for words so many points from a place.
    pub(super) fn label(&mut self, rank: f32, (at, clearance): (Pos2, f32), words: String, colour: Color32) {
        self.labels.push(Label { rank, at, clearance, words, colour });
    }

    /// Writes those that find room, on any side of their places.
    pub(super) fn write_labels(mut self) {
        self.labels.sort_by(|a, b| a.rank.total_cmp(&b.rank));
        for Label { at, clearance, words, colour, .. } in self.labels.into_iter().take(MOST_LABELS) {
            let (size, gap) =
                (vec2(self.pen.words_width(&words, LABEL_SIZE) + 7.0, LABEL_SIZE + 4.0), clearance + 3.0);
            let sides = [
                (Align2::LEFT_CENTER, vec2(gap, 0.0)),
                (Align2::RIGHT_CENTER, vec2(-gap, 0.0)),
                (Align2::CENTER_TOP, vec2(0.0, gap)),
                (Align2::CENTER_BOTTOM, vec2(0.0, -gap)),
                (Align2::LEFT_BOTTOM, vec2(gap, -gap) * 0.7),
                (Align2::RIGHT_BOTTOM, vec2(-gap, -gap) * 0.7),
                (Align2::LEFT_TOP, vec2(gap, gap) * 0.7),
                (Align2::RIGHT_TOP, vec2(-gap, gap) * 0.7),
            ];
            let mut rooms = sides.into_iter().map(|(anchor, offset)| anchor.anchor_size(at + offset, size));
            if let Some(room) = rooms.find(|&room| self.pen.is_free(room, &self.taken)) {
                self.pen.rect_filled(room, 3.0, PANEL);
                self.pen.words(room.center(), Align2::CENTER_CENTER, &words, LABEL_SIZE, colour);
                self.taken.push(room.expand(1.0));
            }
        }
    }

    /// Keeps labels off a mark.
    pub(super) fn reserve(&mut self, at: Pos2, radius: f32) {
        self.taken.push(Rect::from_center_size(at, egui::Vec2::splat(2.0 * radius)));
    }
}

/// The place that is so many turns round a level circle.
pub(super) fn around(centre: Position, radius: f32, turns: f32) -> Position {
    let (sin, cos) = (turns * TAU).sin_cos();
    centre + Vec3::new(sin, 0.0, -cos) * radius
}

/// The corners of a dart about its middle. The last is the notch in its tail.
pub(super) fn dart(at: Pos2, toward: egui::Vec2, size: f32) -> [Pos2; 4] {
    let (ahead, side) = (toward * size, toward.rot90() * size * 0.72);
    [at - ahead * 0.8 + side, at + ahead * 1.15, at - ahead * 0.8 - side, at - ahead * 0.35]
}
