//! The lights that are fixed in a cave.

use glam::IVec2;

use crate::Colour;

/// Tiles along the side of a region.
const REGION: i32 = 5;
/// None is the red or the yellow of a bolt.
const HUES: [[f32; 3]; 7] = [
    [0.3, 0.85, 1.0],
    [1.0, 0.68, 0.36],
    [0.68, 0.48, 1.0],
    [0.45, 1.0, 0.5],
    [1.0, 0.48, 0.82],
    [0.38, 0.56, 1.0],
    [0.3, 1.0, 0.82],
];

/// The colour of a tile's region, which none of the eight regions around it has.
pub(super) fn hue(seed: u32, tile: IVec2) -> Colour {
    let region = tile / REGION;
    HUES[(region.x + 3 * region.y + (seed % 7) as i32).rem_euclid(7) as usize].into()
}
