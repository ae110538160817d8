//! What the built-in overlays share. Each is a [`Topology`], which decides who hears a presence, on this stack:
//!
//! | Layer | Its job |
//! |---|---|
//! | `links` | Opens links as they are needed, notices silence, and closes idle ones. |
//! | `ring` | Pastry: routes a message to the peer nearest a key. |
//! | `trees` | Scribe: a multicast tree for each channel, watched object and region. |
//! | `store` | Replicates objects and records, and picks coordinators. |
//! | `space` | The presences that this peer knows of, and its interest sets. |

mod channels;
mod core;
mod dice;
mod direct;
mod links;
mod receive;
mod ring;
mod seal;
pub(super) mod search;
mod space;
mod store;
#[cfg(test)]
mod tests;
mod topology;
mod trees;
mod wire;

use std::time::Duration;

pub(super) use self::core::{Core, TICK};
pub(super) use self::links::{PeerId, Watch};
pub(super) use self::ring::{Hop, Shape};
pub(super) use self::space::{BySighting, Heard, Kind, Rumour, Sighting, SightingId, Speech};
pub(super) use self::topology::Topology;
pub(super) use self::trees::Topic;
pub(super) use self::wire::{Care, Violation, decode};
use super::{ByteCounts, Design, Overlay, OverlayConfig, OverlayEvent, Status};
use crate::{Event, Forecast, Inbox, Key, Node, Outbox, Time};

/// A list that is made for one message, and is seldom long enough to need the heap.
pub(super) type Few<T> = smallvec::SmallVec<[T; 32]>;

/// A peer that is woken this late has stalled, and cannot blame the others for their silence.
const STALL: Duration = Duration::from_millis(750);

/// The design of the overlay that a topology makes, with the parameters that all share.
pub(super) fn design<T: Topology>(name: &'static str, summary: &'static str) -> Design {
    let mut design = Design::new(name, summary, |config| Box::new(Stack::<T>::new(config)));
    design.has_hub = T::SHAPE == Shape::Star;
    let ring = [ring::LEAVES, ring::RETRY, store::REPLICAS].into_iter().filter(|_| T::SHAPE == Shape::Ring);
    design.with_parameters(ring).with_parameters([store::WITNESS])
}

struct Stack<T> {
    core: Core,
    topology: T,
    inbox: Inbox,
    next_tick: Time,
    last_flush: Time,
}

impl<T: Topology> Stack<T> {
    fn new(config: &OverlayConfig) -> Self {
        let mut core = Core::new(config, T::SHAPE);
        let topology = T::new(config, &mut core);
        Self { core, topology, inbox: Inbox::default(), next_tick: Time::ZERO, last_flush: Time::ZERO }
    }

    fn set_time(&mut self, now: Time) {
        if now > self.core.now().max(self.next_tick) + STALL {
            self.core.links.listening_since = now;
        }
        self.core.links.now = now;
    }

    fn tick(&mut self) {
        let core = &mut self.core;
        self.next_tick = core.now() + TICK;
        core.tend_links();
        self.settle();
        let core = &mut self.core;
        core.tend_ring();
        core.tend_trees();
        core.tend_store();
        self.tend_space();
        self.topology.tick(&mut self.core);
    }

    /// Lets every layer follow what has happened to the links.
    fn settle(&mut self) {
        while let Some(change) = self.core.links.changes.pop_front() {
            if let Some(peer) = self.core.follow(change) {
                self.topology.met(&mut self.core, peer);
            }
        }
        self.core.settle();
    }

    fn send_due(&mut self, out: &mut Outbox) {
        self.core.links.send_due(out);
        self.settle();
    }
}

impl<T: Topology> Node for Stack<T> {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        self.set_time(now);
        let core = &mut self.core;
        match event {
            Event::Connected { link, .. } if core.status == Status::Left => return out.close(link),
            _ if core.status == Status::Left => return,
            Event::Datagram { link, bytes } => self.receive(link, bytes),
            Event::Connected { link, contact, .. } => core.links.connected(link, contact, out),
            Event::Closed { link, reason } => core.links.closed(link, reason),
            Event::Failed { contact } => core.links.failed(contact),
            // Overlays that budget their bytes go by the uplink, which all links share.
            Event::Budget { .. } => {}
        }
        self.settle();
        self.send_due(out);
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        if self.core.status == Status::Left {
            return;
        }
        self.set_time(now);
        if now >= self.next_tick {
            self.tick();
            if now >= self.last_flush + TICK {
                return self.flush(now, out);
            }
        }
        self.send_due(out);
    }

    fn next_wake(&self) -> Option<Time> {
        (self.core.status != Status::Left).then(|| self.next_tick.min(self.core.links.next_due()))
    }

    fn prefetch(&self, Forecast { step, link, .. }: Forecast) {
        let Core { links, space, events, .. } = &self.core;
        match step {
            0 => return Forecast::fetch(self),
            1 => {
                Forecast::fetch(&space.observers[..]);
                events.prefetch();
                self.inbox.prefetch();
            }
            _ => {}
        }
        if let Some(peer) = link.and_then(|link| links.foresee(step - 1, link)) {
            peer.prefetch(step + 2 - Forecast::STEPS);
            space.prefetch(&peer.aliases);
        }
    }
}

impl<T: Topology> Overlay for Stack<T> {
    fn poll<'a>(&mut self, buffer: &'a mut Vec<u8>) -> Option<OverlayEvent<'a>> {
        self.core.events.pop(buffer)
    }

    fn flush(&mut self, now: Time, out: &mut Outbox) {
        if self.core.status == Status::Left {
            return;
        }
        self.set_time(now);
        self.last_flush = now;
        self.announce_moves();
        self.core.pay_debts();
        self.core.links.flush(out);
        self.settle();
    }

    fn leave(&mut self, now: Time, out: &mut Outbox) {
        if self.core.status == Status::Left {
            return;
        }
        self.set_time(now);
        self.withdraw_all();
        self.core.pay_debts();
        self.core.links.part(out);
        self.core.retire();
    }

    fn status(&self) -> Status {
        self.core.status
    }

    fn linked_peers(&self) -> Vec<Key> {
        self.core.links.live().map(|peer| peer.contact.key).collect()
    }

    fn least_round_trip(&self, peer: Key) -> Option<Duration> {
        self.core.links.get(self.core.links.find(&peer)?)?.least_round_trip()
    }

    fn counters(&self) -> Vec<(&'static str, u64)> {
        let mut counters = self.core.counters();
        counters.extend(self.topology.counters());
        counters
    }

    fn bytes(&self) -> ByteCounts {
        self.core.links.bytes
    }
}
