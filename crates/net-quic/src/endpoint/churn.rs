//! Links that open and close all the time, as between peers, stall nothing and leave nothing behind.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use beltfire_net::{CloseReason, Contact, Event, Key, Link, Node, Outbox, Tally, Time};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Endpoint;
use super::tests::until;
use crate::{Config, HostId, Identity, Network};

/// The first few hosts have a link to everyone.
const HOSTS: usize = 150;
const BUSY: usize = 4;

/// Notes who has greeted it.
#[derive(Default)]
struct Greeter {
    links: BTreeMap<Link, Key>,
    greeted: BTreeSet<Link>,
    /// Those whose link timed out, or that could not be dialled.
    lost: BTreeSet<Key>,
}

impl Node for Greeter {
    fn handle(&mut self, _: Time, event: Event<'_>, _: &mut Outbox) {
        match event {
            Event::Connected { link, contact, .. } => {
                assert!(!self.links.values().any(|&key| key == contact.key), "two links to one key");
                assert!(self.links.insert(link, contact.key).is_none());
            }
            Event::Closed { link, reason } => {
                let key = self.links.remove(&link).unwrap();
                self.lost.extend((reason == CloseReason::TimedOut).then_some(key));
                self.greeted.remove(&link);
            }
            Event::Failed { contact } => _ = self.lost.insert(contact.key),
            Event::Datagram { link, .. } => _ = self.greeted.insert(link),
            _ => {}
        }
    }

    fn wake(&mut self, _: Time, _: &mut Outbox) {}

    fn next_wake(&self) -> Option<Time> {
        None
    }
}

fn dial(network: &mut Network<Greeter>, from: HostId, to: Contact) {
    network.with_node(from, |_, _, out| out.connect(to));
}

fn close(network: &mut Network<Greeter>, from: HostId, is_chosen: impl Fn(Key) -> bool) {
    network.with_node(from, |node, _, out| {
        node.links.iter().filter(|(_, key)| is_chosen(**key)).for_each(|(&link, _)| out.close(link));
    });
}

fn greet(network: &mut Network<Greeter>, from: HostId) {
    network.with_node(from, |node, _, out| {
        node.links.keys().for_each(|&link| out.send(link, &[0], Tally::default()))
    });
}

fn is_empty(endpoint: &Endpoint) -> bool {
    let Endpoint { quic, sessions, dials, timers, links, gate, .. } = endpoint;
    let counts = [quic.open_connections(), sessions.0.iter().flatten().count(), dials.len(), links.len()];
    counts == [0; 4] && timers.next().is_none() && gate.pending.is_empty() && gate.admitted.is_empty()
}

#[test]
fn churning_links_stall_nothing_and_leak_nothing() {
    let (mut network, mut random) = (Network::new().unwrap(), ChaCha8Rng::seed_from_u64(1));
    let config = || Config::new(Identity::generate(), ([127, 0, 0, 1], 0).into());
    let hosts = [(); HOSTS].map(|()| network.add_host(config(), |_| Greeter::default()).unwrap());
    // This one's socket stays bound, and is never read.
    let mut grave = Network::new().unwrap();
    let dead = grave.add_host(config(), |_| Greeter::default()).map(|host| grave.contact(host)).unwrap();

    for step in 0..1_500 {
        let mut pair = [random.random_range(0..BUSY), random.random_range(BUSY..HOSTS / 8)].map(|n| hosts[n]);
        pair.rotate_left(step % 2);
        let ([a, b], [to_a, to_b]) = (pair, pair.map(|host| network.contact(host)));
        match random.random_range(0..6) {
            0 => dial(&mut network, a, to_b),
            1 => [(a, to_b), (b, to_a)].into_iter().for_each(|(from, to)| dial(&mut network, from, to)),
            2 => close(&mut network, a, |key| key == to_b.key),
            3 => dial(&mut network, a, dead),
            4 => greet(&mut network, a),
            _ => {
                close(&mut network, a, |key| key == to_b.key);
                dial(&mut network, a, to_b);
            }
        }
        // Some steps catch others half done.
        if random.random_bool(0.6) {
            network.run_for(Duration::ZERO);
        }
    }

    let (busy, others) = hosts.split_at(BUSY);
    until(&mut network, |network| {
        for (&a, &b) in busy.iter().flat_map(|a| others.iter().map(move |b| (a, b))) {
            dial(network, b, network.contact(a));
        }
        network.run_for(Duration::from_millis(50));
        hosts.iter().for_each(|&host| greet(network, host));
        let greeted = |host: &HostId| network.node(*host).greeted.len();
        busy.iter().all(|host| greeted(host) == others.len())
            && others.iter().all(|host| greeted(host) == BUSY)
    });
    busy.iter().for_each(|&host| close(&mut network, host, |_| true));
    until(&mut network, |network| hosts.iter().all(|&host| is_empty(&network.touch(host).endpoint)));
    for host in hosts {
        assert!(network.node(host).lost.iter().all(|&key| key == dead.key), "{host:?} lost a live host");
    }
}
