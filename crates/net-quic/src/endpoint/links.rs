//! The links that the node knows of.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use beltfire_net::{CloseReason, Contact, Event, Key, Link};

use super::{Endpoint, Handle, Notice};
use crate::gate::Source;
use crate::session::{Farewell, Stage};

#[derive(Clone, Copy)]
pub(crate) struct OpenLink {
    pub contact: Contact,
    pub(super) handle: Handle,
    pub(super) spare: Option<Handle>,
    /// The address that it counts against, if the other end dialled.
    pub(super) source: Option<Source>,
}

#[derive(Default)]
pub(crate) struct Links {
    slots: Vec<Option<OpenLink>>,
    free: BTreeSet<Link>,
    by_key: BTreeMap<Key, Link>,
}

impl Links {
    pub(super) fn get(&mut self, link: Link) -> Option<&mut OpenLink> {
        self.slots.get_mut(link.index())?.as_mut()
    }

    pub(super) fn to(&self, key: Key) -> Option<(Link, OpenLink)> {
        let link = *self.by_key.get(&key)?;
        Some((link, self.slots[link.index()]?))
    }

    pub(super) fn len(&self) -> usize {
        self.by_key.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Link, &OpenLink)> {
        (0..).map(Link::new).zip(&self.slots).filter_map(|(link, open)| Some((link, open.as_ref()?)))
    }

    fn reserve(&mut self) -> Link {
        self.free.pop_first().unwrap_or_else(|| {
            self.slots.push(None);
            Link::new(self.slots.len() as u32 - 1)
        })
    }
}

impl Endpoint {
    /// Makes a session the link to a key, in place of any link or dial that it has.
    pub(super) fn open(&mut self, now: Instant, handle: Handle, contact: Contact, source: Option<Source>) {
        let Some(session) = self.sessions.get(handle) else { return };
        // The new link takes another slot, in case the node names the old one as it hears of its end.
        let link = self.links.reserve();
        session.stage = Stage::Open(link);
        if let Some((old, _)) = self.links.to(contact.key) {
            self.close(now, old, CloseReason::Replaced, Farewell::Replaced);
        }
        if let Some(other) =
            self.take_dial(contact.key).and_then(|dial| dial.handle).filter(|&other| other != handle)
        {
            self.dismiss(now, other, Farewell::Crossed);
        }
        match source {
            Some(source) => self.gate.admitted.add(source),
            None => self.failure = None,
        }
        self.links.slots[link.index()] = Some(OpenLink { contact, handle, spare: None, source });
        self.links.by_key.insert(contact.key, link);
        self.notices.push_back(Notice::Event(Event::Connected { link, contact, incoming: source.is_some() }));
    }

    pub(super) fn close(&mut self, now: Instant, link: Link, reason: CloseReason, farewell: Farewell) {
        let Some(open) = self.links.slots.get_mut(link.index()).and_then(Option::take) else { return };
        self.links.by_key.remove(&open.contact.key);
        self.links.free.insert(link);
        if let Some(source) = open.source {
            self.gate.admitted.remove(source);
        }
        for handle in [open.handle].into_iter().chain(open.spare) {
            self.dismiss(now, handle, farewell);
        }
        self.notices.push_back(Notice::Event(Event::Closed { link, reason }));
    }
}
