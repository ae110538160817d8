//! Who was last said to hold each upgrade point, and whether the network forgot.
//!
//! A capture is *acknowledged* once a pilot other than its coordinator has seen it. Until then the owner before it
//! is right too. Each side of a partition has a history of its own. When they meet, a point that one side captured
//! must keep that capture, and one that both captured may keep either.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use beltfire_game::Team;
use beltfire_net::Time;
use beltfire_world::belt::PointId;

/// After a partition, a coordinator may follow either side's history for this long.
const MERGING: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Phase {
    #[default]
    Whole,
    Split,
    Merging(Time),
}

/// One point, as one side has it.
#[derive(Clone, Debug)]
struct History {
    /// The owners that would be right.
    owners: BTreeSet<Option<Team>>,
    /// Whether this side has captured it apart from the other.
    is_own: bool,
    /// The latest capture while it is not acknowledged, and its coordinator's host.
    claim: Option<(Team, usize)>,
}

/// A capture, as its coordinator made it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Capture {
    pub(super) point: PointId,
    pub(super) from: Option<Team>,
    pub(super) team: Team,
    pub(super) host: usize,
    pub(super) side: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Owners {
    epoch: u32,
    phase: Phase,
    histories: BTreeMap<PointId, [History; 2]>,
    pub(crate) held: BTreeMap<PointId, Team>,
    pub(crate) lost: BTreeSet<PointId>,
    /// The points that the sides of a partition gave to different teams.
    pub(crate) forked: BTreeSet<PointId>,
}

impl History {
    fn allows(&self, owner: Option<Team>) -> bool {
        self.owners.contains(&owner) || self.owners.contains(&None)
    }
}

impl Owners {
    /// A new match makes every point neutral, which forgets nothing.
    pub(super) fn reach(&mut self, epoch: u32) {
        if epoch > self.epoch {
            self.epoch = epoch;
            self.held.clear();
            self.histories.clear();
        }
    }

    /// Follows the partitions.
    pub(super) fn follow(&mut self, now: Time, is_split: bool) {
        match (self.phase, is_split) {
            (Phase::Split, false) => self.phase = Phase::Merging(now + MERGING),
            (Phase::Merging(until), false) if now >= until => self.merge(),
            (Phase::Whole | Phase::Merging(_), true) => {
                self.merge();
                self.phase = Phase::Split;
            }
            _ => {}
        }
    }

    /// Makes one history of the two.
    pub(super) fn merge(&mut self) {
        self.phase = Phase::Whole;
        for (&point, [near, far]) in &mut self.histories {
            if near.is_own && far.is_own {
                self.forked.extend(near.owners.is_disjoint(&far.owners).then_some(point));
                near.owners.append(&mut far.owners);
                near.claim = None;
            } else if far.is_own {
                near.clone_from(far);
            }
            near.is_own = false;
            far.clone_from(near);
        }
    }

    /// A capture shows who its coordinator thought the owner was.
    pub(super) fn captured(&mut self, epoch: u32, Capture { point, from, team, host, side }: Capture) {
        self.reach(epoch);
        if epoch != self.epoch {
            return;
        }
        let neutral = || [(); 2].map(|()| History { owners: [None].into(), is_own: false, claim: None });
        let sides = self.histories.entry(point).or_insert_with(neutral);
        let is_of_other_side = !sides[side].owners.contains(&from) && sides[1 - side].owners.contains(&from);
        let side = if is_of_other_side && self.phase != Phase::Split { 1 - side } else { side };
        self.lost.extend((!sides[side].allows(from)).then_some(point));
        let is_own = self.phase != Phase::Whole;
        sides[side] = History { owners: [from, Some(team)].into(), is_own, claim: Some((team, host)) };
        if !is_own {
            sides[1 - side] = sides[side].clone();
        }
        self.held.insert(point, team);
    }

    /// Acknowledges the captures for which `is_seen` holds, given the point, the team and the coordinator's host.
    pub(super) fn acknowledge(&mut self, mut is_seen: impl FnMut(PointId, Team, usize) -> bool) {
        for (&point, sides) in &mut self.histories {
            for history in sides {
                if let Some((team, _)) = history.claim.take_if(|&mut (team, host)| is_seen(point, team, host))
                {
                    history.owners = [Some(team)].into();
                }
            }
        }
    }

    /// Compares what a point's coordinators hold, if it has any, with its history. One that is right is enough.
    pub(super) fn check(&mut self, point: PointId, owners: &[Option<Team>]) {
        let is_wrong = |[history, _]: &[History; 2]| !owners.iter().any(|&owner| history.allows(owner));
        if !owners.is_empty() && self.histories.get(&point).is_some_and(is_wrong) {
            self.lost.insert(point);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn capture(owners: &mut Owners, point: PointId, (from, team): (Option<Team>, Team), side: usize) {
        owners.captured(owners.epoch, Capture { point, from, team, host: 0, side });
        owners.acknowledge(|_, _, _| true);
    }

    #[test]
    fn a_point_is_lost_when_its_coordinator_disagrees_with_its_last_acknowledged_capture() {
        let (mut owners, [azure, ember]) = (Owners::default(), [0, 1].map(Team::from));
        let [kept, retaken, forgotten, reset, unseen] = [0, 256, 512, 768, 1024].map(PointId::from_bits);
        for point in [kept, retaken, forgotten, reset, unseen] {
            capture(&mut owners, point, (None, azure), 0);
        }
        capture(&mut owners, kept, (Some(azure), ember), 0);
        owners.check(kept, &[Some(ember)]);
        capture(&mut owners, retaken, (None, azure), 0);
        owners.check(forgotten, &[None]);
        owners.captured(0, Capture { point: unseen, from: Some(azure), team: ember, host: 0, side: 0 });
        owners.check(unseen, &[Some(azure)]);
        owners.reach(1);
        capture(&mut owners, reset, (None, ember), 0);
        assert_eq!(owners.lost, BTreeSet::from([retaken, forgotten]));
    }

    #[test]
    fn a_merge_may_drop_one_of_two_rival_captures_but_not_a_lone_one() {
        let (mut owners, [azure, ember]) = (Owners::default(), [0, 1].map(Team::from));
        let [rival, lone, undone] = [0, 256, 512].map(PointId::from_bits);
        capture(&mut owners, undone, (None, azure), 0);
        owners.follow(Time::from_secs(1), true);
        capture(&mut owners, rival, (None, azure), 0);
        capture(&mut owners, rival, (None, ember), 1);
        capture(&mut owners, lone, (None, ember), 1);
        capture(&mut owners, undone, (Some(azure), ember), 1);
        [2, 12].into_iter().for_each(|second| owners.follow(Time::from_secs(second), false));
        for (point, team) in [(rival, azure), (lone, ember), (undone, azure)] {
            owners.check(point, &[Some(team)]);
        }
        assert_eq!((owners.forked, owners.lost), ([rival].into(), [undone].into()));
    }
}
