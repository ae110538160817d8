//! Sends a game's traffic over a lossy, slow path on the loopback, and prints what arrives.
//!
//! Usage: `path RTT_MS LOSS_PERCENT BYTES_PER_S SECONDS [BOTTLENECK_BYTES_PER_S]`

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "it runs in real time")]

#[path = "../tests/common/relay.rs"]
mod relay;

use std::error::Error;
use std::time::{Duration, Instant};

use beltfire_net::{Contact, Event, Link, MAX_PAYLOAD, Node, Outbox, Tally, Time, Traffic};
use beltfire_net_quic::{Config, Identity, Network};

/// Sends so many bytes at a steady rate, whatever its budget, and notes the delay of what it receives.
struct Stream {
    epoch: Instant,
    period: Duration,
    bytes: usize,
    next: Option<Time>,
    sent: (usize, usize),
    delays: Vec<Duration>,
    budgets: Vec<u64>,
}

impl Node for Stream {
    fn handle(&mut self, now: Time, event: Event<'_>, _: &mut Outbox) {
        match event {
            Event::Connected { .. } => self.next = Some(now),
            Event::Budget { bytes_per_s, .. } => self.budgets.push(bytes_per_s),
            Event::Datagram { bytes, .. } => {
                let sent = bytes.first_chunk().map_or(0, |stamp| u64::from_le_bytes(*stamp));
                self.delays.push(self.epoch.elapsed() - Duration::from_micros(sent));
            }
            _ => self.next = None,
        }
    }

    fn wake(&mut self, _: Time, out: &mut Outbox) {
        let Some(next) = &mut self.next else { return };
        *next += self.period;
        let count = self.bytes.div_ceil(MAX_PAYLOAD);
        let mut datagram = (self.epoch.elapsed().as_micros() as u64).to_le_bytes().to_vec();
        datagram.resize((self.bytes / count).max(8), 0);
        (0..count).for_each(|_| out.send(Link::new(0), &datagram, Tally::of(Traffic::Area, 1)));
        self.sent = (self.sent.0 + count, self.sent.1 + count * datagram.len());
    }

    fn next_wake(&self) -> Option<Time> {
        self.next
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let numbers = std::env::args().skip(1).map(|text| text.parse()).collect::<Result<Vec<u32>, _>>()?;
    let [rtt_ms, loss @ 0..=100, bytes_per_s @ (20..), seconds, ref bottleneck @ ..] = numbers[..] else {
        return Err("usage: path RTT_MS LOSS_PERCENT BYTES_PER_S SECONDS [BOTTLENECK_BYTES_PER_S]".into());
    };
    let (epoch, mut network) = (Instant::now(), Network::new()?);
    let mut add = |per_s: u32, bytes: u32| {
        let (period, bytes) = (Duration::from_secs(1) / per_s, bytes as usize);
        let (next, sent, delays, budgets) = Default::default();
        let config = Config::new(Identity::generate(), ([127, 0, 0, 1], 0).into());
        network.add_host(config, |_| Stream { epoch, period, bytes, next, sent, delays, budgets })
    };
    let (server, client) = (add(20, bytes_per_s / 20)?, add(30, 24)?);
    let mut relay = relay::Relay::to(network.contact(server).address);
    relay.impair(f64::from(loss) / 100.0, Duration::from_millis(rtt_ms.into()));
    relay.down.bytes_per_s = bottleneck.first().map(|&rate| rate.max(1));
    let contact = Contact { address: relay.address(), ..network.contact(server) };
    network.with_node(client, |_, _, out| out.connect(contact));
    for until in [seconds, seconds + 1] {
        while epoch.elapsed().as_secs() < until.into() {
            network.run_for(Duration::from_millis(1));
            relay.step();
        }
        [server, client].into_iter().for_each(|host| network.node_mut(host).next = None);
    }
    for (name, from, to) in [("down", server, client), ("up", client, server)] {
        let (sender, counters, mut delays) =
            (network.node(from), network.counters(from), network.node(to).delays.clone());
        let (datagrams, payload) = sender.sent;
        delays.sort();
        let delay_ms = |percent| delays.get(delays.len() * percent / 100).map_or(0, Duration::as_millis);
        println!(
            "{name}: {:.1}% of {datagrams} datagrams arrived, after {} ms (median) and {} ms (p99); {} packets, {:.1} \
             bytes of overhead a datagram; {} dropped by the sender; {} budgets, the least {:?}",
            100.0 * delays.len() as f64 / datagrams as f64,
            delay_ms(50),
            delay_ms(99),
            counters.datagrams_sent,
            counters.up[Traffic::Area] as f64 / (datagrams as u64 - counters.dropped.stale) as f64
                - payload as f64 / datagrams as f64,
            counters.dropped.stale,
            sender.budgets.len(),
            sender.budgets.iter().min(),
        );
    }
    Ok(())
}
