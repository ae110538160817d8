//! Numbers that follow from a few keys, with no generator to keep.

/// A short stream of pseudo-random numbers named by its keys (SplitMix64).
///
/// It costs a few multiplications to make, so a point's position can be worked out wherever it is needed.
#[derive(Clone, Debug)]
pub struct Draw(u64);

impl Draw {
    /// The stream that these keys name.
    pub fn new(keys: &[u64]) -> Self {
        let mut draw = Self(0);
        for key in keys {
            draw.0 = draw.bits() ^ key;
        }
        draw
    }

    /// The next 64 bits.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    /// A number from 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    /// A number from `low` to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// An index into a list of that length, which must not be empty.
    pub fn below(&mut self, length: usize) -> usize {
        (self.bits() % length as u64) as usize
    }

    /// A direction, uniform over the sphere.
    pub fn direction(&mut self) -> glam::Vec3 {
        let y = self.between(-1.0, 1.0);
        let (sin, cos) = libm::sincosf(self.between(0.0, std::f32::consts::TAU));
        let flat = (1.0 - y * y).sqrt();
        glam::Vec3::new(flat * cos, y, flat * sin)
    }
}
