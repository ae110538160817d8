//! Hands each message to the layer that it is for.

use super::links::{Ending, PeerId};
use super::space::{Name, bundle};
use super::wire::{Errand, Message, Violation, take};
use super::{Core, Speech, Stack, Topology};
use crate::overlay::{MAX_RELIABLE_MESSAGE, OverlayEvent};
use crate::{Inbox, Link};

impl<T: Topology> Stack<T> {
    pub(super) fn receive(&mut self, link: Link, datagram: &[u8]) {
        let Some(peer) = self.core.links.received(link, datagram) else { return };
        let mut inbox = std::mem::take(&mut self.inbox);
        if self.unpack(peer, datagram, &mut inbox).is_err() {
            self.core.links.end(peer, Ending::ForGood);
        }
        self.inbox = inbox;
    }

    fn hear(&mut self, peer: PeerId, speech: (Name, Speech<'_>)) {
        if let Some((heard, speech)) = self.core.hear(peer, speech) {
            self.topology.heard(&mut self.core, heard, speech);
        }
    }

    fn unpack(&mut self, peer: PeerId, datagram: &[u8], inbox: &mut Inbox) -> Result<(), Violation> {
        for mut bytes in self.core.links.unpack(peer, datagram, inbox)? {
            if !self.core.links.changes.is_empty() {
                self.settle();
            }
            if Speech::is_in(bytes) {
                self.core.links.note_use(peer);
                self.hear(peer, Speech::read(bytes)?);
                continue;
            }
            let message = take(&mut bytes)?;
            if !matches!(message, Message::Pong(_)) {
                self.core.links.note_use(peer);
            }
            match message {
                _ if bytes.len() > MAX_RELIABLE_MESSAGE => return Err(Violation),
                Message::Topology => self.topology.obey(&mut self.core, peer, bytes)?,
                Message::Bundle(middle, length) => {
                    bundle::read(middle, length, bytes)?.for_each(|hint| self.hear(peer, hint))
                }
                message => self.core.obey(peer, message, bytes),
            }
        }
        Ok(())
    }
}

impl Core {
    fn obey(&mut self, from: PeerId, message: Message, payload: &[u8]) {
        let Some(sender) = self.links.get_mut(from) else { return };
        match message {
            Message::Ping(landmark) => {
                self.links.locate(from, landmark);
                if !self.links.is_answering(from) {
                    self.links.tell(from, &Message::Pong(self.space.landmark()), &[]);
                }
            }
            Message::Pong(landmark) => self.links.locate(from, landmark),
            Message::Member(landmark) => {
                self.links.locate(from, landmark);
                self.links.set_member(from);
            }
            Message::Farewell => self.links.end(from, Ending::ForGood),

            Message::Ask(known) => self.answer_ask(from, &known),
            Message::Contacts(contacts) => self.consider(&contacts),
            Message::Join => self.sponsor(from),
            Message::Welcome(contacts) => self.be_welcomed(&contacts),
            Message::Routed { key, hops, errand } => self.pass_on(key, hops, errand, payload),

            Message::Graft(topic, version) => self.graft(from, topic, version),
            Message::Prune(topic) => self.prune(from, topic),
            Message::Head(topic, root, version) => self.follow_head(from, topic, root, version),
            Message::Descend(topic, sibling) => self.descend(from, topic, sibling),
            Message::Published(channel, seal) => self.hand_down(Some(from), channel, seal, payload),

            Message::State(item) => self.take_state(Some(from), item, payload),
            Message::Offer(versions) => self.answer_offer(from, &versions),
            Message::Want(items) => items.into_iter().for_each(|item| self.store.owe(from, item)),
            Message::Claim(item, version) => self.answer_claim(from, item, version),
            Message::Yield(item, version) => self.take_yield(from, item, version),

            Message::Direct(presence) => {
                self.events.push(OverlayEvent::Direct { peer: sender.contact.key, presence, payload });
            }
            Message::Who(handle) => sender.aliases.retell(handle),
            Message::Topology | Message::Bundle(..) => {}
        }
    }

    /// Does what a routed message asks, at the end of its route.
    pub(super) fn run_errand(&mut self, key: u64, errand: Errand, payload: &[u8]) {
        match errand {
            Errand::Join { is_check: true, .. }
                if self.ring.members().iter().any(|member| member.0 == key) => {}
            Errand::Join { sponsor, .. } => self.welcome(key, sponsor),
            Errand::Welcome { newcomer, contacts } => {
                if let Some(newcomer) = self.links.at_place(newcomer) {
                    self.links.tell(newcomer, &Message::Welcome(contacts), &[]);
                }
            }
            Errand::Find { asker, digits, incumbent } => self.answer_find(key, asker, digits, incumbent),
            Errand::Found(contact) => self.take_found(contact),
            Errand::Publish(channel, seal) => self.hand_down(None, channel, seal, payload),
            Errand::Request(object, seal) => self.take_request(object, &seal, payload),
            Errand::Get { item, asker, held } => self.answer_get(item, asker, held, payload),
            Errand::Got(item) => self.take_answer(item, payload),
            Errand::Put(item) => self.take_state(None, item, payload),
            Errand::Direct { presence, seal, .. } => self.take_direct(presence, &seal, payload),
        }
    }
}
