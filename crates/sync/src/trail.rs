//! Where a ship has been lately, for testing shots against what a shooter saw.

use std::collections::VecDeque;

use beltfire_game::{Moment, Tick};
use beltfire_net::Forecast;
use beltfire_world::Position;

/// A second, unless it is made to last longer.
const LENGTH: usize = 64;

/// The positions of one life, a tick apart. A respawn starts a new trail, so history never crosses a death.
#[derive(Clone, Debug)]
pub(crate) struct Trail {
    newest: Tick,
    length: usize,
    /// Newest first.
    positions: VecDeque<Position>,
}

impl Trail {
    pub(crate) fn new(tick: Tick, position: Position) -> Self {
        Self { newest: tick, length: LENGTH, positions: VecDeque::from([position]) }
    }

    /// The same, going back so many ticks.
    pub(crate) fn lasting(self, ticks: i64) -> Self {
        Self { length: ticks as usize, ..self }
    }

    pub(crate) fn record(&mut self, tick: Tick, position: Position) {
        self.positions.truncate(if tick - self.newest == 1 { self.length - 1 } else { 0 });
        self.positions.push_front(position);
        self.newest = tick;
    }

    /// Asks for the memory of the next record.
    #[inline]
    pub(crate) fn prefetch(&self) {
        self.positions.front().into_iter().chain(self.positions.back()).for_each(Forecast::fetch);
    }

    /// Where the ship was, if that moment is in the record.
    pub(crate) fn at(&self, moment: Moment) -> Option<Position> {
        let age = usize::try_from(self.newest - moment.tick()).ok()?;
        let (before, fraction) = (*self.positions.get(age)?, moment.fraction());
        if fraction == 0.0 {
            return Some(before);
        }
        Some(before + (self.positions[age.checked_sub(1)?] - before) * fraction)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn knows_the_last_second_and_nothing_else() {
        let place = |metres| Position::from_metres(metres, 0, 0);
        let mut trail = Trail::new(Tick(0), place(0));
        (1..=100).for_each(|tick| trail.record(Tick(tick), place(2 * tick)));
        let half = Moment::PER_TICK / 2;
        assert_eq!(trail.at(Moment::from(Tick(40)) + half), Some(place(81)));
        assert_eq!(trail.at(Tick(100).into()), Some(place(200)));
        assert_eq!([Moment::from(Tick(100)) + half, Tick(36).into()].map(|at| trail.at(at)), [None; 2]);

        trail.record(Tick(200), place(0));
        assert_eq!(trail.at(Tick(199).into()), None, "a gap is not bridged");
    }
}
