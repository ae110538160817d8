//! What a page shows but cannot be pressed: its frame, its hints and its prose.

use egui::{Align2, Color32, Pos2, Rect, Vec2, vec2};

use super::Ui;
use crate::hud::pen::{DIM, NOTE, TEXT};
use crate::text;

pub(super) const SIZE: f32 = 16.0;
/// Between a widget's edge and its text.
pub(super) const PADDING: f32 = 14.0;
pub(super) const EDGE: Color32 = Color32::from_rgba_premultiplied(44, 60, 82, 130);
const SHEET: Color32 = Color32::from_rgba_premultiplied(6, 11, 21, 238);
const LINE_HEIGHT: f32 = 1.4;

impl Ui<'_> {
    /// Dims the page, and draws a window in its middle, smaller than `size` if it must be. Gives the inside.
    pub(crate) fn sheet(&self, title: &str, size: Vec2) -> Rect {
        self.rect_filled(self.page, 0.0, Color32::from_black_alpha(120));
        let size = size.min(self.page.size() - vec2(24.0, 52.0));
        let frame = Rect::from_center_size(self.page.center() - vec2(0.0, 12.0), size);
        self.plate(frame, SHEET, (1.0, EDGE));
        let (head, title) = (frame.shrink2(vec2(24.0, 0.0)), self.shortened(title, 22.0, size.x - 48.0));
        let written = self.words(head.min + vec2(0.0, 30.0), Align2::LEFT_CENTER, &title, 22.0, TEXT);
        let rule = Rect::from_min_size(head.min + vec2(0.0, 53.0), vec2(head.width(), 1.0));
        self.rect_filled(rule, 0.0, EDGE);
        self.wash(
            rule.with_max_x(written.right() + if title.is_empty() { 0.0 } else { 60.0 })
                .expand2(vec2(0.0, 0.5)),
            &[NOTE, Color32::TRANSPARENT],
        );
        Rect::from_min_max(head.min + vec2(0.0, 68.0), head.max - vec2(0.0, 20.0))
    }

    /// A line at the foot of the page, with what is in square brackets shown as keys.
    pub(crate) fn footer(&self, text: &str) {
        self.hint(self.page.center_bottom() - vec2(0.0, 19.0), Align2::CENTER_CENTER, text);
    }

    /// The same anywhere.
    pub(crate) fn hint(&self, at: Pos2, anchor: Align2, text: &str) {
        const SIZE: f32 = 13.0;
        let room = anchor.anchor_size(at, vec2(self.keyed_width(text, SIZE), 20.0));
        self.faded(0.85).keyed(room.left_center(), text, SIZE, DIM);
    }

    /// Wrapped text from the top of `rect`, as much as fits. Gives the height that it took.
    pub(crate) fn paragraph(&self, rect: Rect, words: &str, size: f32, colour: Color32) -> f32 {
        let (lines, pitch) = (self.wrapped(words, size, rect.width()), size * LINE_HEIGHT);
        let shown = lines.len().min((rect.height() / pitch + 0.01) as usize);
        for (line, row) in lines[..shown].iter().zip(super::rows(rect, pitch, 0.0)) {
            self.words(row.left_center(), Align2::LEFT_CENTER, line, size, colour);
        }
        shown as f32 * pitch
    }

    pub(crate) fn paragraph_height(&self, words: &str, size: f32, width: f32) -> f32 {
        self.wrapped(words, size, width).len() as f32 * size * LINE_HEIGHT
    }

    /// One line at the left of `rect`, cut to fit.
    pub(crate) fn line_in(&self, rect: Rect, words: &str, size: f32, colour: Color32) {
        let words = self.shortened(words, size, rect.width());
        self.words(rect.left_center(), Align2::LEFT_CENTER, &words, size, colour);
    }

    fn wrapped<'a>(&self, words: &'a str, size: f32, width: f32) -> Vec<&'a str> {
        let wrap = |line| text::wrap(line, 0.0, width, |piece| self.text_width(piece, size));
        words.lines().flat_map(wrap).collect()
    }
}
