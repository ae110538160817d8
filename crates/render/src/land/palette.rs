//! The colours of each kind of country.

use glam::Vec3;

use crate::Colour;

/// A kind of country: its sky, its ground and its plants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Climate {
    /// Green hills and round trees, on a fine afternoon.
    Meadow,
    /// Teal moss and giant fungi, in a green mist.
    Forest,
    /// Dunes, banded mesas and cacti.
    Desert,
    /// Snow and firs, under a cold, thin sky.
    Tundra,
    /// Ash and burnt trees, beside lava.
    Volcanic,
}

/// The colours that a building's pieces can have.
pub const PAINTS: [Colour; 8] = [
    hex(0xe6dcc6),
    hex(0xb0804f),
    hex(0xc4513d),
    hex(0xe8b648),
    hex(0x66a05a),
    hex(0x4a8fc4),
    hex(0x9169b8),
    hex(0x565c6a),
];

pub(super) const fn hex(rgb: u32) -> Colour {
    Vec3::new((rgb >> 16) as f32 / 255.0, (rgb >> 8 & 255) as f32 / 255.0, (rgb & 255) as f32 / 255.0)
}

/// From 0 at `low` to 1 at `high`, with no kink.
pub(super) fn ease(low: f32, high: f32, value: f32) -> f32 {
    let share = ((value - low) / (high - low)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The air, in linear light.
pub(super) struct Air {
    pub(super) zenith: [f32; 3],
    pub(super) horizon: [f32; 3],
    /// What is added toward the sun.
    pub(super) glare: [f32; 3],
    pub(super) sunlight: [f32; 3],
    /// The light from above, and from the ground.
    pub(super) skylight: [f32; 3],
    pub(super) bounce: [f32; 3],
    pub(super) cloud: [f32; 3],
    /// How much of the sky has clouds, from 0 to 1.
    pub(super) overcast: f32,
    /// The metres at which haze hides half of a thing.
    pub(super) clearness: f32,
}

pub(super) struct Palette {
    pub(super) air: Air,
    pub(super) shore: Colour,
    /// The lowland's, which lie in patches.
    pub(super) turf: [Colour; 3],
    pub(super) upland: Colour,
    pub(super) peak: Colour,
    /// The heights at which the upland and the peaks begin.
    pub(super) lines: [f32; 2],
    pub(super) rock: Colour,
    /// Shallow, and deep.
    pub(super) sea: [Colour; 2],
    pub(super) bark: Colour,
    pub(super) leaves: [Colour; 3],
    pub(super) flowers: [Colour; 3],
}

impl Climate {
    /// The colour of level ground at a height, or of the sea over it. It suits a map.
    pub fn ground(self, height: f32) -> Colour {
        let palette = self.palette();
        if height < 0.0 { palette.sea_over(height) } else { palette.by_height(palette.turf[0], height) }
    }

    pub(super) fn palette(self) -> &'static Palette {
        &PALETTES[self as usize]
    }
}

impl Palette {
    pub(super) fn by_height(&self, turf: Colour, height: f32) -> Colour {
        let [upland, peak] = self.lines;
        (self.shore.lerp(turf, ease(0.9, 2.6, height)))
            .lerp(self.upland, ease(upland - 14.0, upland + 14.0, height))
            .lerp(self.peak, ease(peak - 5.0, peak + 5.0, height))
    }

    pub(super) fn sea_over(&self, bed: f32) -> Colour {
        self.sea[0].lerp(self.sea[1], ease(0.0, 7.0, -bed))
    }
}

const PALETTES: [Palette; 5] = [
    Palette {
        air: Air {
            zenith: [0.03, 0.13, 0.48],
            horizon: [0.42, 0.62, 0.86],
            glare: [0.85, 0.72, 0.3],
            sunlight: [2.0, 1.62, 1.1],
            skylight: [0.42, 0.55, 0.78],
            bounce: [0.55, 0.5, 0.34],
            cloud: [2.3, 2.05, 1.8],
            overcast: 0.46,
            clearness: 900.0,
        },
        shore: hex(0xd8c794),
        turf: [hex(0x6c9448), hex(0x939e4e), hex(0x50804a)],
        upland: hex(0x7d8d52),
        peak: hex(0xe4e8ee),
        lines: [52.0, 84.0],
        rock: hex(0x8d8a88),
        sea: [hex(0x4cb8b0), hex(0x175a92)],
        bark: hex(0x70523a),
        leaves: [hex(0x5f9c3e), hex(0x3a7c48), hex(0xd99a3a)],
        flowers: [hex(0xfff4dc), hex(0xffcf3c), hex(0xe8586a)],
    },
    Palette {
        air: Air {
            zenith: [0.015, 0.075, 0.17],
            horizon: [0.17, 0.47, 0.42],
            glare: [0.8, 0.95, 0.15],
            sunlight: [1.65, 1.5, 0.95],
            skylight: [0.42, 0.55, 0.72],
            bounce: [0.34, 0.4, 0.48],
            cloud: [0.95, 1.4, 0.95],
            overcast: 0.4,
            clearness: 380.0,
        },
        shore: hex(0x8c8a6c),
        turf: [hex(0x357c68), hex(0x5a9458), hex(0x335c74)],
        upland: hex(0x5e5288),
        peak: hex(0x9a80b0),
        lines: [44.0, 74.0],
        rock: hex(0x626880),
        sea: [hex(0x3cc09c), hex(0x14485c)],
        bark: hex(0xb8aea8),
        leaves: [hex(0xb8448c), hex(0x6c4cb8), hex(0xe0783c)],
        flowers: [hex(0x58f0e0), hex(0xff80d0), hex(0xc8ff70)],
    },
    Palette {
        air: Air {
            zenith: [0.035, 0.16, 0.33],
            horizon: [0.92, 0.6, 0.36],
            glare: [0.9, 0.45, 0.1],
            sunlight: [2.0, 1.55, 1.08],
            skylight: [0.38, 0.43, 0.62],
            bounce: [0.68, 0.44, 0.28],
            cloud: [2.1, 1.5, 1.1],
            overcast: 0.28,
            clearness: 950.0,
        },
        shore: hex(0xe2cfa2),
        turf: [hex(0xd4a05e), hex(0xe0b878), hex(0xc4824c)],
        upland: hex(0xc07848),
        peak: hex(0xd49860),
        lines: [36.0, 60.0],
        rock: hex(0xb0603e),
        sea: [hex(0x4cd0bc), hex(0x14708c)],
        bark: hex(0x8a6a48),
        leaves: [hex(0x58905a), hex(0x7c9c50), hex(0x4c8478)],
        flowers: [hex(0xff5c7c), hex(0xffd860), hex(0xff9048)],
    },
    Palette {
        air: Air {
            zenith: [0.012, 0.035, 0.17],
            horizon: [0.42, 0.44, 0.72],
            glare: [0.95, 0.42, 0.2],
            sunlight: [2.1, 1.6, 1.15],
            skylight: [0.25, 0.39, 0.68],
            bounce: [0.46, 0.5, 0.62],
            cloud: [1.7, 1.25, 1.25],
            overcast: 0.36,
            clearness: 750.0,
        },
        shore: hex(0x9cb8c8),
        turf: [hex(0xdce6f0), hex(0xeef2f6), hex(0xbcd0e4)],
        upland: hex(0xd8e2f0),
        peak: hex(0xf6f8fc),
        lines: [50.0, 90.0],
        rock: hex(0x626c84),
        sea: [hex(0x74c4d8), hex(0x143c68)],
        bark: hex(0x58443c),
        leaves: [hex(0x2c6860), hex(0x2a5468), hex(0x447860)],
        flowers: [hex(0xe04848), hex(0x90d8ff), hex(0xb8a070)],
    },
    Palette {
        air: Air {
            zenith: [0.025, 0.012, 0.045],
            horizon: [0.46, 0.115, 0.05],
            glare: [0.9, 0.3, 0.04],
            sunlight: [2.1, 1.25, 0.78],
            skylight: [0.42, 0.36, 0.56],
            bounce: [0.8, 0.28, 0.13],
            cloud: [0.7, 0.2, 0.08],
            overcast: 0.5,
            clearness: 620.0,
        },
        shore: hex(0x34262a),
        turf: [hex(0x574f56), hex(0x74666a), hex(0x6a4440)],
        upland: hex(0x463c44),
        peak: hex(0x8a8084),
        lines: [40.0, 88.0],
        rock: hex(0x423c48),
        sea: [hex(0xff5410), hex(0xf0380c)],
        bark: hex(0x342c30),
        leaves: [hex(0xff7020), hex(0xe03c20), hex(0xffb038)],
        flowers: [hex(0xff8028), hex(0xffc040), hex(0xff4828)],
    },
];
