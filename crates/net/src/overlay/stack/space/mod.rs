//! The presences that this peer knows of. What it knows of others is soft: a sighting lapses when it is not renewed.

mod aliases;
pub(super) mod bundle;
mod hearing;
mod own;
mod sighting;
mod speaking;
mod speech;

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(super) use self::aliases::Aliases;
pub(in crate::overlay) use self::hearing::Heard;
use self::own::Own;
use self::sighting::Source;
pub(in crate::overlay) use self::sighting::{BySighting, Sighting, SightingId};
pub(super) use self::speech::Name;
pub(in crate::overlay) use self::speech::{Kind, Speech};
use super::wire::Landmark;
use crate::overlay::{EventQueue, OverlayConfig, Presence, PresenceId};
use crate::{Contact, Forecast, Key, Time};

const MAX_SIGHTINGS: usize = 32_768;
const MAX_PRESENCES: usize = 256;
/// How long a sighting lasts. Every presence speaks about once a second or more.
const LIFE: Duration = Duration::from_millis(3_200);
const RUMOUR_LIFE: Duration = Duration::from_secs(2);
/// How long a withdrawn presence is remembered. Its own peer remembers it twice as long.
const GONE_LIFE: Duration = Duration::from_secs(10);

/// One peer's word that a presence exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::overlay) struct Rumour {
    pub contact: Contact,
    pub presence: Presence,
    session: [u8; 2],
    sequence: [u8; 2],
}

impl Sighting {
    pub(in crate::overlay) fn rumour(&self) -> Rumour {
        let (session, sequence) = (self.session.to_le_bytes(), self.sequence.to_le_bytes());
        Rumour { contact: self.contact, presence: self.presence, session, sequence }
    }
}

#[derive(Debug, Default)]
pub(in crate::overlay) struct Space {
    /// Whether this peer tells those that it has links to roughly where it is.
    pub shares_landmark: bool,
    /// Whether distances are taken in all three dimensions, and not in the plane.
    pub is_solid: bool,
    /// Whether a reliable hint, which may have waited out a partition, is too old to bring a presence into sight.
    pub doubts_reliable_hints: bool,
    /// How far a hint may run ahead of what the presence's own peer has lately said.
    pub max_lead: i16,
    /// This peer's presences, oldest first, side by side for the range test that every multicast brings.
    pub(super) observers: Vec<Presence>,
    /// In the same order.
    own: Vec<Own>,
    slots: Vec<Option<Sighting>>,
    free: Vec<u32>,
    serial: u32,
    by_name: BTreeMap<(Key, PresenceId), SightingId>,
    session: u16,
    axes: [usize; 2],
    vertical: usize,
    landmark_step: i64,
    next_tidy: Time,
}

impl Space {
    pub(super) fn new(config: &OverlayConfig, session: u16) -> Self {
        let axes = [[1, 2], [0, 2], [0, 1]][config.vertical.min(2)];
        let (vertical, landmark_step) = (config.vertical.min(2), (config.scale / 16).max(1).cast_signed());
        Self { session, axes, vertical, landmark_step, max_lead: 64, ..Self::default() }
    }

    pub(in crate::overlay) fn get(&self, id: SightingId) -> Option<&Sighting> {
        self.slots.get(id.slot as usize)?.as_ref().filter(|sighting| sighting.id == id)
    }

    fn get_mut(&mut self, id: SightingId) -> Option<&mut Sighting> {
        self.slots.get_mut(id.slot as usize)?.as_mut().filter(|sighting| sighting.id == id)
    }

    /// Asks for the memory of the sighting that a peer is likely to speak of.
    pub(super) fn prefetch(&self, aliases: &Aliases) {
        aliases
            .first_heard()
            .and_then(|id| self.slots.get(id.slot as usize))
            .into_iter()
            .for_each(Forecast::fetch);
    }

    /// The sighting of one of this peer's presences, unless that has been withdrawn.
    pub(in crate::overlay) fn own_at(&self, id: SightingId) -> Option<&Sighting> {
        self.get(id).filter(|sighting| sighting.is_own())
    }

    /// This peer's presences, oldest first.
    pub(in crate::overlay) fn own(&self) -> impl Iterator<Item = &Sighting> {
        self.own.iter().filter_map(|own| self.get(own.id))
    }

    /// Asks for the memory of all sightings, before a pass over them.
    pub(in crate::overlay) fn prefetch_all(&self) {
        Forecast::fetch(&self.slots[..]);
    }

    /// Those of other peers, by hearing or by rumour.
    pub(in crate::overlay) fn others(&self) -> impl Iterator<Item = &Sighting> {
        self.slots.iter().flatten().filter(|sighting| sighting.is_other())
    }

    /// Both.
    pub(in crate::overlay) fn all(&self) -> impl Iterator<Item = &Sighting> {
        self.slots.iter().flatten().filter(|sighting| sighting.source != Source::Gone)
    }

    pub(in crate::overlay) fn find(&self, peer: Key, presence: PresenceId) -> Option<&Sighting> {
        self.get(*self.by_name.get(&(peer, presence))?)
    }

    pub(in crate::overlay) fn of_peer(&self, peer: Key) -> impl Iterator<Item = SightingId> {
        self.by_name.range((peer, PresenceId(0))..=(peer, PresenceId(u64::MAX))).map(|(_, &id)| id)
    }

    pub(super) fn contact_of(&self, peer: &Key) -> Option<Contact> {
        self.of_peer(*peer)
            .filter_map(|id| self.get(id))
            .find(|other| other.is_other())
            .map(|other| other.contact)
    }

    /// A position in the plane.
    pub(in crate::overlay) fn flat(&self, position: [i64; 3]) -> [i64; 2] {
        self.axes.map(|axis| position[axis])
    }

    /// The way from one position to another, in the plane.
    #[inline(always)]
    pub(in crate::overlay) fn offset(&self, from: [i64; 3], to: [i64; 3]) -> [f64; 2] {
        let [across, along] = self.axes;
        [difference(from[across], to[across]), difference(from[along], to[along])]
    }

    /// The square of the distance between two positions, in the plane unless space is solid.
    #[inline(always)]
    pub(in crate::overlay) fn gap2(&self, a: [i64; 3], b: [i64; 3]) -> f64 {
        let [x, y] = self.offset(a, b);
        let height = if self.is_solid { difference(a[self.vertical], b[self.vertical]) } else { 0.0 };
        x * x + y * y + height * height
    }

    /// Whether a position is within `reach` times a presence's range of it.
    #[inline(always)]
    pub(in crate::overlay) fn reaches(&self, presence: &Presence, position: [i64; 3], reach: f64) -> bool {
        let distance = presence.range as f64 * reach;
        self.gap2(presence.position, position) <= distance * distance
    }

    /// Whether either of two presences reaches the other.
    #[inline(always)]
    pub(in crate::overlay) fn are_near(&self, a: &Presence, b: &Presence, reach: f64) -> bool {
        let distance = a.range.max(b.range) as f64 * reach;
        self.gap2(a.position, b.position) <= distance * distance
    }

    pub(super) fn landmark(&self) -> Landmark {
        let Some(main) = self.observers.first().filter(|_| self.shares_landmark) else {
            return Landmark::Unknown;
        };
        let steps = |axis: usize| i32::try_from(main.position[axis] / self.landmark_step).ok();
        match (self.axes.map(steps), steps(self.vertical)) {
            ([Some(x), Some(y)], _) if !self.is_solid => Landmark::Flat([x, y]),
            ([Some(x), Some(y)], Some(height)) => Landmark::Solid([x, y, height]),
            _ => Landmark::Unknown,
        }
    }

    pub(super) fn place_of(&self, landmark: Landmark) -> Option<[i64; 3]> {
        let steps = match landmark {
            Landmark::Unknown => return None,
            Landmark::Flat([x, y]) => [x, y, 0],
            Landmark::Solid(steps) => steps,
        };
        let mut position = [0; 3];
        for (axis, steps) in self.axes.into_iter().chain([self.vertical]).zip(steps) {
            position[axis] = self.landmark_step.saturating_mul(steps.into());
        }
        Some(position)
    }

    /// The sighting with that name, which is made if there is none and there is room.
    fn sight(&mut self, contact: Contact, presence: Presence, session: u16) -> Option<&mut Sighting> {
        if let Some(&id) = self.by_name.get(&(contact.key, presence.id)) {
            return self.get_mut(id);
        }
        // A peer's withdrawn presences count for a while, hence the room for twice as many.
        if self.by_name.len() >= MAX_SIGHTINGS || self.of_peer(contact.key).count() >= 2 * MAX_PRESENCES {
            return None;
        }
        let slot = self.free.pop().unwrap_or_else(|| {
            make_room(&mut self.slots);
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        self.serial = self.serial.wrapping_add(1).max(1);
        let id = SightingId { slot, serial: self.serial };
        self.by_name.insert((contact.key, presence.id), id);
        Some(self.slots[slot as usize].insert(Sighting::new(id, contact, presence, session)))
    }

    /// Takes in a rumour, unless this peer knows better.
    pub(super) fn believe(&mut self, rumour: &Rumour, now: Time) -> Option<SightingId> {
        let [session, sequence] = [rumour.session, rumour.sequence].map(u16::from_le_bytes);
        let sighting = self.sight(rumour.contact, rumour.presence, session)?;
        let is_later = sighting.is_rumour() || sighting.session != session || sighting.is_before(sequence);
        let is_being_heard = sighting.source == Source::Speech && now - sighting.heard < super::TICK * 5;
        if !is_later || is_being_heard || sighting.is_seen() {
            return None;
        }
        if sighting.session != session {
            sighting.restart(session);
        }
        sighting.describe(rumour.presence);
        (sighting.source, sighting.heard, sighting.contact) = (Source::Rumour, now, rumour.contact);
        Some(sighting.id)
    }

    /// Ends the presences of a peer that has left.
    pub(super) fn bury(&mut self, peer: Key, now: Time, events: &mut EventQueue) {
        for id in self.of_peer(peer).collect::<Vec<_>>() {
            self.get_mut(id).into_iter().for_each(|sighting| sighting.vanish(now, events));
        }
    }

    fn expire(&mut self, me: Key, (now, listening_since): (Time, Time), events: &mut EventQueue) {
        for slot in &mut self.slots {
            let has_lapsed = |sighting: &mut Sighting| match sighting.source {
                Source::Own => false,
                Source::Speech => now - sighting.heard.max(listening_since) > LIFE,
                Source::Rumour => now - sighting.heard > RUMOUR_LIFE,
                Source::Gone => {
                    now - sighting.heard > GONE_LIFE * (1 + u32::from(sighting.contact.key == me))
                }
            };
            if let Some(mut sighting) = slot.take_if(has_lapsed) {
                sighting.vanish(now, events);
                self.by_name.remove(&(sighting.contact.key, sighting.presence.id));
                self.free.push(sighting.id.slot);
            }
        }
    }
}

/// Sightings are large, so their list grows by a quarter and not twofold.
fn make_room<T>(list: &mut Vec<T>) {
    if list.len() == list.capacity() {
        list.reserve_exact(8 + list.len() / 4);
    }
}

#[inline(always)]
fn difference(from: i64, to: i64) -> f64 {
    to.checked_sub(from).map_or_else(|| to as f64 - from as f64, |exact| exact as f64)
}
