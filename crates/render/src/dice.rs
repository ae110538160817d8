//! Repeatable randomness, which lets an effect be worked out from its seed and age alone.

use glam::Vec3;

/// Thousands are made in a frame and thrown a few times each, so it is a bare hash with no state to set up.
pub(crate) struct Dice(u32);

impl Dice {
    /// The throws for one `part` of a thing.
    pub(crate) fn new(seed: u32, part: u32) -> Self {
        Self(mix(seed).wrapping_add(part.wrapping_mul(0x632b_e5ab)))
    }

    /// From 0 to 1.
    pub(crate) fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        (mix(self.0) >> 8) as f32 / (1 << 24) as f32
    }

    pub(crate) fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.unit()
    }

    /// A point in the cube from -1 to 1.
    pub(crate) fn scatter(&mut self) -> Vec3 {
        Vec3::new(self.unit(), self.unit(), self.unit()) * 2.0 - 1.0
    }

    pub(crate) fn direction(&mut self) -> Vec3 {
        self.scatter().normalize_or(Vec3::X)
    }
}

fn mix(mut bits: u32) -> u32 {
    bits = (bits ^ bits >> 16).wrapping_mul(0x7feb_352d);
    bits = (bits ^ bits >> 15).wrapping_mul(0x846c_a68b);
    bits ^ bits >> 16
}
