//! A game that only takes notes, and checks that the events that it gets make sense in their order.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use beltfire_net::overlay::{
    ChannelId, ObjectId, Overlay, OverlayEvent, Presence, PresenceId, Status, Version,
};
use beltfire_net::{Delivery, Event, Key, Node, Outbox, Time};

/// The presence that stands for a peer's player.
pub const MAIN: PresenceId = PresenceId(7);
const ROUND: Duration = Duration::from_millis(50);

/// What a [`Peer`] has been told, oldest first.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Notes {
    /// Each `Status`.
    pub statuses: Vec<Status>,
    /// Who has `Entered` and not `Left`: the observer, and the neighbour's peer and id.
    pub in_range: BTreeSet<(PresenceId, Key, PresenceId)>,
    /// How many have `Entered`.
    pub entries: usize,
    /// Each `Multicast`: its observer, sender and payload.
    pub multicasts: Vec<(PresenceId, Key, Vec<u8>)>,
    /// Those of them that were hints: the sender, forwarder and payload.
    pub hints: Vec<(Key, Key, Vec<u8>)>,
    /// Each `Direct`.
    pub directs: Vec<(Key, Option<Presence>, Vec<u8>)>,
    /// Each `Published`.
    pub publications: Vec<(ChannelId, Key, Vec<u8>)>,
    /// Each `Retrieved`.
    pub retrieved: Vec<(ObjectId, Option<Vec<u8>>)>,
    /// Each `Fetched`.
    pub fetched: Vec<(Key, Option<Vec<u8>>)>,
    /// The last `Changed` of each object.
    pub watched: BTreeMap<ObjectId, (Version, Vec<u8>)>,
    /// The objects that it coordinates, with the state to go on from.
    pub running: BTreeMap<ObjectId, Option<Vec<u8>>>,
    /// Each `Request`.
    pub requests: Vec<(ObjectId, Key, Vec<u8>)>,
}

impl Notes {
    fn take(&mut self, event: OverlayEvent<'_>) {
        use OverlayEvent as E;
        match event {
            E::Status(status) => self.statuses.push(status),
            E::Entered { observer, neighbour } => {
                assert!(self.in_range.insert((observer, neighbour.peer, neighbour.presence.id)), "{event:?}");
                self.entries += 1;
            }
            E::Left { observer, neighbour } => {
                assert!(
                    self.in_range.remove(&(observer, neighbour.peer, neighbour.presence.id)),
                    "{event:?}"
                );
            }
            E::Multicast { observer, from, forwarder, payload } => {
                self.hints.extend(forwarder.map(|forwarder| (from.peer, forwarder, payload.into())));
                self.multicasts.push((observer, from.peer, payload.into()));
            }
            E::Direct { peer, presence, payload } => self.directs.push((peer, presence, payload.into())),
            E::Published { channel, peer, payload } => {
                self.publications.push((channel, peer, payload.into()))
            }
            E::Retrieved { object, state } => self.retrieved.push((object, state.map(Into::into))),
            E::Fetched { owner, record } => self.fetched.push((owner, record.map(Into::into))),
            E::Changed { object, version, state } => {
                let before = self.watched.insert(object, (version, state.into()));
                // A coordinator that starts to watch is told of the same version again.
                assert!(before.is_none_or(|(before, _)| before <= version), "{event:?}");
                self.running.entry(object).and_modify(|running| *running = Some(state.into()));
            }
            E::Coordinating { object, state } => {
                assert!(self.running.insert(object, state.map(Into::into)).is_none(), "{event:?}");
            }
            E::Released { object } => assert!(self.running.remove(&object).is_some(), "{event:?}"),
            E::Request { object, peer, payload } => {
                assert!(self.running.contains_key(&object), "{event:?}");
                self.requests.push((object, peer, payload.into()));
            }
            _ => unreachable!("{event:?}"),
        }
    }
}

/// A node that takes notes of its overlay's events, and flushes it in rounds of 50 ms.
#[non_exhaustive]
pub struct Peer {
    /// What is being tested.
    pub overlay: Box<dyn Overlay>,
    /// What it has said.
    pub notes: Notes,
    /// What the main presence multicasts in every round.
    pub chatter: Option<Vec<u8>>,
    /// Where the main presence was last placed.
    pub(super) main: Option<Presence>,
    /// Whether it adds a byte to each object that it coordinates in every round, and how many it has added.
    pub(super) is_writing: bool,
    pub(super) writes: usize,
    pub(super) next_round: Time,
}

impl Peer {
    pub(super) fn new(overlay: Box<dyn Overlay>) -> Self {
        let (notes, chatter, main, is_writing, writes, next_round) = Default::default();
        Self { overlay, notes, chatter, main, is_writing, writes, next_round }
    }

    pub(super) fn poll(&mut self) {
        let mut buffer = Vec::new();
        while let Some(event) = self.overlay.poll(&mut buffer) {
            self.notes.take(event);
        }
    }

    fn play_round(&mut self) {
        if let Some(payload) = &self.chatter {
            self.overlay.multicast(MAIN, Delivery::Unreliable, payload).unwrap();
        }
        for (&object, state) in self.notes.running.iter_mut().filter(|_| self.is_writing) {
            let state = state.get_or_insert_default();
            state.push(0);
            self.overlay.write(object, state).unwrap();
            self.writes += 1;
        }
    }
}

impl Node for Peer {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        self.overlay.handle(now, event, out);
        self.poll();
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        self.overlay.wake(now, out);
        self.poll();
        if now >= self.next_round {
            self.next_round = now + ROUND;
            self.play_round();
            self.overlay.flush(now, out);
            self.poll();
        }
    }

    fn next_wake(&self) -> Option<Time> {
        Some(self.overlay.next_wake().unwrap_or(Time::MAX).min(self.next_round))
    }
}
