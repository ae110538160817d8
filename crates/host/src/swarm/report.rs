//! `swarm.json`. Outside scripts rely on these names: add to them, and rename none.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, Instant};

use beltfire_assembly::spread::{Ratio, Spread, rounded};
use beltfire_assembly::{Cost, InputError, Usage};
use beltfire_game::View;
use beltfire_sync::Detail;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Colonist, Swarm, SwarmConfig};

use crate::folders;

const FORMAT: u32 = 1;
const MAX_BYTES: usize = 1 << 30;

/// The totals of the bots that have joined, at one instant.
pub(super) struct Reading {
    at: Instant,
    busy: Duration,
    players: Vec<Usage>,
    /// What has reached them from a server or a hub.
    server: Usage,
    updates: Ratio,
    /// How many wars of its belt each has seen come before this one.
    epochs: Vec<u32>,
}

impl Reading {
    pub(super) fn take(Swarm { network, hosts, peers, .. }: &Swarm) -> Self {
        let (mut players, mut server, mut updates) = (Vec::new(), Usage::default(), Ratio::default());
        let (mut epochs, mut view) = (Vec::new(), View::default());
        for &host in hosts.iter().filter(|&&host| network.node(host).has_joined) {
            network.node(host).berth.view(network.local_time(host), Detail::All, &mut view);
            epochs.push(view.standings.epoch);
            let (counters, (whole, part)) =
                (network.counters(host), network.node(host).berth.journal().ship_updates());
            let (by_kind, down, datagrams) = (counters.up, counters.down, counters.datagrams_sent);
            players.push(Usage { up: by_kind.total(), by_kind, down, datagrams });
            server.up += down;
            server.datagrams += counters.datagrams_received;
            updates += Ratio { part, whole };
        }
        if peers.as_ref().is_some_and(|(terms, _)| !terms.design.has_hub) {
            server = Usage::default();
        }
        Self { at: Instant::now(), busy: network.busy(), players, server, updates, epochs }
    }
}

/// What became of a swarm.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SwarmReport {
    format: u32,
    version: &'static str,
    settings: Map<String, Value>,
    /// `server`, or the name of the overlay.
    pub net: &'static str,
    /// Whether it ran for its whole duration.
    pub complete: bool,
    /// How long it measured for.
    pub measured_s: f64,
    /// How many bots got a seat.
    pub joined: usize,
    /// How many of those lost it at some time, even if they came back.
    pub dropped: usize,
    /// How many bots got no seat, by cause.
    pub refusals: BTreeMap<String, usize>,
    /// How many were dropped, by cause.
    pub drops: BTreeMap<String, usize>,
    /// How many matches of a belt every bot saw to their end while it measured.
    pub matches_finished: u32,
    /// How many of the bots' links went through a relay at the end.
    pub relayed_links: usize,
    /// The round trips that the bots measured.
    pub rtt_ms: Spread,
    /// The share of the measured time in which the swarm's thread was at work. Near 1, it is what limits the run.
    pub busy: Option<f64>,
    /// As in the laboratory, but the part of a server or a hub is what reached these bots, and is not in `by_traffic`.
    pub cost: Cost,
    /// In a universe, what each bot had been told by the end.
    pub colonists: Vec<Colonist>,
}

impl SwarmReport {
    /// The name that it is saved under.
    pub const FILE: &str = "swarm.json";

    /// `first` is from when measuring began, if it did.
    pub(super) fn new(swarm: &Swarm, first: Option<&Reading>, complete: bool) -> Self {
        let (network, last) = (&swarm.network, Reading::take(swarm));
        let first = first.unwrap_or(&last);
        let span = last.at - first.at;
        let players: Vec<_> =
            last.players.iter().zip(&first.players).map(|(now, &then)| (now.since(then), span)).collect();
        let joined = || swarm.hosts.iter().copied().filter(|&host| network.node(host).has_joined);
        let links = joined().map(|host| network.links(host).count());
        let drops = tally(joined().filter_map(|host| network.node(host).dropped(network.local_time(host))));
        let finished = last.epochs.iter().zip(&first.epochs).map(|(now, &then)| now.saturating_sub(then));
        let colonist = |host| {
            let mut view = View::default();
            network.node(host).berth.view(network.local_time(host), Detail::All, &mut view);
            Colonist::of(network.contact(host).key, &view, network.counters(host).down)
        };
        Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION"),
            settings: SwarmConfig::keys().values(&swarm.config),
            net: swarm.peers.as_ref().map_or("server", |(terms, _)| terms.design.name),
            complete,
            measured_s: rounded(span.as_secs_f64()),
            joined: players.len(),
            dropped: drops.values().sum(),
            refusals: tally(swarm.drones().filter_map(|drone| drone.refusal.clone())),
            drops,
            matches_finished: finished.min().unwrap_or(0),
            relayed_links: joined().map(|host| network.relayed_links(host).count()).sum(),
            rtt_ms: swarm.rtt_ms.spread(),
            busy: (!span.is_zero()).then(|| rounded((last.busy - first.busy).div_duration_f64(span))),
            cost: Cost::new(
                &players,
                (last.server.since(first.server), span),
                last.updates.since(first.updates),
                links,
            ),
            colonists: joined().filter_map(colonist).collect(),
        }
    }

    /// The colonists in the file that a swarm wrote.
    pub fn read_colonists(path: &Path) -> Result<Vec<Colonist>, InputError> {
        #[derive(Deserialize)]
        struct File {
            colonists: Vec<Colonist>,
        }
        let refuse = |cause: String| InputError::new(&path.to_string_lossy(), cause);
        let bytes =
            folders::read(path, MAX_BYTES).map_err(|cause| refuse(format!("cannot read it: {cause}")))?;
        match serde_json::from_slice(&bytes) {
            Ok(File { colonists }) if !colonists.is_empty() => Ok(colonists),
            Ok(_) => Err(refuse("none of that swarm's bots was in a universe".to_owned())),
            Err(cause) => Err(refuse(format!("it is not a swarm's results: {cause}"))),
        }
    }

    /// The contents of its file.
    pub fn json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a report has only text keys") + "\n"
    }
}

fn tally(causes: impl Iterator<Item = String>) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    causes.for_each(|cause| *counts.entry(cause).or_default() += 1);
    counts
}
