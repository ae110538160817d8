//! Caverns: a maze of tunnels, mined out of rock and ice.
//!
//! The `plan` says which tiles are open and has the `lights`. Each tile is one `piece` of mesh, made of `rock`, `works`
//! and `fixtures`. A `site` keeps the pieces near the eye, and `tunnels` draws them.

mod fixtures;
mod lights;
mod piece;
mod plan;
mod rock;
mod site;
mod stuff;
mod tunnels;
mod works;

use std::sync::Arc;

use glam::{USizeVec2, Vec3};

pub(crate) use self::lights::{LIGHT_REACH, MOST_LIGHTS};
use self::lights::{Lights, Source, hue};
use self::plan::Plan;
pub(crate) use self::tunnels::Tunnels;
use crate::Colour;

/// Metres at which the fog hides everything.
pub(crate) const SIGHT: f32 = 430.0;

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
        let plan = Plan::new(self);
        let coloured = Lights::new(&plan).0.into_iter().filter(|light| light.source != Source::Flood);
        coloured
            .map(|light| Landmark {
                tile: light.tile.as_usizevec2().into(),
                colour: hue(plan.seed, light.tile),
            })
            .collect()
    }

    /// The colour of the lights in the part of the cave that has this tile's X and Z.
    pub fn colour_at(&self, tile: [usize; 2]) -> Colour {
        hue(Plan::new(self).seed, USizeVec2::from(tile).as_ivec2())
    }
}
