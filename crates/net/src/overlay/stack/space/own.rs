//! This peer's presences: what the game does with them, and what they say when it says nothing.
//!
//! Every multicast says where it comes from, so a presence that speaks regularly costs nothing more. One that
//! doesn't says so when it has gone far enough, when it comes to rest, and once a second.

use std::time::Duration;

use super::sighting::Source;
use super::{Kind, MAX_PRESENCES, SightingId, Space, Speech};
use crate::overlay::spatial::{offer_as_update, within};
use crate::overlay::stack::seal::Subject;
use crate::overlay::stack::wire::Care;
use crate::overlay::stack::{Stack, Topology};
use crate::overlay::{
    self, EventQueue, Form, Neighbour, OverlayError, OverlayEvent, Presence, PresenceId, Spatial,
};
use crate::{Delivery, Key, Time, Traffic};

/// A presence may go this fraction of its range before it looks around again, and before it must say so.
const SLACK: u64 = 64;
/// A presence that has multicast this lately is taken to speak regularly.
const TALKATIVE: Duration = Duration::from_millis(1_100);
const BEACON_GAP: Duration = Duration::from_millis(900);
const TIDY_GAP: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub(super) struct Own {
    pub id: SightingId,
    /// What the others were last told, when, and whether exactly. It is `None` while they know nothing of use.
    told: Option<(Presence, Time, bool)>,
    /// When the game last multicast something that the next replaces.
    spoke: Option<Time>,
    looked_from: [i64; 3],
    has_moved: bool,
}

impl Own {
    fn is_talkative(&self, now: Time) -> bool {
        self.spoke.is_some_and(|at| now - at < TALKATIVE)
    }
}

fn is_close(presence: &Presence, position: [i64; 3]) -> bool {
    within(presence.position, position, presence.range / SLACK)
}

impl Space {
    fn index_of(&self, id: PresenceId) -> Result<usize, OverlayError> {
        self.observers.iter().position(|presence| presence.id == id).ok_or(OverlayError::UnknownPresence)
    }

    fn look_around(&mut self, index: usize, events: &mut EventQueue) {
        let (observer, id) = (self.observers[index], self.own[index].id);
        self.own[index].looked_from = observer.position;
        self.slots.iter_mut().flatten().for_each(|sighting| sighting.review(&observer, events));
        if let Some(sighting) = &mut self.slots[id.slot as usize] {
            self.observers.iter().for_each(|other| sighting.review(other, events));
        }
    }
}

impl<T: Topology> Stack<T> {
    /// Has a presence say where it is.
    fn announce(&mut self, index: usize, care: Care) {
        let space = &mut self.core.space;
        space.own[index].told = Some((space.observers[index], self.core.links.now, care != Care::ONCE));
        let id = space.own[index].id;
        if let Some(speech) = self.core.utter(id, Kind::Move, care) {
            // Only reliable speech is ever refused.
            let _ = self.topology.speak(&mut self.core, speech);
        }
    }

    /// Queues what must go with a flush.
    pub(in crate::overlay::stack) fn announce_moves(&mut self) {
        for index in 0..self.core.space.own.len() {
            let (own, presence) = (&self.core.space.own[index], &self.core.space.observers[index]);
            match own.told {
                _ if own.is_talkative(self.core.now()) && own.told.is_some() => {}
                Some((told, ..)) if (told.team, told.range) != (presence.team, presence.range) => {
                    self.announce(index, Care::AWHILE);
                }
                Some((told, ..)) if is_close(presence, told.position) => {}
                Some(_) => self.announce(index, Care::ONCE),
                None => self.announce(index, Care::AWHILE),
            }
        }
    }

    pub(in crate::overlay::stack) fn tend_space(&mut self) {
        let (now, core) = (self.core.now(), &mut self.core);
        core.space.expire(core.me.key, (now, core.links.listening_since), &mut core.events);
        if now >= core.space.next_tidy {
            core.space.next_tidy = now + TIDY_GAP;
            core.links.iter_mut().for_each(|peer| peer.aliases.tidy(now, |id| core.space.get(id).is_some()));
        }
        for index in 0..self.core.space.own.len() {
            let space = &mut self.core.space;
            let (own, presence) = (&mut space.own[index], space.observers[index]);
            let is_at_rest = !std::mem::take(&mut own.has_moved);
            let is_due = !own.is_talkative(now)
                && own.told.is_some_and(|(told, at, is_exact)| {
                    now - at >= BEACON_GAP || is_at_rest && !(is_exact && told == presence)
                });
            if own.looked_from != presence.position {
                space.look_around(index, &mut self.core.events);
            }
            if is_due {
                self.announce(index, Care::AWHILE);
            }
        }
    }

    pub(in crate::overlay::stack) fn withdraw_all(&mut self) {
        while let Some(presence) = self.core.space.observers.last() {
            self.withdraw(presence.id);
        }
    }

    /// Has the topology send a payload, and gives it to this peer's other presences.
    fn send_words(
        &mut self,
        (from, delivery, payload): (PresenceId, Delivery, &[u8]),
        must_prove: bool,
        send: impl FnOnce(&mut Self, Speech<'_>) -> Result<(), OverlayError>,
    ) -> Result<(), OverlayError> {
        let (index, care) = (self.core.space.index_of(from)?, Care::of(delivery, payload, self.core.now())?);
        let (id, presence) = (self.core.space.own[index].id, self.core.space.observers[index]);
        let mut speech = self.core.utter(id, Kind::Words, care).ok_or(OverlayError::UnknownPresence)?;
        if must_prove && T::SIGNS && care != Care::ONCE {
            speech.kind =
                Kind::Sealed(self.core.seals.stamp(Subject::Multicast(presence, speech.sequence), payload));
        }
        send(self, speech.saying(payload))?;
        self.tell_own(presence, payload);
        Ok(())
    }

    fn tell_own(&mut self, presence: Presence, payload: &[u8]) {
        let (sender, core) = (Neighbour { peer: self.core.me.key, presence }, &mut self.core);
        for observer in core
            .space
            .observers
            .iter()
            .filter(|other| other.id != presence.id && other.sees(presence.position))
        {
            core.events.push(OverlayEvent::Multicast {
                observer: observer.id,
                from: sender,
                forwarder: None,
                payload,
            });
        }
    }

    fn note_state(&mut self, from: PresenceId) {
        let (now, space) = (self.core.links.now, &mut self.core.space);
        if let Ok(index) = space.index_of(from) {
            (space.own[index].spoke, space.own[index].told) =
                (Some(now), Some((space.observers[index], now, false)));
        }
    }

    fn add(&mut self, presence: Presence) -> Result<(), OverlayError> {
        let (me, space) = (self.core.me, &mut self.core.space);
        let sighting = (space.own.len() < MAX_PRESENCES).then(|| space.sight(me, presence, space.session));
        let sighting = sighting.flatten().ok_or(OverlayError::Full)?;
        sighting.describe(presence);
        sighting.source = Source::Own;
        let id = sighting.id;
        space.observers.push(presence);
        space.own.push(Own { id, told: None, spoke: None, looked_from: presence.position, has_moved: false });
        space.look_around(space.own.len() - 1, &mut self.core.events);
        self.topology.arrived(&mut self.core, id, None);
        Ok(())
    }
}

impl<T: Topology> Spatial for Stack<T> {
    fn place(&mut self, presence: Presence) -> Result<(), OverlayError> {
        let space = &mut self.core.space;
        let Ok(index) = space.index_of(presence.id) else { return self.add(presence) };
        let (before, id) = (std::mem::replace(&mut space.observers[index], presence), space.own[index].id);
        space.get_mut(id).into_iter().for_each(|sighting| sighting.describe(presence));
        space.own[index].has_moved |= before.position != presence.position;
        if before.range != presence.range || !is_close(&presence, space.own[index].looked_from) {
            space.look_around(index, &mut self.core.events);
        }
        if !within(before.position, presence.position, before.range / 2) || presence.range > before.range {
            space.own[index].told = None;
            self.topology.arrived(&mut self.core, id, Some(before.position));
        }
        Ok(())
    }

    fn withdraw(&mut self, id: PresenceId) {
        let Ok(index) = self.core.space.index_of(id) else { return };
        let gone = self.core.space.own[index].id;
        if let Some(speech) = self.core.utter(gone, Kind::Gone, Care::AWHILE) {
            let _ = self.topology.speak(&mut self.core, speech);
        }
        let (now, space) = (self.core.links.now, &mut self.core.space);
        space.observers.remove(index);
        space.own.remove(index);
        space.get_mut(gone).into_iter().for_each(|sighting| sighting.vanish(now, &mut self.core.events));
        space.slots.iter_mut().flatten().for_each(|sighting| sighting.forget(id));
    }

    fn neighbours(&self, observer: PresenceId) -> Vec<Neighbour> {
        self.core
            .space
            .all()
            .filter(|other| other.is_seen_by(observer))
            .map(|other| other.neighbour())
            .collect()
    }

    fn multicast(
        &mut self,
        from: PresenceId,
        delivery: Delivery,
        payload: &[u8],
    ) -> Result<(), OverlayError> {
        self.send_words((from, delivery, payload), true, |stack, speech| {
            stack.topology.speak(&mut stack.core, speech)
        })?;
        if delivery == Delivery::Unreliable {
            self.note_state(from);
        }
        Ok(())
    }

    fn update(
        &mut self,
        from: PresenceId,
        state: &[u8],
        guide: &mut dyn FnMut(Duration, &mut Vec<u8>),
    ) -> Result<(), OverlayError> {
        let send =
            |stack: &mut Self, speech: Speech<'_>| stack.topology.update(&mut stack.core, speech, guide);
        self.send_words((from, Delivery::Unreliable, state), false, send)?;
        self.note_state(from);
        Ok(())
    }

    fn paces(&self) -> bool {
        self.topology.paces()
    }

    fn offer(&mut self, from: PresenceId, subject: &mut dyn overlay::Subject) -> Result<(), OverlayError> {
        if !self.paces() {
            return offer_as_update(self, from, subject);
        }
        let (index, space) = (self.core.space.index_of(from)?, &self.core.space);
        let (id, presence) = (space.own[index].id, space.observers[index]);
        if space.observers.iter().any(|other| other.id != from && other.sees(presence.position)) {
            let mut state = Vec::new();
            subject.write(Form::Exact, &mut state);
            OverlayError::check_size(&state, overlay::MAX_MESSAGE)?;
            self.tell_own(presence, &state);
        }
        self.topology.offer(&mut self.core, id, subject)?;
        self.note_state(from);
        Ok(())
    }

    fn detail(&mut self, from: PresenceId, delivery: Delivery, payload: &[u8]) -> Result<(), OverlayError> {
        self.send_words((from, delivery, payload), false, |stack, speech| {
            stack.topology.detail(&mut stack.core, speech)
        })
    }

    fn attend(&mut self, observer: PresenceId, weigh: &mut dyn FnMut(&Neighbour) -> f32) {
        if let Ok(index) = self.core.space.index_of(observer) {
            let own = self.core.space.own[index].id;
            self.topology.attend(&mut self.core, own, weigh);
        }
    }

    fn send(
        &mut self,
        to: Key,
        traffic: Traffic,
        delivery: Delivery,
        payload: &[u8],
    ) -> Result<(), OverlayError> {
        let care = Care::of(delivery, payload, self.core.now())?;
        self.core.send_direct(to, (traffic, care), payload)
    }
}
