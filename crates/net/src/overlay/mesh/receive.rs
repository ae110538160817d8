//! What each message does.

use super::Mesh;
use super::channels::MAX_CHANNELS;
use super::membership::Entry;
use super::peer::Ending;
use super::wire::{Message, Violation};
use crate::overlay::{ObjectId, OverlayEvent, Version};
use crate::{Inbox, Link, Outbox, Time};

impl Mesh {
    pub(super) fn receive(&mut self, now: Time, link: Link, datagram: &[u8], out: &mut Outbox) {
        self.bytes.received += datagram.len() as u64;
        let mut inbox = std::mem::take(&mut self.inbox);
        let result = self.unpack(now, link, datagram, &mut inbox);
        self.inbox = inbox;
        let Some(peer) = self.peers.get_mut(link) else { return };
        peer.presences.carry_out_withdrawals(&mut self.events);
        if result.is_err() {
            peer.ending = Some(Ending::ForGood);
        }
        let due = peer.connection.next_flush();
        if let Some(ending) = peer.ending {
            self.end_link(now, link, ending, out);
        } else if due <= now || peer.owed_end.is_some() {
            self.flush_link(now, link, out);
        } else {
            self.next_flush = self.next_flush.min(due);
        }
    }

    fn unpack(&mut self, now: Time, link: Link, datagram: &[u8], inbox: &mut Inbox) -> Result<(), Violation> {
        let Some(peer) = self.peers.get_mut(link) else { return Ok(()) };
        let messages = peer.connection.receive(now, datagram, inbox).map_err(|_| Violation)?;
        if peer.is_silent {
            self.set_silent(link, false);
        }
        for bytes in messages {
            let (message, payload) = Message::decode(bytes)?;
            self.obey(now, link, message, payload)?;
        }
        Ok(())
    }

    fn obey(&mut self, now: Time, link: Link, message: Message, payload: &[u8]) -> Result<(), Violation> {
        let Some(sender) = self.peers.get_mut(link) else { return Ok(()) };
        let (peer, observers, events) = (sender.contact.key, &self.space.observers, &mut self.events);
        match message {
            Message::Multicast(fix) => sender.presences.hear(fix, Some(payload), observers, events),
            Message::Move(fix) => sender.presences.hear(fix, None, observers, events),
            Message::Place { serial, stamp, presence } => {
                sender.presences.place(peer, (serial, stamp, presence), observers, events)?;
            }
            Message::Withdraw(serial) => sender.presences.withdraw(serial),
            Message::Direct => {
                events.push(OverlayEvent::Direct { peer, presence: sender.presences.main(), payload })
            }

            Message::Subscribe(_) if sender.channels.len() >= MAX_CHANNELS => return Err(Violation),
            Message::Subscribe(channel) => _ = sender.channels.insert(channel),
            Message::Unsubscribe(channel) => _ = sender.channels.remove(&channel),
            Message::Publish(channel) => {
                if self.channels.contains(&channel) {
                    events.push(OverlayEvent::Published { channel, peer, payload });
                }
            }

            Message::Object { id, watches, runs, version } => {
                self.hear_of_object(link, id, (watches, runs), version.map(|version| (version, payload)));
            }
            Message::Request(object) => {
                if self.store.objects.get(&object).is_some_and(|object| object.runs) {
                    events.push(OverlayEvent::Request { object, peer, payload });
                }
            }
            Message::Offer(versions) => self.store.want(link, &versions, &mut self.peers),
            Message::Want(ids) => {
                let held = ids.into_iter().filter(|id| self.store.objects.contains_key(id));
                held.for_each(|id| sender.owe(id, true));
            }

            Message::Member => {
                sender.is_member = true;
                self.store.review_peer(link, &mut self.peers, events);
            }
            Message::Join => self.brief(link),
            Message::Roster(contacts) => {
                let is_new = |key| key != self.key && self.peers.link_to(&key).is_none();
                for contact in contacts.into_iter().filter(|contact| is_new(contact.key)) {
                    self.dialler.hear_of(now, contact);
                }
            }
            Message::CaughtUp { briefing } => {
                sender.has_greeted = true;
                if briefing && self.entry == Entry::Asking(link) {
                    self.entry = Entry::Briefed(now);
                }
            }
            Message::Check { roster, states } => self.answer_check(link, &roster, &states),
            Message::Ping => {}
            Message::Farewell => sender.ending = Some(Ending::ForGood),
        }
        Ok(())
    }

    fn hear_of_object(
        &mut self,
        link: Link,
        id: ObjectId,
        (watches, runs): (bool, bool),
        state: Option<(Version, &[u8])>,
    ) {
        // A full store takes no new object. That is no fault of the sender's.
        let _ = self.store.change(id, &mut self.peers, &mut self.events, |object, peers, events| {
            object.set_part(link, watches, runs);
            let Some((version, state)) = state.filter(|&(version, _)| object.version() < Some(version))
            else {
                return;
            };
            object.state = Some((version, state.to_vec()));
            if object.watches || object.runs {
                events.push(OverlayEvent::Changed { object: id, version, state });
            }
            if object.runs {
                peers.iter_mut().for_each(|peer| peer.owe(id, true));
            }
        });
    }
}
