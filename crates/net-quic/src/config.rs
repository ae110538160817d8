//! The settings of a host.

use std::net::SocketAddr;

use crate::{Identity, socket};

/// The settings of one host. Start from [`Config::new`] or [`Config::client`] and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// Who it is.
    pub identity: Identity,
    /// Where its socket is bound; port 0 picks a free one. `[::]` takes IPv4 as well as IPv6, and stands for
    /// `0.0.0.0` on a machine without IPv6.
    pub listen: SocketAddr,
    /// Whether others may connect to it and query it.
    pub accepts: bool,
    /// Links open only between hosts with the same number, so that a host which has moved on to another match is
    /// not taken for its old self. It starts as 0. It is no secret, and queries ignore it.
    pub realm: u64,
    /// What it takes from others.
    pub limits: Limits,
    /// A relay, at which it can be found as [`Contact::behind_relay`](beltfire_net::Contact::behind_relay) and finds others
    /// so. Such a link starts through the relay, and goes direct once a hole is punched, from a second UDP port. The host's
    /// own socket works as before. It starts as `None`, and needs the feature `relays`.
    pub relay: Option<SocketAddr>,
    /// Whether it tries for direct paths, as it does by default. If not, those whom it meets at the relay never learn its address.
    pub punches: bool,
    /// Whether it asks the router to forward that second port, by UPnP, NAT-PMP or PCP. A refusal is not reported. It starts as `false`.
    pub maps_port: bool,
}

impl Config {
    /// A host that accepts links there, with the default limits.
    pub fn new(identity: Identity, listen: SocketAddr) -> Self {
        let (realm, limits, relay, maps_port) = Default::default();
        Self { identity, listen, accepts: true, realm, limits, relay, punches: true, maps_port }
    }

    /// A host that only dials, from a free port that can reach `remote`. For a remote on this machine's
    /// loopback it binds only that.
    pub fn client(identity: Identity, remote: SocketAddr) -> Self {
        Self { accepts: false, ..Self::new(identity, socket::local_for(remote)) }
    }

    /// A host that only dials, and does so by that [relay](Self::relay).
    pub fn client_via(identity: Identity, relay: SocketAddr) -> Self {
        Self { relay: Some(relay), ..Self::client(identity, relay) }
    }
}

/// What a host takes from others. Start from the default and set fields. Each rate allows a second's worth at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// With this many links open, no other key is let in. The default is 4,096.
    pub connections: usize,
    /// Incoming links from one IPv4 address or IPv6 /64. The default is 16.
    pub per_address: usize,
    /// Incoming handshakes a second, queries included. One address gets an eighth of them, and addresses that
    /// are not yet proven share a quarter. The default is 256.
    pub handshakes_per_s: u32,
    /// Packets, and datagrams in them, that one link may bring in a second. The default is 1,000.
    pub datagrams_per_s: u32,
    /// Whether each loopback port counts as an address of its own, as it does by default.
    pub exempts_loopback: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: 4_096,
            per_address: 16,
            handshakes_per_s: 256,
            datagrams_per_s: 1_000,
            exempts_loopback: true,
        }
    }
}
