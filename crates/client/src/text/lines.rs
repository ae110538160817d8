//! Breaking text into lines, and ordering a line for the screen.
//!
//! egui shapes a word of Arabic or Hebrew correctly, but sets words from left to right whatever their script.

use std::borrow::Cow;

use unicode_bidi::{Direction, Level, ParagraphBidiInfo};
use unicode_segmentation::UnicodeSegmentation;

/// Whether the text's first letter is of a script that reads from the right.
pub(crate) fn is_right_to_left(text: &str) -> bool {
    unicode_bidi::get_base_direction(text) == Direction::Rtl
}

/// One line's pieces from left to right, each of which is to be shaped by itself.
pub(crate) fn visual_order(line: &str, right_to_left: bool) -> Vec<Cow<'_, str>> {
    let bidi = ParagraphBidiInfo::new(line, Some(if right_to_left { Level::rtl() } else { Level::ltr() }));
    if line.is_empty() || !right_to_left && !bidi.has_rtl() {
        return vec![line.into()];
    }
    let (levels, runs) = bidi.visual_runs(0..line.len());
    let mut pieces = Vec::new();
    for run in runs {
        if levels[run.start].is_rtl() {
            pieces.extend(words(&line[run]).into_iter().rev().map(mirrored));
        } else {
            pieces.push(line[run].into());
        }
    }
    pieces
}

/// Each run of letters, and each other character alone.
fn words(text: &str) -> Vec<&str> {
    let (mut pieces, mut start, mut was_letter) = (Vec::new(), 0, false);
    for (at, grapheme) in text.grapheme_indices(true) {
        let is_letter = grapheme.starts_with(char::is_alphabetic);
        if at > 0 && !(is_letter && was_letter) {
            pieces.push(&text[std::mem::replace(&mut start, at)..at]);
        }
        was_letter = is_letter;
    }
    pieces.push(&text[start..]);
    pieces
}

fn mirrored(piece: &str) -> Cow<'_, str> {
    const PAIRS: [[&str; 2]; 5] = [["(", ")"], ["[", "]"], ["{", "}"], ["<", ">"], ["«", "»"]];
    let other = |pair: &[&'static str; 2]| Some(pair[1 - pair.iter().position(|&side| side == piece)?]);
    PAIRS.iter().find_map(other).unwrap_or(piece).into()
}

/// Lines no wider than `room`, of which the first has `indent` less. It breaks at spaces where it can.
pub(crate) fn wrap(text: &str, indent: f32, room: f32, width: impl Fn(&str) -> f32) -> Vec<&str> {
    let (mut lines, mut start, mut end, mut used) = (Vec::new(), 0, 0, indent);
    for word in text.split_inclusive(' ') {
        let is_long = width(word.trim_end()) > room / 2.0;
        for piece in if is_long { word.graphemes(true).collect() } else { vec![word] } {
            if piece != " " && used + width(piece.trim_end()) > room && used > 0.0 {
                lines.push(text[start..end].trim_end());
                (start, used) = (end, 0.0);
            }
            (end, used) = (end + piece.len(), used + width(piece));
        }
    }
    lines.push(&text[start..]);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(text: &str) -> String {
        visual_order(text, is_right_to_left(text)).join("|")
    }

    #[test]
    fn words_that_read_from_the_right_are_set_from_the_right() {
        assert_eq!(order("plain words, 日本語"), "plain words, 日本語");
        assert_eq!(order("אב גד!"), ["!", "גד", " ", "אב"].join("|"));
        assert_eq!(order("go אב גד now"), ["go ", "גד", " ", "אב", " now"].join("|"));
        assert_eq!(order("אב (12)"), ["(", "12", ")", " ", "אב"].join("|"));
        assert_eq!(visual_order("", true), [""]);
    }

    #[test]
    fn lines_break_at_spaces_or_else_between_graphemes() {
        let lines = |text, indent| wrap(text, indent, 10.0, |piece| piece.graphemes(true).count() as f32);
        assert_eq!(lines("take the far point now", 4.0), ["take", "the far", "point now"]);
        assert_eq!(lines("hello", 8.0), ["", "hello"]);
        let accents = "e\u{301}".repeat(13);
        assert_eq!(lines(&accents, 0.0), [&accents[..30], &accents[30..]]);
    }
}
