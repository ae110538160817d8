//! The inside of a mined-out asteroid: a square grid of tiles between a flat floor and a flat ceiling.
//!
//! The middle of the grid, half way up, is the origin.

mod dig;
mod routes;
mod sweep;

use std::fmt::{self, Write};
use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::Vec3;
pub use routes::Routes;

use crate::Position;

/// A tile's place in the grid. It may be outside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tile {
    /// The index along X, which is a printed map's column.
    pub x: i32,
    /// The index along Z, which is its line.
    pub z: i32,
}

impl Tile {
    /// The four that share a side with it.
    pub fn beside(self) -> [Self; 4] {
        [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(x, z)| Self { x: self.x + x, z: self.z + z })
    }
}

/// One cavern. Clones are cheap.
///
/// It displays as its map: `@` is the boundary, `%` a wall, `#` unused rock and `.` open.
#[derive(Clone, Debug)]
pub struct Cavern {
    seed: u64,
    side: u8,
    open: Arc<[bool]>,
}

impl Cavern {
    /// A tile's side, in metres.
    pub const TILE: f32 = 36.0;
    /// Metres from the floor to the ceiling.
    pub const HEIGHT: f32 = 36.0;
    /// How many tiles a side can have, the boundary included. Sight must reach along the longest corridor.
    pub const SIDES: RangeInclusive<u8> = 9..=55;

    /// The cavern of this seed, with the nearest side that is allowed.
    pub fn new(seed: u64, side: u8) -> Self {
        let side = side.clamp(*Self::SIDES.start(), *Self::SIDES.end());
        Self { seed, side, open: dig::dig(seed, side.into()).into() }
    }

    /// The side at which so many pilots meet often, but not all at once.
    pub fn side_for(pilots: u32) -> u8 {
        2 * (18 + 19 * pilots.clamp(2, 64) / 2).isqrt() as u8 + 1
    }

    /// The seed that it follows from, with its side.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Tiles along each side.
    pub fn side(&self) -> u8 {
        self.side
    }

    /// Whether each tile is open, line by line.
    pub fn tiles(&self) -> &Arc<[bool]> {
        &self.open
    }

    /// Whether a ship can fly there. All that is outside the grid is rock.
    #[inline]
    pub fn is_open(&self, tile: Tile) -> bool {
        self.index(tile).is_some_and(|index| self.open[index])
    }

    /// The open tiles, line by line.
    pub fn open_tiles(&self) -> impl Iterator<Item = Tile> {
        let side = i32::from(self.side);
        (0..side * side)
            .map(move |index| Tile { x: index % side, z: index / side })
            .filter(|&tile| self.is_open(tile))
    }

    /// The grid's corner toward −X and −Z, on the floor.
    pub fn corner(&self) -> Position {
        let half = f32::from(self.side) * Self::TILE / 2.0;
        Position::ORIGIN + -Vec3::new(half, Self::HEIGHT / 2.0, half)
    }

    /// The middle of a tile, half way up.
    pub fn centre(&self, tile: Tile) -> Position {
        let middle = |index: i32| (index as f32 + 0.5) * Self::TILE;
        self.corner() + Vec3::new(middle(tile.x), Self::HEIGHT / 2.0, middle(tile.z))
    }

    /// The tile that a position is in, at whatever height.
    pub fn tile_at(&self, position: Position) -> Tile {
        let [x, _, z] = self.local(position).map(sweep::tile_index);
        Tile { x, z }
    }

    /// Whether a position is in the open, between the floor and the ceiling.
    pub fn contains(&self, position: Position) -> bool {
        self.is_open(self.tile_at(position))
            && (0.0..=f64::from(Self::HEIGHT)).contains(&self.local(position)[1])
    }

    /// Whether no rock lies between two places.
    pub fn sees(&self, from: Position, to: Position) -> bool {
        self.sweep(from, to - from, 0.0).is_none()
    }

    #[inline]
    fn index(&self, Tile { x, z }: Tile) -> Option<usize> {
        let side = i32::from(self.side);
        ((0..side).contains(&x) && (0..side).contains(&z)).then(|| (z * side + x) as usize)
    }

    /// Metres from the corner.
    #[inline]
    fn local(&self, position: Position) -> [f64; 3] {
        let ([x, y, z], half) = (position.metres(), f64::from(self.side) * f64::from(Self::TILE) / 2.0);
        [x + half, y + f64::from(Self::HEIGHT) / 2.0, z + half]
    }

    fn symbol(&self, tile: Tile) -> char {
        let edges = [0, i32::from(self.side) - 1];
        let mut around = (0..9).map(|at| Tile { x: tile.x + at % 3 - 1, z: tile.z + at / 3 - 1 });
        match () {
            () if edges.contains(&tile.x) || edges.contains(&tile.z) => '@',
            () if self.is_open(tile) => '.',
            () if around.any(|other| self.is_open(other)) => '%',
            () => '#',
        }
    }
}

impl PartialEq for Cavern {
    fn eq(&self, other: &Self) -> bool {
        (self.seed, self.side) == (other.seed, other.side)
    }
}

impl fmt::Display for Cavern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.side.into()).try_for_each(|z| {
            (0..self.side.into()).try_for_each(|x| f.write_char(self.symbol(Tile { x, z })))?;
            f.write_char('\n')
        })
    }
}
