//! Active objects, as the game calls on them.

use super::Mesh;
use super::peers::{Audience, check_size};
use super::store::MAX_OBJECTS;
use super::wire::Message;
use crate::overlay::{MAX_OBJECT, ObjectId, Objects, OverlayError, OverlayEvent, Version};
use crate::{Delivery, Key, Traffic};

impl Mesh {
    fn set_watching(&mut self, id: ObjectId, watches: bool) -> Result<(), OverlayError> {
        self.store.change(id, &mut self.peers, &mut self.events, |object, peers, events| {
            if std::mem::replace(&mut object.watches, watches) == watches {
                return;
            }
            peers.iter_mut().for_each(|peer| peer.owe(id, false));
            if watches && let Some((version, state)) = &object.state {
                events.push(OverlayEvent::Changed { object: id, version: *version, state });
            }
        })
    }
}

impl Objects for Mesh {
    fn deposit(&mut self, _: &crate::overlay::Record) -> Result<(), OverlayError> {
        Err(OverlayError::NoRoute)
    }

    fn fetch(&mut self, _: Key) -> Result<(), OverlayError> {
        Err(OverlayError::NoRoute)
    }

    fn retrieve(&mut self, object: ObjectId) -> Result<(), OverlayError> {
        match self.store.member {
            Some(_) => self.store.answer(object, &mut self.events),
            None if self.store.retrievals.len() < MAX_OBJECTS => self.store.retrievals.push(object),
            None => return Err(OverlayError::Full),
        }
        Ok(())
    }

    fn watch(&mut self, object: ObjectId) -> Result<(), OverlayError> {
        self.set_watching(object, true)
    }

    fn unwatch(&mut self, object: ObjectId) {
        // This fails only for an object that there is no room for, and which is thus not watched.
        let _ = self.set_watching(object, false);
    }

    fn coordinator(&self, object: ObjectId) -> Option<Key> {
        let object = self.store.objects.get(&object).filter(|_| self.store.member.is_some())?;
        if object.runs {
            return Some(self.key);
        }
        let link = object.other_coordinator(&self.peers).filter(|_| object.watches)?;
        Some(self.peers.get(link)?.contact.key)
    }

    fn request(&mut self, object: ObjectId, payload: &[u8]) -> Result<(), OverlayError> {
        check_size(Delivery::Reliable, payload)?;
        let coordinator = self.coordinator(object).ok_or(OverlayError::NoRoute)?;
        let Some(link) = self.peers.link_to(&coordinator) else {
            self.events.push(OverlayEvent::Request { object, peer: self.key, payload });
            return Ok(());
        };
        // It may take this peer's watching to make the object active.
        self.store.pay_for(object, link, &mut self.peers);
        let carriage = (Traffic::Object, Delivery::Reliable);
        self.peers.send(Audience::One(link), carriage, &Message::Request(object), payload)
    }

    fn write(&mut self, id: ObjectId, state: &[u8]) -> Result<Version, OverlayError> {
        if state.len() > MAX_OBJECT {
            return Err(OverlayError::TooLarge { size: state.len(), limit: MAX_OBJECT });
        }
        let object = self.store.objects.get_mut(&id).filter(|object| object.runs);
        let object = object.ok_or(OverlayError::NotCoordinator)?;
        let writes = object.version().map_or(1, |version| version.writes.saturating_add(1));
        let version = Version { writes, writer: self.key.digest() };
        object.state = Some((version, state.to_vec()));
        if object.watches {
            self.events.push(OverlayEvent::Changed { object: id, version, state });
        }
        self.peers.iter_mut().for_each(|peer| peer.owe(id, true));
        Ok(version)
    }
}
