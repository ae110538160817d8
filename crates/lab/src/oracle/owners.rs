//! Who was last said to hold each upgrade point, and whether the network forgot.

use std::collections::{BTreeMap, BTreeSet};

use beltfire_game::Team;
use beltfire_world::belt::PointId;

#[derive(Debug, Default)]
pub(crate) struct Owners {
    epoch: u32,
    pub(crate) held: BTreeMap<PointId, Team>,
    pub(crate) lost: BTreeSet<PointId>,
}

impl Owners {
    /// A new match makes every point neutral, which forgets nothing.
    pub(super) fn reach(&mut self, epoch: u32) {
        if epoch > self.epoch {
            self.epoch = epoch;
            self.held.clear();
        }
    }

    /// A capture shows who its coordinator thought the owner was.
    pub(super) fn captured(&mut self, epoch: u32, point: PointId, from: Option<Team>, team: Team) {
        self.reach(epoch);
        if epoch == self.epoch {
            self.check(point, from);
            self.held.insert(point, team);
        }
    }

    /// Compares what a point's coordinator holds with the last capture.
    pub(super) fn check(&mut self, point: PointId, owner: Option<Team>) {
        if self.held.get(&point).is_some_and(|&team| Some(team) != owner) {
            self.lost.insert(point);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_is_lost_when_its_coordinator_disagrees_with_its_last_capture() {
        let (mut owners, [azure, ember]) = (Owners::default(), [0, 1].map(Team::from));
        let [kept, retaken, forgotten, reset] = [0, 256, 512, 768].map(PointId::from_bits);
        [kept, retaken, forgotten, reset]
            .into_iter()
            .for_each(|point| owners.captured(0, point, None, azure));
        owners.captured(0, kept, Some(azure), ember);
        owners.check(kept, Some(ember));
        owners.captured(0, retaken, None, azure);
        owners.check(forgotten, None);
        owners.captured(1, reset, None, ember);
        assert_eq!(owners.lost, BTreeSet::from([retaken, forgotten]));
    }
}
