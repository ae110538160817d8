//! Pieces that snap to a site's grid, and the room that each takes.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Shape, Site, Solid, Tile};

/// The pieces on one site.
pub type Building = BTreeMap<Spot, Piece>;
/// The buildings of a planet, or those of them that a player knows of.
pub type Buildings = Arc<BTreeMap<Tile, Arc<Building>>>;

/// One of four ways to turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Facing {
    /// Toward −Z.
    #[default]
    North,
    /// Toward +X.
    East,
    /// Toward +Z.
    South,
    /// Toward −X.
    West,
}

impl Facing {
    /// Clockwise, from the north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The unit vector.
    pub const fn vector(self) -> Vec3 {
        [Vec3::NEG_Z, Vec3::X, Vec3::Z, Vec3::NEG_X][self as usize]
    }

    /// The nearest to a direction.
    pub fn of(direction: Vec3) -> Self {
        let along = |facing: &Self| facing.vector().dot(direction);
        Self::ALL.into_iter().max_by(|a, b| along(a).total_cmp(&along(b))).unwrap_or_default()
    }

    /// The next one clockwise.
    pub const fn turned(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }
}

/// A part of a cell that holds one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Slot {
    /// Underfoot: a foundation, a floor or a roof.
    Floor,
    /// Its northern edge. The southern one is the next cell's northern.
    North,
    /// Its western edge. The eastern one is the next cell's western.
    West,
    /// On the floor: stairs or a chest.
    Middle,
    /// In a corner: a light.
    Corner,
}

/// A place for a piece. Cells count from a site's north-west corner, and any outside it can be named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Spot {
    /// The cell, eastward.
    pub x: i8,
    /// The cell, southward.
    pub z: i8,
    /// The storey, from 0 on the ground.
    pub level: i8,
    /// The part of the cell.
    pub slot: Slot,
}

impl Spot {
    /// A cell's side, in metres.
    pub const CELL: f32 = 4.0;
    /// From one floor to the next.
    pub const STOREY: f32 = 3.2;
    /// The thickness of a floor, which is also how far a foundation stands above the ground, and of a wall.
    pub const SLAB: f32 = 0.3;

    /// The spot of that slot in the cell and storey that a place is in.
    pub fn at(site: &Site, place: Vec3, slot: Slot) -> Self {
        let along = (place - site.origin()) / Vec3::new(Self::CELL, Self::STOREY, Self::CELL);
        let [x, level, z] = along.to_array().map(|cells| libm::floorf(cells) as i8);
        Self { x, z, level, slot }
    }

    /// The spot on one edge of this one's cell.
    pub fn edge(self, side: Facing) -> Self {
        match side {
            Facing::North => Self { slot: Slot::North, ..self },
            Facing::East => Self { x: self.x.saturating_add(1), slot: Slot::West, ..self },
            Facing::South => Self { z: self.z.saturating_add(1), slot: Slot::North, ..self },
            Facing::West => Self { slot: Slot::West, ..self },
        }
    }

    /// The middle of its cell, or of its edge, at the height of the top of that storey's floor.
    pub fn anchor(self, site: &Site) -> Vec3 {
        let east = f32::from(self.x) + if self.slot == Slot::West { 0.0 } else { 0.5 };
        let south = f32::from(self.z) + if self.slot == Slot::North { 0.0 } else { 0.5 };
        let up = f32::from(self.level) * Self::STOREY + Self::SLAB;
        site.origin() + Vec3::new(east * Self::CELL, up, south * Self::CELL)
    }
}

/// A kind of piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PieceKind {
    /// A floor on the ground.
    Foundation,
    /// A plain wall.
    Wall,
    /// A wall with a glazed window.
    Window,
    /// A wall with a door.
    Door,
    /// An upper floor.
    Floor,
    /// A pitched roof over one cell. For the rules it is as flat as a floor.
    Roof,
    /// A flight to the next storey, rising the way that it faces.
    Stairs,
    /// A lamp on a post, in the corner to the right of the way that it faces.
    Light,
    /// A chest, against the edge that it faces.
    Chest,
}

impl PieceKind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Foundation,
        Self::Wall,
        Self::Window,
        Self::Door,
        Self::Floor,
        Self::Roof,
        Self::Stairs,
        Self::Light,
        Self::Chest,
    ];

    /// What it is called.
    pub const fn name(self) -> &'static str {
        ["Foundation", "Wall", "Window", "Door", "Floor", "Roof", "Stairs", "Light", "Chest"][self as usize]
    }

    /// The slots that it fits.
    pub const fn slots(self) -> &'static [Slot] {
        match self {
            Self::Foundation | Self::Floor | Self::Roof => &[Slot::Floor],
            Self::Wall | Self::Window | Self::Door => &[Slot::North, Slot::West],
            Self::Stairs | Self::Chest => &[Slot::Middle],
            Self::Light => &[Slot::Corner],
        }
    }
}

/// One piece of a building.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Piece {
    /// What it is.
    pub kind: PieceKind,
    /// How it is turned. A wall's spot settles that instead.
    pub facing: Facing,
    /// Its colour, below [`Self::PAINTS`].
    pub paint: u8,
    /// Whether a door is open.
    pub is_open: bool,
}

impl Piece {
    /// How many colours there are.
    pub const PAINTS: u8 = 8;
    /// The width and height of a door's opening.
    pub const DOORWAY: Vec2 = Vec2::new(1.7, 2.4);

    /// A piece, with any door closed.
    pub const fn new(kind: PieceKind, facing: Facing, paint: u8) -> Self {
        Self { kind, facing, paint: paint % Self::PAINTS, is_open: false }
    }

    /// The room that it takes at a spot.
    pub fn solids(self, spot: Spot, site: &Site) -> impl Iterator<Item = Solid> + use<> {
        let (anchor, edge, ahead) = (spot.anchor(site), Spot::CELL / 2.0, self.facing.vector());
        let along = if spot.slot == Slot::West { Vec3::Z } else { Vec3::X };
        // Half sizes along a direction and across it.
        let half = |direction: Vec3, with: f32, across: f32| {
            if direction.x != 0.0 { Vec2::new(with, across) } else { Vec2::new(across, with) }
        };
        // It reaches the top of the next floor, so there is no slit under a wall that stands on it.
        let wall = |shift: f32, length: f32, from: f32| {
            let foot = anchor + along * shift + Vec3::Y * from;
            Some(Solid::block(foot, half(along, length / 2.0, Spot::SLAB / 2.0), Spot::STOREY - from))
        };
        let one = |solid| [Some(solid), None, None];
        let solids = match self.kind {
            PieceKind::Foundation | PieceKind::Floor | PieceKind::Roof => {
                one(Solid::block(anchor - Vec3::Y * Spot::SLAB, Vec2::splat(edge), Spot::SLAB))
            }
            PieceKind::Door if self.is_open => {
                let post = edge - Self::DOORWAY.x / 2.0;
                let shift = edge - post / 2.0;
                [wall(-shift, post, 0.0), wall(shift, post, 0.0), wall(0.0, Self::DOORWAY.x, Self::DOORWAY.y)]
            }
            PieceKind::Wall | PieceKind::Window | PieceKind::Door => [wall(0.0, Spot::CELL, 0.0), None, None],
            PieceKind::Stairs => one(Solid {
                shape: Shape::Ramp(self.facing),
                ..Solid::block(anchor, half(ahead, edge, 1.2), Spot::STOREY)
            }),
            PieceKind::Light => one(Solid::block(
                anchor + (ahead + self.facing.turned().vector()) * 1.55,
                Vec2::splat(0.12),
                2.3,
            )),
            PieceKind::Chest => one(Solid::block(anchor + ahead * 1.3, half(ahead, 0.4, 0.7), 0.8)),
        };
        solids.into_iter().flatten()
    }
}

/// The pieces that may reach into the rectangle between two corners.
pub(super) fn pieces_in<'a>(
    building: &'a Building,
    site: &Site,
    [low, high]: [Vec3; 2],
) -> impl Iterator<Item = (Spot, Piece)> + use<'a> {
    let [low, high] = [low - Spot::SLAB, high + Spot::SLAB].map(|corner| Spot::at(site, corner, Slot::Floor));
    (low.x.max(0)..=high.x.min(site.kind.cells()))
        .flat_map(move |x| {
            let first = Spot { x, z: low.z, level: i8::MIN, slot: Slot::Floor };
            let column = building.range(first..).take_while(move |(spot, _)| spot.x == x && spot.z <= high.z);
            column.filter(move |(spot, _)| (low.level.saturating_sub(1)..=high.level).contains(&spot.level))
        })
        .map(|(&spot, &piece)| (spot, piece))
}
