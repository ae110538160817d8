//! Upgrade points and shield regenerators: their ids, and the positions that follow from them.

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Cell;
use crate::{Draw, Position};

pub(super) const REGENERATORS_PER_CELL: u8 = 2;

/// What a point does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PointKind {
    /// Teams capture it, and holding it raises their level and score.
    Upgrade,
    /// It heals any ship inside it.
    Regenerator,
}

impl PointKind {
    /// How near its centre a ship must be to count as at the point, in metres.
    pub const fn radius(self) -> f32 {
        match self {
            Self::Upgrade => 120.0,
            Self::Regenerator => 60.0,
        }
    }
}

/// A point's name. From the low end its bits hold the kind (4), the index in the cell (4), and the cell's
/// X and Z (24 each, two's complement).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PointId(u64);

impl PointId {
    pub(super) fn new(cell: Cell, index: u8, kind: PointKind) -> Self {
        let axis = |index: i32| index as u64 & 0xff_ffff;
        Self(kind as u64 | u64::from(index) << 4 | axis(cell.x) << 8 | axis(cell.z) << 32)
    }

    /// The id with these bits. [`Belt::has`](super::Belt::has) says whether it names a real point.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The id as a number, of which the top 8 bits are 0 for every real point.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The cell that the point is in.
    pub fn cell(self) -> Cell {
        let axis = |shift: u32| ((self.0 >> shift) as i32) << 8 >> 8;
        Cell { x: axis(8), z: axis(32) }
    }

    /// Which of the cell's points of this kind it is.
    pub fn index(self) -> u8 {
        (self.0 >> 4) as u8 & 15
    }

    /// What the point does.
    pub fn kind(self) -> PointKind {
        if self.0 & 15 == 0 { PointKind::Upgrade } else { PointKind::Regenerator }
    }

    /// Opposite cells mirror each other's points, so that neither side of the belt is the better one.
    pub(super) fn position(self, seed: u64) -> Position {
        let cell = self.cell();
        let opposite = Cell { x: -cell.x, z: -cell.z };
        let (model, mirror) = if cell < opposite { (opposite, -1.0) } else { (cell, 1.0) };
        let mut draw = Draw::new(&[seed, model.x as u64, model.z as u64]);
        let stray = if cell == opposite { 0.0 } else { 280.0 };
        let mut offset =
            Vec3::new(draw.between(-1.0, 1.0), draw.between(-0.4, 0.4), draw.between(-1.0, 1.0)) * stray;
        if self.kind() == PointKind::Regenerator {
            // Too far from the upgrade point to defend it from inside, and one on each side of it.
            let (sin, cos) = libm::sincosf(draw.between(0.0, TAU) + PI * f32::from(self.index()));
            let reach = draw.between(520.0, 640.0);
            offset += Vec3::new(cos * reach, draw.between(-120.0, 120.0), sin * reach);
        }
        cell.centre() + offset * Vec3::new(mirror, 1.0, mirror)
    }
}
