//! Quality for each class of host and each band of latency.

use std::time::Duration;

use beltfire_game::PlayerId;

use super::by_player::ByPlayer;
use super::sight::Finding;
use crate::spread::{Ratio, Samples};

/// Each band's name, and the round trip in milliseconds at which the next begins.
pub(crate) const BANDS: [(&str, u64); 5] =
    [("0-50ms", 50), ("50-100ms", 100), ("100-150ms", 150), ("150-250ms", 250), ("250ms+", u64::MAX)];

/// The band and the class that a host is of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Membership {
    band: usize,
    class: Option<usize>,
}

impl Membership {
    pub(super) fn new(round_trip: Duration, class: Option<usize>) -> Self {
        Self { band: BANDS.partition_point(|&(_, end)| round_trip >= Duration::from_millis(end)), class }
    }

    /// Its places in [`Cohorts::groups`].
    pub(crate) fn groups(self) -> impl Iterator<Item = usize> {
        [self.band].into_iter().chain(self.class.map(|class| BANDS.len() + class))
    }
}

/// What the players of one group saw, and what became of their shots.
#[derive(Clone, Debug, Default)]
pub(crate) struct Group {
    pub(crate) recall: Ratio,
    pub(crate) precision: Ratio,
    pub(crate) position_error: Samples,
    /// About the others of the group.
    pub(crate) position_error_within: Samples,
    pub(crate) update_age_ms: Samples,
    /// Hits over shots.
    pub(crate) hits: Ratio,
    pub(crate) behind_cover: Ratio,
}

#[derive(Debug, Default)]
pub(crate) struct Cohorts {
    /// The bands, and then the classes.
    pub(crate) groups: Vec<Group>,
    players: ByPlayer<Membership>,
}

impl Cohorts {
    pub(super) fn new(classes: usize) -> Self {
        Self { groups: vec![Group::default(); BANDS.len() + classes], players: ByPlayer::default() }
    }

    pub(super) fn enrol(&mut self, player: PlayerId, membership: Membership) {
        *self.players.slot(player) = Some(membership);
    }

    pub(crate) fn has(&self, group: usize, player: PlayerId) -> bool {
        self.players.get(player).is_some_and(|it| it.groups().any(|other| other == group))
    }

    /// Changes each group that a player is in.
    pub(super) fn count(&mut self, player: PlayerId, change: impl Fn(&mut Group)) {
        let groups = self.players.get(player).into_iter().flat_map(|membership| membership.groups());
        groups.for_each(|group| change(&mut self.groups[group]));
    }

    /// Takes in what was found of one member's view.
    pub(super) fn judge(&mut self, viewer: Membership, findings: &[Finding]) {
        for (index, finding) in viewer.groups().flat_map(|index| findings.iter().map(move |it| (index, it))) {
            match *finding {
                Finding::Shown { is_there } => self.groups[index].precision.count(is_there),
                Finding::Neighbour { player, is_known, seen, .. } => {
                    let (is_fellow, group) = (self.has(index, player), &mut self.groups[index]);
                    group.recall.count(is_known);
                    if let Some([error, age]) = seen.map(|seen| seen.map(f64::from)) {
                        group.position_error.add(error);
                        group.update_age_ms.add(age * 1e3);
                        is_fellow.then(|| group.position_error_within.add(error));
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn member(ms: u64, class: usize) -> Membership {
        Membership::new(Duration::from_millis(ms), Some(class))
    }

    #[test]
    fn a_band_has_its_lower_end_and_not_its_upper() {
        assert_eq!([0, 49, 50, 149, 150, 250, 9_000].map(|ms| member(ms, 0).band), [0, 0, 1, 2, 3, 4, 4]);
    }

    #[test]
    fn a_view_counts_for_its_viewer_s_band_and_class() {
        let mut cohorts = Cohorts::new(2);
        for (player, membership) in [(0, member(60, 1)), (1, member(70, 0)), (2, member(300, 1))] {
            cohorts.enrol(PlayerId(player), membership);
        }
        let neighbour = |player, seen: Option<[f32; 2]>| Finding::Neighbour {
            player: PlayerId(player),
            distance: 1.0,
            is_known: seen.is_some(),
            seen,
        };
        let findings = [neighbour(1, Some([2.0, 0.01])), neighbour(2, Some([6.0, 0.03])), neighbour(3, None)];
        cohorts.judge(member(60, 1), &findings);

        let figures = |group: &Group| {
            (group.recall.whole, group.position_error.mean.value(), group.position_error_within.mean.value())
        };
        assert_eq!(figures(&cohorts.groups[1]), (3, Some(4.0), Some(2.0)));
        assert_eq!(figures(&cohorts.groups[6]), (3, Some(4.0), Some(6.0)));
        assert_eq!([4, 5].map(|other| figures(&cohorts.groups[other])), [(0, None, None); 2]);
    }
}
