//! The patterns that darken and lighten a surface, and the clouds. All of them tile.

use std::f32::consts::TAU;

use glam::Vec2;
use wgpu::util::DeviceExt;

use super::palette::ease;
use crate::Gpu;

const SIDE: usize = 256;
const CLOUD_SIDE: usize = 512;

/// A layer of the texture. `land.wgsl` knows `Water`, `Lava` and `Leaves` by their numbers, and lays the first five flat.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grain {
    Turf,
    Dunes,
    Ash,
    Water,
    Lava,
    Plain,
    Rock,
    Leaves,
    Planks,
    Bricks,
    Shingles,
    Paving,
    Plaster,
}

impl Grain {
    const ALL: [Self; 13] = {
        use Grain::*;
        [Turf, Dunes, Ash, Water, Lava, Plain, Rock, Leaves, Planks, Bricks, Shingles, Paving, Plaster]
    };

    /// The metres after which it repeats.
    pub(super) const fn metres(self) -> u8 {
        [9, 12, 10, 28, 36, 1, 9, 5, 4, 4, 4, 6, 6][self as usize]
    }

    /// How much lighter it is at a point of the unit square.
    fn at(self, at: Vec2) -> f32 {
        let mottle = |cells: u32| noise(at, [cells; 2]);
        match self {
            Self::Plain => 0.0,
            Self::Turf => {
                0.05 * mottle(5)
                    + 0.06 * ease(-0.1, 0.15, mottle(19) + 0.6 * mottle(47))
                    + 0.055 * mottle(110)
            }
            Self::Dunes => {
                let ripple = (at.y * 14.0 + at.x * 5.0 + 1.1 * mottle(5) + 0.25 * mottle(15)).rem_euclid(1.0);
                (ripple.min(3.0 - 3.0 * ripple) - 0.4) * (0.085 + 0.07 * mottle(3)) + 0.02 * mottle(120)
            }
            Self::Ash => {
                let (edge, tone) = cells(at + 0.008 * mottle(30), 9);
                0.1 * tone - (0.2 + 0.2 * mottle(4)) * (1.0 - ease(0.0, 0.09, edge)) + 0.06 * mottle(90)
            }
            Self::Water => {
                0.04 * mottle(6) + 0.13 * ease(0.35, 0.6, noise(at, [14, 34]) * 0.7 + 0.4 * mottle(23))
            }
            Self::Lava => {
                let (edge, tone) = cells(at + 0.012 * mottle(18), 8);
                0.3 - 0.85 * ease(0.02, 0.24 + 0.25 * tone, edge) + 0.08 * mottle(50)
            }
            Self::Rock => {
                let (edge, tone) = cells(at + 0.012 * mottle(20), 6);
                0.11 * tone + 0.06 * noise(at, [4, 26]) + 0.04 * mottle(70)
                    - 0.1 * (1.0 - ease(0.0, 0.05, edge))
            }
            Self::Leaves => {
                let (edge, tone) = cells(at + 0.008 * mottle(40), 18);
                0.26 * tone + 0.06 * ease(0.0, 0.4, edge) + 0.07 * mottle(5)
            }
            Self::Planks => {
                let (edge, tone, _) = courses(at, [2, 12], 0.37);
                0.1 * tone + 0.035 * noise(at, [6, 120]) - 0.24 * (1.0 - ease(0.3, 1.5, edge))
            }
            Self::Bricks => {
                let (edge, tone, up) = courses(at, [6, 12], 0.5);
                0.15 * tone + 0.05 * up + 0.035 * mottle(60) - 0.22 * (1.0 - ease(0.4, 2.0, edge))
            }
            Self::Shingles => {
                let (edge, tone, up) = courses(at, [10, 8], 0.5);
                0.15 * tone - 0.26 * up * up - 0.12 * (1.0 - ease(0.3, 1.6, edge))
            }
            Self::Paving => {
                let (edge, tone) = cells(at, 9);
                0.13 * tone + 0.025 * mottle(70) - 0.2 * (1.0 - ease(0.02, 0.1, edge))
            }
            Self::Plaster => 0.025 * mottle(6) + 0.02 * mottle(25) + 0.015 * mottle(90),
        }
    }
}

/// From -0.5 to 0.5.
fn lot(x: u32, y: u32, salt: u32) -> f32 {
    let mut bits = x.wrapping_mul(0x8da6_b343) ^ y.wrapping_mul(0xd816_3841) ^ salt.wrapping_mul(0xcb1a_b31f);
    bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    ((bits ^ bits >> 13).wrapping_mul(0x297a_2d39) >> 8) as f32 / (1 << 24) as f32 - 0.5
}

/// Value noise from -1 to 1, with so many cells across and down each unit square.
pub(super) fn noise(at: Vec2, [across, down]: [u32; 2]) -> f32 {
    // The shift makes the casts round down.
    let (x, y) = ((at.x + 4.0) * across as f32, (at.y + 4.0) * down as f32);
    let (column, row) = (x as u16 as u32, y as u16 as u32);
    let (east, south) = (ease(0.0, 1.0, x - column as f32), ease(0.0, 1.0, y - row as f32));
    let line = |row: u32| {
        lot(column % across, row % down, across) * (1.0 - east)
            + lot((column + 1) % across, row % down, across) * east
    };
    2.0 * (line(row) * (1.0 - south) + line(row + 1) * south)
}

/// For a mosaic: how far a point is from its stone's edge, in cells, and the stone's tone.
fn cells(at: Vec2, count: u32) -> (f32, f32) {
    let point = (at + 2.0) * count as f32;
    let (mut nearest, mut second, mut tone) = (9.0f32, 9.0f32, 0.0);
    for neighbour in 0..9 {
        let (x, y) = (point.x as u32 + neighbour % 3 - 1, point.y as u32 + neighbour / 3 - 1);
        let lot = |salt| lot(x % count, y % count, salt);
        let apart =
            point.distance_squared(Vec2::new(x as f32 + 0.5 + 0.8 * lot(1), y as f32 + 0.5 + 0.8 * lot(2)));
        second = second.min(apart.max(nearest));
        if apart < nearest {
            (nearest, tone) = (apart, lot(3));
        }
    }
    (second.sqrt() - nearest.sqrt(), tone)
}

/// For staggered rows: the texels to a joint, the brick's tone, and how far up the brick a point is.
fn courses(at: Vec2, [across, rows]: [u32; 2], stagger: f32) -> (f32, f32, f32) {
    let y = at.y * rows as f32;
    let x = at.x * across as f32 + (y as u32) as f32 * stagger;
    let joint = |along: f32, count: u32| (0.5 - (along.fract() - 0.5).abs()) * SIDE as f32 / count as f32;
    (joint(x, across).min(joint(y, rows)), lot(x as u32 % across, y as u32, rows), y.fract())
}

fn sample(side: usize, value: impl Fn(Vec2) -> f32) -> Vec<f32> {
    let point =
        |index: usize| Vec2::new((index % side) as f32 + 0.5, (index / side) as f32 + 0.5) / side as f32;
    (0..side * side).map(|index| value(point(index))).collect()
}

/// Each level of a square picture, down to one texel.
fn levels(first: Vec<f32>) -> impl Iterator<Item = Vec<f32>> {
    std::iter::successors(Some(first), |last| {
        let side = last.len().isqrt();
        let mean = |index: usize| {
            let corner = index / (side / 2) * 2 * side + index % (side / 2) * 2;
            (last[corner] + last[corner + 1] + last[corner + side] + last[corner + side + 1]) / 4.0
        };
        (side > 1).then(|| (0..last.len() / 4).map(mean).collect())
    })
}

fn texture(
    gpu: &Gpu,
    [side, layers]: [usize; 2],
    format: wgpu::TextureFormat,
    bytes: &[u8],
) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: Some("grain"),
        size: wgpu::Extent3d {
            width: side as u32,
            height: side as u32,
            depth_or_array_layers: layers as u32,
        },
        mip_level_count: side.ilog2() + 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let order = wgpu::util::TextureDataOrder::LayerMajor;
    gpu.device
        .create_texture_with_data(&gpu.queue, &descriptor, order, bytes)
        .create_view(&Default::default())
}

/// Every grain. Each is a half on average, so that it fades away with distance.
pub(super) fn grains(gpu: &Gpu) -> wgpu::TextureView {
    let mut bytes = Vec::new();
    for grain in Grain::ALL {
        let first = sample(SIDE, |at| grain.at(at));
        let mean = first.iter().sum::<f32>() / first.len() as f32;
        levels(first)
            .for_each(|level| bytes.extend(level.iter().map(|value| ((value - mean) * 255.0 + 128.0) as u8)));
    }
    texture(gpu, [SIDE, Grain::ALL.len()], wgpu::TextureFormat::R8Unorm, &bytes)
}

/// The clouds' thickness, and how much sun gets through to each part.
pub(super) fn clouds(gpu: &Gpu, sunward: Vec2) -> wgpu::TextureView {
    let thickness = sample(CLOUD_SIDE, |at| {
        let at = at + 0.006 * Vec2::new((at.y * TAU * 7.0).sin(), (at.x * TAU * 5.0).sin());
        let billows = [(17, 0.17), (37, 0.1), (79, 0.05), (163, 0.025)];
        let billows = billows.map(|(cells, weight)| weight * (noise(at, [cells; 2]).abs() - 0.37));
        0.5 + 0.16 * noise(at, [4; 2]) + 0.2 * noise(at, [9; 2]) + billows.iter().sum::<f32>()
    });
    let lit = sample(CLOUD_SIDE, |at| {
        let toward = |texels: f32| {
            let texel = ((at + 1.0) * CLOUD_SIDE as f32 + sunward * texels).as_usizevec2() % CLOUD_SIDE;
            thickness[texel.y * CLOUD_SIDE + texel.x]
        };
        0.62 + 2.0 * (toward(0.0) - toward(3.0)) + 1.6 * (toward(0.0) - toward(9.0))
    });
    let texels = levels(thickness).flatten().zip(levels(lit).flatten());
    let bytes: Vec<_> =
        texels.flat_map(|(thick, lit)| [(thick * 255.0) as u8, (lit * 255.0) as u8]).collect();
    texture(gpu, [CLOUD_SIDE, 1], wgpu::TextureFormat::Rg8Unorm, &bytes)
}
