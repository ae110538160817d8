//! Keeping each state at the peers nearest its key.
//!
//! When its leaves change, a root offers its states to new replicas, and a replica offers its own to a new root. A
//! peer that only witnessed a state sends it to the root now and then.

use std::collections::BTreeMap;
use std::ops::Bound;

use super::Item;
use crate::overlay::Version;
use crate::overlay::stack::wire::{Errand, Message};
use crate::overlay::stack::{Core, PeerId};

/// The most items in one message.
const BATCH: usize = 256;
/// A witness waits one more gap for each so many bytes that it has sent.
const BYTES_PER_GAP: usize = 512;

impl Core {
    pub(super) fn mend_replicas(&mut self) {
        let mut offers: BTreeMap<PeerId, Vec<_>> = BTreeMap::new();
        for (&item, holding) in &mut self.store.items {
            let Some(version) = holding.version() else { continue };
            let nearest = self.ring.nearest(item.key(), self.store.replicas + 1);
            let was_replica = std::mem::replace(&mut holding.is_replica, nearest.contains(&None));
            let count = match nearest.first() {
                Some(None) => nearest.len(),
                _ => usize::from(was_replica || holding.is_replica),
            };
            holding.given.retain(|&peer| nearest.contains(&Some(peer)));
            for peer in nearest.into_iter().take(count).flatten() {
                if !holding.given.contains(&peer) {
                    holding.given.push(peer);
                    offers.entry(peer).or_default().push((item, version));
                }
            }
        }
        for (peer, versions) in offers {
            versions
                .chunks(BATCH)
                .for_each(|batch| self.links.pass(peer, &Message::Offer(batch.to_vec()), &[]));
        }
    }

    pub(in crate::overlay::stack) fn answer_offer(&mut self, from: PeerId, versions: &[(Item, Version)]) {
        let mut wanted = Vec::new();
        for &(item, version) in versions.iter().take(BATCH) {
            self.store.reconcile(from, item, Some(version));
            wanted.extend((self.store.version(item) < Some(version)).then_some(item));
        }
        if !wanted.is_empty() {
            self.links.tell(from, &Message::Want(wanted), &[]);
        }
    }

    pub(super) fn bear_witness(&mut self) {
        let (last, due) = self.store.witnessed;
        if self.store.witness_gap.is_zero() || self.now() < due || !self.has_joined() {
            return;
        }
        // What is in a tree is kept up by that.
        let is_in_tree = |item: Item| item.topic().is_some_and(|topic| self.trees.has(topic));
        let later =
            self.store.items.range((last.map_or(Bound::Unbounded, Bound::Excluded), Bound::Unbounded));
        let next =
            later.chain(&self.store.items).find(|&(&item, holding)| !holding.is_replica && !is_in_tree(item));
        let next =
            next.and_then(|(&item, holding)| Some((item, holding.record.as_ref()?.as_bytes().to_vec())));
        let gaps = 1 + next.as_ref().map_or(0, |(_, state)| state.len() / BYTES_PER_GAP) as u32;
        self.store.witnessed = (next.as_ref().map(|next| next.0), self.now() + self.store.witness_gap * gaps);
        if let Some((item, state)) = next {
            self.route(item.key(), Errand::Put(item), &state);
        }
    }
}
