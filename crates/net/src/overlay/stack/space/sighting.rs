//! One presence that this peer knows of, its own included.

use std::time::Duration;

use smallvec::SmallVec;

use super::speech::Card;
use crate::identity::mix;
use crate::overlay::stack::PeerId;
use crate::overlay::{EventQueue, Neighbour, OverlayEvent, Presence, PresenceId};
use crate::{Contact, Time};

/// While a presence has been heard this lately, its next message is judged by its last.
const FRESH: Duration = Duration::from_secs(2);

/// Names a sighting for as long as it is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::overlay) struct SightingId {
    pub slot: u32,
    pub(super) serial: u32,
}

#[cfg(test)]
impl SightingId {
    pub(in crate::overlay) fn for_test(slot: u32) -> Self {
        Self { slot, serial: 1 }
    }
}

/// How a presence is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Own,
    /// It has been heard, directly or through others.
    Speech,
    /// Only another peer has told of it. It is in no interest set.
    Rumour,
    /// It was withdrawn, and is remembered so that a late message cannot bring it back.
    Gone,
}

#[derive(Debug)]
pub(in crate::overlay) struct Sighting {
    pub id: SightingId,
    pub presence: Presence,
    pub contact: Contact,
    /// Its peer's place in the ring.
    pub place: u64,
    pub(super) source: Source,
    pub(super) session: u16,
    /// Changes with the card, so that a peer which holds an old one notices.
    pub(super) edition: u8,
    pub(super) heard: Time,
    /// The newest sequence number, and which of the 128 up to it have come.
    pub(super) sequence: u16,
    window: u128,
    /// The newest that came from its own peer, and when.
    direct: Option<(u16, Time)>,
    /// The link to its peer, when that was last looked for.
    pub(super) peer: Option<PeerId>,
    seen_by: SmallVec<[PresenceId; 2]>,
}

/// Where a message stands among those of its presence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    Newest,
    Late,
    /// A hint that is a copy, or that contradicts the presence's own peer.
    Void,
}

impl Sighting {
    pub(super) fn new(id: SightingId, contact: Contact, presence: Presence, session: u16) -> Self {
        Self {
            id,
            presence,
            contact,
            place: contact.key.digest(),
            source: Source::Rumour,
            session,
            edition: id.serial as u8,
            heard: Time::ZERO,
            sequence: 0,
            window: 0,
            direct: None,
            peer: None,
            seen_by: SmallVec::new(),
        }
    }

    /// The same at every peer, and well mixed.
    pub(in crate::overlay) fn hash(&self) -> u64 {
        mix(self.place ^ self.presence.id.0)
    }

    pub(in crate::overlay) fn is_own(&self) -> bool {
        self.source == Source::Own
    }

    /// Whether it is another peer's, and has not been withdrawn.
    pub(in crate::overlay) fn is_other(&self) -> bool {
        matches!(self.source, Source::Speech | Source::Rumour)
    }

    pub(in crate::overlay) fn is_rumour(&self) -> bool {
        self.source == Source::Rumour
    }

    /// Whether this peer can vouch for it: it is its own, or its peer has lately spoken to this one.
    pub(in crate::overlay) fn is_first_hand(&self, now: Time) -> bool {
        self.is_own() || self.source == Source::Speech && self.direct.is_some_and(|(_, at)| now - at < FRESH)
    }

    /// Whether it has lately been heard, directly or not.
    pub(in crate::overlay) fn is_fresh(&self, now: Time) -> bool {
        self.source == Source::Speech && self.silence(now) < FRESH
    }

    /// How long ago it was last heard, or heard of.
    pub(in crate::overlay) fn silence(&self, now: Time) -> Duration {
        now - self.heard
    }

    pub(in crate::overlay) fn neighbour(&self) -> Neighbour {
        Neighbour { peer: self.contact.key, presence: self.presence }
    }

    pub(super) fn card(&self, is_own: bool) -> Card {
        let Presence { id, team, range, .. } = self.presence;
        Card { owner: (!is_own).then_some(self.contact), session: self.session, id, team, range }
    }

    pub(super) fn describe(&mut self, presence: Presence) {
        if (presence.team, presence.range) != (self.presence.team, self.presence.range) {
            self.edition = self.edition.wrapping_add(1);
        }
        self.presence = presence;
    }

    /// Forgets the order of its messages, because its peer has started again.
    pub(super) fn restart(&mut self, session: u16) {
        (self.session, self.window, self.direct) = (session, 0, None);
        self.edition = self.edition.wrapping_add(1);
    }

    pub(super) fn is_before(&self, sequence: u16) -> bool {
        sequence.wrapping_sub(self.sequence).cast_signed() > 0
    }

    /// Notes a message. One from the presence's own peer is never void, and overrules any hint.
    pub(super) fn take_turn(&mut self, now: Time, sequence: u16, is_direct: bool, max_lead: i16) -> Turn {
        let direct = self.direct.filter(|&(_, at)| now - at < FRESH || self.source == Source::Gone);
        let lead = direct.map(|(newest, _)| sequence.wrapping_sub(newest).cast_signed());
        if !is_direct && lead.is_some_and(|lead| lead > max_lead) && self.source != Source::Gone {
            return Turn::Void;
        }
        let step = sequence.wrapping_sub(self.sequence).cast_signed();
        let is_stale =
            self.window == 0 || now - self.heard >= FRESH && self.source != Source::Gone && step < -127;
        let overrules = is_direct && lead.is_none_or(|lead| lead > 0);
        if overrules {
            self.direct = Some((sequence, now));
        }
        if is_stale || step > 0 || overrules && step < -max_lead {
            let kept = self.window.checked_shl(step.unsigned_abs().into()).filter(|_| step > 0);
            (self.sequence, self.window) = (sequence, kept.unwrap_or(0) | 1);
            return Turn::Newest;
        }
        let bit = 1_u128.checked_shl(step.unsigned_abs().into()).unwrap_or(0);
        let is_copy = self.window & bit == bit;
        self.window |= bit;
        match () {
            () if overrules && lead.is_some() => Turn::Newest,
            () if is_copy && !is_direct => Turn::Void,
            () => Turn::Late,
        }
    }

    pub(in crate::overlay) fn is_seen_by(&self, observer: PresenceId) -> bool {
        self.seen_by.contains(&observer)
    }

    pub(super) fn is_seen(&self) -> bool {
        !self.seen_by.is_empty()
    }

    /// Enters or leaves one observer's interest set, as distance has it.
    pub(super) fn review(&mut self, observer: &Presence, events: &mut EventQueue) {
        let is_visible = self.source == Source::Speech || self.is_own() && self.presence.id != observer.id;
        let is_in_range = is_visible && observer.sees(self.presence.position);
        let observer = observer.id;
        match (self.is_seen_by(observer), is_in_range) {
            (false, true) => {
                self.seen_by.push(observer);
                events.push(OverlayEvent::Entered { observer, neighbour: self.neighbour() });
            }
            (true, false) => {
                self.forget(observer);
                events.push(OverlayEvent::Left { observer, neighbour: self.neighbour() });
            }
            _ => {}
        }
    }

    /// Leaves an observer's interest set without an event.
    pub(super) fn forget(&mut self, observer: PresenceId) {
        self.seen_by.retain(|id| *id != observer);
    }

    /// Leaves every interest set.
    pub(super) fn vanish(&mut self, now: Time, events: &mut EventQueue) {
        (self.source, self.heard) = (Source::Gone, now);
        for observer in std::mem::take(&mut self.seen_by) {
            events.push(OverlayEvent::Left { observer, neighbour: self.neighbour() });
        }
    }
}

/// A topology's own notes on each sighting. They start afresh when a slot is reused.
#[derive(Debug, Default)]
pub(in crate::overlay) struct BySighting<V>(Vec<(u32, V)>);

impl<V: Default> BySighting<V> {
    pub(in crate::overlay) fn at(&mut self, id: SightingId) -> &mut V {
        let slot = id.slot as usize;
        if self.0.len() <= slot {
            self.0.resize_with(slot + 1, Default::default);
        }
        if self.0[slot].0 != id.serial {
            self.0[slot] = (id.serial, V::default());
        }
        &mut self.0[slot].1
    }

    /// Every note, including those on sightings that are no longer kept.
    pub(in crate::overlay) fn iter_mut(&mut self) -> impl Iterator<Item = (SightingId, &mut V)> {
        (0..).zip(&mut self.0).map(|(slot, (serial, value))| (SightingId { slot, serial: *serial }, value))
    }
}
