//! One viewer's part of the belt, and the queries on it.

use std::sync::Arc;

use glam::Vec3;

use super::field::{BUCKET_SIDE, Field};
use super::{Asteroid, Belt, Cell, PointId};
use crate::{Position, sweep_sphere};

/// The asteroids within this many metres of the viewer are listed, and listed again once it has gone half as far.
const CLOSE: f32 = 60.0;

/// Where a moving sphere first touches an asteroid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// How much of the motion is done by then, from 0 to 1.
    pub fraction: f32,
    /// What it touches.
    pub asteroid: Asteroid,
}

/// The 3 × 3 cells around one viewer, kept in memory while it is there.
///
/// Queries give the right answer anywhere; outside those cells they are only slower.
#[derive(Clone, Debug)]
pub struct Surroundings {
    belt: Belt,
    centre: Cell,
    /// Row by row; `None` until the first [`Self::follow`].
    fields: Option<[Arc<Field>; 9]>,
    /// A place near the viewer and the asteroids close to it, which answer the sweep of a tick's flight.
    close: (Option<Position>, Vec<Asteroid>),
    /// Whether any point is close to that place.
    has_close_point: bool,
}

impl Surroundings {
    /// Surroundings that hold no cell yet.
    pub fn new(belt: &Belt) -> Self {
        Self {
            belt: belt.clone(),
            centre: Cell { x: 0, z: 0 },
            fields: None,
            has_close_point: false,
            close: Default::default(),
        }
    }

    /// The belt that these are part of.
    pub fn belt(&self) -> &Belt {
        &self.belt
    }

    /// Holds the cells that can be seen from `viewer`, and lets go of the rest.
    #[inline]
    pub fn follow(&mut self, viewer: Position) {
        if self.close.0.is_none_or(|listed| !listed.within(viewer, CLOSE / 2.0)) {
            self.move_to(viewer);
        }
    }

    fn move_to(&mut self, viewer: Position) {
        let centre = Cell::of(viewer);
        if centre != self.centre || self.fields.is_none() {
            let around = [0, 1, 2, 3, 4, 5, 6, 7, 8]
                .map(|i| Cell { x: centre.x + i % 3 - 1, z: centre.z + i / 3 - 1 });
            self.fields = Some(around.map(|cell| self.belt.field(cell)));
            self.centre = centre;
        }
        let mut close = std::mem::take(&mut self.close.1);
        close.clear();
        self.visit(viewer, [CLOSE; 2], |asteroid| {
            if asteroid.position.within(viewer, CLOSE + asteroid.radius) && !close.contains(asteroid) {
                close.push(*asteroid);
            }
        });
        let mut has_close_point = false;
        self.each_field(viewer, CLOSE, |field| has_close_point |= field.has_point_near(viewer, CLOSE));
        (self.close, self.has_close_point) = ((Some(viewer), close), has_close_point);
    }

    /// The asteroids of the cells that are held: all within [`Cell::SIDE`] of the viewer, less 30 m, and some beyond.
    pub fn asteroids(&self) -> impl Iterator<Item = &Asteroid> {
        self.fields.iter().flatten().flat_map(|field| field.asteroids())
    }

    /// The asteroids that a tick's flight is tested against.
    #[inline]
    pub(crate) fn close(&self) -> &[Asteroid] {
        &self.close.1
    }

    /// The point that a ship at this position is inside.
    #[inline]
    pub fn point_at(&self, position: Position) -> Option<PointId> {
        if !self.has_close_point && self.close.0.is_some_and(|listed| listed.within(position, CLOSE - 1.0)) {
            return None;
        }
        self.with_field(Cell::of(position), |field| field.point_at(position))
    }

    /// The first asteroid that a sphere touches on a straight move. A sphere that starts in touch with an
    /// asteroid is stopped by it only when moving inward, so that a ship can always leave.
    pub fn sweep(&self, from: Position, motion: Vec3, radius: f32) -> Option<Impact> {
        let mut first: Option<Impact> = None;
        let test = |first: &mut Option<Impact>, asteroid: &Asteroid| {
            let to_centre = asteroid.position - from;
            if let Some(fraction) = sweep_sphere(to_centre, motion, asteroid.radius + radius)
                && to_centre.dot(motion) > 0.0
                && first.is_none_or(|first| fraction < first.fraction)
            {
                *first = Some(Impact { fraction, asteroid: *asteroid });
            }
        };
        if self.close.0.is_some_and(|listed| listed.distance(from) + motion.length() + radius < CLOSE) {
            self.close.1.iter().for_each(|asteroid| test(&mut first, asteroid));
            return first;
        }
        let longest = motion.x.abs().max(motion.z.abs());
        let pieces = (longest.min(2.0 * Cell::SIDE) / BUCKET_SIDE) as u32 + 1;
        let piece = 1.0 / pieces as f32;
        let half_side = longest.min(2.0 * Cell::SIDE) * piece / 2.0 + radius;
        let half_height = motion.y.abs() * piece / 2.0 + radius;
        for index in 0..pieces {
            let middle = from + motion * (piece * (index as f32 + 0.5));
            self.visit(middle, [half_side, half_height], |asteroid| test(&mut first, asteroid));
            if first.is_some_and(|first| first.fraction <= piece * (index + 1) as f32) {
                break;
            }
        }
        first
    }

    #[inline]
    fn visit(&self, centre: Position, reach: [f32; 2], mut visitor: impl FnMut(&Asteroid)) {
        self.each_field(centre, reach[0], |field| field.visit(centre, reach, &mut visitor));
    }

    #[inline]
    fn each_field(&self, centre: Position, half_side: f32, mut each: impl FnMut(&Field)) {
        let (low, high) =
            (Cell::of(centre + Vec3::splat(-half_side)), Cell::of(centre + Vec3::splat(half_side)));
        for z in low.z..high.z + 1 {
            for x in low.x..high.x + 1 {
                self.with_field(Cell { x, z }, &mut each);
            }
        }
    }

    #[inline]
    fn with_field<T>(&self, cell: Cell, query: impl FnOnce(&Field) -> T) -> T {
        let (column, row) = ((cell.x - self.centre.x + 1) as usize, (cell.z - self.centre.z + 1) as usize);
        match &self.fields {
            Some(fields) if column < 3 && row < 3 => query(&fields[row * 3 + column]),
            _ => query(&self.belt.field(cell)),
        }
    }
}
