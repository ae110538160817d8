//! A cave's tiles.

use std::sync::Arc;

use glam::IVec2;

use super::Cave;

pub(super) struct Plan {
    pub(super) seed: u32,
    side: i32,
    open: Arc<[bool]>,
}

impl Plan {
    pub(super) fn new(cave: &Cave) -> Self {
        Self { seed: (cave.seed ^ cave.seed >> 32) as u32, side: cave.side as i32, open: cave.open.clone() }
    }

    /// The open tiles.
    pub(super) fn tiles(&self) -> impl Iterator<Item = IVec2> {
        let all = (0..self.side * self.side).zip(self.open.iter());
        all.filter(|(_, open)| **open).map(|(i, _)| IVec2::new(i % self.side, i / self.side))
    }
}
