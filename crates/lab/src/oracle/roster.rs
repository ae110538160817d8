//! The hosts that are online, and which of their views are judged.

use std::collections::BTreeMap;

use beltfire_assembly::War;
use beltfire_game::PlayerId;
use beltfire_net::Time;
use beltfire_net_sim::{HostId, Site};
use beltfire_world::Draw;

use super::cohorts::Membership;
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
    pub(super) membership: Membership,
}

#[derive(Debug)]
pub(super) struct Roster {
    pub(super) hosts: BTreeMap<HostId, Entry>,
    /// By place: where it comes in a shuffle. The first so many are judged, whoever has them.
    ranks: Vec<usize>,
    judged: usize,
    admitted: usize,
    /// Where the server or hub is, or would be. Bands of latency go by it, so that they are the same on every network.
    centre: Site,
}

impl Roster {
    pub(super) fn new(scenario: &Scenario, war: &War) -> Self {
        let mut draw = Draw::new(&[scenario.settings.seed, u64::MAX - 4]);
        let mut ranks = Vec::from_iter(0..scenario.settings.players as usize);
        ranks.sort_by_cached_key(|_| draw.bits());
        let hosts = war.centres.iter().map(|&host| (host, Entry::default())).collect();
        let latency = war.simulation.latency();
        let centre = war.centres.first().filter(|_| war.centres.len() == 1).map_or_else(
            || latency.central_site(&Vec::from_iter((0..ranks.len()).map(|place| latency.site(place)))),
            |&host| war.simulation.site(host),
        );
        Self {
            hosts,
            ranks,
            centre,
            judged: scenario.viewers.map_or(usize::MAX, |most| most as usize),
            admitted: 0,
        }
    }

    /// Adds the players who have started.
    pub(super) fn admit(&mut self, war: &War, population: &Population) {
        for &host in &war.players[std::mem::replace(&mut self.admitted, war.players.len())..] {
            let ticket = population.ticket(host, war);
            let rank = self.ranks.get(ticket.place).copied().unwrap_or(ticket.place);
            let (is_judged, is_watched) = (rank < self.judged, rank < self.judged.min(WATCHED));
            let entry = Entry {
                joining_since: Some(ticket.since),
                is_judged,
                is_watched,
                membership: self.membership(host, war),
                ..Entry::default()
            };
            self.hosts.insert(host, entry);
        }
    }

    pub(super) fn membership(&self, host: HostId, war: &War) -> Membership {
        Membership::new(
            war.simulation.latency().rtt(war.simulation.site(host), self.centre),
            war.stay(host).class,
        )
    }

    /// The judged players who have a seat.
    pub(super) fn viewers(&self) -> impl Iterator<Item = (HostId, PlayerId, &Entry)> {
        let judged = self.hosts.iter().filter(|(_, entry)| entry.is_judged);
        judged.filter_map(|(&host, entry)| Some((host, entry.player?, entry)))
    }
}
