//! Who is let in: the limits on handshakes and links.
//!
//! Anyone can forge a packet's source, so an address is charged for a handshake only once it has answered a
//! Retry, and for a link only once the handshake is done. Diallers that have proven nothing share a small
//! allowance, which saves them the Retry's round trip while the host is quiet.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::net::{IpAddr, SocketAddr};
use std::time::Instant;

use crate::bucket::Bucket;
use crate::{Failure, Limits};

const UNPROVEN_SHARE: u32 = 4;
const ADDRESS_SHARE: u32 = 8;
/// A handshake can take this many first packets: two with a Retry, an acknowledgement, and a repeat.
const PACKETS_PER_HANDSHAKE: u32 = 4;
/// Addresses share this many pairs of buckets, by a keyed hash, so that memory is fixed.
const SLOTS: usize = 4_096;

/// What counts as one address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Source(IpAddr, u16);

/// What to do with a dialler's first packet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Accept,
    /// Shake hands, but have the dialler wait for the outcome, since a limit is near.
    AcceptWarily,
    Retry,
    Refuse,
}

#[derive(Clone, Copy, Default)]
struct Rates {
    packets: Bucket,
    handshakes: Bucket,
}

/// How many of something there are, in all and from each source.
#[derive(Default)]
pub(crate) struct Census {
    total: usize,
    by_source: BTreeMap<Source, usize>,
}

impl Census {
    pub(crate) fn add(&mut self, source: Source) {
        self.total += 1;
        *self.by_source.entry(source).or_default() += 1;
    }

    pub(crate) fn remove(&mut self, source: Source) {
        let Some(count) = self.by_source.get_mut(&source) else { return };
        (*count, self.total) = (*count - 1, self.total - 1);
        if *count == 0 {
            self.by_source.remove(&source);
        }
    }

    #[cfg(test)]
    pub(crate) fn is_empty(&self) -> bool {
        self.total == 0 && self.by_source.is_empty()
    }

    fn of(&self, source: Source) -> usize {
        self.by_source.get(&source).copied().unwrap_or(0)
    }
}

pub(crate) struct Gate {
    pub limits: Limits,
    /// Incoming handshakes under way.
    pub pending: Census,
    /// Incoming links.
    pub admitted: Census,
    all: Rates,
    unproven: Bucket,
    by_source: Vec<Rates>,
    hasher: RandomState,
}

impl Gate {
    pub(crate) fn new(limits: Limits) -> Self {
        let (pending, admitted, all, unproven, by_source, hasher) = Default::default();
        Self { limits, pending, admitted, all, unproven, by_source, hasher }
    }

    pub(crate) fn source(&self, address: SocketAddr) -> Source {
        match address.ip() {
            ip if ip.is_loopback() && self.limits.exempts_loopback => Source(ip, address.port()),
            ip => Source(beltfire_net::household(ip), 0),
        }
    }

    fn rates(&mut self, source: Source) -> &mut Rates {
        self.by_source.resize(SLOTS, Rates::default());
        &mut self.by_source[self.hasher.hash_one(source) as usize % SLOTS]
    }

    fn address_rate(&self) -> u32 {
        self.limits.handshakes_per_s.div_ceil(ADDRESS_SHARE)
    }

    /// Whether to spend the keys that it takes to read a first packet. Only when there are more than the
    /// handshakes could need is an address held to its share.
    pub(crate) fn reads(&mut self, now: Instant, source: Source) -> bool {
        let [all, one] = [self.limits.handshakes_per_s, self.address_rate()]
            .map(|rate| rate.max(1).saturating_mul(PACKETS_PER_HANDSHAKE));
        self.rates(source).packets.take(now, one) || self.all.packets.take(now, all)
    }

    pub(crate) fn judge(&mut self, now: Instant, source: Source, is_proven: bool, links: usize) -> Verdict {
        let (Limits { connections, per_address, handshakes_per_s, .. }, share) =
            (self.limits, self.address_rate());
        if !is_proven && !self.unproven.take(now, handshakes_per_s / UNPROVEN_SHARE) {
            return Verdict::Retry;
        }
        let is_within_share = !is_proven || self.rates(source).handshakes.take(now, share);
        if !is_within_share || !self.all.handshakes.take(now, handshakes_per_s) {
            return Verdict::Refuse;
        }
        let has_room = links + self.pending.total < connections
            && self.admitted.of(source) + self.pending.of(source) < per_address;
        if has_room { Verdict::Accept } else { Verdict::AcceptWarily }
    }

    /// Why a dialler that has finished its handshake cannot have a link, if it can't. `replaces` is the source
    /// of the link that its key already has.
    pub(crate) fn objection(
        &self,
        source: Source,
        links: usize,
        replaces: Option<Option<Source>>,
    ) -> Option<Failure> {
        if replaces.is_none() && links >= self.limits.connections {
            Some(Failure::Full)
        } else if replaces != Some(Some(source)) && self.admitted.of(source) >= self.limits.per_address {
            Some(Failure::Crowded)
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ipv6_network_counts_as_one_address_whatever_the_port() {
        let gate = Gate::new(Limits::default());
        let is_same = |[a, b]: [&str; 2]| gate.source(a.parse().unwrap()) == gate.source(b.parse().unwrap());
        assert!(is_same(["[2001:db8:0:1::1]:1", "[2001:db8:0:1:ffff::2]:2"]));
        assert!(!is_same(["[2001:db8:0:1::1]:1", "[2001:db8:0:2::1]:1"]));
        assert!(is_same(["192.0.2.1:1", "192.0.2.1:2"]));
        assert!(!is_same(["192.0.2.1:1", "192.0.2.2:1"]));
        assert!(!is_same(["[::1]:1", "[::1]:2"]));
    }

    #[test]
    fn forged_packets_spend_neither_their_victims_share_nor_everyones() {
        let (mut gate, now) = (Gate::new(Limits::default()), Instant::now());
        let victim = gate.source("192.0.2.1:1".parse().unwrap());
        let mut passed = |is_proven| {
            let verdicts = (0..1_000).map(|_| gate.judge(now, victim, is_proven, 0));
            verdicts.filter(|&verdict| verdict == Verdict::Accept).count()
        };
        assert_eq!([false, true].map(&mut passed), [256 / 4, 256 / 8]);
    }
}
