//! The simulator as a game loop's [`Driver`].

use std::time::Duration;

use beltfire_net::overlay::{OverlayConfig, Status};
use beltfire_net::{Contact, Driver, Key, Peer, PeerConfig, StartError, Time};

use crate::{Access, HostConfig, HostId, Simulation};

impl Simulation<Peer> {
    fn running(&self, key: Key) -> Option<HostId> {
        self.host_of(&key).filter(|&host| self.node(host).status() != Status::Left)
    }

    #[track_caller]
    fn peer_host(&self, key: Key) -> HostId {
        self.running(key).expect("a peer of this simulation")
    }
}

/// Each peer lives at the latency model's next site, behind a home connection.
impl Driver for Simulation<Peer> {
    fn start(&mut self, config: &PeerConfig) -> Result<Contact, StartError> {
        config.check(None)?;
        let address = config.bootstrap.filter(|_| config.relay.is_none());
        let is_named = |contact: Contact| {
            address.is_none_or(|it| it == contact.address)
                && config.bootstrap_key.is_none_or(|it| it == contact.key)
        };
        let find = |name: String| {
            let host = self.hosts().find(|&host| is_named(self.contact(host)) && self.is_alive(host));
            host.ok_or_else(|| StartError::Network(format!("cannot reach {name}: no peer is there").into()))
        };
        let name = address.map(|it| it.to_string()).or(config.bootstrap_key.map(|key| key.to_string()));
        let bootstrap = name.map(find).transpose()?;
        config.check(bootstrap.map(|host| self.node(host).terms()))?;
        let (bootstrap, number) = (bootstrap.map(|host| self.contact(host)), self.hosts().len());
        let mut host = HostConfig::new(self.latency().site(number), Access::default());
        host.key = config.secret.map(Key::from_bytes);
        if let Some(key) = host.key.filter(|&key| self.running(key).is_some_and(|host| self.is_alive(host))) {
            return Err(StartError::Config(format!("a peer with the key {key} is already running")));
        }
        let header_bytes = self.transport().header_bytes();
        let host = self.add_host(host, |contact| {
            let mut basis =
                OverlayConfig::simulated(contact, bootstrap, contact.key.digest() ^ number as u64);
            basis.header_bytes = header_bytes;
            Peer::new(config, basis)
        });
        Ok(self.contact(host))
    }

    fn peer(&mut self, key: Key) -> &mut Peer {
        self.node_mut(self.peer_host(key))
    }

    fn clock(&self, key: Key) -> Time {
        self.local_time(self.peer_host(key))
    }

    fn run_frame(&mut self, duration: Duration) {
        // New peers are woken before they are asked to send.
        self.run_for(Duration::ZERO);
        for host in self.hosts() {
            if self.is_running(host) {
                self.with_node(host, |peer, now, out| peer.flush(now, out));
            }
        }
        self.run_for(duration);
    }

    fn leave(&mut self, key: Key) {
        let (host, end) = (self.peer_host(key), self.now() + Peer::FAREWELL);
        self.with_node(host, |peer, now, out| peer.leave(now, out));
        while self.links(host).next().is_some() && self.now() < end {
            self.run_frame(Duration::from_millis(10));
        }
        self.crash(host);
    }
}
