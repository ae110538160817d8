//! What differs from the mesh.

use std::collections::BTreeSet;
use std::time::Duration;

use beltfire_net::overlay::{
    ByteCounts, EventQueue, MAX_MESSAGE, Neighbour, Overlay, OverlayError, OverlayEvent, Presence,
    PresenceId, Spatial, Status,
};
use beltfire_net::{Delivery, Key, Outbox, Time, Traffic};

/// Starts a direct message that is an update, or one of the game's own that happens to start with it. A byte
/// follows that says which.
const MARK: [u8; 3] = [0xf7, 0x1f, 0x79];
const UPDATE: u8 = 0;
const ESCAPED: u8 = 1;

pub(crate) struct Thrifty {
    pub mesh: Box<dyn Overlay>,
    every: usize,
    near: f64,
    /// This peer's own, the main one first.
    presences: Vec<Presence>,
    updates: usize,
    thinned: u64,
    events: EventQueue,
}

impl Thrifty {
    pub(crate) fn new(mesh: Box<dyn Overlay>, every: usize, near: f64) -> Self {
        Self {
            mesh,
            every,
            near,
            presences: Vec::new(),
            updates: 0,
            thinned: 0,
            events: EventQueue::default(),
        }
    }

    /// Queues an event of the mesh as the game should see it.
    fn translate(&mut self, event: OverlayEvent<'_>) {
        let OverlayEvent::Direct { peer, presence, payload } = event else { return self.events.push(event) };
        match (payload.strip_prefix(&MARK), presence) {
            (None, _) => self.events.push(event),
            (Some([ESCAPED, payload @ ..]), _) => {
                self.events.push(OverlayEvent::Direct { peer, presence, payload });
            }
            (Some([UPDATE, payload @ ..]), Some(presence)) => {
                let from = Neighbour { peer, presence };
                for own in self.presences.iter().filter(|own| own.sees(presence.position)) {
                    self.events.push(OverlayEvent::Multicast {
                        observer: own.id,
                        from,
                        forwarder: None,
                        payload,
                    });
                }
            }
            (Some(_), _) => {}
        }
    }
}

impl Spatial for Thrifty {
    fn update(
        &mut self,
        from: PresenceId,
        state: &[u8],
        guide: &mut dyn FnMut(Duration, &mut Vec<u8>),
    ) -> Result<(), OverlayError> {
        // A direct message names only its sender's main presence, so only that one's updates are thinned.
        let Some(&main) = self.presences.first().filter(|main| main.id == from) else {
            return self.mesh.update(from, state, guide);
        };
        self.updates += 1;
        let message = [&MARK[..], &[UPDATE], state].concat();
        let hears_itself = self.presences[1..].iter().any(|own| own.sees(main.position));
        if self.updates.is_multiple_of(self.every) || message.len() > MAX_MESSAGE || hears_itself {
            return self.mesh.update(from, state, guide);
        }
        self.thinned += 1;
        let near = Presence { range: (main.range as f64 * self.near) as u64, ..main };
        let neighbours =
            self.mesh.neighbours(from).into_iter().filter(|other| near.sees(other.presence.position));
        for peer in BTreeSet::from_iter(neighbours.map(|other| other.peer)) {
            // As with any update, one that cannot be sent is lost.
            self.mesh.send(peer, Traffic::Area, Delivery::Unreliable, &message).ok();
        }
        Ok(())
    }

    fn send(
        &mut self,
        to: Key,
        traffic: Traffic,
        delivery: Delivery,
        payload: &[u8],
    ) -> Result<(), OverlayError> {
        match payload.starts_with(&MARK) {
            true => self.mesh.send(to, traffic, delivery, &[&MARK[..], &[ESCAPED], payload].concat()),
            false => self.mesh.send(to, traffic, delivery, payload),
        }
    }

    fn place(&mut self, presence: Presence) -> Result<(), OverlayError> {
        self.mesh.place(presence)?;
        match self.presences.iter_mut().find(|own| own.id == presence.id) {
            Some(own) => *own = presence,
            None => self.presences.push(presence),
        }
        Ok(())
    }

    fn withdraw(&mut self, id: PresenceId) {
        self.presences.retain(|own| own.id != id);
        self.mesh.withdraw(id);
    }

    fn neighbours(&self, observer: PresenceId) -> Vec<Neighbour> {
        self.mesh.neighbours(observer)
    }

    fn multicast(
        &mut self,
        from: PresenceId,
        delivery: Delivery,
        payload: &[u8],
    ) -> Result<(), OverlayError> {
        self.mesh.multicast(from, delivery, payload)
    }
}

impl Overlay for Thrifty {
    fn poll<'a>(&mut self, buffer: &'a mut Vec<u8>) -> Option<OverlayEvent<'a>> {
        while let Some(event) = self.mesh.poll(buffer) {
            self.translate(event);
        }
        self.events.pop(buffer)
    }

    fn counters(&self) -> Vec<(&'static str, u64)> {
        [self.mesh.counters(), vec![("thrifty.thinned", self.thinned)]].concat()
    }

    fn flush(&mut self, now: Time, out: &mut Outbox) {
        self.mesh.flush(now, out);
    }

    fn leave(&mut self, now: Time, out: &mut Outbox) {
        self.mesh.leave(now, out);
    }

    fn status(&self) -> Status {
        self.mesh.status()
    }

    fn linked_peers(&self) -> Vec<Key> {
        self.mesh.linked_peers()
    }

    fn bytes(&self) -> ByteCounts {
        self.mesh.bytes()
    }
}
