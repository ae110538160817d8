//! Who has to know whom, in three dimensions.
//!
//! Two presences need each other if they are near, or if no third lies in the ball that has the two at its poles: an
//! edge of the Gabriel graph, here called a *tie*. So before two meet, either they are tied or somebody between
//! them knows both. The peers nearest to the middle of a pair are its *witnesses*, and introduce it.

use std::collections::BTreeMap;
use std::time::Duration;

use super::settings::Settings;
use crate::Time;
use crate::overlay::stack::search::Search;
use crate::overlay::stack::{Care, Core, Sighting, SightingId};

/// A near pair is introduced while it is beyond this share of its reach, or while one of it is this new.
const EDGE: f64 = 0.85;
const NEWS: Duration = Duration::from_millis(1_500);
/// How often an introduction is repeated, to each of the two in turn.
pub(super) const REPEAT: Duration = Duration::from_millis(2_500);
/// The most presences that a peer is a witness of.
const MAX_SUBJECTS: usize = 96;

/// A presence, placed from one of this peer's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub id: SightingId,
    pub at: [f64; 3],
}

impl Site {
    pub(super) fn new(origin: [i64; 3], sighting: &Sighting) -> Self {
        Self { id: sighting.id, ..Self::at(origin, sighting.presence.position) }
    }

    /// One that is no sighting.
    pub(super) fn at(origin: [i64; 3], position: [i64; 3]) -> Self {
        let at = [0, 1, 2].map(|axis| (i128::from(position[axis]) - i128::from(origin[axis])) as f64);
        Self { id: SightingId::default(), at }
    }
}

pub(super) fn gap2(a: [f64; 3], b: [f64; 3]) -> f64 {
    (0..3).map(|axis| (a[axis] - b[axis]) * (a[axis] - b[axis])).sum()
}

fn middle(a: Site, b: Site) -> [f64; 3] {
    [0, 1, 2].map(|axis| (a.at[axis] + b.at[axis]) / 2.0)
}

/// The sites, other than a pair, that are nearer to its middle than the root of `within2`.
fn between(a: Site, b: Site, sites: &[Site], within2: f64) -> impl Iterator<Item = &Site> {
    let middle = middle(a, b);
    sites.iter().filter(move |site| gap2(site.at, middle) < within2 && site.id != a.id && site.id != b.id)
}

/// The square of the radius of the ball between two sites.
fn ball2(a: Site, b: Site) -> f64 {
    // A site that shares a place with either is never inside, however the numbers round.
    gap2(a.at, b.at) / 4.000_001
}

/// Whether no other site lies in the ball between two.
pub(super) fn are_tied([a, b]: [Site; 2], sites: &[Site]) -> bool {
    let (middle, ball2) = (middle(a, b), ball2(a, b));
    sites.iter().all(|site| gap2(site.at, middle) >= ball2)
}

#[derive(Debug, Default)]
pub(super) struct Witness {
    /// When each pair, near or not, was last introduced, and whether to the second of it.
    told: BTreeMap<(SightingId, SightingId, bool), (Time, bool)>,
    pub introductions: u64,
}

impl Witness {
    /// Introduces the pairs that need it. `came` says when a presence was first heard where it now is.
    pub(super) fn tick(
        &mut self,
        core: &mut Core,
        (settings, search): (&Settings, &Search),
        mut came: impl FnMut(SightingId) -> Time,
    ) {
        let (Some(main), now) = (core.space.own().next().filter(|_| settings.witnesses > 0), core.now())
        else {
            return;
        };
        self.told.retain(|_, (at, _)| now - *at < 2 * REPEAT);
        let mut subjects: Vec<_> = core.space.others().filter(|other| other.is_fresh(now)).collect();
        if subjects.len() > MAX_SUBJECTS {
            subjects.retain(|other| other.is_first_hand(now));
            subjects.truncate(MAX_SUBJECTS);
        }
        subjects.sort_unstable_by_key(|subject| (subject.hash(), subject.id));
        let site = |sighting: &Sighting| Site::new(main.presence.position, sighting);
        let mine: Vec<_> = core.space.own().map(site).collect();
        let sites: Vec<_> = subjects.iter().copied().map(site).collect();
        let is_new: Vec<_> = subjects.iter().map(|subject| now - came(subject.id) < NEWS).collect();

        let mut letters = Vec::new();
        for (second, first) in
            (0..sites.len()).flat_map(|second| (0..second).map(move |first| (second, first)))
        {
            let ([a, b], pair) = ([sites[first], sites[second]], [subjects[first], subjects[second]]);
            let reach = pair[0].presence.range.max(pair[1].presence.range) as f64 * settings.reach;
            let (apart2, reach2) = (gap2(a.at, b.at), reach * reach);
            if apart2 < reach2 * EDGE * EDGE && !is_new[first] && !is_new[second] {
                continue;
            }
            let mine2 = mine.iter().map(|own| gap2(own.at, middle(a, b))).fold(f64::INFINITY, f64::min);
            let is_due = (apart2 <= reach2 || mine2 >= ball2(a, b) && are_tied([a, b], &sites))
                && between(a, b, &sites, mine2).nth(settings.witnesses - 1).is_none()
                && pair[0].place != pair[1].place;
            let name = (a.id, b.id, apart2 <= reach2);
            let last = is_due.then(|| self.told.get(&name).copied());
            if let Some(last) = last.filter(|last| last.is_none_or(|(at, _)| now - at >= REPEAT)) {
                // Only one is told at a time, so that only one dials.
                let is_to_second = last.is_some_and(|(_, was_to_second)| !was_to_second);
                let [to, of] = if is_to_second { [pair[1], pair[0]] } else { pair };
                let peer = core.links.find(&to.contact.key).filter(|&peer| core.links.is_live(peer));
                letters.extend(peer.map(|peer| (peer, of.rumour())));
                let at = if peer.is_some() { now } else { now - REPEAT };
                self.told.insert(name, (at, is_to_second));
            }
        }
        for (peer, rumour) in letters {
            self.introductions += 1;
            search.suggest(core, peer, Care::ONCE, &[rumour]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::identity::mix;

    #[test]
    fn ties_join_any_cloud_with_few_edges_even_where_sites_coincide_or_stack_up() {
        let cloud = |n: u64| [0, 16, 32].map(|shift| f64::from((mix(n) >> shift) as u16));
        let layouts: [&dyn Fn(u64) -> [f64; 3]; 3] =
            [&cloud, &|n| cloud(n / 2), &|n| [0.0, n as f64 * 1e5, 0.0]];
        for (layout, most) in layouts.into_iter().zip([8, 17, 2]) {
            let sites =
                Vec::from_iter((0..120).map(|n| Site { id: SightingId::for_test(n), at: layout(n.into()) }));
            let ties = |a: usize| {
                Vec::from_iter((0..120).filter(|&b| b != a && are_tied([sites[a], sites[b]], &sites)))
            };
            let (mut reached, mut next) = (vec![0], 0);
            while let Some(&site) = reached.get(next) {
                let new = Vec::from_iter(ties(site).into_iter().filter(|other| !reached.contains(other)));
                reached.extend(new);
                next += 1;
            }
            assert_eq!(reached.len(), 120);
            assert!((0..120).map(|site| ties(site).len()).sum::<usize>() <= most * 120);
        }
    }
}
