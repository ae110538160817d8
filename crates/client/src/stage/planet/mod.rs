//! The planet around the eye.
#![allow(dead_code)]

use beltfire_render::{Climate, Colour};
use beltfire_world::planet::{Biome, Piece, Spot, Tile, Touched};

/// What the player is about to act on, which the scene marks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pointing {
    /// The piece that would be set down, and whether it may be.
    pub(crate) preview: Option<(Tile, Spot, Piece, bool)>,
    /// The prop or the piece that is pointed at.
    pub(crate) target: Option<Touched>,
    /// Whether the grid of the site underfoot shows.
    pub(crate) is_building: bool,
}

/// The colour on a map of ground at a height, or of the sea over it.
pub(crate) fn map_colour(biome: Biome, height: f32) -> Colour {
    climate(biome).ground(height)
}

fn climate(biome: Biome) -> Climate {
    match biome {
        Biome::Meadow => Climate::Meadow,
        Biome::Forest => Climate::Forest,
        Biome::Desert => Climate::Desert,
        Biome::Tundra => Climate::Tundra,
        Biome::Volcanic => Climate::Volcanic,
    }
}
