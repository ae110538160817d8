//! A server, and ways to reach it.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use beltfire_net::{Contact, Event, Link};
use beltfire_net_quic::{Answer, Config, Dropped, Error, Failure, HostId, Identity, Limits, Network, query};

use crate::probe::{self, LINK, Probe};
use crate::relay::Relay;

pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Rig {
    pub net: Network<Probe>,
    pub server: HostId,
    pub relay: Relay,
}

pub(crate) fn config(name: u8, listen: &str) -> Config {
    Config::new(Identity::from_secret([name; 32]), listen.parse().unwrap())
}

impl Rig {
    pub(crate) fn new(change: impl FnOnce(&mut Limits)) -> Self {
        let mut config = config(0, "127.0.0.1:0");
        change(&mut config.limits);
        Self::serving(config)
    }

    pub(crate) fn serving(config: Config) -> Self {
        let mut net = Network::new().unwrap();
        let server = net.add_host(config, |_| Probe::default()).unwrap();
        Self { relay: Relay::to(net.contact(server).address), net, server }
    }

    pub(crate) fn address(&self) -> SocketAddr {
        self.net.contact(self.server).address
    }

    pub(crate) fn dropped(&self) -> Dropped {
        self.net.counters(self.server).dropped
    }

    pub(crate) fn step(&mut self) {
        self.net.run_for(Duration::from_millis(1));
        self.relay.step();
    }

    #[track_caller]
    pub(crate) fn until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let started = Instant::now();
        while !is_done(self) {
            assert!(started.elapsed() < PATIENCE, "it never happened");
            self.step();
        }
    }

    /// Adds a host that dials the server's key at that address.
    pub(crate) fn dial(&mut self, config: Config, address: SocketAddr) -> HostId {
        let contact = Contact { address, ..self.net.contact(self.server) };
        let host = self.net.add_host(config, |_| Probe::default()).unwrap();
        self.net.with_node(host, |_, _, out| out.connect(contact));
        host
    }

    /// Waits for a dial to end, either way, and for the server to know of a link.
    #[track_caller]
    pub(crate) fn outcome(&mut self, host: HostId) -> Result<HostId, Failure> {
        self.until(|rig| !rig.net.node(host).events.is_empty());
        if let Event::Failed { .. } = self.net.node(host).events[0] {
            return Err(self.net.last_failure(host).unwrap());
        }
        self.until(|rig| rig.link_to(host).is_some());
        Ok(host)
    }

    #[track_caller]
    pub(crate) fn join(&mut self, name: u8, listen: &str) -> Result<HostId, Failure> {
        let host = self.dial(config(name, listen), self.address());
        self.outcome(host)
    }

    pub(crate) fn join_by_relay(&mut self, name: u8) -> HostId {
        let host = self.dial(config(name, "127.0.0.1:0"), self.relay.address());
        self.outcome(host).unwrap()
    }

    pub(crate) fn link_to(&self, host: HostId) -> Option<Link> {
        let key = self.net.contact(host).key;
        self.net.links(self.server).find(|(_, contact)| contact.key == key).map(|(link, _)| link)
    }

    pub(crate) fn send(&mut self, from: HostId, link: Link, number: u32, size: usize) {
        self.net.with_node(from, |_, _, out| probe::send(out, link, number, size));
    }

    /// Shows that a client and the server hear each other.
    #[track_caller]
    pub(crate) fn exchange(&mut self, client: HostId) {
        let before = [client, self.server].map(|host| self.net.node(host).datagrams.len());
        self.until(|rig| {
            let link = rig.link_to(client).unwrap();
            rig.send(client, LINK, u32::MAX, 4);
            rig.send(rig.server, link, u32::MAX, 4);
            rig.net.run_for(Duration::from_millis(10));
            let heard = &rig.net.node(rig.server).datagrams[before[1]..];
            rig.net.node(client).datagrams.len() > before[0] && heard.iter().any(|(from, _)| *from == link)
        });
    }

    pub(crate) fn query(&mut self, address: SocketAddr) -> Result<Answer, Error> {
        let asker = std::thread::spawn(move || query(address, PATIENCE / 2));
        self.until(|_| asker.is_finished());
        asker.join().unwrap()
    }
}
