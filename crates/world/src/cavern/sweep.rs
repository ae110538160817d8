//! Where a moving box first touches rock.
//!
//! The box's leading faces are followed from one line of tiles to the next, in the order in which they get there. The
//! tiles that it covers are kept as whole numbers, so no rounding lets it slip between two, at any speed.

use glam::Vec3;

use super::{Cavern, Tile};
use crate::{Contact, Position};

/// Metres that a box stops short of rock by, which is more than rounding can then take it on.
const SKIN: f64 = 0.01;
const TILE: f64 = Cavern::TILE as f64;

#[inline]
pub(super) fn tile_index(metres: f64) -> i32 {
    // Truncation is floor once the number is positive, and needs no call into the maths library.
    ((metres / TILE).clamp(-1.0, 1e3) + 1.0) as i32 - 1
}

/// The box along X or Z.
struct Extent {
    centre: f64,
    motion: f64,
    radius: f64,
    /// The first and last tile that it covers, or has covered.
    tiles: [i32; 2],
}

impl Extent {
    fn new(centre: f64, motion: f32, radius: f64) -> Self {
        let tiles = [centre - radius, centre + radius].map(tile_index);
        Self { centre, motion: motion.into(), radius, tiles }
    }

    /// The share of the motion after which it comes to another line of tiles.
    fn next(&self) -> f64 {
        let walls = [f64::from(self.tiles[0]) * TILE, f64::from(self.tiles[1] + 1) * TILE];
        reaching(self.centre, self.motion, self.radius, walls)
    }

    /// Takes that line in, and gives it.
    fn advance(&mut self) -> i32 {
        let end = &mut self.tiles[usize::from(self.motion > 0.0)];
        *end += if self.motion > 0.0 { 1 } else { -1 };
        *end
    }

    /// The tiles that it covers after a share of the motion. Only the trailing end is worked out afresh: at a corner,
    /// rounding could take back a line that the leading end has entered.
    fn covered(&self, share: f64) -> std::ops::RangeInclusive<i32> {
        let (centre, [first, last]) = (self.centre + self.motion * share, self.tiles);
        let trailing = tile_index(centre - (self.radius + SKIN) * if self.motion > 0.0 { 1.0 } else { -1.0 })
            .clamp(first, last);
        if self.motion > 0.0 { trailing..=last } else { first..=trailing }
    }
}

/// The share of a motion after which a box reaches one of the walls on either side of it.
fn reaching(centre: f64, motion: f64, radius: f64, [low, high]: [f64; 2]) -> f64 {
    let gap = if motion > 0.0 { high - centre } else { centre - low } - radius - SKIN;
    if motion.abs() > 0.0 { gap.max(0.0) / motion.abs() } else { f64::INFINITY }
}

impl Cavern {
    /// The first rock that a sphere touches on a straight move. The sphere counts as the upright box around it, so
    /// every normal lies along an axis. One whose centre starts in rock cannot move.
    pub fn sweep(&self, from: Position, motion: Vec3, radius: f32) -> Option<Contact> {
        if !self.contains(from) {
            return Some(Contact { fraction: 0.0, normal: Vec3::Y });
        }
        let ([x, y, z], radius) = (self.local(from), f64::from(radius));
        let (mut x, mut z) = (Extent::new(x, motion.x, radius), Extent::new(z, motion.z, radius));
        let level = reaching(y, motion.y.into(), radius, [0.0, Self::HEIGHT.into()]);
        let (share, axis) = loop {
            let (along_x, along_z) = (x.next(), z.next());
            if along_x.min(along_z) > level.min(1.0) {
                break (level, Vec3::Y);
            } else if along_x <= along_z {
                let x = x.advance();
                if !z.covered(along_x).all(|z| self.is_open(Tile { x, z })) {
                    break (along_x, Vec3::X);
                }
            } else {
                let z = z.advance();
                if !x.covered(along_z).all(|x| self.is_open(Tile { x, z })) {
                    break (along_z, Vec3::Z);
                }
            }
        };
        (share <= 1.0).then(|| Contact { fraction: share as f32, normal: -axis * motion.dot(axis).signum() })
    }
}
