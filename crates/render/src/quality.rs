//! The presets.

use crate::pipeline::{DISPLAY_FORMAT, HDR_FORMAT};

/// How much work to spend on a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Quality {
    /// For software rendering.
    Low,
    /// For integrated graphics.
    Medium,
    /// For a graphics card.
    High,
}

impl Quality {
    /// Every preset, the cheapest first.
    pub const ALL: [Self; 3] = [Self::Low, Self::Medium, Self::High];

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        self.pick(["low", "medium", "high"])
    }

    /// The preset of this name, in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|quality| quality.name().eq_ignore_ascii_case(name))
    }

    pub(crate) fn preset(self) -> Preset {
        Preset {
            most_pixels: self.pick([1280.0 * 720.0, 1920.0 * 1080.0, f32::INFINITY]),
            samples: self.pick([1, 4, 4]),
            lamps: self.pick([6, 16, MOST_LAMPS]),
            is_fine: self != Self::Low,
            detail: self.pick([0.5, 1.0, 2.0]),
            sky_size: self.pick([1040, 1536, 2048]),
            rock_size: self.pick([496, 768, 1024]),
            wall_size: self.pick([512, 1024, 1024]),
            wall_steps: self.pick([6, 12, 16]),
            shadow_size: self.pick([1280, 2048, 4096]),
        }
    }

    /// Picks from a setting's values, in the order of [`Self::ALL`].
    fn pick<T: Copy>(self, values: [T; 3]) -> T {
        values[self as usize]
    }
}

/// The room for point lights in a frame's uniforms.
pub(crate) const MOST_LAMPS: usize = 32;

/// Everything that a [`Quality`] decides.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Preset {
    /// A larger target has its scene stretched from this many pixels.
    pub(crate) most_pixels: f32,
    /// For each pixel. With one, edges are smoothed afterwards.
    pub(crate) samples: u32,
    /// Point lights.
    pub(crate) lamps: usize,
    /// Whether the scene is kept as linear light, point lights are worked out for each pixel and not each vertex, rock
    /// has a second layer of grain, and bloom starts from half size and not a quarter.
    pub(crate) is_fine: bool,
    /// Multiplies a thing's size in pixels before its level of detail is picked.
    pub(crate) detail: f32,
    /// Texels along a face of each cube. Rows of a power of two would crowd one another out of a processor's cache.
    pub(crate) sky_size: u32,
    pub(crate) rock_size: u32,
    /// Texels along a cave's textures, and quads along each face of its tiles.
    pub(crate) wall_size: u32,
    pub(crate) wall_steps: u16,
    /// Texels along a planet's shadow map.
    pub(crate) shadow_size: u32,
}

impl Preset {
    /// Of the scene, and of what is laid over it.
    pub(crate) fn format(&self) -> wgpu::TextureFormat {
        if self.is_fine { HDR_FORMAT } else { DISPLAY_FORMAT }
    }

    pub(crate) fn mipmap_filter(&self) -> wgpu::MipmapFilterMode {
        if self.is_fine { wgpu::MipmapFilterMode::Linear } else { wgpu::MipmapFilterMode::Nearest }
    }
}
