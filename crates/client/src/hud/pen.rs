//! The HUD's colours, and the strokes that its parts share.

use std::f32::consts::TAU;
use std::ops::{Deref, Range};
use std::sync::Arc;

use beltfire_game::Team;
use egui::text::LayoutJob;
use egui::{Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Shape, Stroke, TextFormat, Vec2, vec2};
use unicode_segmentation::UnicodeSegmentation;

use crate::text;

pub(crate) const TEXT: Color32 = Color32::from_rgb(232, 240, 248);
pub(crate) const DIM: Color32 = Color32::from_rgb(156, 174, 194);
pub(crate) const FRIEND: Color32 = Color32::from_rgb(92, 235, 130);
pub(crate) const FOE: Color32 = Color32::from_rgb(255, 76, 66);
pub(crate) const NOTE: Color32 = Color32::from_rgb(255, 214, 92);
pub(crate) const PANEL: Color32 = Color32::from_rgba_premultiplied(4, 9, 17, 185);
pub(crate) const TRACK: Color32 = Color32::from_rgba_premultiplied(34, 40, 48, 70);
/// The gap between a panel and the edge of the page, which leaves room for the marks of unseen ships.
pub(crate) const MARGIN: f32 = 24.0;

pub(crate) fn team_colour(team: Team) -> Color32 {
    let [red, green, blue] = team.colour();
    Color32::from_rgb(red, green, blue)
}

/// The corners of a regular polygon, clockwise from the top.
pub(crate) fn polygon(centre: Pos2, radius: f32, sides: u8) -> Vec<Pos2> {
    (0..sides).map(|corner| centre + clock(f32::from(corner) / f32::from(sides)) * radius).collect()
}

/// The unit vector that is so many turns clockwise from straight up.
pub(crate) fn clock(turns: f32) -> Vec2 {
    Vec2::angled((turns - 0.25) * TAU)
}

pub(crate) fn place(page: Rect, screen: glam::Vec2) -> Pos2 {
    page.center() + vec2(screen.x, -screen.y) * page.size() / 2.0
}

pub(crate) fn distance_text(metres: f32) -> String {
    if metres < 995.0 {
        format!("{:.0} m", (metres / 10.0).round() * 10.0)
    } else {
        format!("{:.1} km", metres / 1000.0)
    }
}

pub(crate) struct Pen {
    painter: Painter,
    pub(crate) page: Rect,
}

impl Deref for Pen {
    type Target = Painter;

    fn deref(&self) -> &Painter {
        &self.painter
    }
}

impl Pen {
    pub(crate) fn new(painter: Painter) -> Self {
        Self { page: painter.clip_rect(), painter }
    }

    /// A screen position's place on the page.
    pub(crate) fn place(&self, screen: glam::Vec2) -> Pos2 {
        place(self.page, screen)
    }

    /// Points in so many halves of the picture's height.
    pub(crate) fn length(&self, half_heights: f32) -> f32 {
        half_heights * self.page.height() / 2.0
    }

    /// Text with a shadow, which keeps it readable against the sun.
    pub(crate) fn text(&self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) -> Rect {
        let galley = self.layout_no_wrap(text.to_owned(), FontId::monospace(size), Color32::PLACEHOLDER);
        self.shadowed(at, anchor, galley, colour)
    }

    /// The same for a name or a line that a person wrote, which may read from the right.
    pub(crate) fn words(&self, at: Pos2, anchor: Align2, words: &str, size: f32, colour: Color32) -> Rect {
        self.shadowed(at, anchor, self.set_line(words, text::is_right_to_left(words), size), colour)
    }

    pub(crate) fn words_width(&self, words: &str, size: f32) -> f32 {
        self.set_line(words, text::is_right_to_left(words), size).size().x
    }

    /// Words that are cut to fit a width.
    pub(crate) fn shortened(&self, words: &str, size: f32, width: f32) -> String {
        let whole = self.words_width(words, size);
        if whole <= width {
            return words.to_owned();
        }
        let likely = (words.graphemes(true).count() as f32 * width / whole) as usize;
        let mut cuts =
            (0..=likely).rev().map(|kept| words.graphemes(true).take(kept).chain(["…"]).collect::<String>());
        cuts.find(|cut| self.words_width(cut, size) <= width).unwrap_or_default()
    }

    pub(crate) fn set_line(&self, line: &str, right_to_left: bool, size: f32) -> Arc<Galley> {
        let (mut job, format) =
            (LayoutJob::default(), TextFormat::simple(FontId::monospace(size), Color32::PLACEHOLDER));
        for piece in text::visual_order(line, right_to_left) {
            // A leading space, however small, keeps a piece from being shaped with the one before.
            job.append(&piece, f32::MIN_POSITIVE, format.clone());
        }
        self.layout_job(job)
    }

    pub(crate) fn shadowed(&self, at: Pos2, anchor: Align2, galley: Arc<Galley>, colour: Color32) -> Rect {
        let rect = anchor.anchor_size(at, galley.size());
        // Accents can be piled up without end. Clipping costs a draw call, so it is only for those.
        let room = rect.expand(rect.height() / 4.0);
        let fits = room.contains_rect(galley.mesh_bounds.translate(rect.min.to_vec2()));
        let row = self.with_clip_rect(if fits { self.page } else { room });
        row.galley(rect.min + Vec2::splat(1.0), galley.clone(), Color32::from_black_alpha(colour.a()));
        row.galley(rect.min, galley, colour);
        rect
    }

    pub(crate) fn text_width(&self, text: &str, size: f32) -> f32 {
        self.layout_no_wrap(text.to_owned(), FontId::monospace(size), Color32::PLACEHOLDER).size().x
    }

    /// Part of a circle, in turns clockwise from the top.
    pub(crate) fn arc(&self, centre: Pos2, radius: f32, turns: Range<f32>, stroke: impl Into<Stroke>) {
        let span = turns.end - turns.start;
        let pieces = (span.abs() * 40.0).ceil().max(4.0) as u8;
        let along =
            |piece| centre + clock(turns.start + span * f32::from(piece) / f32::from(pieces)) * radius;
        self.line((0..=pieces).map(along).collect(), stroke.into());
    }

    pub(crate) fn shape(&self, corners: Vec<Pos2>, fill: Color32, stroke: impl Into<Stroke>) {
        self.add(Shape::convex_polygon(corners, fill, stroke.into()));
    }

    /// An arrowhead with its base at `at`.
    pub(crate) fn pointer(&self, at: Pos2, toward: Vec2, size: f32, colour: Color32) {
        let side = toward.rot90() * size * 0.42;
        self.shape(vec![at + side, at + toward * size, at - side], colour, Stroke::NONE);
    }

    pub(crate) fn cross(&self, at: Pos2, arm: f32, colour: Color32) {
        for along in [Vec2::X, Vec2::Y] {
            self.line_segment([at - along * arm, at + along * arm], (arm * 0.65, colour));
        }
    }

    /// A gauge that is filled from the left.
    pub(crate) fn bar(&self, rect: Rect, share: f32, colour: Color32) {
        self.rect_filled(rect, 0.0, TRACK);
        self.rect_filled(rect.with_max_x(rect.left() + rect.width() * share.clamp(0.0, 1.0)), 0.0, colour);
    }

    /// A dark plate with two corners cut off.
    pub(crate) fn panel(&self, rect: Rect, border: impl Into<Stroke>) {
        self.plate(rect, PANEL, border);
    }

    pub(crate) fn plate(&self, rect: Rect, fill: Color32, border: impl Into<Stroke>) {
        let cut = (rect.height() / 4.0).min(12.0);
        let corners = vec![
            rect.left_top() + Vec2::Y * cut,
            rect.left_top() + Vec2::X * cut,
            rect.right_top(),
            rect.right_bottom() - Vec2::Y * cut,
            rect.right_bottom() - Vec2::X * cut,
            rect.left_bottom(),
        ];
        self.shape(corners, fill, border);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_cut_to_its_room() {
        let output = egui::Context::default().run_pass(Default::default(), |ui| {
            let pen = Pen::new(ui.layer_painter(egui::LayerId::background()));
            assert_eq!(pen.shortened("Ada", 12.0, 100.0), "Ada");
            for name in ["W".repeat(32), "אב (גד) ".repeat(4), "星".repeat(32)] {
                let cut = pen.shortened(&name, 12.0, 100.0);
                assert!(cut.ends_with('…') && (80.0..=100.0).contains(&pen.words_width(&cut, 12.0)), "{cut}");
            }
        });
        output.drop_without_applying_deltas();
    }
}
