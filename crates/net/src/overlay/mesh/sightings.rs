//! The presences of one peer, and which of this peer's have each in their interest set.

use std::collections::VecDeque;

use super::space::MAX_PRESENCES;
use super::wire::{Fix, Serial, Stamp, Violation};
use crate::Key;
use crate::overlay::{EventQueue, MAX_MESSAGE, Neighbour, OverlayEvent, Presence, PresenceId};

/// How many multicasts can wait for the `Place` that they overtook.
const MAX_EARLY: usize = 64;
/// How many withdrawn presences are remembered for the sake of their late multicasts.
const MAX_GONE: usize = 32;

/// A presence as its peer last described it.
#[derive(Debug)]
pub(super) struct Sighting {
    pub serial: Serial,
    pub stamp: Stamp,
    pub neighbour: Neighbour,
    seen_by: Vec<PresenceId>,
}

impl Sighting {
    pub(super) fn new(serial: Serial, stamp: Stamp, neighbour: Neighbour) -> Self {
        Self { serial, stamp, neighbour, seen_by: Vec::new() }
    }

    pub(super) fn is_seen_by(&self, observer: PresenceId) -> bool {
        self.seen_by.contains(&observer)
    }

    /// Enters or leaves one observer's interest set, as distance has it.
    pub(super) fn review(&mut self, observer: &Presence, events: &mut EventQueue) {
        let is_in_range = observer.sees(self.neighbour.presence.position);
        let (observer, neighbour) = (observer.id, self.neighbour);
        match (self.is_seen_by(observer), is_in_range) {
            (false, true) => {
                self.seen_by.push(observer);
                events.push(OverlayEvent::Entered { observer, neighbour });
            }
            (true, false) => {
                self.forget(observer);
                events.push(OverlayEvent::Left { observer, neighbour });
            }
            _ => {}
        }
    }

    /// Leaves an observer's interest set without an event.
    pub(super) fn forget(&mut self, observer: PresenceId) {
        self.seen_by.retain(|&id| id != observer);
    }

    /// Leaves every interest set.
    pub(super) fn vanish(&mut self, events: &mut EventQueue) {
        for observer in self.seen_by.drain(..) {
            events.push(OverlayEvent::Left { observer, neighbour: self.neighbour });
        }
    }

    /// Gives a multicast to whoever has this presence in range.
    pub(super) fn speak(&self, payload: &[u8], events: &mut EventQueue) {
        for &observer in &self.seen_by {
            events.push(OverlayEvent::Multicast { observer, from: self.neighbour, forwarder: None, payload });
        }
    }
}

/// What another peer has said of its presences.
#[derive(Debug, Default)]
pub(super) struct Sightings {
    /// Oldest first.
    pub all: Vec<Sighting>,
    newest: Serial,
    early: Vec<(Fix, Vec<u8>)>,
    /// Reliable messages come first in a datagram, so a withdrawal waits for its end, and for any last words.
    withdrawn: Vec<Serial>,
    gone: VecDeque<Sighting>,
}

impl Sightings {
    pub(super) fn main(&self) -> Option<Presence> {
        self.all.first().map(|sighting| sighting.neighbour.presence)
    }

    /// Takes in a `Place`.
    pub(super) fn place(
        &mut self,
        peer: Key,
        (serial, stamp, mut presence): (Serial, Stamp, Presence),
        observers: &[Presence],
        events: &mut EventQueue,
    ) -> Result<(), Violation> {
        if serial > self.newest {
            self.newest = serial;
            self.carry_out_withdrawals(events);
            if self.all.len() >= MAX_PRESENCES
                || self.all.iter().any(|old| old.neighbour.presence.id == presence.id)
            {
                return Err(Violation);
            }
            self.all.push(Sighting::new(serial, stamp, Neighbour { peer, presence }));
        }
        let sighting = self.find(serial).filter(|known| known.neighbour.presence.id == presence.id);
        let sighting = sighting.ok_or(Violation)?;
        if sighting.stamp.is_after(stamp) {
            presence.position = sighting.neighbour.presence.position;
        } else {
            sighting.stamp = stamp;
        }
        sighting.neighbour.presence = presence;
        observers.iter().for_each(|observer| sighting.review(observer, events));
        for (fix, payload) in std::mem::take(&mut self.early) {
            self.hear(fix, Some(&payload), observers, events);
        }
        Ok(())
    }

    /// Takes in a `Multicast`, or without a payload a `Move`.
    pub(super) fn hear(
        &mut self,
        fix: Fix,
        payload: Option<&[u8]>,
        observers: &[Presence],
        events: &mut EventQueue,
    ) {
        if let Some(sighting) = self.find(fix.serial).filter(|known| !known.stamp.is_after(fix.stamp)) {
            if fix.stamp != sighting.stamp {
                (sighting.stamp, sighting.neighbour.presence.position) = (fix.stamp, fix.position());
                observers.iter().for_each(|observer| sighting.review(observer, events));
            }
            if let Some(payload) = payload {
                sighting.speak(payload, events);
            }
        } else if let Some(payload) = payload {
            self.hear_out_of_turn(fix, payload, observers, events);
        }
    }

    /// A late multicast is heard where it was sent from, and an early one waits.
    fn hear_out_of_turn(
        &mut self,
        fix: Fix,
        payload: &[u8],
        observers: &[Presence],
        events: &mut EventQueue,
    ) {
        if let Some(sender) = self.all.iter().chain(&self.gone).find(|known| known.serial == fix.serial) {
            let mut from = sender.neighbour;
            from.presence.position = fix.position();
            for observer in observers.iter().filter(|observer| observer.sees(from.presence.position)) {
                events.push(OverlayEvent::Multicast {
                    observer: observer.id,
                    from,
                    forwarder: None,
                    payload,
                });
            }
        } else if fix.serial > self.newest && payload.len() <= MAX_MESSAGE && self.early.len() < MAX_EARLY {
            self.early.push((fix, payload.to_vec()));
        }
    }

    /// Takes in a `Withdraw`.
    pub(super) fn withdraw(&mut self, serial: Serial) {
        if self.find(serial).is_some() && !self.withdrawn.contains(&serial) {
            self.withdrawn.push(serial);
        }
    }

    pub(super) fn carry_out_withdrawals(&mut self, events: &mut EventQueue) {
        for serial in self.withdrawn.drain(..) {
            for mut sighting in self.all.extract_if(.., |sighting| sighting.serial == serial) {
                sighting.vanish(events);
                self.gone.truncate(MAX_GONE - 1);
                self.gone.push_front(sighting);
            }
        }
    }

    fn find(&mut self, serial: Serial) -> Option<&mut Sighting> {
        self.all.iter_mut().find(|sighting| sighting.serial == serial)
    }
}
