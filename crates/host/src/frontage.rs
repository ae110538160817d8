//! How a server or a peer is reached from beyond its own network: at a relay, or by a port that its router forwards.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use beltfire_net::{Contact, Node};
use beltfire_net_quic::{HostId, MappedPort, Network};

use crate::{Invite, invites};

/// How long a relay may be out of reach before that is worth telling.
const PATIENCE: Duration = Duration::from_secs(6);

pub(crate) struct Frontage {
    /// There is at least one.
    pub(crate) invites: Vec<Invite>,
    /// Its socket.
    pub(crate) own: Contact,
    mapping: Result<Option<MappedPort>, String>,
    at_relay: Instant,
}

impl Frontage {
    /// `relay` has the addresses of the host's relay, if it has one. That maps a port of its own.
    pub(crate) fn open<N: Node>(
        (network, host): (&Network<N>, HostId),
        relay: &[Invite],
        public_address: Option<&str>,
        maps_port: bool,
    ) -> Self {
        let own = Contact { address: network.address(host), ..network.contact(host) };
        let maps_port = maps_port && relay.is_empty() && !own.address.ip().is_loopback();
        let mapping = maps_port.then(|| MappedPort::open(own.address.port())).transpose();
        let mut invites = Vec::from_iter(relay.iter().map(|relay| relay.leading_to(own.key)));
        if invites.is_empty() {
            let mapped = mapping.iter().flatten().filter(|_| public_address.is_none());
            invites.extend(mapped.map(|port| Invite::from(Contact { address: port.address(), ..own })));
            invites.extend(invites::invites(own, public_address));
        }
        Self { invites, own, mapping: mapping.map_err(|why| why.to_string()), at_relay: Instant::now() }
    }

    pub(crate) fn is_via(&self) -> bool {
        self.invites[0].key_at_relay().is_some()
    }

    /// Whether its invites are of use only on this machine.
    pub(crate) fn is_shut_in(&self) -> bool {
        let host = self.invites[0].host();
        match self.is_via() {
            true => host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback()),
            false => self.own.address.ip().is_loopback(),
        }
    }

    /// Call it every second or so.
    pub(crate) fn tend(&mut self, is_at_relay: bool) {
        if is_at_relay {
            self.at_relay = Instant::now();
        }
    }

    /// Why newcomers may not get in.
    pub(crate) fn trouble(&self) -> Option<String> {
        let is_lost = self.is_via() && self.at_relay.elapsed() > PATIENCE;
        let relay = is_lost.then(|| self.invites[0].host_and_port());
        let lost = relay.map(|it| format!("the relay at {it} does not answer, so nobody new can join by it"));
        lost.or(self.mapping.as_ref().err().cloned())
    }
}
