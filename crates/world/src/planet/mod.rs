//! A planet's one island: hills, what grows and lies on them, the sites that can be owned, and what is built there.
//!
//! The island is small enough for `f32`, so places on it are metres from its middle, where the launch pad or the town
//! is. The sea is at height 0. A [`Planet`] follows from a seed; a [`Land`] is one with its [`Building`]s.

mod building;
mod ground;
mod land;
mod relief;
mod solid;
mod tile;
mod town;

use std::sync::{Arc, OnceLock};

pub use building::{Building, Buildings, Facing, Piece, PieceKind, Slot, Spot};
use glam::{Vec2, Vec3};
pub use ground::{Ground, Prop, PropId, PropKind};
pub use land::{Land, Touch, Touched};
use relief::Relief;
use serde::{Deserialize, Serialize};
pub use solid::{Shape, Solid};
pub use tile::{Site, SiteKind, Tile};
pub use town::{Fixture, FixtureKind};

use crate::Draw;

/// One of a universe's planets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "u8", into = "u8")]
pub struct PlanetId(u8);

impl PlanetId {
    /// The government's planet, where nobody builds.
    pub const CAPITAL: Self = Self(0);
    /// The capital, and then the colonies.
    pub const ALL: [Self; 5] = [Self(0), Self(1), Self(2), Self(3), Self(4)];

    /// Its place in [`Self::ALL`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether it is the capital.
    pub const fn is_capital(self) -> bool {
        self.0 == 0
    }

    /// What it is like.
    pub const fn biome(self) -> Biome {
        [Biome::Meadow, Biome::Forest, Biome::Desert, Biome::Tundra, Biome::Volcanic][self.index()]
    }

    /// What it is called.
    pub const fn name(self) -> &'static str {
        ["Concord", "Tanglewood", "Sere", "Hoarfell", "Cinder"][self.index()]
    }
}

impl From<u8> for PlanetId {
    fn from(index: u8) -> Self {
        Self(index % Self::ALL.len() as u8)
    }
}

impl From<PlanetId> for u8 {
    fn from(id: PlanetId) -> Self {
        id.0
    }
}

/// A planet's kind of country.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Biome {
    /// Soft green hills.
    Meadow,
    /// Thick alien woods, rich in timber and fibre.
    Forest,
    /// Dunes and mesas, rich in stone and ore.
    Desert,
    /// Snowy ridges, rich in crystal.
    Tundra,
    /// Black crags beside a sea of lava, rich in ore and crystal.
    Volcanic,
}

/// One planet. Clones are cheap, and share the tiles that have been made.
#[derive(Clone)]
pub struct Planet(Arc<Shared>);

struct Shared {
    seed: u64,
    id: PlanetId,
    relief: Relief,
    fixtures: Vec<Fixture>,
    /// By [`Tile::index`].
    sites: Vec<OnceLock<Option<Site>>>,
    grounds: Vec<OnceLock<Ground>>,
}

impl Planet {
    /// Nobody goes further from the middle, in metres. The coast is always nearer.
    pub const RADIUS: f32 = 1480.0;
    /// The launch pad's radius.
    pub const PAD_RADIUS: f32 = 7.0;

    /// That planet of the universe of this seed.
    pub fn new(seed: u64, id: PlanetId) -> Self {
        let relief = Relief::new(seed, id);
        let fixtures = town::fixtures(&relief, id, &mut Draw::new(&[seed, id.0.into(), 1]));
        let sites = (0..Tile::COUNT).map(|_| OnceLock::new()).collect();
        let grounds = (0..Tile::COUNT).map(|_| OnceLock::new()).collect();
        Self(Arc::new(Shared { seed, id, relief, fixtures, sites, grounds }))
    }

    /// The universe's seed.
    pub fn seed(&self) -> u64 {
        self.0.seed
    }

    /// Which planet it is.
    pub fn id(&self) -> PlanetId {
        self.0.id
    }

    /// The town's buildings, the launch pad and the ruins.
    pub fn fixtures(&self) -> &[Fixture] {
        &self.0.fixtures
    }

    /// The middle of the launch pad, on the ground.
    pub fn pad(&self) -> Vec3 {
        self.0.fixtures[0].at
    }

    /// The ruins, which are in the wild.
    pub fn ruins(&self) -> impl Iterator<Item = &Fixture> {
        self.fixtures().iter().filter(|fixture| fixture.kind == FixtureKind::Ruin)
    }

    /// The radius of the level ground in the middle: the town, or the apron of a colony's pad.
    pub fn haven(&self) -> f32 {
        self.0.relief.haven
    }

    /// The site on a tile, if it has one. The capital has none.
    pub fn site(&self, tile: Tile) -> Option<Site> {
        *self.0.sites[tile.index()?].get_or_init(|| Site::survey(self, tile))
    }

    /// The site that a place is on.
    pub fn site_at(&self, place: Vec3) -> Option<Site> {
        self.site(Tile::of(place)).filter(|site| site.holds(place))
    }

    /// Every site, nearest the launch pad first.
    pub fn sites(&self) -> Vec<Site> {
        let mut sites: Vec<_> = Tile::MIDDLE.around(Tile::LIMIT).filter_map(|tile| self.site(tile)).collect();
        sites.sort_by_key(|site| i32::from(site.tile.x).pow(2) + i32::from(site.tile.z).pow(2));
        sites
    }

    /// A tile's heights and props, unless it is beyond the edge.
    pub fn ground(&self, tile: Tile) -> Option<&Ground> {
        Some(self.0.grounds[tile.index()?].get_or_init(|| Ground::new(self, tile)))
    }

    /// A prop, if there is such a one.
    pub fn prop(&self, id: PropId) -> Option<&Prop> {
        self.ground(id.tile)?.props().get(usize::from(id.index))
    }

    /// The props whose feet are within `range` metres of a place, leaving height aside.
    pub fn props_near(&self, place: Vec3, range: f32) -> impl Iterator<Item = &Prop> {
        let grounds = Tile::near(place, range).filter_map(|tile| self.ground(tile));
        grounds
            .flat_map(Ground::props)
            .filter(move |prop| flat(prop.at - place).length_squared() <= range * range)
    }

    /// The height of the ground, or of the sea's bed, under a place.
    #[inline]
    pub fn height(&self, place: Vec3) -> f32 {
        let tile = Tile::of(place);
        self.ground(tile).map_or(relief::SEA_BED, |ground| ground.height(flat(place - tile.corner())))
    }

    /// The point of the ground under a place.
    pub fn below(&self, place: Vec3) -> Vec3 {
        place.with_y(self.height(place))
    }

    /// The height without the sites' terraces. It makes no tile, so it suits a map or a distant view.
    pub fn rough_height(&self, place: Vec3) -> f32 {
        self.0.relief.height(flat(place))
    }

    fn draw(&self, tile: Tile, purpose: u64) -> Draw {
        Draw::new(&[self.seed(), self.id().0.into(), tile.x as u64, tile.z as u64, purpose])
    }
}

impl PartialEq for Planet {
    fn eq(&self, other: &Self) -> bool {
        (self.seed(), self.id()) == (other.seed(), other.id())
    }
}

impl std::fmt::Debug for Planet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} of seed {}", self.id().name(), self.seed())
    }
}

/// A place or a direction as a map has it: X and Z.
#[inline]
pub fn flat(vector: Vec3) -> Vec2 {
    Vec2::new(vector.x, vector.z)
}
