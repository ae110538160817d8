//! Keeping the leaves and the routing table right as peers come and go.
//!
//! Leaves are compared with those of neighbours in the ring whenever they change, and now and then anyway. Slots are
//! looked up in turn. So is the peer's own place, through a random member, which merges rings that have drifted
//! apart.

use std::time::Duration;

use super::Shape;
use super::table::{Slot, around, distance, shared_digits};
use crate::Contact;
use crate::overlay::stack::links::Ending;
use crate::overlay::stack::wire::{Errand, Message};
use crate::overlay::stack::{Core, PeerId, Watch};

const ASK_GAP: Duration = Duration::from_secs(2);
const FIND_GAP: Duration = Duration::from_secs(1);
/// So many slots are looked up at each tick while the table is new, which it is for so many rounds.
const EAGER_FINDS: usize = 3;
const EAGER_ROUNDS: usize = 2;
/// How many members a peer names to one that knows none.
const POINTERS: usize = 2;

impl Core {
    /// Takes a peer into the ring if it is a live member, and says whether it is.
    pub(in crate::overlay::stack) fn admit(&mut self, id: PeerId) -> bool {
        let Some(peer) = self.links.get(id).filter(|peer| peer.is_member && peer.is_live()) else {
            return false;
        };
        let (place, key, ring) = (peer.place, peer.contact.key, &mut self.ring);
        // A star has one member, and a spoke keeps to the one that it has found.
        let is_hub =
            |hub: Contact| ring.members().is_empty() && (hub.key == key || ring.entry != super::Entry::Done);
        if ring.shape == Shape::Star && !ring.bootstrap.is_some_and(is_hub) {
            return false;
        }
        ring.table.insert(place, id);
        if ring.table.covers(place) {
            (ring.has_changed, ring.has_new_leaves, ring.is_unsettled) = (true, true, true);
        }
        if ring.lost.find(&key, self.links.now) {
            ring.finds = 0;
            self.links.tell(id, &Message::Join, &[]);
        }
        true
    }

    pub(in crate::overlay::stack) fn exclude(&mut self, id: PeerId) {
        let table = &self.ring.table;
        let Some(&(place, _)) = table.members().iter().find(|member| member.1 == id) else { return };
        let (was_leaf, slot) = (table.covers(place), table.slot_for(place));
        let was_occupant = table.occupant(slot).is_some_and(|occupant| occupant.1 == id);
        self.ring.table.remove(id);
        self.ring.has_changed = true;
        if was_leaf {
            (self.ring.has_new_leaves, self.ring.is_unsettled) = (true, true);
        } else if was_occupant {
            self.find(slot);
        }
    }

    pub(in crate::overlay::stack) fn miss(&mut self, contact: Contact, ending: Ending, was_member: bool) {
        match ending {
            Ending::Lost if was_member => self.ring.lost.add(contact, self.links.now),
            Ending::Unanswered => self.ring.lost.fail(&contact.key, self.links.now),
            Ending::ForGood => self.ring.lost.forget(&contact.key),
            Ending::Lost | Ending::Idle => {}
        }
        self.miss_bootstrap(contact, ending);
    }

    pub(in crate::overlay::stack) fn tend_ring(&mut self) {
        for (_, leaf) in self.ring.table.leaves() {
            self.links.hold(leaf, Watch::Close);
        }
        self.ring.lost.retry(&mut self.links);
        if self.needs_a_member() {
            self.seek_members();
        } else if self.has_joined() && self.ring.shape == Shape::Ring {
            self.compare_leaves();
            self.tend_slots();
        }
    }

    fn compare_leaves(&mut self) {
        let leaves: Vec<_> = self.ring.table.leaves().collect();
        let (Some(last), half) = (leaves.len().checked_sub(1), self.ring.table.half) else { return };
        let is_hasty = self.ring.is_unsettled && self.now() < self.ring.asked + ASK_GAP / 4;
        if is_hasty || self.links.is_crowded() && self.now() < self.ring.next_ask + ASK_GAP {
            return;
        }
        let mut asked = match std::mem::take(&mut self.ring.is_unsettled) {
            true => vec![0, (half - 1).min(last), half.min(last), last],
            false if self.now() >= self.ring.next_ask => vec![self.dice.below(leaves.len())],
            false => return,
        };
        // Whoever is asked just after a loss may not have noticed it yet, so the next question comes soon.
        self.ring.next_ask = self.now() + if asked.len() > 1 { ASK_GAP / 4 } else { ASK_GAP };
        self.ring.asked = self.now();
        asked.dedup();
        let ask = Message::Ask(leaves.iter().map(|leaf| top_half(leaf.0)).collect());
        asked.into_iter().for_each(|index| self.links.tell(leaves[index].1, &ask, &[]));
    }

    pub(in crate::overlay::stack) fn answer_ask(&mut self, from: PeerId, known: &[u32]) {
        let Some(place) = self.links.get(from).map(|peer| peer.place) else { return };
        if self.links.is_crowded() && !known.is_empty() && self.dice.below(4) > 0 {
            return;
        }
        let mut contacts = self.contacts_around(place, known);
        if known.is_empty() {
            contacts.truncate(POINTERS);
            contacts.extend(self.ring.bootstrap.filter(|_| self.needs_a_member()));
        }
        if !contacts.is_empty() {
            self.links.tell(from, &Message::Contacts(contacts), &[]);
        }
    }

    /// The members that belong among the leaves of the peer at `place`, and that it does not list.
    pub(super) fn contacts_around(&self, place: u64, known: &[u32]) -> Vec<Contact> {
        let table = &self.ring.table;
        let mine = table.beside(place, table.half + 1).filter_map(|(_, peer)| self.links.get(peer));
        let news: Vec<_> =
            mine.filter(|peer| peer.is_responsive() && !known.contains(&top_half(peer.place))).collect();
        let places = known.iter().map(|&top| u64::from(top) << 32).chain(news.iter().map(|peer| peer.place));
        let best = around(place, table.half, places.collect());
        news.into_iter().filter(|peer| best.contains(&peer.place)).map(|peer| peer.contact).collect()
    }

    pub(in crate::overlay::stack) fn consider(&mut self, contacts: &[Contact]) {
        if self.ring.shape == Shape::Ring || self.needs_a_member() {
            self.dial_leaves(contacts);
        }
    }

    fn tend_slots(&mut self) {
        let slots = self.ring.table.slots();
        for (_, occupant) in slots.iter().filter_map(|&slot| self.ring.table.occupant(slot)) {
            self.links.hold(occupant, Watch::Loose);
        }
        let is_eager = self.ring.finds < EAGER_ROUNDS * slots.len()
            && self.links.has_room_to_spare()
            && !self.ring.is_unsettled;
        if slots.is_empty() || !is_eager && self.now() < self.ring.next_find {
            return;
        }
        self.ring.next_find = self.now() + FIND_GAP;
        for _ in 0..if is_eager { EAGER_FINDS } else { 1 } {
            match slots.get(self.ring.finds % (slots.len() + 1)) {
                Some(&slot) => self.find(slot),
                None => self.ask_place_of_anyone(),
            }
            self.ring.finds += 1;
        }
    }

    fn find(&mut self, slot: Slot) {
        let (asker, incumbent) =
            (self.ring.table.place, self.ring.table.occupant(slot).map(|member| member.0));
        self.route(slot.point, Errand::Find { asker, digits: slot.digits, incumbent }, &[]);
    }

    pub(in crate::overlay::stack) fn answer_find(
        &mut self,
        point: u64,
        asker: u64,
        digits: u8,
        incumbent: Option<u64>,
    ) {
        let others = self.ring.table.beside(point, 1).filter_map(|(_, peer)| self.links.get(peer));
        let best = (others.filter(|peer| peer.is_responsive()).map(|peer| (peer.place, peer.contact)))
            .chain([(self.ring.table.place, self.me)])
            .filter(|&(place, _)| shared_digits(place, point) >= digits)
            .min_by_key(|&(place, _)| distance(place, point));
        if let Some((_, contact)) = best.filter(|&(place, _)| Some(place) != incumbent) {
            self.route(asker, Errand::Found(contact), &[]);
        }
    }

    pub(in crate::overlay::stack) fn take_found(&mut self, contact: Contact) {
        let (place, table) = (contact.key.digest(), &self.ring.table);
        let slot = table.slot_for(place);
        let is_better = |(other, _)| distance(place, slot.point) < distance(other, slot.point);
        if self.ring.shape == Shape::Ring && table.occupant(slot).is_none_or(is_better) {
            self.links.open(contact);
        }
    }
}

fn top_half(place: u64) -> u32 {
    (place >> 32) as u32
}
