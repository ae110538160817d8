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
    albedo: Vec3,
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

const FROST: Vec3 = Vec3::new(0.13, 0.33, 0.58);
const YELLOW: Vec3 = Vec3::new(0.5, 0.3, 0.025);

pub(super) const WALL: Stuff = stuff(Grain::Rock, [0.15, 0.125, 0.11], 0.4, FROST, 0.14);
pub(super) const ROOF: Stuff = stuff(Grain::Rock, [0.09, 0.095, 0.12], 0.4, FROST, 0.33);
pub(super) const GROUND: Stuff =
    stuff(Grain::Gravel, [0.19, 0.135, 0.085], 0.2, Vec3::new(0.04, 0.09, 0.16), 0.3);
pub(super) const ICE: Stuff = stuff(Grain::Rock, [0.0; 3], 1.0, Vec3::new(0.22, 0.45, 0.75), 1.2);
pub(super) const STEEL: Stuff = stuff(Grain::Panels, [0.15, 0.16, 0.185], 0.6, YELLOW, -0.2);
pub(super) const IRON: Stuff = stuff(Grain::Panels, [0.06, 0.06, 0.07], 0.5, YELLOW, -0.2);
pub(super) const RUST: Stuff = stuff(Grain::Panels, [0.2, 0.085, 0.04], 0.5, YELLOW, -0.2);
pub(super) const HAZARD: Stuff = stuff(Grain::Panels, [0.02; 3], 0.4, YELLOW, 0.5);
pub(super) const DECK: Stuff = stuff(Grain::Grating, [0.14, 0.14, 0.15], 0.6, YELLOW, 0.5);

impl Stuff {
    pub(super) fn glowing(self, glow: Vec3) -> Self {
        Self { glow, ..self }
    }

    pub(super) fn span(&self) -> f32 {
        SPANS[self.grain as usize]
    }
}
