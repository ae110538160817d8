//! Finding what is near a place without looking at everything.

use crate::Position;

/// Squares are 2²⁰ units, or 1,024 m, on a side.
const SHIFT: u32 = 20;

/// Things with positions, sorted into squares of the XZ plane. Its size depends on the things alone, however
/// far apart they are.
#[derive(Clone, Debug)]
pub struct Grid<T> {
    /// Ordered by row and column, and otherwise as they were given.
    entries: Vec<((i64, i64), Position, T)>,
}

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self { entries: Vec::new() }
    }
}

impl<T> Grid<T> {
    /// Replaces the contents.
    pub fn fill(&mut self, things: impl IntoIterator<Item = (Position, T)>) {
        self.entries.clear();
        self.entries.extend(things.into_iter().map(|(position, thing)| (square(position), position, thing)));
        self.entries.sort_by_key(|entry| entry.0);
    }

    /// The things within `range` metres of `centre`, in an order that follows from the contents alone.
    pub fn within(&self, centre: Position, range: f32) -> impl Iterator<Item = (Position, &T)> {
        let reach = glam::Vec3::splat(range);
        let (low, high) = (square(centre + -reach), square(centre + reach));
        (low.0..=high.0)
            .flat_map(move |row| {
                let first = self.entries.partition_point(|entry| entry.0 < (row, low.1));
                self.entries[first..].iter().take_while(move |entry| entry.0 <= (row, high.1))
            })
            .filter(move |entry| entry.1.within(centre, range))
            .map(|entry| (entry.1, &entry.2))
    }
}

fn square(position: Position) -> (i64, i64) {
    let [x, _, z] = position.units();
    (z >> SHIFT, x >> SHIFT)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Draw;

    #[test]
    fn finds_exactly_what_a_scan_finds() {
        let mut draw = Draw::new(&[7]);
        let mut place = || Position::ORIGIN + draw.direction() * draw.between(0.0, 4000.0);
        let things: Vec<_> = (0..500).map(|index| (place(), index)).collect();
        let mut grid = Grid::default();
        grid.fill(things.iter().copied());
        for range in [20.0, 300.0, 1200.0, 3400.0] {
            for centre in (0..50).map(|_| place()) {
                let mut found: Vec<_> = grid.within(centre, range).map(|(_, &index)| index).collect();
                found.sort_unstable();
                let scan = things.iter().filter(|thing| thing.0.within(centre, range)).map(|thing| thing.1);
                assert_eq!(found, scan.collect::<Vec<_>>());
            }
        }
    }
}
