//! The load in `beltfire-net-sim`, with plain nodes on one thread.

use std::time::Duration;

use beltfire_net::{Event, Link, Node, Outbox, Tally, Time, Traffic};
use beltfire_net_sim::{Access, Config, HostConfig, Latency, Simulation, Transport};

use super::load::{Heard, LEAST_DELAY, Load, MARGIN, MOST_DELAY, PAYLOAD, PEERS, PERIOD, SEED, payload};
use crate::Result;
use crate::measure::timed;

/// Enough for every handshake.
const OPENING: Duration = Duration::from_secs(1);

#[derive(Default)]
struct Talker {
    number: usize,
    links: Vec<Link>,
    /// Those that it has yet to send.
    rounds: std::ops::Range<u32>,
    next_round: Time,
    heard: Heard,
}

impl Node for Talker {
    fn handle(&mut self, _: Time, event: Event<'_>, _: &mut Outbox) {
        match event {
            Event::Datagram { bytes, .. } => self.heard.read(bytes),
            Event::Connected { link, .. } => self.links.push(link),
            _ => {}
        }
    }

    fn wake(&mut self, _: Time, out: &mut Outbox) {
        let Some(round) = self.rounds.next() else { return };
        let (bytes, tally) = (payload(self.number, round), Tally::of(Traffic::Area, PAYLOAD));
        self.links.iter().for_each(|&link| out.send(link, &bytes, tally));
        self.next_round += PERIOD;
    }

    fn next_wake(&self) -> Option<Time> {
        (!self.rounds.is_empty()).then_some(self.next_round)
    }
}

/// CPU seconds a datagram.
pub fn run(load: &Load, wire: (Transport, Access)) -> Result<f64> {
    let mut sim = connected(load, wire)?;
    for (id, host) in sim.hosts().zip(&load.hosts) {
        let first = sim.local_time(id) + host.phase;
        let talker = sim.node_mut(id);
        (talker.rounds, talker.next_round) = (0..load.rounds(), first);
    }
    let heard = |sim: &Simulation<Talker>| sim.hosts().map(|id| sim.node(id).heard).sum::<Heard>();
    sim.run_for(MARGIN);
    let before = heard(&sim).datagrams;
    let (seconds, ()) = timed(|| sim.run_for(PERIOD * load.timed_rounds));
    let delivered = heard(&sim).datagrams - before;
    sim.run_for(MARGIN);
    load.check("beltfire-net-sim", heard(&sim))?;
    Ok(seconds / delivered as f64)
}

fn connected(load: &Load, (transport, access): (Transport, Access)) -> Result<Simulation<Talker>> {
    let mut config = Config::new(SEED);
    (config.transport, config.threads) = (transport, 1);
    (config.latency, config.conditions.jitter) =
        (Latency::constant(2 * LEAST_DELAY), MOST_DELAY - LEAST_DELAY);
    let mut sim = Simulation::new(config);
    let add = |number| {
        let config = HostConfig::new(sim.latency().site(number), access);
        sim.add_host(config, |_| Talker { number, ..Talker::default() })
    };
    let ids: Vec<_> = (0..load.hosts.len()).map(add).collect();
    for (number, host) in load.hosts.iter().enumerate() {
        for &peer in host.peers.iter().filter(|&&peer| peer > number) {
            let contact = sim.contact(ids[peer]);
            sim.with_node(ids[number], |_, _, out| out.connect(contact));
        }
    }
    sim.run_for(OPENING);
    if ids.iter().any(|&id| sim.node(id).links.len() != PEERS) {
        return Err("beltfire-net-sim did not open every link".into());
    }
    Ok(sim)
}
