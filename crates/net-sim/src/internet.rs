//! What all hosts share. It changes only between runs, so threads read it freely.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use beltfire_net::{Contact, Key};

use crate::line::Installed;
use crate::random::Hashed;
use crate::shaper::Playback;
use crate::{Access, Conditions, Config, HostConfig, Latency, Site, Transport};

/// Addresses are made up, from the reserved block 240.0.0.0/4.
const FIRST_ADDRESS: u32 = 0xf000_0001;
const PORT: u16 = 4_000;

/// A host in a simulation. Hosts are numbered from zero, in the order in which they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HostId(pub(crate) u32);

impl HostId {
    /// The host's number.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug)]
pub(crate) struct Listing {
    pub key: Key,
    /// The first host that had this key: a short name for it.
    pub identity: HostId,
    pub site: Site,
    pub access: Access,
    /// Packets only pass between hosts on the same side.
    pub side: u32,
    /// `None` if it is clean, as most are.
    pub line: Option<Box<Installed>>,
    /// Names the bad spells that the conditions give its link.
    pub spells: u64,
    pub is_on_backbone: bool,
    pub hub: Option<HostId>,
}

impl Listing {
    #[inline]
    pub(crate) fn up_trace(&self) -> Option<&Playback> {
        self.line.as_ref()?.up.as_ref()
    }

    #[inline]
    pub(crate) fn down_trace(&self) -> Option<&Playback> {
        self.line.as_ref()?.down.as_ref()
    }

    pub(crate) fn set_access(&mut self, access: Access) {
        self.access = access;
        if let Some(line) = &mut self.line {
            (line.up, line.down) = (None, None);
        }
    }
}

#[derive(Debug)]
pub(crate) struct Internet {
    pub latency: Latency,
    pub transport: Transport,
    pub conditions: Conditions,
    pub listings: Vec<Listing>,
    /// Whether no host has a line or is cut off, so that a sender need not look its receiver up.
    pub is_uniform: bool,
    /// The first and the newest host with each key.
    holders: BTreeMap<Key, (HostId, HostId)>,
}

impl Internet {
    pub(crate) fn new(config: Config) -> Self {
        let Config { latency, transport, conditions, .. } = config;
        Self {
            latency,
            transport,
            conditions,
            listings: Vec::new(),
            is_uniform: true,
            holders: BTreeMap::new(),
        }
    }

    pub(crate) fn add(&mut self, key: Key, config: HostConfig, seed: u64) -> HostId {
        let host = HostId(self.listings.len() as u32);
        let (identity, newest) = self.holders.entry(key).or_insert((host, host));
        *newest = host;
        let HostConfig { site, access, line, is_on_backbone, hub, .. } = config;
        let mut hashed =
            Hashed::new([seed, line.stream.is_some().into(), line.stream.unwrap_or(host.0.into())]);
        let (spells, line) = (hashed.bits(), Installed::new(line, hashed));
        self.is_uniform &= line.is_none();
        self.listings.push(Listing {
            key,
            identity: *identity,
            site,
            access,
            side: 0,
            line,
            spells,
            is_on_backbone,
            hub,
        });
        host
    }

    #[inline]
    pub(crate) fn listing(&self, host: HostId) -> &Listing {
        &self.listings[host.index()]
    }

    pub(crate) fn contact(&self, host: HostId) -> Contact {
        Contact {
            key: self.listing(host).key,
            address: (Ipv4Addr::from(FIRST_ADDRESS + host.0), PORT).into(),
        }
    }

    /// The host at the contact's address, if it has the contact's key.
    pub(crate) fn resolve(&self, contact: &Contact) -> Option<HostId> {
        let SocketAddr::V4(address) = contact.address else { return None };
        let host = HostId(address.ip().to_bits().checked_sub(FIRST_ADDRESS)?);
        (host.index() < self.listings.len() && self.contact(host) == *contact).then_some(host)
    }

    /// Whether two hosts can have a link.
    pub(crate) fn connects(&self, a: HostId, b: HostId) -> bool {
        a != b
            && [(a, b), (b, a)].iter().all(|&(from, to)| self.listing(from).hub.is_none_or(|hub| hub == to))
    }

    pub(crate) fn identity(&self, key: &Key) -> Option<HostId> {
        self.holders.get(key).map(|&(first, _)| first)
    }

    pub(crate) fn newest_holder(&self, key: &Key) -> Option<HostId> {
        self.holders.get(key).map(|&(_, newest)| newest)
    }

    pub(crate) fn delay(&self, from: HostId, to: HostId) -> Duration {
        self.latency.one_way(self.listing(from).site, self.listing(to).site)
    }

    /// The rate of the narrower access link on the way, if either is limited.
    pub(crate) fn budget(&self, from: HostId, to: HostId) -> Option<u64> {
        let (from, to) = (self.listing(from), self.listing(to));
        let mean = |playback: &Playback| playback.bytes_per_s;
        let up = from.up_trace().map(mean).or(from.access.up_bytes_per_s);
        up.into_iter().chain(to.down_trace().map(mean).or(to.access.down_bytes_per_s)).min()
    }
}
