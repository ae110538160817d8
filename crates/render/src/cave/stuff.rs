//! What a cave is made of.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// The layers of the texture that `bake_cave.wgsl` paints. Each has a pattern, where a coat covers the ground.
#[derive(Clone, Copy)]
enum Grain {
    /// With veins.
    Rock,
    /// With puddles.
    Gravel,
    /// With slanting stripes.
    Panels,
    /// With slanting stripes along its two edges.
    Grating,
}

pub(super) const GRAINS: u32 = 4;
/// Metres that a layer spans. That of rock is not a tile's width, so that no two walls in a row are alike.
const SPANS: [f32; GRAINS as usize] = [47.0, 31.0, 12.0, 10.0];

/// Colours are linear.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Stuff {
    pub(super) albedo: Vec3,
    gloss: f32,
    coat: Vec3,
    grain: f32,
    glow: Vec3,
    /// How far the coat spreads, from 0 for nowhere to 1 for everywhere.
    pub(super) cover: f32,
}

const fn stuff(grain: Grain, albedo: [f32; 3], gloss: f32, coat: Vec3, cover: f32) -> Stuff {
    Stuff {
        albedo: Vec3::from_array(albedo),
        gloss,
        coat,
        grain: grain as u8 as f32,
        glow: Vec3::ZERO,
        cover,
    }
}

const FROST: Vec3 = Vec3::new(0.3, 0.52, 0.72);
const YELLOW: Vec3 = Vec3::new(0.75, 0.46, 0.03);

pub(super) const WALL: Stuff = stuff(Grain::Rock, [0.2, 0.165, 0.14], 0.3, FROST, 0.14);
pub(super) const ROOF: Stuff = stuff(Grain::Rock, [0.1, 0.11, 0.14], 0.35, FROST, 0.4);
pub(super) const GROUND: Stuff =
    stuff(Grain::Gravel, [0.3, 0.2, 0.115], 0.12, Vec3::new(0.07, 0.13, 0.19), 0.25);
pub(super) const ICE: Stuff = stuff(Grain::Rock, [0.0; 3], 1.0, Vec3::new(0.45, 0.66, 0.85), 1.2);
pub(super) const STEEL: Stuff = stuff(Grain::Panels, [0.24, 0.25, 0.28], 0.6, YELLOW, -0.2);
pub(super) const IRON: Stuff = stuff(Grain::Panels, [0.06, 0.06, 0.07], 0.5, YELLOW, -0.2);
pub(super) const RUST: Stuff = stuff(Grain::Panels, [0.36, 0.13, 0.05], 0.5, YELLOW, -0.2);
pub(super) const HAZARD: Stuff = stuff(Grain::Panels, [0.02; 3], 0.4, YELLOW, 0.5);
pub(super) const DECK: Stuff = stuff(Grain::Grating, [0.2, 0.2, 0.21], 0.6, YELLOW, 0.5);

impl Stuff {
    pub(super) fn glowing(self, glow: Vec3) -> Self {
        Self { glow, ..self }
    }

    pub(super) fn span(&self) -> f32 {
        SPANS[self.grain as usize]
    }
}
