//! Joining, from one contact.
//!
//! A newcomer asks the first member that it meets, its *sponsor*, to route a `Join` to the newcomer's own place.
//! The peer nearest that place answers with its leaves, and the newcomer is a member once it has linked to them.

use std::time::Duration;

use super::Shape;
use super::table::around;
use crate::overlay::Status;
use crate::overlay::stack::links::Ending;
use crate::overlay::stack::wire::{Errand, Message};
use crate::overlay::stack::{Core, PeerId};
use crate::{Contact, IDLE_TIMEOUT, Time};

/// How long a newcomer waits for a welcome before it asks again.
const PATIENCE: Duration = Duration::from_millis(1_500);
/// How long a welcomed newcomer waits for leaves that may have crashed.
const STRAGGLERS: Duration = Duration::from_secs(1);
/// How often a newcomer that has only met newcomers asks them whom they know.
const ASK_GAP: Duration = Duration::from_millis(500);
/// How long a newcomer whose link to its bootstrap contact has ended waits before it dials again.
const SECOND_TRY: Duration = Duration::from_secs(1);

/// How far a peer has got with joining.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Entry {
    Alone,
    /// Since then it has had links, but none to a member.
    AmongNewcomers(Time),
    Asking(Time),
    /// It was told of these leaves at that time.
    Welcomed(Time, Vec<PeerId>),
    Done,
}

impl Core {
    pub(in crate::overlay::stack) fn found_if_alone(&mut self) {
        if self.ring.bootstrap.is_none() {
            self.become_member();
        }
    }

    fn become_member(&mut self) {
        (self.ring.entry, self.ring.is_unsettled, self.ring.has_new_leaves) = (Entry::Done, true, true);
        self.set_status(Status::Joined);
        let peers: Vec<_> = self.links.live().map(|peer| peer.id).collect();
        peers.into_iter().for_each(|peer| self.open_to(peer));
    }

    /// Says what a new link needs to know first.
    pub(in crate::overlay::stack) fn open_to(&mut self, peer: PeerId) {
        if self.ring.entry != Entry::Done {
            self.ring.next_ask = self.ring.next_ask.min(self.now() + ASK_GAP / 2);
        } else if !self.ring.is_spoke() {
            self.links.tell(peer, &Message::Member(self.space.landmark()), &[]);
        }
    }

    /// Takes the next step of joining, if it can be taken.
    pub(in crate::overlay::stack) fn advance_entry(&mut self) {
        let (now, sponsor) = (self.now(), self.ring.members().first().map(|member| member.1));
        match (&self.ring.entry, sponsor) {
            _ if self.status == Status::Left => {}
            (Entry::Done, hub) if self.ring.is_spoke() => {
                self.set_status(if hub.is_some() { Status::Joined } else { Status::Unreachable });
            }
            (Entry::Done, _) => {}
            (_, Some(hub)) if self.ring.shape == Shape::Star => {
                self.ring.bootstrap = self.links.get(hub).map(|hub| hub.contact).or(self.ring.bootstrap);
                self.become_member();
            }
            (Entry::Welcomed(at, leaves), Some(_)) => {
                let is_awaited = |&leaf: &PeerId| self.links.get(leaf).is_some_and(|leaf| !leaf.is_member);
                if now >= *at + STRAGGLERS || !leaves.iter().any(is_awaited) {
                    self.become_member();
                }
            }
            (&Entry::Asking(at), Some(_)) if now < at + PATIENCE => {}
            (_, Some(_)) => {
                self.ring.entry = Entry::Asking(now);
                self.ask_place_of_anyone();
            }
            (_, None) if self.links.live().next().is_none() => self.ring.entry = Entry::Alone,
            // Peers that only have each other as bootstrap contacts found an overlay together.
            (&Entry::AmongNewcomers(since), None)
                if now >= since + IDLE_TIMEOUT && self.ring.shape == Shape::Ring =>
            {
                self.become_member();
            }
            (Entry::AmongNewcomers(_), None) => {}
            (_, None) => self.ring.entry = Entry::AmongNewcomers(now),
        }
    }

    pub(super) fn ask_place_of_anyone(&mut self) {
        if let Some(&(_, member)) = self.dice.pick(self.ring.members().iter()) {
            self.links.tell(member, &Message::Join, &[]);
        }
    }

    /// Looks for a member, while this peer knows none.
    pub(super) fn seek_members(&mut self) {
        let Some(bootstrap) = self.ring.bootstrap.filter(|_| self.now() >= self.ring.next_ask) else {
            return;
        };
        self.ring.next_ask = self.now() + ASK_GAP;
        self.links.open(bootstrap);
        let peers: Vec<_> = self.links.live().map(|peer| peer.id).collect();
        peers.into_iter().for_each(|peer| self.links.tell(peer, &Message::Ask(Vec::new()), &[]));
    }

    /// Whether this peer cannot go on until it finds a member.
    pub(super) fn needs_a_member(&self) -> bool {
        self.ring.members().is_empty() && (self.ring.entry != Entry::Done || self.ring.is_spoke())
    }

    pub(super) fn miss_bootstrap(&mut self, contact: Contact, ending: Ending) {
        if self.needs_a_member() && self.ring.bootstrap.is_some_and(|bootstrap| bootstrap.key == contact.key)
        {
            if self.links.live().next().is_none() && self.status != Status::Left {
                self.set_status(Status::Unreachable);
            }
            self.ring.next_ask = self.now() + SECOND_TRY * u32::from(ending == Ending::ForGood);
        }
    }

    pub(in crate::overlay::stack) fn sponsor(&mut self, newcomer: PeerId) {
        if let Some(peer) = self.links.get(newcomer).filter(|_| self.ring.shape == Shape::Ring) {
            self.route(
                peer.place,
                Errand::Join { sponsor: self.ring.table.place, is_check: peer.is_member },
                &[],
            );
        }
    }

    /// Answers a `Join`, as the nearest peer to the newcomer's place.
    pub(in crate::overlay::stack) fn welcome(&mut self, newcomer: u64, sponsor: u64) {
        let mut contacts = self.contacts_around(newcomer, &[]);
        contacts.push(self.me);
        self.route(sponsor, Errand::Welcome { newcomer, contacts }, &[]);
    }

    pub(in crate::overlay::stack) fn be_welcomed(&mut self, contacts: &[Contact]) {
        let leaves = self.dial_leaves(contacts);
        if let Entry::Asking(_) = self.ring.entry {
            self.ring.entry = Entry::Welcomed(self.now(), leaves);
        }
    }

    /// Links to those of the contacts that would be leaves.
    pub(super) fn dial_leaves(&mut self, contacts: &[Contact]) -> Vec<PeerId> {
        let table = &self.ring.table;
        let places =
            table.leaves().map(|leaf| leaf.0).chain(contacts.iter().map(|contact| contact.key.digest()));
        let best = around(table.place, table.half, places.collect());
        let wanted = contacts.iter().filter(|contact| best.contains(&contact.key.digest()));
        wanted.take(best.len()).filter_map(|&contact| self.links.open(contact)).collect()
    }
}
