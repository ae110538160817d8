//! Hosts that find each other at a relay on the loopback. Those with even names go direct, and the rest stay relayed.

use std::net::SocketAddr;
use std::time::Duration;

use beltfire_net::{Contact, Event, Key, Outbox, Time};
use beltfire_net_quic::{Config, Error, Failure, HostId, Identity, Network, Relay, query_via};

use crate::driver::Driver;
use crate::probe::{LINK, Probe};

const LOOPBACK: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(std::net::Ipv4Addr::LOCALHOST), 0);

pub(crate) struct Relayed {
    network: Network<Probe>,
    relay: Option<Relay>,
}

impl Relayed {
    fn relay(&self) -> SocketAddr {
        self.relay.as_ref().unwrap().address()
    }

    fn delivers(&mut self, from: HostId, to: HostId, number: u32) {
        for _ in 0..300 {
            self.send(from, LINK, number);
            self.run(Duration::from_millis(100));
            if self.probe(to).numbers().contains(&number) {
                return;
            }
        }
        panic!("nothing arrived");
    }
}

impl Driver for Relayed {
    type Host = HostId;

    fn start() -> Self {
        Self { network: Network::new().unwrap(), relay: Some(Relay::start(LOOPBACK).unwrap()) }
    }

    fn add(&mut self, name: u8) -> HostId {
        let mut config = Config::new(Identity::from_secret([name; 32]), LOOPBACK);
        (config.relay, config.punches) = (Some(self.relay()), name.is_multiple_of(2));
        let host = self.network.add_host(config, |_| Probe::default()).unwrap();
        // The node is not run yet, since tests begin with its first wake-up.
        for _ in 0..6_000 {
            if self.network.is_at_relay(host) {
                return host;
            }
            std::thread::park_timeout(Duration::from_millis(10));
        }
        panic!("it never reached the relay");
    }

    fn crash(&mut self, host: HostId) {
        self.network.crash(host);
    }

    fn run(&mut self, duration: Duration) {
        self.network.run_for(duration);
    }

    fn contact(&self, host: HostId) -> Contact {
        self.network.contact(host)
    }

    fn probe(&self, host: HostId) -> &Probe {
        self.network.node(host)
    }

    fn act<R>(&mut self, host: HostId, action: impl FnOnce(&mut Probe, Time, &mut Outbox) -> R) -> R {
        self.network.with_node(host, action)
    }

    fn refused(&self, host: HostId) -> u64 {
        Driver::refused(&self.network, host)
    }

    fn sent(&self, host: HostId) -> Option<u64> {
        Driver::sent(&self.network, host)
    }
}

#[test]
fn a_link_that_has_gone_direct_outlives_the_relay() {
    let mut net = Relayed::start();
    let [a, b, shy] = [2, 4, 5].map(|name| net.add(name));
    net.link(a, b);
    net.link(a, shy);
    let relayed = |net: &Relayed, host| Vec::from_iter(net.network.relayed_links(host).map(|link| link.1));
    net.until(|net| relayed(net, a) == [net.contact(shy)] && relayed(net, b).is_empty());
    assert_eq!(net.relay.take().unwrap().hosts(), 3);
    net.until(|net| !net.network.is_at_relay(a));
    net.delivers(a, b, 1);
}

#[test]
fn a_relayed_link_outlives_a_restart_of_the_relay() {
    let (mut net, a, b) = Relayed::linked_pair();
    let address = net.relay.take().unwrap().address();
    net.relay = Some(Relay::start(address).unwrap());
    net.delivers(a, b, 1);
    assert_eq!(net.probe(b).events, []);
}

#[test]
fn a_host_that_restarts_can_be_dialled_and_one_that_shuts_down_says_so() {
    let (mut net, a, b) = Relayed::linked_pair();
    net.crash(b);
    net.act(a, |_, _, out| out.close(LINK));
    let b = net.add(2);
    net.dial(a, b);
    net.until_events(a, 2);
    assert!(matches!(net.probe(a).events[1], Event::Connected { .. }));
    net.until_events(b, 1);
    net.network.remove_host(b);
    net.until_events(a, 3);
    assert!(matches!(
        net.probe(a).events[2],
        Event::Closed { reason: beltfire_net::CloseReason::Remote, .. }
    ));
}

#[test]
fn a_query_by_the_relay_gets_the_status_or_says_who_was_silent() {
    let mut net = Relayed::start();
    let host = net.add(1);
    net.network.set_status(host, &[7; 1_000]).unwrap();
    let (key, relay, deaf) =
        (net.contact(host).key, net.relay(), std::net::TcpListener::bind(LOOPBACK).unwrap());
    let asked =
        [(relay, key, 60), (relay, Identity::generate().key(), 4), (deaf.local_addr().unwrap(), key, 1)];
    let askers = asked
        .map(|(relay, key, s)| std::thread::spawn(move || query_via(relay, key, Duration::from_secs(s))));
    net.until(|_| askers.iter().all(|asker| asker.is_finished()));
    let outcomes = askers.map(|asker| match asker.join().unwrap() {
        Ok(answer) => Ok(answer.status),
        Err(Error::Query { failure, .. }) => Err(failure),
        Err(error) => panic!("{error}"),
    });
    assert_eq!(outcomes, [Ok(vec![7; 1_000]), Err(Failure::NotAtRelay), Err(Failure::RelayDown)]);
}

#[test]
fn a_host_with_no_relay_cannot_dial_behind_one_and_a_relay_takes_no_port_twice() {
    let mut net = <Network<Probe> as Driver>::start();
    let host = Driver::add(&mut net, 1);
    net.act(host, |_, _, out| out.connect(Contact::behind_relay(Key::from_seed(1))));
    net.until_events(host, 1);
    assert_eq!((net.last_failure(host), net.counters(host).datagrams_sent), (Some(Failure::NoRelay), 0));
    let relay = Relay::start(LOOPBACK).unwrap();
    assert!(matches!(Relay::start(relay.address()), Err(Error::PortTaken(_))));
}
