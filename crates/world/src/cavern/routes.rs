//! The shortest ways through a cavern.

use std::collections::VecDeque;

use super::{Cavern, Tile};

/// How far every open tile is from the nearest of some goals, in steps from one tile to the next.
#[derive(Clone, Debug)]
pub struct Routes {
    cavern: Cavern,
    steps: Vec<Option<u16>>,
}

impl Routes {
    /// Goals that are not open are ignored.
    pub fn to(cavern: &Cavern, goals: impl IntoIterator<Item = Tile>) -> Self {
        let mut steps = vec![None; cavern.open.len()];
        let mut frontier: VecDeque<_> = goals.into_iter().map(|goal| (goal, 0)).collect();
        while let Some((tile, far)) = frontier.pop_front() {
            if let Some(index) =
                cavern.index(tile).filter(|&index| cavern.open[index] && steps[index].is_none())
            {
                steps[index] = Some(far);
                frontier.extend(tile.beside().map(|next| (next, far + 1)));
            }
        }
        Self { cavern: cavern.clone(), steps }
    }

    /// The steps from a tile to a goal; `None` in rock, or if there are no goals.
    pub fn steps(&self, from: Tile) -> Option<u16> {
        self.steps[self.cavern.index(from)?]
    }

    /// The tiles of a shortest way, from the one after `from` to a goal.
    pub fn way(&self, from: Tile) -> impl Iterator<Item = Tile> {
        let next = |&tile: &Tile| {
            let nearer = self.steps(tile)?.checked_sub(1)?;
            tile.beside().into_iter().find(|&next| self.steps(next) == Some(nearer))
        };
        std::iter::successors(Some(from), next).skip(1)
    }
}
