//! The belt's grid, and the order in which its cells get upgrade points.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::Position;

/// One square of the belt's grid. Cell (0, 0) is centred on the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cell {
    /// The index along X.
    pub x: i32,
    /// The index along Z.
    pub z: i32,
}

const SIDE_UNITS: i64 = Cell::SIDE as i64 * Position::UNITS_PER_METRE;

impl Cell {
    /// A cell's side in metres. Sight may reach this far, since a viewer holds one cell in each direction.
    pub const SIDE: f32 = 2000.0;
    /// Indices stop here, 16 million km out, so that a point's id can hold them.
    pub(super) const LIMIT: i32 = (1 << 23) - 4;

    /// The cell that holds a position.
    #[inline]
    pub fn of(position: Position) -> Self {
        let [x, _, z] = position.units();
        let limit = i64::from(Self::LIMIT);
        let index = |units: i64| {
            units.saturating_add(SIDE_UNITS / 2).div_euclid(SIDE_UNITS).clamp(-limit, limit) as i32
        };
        Self { x: index(x), z: index(z) }
    }

    /// The cells that a square of `range` metres each way around `centre` touches.
    pub fn near(centre: Position, range: f32) -> impl Iterator<Item = Self> {
        let (low, high) = (Self::of(centre + Vec3::splat(-range)), Self::of(centre + Vec3::splat(range)));
        (low.z..=high.z).flat_map(move |z| (low.x..=high.x).map(move |x| Self { x, z }))
    }

    /// The cells within `reach` of this one each way, row by row, as far as the grid goes.
    pub fn around(self, reach: i32) -> impl Iterator<Item = Self> {
        let span = move |index: i32| {
            index.saturating_sub(reach).max(-Self::LIMIT)..=index.saturating_add(reach).min(Self::LIMIT)
        };
        span(self.z).flat_map(move |z| span(self.x).map(move |x| Self { x, z }))
    }

    /// The cell's centre, in the plane of the belt.
    #[inline]
    pub fn centre(self) -> Position {
        Position::from_units([i64::from(self.x) * SIDE_UNITS, 0, i64::from(self.z) * SIDE_UNITS])
    }

    /// The corner toward +X and +Z. Corners are kept clear of asteroids, for ships to start at.
    pub fn corner(self) -> Position {
        self.centre() + Vec3::new(Self::SIDE / 2.0, 0.0, Self::SIDE / 2.0)
    }

    /// The cell's place in an outward order: the origin, then ring by ring in opposite pairs, those nearest
    /// the axes first. So the first `n` cells, for odd `n`, are a compact shape that is symmetric about the origin.
    pub fn rank(self) -> u64 {
        let (x, z) = (i64::from(self.x), i64::from(self.z));
        let ring = x.abs().max(z.abs());
        if ring == 0 {
            return 0;
        }
        let on_z = z.abs() > x.abs();
        let (major, minor) = if on_z { (z, x) } else { (x, z) };
        let minor = minor * major.signum();
        let pair = match minor.abs() {
            0 => i64::from(on_z),
            off => 4 * off - 2 + 2 * i64::from(on_z) + i64::from(minor < 0),
        };
        ((2 * ring - 1).pow(2) + 2 * pair + i64::from(major < 0)) as u64
    }

    /// The inverse of [`Self::rank`].
    pub(super) fn of_rank(rank: u64) -> Self {
        if rank == 0 {
            return Self { x: 0, z: 0 };
        }
        let ring = rank.isqrt().div_ceil(2) as i64;
        let in_ring = rank as i64 - (2 * ring - 1).pow(2);
        let (pair, sign) = (in_ring / 2, 1 - 2 * (in_ring % 2));
        let (on_z, minor) = match (pair + 2) / 4 {
            0 => (pair == 1, 0),
            off => ((pair + 2) & 2 != 0, off * (1 - 2 * (pair % 2))),
        };
        let (major, minor) = ((ring * sign) as i32, (minor * sign) as i32);
        if on_z { Self { x: minor, z: major } } else { Self { x: major, z: minor } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_number_every_cell_once_in_opposite_pairs() {
        for rank in (0..441).chain(400_000_000..400_000_100) {
            let cell = Cell::of_rank(rank);
            assert_eq!(cell.rank(), rank, "{cell:?}");
            if rank % 2 == 1 {
                assert_eq!(Cell::of_rank(rank + 1), Cell { x: -cell.x, z: -cell.z });
            }
        }
        assert!((0..441).map(Cell::of_rank).all(|cell| cell.x.abs() <= 10 && cell.z.abs() <= 10));
    }

    #[test]
    fn a_cell_reaches_half_its_side_from_its_centre() {
        assert_eq!(Cell::of(Position::from_metres(999, 5000, -1000)), Cell { x: 0, z: 0 });
        assert_eq!(Cell::of(Position::from_metres(1000, 0, -1001)), Cell { x: 1, z: -1 });
    }
}
