//! Key-based routing: Pastry, or a star around a hub.

mod joining;
mod lost;
mod repair;
mod table;

use self::joining::Entry;
use self::lost::Lost;
use self::table::Table;
pub(super) use self::table::distance;
use super::wire::{Errand, Message};
use super::{Core, PeerId};
use crate::overlay::{OverlayConfig, OverlayError, Parameter};
use crate::{Contact, Time};

pub(super) const LEAVES: Parameter = Parameter::count(
    "ring.leaves",
    16,
    2..=64,
    "How many of its nearest peers in the ring a peer keeps links to.",
);
pub(super) const RETRY: Parameter =
    Parameter::switch("ring.retry", true, "Whether peers dial lost contacts again, which heals partitions.");

/// Every hop is nearer its key, so this only bounds a route along the leaves while tables are empty.
const MAX_HOPS: u8 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::overlay) enum Shape {
    Ring,
    /// The founder is the only member that routes, and so is nearest to every key.
    Star,
}

/// Where a message for a key goes from this peer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::overlay) enum Hop {
    Here,
    Via(PeerId),
    /// This peer has not joined, or has lost its hub.
    Nowhere,
}

#[derive(Debug)]
pub(in crate::overlay) struct Ring {
    pub(super) shape: Shape,
    /// Whether routes may have changed since trees and objects last followed them.
    pub(super) has_changed: bool,
    /// Whether the leaves have changed since replicas were last checked.
    pub(super) has_new_leaves: bool,
    pub(super) forwarded: u64,
    table: Table,
    bootstrap: Option<Contact>,
    entry: Entry,
    lost: Lost,
    /// Whether the leaves have changed since they were last compared with others'.
    is_unsettled: bool,
    /// When they last were, and when they are next due to be.
    asked: Time,
    next_ask: Time,
    next_find: Time,
    /// How many slots have been looked up since the table was last in doubt.
    finds: usize,
}

impl Ring {
    pub(super) fn new(config: &OverlayConfig, shape: Shape) -> Self {
        let key = config.contact.key;
        Self {
            shape,
            has_changed: false,
            has_new_leaves: false,
            forwarded: 0,
            table: Table::new(key.digest(), config.count(&LEAVES)),
            bootstrap: config.bootstrap.filter(|contact| contact.key != key),
            entry: Entry::Alone,
            lost: Lost::new(shape == Shape::Ring && config.is_on(&RETRY)),
            is_unsettled: false,
            asked: Time::ZERO,
            next_ask: Time::ZERO,
            next_find: Time::ZERO,
            finds: 0,
        }
    }

    /// Whether this peer depends on a hub.
    pub(in crate::overlay) fn is_spoke(&self) -> bool {
        self.shape == Shape::Star && self.bootstrap.is_some()
    }

    /// Whether messages may take a link. Those between spokes are only for finding the hub, and are left to close.
    pub(super) fn may_use(&self, peer: PeerId) -> bool {
        !self.is_spoke() || self.members().iter().any(|hub| hub.1 == peer)
    }

    /// The members that this peer has live links to, each with its place.
    pub(in crate::overlay) fn members(&self) -> &[(u64, PeerId)] {
        self.table.members()
    }

    /// The `count` peers nearest a key, as far as this one knows, nearest first. `None` stands for this one.
    pub(super) fn nearest(&self, key: u64, count: usize) -> Vec<Option<PeerId>> {
        let others = self.table.beside(key, count).map(|(place, peer)| (place, Some(peer)));
        let mut all: Vec<_> = others.chain((!self.is_spoke()).then_some((self.table.place, None))).collect();
        all.sort_unstable_by_key(|&(place, _)| distance(place, key));
        all.into_iter().take(count).map(|(_, peer)| peer).collect()
    }
}

impl Core {
    pub(in crate::overlay) fn next_hop(&self, key: u64) -> Hop {
        self.hop_past(key, |_| false)
    }

    pub(super) fn hop_past(&self, key: u64, is_shunned: impl Fn(&(u64, PeerId)) -> bool) -> Hop {
        if !self.has_joined() {
            Hop::Nowhere
        } else if self.ring.is_spoke() {
            self.ring.members().first().map_or(Hop::Nowhere, |&(_, hub)| Hop::Via(hub))
        } else {
            self.ring.table.next_hop(key, is_shunned).map_or(Hop::Here, Hop::Via)
        }
    }

    fn hop_for(&self, key: u64, errand: &Errand) -> Hop {
        if !errand.is_personal() {
            // A peer that comes back may still seem to hold its own place.
            return self.hop_past(key, |member| member.0 == key && matches!(errand, Errand::Join { .. }));
        }
        match (self.links.at_place(key).filter(|&peer| self.ring.may_use(peer)), self.next_hop(key)) {
            _ if key == self.ring.table.place => Hop::Here,
            (Some(peer), _) => Hop::Via(peer),
            (None, Hop::Here) => Hop::Nowhere,
            (None, hop) => hop,
        }
    }

    /// Starts a message of the game's on its route.
    pub(super) fn dispatch(&mut self, key: u64, errand: Errand, payload: &[u8]) -> Result<(), OverlayError> {
        match self.hop_for(key, &errand) {
            Hop::Nowhere => return Err(OverlayError::NoRoute),
            Hop::Via(peer) => self.links.check_room([peer], errand.carriage().1)?,
            Hop::Here => {}
        }
        self.route(key, errand, payload);
        Ok(())
    }

    /// Starts one of the protocol's own messages on its route.
    pub(super) fn route(&mut self, key: u64, errand: Errand, payload: &[u8]) {
        self.pass_on(key, 0, errand, payload);
    }

    pub(super) fn pass_on(&mut self, key: u64, hops: u8, errand: Errand, payload: &[u8]) {
        match self.hop_for(key, &errand) {
            Hop::Here => self.run_errand(key, errand, payload),
            Hop::Via(peer) if hops < MAX_HOPS => {
                self.ring.forwarded += u64::from(hops > 0);
                self.links.pass(peer, &Message::Routed { key, hops: hops + 1, errand }, payload);
            }
            Hop::Via(_) | Hop::Nowhere => {}
        }
    }
}
