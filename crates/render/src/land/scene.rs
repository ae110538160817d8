//! What there is to draw on a planet. Places are metres from the middle of its island, and the sea is at height 0.

use std::f32::consts::FRAC_PI_2;
use std::fmt::Debug;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};

use super::{Arms, Climate, Figure};
use crate::Colour;

/// A planet's surface, which takes the place of the asteroids.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Land {
    /// What never changes. Its meshes are kept for as long as it has the same address.
    pub island: Arc<Island>,
    /// Where the camera is.
    pub eye: Vec3,
    /// The props that have been picked, in order: each one's tile, and its index there.
    pub bare: Vec<([i32; 2], u8)>,
    /// The buildings. Each is baked once for as long as it has the same address.
    pub houses: Vec<Arc<[Piece]>>,
    /// The borders of the sites.
    pub borders: Vec<Border>,
    /// A piece that is about to be set down, and whether it may be.
    pub preview: Option<(Piece, bool)>,
    /// The least and greatest corners of something that is pointed at.
    pub highlight: Option<[Vec3; 2]>,
    /// What lies on the ground.
    pub loot: Vec<Loot>,
    /// People and creatures.
    pub figures: Vec<Figure>,
    /// Gunfire.
    pub shots: Vec<Shot>,
    /// Hits, chips and deaths.
    pub bursts: Vec<Burst>,
}

impl Land {
    /// An island with nobody on it.
    pub fn new(island: Arc<Island>, eye: Vec3) -> Self {
        let (bare, houses, borders, preview, highlight, loot, figures, shots, bursts) = Default::default();
        Self { island, eye, bare, houses, borders, preview, highlight, loot, figures, shots, bursts }
    }
}

/// All that follows from a planet's seed.
#[derive(Debug)]
pub struct Island {
    /// Its colours and plants.
    pub climate: Climate,
    /// Its hills.
    pub terrain: Box<dyn Terrain>,
    /// Its town, its pad and its ruins.
    pub structures: Vec<Structure>,
}

impl Island {
    /// A tile's side in metres. Tile `[0, 0]` is centred on the middle.
    pub const TILE: f32 = 64.0;
    /// There is only sea beyond so many metres from the middle, along either axis.
    pub const EXTENT: f32 = 1500.0;
}

/// The shape of an island. It is asked only about what comes into the picture.
pub trait Terrain: Debug + Send + Sync {
    /// The height under a place. Near the eye it is drawn exactly if it is flat across the triangles of a 4 m grid,
    /// whose squares are parted from north-west to south-east.
    fn height(&self, place: Vec3) -> f32;
    /// A cheaper height, for the distance.
    fn rough_height(&self, place: Vec3) -> f32;
    /// What stands on the tile with this X and Z.
    fn props(&self, tile: [i32; 2]) -> Vec<Prop>;
    /// Whether a place may be built on, so that nothing tall should grow there.
    fn is_cleared(&self, place: Vec3) -> bool;
}

/// A kind of [`Prop`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PropKind {
    /// A tree, a giant fungus or a cactus.
    Tree,
    /// A bush.
    Bush,
    /// A boulder.
    Rock,
    /// Dark rock with nuggets.
    Ore,
    /// Glowing crystals.
    Crystal,
}

/// A plant, a rock or a deposit.
#[derive(Clone, Copy, Debug)]
pub struct Prop {
    /// What it is.
    pub kind: PropKind,
    /// Its foot.
    pub at: Vec3,
    /// A multiple of the usual size.
    pub size: f32,
    /// Picks its shape and tint.
    pub seed: u32,
}

/// A kind of [`Structure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StructureKind {
    /// A round platform, with a ship beside it.
    Pad,
    /// A domed hall.
    Hall,
    /// A shop with a striped awning.
    Market,
    /// An office with a mast.
    Office,
    /// A forge with a chimney.
    Workshop,
    /// A cabin.
    Lodge,
    /// A home.
    Home,
    /// A fountain, in a paved square.
    Fountain,
    /// A notice board.
    Board,
    /// A street lamp.
    Lamp,
    /// A monolith.
    Ruin,
}

/// Something that was built before anyone came.
#[derive(Clone, Copy, Debug)]
pub struct Structure {
    /// What it is.
    pub kind: StructureKind,
    /// The middle of its foot.
    pub at: Vec3,
    /// The quarter turns, clockwise from the north, to the way that its front looks.
    pub turns: u8,
    /// Its width, its height up to the eaves, and its depth.
    pub size: Vec3,
}

/// A kind of [`Piece`]. Cells are 4 m across, and storeys 3.2 m high.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PieceKind {
    /// A stone floor.
    Foundation,
    /// A plain wall.
    Wall,
    /// A wall with a window.
    Window,
    /// A wall with a closed door.
    Door,
    /// A wall with an open door.
    OpenDoor,
    /// A wooden floor.
    Floor,
    /// A roof, which joins those beside it.
    Roof,
    /// Stairs that rise the way that they face.
    Stairs,
    /// A lamp in the corner ahead and to the right.
    Light,
    /// A chest against the edge ahead.
    Chest,
}

/// One piece of a building.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    /// What it is.
    pub kind: PieceKind,
    /// The middle of its cell, or of a wall's edge, at the top of the floor.
    pub at: Vec3,
    /// The quarter turns, clockwise from the north, to the way that it faces. A wall lies across that.
    pub turns: u8,
    /// Its colour.
    pub colour: Colour,
}

/// The frame of something whose front, at -Z, has been turned so many quarters.
pub(super) fn stance(at: Vec3, turns: u8) -> Affine3A {
    Affine3A::from_rotation_translation(Quat::from_rotation_y(-FRAC_PI_2 * f32::from(turns)), at)
}

/// The edge of a level, square site.
#[derive(Clone, Copy, Debug)]
pub struct Border {
    /// Its middle, on the ground.
    pub centre: Vec3,
    /// From there to its edge.
    pub half: f32,
    /// Its colour.
    pub colour: Colour,
    /// The cells along a side of a grid to show on it, or 0.
    pub cells: u8,
}

/// Something to pick up.
#[derive(Clone, Copy, Debug)]
pub struct Loot {
    /// The ground under it.
    pub at: Vec3,
    /// The colour of its glow.
    pub colour: Colour,
    /// The weapon that it is, if it is one.
    pub arms: Option<Arms>,
    /// Whether it is an item, and not a heap of some material.
    pub is_item: bool,
}

/// A bullet, or a creature's spit.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    /// Its front end.
    pub head: Vec3,
    /// The other end of its trail.
    pub tail: Vec3,
    /// Its radius.
    pub radius: f32,
    /// Its colour.
    pub colour: Colour,
}

/// What a [`Burst`] is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BurstKind {
    /// Where a shot or a blow landed.
    Sparks,
    /// Bits that fly from something that is gathered.
    Chips,
    /// Motes that rise where someone appeared, or a body faded.
    Motes,
}

/// Something sudden, at one moment of its life.
#[derive(Clone, Copy, Debug)]
pub struct Burst {
    /// What it is of.
    pub kind: BurstKind,
    /// Where it began.
    pub at: Vec3,
    /// Its colour.
    pub colour: Colour,
    /// Seconds since it began.
    pub age: f32,
    /// Picks the ways that its parts fly.
    pub seed: u32,
}

impl Burst {
    /// The seconds after which nothing is left of any.
    pub const SECONDS: f32 = 1.0;
}
