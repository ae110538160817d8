//! Takes in speech: updates the speaker's sighting, and gives the payload to those that have it in range.

use super::bundle::sequence_near;
use super::sighting::{Source, Turn};
use super::speech::{Card, Name, middle};
use super::{Kind, SightingId, Speech};
use crate::overlay::spatial::within;
use crate::overlay::stack::seal::Subject;
use crate::overlay::stack::wire::Message;
use crate::overlay::stack::{Care, Core, PeerId};
use crate::overlay::{Neighbour, OverlayEvent, Presence};

/// How some speech came.
#[derive(Clone, Copy, Debug)]
pub(in crate::overlay) struct Heard {
    pub from: PeerId,
    /// Whether that is the speaker's own peer.
    pub is_direct: bool,
    /// Whether it is the speaker's newest message so far.
    pub is_newest: bool,
    /// Whether the speaker was not heard directly before, or has jumped.
    pub is_newcomer: bool,
    pub has_jumped: bool,
}

impl Core {
    pub(in crate::overlay::stack) fn hear<'a>(
        &mut self,
        from: PeerId,
        (name, mut speech): (Name, Speech<'a>),
    ) -> Option<(Heard, Speech<'a>)> {
        let (now, max_lead, speaker) = (self.now(), self.space.max_lead, self.speaker(from, &name));
        let is_undated =
            self.space.doubts_reliable_hints && speech.care == Care::SURELY && speech.kind != Kind::Gone;
        let (sighting, sender) = speaker.and_then(|id| self.space.get_mut(id)).zip(self.links.get(from))?;
        let (mut presence, owner, sender) = (sighting.presence, sighting.contact.key, sender.contact.key);
        name.card.inspect(|card| (presence.team, presence.range) = (card.team, card.range));
        presence.position =
            if speech.is_exact { speech.position } else { middle(speech.position, presence.range) };
        (speech.speaker, speech.position) = (sighting.id, presence.position);
        if name.is_bundled {
            speech.sequence = sequence_near(sighting.sequence, speech.sequence);
        }
        let mut heard = Heard {
            from,
            is_direct: owner == sender,
            is_newest: false,
            is_newcomer: false,
            has_jumped: false,
        };
        if owner == self.me.key {
            return Some((heard, speech));
        }
        let mut is_first_copy = None;
        if let Kind::Sealed(stamp) = speech.kind {
            let seal = stamp.of(owner);
            if !self.seals.is_genuine(&seal, Subject::Multicast(presence, speech.sequence), speech.words) {
                return None;
            }
            is_first_copy = Some(self.seals.is_new(&seal));
        }

        let was_first_hand = sighting.is_first_hand(now);
        if speech.kind == Kind::Gone && was_first_hand && !heard.is_direct {
            return Some((heard, speech));
        }
        let turn = sighting.take_turn(now, speech.sequence, heard.is_direct, max_lead);
        if turn == Turn::Newest && (!is_undated || heard.is_direct || sighting.source == Source::Speech) {
            let has_jumped = !within(sighting.presence.position, presence.position, presence.range / 2);
            (heard.is_newest, heard.is_newcomer) = (true, has_jumped || heard.is_direct && !was_first_hand);
            heard.has_jumped = has_jumped;
            sighting.peer = heard.is_direct.then_some(from).or(sighting.peer);
            self.follow_speaker(speech.speaker, presence, speech.kind);
        }
        if is_first_copy.unwrap_or(speech.kind == Kind::Words && turn != Turn::Void) {
            let forwarder = (!heard.is_direct && is_first_copy.is_none()).then_some(sender);
            let (from, payload) = (Neighbour { peer: owner, presence }, speech.words);
            for observer in self.space.observers.iter().filter(|observer| observer.sees(presence.position)) {
                self.events.push(OverlayEvent::Multicast { observer: observer.id, from, forwarder, payload });
            }
        }
        Some((heard, speech))
    }

    /// The sighting that a sender means by a name.
    fn speaker(&mut self, from: PeerId, name: &Name) -> Option<SightingId> {
        let sender = self.links.get_mut(from)?;
        let Some(Card { owner, session, id, team, range }) = name.card else {
            let known =
                sender.aliases.resolve(name.handle, name.edition).filter(|&id| self.space.get(id).is_some());
            if known.is_none() {
                self.links.tell(from, &Message::Who(name.handle), &[]);
            }
            return known;
        };
        let contact = owner.unwrap_or(sender.contact);
        let speaker = if contact.key == self.me.key {
            // Its own speech can come back to a peer that has to pass it on.
            self.space.find(contact.key, id).filter(|own| own.session == session)?.id
        } else {
            let sighting =
                self.space.sight(contact, Presence { id, team, position: [0; 3], range }, session)?;
            let is_hint = contact.key != sender.contact.key;
            if is_hint && sighting.session != session && sighting.is_first_hand(self.links.now) {
                return None;
            }
            if sighting.session != session || !is_hint {
                sighting.contact = contact;
            }
            if sighting.session != session {
                sighting.restart(session);
            }
            sighting.id
        };
        self.links.get_mut(from)?.aliases.learn(name.handle, name.edition, speaker);
        Some(speaker)
    }

    fn follow_speaker(&mut self, id: SightingId, presence: Presence, kind: Kind) {
        let (now, space) = (self.links.now, &mut self.space);
        let Some(sighting) = &mut space.slots[id.slot as usize] else { return };
        if kind == Kind::Gone {
            return sighting.vanish(now, &mut self.events);
        }
        sighting.describe(presence);
        (sighting.source, sighting.heard) = (Source::Speech, now);
        space.observers.iter().for_each(|observer| sighting.review(observer, &mut self.events));
    }
}
