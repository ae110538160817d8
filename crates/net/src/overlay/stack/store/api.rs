//! What the game may do with objects and records.

use super::{Item, purpose, version_of};
use crate::overlay::stack::seal::Subject;
use crate::overlay::stack::wire::{Care, Errand};
use crate::overlay::stack::{Stack, Topic, Topology};
use crate::overlay::{ObjectId, Objects, OverlayError, Record, Version};
use crate::{Delivery, Key};

impl<T: Topology> Objects for Stack<T> {
    fn retrieve(&mut self, object: ObjectId) -> Result<(), OverlayError> {
        self.core.look_up(Item::Object(object), false)
    }

    fn watch(&mut self, object: ObjectId) -> Result<(), OverlayError> {
        let (core, item) = (&mut self.core, Item::Object(object));
        if !core.trees.is_joined(Topic::Object(object)) {
            core.store.items.entry(item).and_modify(|holding| holding.announced = None);
            core.join_tree(Topic::Object(object))?;
            core.announce(item);
        }
        Ok(())
    }

    fn unwatch(&mut self, object: ObjectId) {
        self.core.leave_tree(Topic::Object(object));
    }

    fn coordinator(&self, object: ObjectId) -> Option<Key> {
        let (core, topic) = (&self.core, Topic::Object(object));
        let is_known = core.trees.is_joined(topic) || core.store.runs(Item::Object(object));
        core.trees.head(topic).filter(|_| is_known).map(|root| root.key)
    }

    fn request(&mut self, object: ObjectId, payload: &[u8]) -> Result<(), OverlayError> {
        let (core, item) = (&mut self.core, Item::Object(object));
        Care::of(Delivery::Reliable, payload, core.now())?;
        if !core.trees.is_joined(Topic::Object(object)) && !core.store.runs(item) {
            return Err(OverlayError::NoRoute);
        }
        let seal = core.seals.seal(Subject::Request(object), payload);
        core.dispatch(item.key(), Errand::Request(object, seal), payload)
    }

    fn write_ranked(&mut self, object: ObjectId, rank: u64, state: &[u8]) -> Result<Version, OverlayError> {
        let (core, item) = (&mut self.core, Item::Object(object));
        if !core.store.runs(item) {
            return Err(OverlayError::NotCoordinator);
        }
        let writes = core.store.version(item).map_or(0, |version| version.writes);
        let writes = writes.checked_add(1).ok_or(OverlayError::Full)?.max(rank);
        let record = Record::sign_as(&purpose(object), &core.seals.signer, writes, state)?;
        let version = version_of(&record);
        core.seals.made += 1;
        if !core.keep(None, item, record) {
            return Err(OverlayError::Full);
        }
        core.announce(item);
        Ok(version)
    }

    fn deposit(&mut self, record: &Record) -> Result<(), OverlayError> {
        let item = Item::Record(record.owner());
        self.core.take_state(None, item, record.as_bytes());
        self.core.store.record(item).ok_or(OverlayError::Full)?;
        self.core.look_up(item, true)
    }

    fn fetch(&mut self, owner: Key) -> Result<(), OverlayError> {
        self.core.look_up(Item::Record(owner), false)
    }
}
