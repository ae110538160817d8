//! The shape of an island, before any site is levelled.

use fastnoise_lite::{FastNoiseLite, FractalType};
use glam::Vec2;

use super::{Biome, PlanetId};
use crate::Draw;

pub(super) const SEA_BED: f32 = -14.0;
/// The height of the level ground in the middle.
const HAVEN_LEVEL: f32 = 14.0;

pub(super) struct Relief {
    biome: Biome,
    pub(super) haven: f32,
    broad: FastNoiseLite,
    hills: FastNoiseLite,
    ridges: FastNoiseLite,
    growth: FastNoiseLite,
}

impl Relief {
    pub(super) fn new(seed: u64, id: PlanetId) -> Self {
        let mut draw = Draw::new(&[seed, id.index() as u64]);
        let mut noise = |metres: f32, octaves, fractal| {
            let mut noise = FastNoiseLite::with_seed(draw.bits() as i32 >> 1);
            noise.set_frequency(Some(1.0 / metres));
            noise.set_fractal_type(Some(fractal));
            noise.set_fractal_octaves(Some(octaves));
            noise
        };
        Self {
            biome: id.biome(),
            haven: if id.is_capital() { 62.0 } else { 20.0 },
            broad: noise(1100.0, 2, FractalType::FBm),
            hills: noise(260.0, 4, FractalType::FBm),
            ridges: noise(620.0, 3, FractalType::Ridged),
            growth: noise(190.0, 2, FractalType::FBm),
        }
    }

    pub(super) fn height(&self, at: Vec2) -> f32 {
        let [broad, hills, ridges] =
            [&self.broad, &self.hills, &self.ridges].map(|noise| noise.get_noise_2d(at.x, at.y));
        let out = at.length();
        // Mountains keep away from the middle, so that a newcomer has a view of them and an easy walk.
        let peaks = ease(-0.05, 0.55, broad) * ease(140.0, 520.0, out) * (0.5 + 0.5 * ridges);
        let wild = match self.biome {
            Biome::Meadow => 16.0 + 14.0 * broad + 9.0 * hills + 95.0 * peaks * peaks,
            Biome::Forest => 14.0 + 16.0 * broad + 12.0 * hills + 70.0 * peaks * peaks,
            Biome::Desert => 16.0 + 8.0 * broad + 6.0 * hills + 46.0 * ease(0.3, 0.52, peaks),
            Biome::Tundra => 16.0 + 14.0 * broad + 8.0 * hills + 150.0 * peaks * peaks,
            Biome::Volcanic => 11.0 + 14.0 * broad + 11.0 * hills + 125.0 * peaks * peaks * peaks,
        };
        // No lake cuts the middle off.
        let wild = wild + (4.0 - wild).max(0.0) * (1.0 - ease(200.0, 400.0, out));
        let inland = HAVEN_LEVEL + (wild - HAVEN_LEVEL) * ease(self.haven + 6.0, self.haven + 110.0, out);
        inland + (SEA_BED - inland) * ease(1120.0, 1380.0, out + 90.0 * broad)
    }

    /// How thickly things grow, from 0 to 1.
    pub(super) fn growth(&self, at: Vec2) -> f32 {
        ease(-0.35, 0.45, self.growth.get_noise_2d(at.x, at.y))
    }

    /// The level of a square, unless it is too rough, too low or too high to be levelled.
    pub(super) fn level(&self, centre: Vec2, half: f32) -> Option<f32> {
        let middle = self.height(centre);
        let corners = [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)];
        let is_even =
            corners.iter().all(|&corner| (self.height(centre + corner * half) - middle).abs() < 6.0);
        (is_even && (3.0..60.0).contains(&middle)).then(|| libm::roundf(middle * 4.0) / 4.0)
    }
}

/// From 0 at `low` to 1 at `high`, with no kink.
pub(super) fn ease(low: f32, high: f32, value: f32) -> f32 {
    let share = ((value - low) / (high - low)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
