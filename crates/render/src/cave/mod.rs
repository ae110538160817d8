//! Caverns: a maze of tunnels, mined out of rock and ice.

mod lights;
mod plan;

use std::sync::Arc;

use glam::Vec3;

use crate::Colour;

/// Tunnels on a square grid, between a level floor and ceiling. They take the place of the sky, the sun and the
/// asteroids, and their fog that of [`Scene::sight`](crate::Scene::sight). The camera has a headlight in them.
///
/// What is drawn stands out at most 1.5 m from the tiles' faces. It is kept for as long as only `corner` changes.
#[derive(Clone, Debug)]
pub struct Cave {
    /// Picks the shape of the rock, and the lights.
    pub seed: u64,
    /// Tiles along X and along Z.
    pub side: usize,
    /// Whether each tile is hollow, at `z * side + x`.
    pub open: Arc<[bool]>,
    /// A tile's width in metres. The fittings are made for about 36.
    pub tile: f32,
    /// Metres from the floor to the ceiling.
    pub height: f32,
    /// The first tile's corner toward -X and -Z, on the floor.
    pub corner: Vec3,
}

/// A light in the colour of its part of a [`Cave`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landmark {
    /// Its tile's X and Z.
    pub tile: [usize; 2],
    /// Its colour.
    pub colour: Colour,
}

impl Cave {
    /// The coloured lights, for a map to match. They are worked out afresh for each call.
    pub fn landmarks(&self) -> Vec<Landmark> {
        let plan = plan::Plan::new(self);
        let landmark = |tile: glam::IVec2| Landmark {
            tile: tile.as_usizevec2().into(),
            colour: lights::hue(plan.seed, tile),
        };
        plan.tiles().filter(|tile| tile.x & tile.y & 1 == 1).map(landmark).collect()
    }

    /// The colour of the lights in the part of the cave that has this tile's X and Z.
    pub fn colour_at(&self, tile: [usize; 2]) -> Colour {
        lights::hue(plan::Plan::new(self).seed, glam::USizeVec2::from(tile).as_ivec2())
    }
}
