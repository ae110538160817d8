//! The font, and fitting text into a space.

use std::sync::LazyLock;

use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::{GlyphMetrics, Metrics};
use skrifa::{FontRef, GlyphId, MetadataProvider};

pub(crate) use damascene_fonts_inter::INTER_VARIABLE as BYTES;

/// No label has room for more.
const MAX_CHARACTERS: usize = 400;

static FONT: LazyLock<(Charmap<'static>, GlyphMetrics<'static>, Metrics)> = LazyLock::new(|| {
    let font = FontRef::new(BYTES).expect("the font is built in");
    let (size, regular) = (Size::new(1000.0), LocationRef::default());
    (font.charmap(), font.glyph_metrics(size, regular), font.metrics(size, regular))
});

/// In thousandths of the type's size.
pub(crate) fn metrics() -> Metrics {
    FONT.2
}

/// A character's glyph, and its width in thousandths of the type's size.
pub(crate) fn glyph(character: char) -> Option<(u16, f32)> {
    let id: GlyphId = FONT.0.map(character)?;
    Some((id.to_u32().try_into().ok()?, FONT.1.advance_width(id)?.round()))
}

/// A character that the font lacks is taken to be square.
pub(crate) fn width(text: &str, size: f64) -> f64 {
    text.chars().map(|c| glyph(c).map_or(1.0, |glyph| f64::from(glyph.1) / 1e3)).sum::<f64>() * size
}

/// Text on one line, without the characters that XML forbids or that reorder what follows.
pub(crate) fn clean(text: &str) -> String {
    let shown = |c: char| match c {
        _ if c.is_whitespace() => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '?',
        _ if c.is_control() => '?',
        _ => c,
    };
    text.chars().take(MAX_CHARACTERS).map(shown).collect()
}

/// Text cut to fit. It loses its middle, since names that are alike often differ at the end.
pub(crate) fn fit(text: &str, size: f64, room: f64) -> String {
    let text = clean(text);
    if width(&text, size) <= room {
        return text;
    }
    let half = (room - width("…", size)) / 2.0;
    let taken = |characters: &mut dyn Iterator<Item = char>| {
        let mut used = 0.0;
        let fits = |c: &char| {
            used += width(c.encode_utf8(&mut [0; 4]), size);
            used <= half
        };
        characters.take_while(fits).collect::<Vec<_>>()
    };
    let (start, end) = (taken(&mut text.chars()), taken(&mut text.chars().rev()));
    start.into_iter().chain(['…']).chain(end.into_iter().rev()).collect()
}

/// Text broken between words, in at most so many lines.
pub(crate) fn wrap(text: &str, size: f64, room: f64, most: usize) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in clean(text).split_whitespace() {
        let is_last = lines.len() == most;
        match lines.last_mut() {
            Some(line) if is_last || width(&format!("{line} {word}"), size) <= room => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.iter().map(|line| fit(line, size, room)).collect()
}
