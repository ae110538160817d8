//! Readings of the simulated network: bytes, links and round trips.

use std::collections::BTreeMap;
use std::time::Duration;

use beltfire_assembly::{Cost, Usage, War};
use beltfire_net::Time;
use beltfire_net_sim::{Counters, HostId};
use beltfire_world::Draw;

use crate::spread::{Ratio, Samples};

/// With more pairs of players than this, round trips are sampled.
const MAX_PAIRS: usize = 1_000_000;

/// Every host's totals at one instant.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    at: Time,
    /// By host.
    usage: Vec<Usage>,
    /// Payload bytes over updates of moving ships.
    updates: Ratio,
    counters: BTreeMap<&'static str, u64>,
}

impl Reading {
    pub(crate) fn take(war: &War) -> Self {
        let (simulation, mut updates, mut counters) = (&war.simulation, Ratio::default(), BTreeMap::new());
        for totals in simulation.hosts().map(|host| simulation.node(host).totals()) {
            updates += totals.ship_updates;
            for (name, count) in totals.counters {
                let sum: &mut u64 = counters.entry(name).or_default();
                *sum = sum.saturating_add(count);
            }
        }
        let usage = simulation.hosts().map(|host| usage(simulation.counters(host))).collect();
        Self { at: simulation.now(), usage, updates, counters }
    }

    /// What was spent since `earlier`. A player's rates are over the time that it was online.
    pub(crate) fn cost(&self, earlier: &Self, war: &War) -> Cost {
        let spent = |host| self.spent(earlier, host, war);
        let players: Vec<_> = war.players.iter().copied().map(spent).collect();
        let links = war.online().map(|host| war.simulation.links(host).count());
        Cost::new(
            &players,
            (
                war.centres.iter().map(|&host| spent(host).0).sum(),
                war.centres.first().map(|&host| spent(host).1).unwrap_or_default(),
            ),
            self.updates.since(earlier.updates),
            links,
        )
    }

    /// What one host has used since `earlier`, and for how long it was online.
    pub(crate) fn spent(&self, earlier: &Self, host: HostId, war: &War) -> (Usage, Duration) {
        let before = earlier.usage.get(host.index()).copied().unwrap_or_default();
        (self.usage[host.index()].since(before), self.online(earlier, host, war))
    }

    /// What the overlays have counted since `earlier`, on all hosts.
    pub(crate) fn counters(&self, earlier: &Self) -> BTreeMap<&'static str, u64> {
        let before = |name| earlier.counters.get(name).copied().unwrap_or(0);
        self.counters.iter().map(|(&name, count)| (name, count.saturating_sub(before(name)))).collect()
    }

    /// The time that all players together were online since `earlier`.
    pub(crate) fn time_online(&self, earlier: &Self, war: &War) -> Duration {
        war.players.iter().map(|&host| self.online(earlier, host, war)).sum()
    }

    fn online(&self, earlier: &Self, host: HostId, war: &War) -> Duration {
        let stay = war.stay(host);
        stay.until.unwrap_or(self.at) - stay.from.max(earlier.at)
    }
}

fn usage(counters: &Counters) -> Usage {
    let (by_kind, down, datagrams) = (counters.up, counters.down.total(), counters.datagrams_sent);
    Usage { up: by_kind.total(), by_kind, down, datagrams }
}

/// The modelled round trips between players, in milliseconds.
pub(crate) fn round_trips(war: &War, seed: u64) -> Samples {
    let sites: Vec<_> = war.players.iter().map(|&host| war.simulation.site(host)).collect();
    let (count, mut draw) = (sites.len(), Draw::new(&[seed]));
    let rtt = |(a, b): (usize, usize)| war.simulation.latency().rtt(sites[a], sites[b]).as_secs_f64() * 1e3;
    if count * (count - 1) / 2 <= MAX_PAIRS {
        (0..count).flat_map(|a| (0..a).map(move |b| (a, b))).map(rtt).collect()
    } else {
        let mut any = || (draw.bits() % count as u64) as usize;
        std::iter::repeat_with(|| (any(), any())).filter(|(a, b)| a != b).take(MAX_PAIRS).map(rtt).collect()
    }
}
