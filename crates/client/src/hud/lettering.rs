//! The pen's text: running words, labels, headings and key caps.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Align2, Color32, FontId, Galley, Pos2, Rect, TextFormat, Vec2, vec2};
use unicode_segmentation::UnicodeSegmentation;

use super::pen::{INK, Pen, TEXT};
use crate::text;

/// A weight, and the space between letters as a share of the size.
#[derive(Clone, Copy)]
struct Style(f32, f32);

const PLAIN: Style = Style(500.0, 0.0);
const LABEL: Style = Style(650.0, 0.09);
const HEADING: Style = Style(760.0, 0.03);

impl Style {
    fn format(self, size: f32) -> TextFormat {
        let mut format = TextFormat::simple(FontId::proportional(size), Color32::PLACEHOLDER);
        format.coords.push(b"wght", self.0);
        format.extra_letter_spacing = self.1 * size;
        format
    }
}

impl Pen {
    /// Text with a shadow, which keeps it readable against the sun.
    pub(crate) fn text(&self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) -> Rect {
        self.shadowed(at, anchor, self.set(text, PLAIN, size), colour)
    }

    /// Spaced capitals.
    pub(crate) fn label(&self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) -> Rect {
        self.shadowed(at, anchor, self.set(&text.to_uppercase(), LABEL, size), colour)
    }

    pub(crate) fn heading(&self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) -> Rect {
        self.shadowed(at, anchor, self.set(text, HEADING, size), colour)
    }

    /// A name or a line that a person wrote, which may read from the right.
    pub(crate) fn words(&self, at: Pos2, anchor: Align2, words: &str, size: f32, colour: Color32) -> Rect {
        self.shadowed(at, anchor, self.set_line(words, text::is_right_to_left(words), size), colour)
    }

    /// Bold letters with no shadow, in the middle of an emblem.
    pub(crate) fn stamp(&self, centre: Pos2, text: &str, size: f32, colour: Color32) {
        let galley = self.set(text, Style(HEADING.0, 0.0), size);
        self.galley(centre - galley.size() / 2.0, galley, colour);
    }

    /// A line that starts at `left`, in which what is in square brackets is drawn as a key.
    pub(crate) fn keyed(&self, mut left: Pos2, line: &str, size: f32, colour: Color32) {
        for (part, is_key) in parts(line) {
            let width = self.part_width(part, is_key, size);
            if is_key {
                let cap = Rect::from_center_size(left + Vec2::X * width / 2.0, vec2(width - 3.0, size + 5.0));
                self.rect_filled(cap, 3.0, TEXT.gamma_multiply(0.92));
                self.stamp(cap.center(), part, size - 2.0, INK);
            } else {
                self.text(left, Align2::LEFT_CENTER, part, size, colour);
            }
            left.x += width;
        }
    }

    pub(crate) fn keyed_width(&self, line: &str, size: f32) -> f32 {
        parts(line).map(|(part, is_key)| self.part_width(part, is_key, size)).sum()
    }

    pub(crate) fn text_width(&self, text: &str, size: f32) -> f32 {
        self.set(text, PLAIN, size).size().x
    }

    pub(crate) fn label_width(&self, text: &str, size: f32) -> f32 {
        self.set(&text.to_uppercase(), LABEL, size).size().x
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
        let mut job = LayoutJob::default();
        for piece in text::visual_order(line, right_to_left) {
            // A leading space, however small, keeps a piece from being shaped with the one before.
            job.append(&piece, f32::MIN_POSITIVE, PLAIN.format(size));
        }
        self.layout_job(job)
    }

    pub(crate) fn shadowed(&self, at: Pos2, anchor: Align2, galley: Arc<Galley>, colour: Color32) -> Rect {
        let rect = anchor.anchor_size(at, galley.size());
        // Accents can be piled up without end. Clipping costs a draw call, so it is only for those.
        let room = rect.expand(rect.height() / 4.0);
        let fits = room.contains_rect(galley.mesh_bounds.translate(rect.min.to_vec2()));
        let row = self.with_clip_rect(if fits { self.page } else { room });
        if colour.intensity() > 0.15 {
            row.galley(
                rect.min + Vec2::splat(1.0),
                galley.clone(),
                Color32::from_black_alpha(colour.a() / 5 * 4),
            );
        }
        row.galley(rect.min, galley, colour);
        rect
    }

    fn set(&self, text: &str, style: Style, size: f32) -> Arc<Galley> {
        self.layout_job(LayoutJob::single_section(text.to_owned(), style.format(size)))
    }

    fn part_width(&self, part: &str, is_key: bool, size: f32) -> f32 {
        match is_key {
            true => (self.set(part, Style(HEADING.0, 0.0), size - 2.0).size().x + 13.0).max(size + 8.0),
            false => self.text_width(part, size),
        }
    }
}

/// The pieces of a line, each with whether it is a key. A key's name has a character at least, which may be a bracket.
fn parts(mut line: &str) -> impl Iterator<Item = (&str, bool)> {
    std::iter::from_fn(move || {
        let key = line.strip_prefix('[').and_then(|rest| {
            let (end, _) = rest.char_indices().skip(1).find(|&(_, letter)| letter == ']')?;
            Some((&rest[..end], &rest[end + 1..]))
        });
        let plain = || {
            let next = line.char_indices().skip(1).find(|&(_, letter)| letter == '[');
            line.split_at(next.map_or(line.len(), |(at, _)| at))
        };
        let (part, rest) = key.unwrap_or_else(plain);
        line = rest;
        (!part.is_empty()).then_some((part, key.is_some()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::Easel;

    #[test]
    fn a_name_is_cut_to_its_room() {
        Easel::new([800.0, 540.0]).paint(|pen| {
            assert_eq!(pen.shortened("Ada", 12.0, 100.0), "Ada");
            for name in ["W".repeat(32), "אב (גד) ".repeat(4), "星".repeat(32)] {
                let cut = pen.shortened(&name, 12.0, 100.0);
                assert!(cut.ends_with('…') && (75.0..=100.0).contains(&pen.words_width(&cut, 12.0)), "{cut}");
            }
        });
    }

    #[test]
    fn a_bracket_can_be_a_key() {
        let split: Vec<_> = parts("Hold []] or [[][É] [").collect();
        let expected =
            [("Hold ", false), ("]", true), (" or ", false), ("[", true), ("É", true), (" ", false)];
        assert_eq!(split, [&expected[..], &[("[", false)]].concat());
    }
}
