//! One host keeps many links busy on the loopback: on its own socket, through punched holes, and through a relay.
//!
//! Usage: `busy LINKS DATAGRAMS_PER_S BYTES SECONDS`. Both ends of each link send at that rate.

#![allow(clippy::disallowed_methods, reason = "it runs in real time")]

use std::collections::BTreeMap;
use std::error::Error;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use beltfire_net::{Event, Link, MAX_PAYLOAD, Node, Outbox, Tally, Time};
use beltfire_net_quic::{Config, Identity, Network, Relay};

/// For links to open and holes to be punched.
const WARMUP: Duration = Duration::from_secs(5);

struct Talker {
    epoch: Instant,
    end: Duration,
    period: Duration,
    datagram: Vec<u8>,
    next: Time,
    /// When each last brought a datagram.
    links: BTreeMap<Link, Duration>,
    sent: usize,
    delays: Vec<Duration>,
    longest_gap: Duration,
}

impl Node for Talker {
    fn handle(&mut self, _: Time, event: Event<'_>, _: &mut Outbox) {
        let now = self.epoch.elapsed();
        match event {
            Event::Connected { link, .. } => _ = self.links.insert(link, now),
            Event::Closed { link, .. } => _ = self.links.remove(&link),
            Event::Datagram { link, bytes } => {
                let sent =
                    Duration::from_micros(bytes.first_chunk().map_or(0, |stamp| u64::from_le_bytes(*stamp)));
                let before = self.links.insert(link, now).unwrap_or(now);
                if (WARMUP..self.end).contains(&sent) {
                    self.delays.push(now - sent);
                    self.longest_gap = self.longest_gap.max(now - before);
                }
            }
            _ => {}
        }
    }

    fn wake(&mut self, _: Time, out: &mut Outbox) {
        let micros = self.epoch.elapsed().as_micros() as u64;
        self.next += self.period;
        self.datagram[..8].copy_from_slice(&micros.to_le_bytes());
        self.links.keys().for_each(|&link| out.send(link, &self.datagram, Tally::default()));
        self.sent +=
            if (WARMUP..self.end).contains(&Duration::from_micros(micros)) { self.links.len() } else { 0 };
    }

    fn next_wake(&self) -> Option<Time> {
        Some(self.next)
    }
}

/// The process's processor time in seconds, and the IP bytes of its network namespace, where Linux tells them.
fn usage() -> Option<(f64, f64)> {
    let [stat, net] = ["/proc/self/stat", "/proc/self/net/netstat"].map(std::fs::read_to_string);
    let (stat, net) = (stat.ok()?, net.ok()?);
    let ticks = stat.rsplit(") ").next()?.split(' ').skip(11).take(2).flat_map(str::parse::<f64>);
    let mut rows = net.lines().filter(|line| line.starts_with("IpExt:")).map(|line| line.split(' '));
    let (_, bytes) = rows.next()?.zip(rows.next()?).find(|(name, _)| *name == "OutOctets")?;
    Some((ticks.sum::<f64>() / 100.0, bytes.parse().ok()?))
}

fn main() -> Result<(), Box<dyn Error>> {
    let numbers = std::env::args().skip(1).map(|text| text.parse()).collect::<Result<Vec<usize>, _>>()?;
    let [links @ 1..=500, per_s @ 1..=500, bytes @ 8..=MAX_PAYLOAD, seconds @ 1..=3_600] = numbers[..] else {
        return Err("usage: busy LINKS DATAGRAMS_PER_S BYTES SECONDS".into());
    };
    let (loopback, length) = (SocketAddr::from(([127, 0, 0, 1], 0)), Duration::from_secs(seconds as u64));
    for (name, has_relay, punches) in
        [("own socket", false, false), ("punched", true, true), ("relayed", true, false)]
    {
        let (relay, epoch, mut network) = (Relay::start(loopback)?, Instant::now(), Network::new()?);
        let mut hosts = Vec::new();
        for _ in 0..=links {
            let mut config = Config::new(Identity::generate(), loopback);
            (config.relay, config.punches) = (has_relay.then(|| relay.address()), punches);
            let (period, datagram, end) =
                (Duration::from_secs(1) / per_s as u32, vec![0; bytes], WARMUP + length);
            let (next, links, sent, delays, longest_gap) = Default::default();
            hosts.push(network.add_host(config, |_| Talker {
                epoch,
                end,
                period,
                datagram,
                next,
                links,
                sent,
                delays,
                longest_gap,
            })?);
        }
        let hub = network.contact(hosts[0]);
        hosts[1..].iter().for_each(|&host| network.with_node(host, |_, _, out| out.connect(hub)));
        network.run_for(WARMUP.saturating_sub(epoch.elapsed()));
        let before = usage();
        network.run_for(length);
        let after = usage();
        network.run_for(Duration::from_secs(1));

        let talkers = || hosts.iter().map(|&host| network.node(host));
        let (sent, mut delays) = (
            talkers().map(|it| it.sent).sum::<usize>() as f64,
            Vec::from_iter(talkers().flat_map(|it| &it.delays)),
        );
        delays.sort();
        let ms = |time: Option<&Duration>| time.map_or(f64::NAN, |time| time.as_secs_f64() * 1e3);
        let delay = |percent: usize| ms(delays.get(delays.len().saturating_sub(1) * percent / 100).copied());
        println!(
            "{name}: {} links, {} relayed; {:.3}% of {sent} datagrams arrived, after {:.1} ms (median), {:.1} (p99) and {:.1} (most); \
             the longest silence was {:.0} ms",
            network.links(hosts[0]).count(),
            network.relayed_links(hosts[0]).count(),
            100.0 * delays.len() as f64 / sent,
            delay(50),
            delay(99),
            delay(100),
            ms(talkers().map(|it| &it.longest_gap).max()),
        );
        if let Some((before, after)) = before.zip(after) {
            let (cpu, wire) = ((after.0 - before.0) / sent * 1e6, (after.1 - before.1) / sent);
            println!(
                "  a datagram took {cpu:.0} µs of CPU and {wire:.0} IP bytes, at both ends and any relay"
            );
        }
        network.shutdown();
    }
    Ok(())
}
