//! One tile's heights, and the plants, rocks and deposits on it.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::relief::ease;
use super::{Biome, FixtureKind, Planet, Shape, Site, SiteKind, Solid, Spot, Tile, flat};

/// A site's level gives way to the hills over so many metres. Two sites are further apart than this.
const SLOPE: f32 = 20.0;
/// A tile has so many squares each way, with at most one prop in each.
const PATCHES: u8 = 9;

/// A kind of thing that stands on the ground. Each gives a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum PropKind {
    /// A tree, of which only the trunk is solid.
    Tree,
    /// A bush, which can be walked through.
    Bush,
    /// A boulder.
    Rock,
    /// A deposit of ore.
    Ore,
    /// A deposit of crystal.
    Crystal,
}

/// Names a prop on one planet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PropId {
    /// Its tile.
    pub tile: Tile,
    /// Its place in that tile's [`Ground::props`].
    pub index: u8,
}

/// A plant, a rock or a deposit. It stays when it has been gathered from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prop {
    /// Its name.
    pub id: PropId,
    /// What it is.
    pub kind: PropKind,
    /// Its foot.
    pub at: Vec3,
    /// A multiple of the usual size, from 0.7 to 1.4.
    pub size: f32,
    /// Random bits that choose its look.
    pub shape: u32,
    /// Whether it is one of a claim's own deposits.
    pub is_rich: bool,
}

impl Prop {
    /// The upright cylinder that it fills.
    #[inline]
    pub fn bulk(&self) -> Solid {
        let (radius, height) =
            [(0.4, 6.0), (0.8, 1.1), (1.1, 1.3), (1.0, 1.4), (0.7, 2.0)][self.kind as usize];
        let half = Vec3::new(radius, 0.0, radius) * self.size;
        Solid {
            low: self.at - half - Vec3::Y,
            high: self.at + half.with_y(height * self.size),
            shape: Shape::Round,
        }
    }

    /// Whether it stops walkers and bullets.
    #[inline]
    pub fn is_solid(&self) -> bool {
        self.kind != PropKind::Bush
    }
}

/// What one tile has.
#[derive(Debug)]
pub struct Ground {
    heights: Vec<f32>,
    props: Vec<Prop>,
}

impl Ground {
    /// Metres between two heights.
    pub const STEP: f32 = 4.0;
    /// Heights along a side, both edges included.
    pub const POINTS: usize = (Tile::SIDE / Self::STEP) as usize + 1;

    pub(super) fn new(planet: &Planet, tile: Tile) -> Self {
        let sites: Vec<_> = tile.around(1).filter_map(|tile| planet.site(tile)).collect();
        let height = |index: usize| {
            let along = Vec3::new((index % Self::POINTS) as f32, 0.0, (index / Self::POINTS) as f32);
            let place = tile.corner() + along * Self::STEP;
            let wild = planet.rough_height(place);
            let pulls = sites.iter().map(|site| (1.0 - ease(0.0, SLOPE, outside(site, place)), site.level));
            let (pull, change) = pulls.fold((0.0f32, 0.0), |(sum, change), (pull, level)| {
                (sum + pull, change + pull * (level - wild))
            });
            let on = sites.iter().find(|site| outside(site, place) == 0.0);
            on.map_or(wild + change / pull.max(1.0), |site| site.level)
        };
        let mut ground = Self { heights: (0..Self::POINTS.pow(2)).map(height).collect(), props: Vec::new() };
        ground.scatter(planet, tile);
        ground
    }

    /// The heights, row by row from the north-west. Each square is two triangles, parted from north-west to south-east.
    pub fn heights(&self) -> &[f32] {
        &self.heights
    }

    /// Its props, each of which lies wholly on the tile.
    pub fn props(&self) -> &[Prop] {
        &self.props
    }

    /// `offset` is from the tile's corner.
    #[inline]
    pub(super) fn height(&self, offset: Vec2) -> f32 {
        let along = offset / Self::STEP;
        let [x, z] = along.to_array().map(|steps| (steps as usize).min(Self::POINTS - 2));
        let (east, south) = (along.x - x as f32, along.y - z as f32);
        let at = |dx: usize, dz: usize| self.heights[(z + dz) * Self::POINTS + x + dx];
        let (far, near, corner) =
            if east > south { (east, south, at(1, 0)) } else { (south, east, at(0, 1)) };
        at(0, 0) + (corner - at(0, 0)) * far + (at(1, 1) - corner) * near
    }

    fn scatter(&mut self, planet: &Planet, tile: Tile) {
        let (mut draw, site) = (planet.draw(tile, 3), planet.site(tile));
        let add = |props: &mut Vec<Prop>, kind, at, size, shape: u64, is_rich| {
            let id = PropId { tile, index: props.len() as u8 };
            props.push(Prop { id, kind, at, size, shape: shape as u32, is_rich });
        };
        if let Some(claim) = site.filter(|site| site.kind == SiteKind::Claim) {
            use PropKind::{Crystal, Ore, Rock};
            for (kind, cell) in [(Ore, 1.5), (Crystal, 4.5), (Rock, 7.5), (Ore, 10.5)] {
                let at = claim.origin() + Vec3::new(cell, 0.0, 0.45) * Spot::CELL;
                add(&mut self.props, kind, at, 1.4, draw.bits(), true);
            }
        }
        let side = Tile::SIDE / f32::from(PATCHES);
        for patch in 0..PATCHES * PATCHES {
            let within = Vec2::new(draw.between(0.25, 0.75), draw.between(0.25, 0.75));
            let offset = (Vec2::new((patch % PATCHES).into(), (patch / PATCHES).into()) + within) * side;
            let at = tile.corner() + Vec3::new(offset.x, self.height(offset), offset.y);
            let (mut lot, size, shape) = (draw.unit(), draw.between(0.7, 1.4), draw.bits());
            let is_in_ruin =
                |it: &super::Fixture| it.kind == FixtureKind::Ruin && flat(it.at - at).length() < 12.0;
            let is_taken = flat(at).length() < planet.haven() + 2.0
                || site.is_some_and(|site| outside(&site, at) < 4.0)
                || planet.fixtures().iter().any(is_in_ruin);
            let rise = (self.height(offset + 1.0) - self.height(offset - 1.0)).abs();
            let growth = if at.y < 1.5 || rise > 1.6 { 0.0 } else { planet.0.relief.growth(flat(at)) };
            let kind = shares(planet.id().biome(), growth).into_iter().find(|&(_, share)| {
                lot -= share;
                lot < 0.0
            });
            if let Some((kind, _)) = kind.filter(|_| !is_taken && at.y > 0.3) {
                add(&mut self.props, kind, at, size, shape, false);
            }
        }
    }
}

/// The share of patches that have each kind.
fn shares(biome: Biome, growth: f32) -> [(PropKind, f32); 5] {
    let [trees, bushes, rocks, ore, crystal] = match biome {
        Biome::Meadow => [0.42, 0.10, 0.035, 0.014, 0.004],
        Biome::Forest => [0.62, 0.16, 0.03, 0.012, 0.006],
        Biome::Desert => [0.10, 0.07, 0.08, 0.035, 0.006],
        Biome::Tundra => [0.36, 0.04, 0.05, 0.012, 0.025],
        Biome::Volcanic => [0.12, 0.04, 0.09, 0.035, 0.03],
    };
    let lush = if growth > 0.0 { 0.08 + 0.92 * growth } else { 0.0 };
    [
        (PropKind::Ore, ore),
        (PropKind::Crystal, crystal),
        (PropKind::Rock, rocks),
        (PropKind::Bush, bushes * lush.sqrt()),
        (PropKind::Tree, trees * lush),
    ]
}

/// How far a place is from a site's cells.
fn outside(site: &Site, place: Vec3) -> f32 {
    (flat(place - site.centre()).abs() - site.kind.half()).max(Vec2::ZERO).length()
}
