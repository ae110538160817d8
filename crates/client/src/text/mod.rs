//! Players' own words, in any script: fonts for them, and lines that break and read as they should.

mod fonts;
mod lines;

pub(crate) use fonts::{SystemFonts, install};
pub(crate) use lines::{is_right_to_left, visual_order, wrap};
