//! The hosts that are online, and which of their views are judged.

use std::collections::BTreeMap;

use beltfire_assembly::War;
use beltfire_game::PlayerId;
use beltfire_net::Time;
use beltfire_net_sim::HostId;
use beltfire_world::Draw;

use crate::Scenario;
use crate::population::Population;

/// How many players' screens are judged for smoothness.
const WATCHED: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Entry {
    /// How many facts have been read, of each of its journals.
    pub(super) facts_seen: Vec<u64>,
    /// Who sits there.
    pub(super) player: Option<PlayerId>,
    /// When its player began to join, until that has a seat.
    pub(super) joining_since: Option<Time>,
    pub(super) is_judged: bool,
    pub(super) is_watched: bool,
}

#[derive(Debug, Default)]
pub(super) struct Roster {
    pub(super) hosts: BTreeMap<HostId, Entry>,
    /// By place: where it comes in a shuffle. The first so many are judged, whoever has them.
    ranks: Vec<usize>,
    judged: usize,
    admitted: usize,
}

impl Roster {
    pub(super) fn new(scenario: &Scenario, war: &War) -> Self {
        let mut draw = Draw::new(&[scenario.settings.seed, u64::MAX - 4]);
        let mut ranks = Vec::from_iter(0..scenario.settings.players as usize);
        ranks.sort_by_cached_key(|_| draw.bits());
        let hosts = war.centres.iter().map(|&host| (host, Entry::default())).collect();
        Self { hosts, ranks, judged: scenario.viewers.map_or(usize::MAX, |most| most as usize), admitted: 0 }
    }

    /// Adds the players who have started.
    pub(super) fn admit(&mut self, war: &War, population: &Population) {
        for &host in &war.players[std::mem::replace(&mut self.admitted, war.players.len())..] {
            let ticket = population.ticket(host, war);
            let rank = self.ranks[ticket.place];
            let (is_judged, is_watched) = (rank < self.judged, rank < self.judged.min(WATCHED));
            let entry =
                Entry { joining_since: Some(ticket.since), is_judged, is_watched, ..Entry::default() };
            self.hosts.insert(host, entry);
        }
    }

    /// The judged players who have a seat.
    pub(super) fn viewers(&self) -> impl Iterator<Item = (HostId, PlayerId, &Entry)> {
        let judged = self.hosts.iter().filter(|(_, entry)| entry.is_judged);
        judged.filter_map(|(&host, entry)| Some((host, entry.player?, entry)))
    }
}
