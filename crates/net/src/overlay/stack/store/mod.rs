//! Objects and records, as in SimMud: the peer nearest an item's key is its *root*, and the next nearest hold
//! replicas. Every state is signed by its writer, and the greater version always wins.
//!
//! A peer keeps every state that it has seen, while it has room, and so is a *witness* that can restore it.

mod api;
mod lookups;
mod replicas;
mod roles;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use self::lookups::Lookup;
use self::roles::Role;
use super::wire::Message;
use super::{Core, PeerId, Topic};
use crate::identity::mix;
use crate::overlay::{ObjectId, OverlayConfig, OverlayEvent, Parameter, Record, Version};
use crate::{Key, Signer, Time};

pub(super) const REPLICAS: Parameter =
    Parameter::count("ring.replicas", 7, 0..=32, "How many peers besides its coordinator hold each object.");
pub(super) const WITNESS: Parameter = Parameter::seconds(
    "ring.witness",
    2.0,
    0.0..=3_600.0,
    "How often a peer offers back one of the states that it has seen, in case it was lost. 0 is never.",
);

const MAX_ITEMS: usize = 16_384;
/// States are queued on a link only while its reliable backlog is under this.
const BULK_BYTES: usize = 32 * 1_024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Item {
    Object(ObjectId),
    Record(Key),
}

impl Item {
    fn key(self) -> u64 {
        match self {
            Self::Object(object) => Topic::Object(object).key(),
            Self::Record(owner) => mix(owner.digest()),
        }
    }

    fn topic(self) -> Option<Topic> {
        if let Self::Object(object) = self { Some(Topic::Object(object)) } else { None }
    }

    /// Reads a state of this item, if it is properly signed.
    fn read(self, bytes: &[u8], signer: &Signer) -> Option<Record> {
        match self {
            Self::Object(object) => Record::read_as(&purpose(object), bytes, signer).ok(),
            Self::Record(owner) => {
                Record::from_bytes(bytes, signer).ok().filter(|record| record.owner() == owner)
            }
        }
    }
}

fn purpose(object: ObjectId) -> String {
    format!("object {}", object.0)
}

fn version_of(record: &Record) -> Version {
    Version { writes: record.sequence(), writer: record.owner().digest() }
}

#[derive(Debug, Default)]
struct Holding {
    record: Option<Record>,
    /// The greatest version that the tree has promised, and the last that the game was told of.
    promised: Option<Version>,
    announced: Option<Version>,
    /// The peers that have this version, or have been offered it.
    given: Vec<PeerId>,
    /// Whether this peer was among the nearest when it last looked.
    is_replica: bool,
    touched: Time,
}

impl Holding {
    fn version(&self) -> Option<Version> {
        self.record.as_ref().map(version_of)
    }
}

#[derive(Debug, Default)]
pub(super) struct Store {
    pub taken_over: u64,
    replicas: usize,
    witness_gap: Duration,
    items: BTreeMap<Item, Holding>,
    /// The items that this peer is the root of, and has been asked about.
    roles: BTreeMap<Item, Role>,
    lookups: BTreeMap<Item, Lookup>,
    /// The states that each peer is yet to be sent. However often one changes, it takes one place here.
    debts: BTreeMap<PeerId, BTreeSet<Item>>,
    /// The last item that was offered back, and when the next is due.
    witnessed: (Option<Item>, Time),
}

impl Store {
    pub(super) fn new(config: &OverlayConfig) -> Self {
        Self { replicas: config.count(&REPLICAS), witness_gap: config.duration(&WITNESS), ..Self::default() }
    }

    fn record(&self, item: Item) -> Option<&Record> {
        self.items.get(&item)?.record.as_ref()
    }

    pub(super) fn version(&self, item: Item) -> Option<Version> {
        self.items.get(&item)?.version()
    }

    /// The version that this peer holds or is about to.
    pub(super) fn promised(&self, item: Item) -> Option<Version> {
        self.items.get(&item).and_then(|holding| holding.version().max(holding.promised))
    }

    pub(super) fn promise(&mut self, item: Item, version: Option<Version>) {
        self.items.entry(item).and_modify(|holding| holding.promised = version);
    }

    pub(super) fn owe(&mut self, peer: PeerId, item: Item) {
        if self.record(item).is_some() {
            self.debts.entry(peer).or_default().insert(item);
        }
    }

    /// Sends a state to a peer that has said that it holds an earlier one.
    pub(super) fn reconcile(&mut self, peer: PeerId, item: Item, theirs: Option<Version>) {
        if theirs < self.version(item) {
            self.owe(peer, item);
        }
    }
}

impl Core {
    /// Takes in a signed state, from a linked peer or from afar.
    pub(super) fn take_state(&mut self, from: Option<PeerId>, item: Item, bytes: &[u8]) {
        if bytes.is_empty() || self.store.record(item).is_some_and(|held| held.as_bytes() == bytes) {
            return;
        }
        let Some(record) = item.read(bytes, &self.seals.signer) else { return self.seals.refused += 1 };
        if Some(version_of(&record)) > self.store.version(item) && self.keep(from, item, record) {
            if let (Item::Object(object), true) = (item, self.store.runs(item)) {
                self.tell_change(object);
            }
            self.announce(item);
            self.review_role(item);
        }
    }

    /// Stores a later state if there is room, and passes it along the object's tree and from the root to the replicas.
    fn keep(&mut self, from: Option<PeerId>, item: Item, record: Record) -> bool {
        if !self.store.items.contains_key(&item) && !self.make_room() {
            return false;
        }
        let nearest = self.ring.nearest(item.key(), self.store.replicas + 1);
        let mut hearers: Vec<_> =
            item.topic().into_iter().flat_map(|topic| self.trees.children(topic)).collect();
        hearers.extend(item.topic().and_then(|topic| self.trees.parent(topic)));
        if nearest.first() == Some(&None) {
            hearers.extend(nearest.iter().flatten());
        }
        let holding = self.store.items.entry(item).or_default();
        (holding.record, holding.touched) = (Some(record), self.links.now);
        holding.is_replica |= nearest.contains(&None);
        holding.given = nearest
            .into_iter()
            .flatten()
            .filter(|&peer| Some(peer) == from || hearers.contains(&peer))
            .collect();
        hearers.into_iter().filter(|&peer| Some(peer) != from).for_each(|peer| self.store.owe(peer, item));
        true
    }

    /// Forgets the state that was witnessed longest ago, if the store is full.
    fn make_room(&mut self) -> bool {
        if self.store.items.len() < MAX_ITEMS {
            return true;
        }
        let is_in_use = |item: Item| item.topic().is_some_and(|topic| self.trees.has(topic));
        let spare =
            self.store.items.iter().filter(|&(&item, holding)| !holding.is_replica && !is_in_use(item));
        let oldest = spare.min_by_key(|(_, holding)| holding.touched).map(|(&item, _)| item);
        oldest.and_then(|item| self.store.items.remove(&item)).is_some()
    }

    /// Tells the game of a watched object's state, unless it knows, or a later one is on its way.
    pub(super) fn announce(&mut self, item: Item) {
        if let Item::Object(object) = item
            && self.trees.is_joined(Topic::Object(object))
            && self.trees.head(Topic::Object(object)).is_some()
            && self.store.version(item) == self.store.promised(item)
        {
            self.tell_change(object);
        }
    }

    fn tell_change(&mut self, object: ObjectId) {
        if let Some(Holding { record: Some(record), announced, .. }) =
            self.store.items.get_mut(&Item::Object(object))
            && let version = version_of(record)
            && announced.replace(version) != Some(version)
        {
            self.events.push(OverlayEvent::Changed { object, version, state: record.state() });
        }
    }

    /// Queues the states that are owed, as far as each link has room.
    pub(super) fn pay_debts(&mut self) {
        let (Store { debts, items, .. }, links) = (&mut self.store, &mut self.links);
        debts.retain(|&peer, owed| {
            while links.get(peer).is_some_and(|peer| peer.is_live() && peer.backlog() < BULK_BYTES)
                && let Some(item) = owed.pop_first()
            {
                if let Some(record) = items.get(&item).and_then(|holding| holding.record.as_ref()) {
                    links.tell(peer, &Message::State(item), record.as_bytes());
                }
            }
            !owed.is_empty() && links.get(peer).is_some()
        });
    }

    pub(super) fn tend_store(&mut self) {
        self.review_roles();
        self.send_lookups();
        if std::mem::take(&mut self.ring.has_new_leaves) {
            self.mend_replicas();
        }
        self.bear_witness();
    }
}
