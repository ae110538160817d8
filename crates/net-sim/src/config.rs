//! The settings of a simulation and of its hosts.

use std::time::Duration;

use beltfire_net::Key;

use crate::{HostId, Latency, Line, Site};

/// The settings of a whole simulation. Start from [`Config::new`] and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// Fixes every random choice.
    pub seed: u64,
    /// The delay between sites.
    pub latency: Latency,
    /// What the wire costs.
    pub transport: Transport,
    /// What happens to packets on the way, until it is changed.
    pub conditions: Conditions,
    /// How many threads run nodes. It never changes the result.
    pub threads: usize,
}

impl Config {
    /// Geographic latency, QUIC, no faults and one thread.
    pub fn new(seed: u64) -> Self {
        let (transport, conditions) = Default::default();
        Self { seed, latency: Latency::geographic(seed), transport, conditions, threads: 1 }
    }
}

/// Whose costs are charged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Transport {
    /// QUIC datagrams: 62 bytes of headers, standalone acknowledgements, and a padded handshake.
    #[default]
    Quic,
    /// Plain UDP: 28 bytes of headers and nothing else. Opening and closing links takes time, but no bytes.
    Udp,
}

impl Transport {
    /// The bytes that each datagram costs beyond its payload, IPv4 and UDP headers included. QUIC's is a mean,
    /// with the acknowledgements that ride along.
    pub const fn header_bytes(self) -> usize {
        match self {
            Self::Quic => 62,
            Self::Udp => 28,
        }
    }
}

/// What happens to each packet between two access links. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Conditions {
    /// The chance, from 0 to 1, that it is lost.
    pub loss: f64,
    /// The mean length of the bad spells in which that loss comes. With zero, each packet is lost independently.
    ///
    /// Each host's link is by turns good, and loses nothing, and bad, and loses everything. Both last an exponential
    /// time, such that `loss` is the share that is bad. A packet meets the spells of one link: its sender's, or if that
    /// is [on the backbone](HostConfig::is_on_backbone), its receiver's. So every way loses the same in the long run.
    pub loss_burst: Duration,
    /// The chance that it arrives twice.
    pub duplication: f64,
    /// The chance that it is held back for up to 100 ms while later packets pass.
    pub reordering: f64,
    /// It is delayed by a uniformly random time up to this, but overtakes nothing on its link.
    pub jitter: Duration,
    /// It is delayed by this, so round trips grow by twice as much.
    pub extra_delay: Duration,
}

/// A host's link to the Internet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Access {
    /// The rate of sending; `None` is unlimited, and zero cuts it off.
    pub up_bytes_per_s: Option<u64>,
    /// The rate of receiving, likewise.
    pub down_bytes_per_s: Option<u64>,
    /// The size of each direction's queue: a packet that would wait longer is dropped.
    pub queue: Duration,
}

impl Access {
    /// No limit either way, as for a server.
    pub const UNLIMITED: Self =
        Self { up_bytes_per_s: None, down_bytes_per_s: None, queue: Duration::from_millis(250) };

    /// Those rates, with queues of 250 ms.
    pub const fn limited(up_bytes_per_s: u64, down_bytes_per_s: u64) -> Self {
        Self {
            up_bytes_per_s: Some(up_bytes_per_s),
            down_bytes_per_s: Some(down_bytes_per_s),
            ..Self::UNLIMITED
        }
    }
}

impl Default for Access {
    /// A home connection: 10 Mbit/s up and 50 down.
    fn default() -> Self {
        Self::limited(10_000_000 / 8, 50_000_000 / 8)
    }
}

/// The settings of one host. Start from [`HostConfig::new`] and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HostConfig {
    /// Where it is.
    pub site: Site,
    /// How it is connected.
    pub access: Access,
    /// That link's traces, loss and jitter.
    pub line: Line,
    /// Whether it is in a data centre, so that bursts of [loss](Conditions::loss_burst) befall the other end's link.
    pub is_on_backbone: bool,
    /// The only host that it has links with, as a client has with its server. No other answers it or reaches it. The
    /// simulator can then run it a round trip at a time, which is much faster.
    pub hub: Option<HostId>,
    /// Its identity, such as that of a host that crashed; by default a new one.
    pub key: Option<Key>,
    /// What its clock reads when the simulation starts; by default a seeded time of up to 60 days.
    pub clock_offset: Option<Duration>,
    /// How fast its clock runs, in millionths, up to ±100,000.
    pub drift_ppm: i32,
}

impl HostConfig {
    /// A host with a clean line, a new key, a seeded clock offset and no drift.
    pub fn new(site: Site, access: Access) -> Self {
        let (line, is_on_backbone) = Default::default();
        Self { site, access, line, is_on_backbone, hub: None, key: None, clock_offset: None, drift_ppm: 0 }
    }

    /// A host on the backbone, with no limit to its link.
    pub fn server(site: Site) -> Self {
        Self { is_on_backbone: true, ..Self::new(site, Access::UNLIMITED) }
    }
}
