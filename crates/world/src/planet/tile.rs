//! A planet's grid, and the sites on it that can be owned.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Planet, Spot, flat};

/// One square of a planet's grid. It has at most one site, in its middle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tile {
    /// The index along X, which is east.
    pub x: i8,
    /// The index along Z, which is south.
    pub z: i8,
}

impl Tile {
    /// A tile's side in metres.
    pub const SIDE: f32 = 64.0;
    /// The tile in the middle.
    pub const MIDDLE: Self = Self { x: 0, z: 0 };
    /// The greatest index.
    pub const LIMIT: i8 = 23;
    const ROW: usize = 2 * Self::LIMIT as usize + 1;
    pub(super) const COUNT: usize = Self::ROW * Self::ROW;

    /// The tile that a place is on.
    #[inline]
    pub fn of(place: Vec3) -> Self {
        // The shift makes the cast round down.
        let index = |metres: f32| ((metres / Self::SIDE + 128.5) as u8 ^ 0x80) as i8;
        Self { x: index(place.x), z: index(place.z) }
    }

    /// The tiles that a square of `range` metres each way around a place touches.
    #[inline]
    pub fn near(place: Vec3, range: f32) -> impl Iterator<Item = Self> {
        let (low, high) = (Self::of(place - range), Self::of(place + range));
        (low.z..=high.z).flat_map(move |z| (low.x..=high.x).map(move |x| Self { x, z }))
    }

    /// The tiles within `reach` of this one each way, row by row, as far as the grid goes.
    pub fn around(self, reach: i8) -> impl Iterator<Item = Self> {
        let span = move |index: i8| {
            index.saturating_sub(reach).max(-Self::LIMIT)..=index.saturating_add(reach).min(Self::LIMIT)
        };
        span(self.z).flat_map(move |z| span(self.x).map(move |x| Self { x, z }))
    }

    /// How many tiles apart two are, along the axis on which they are further apart.
    pub fn steps_to(self, other: Self) -> u8 {
        self.x.abs_diff(other.x).max(self.z.abs_diff(other.z))
    }

    /// Its middle, at the level of the sea.
    #[inline]
    pub fn centre(self) -> Vec3 {
        Vec3::new(self.x.into(), 0.0, self.z.into()) * Self::SIDE
    }

    /// Its north-west corner, at the level of the sea.
    #[inline]
    pub fn corner(self) -> Vec3 {
        self.centre() - Vec3::new(Self::SIDE / 2.0, 0.0, Self::SIDE / 2.0)
    }

    #[inline]
    pub(super) fn index(self) -> Option<usize> {
        let along =
            |index: i8| Some(index.wrapping_add(Self::LIMIT) as u8 as usize).filter(|&at| at < Self::ROW);
        Some(along(self.z)? * Self::ROW + along(self.x)?)
    }
}

/// A kind of land that the government grants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum SiteKind {
    /// A house plot.
    House,
    /// A larger claim, whose northmost row of cells has deposits.
    Claim,
}

impl SiteKind {
    /// The cells along a side.
    pub const fn cells(self) -> i8 {
        [6, 12][self as usize]
    }

    /// The storeys that it has room for. The last one's roof is at this level.
    pub const fn storeys(self) -> i8 {
        [3, 6][self as usize]
    }

    /// From the middle to the edge of the cells, in metres.
    pub const fn half(self) -> f32 {
        self.cells() as f32 * Spot::CELL / 2.0
    }
}

/// A level square that can be owned and built on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Site {
    /// Where.
    pub tile: Tile,
    /// What.
    pub kind: SiteKind,
    /// The height of its ground.
    pub level: f32,
}

impl Site {
    /// The border is so many metres beyond the cells, so that a wall on their edge is wholly inside it.
    pub const VERGE: f32 = 1.0;

    /// Sites touch only at corners, which leaves room for the slopes between their levels.
    pub(super) fn survey(planet: &Planet, tile: Tile) -> Option<Self> {
        let (mut draw, steps) = (planet.draw(tile, 2), tile.steps_to(Tile::MIDDLE));
        let is_beside_ruin = planet.ruins().any(|ruin| Tile::of(ruin.at).steps_to(tile) <= 1);
        if planet.id().is_capital() || steps == 0 || (tile.x + tile.z) % 2 != 0 || is_beside_ruin {
            return None;
        }
        let kind = if steps > 1 && draw.unit() < 0.3 { SiteKind::Claim } else { SiteKind::House };
        let level = planet.0.relief.level(flat(tile.centre()), kind.half())?;
        (steps == 1 || draw.unit() < 0.8).then_some(Self { tile, kind, level })
    }

    /// Its middle, on the ground.
    pub fn centre(&self) -> Vec3 {
        self.tile.centre().with_y(self.level)
    }

    /// The north-west corner of its cells, on the ground.
    pub fn origin(&self) -> Vec3 {
        self.centre() - Vec3::new(self.kind.half(), 0.0, self.kind.half())
    }

    /// From the middle to the border, in metres.
    pub fn border(&self) -> f32 {
        self.kind.half() + Self::VERGE
    }

    /// Whether a place is inside its border, at any height.
    pub fn holds(&self, place: Vec3) -> bool {
        flat(place - self.centre()).abs().max_element() <= self.border()
    }

    /// A place on its southern verge, where nothing can be built.
    pub fn gate(&self) -> Vec3 {
        self.centre() + Vec3::Z * (self.border() - 0.2)
    }
}
