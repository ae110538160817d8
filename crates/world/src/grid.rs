//! Finding what is near a place without looking at everything.

use std::ops::Range;

use crate::Position;

/// Squares are 2²⁰ units, or 1,024 m, on a side.
const SHIFT: u32 = 20;

/// Squares get a table while there are no more than so many for each thing, as there are where things are about evenly spread.
const TABLE_SQUARES: usize = 8;

/// So many things are tested at once.
const LANES: usize = 16;

type Square = (i64, i64);

/// Things with positions, sorted into squares of the XZ plane. Its size depends on the things alone, however
/// far apart they are.
#[derive(Clone, Debug)]
pub struct Grid<T> {
    /// Ordered by row and column, and otherwise as the things were given.
    places: Vec<u32>,
    /// In that order, the low bits of each coordinate, and then some to spare.
    axes: [Vec<i32>; 3],
    /// As they were given.
    things: Vec<(Position, T)>,
    /// The first and the last square of the rectangle that holds them all.
    bounds: [Square; 2],
    /// Where each square of that starts in the order, and where the last ends. It is empty if that would be too many.
    starts: Vec<u32>,
}

impl<T> Default for Grid<T> {
    fn default() -> Self {
        let (axes, places, things, starts) = Default::default();
        Self { axes, places, things, bounds: [(0, 0), (-1, -1)], starts }
    }
}

impl<T> Grid<T> {
    /// Replaces the contents.
    pub fn fill(&mut self, things: impl IntoIterator<Item = (Position, T)>) {
        self.things.clear();
        self.things.extend(things);
        let squares = || self.things.iter().map(|thing| square(thing.0));
        let widen = |[low, high]: [Square; 2], [(row, column), _]: [Square; 2]| {
            [(low.0.min(row), low.1.min(column)), (high.0.max(row), high.1.max(column))]
        };
        self.bounds = squares().map(|square| [square; 2]).reduce(widen).unwrap_or([(0, 0), (-1, -1)]);
        let [low, high] = self.bounds;
        let count = (high.0 - low.0 + 1).saturating_mul(high.1 - low.1 + 1) as u64;
        self.starts.clear();
        self.places.clear();
        self.places.extend(0..self.things.len() as u32);
        if count > (TABLE_SQUARES * (self.things.len() + 64)) as u64 {
            self.places.sort_by_key(|&place| square(self.things[place as usize].0));
        } else {
            // A counting sort, which leaves each square's end where the next one's start belongs.
            self.starts.resize(count as usize + 2, 0);
            squares().for_each(|square| self.starts[rank(self.bounds, square) + 2] += 1);
            (2..self.starts.len()).for_each(|index| self.starts[index] += self.starts[index - 1]);
            for (place, square) in (0..).zip(squares()) {
                let next = &mut self.starts[rank(self.bounds, square) + 1];
                self.places[*next as usize] = place;
                *next += 1;
            }
        }
        self.axes.iter_mut().for_each(|axis| axis.resize(self.things.len() + LANES, 0));
        let [xs, ys, zs] = &mut self.axes;
        for (((&place, x), y), z) in self.places.iter().zip(xs).zip(ys).zip(zs) {
            let units = self.things[place as usize].0.units();
            (*x, *y, *z) = (units[0] as i32, units[1] as i32, units[2] as i32);
        }
    }

    /// The things within `range` metres of `centre`, in an order that follows from the contents alone.
    #[inline]
    pub fn within(&self, centre: Position, range: f32) -> impl Iterator<Item = (Position, &T)> {
        let (reach, [first, last]) = (glam::Vec3::splat(range), self.bounds);
        let (low, high) = (square(centre + -reach), square(centre + reach));
        let columns = (low.1.max(first.1), high.1.min(last.1));
        let rows = low.0.max(first.0)..if columns.0 <= columns.1 { high.0.min(last.0) + 1 } else { i64::MIN };
        Within { grid: self, centre, range, rows, columns, span: 0..0, start: 0, likely: 0 }
    }

    /// A bit for each of the things from `start` on, which is clear only if it is out of range. It has no branch, so the
    /// compiler vectorises it. A difference that wraps seems shorter, never longer.
    fn sift(&self, start: usize, centre: Position, range: f32) -> u32 {
        let (mut squares, limit) = ([0.0_f32; LANES], range * 1.001 * Position::UNITS_PER_METRE as f32);
        for (axis, centre) in self.axes.iter().zip(centre.units()) {
            for (square, units) in squares.iter_mut().zip(&axis[start..start + LANES]) {
                let apart = units.wrapping_sub(centre as i32) as f32;
                *square += apart * apart;
            }
        }
        (0..LANES).fold(0, |bits, lane| bits | u32::from(squares[lane] <= limit * limit) << lane)
    }

    /// The part of the order that is in some columns of a row, all within the bounds.
    #[inline]
    fn span(&self, row: i64, (first, last): (i64, i64)) -> Range<usize> {
        if self.starts.is_empty() {
            let before = |end: Square| {
                self.places.partition_point(|&place| square(self.things[place as usize].0) < end)
            };
            return before((row, first))..before((row, last + 1));
        }
        let start = |index: usize| self.starts[index] as usize;
        start(rank(self.bounds, (row, first)))..start(rank(self.bounds, (row, last)) + 1)
    }
}

/// How far a search has come.
struct Within<'a, T> {
    grid: &'a Grid<T>,
    centre: Position,
    range: f32,
    /// The rows that are left, and what is left of this one.
    rows: Range<i64>,
    columns: (i64, i64),
    span: Range<usize>,
    /// A bit for each of the things from `start` on that may be in range.
    start: usize,
    likely: u32,
}

impl<'a, T> Iterator for Within<'a, T> {
    type Item = (Position, &'a T);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let Self { grid, centre, range, .. } = *self;
        loop {
            while self.likely == 0 {
                while self.span.is_empty() {
                    self.span = grid.span(self.rows.next()?, self.columns);
                }
                self.start = self.span.start;
                self.likely = grid.sift(self.start, centre, range) & ((1 << self.span.len().min(LANES)) - 1);
                self.span.start += LANES;
            }
            let (position, thing) =
                &grid.things[grid.places[self.start + self.likely.trailing_zeros() as usize] as usize];
            self.likely &= self.likely - 1;
            if position.within(centre, range) {
                return Some((*position, thing));
            }
        }
    }
}

/// Counts the squares of a rectangle row by row.
#[inline]
fn rank([low, high]: [Square; 2], (row, column): Square) -> usize {
    ((row - low.0) * (high.1 - low.1 + 1) + (column - low.1)) as usize
}

#[inline]
fn square(position: Position) -> Square {
    let [x, _, z] = position.units();
    (z >> SHIFT, x >> SHIFT)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Draw;

    #[test]
    fn finds_exactly_what_a_scan_finds_with_a_table_and_without() {
        let mut draw = Draw::new(&[7]);
        let mut place = || Position::ORIGIN + draw.direction() * draw.between(0.0, 4000.0);
        let (mut things, mut grid) =
            (Vec::from_iter((0..500).map(|index| (place(), index))), Grid::default());
        assert_eq!(grid.within(Position::ORIGIN, 1e4).count(), 0);
        for stray in [Position::ORIGIN, Position::from_units([i64::MAX, 0, i64::MIN / 2])] {
            things.push((stray, things.len()));
            grid.fill(things.iter().copied());
            assert_eq!(grid.starts.is_empty(), stray != Position::ORIGIN);
            for range in [20.0, 300.0, 1200.0, 3400.0] {
                for centre in (0..50).map(|_| place()).chain([Position::from_metres(9_000, 0, 0)]) {
                    let found = Vec::from_iter(grid.within(centre, range).map(|(at, &index)| (at, index)));
                    let mut scan =
                        Vec::from_iter(things.iter().copied().filter(|it| it.0.within(centre, range)));
                    scan.sort_by_key(|thing| square(thing.0));
                    assert_eq!(found, scan);
                }
            }
        }
    }
}
