//! The endless asteroid belt: a flat grid of cells, each made from the seed and its index.
//!
//! A [`Belt`] is the shared, read-only description. Each viewer holds [`Surroundings`], which keep the cells
//! around it alive; a cell that nobody holds is dropped, and made again when it is next in sight.

mod cell;
mod field;
mod gate;
mod point;
mod surroundings;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

pub use cell::Cell;
pub use field::Asteroid;
use field::Field;
pub use gate::{Gate, GateKind};
pub use point::{PointId, PointKind};
pub use surroundings::{Impact, Surroundings};

use crate::Position;

/// One belt. Clones are cheap, and share the cells that are in use.
#[derive(Clone, Debug)]
pub struct Belt {
    seed: u64,
    upgrade_points: u32,
    fields: Arc<Mutex<Fields>>,
}

#[derive(Debug, Default)]
struct Fields {
    live: BTreeMap<Cell, Weak<Field>>,
    /// The size of `live` at which its dropped entries are next cleared out.
    sweep_at: usize,
}

impl Belt {
    /// The widest extent, in metres.
    pub const MAX_EXTENT: f64 = 40_000_000.0;

    /// The belt of this seed, with upgrade points in that many cells around the origin.
    ///
    /// An even count is raised by one, so that two teams cannot hold equal shares.
    pub fn new(seed: u64, upgrade_points: u32) -> Self {
        Self { seed, upgrade_points: upgrade_points | 1, fields: Arc::default() }
    }

    /// How many upgrade points fill a square of this side, in metres.
    pub fn points_in_extent(metres: f64) -> u32 {
        let side = metres.min(Self::MAX_EXTENT) / f64::from(Cell::SIDE);
        (side * side) as u32 | 1
    }

    /// The seed that everything in the belt follows from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many upgrade points there are. It is always odd.
    pub fn upgrade_points(&self) -> u32 {
        self.upgrade_points
    }

    /// An upgrade point by rank, counted outward from the origin and wrapping at the last.
    pub fn upgrade_point(&self, rank: u32) -> PointId {
        PointId::new(Cell::of_rank(u64::from(rank % self.upgrade_points)), 0, PointKind::Upgrade)
    }

    /// Whether this belt has that point. An id from the network may name one that it lacks.
    pub fn has(&self, point: PointId) -> bool {
        self.points_in(point.cell()).any(|id| id == point)
    }

    /// The points of one cell.
    pub fn points_in(&self, cell: Cell) -> impl Iterator<Item = PointId> + use<> {
        let upgrade =
            (cell.rank() < u64::from(self.upgrade_points)).then(|| PointId::new(cell, 0, PointKind::Upgrade));
        let regenerators =
            (0..point::REGENERATORS_PER_CELL).map(move |i| PointId::new(cell, i, PointKind::Regenerator));
        upgrade.into_iter().chain(regenerators)
    }

    /// The upgrade points of these cells.
    pub fn upgrade_points_in(&self, cells: impl Iterator<Item = Cell>) -> impl Iterator<Item = PointId> {
        cells.flat_map(|cell| self.points_in(cell)).filter(|point| point.kind() == PointKind::Upgrade)
    }

    /// The points whose centres are within `range` metres of `centre`, with their positions.
    pub fn points_near(&self, centre: Position, range: f32) -> impl Iterator<Item = (PointId, Position)> {
        Cell::near(centre, range)
            .flat_map(|cell| self.points_in(cell))
            .map(|id| (id, self.position_of(id)))
            .filter(move |(_, position)| position.within(centre, range))
    }

    /// Where a point is. It follows from the id alone, so no cell is made.
    pub fn position_of(&self, point: PointId) -> Position {
        point.position(self.seed)
    }

    /// How thick the asteroids are above and below a place, from nearly 0 to 1. No cell is made.
    pub fn density(&self) -> impl Fn(Position) -> f32 + use<> {
        field::density(self.seed)
    }

    /// How many cells are in memory.
    pub fn live_cells(&self) -> usize {
        let fields = self.fields.lock().unwrap_or_else(PoisonError::into_inner);
        fields.live.values().filter(|field| field.strong_count() > 0).count()
    }

    fn field(&self, cell: Cell) -> Arc<Field> {
        let lock = || self.fields.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(field) = lock().live.get(&cell).and_then(Weak::upgrade) {
            return field;
        }
        // Other threads go on meanwhile, and one of them may make the same cell.
        let (field, mut fields) = (Arc::new(Field::generate(self, cell)), lock());
        if let Some(field) = fields.live.get(&cell).and_then(Weak::upgrade) {
            return field;
        }
        if fields.live.len() >= fields.sweep_at {
            fields.live.retain(|_, field| field.strong_count() > 0);
            fields.sweep_at = 2 * fields.live.len() + 16;
        }
        fields.live.insert(cell, Arc::downgrade(&field));
        field
    }
}

impl PartialEq for Belt {
    fn eq(&self, other: &Self) -> bool {
        (self.seed, self.upgrade_points) == (other.seed, other.upgrade_points)
    }
}
