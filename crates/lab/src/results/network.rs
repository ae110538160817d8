//! Readings of the simulated network: bytes, links and round trips.

use std::time::Duration;

use beltfire_assembly::{Cost, Usage, War};
use beltfire_net_sim::{Counters, HostId};
use beltfire_world::Draw;

use crate::spread::{Ratio, Samples, Spread};

/// With more pairs of players than this, round trips are sampled.
const MAX_PAIRS: usize = 1_000_000;

/// Every host's totals at one instant.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    players: Vec<Counters>,
    server: Counters,
    /// Payload bytes over updates of moving ships.
    updates: Ratio,
}

impl Reading {
    pub(crate) fn take(war: &War) -> Self {
        let (simulation, mut updates) = (&war.simulation, Ratio::default());
        for seat in war.players.iter().filter_map(|&host| simulation.node(host).seat()) {
            let (whole, part) = seat.journal().ship_updates();
            updates += Ratio { part, whole };
        }
        Self {
            players: war.players.iter().map(|&host| *simulation.counters(host)).collect(),
            server: war.server.map(|host| *simulation.counters(host)).unwrap_or_default(),
            updates,
        }
    }

    /// What was spent in the `span` since `earlier`. A player's rates are over the time that it was `online`.
    pub(crate) fn cost(
        &self,
        earlier: &Self,
        span: Duration,
        online: impl Fn(HostId) -> Duration,
        war: &War,
    ) -> Cost {
        let players = war.players.iter().zip(self.players.iter().zip(&earlier.players));
        let players: Vec<_> =
            players.map(|(&host, (now, then))| (usage(now).since(usage(then)), online(host))).collect();
        let server = (usage(&self.server).since(usage(&earlier.server)), span);
        let links = live_players(war).map(|host| war.simulation.links(host).count());
        Cost::new(&players, server, self.updates.since(earlier.updates), links)
    }
}

fn usage(counters: &Counters) -> Usage {
    let (by_kind, down, datagrams) = (counters.up, counters.down.total(), counters.datagrams_sent);
    Usage { up: by_kind.total(), by_kind, down, datagrams }
}

pub(crate) fn live_players(war: &War) -> impl Iterator<Item = HostId> {
    war.players.iter().copied().filter(|&host| war.simulation.is_alive(host))
}

/// The modelled round trips between players, in milliseconds.
pub(crate) fn round_trips(war: &War, seed: u64) -> Spread {
    let sites: Vec<_> = war.players.iter().map(|&host| war.simulation.site(host)).collect();
    let (count, mut draw) = (sites.len(), Draw::new(&[seed]));
    let rtt = |(a, b): (usize, usize)| war.simulation.latency().rtt(sites[a], sites[b]).as_secs_f64() * 1e3;
    let samples: Samples = if count * (count - 1) / 2 <= MAX_PAIRS {
        (0..count).flat_map(|a| (0..a).map(move |b| (a, b))).map(rtt).collect()
    } else {
        let mut any = || (draw.bits() % count as u64) as usize;
        std::iter::repeat_with(|| (any(), any())).filter(|(a, b)| a != b).take(MAX_PAIRS).map(rtt).collect()
    };
    samples.spread()
}

/// The share of live players in the largest set that open links between live hosts connect.
pub(crate) fn largest_component(war: &War) -> Option<f64> {
    let simulation = &war.simulation;
    let links = |host| simulation.links(host).filter(|&other| simulation.is_alive(other));
    let players: Vec<_> = live_players(war).collect();
    Ratio { part: largest(&players, links) as u64, whole: players.len() as u64 }.value()
}

/// The most of the sorted `members` that are connected to each other, through members or anything else.
fn largest<T: Copy + Ord, I: Iterator<Item = T>>(members: &[T], links: impl Fn(T) -> I) -> usize {
    let mut reached = std::collections::BTreeSet::new();
    let size_from = |&start: &T| {
        let (mut size, mut waiting) = (0, Vec::from_iter(reached.insert(start).then_some(start)));
        while let Some(next) = waiting.pop() {
            size += usize::from(members.binary_search(&next).is_ok());
            waiting.extend(links(next).filter(|&other| reached.insert(other)));
        }
        size
    };
    members.iter().map(size_from).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_connects_players_but_is_not_one() {
        let edges = [(1, 9), (2, 9), (3, 9), (4, 5)];
        let links = |node| {
            edges
                .into_iter()
                .filter_map(move |(a, b)| [(a, b), (b, a)].into_iter().find(|edge| edge.0 == node))
                .map(|edge| edge.1)
        };
        assert_eq!(largest(&[1, 2, 3, 4, 5, 6], links), 3);
    }
}
