//! Faults that the public interface cannot make.

use std::time::{Duration, Instant};

use beltfire_net::{Event, Link, MAX_PAYLOAD, Node, Outbox, Tally, Time};

use super::Handle;
use crate::{Config, HostId, Identity, Network};

/// Notes the size of each datagram.
struct Sizes(Vec<usize>);

impl Node for Sizes {
    fn handle(&mut self, _: Time, event: Event<'_>, _: &mut Outbox) {
        if let Event::Datagram { bytes, .. } = event {
            self.0.push(bytes.len());
        }
    }

    fn wake(&mut self, _: Time, _: &mut Outbox) {}

    fn next_wake(&self) -> Option<Time> {
        None
    }
}

#[track_caller]
pub(super) fn until<N: Node>(network: &mut Network<N>, is_done: impl Fn(&mut Network<N>) -> bool) {
    let started = Instant::now();
    while !is_done(network) {
        assert!(started.elapsed().as_secs() < 60, "it never happened");
        network.run_for(Duration::from_millis(1));
    }
}

/// A server and two clients.
fn star() -> (Network<Sizes>, [HostId; 3]) {
    let mut network = Network::new().unwrap();
    let config = || Config::new(Identity::generate(), ([127, 0, 0, 1], 0).into());
    let hosts = [(); 3].map(|()| network.add_host(config(), |_| Sizes(Vec::new())).unwrap());
    let server = network.contact(hosts[0]);
    for count in 1..=2 {
        network.with_node(hosts[count], |_, _, out| out.connect(server));
        until(&mut network, |network| network.links(hosts[0]).count() == count);
    }
    (network, hosts)
}

#[test]
fn a_datagram_over_the_limit_never_reaches_the_node() {
    let (mut network, [server, client, _]) = star();
    let endpoint = &mut network.touch(client).endpoint;
    let session = endpoint.sessions.get(Handle(0)).unwrap();
    session.push(Instant::now(), &[0; MAX_PAYLOAD + 1], Tally::default(), &mut endpoint.counters);
    network.with_node(client, |_, _, out| out.send(Link::new(0), &[0; 5], Tally::default()));
    until(&mut network, |network| !network.node(server).0.is_empty());
    assert_eq!((&network.node(server).0, network.counters(server).dropped.oversized), (&vec![5], 1));
}

#[test]
#[cfg(target_os = "linux")]
fn a_receive_call_that_reports_a_reset_touches_no_other_link() {
    let (mut network, [server, gone, other]) = star();
    network.touch(server).endpoint.socket.report_resets();
    network.crash(gone);
    network.with_node(server, |_, _, out| out.send(Link::new(0), &[0], Tally::default()));
    network.with_node(other, |_, _, out| out.send(Link::new(0), &[0; 5], Tally::default()));
    until(&mut network, |network| {
        network.counters(server).dropped.socket > 0 && network.node(server).0 == [5]
    });
    assert_eq!(network.links(server).count(), 2);
}
