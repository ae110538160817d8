//! The `mesh` overlay: every peer links to every other and sends it everything.
//!
//! Nothing is forwarded, so quality is the best that the paths allow, and each peer's upload grows with the
//! number of peers. Receivers filter multicasts by range.

mod channels;
mod dialler;
mod digest;
mod gossip;
mod membership;
mod object;
mod objects;
mod peer;
mod peers;
mod receive;
mod sightings;
mod space;
mod store;
#[cfg(test)]
mod tests;
mod wire;

use std::collections::BTreeSet;
use std::time::Duration;

use self::dialler::Dialler;
use self::gossip::Gossip;
use self::membership::Entry;
use self::peer::{Ending, QUIET, SILENT};
use self::peers::{Audience, Peers};
use self::space::Space;
use self::store::Store;
use self::wire::Message;
use super::{ByteCounts, ChannelId, EventQueue, Overlay, OverlayConfig, OverlayEvent, Status};
use crate::{Delivery, Event, Inbox, Key, Link, Node, Outbox, Time, Traffic};

/// How often a peer looks after its links. If the game has not flushed for that long, the overlay does.
const TICK: Duration = Duration::from_millis(250);
/// Links that need a flush of their own are looked for at most this often, since that takes a pass over all.
const SWEEP_GAP: Duration = Duration::from_millis(20);

#[derive(Debug)]
pub(super) struct Mesh {
    key: Key,
    status: Status,
    entry: Entry,
    peers: Peers,
    dialler: Dialler,
    gossip: Gossip,
    space: Space,
    channels: BTreeSet<ChannelId>,
    store: Store,
    events: EventQueue,
    inbox: Inbox,
    bytes: ByteCounts,
    next_tick: Time,
    /// No link needs a flush before this.
    next_flush: Time,
    last_flush: Time,
    /// Since when this peer has run without a stall. It can blame others only for silence after that.
    listening_since: Time,
}

impl Mesh {
    pub(super) fn new(config: &OverlayConfig) -> Self {
        let key = config.contact.key;
        let bootstrap = config.bootstrap.filter(|contact| contact.key != key);
        let mut mesh = Self {
            key,
            status: Status::Joining,
            entry: Entry::Alone,
            peers: Peers::default(),
            dialler: Dialler::new(bootstrap),
            gossip: Gossip::new(config.seed ^ key.digest()),
            space: Space::default(),
            channels: BTreeSet::new(),
            store: Store::default(),
            events: EventQueue::default(),
            inbox: Inbox::default(),
            bytes: ByteCounts::default(),
            next_tick: Time::ZERO,
            next_flush: Time::MAX,
            last_flush: Time::ZERO,
            listening_since: Time::ZERO,
        };
        if bootstrap.is_none() {
            mesh.set_status(Status::Joined);
        }
        mesh
    }

    fn tick(&mut self, now: Time, out: &mut Outbox) {
        if now > self.next_tick + QUIET {
            self.listening_since = now;
        }
        self.next_tick = now + TICK;
        self.peers.links().for_each(|link| self.check_on(now, link));
        self.advance_entry(now, out);
        self.dialler.retry(now, out);
        self.gossip(now);
        self.space.tick(&mut self.peers, &mut self.events);
        if now >= self.last_flush + TICK {
            self.flush(now, out);
        }
    }

    fn check_on(&mut self, now: Time, link: Link) {
        let Some(peer) = self.peers.get_mut(link) else { return };
        peer.check_progress(now);
        let quiet = now - peer.connection.last_heard().max(self.listening_since);
        if quiet >= SILENT {
            self.set_silent(link, true);
        } else if quiet >= QUIET {
            // If the queue is full, what fills it asks to be acknowledged just as well.
            let carriage = (Traffic::Upkeep, Delivery::Until(now + TICK));
            let _ = self.peers.send(Audience::One(link), carriage, &Message::Ping, &[]);
        }
    }

    /// Flushes the links that need it by `horizon`.
    fn sweep(&mut self, now: Time, horizon: Time, out: &mut Outbox) {
        self.next_flush = Time::MAX;
        for link in self.peers.links() {
            match self.peers.get(link).map(|peer| peer.connection.next_flush()) {
                Some(due) if due <= horizon => self.flush_link(now, link, out),
                Some(due) => self.next_flush = self.next_flush.min(due),
                None => {}
            }
        }
        self.next_flush = self.next_flush.max(now + SWEEP_GAP);
    }

    fn flush_link(&mut self, now: Time, link: Link, out: &mut Outbox) {
        self.store.pay(link, &mut self.peers);
        let Some(peer) = self.peers.get_mut(link) else { return };
        let start = out.buffer().len();
        peer.connection.flush(now, out);
        self.bytes.sent += (out.buffer().len() - start) as u64;
        self.next_flush = self.next_flush.min(peer.connection.next_flush());
        if let Some(ending) = peer.ending {
            self.end_link(now, link, ending, out);
        }
    }
}

impl Node for Mesh {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        match event {
            Event::Datagram { link, bytes } => self.receive(now, link, bytes, out),
            Event::Connected { link, contact, .. } => self.admit(now, link, contact, out),
            Event::Closed { link, .. } => self.drop_peer(now, link, Ending::Reset),
            Event::Failed { contact } => {
                self.dialler.failed(now, contact);
                if self.entry == Entry::Alone {
                    self.set_status(Status::Unreachable);
                }
            }
            // A mesh has no way to send less.
            Event::Budget { .. } => {}
        }
        self.advance_entry(now, out);
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        if self.status == Status::Left {
            return;
        }
        if now >= self.dialler.next_burst {
            self.dialler.burst(now, out);
        }
        if now >= self.next_tick {
            self.tick(now, out);
        }
        if now >= self.next_flush {
            self.sweep(now, now, out);
        }
    }

    fn next_wake(&self) -> Option<Time> {
        (self.status != Status::Left)
            .then(|| self.next_tick.min(self.next_flush).min(self.dialler.next_burst))
    }
}

impl Overlay for Mesh {
    fn poll<'a>(&mut self, buffer: &'a mut Vec<u8>) -> Option<OverlayEvent<'a>> {
        self.events.pop(buffer)
    }

    fn flush(&mut self, now: Time, out: &mut Outbox) {
        self.last_flush = now;
        self.space.announce(&mut self.peers);
        self.sweep(now, Time::MAX, out);
    }

    fn leave(&mut self, now: Time, out: &mut Outbox) {
        self.set_status(Status::Left);
        self.peers.links().for_each(|link| self.part_with(now, link, out));
    }

    fn status(&self) -> Status {
        self.status
    }

    fn linked_peers(&self) -> Vec<Key> {
        self.peers.iter().map(|peer| peer.contact.key).collect()
    }

    fn bytes(&self) -> ByteCounts {
        self.bytes
    }
}
