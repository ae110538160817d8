//! The best pilots, on the match's coordinator. They repeat their scores, so a new coordinator soon has them all.

use std::collections::BTreeMap;

use beltfire_game::belt::Row;
use beltfire_game::{PlayerId, TICK_RATE, Tick};

/// A pilot who is among the best sends its score when that changes, and again after so many ticks.
pub(in crate::owner) const REPEAT: i64 = 10 * TICK_RATE;
const MAX_ROWS: usize = 1 << 16;

/// Each row with the tick at which it came.
#[derive(Debug, Default)]
pub(in crate::owner) struct Board(BTreeMap<PlayerId, (Row, Tick)>);

impl Board {
    pub(super) fn note(&mut self, tick: Tick, row: Row) {
        if self.0.len() < MAX_ROWS || self.0.contains_key(&row.player) {
            self.0.insert(row.player, (row, tick));
        }
    }

    /// Forgets those who have gone or fallen behind.
    pub(super) fn tidy(&mut self, tick: Tick) {
        self.0.retain(|_, &mut (_, heard)| tick - heard < 5 * REPEAT / 2);
    }

    pub(in crate::owner) fn best(&self) -> Vec<Row> {
        let mut rows = self.0.values().map(|&(row, _)| row).collect();
        Row::rank(&mut rows, Row::BEST);
        rows
    }
}
