//! This peer's presences: what they see, and what the others are told of them.
//!
//! Every multicast says where it comes from, so a presence that speaks regularly costs nothing more. One that
//! doesn't sends a `Move` when it has gone far enough, and an exact, reliable `Place` when it has come to rest.

use super::Mesh;
use super::peer::Peer;
use super::peers::{Audience, Peers, check_size};
use super::sightings::Sighting;
use super::wire::{Fix, Message, Serial, Stamp};
use crate::overlay::spatial::within;
use crate::overlay::{EventQueue, Neighbour, OverlayError, OverlayEvent, Presence, PresenceId, Spatial};
use crate::{Delivery, Key, Link, Traffic};

pub(super) const MAX_PRESENCES: usize = 256;
/// A presence may go this fraction of its range before it looks around again, and before it must say so.
const SLACK: u64 = 64;

#[derive(Debug)]
struct Own {
    /// It as this peer's other presences see it.
    sighting: Sighting,
    /// What the others were last told reliably, and where they were last told it is.
    placed: Option<Presence>,
    told: [i64; 3],
    is_settled: bool,
    looked_from: [i64; 3],
    moved_since_tick: bool,
    told_since_tick: bool,
}

impl Own {
    fn presence(&self) -> &Presence {
        &self.sighting.neighbour.presence
    }

    fn is_near(&self, position: [i64; 3]) -> bool {
        within(self.presence().position, position, self.presence().range / SLACK)
    }

    fn stamp(&mut self) -> Stamp {
        if self.told != self.presence().position {
            (self.told, self.sighting.stamp) = (self.presence().position, self.sighting.stamp.next());
        }
        self.sighting.stamp
    }

    fn fix(&mut self) -> Fix {
        self.told_since_tick = true;
        Fix::new(self.sighting.serial, self.stamp(), self.presence())
    }

    fn place(&mut self, peers: &mut Peers) {
        let (serial, presence) = (self.sighting.serial, *self.presence());
        (self.placed, self.is_settled) = (Some(presence), true);
        peers.tell_all(&Message::Place { serial, stamp: self.stamp(), presence });
    }
}

#[derive(Debug, Default)]
pub(super) struct Space {
    /// Oldest first.
    own: Vec<Own>,
    /// The presences of `own`, side by side for the range test that every multicast brings.
    pub observers: Vec<Presence>,
    newest: Serial,
}

impl Space {
    /// Tells a new link what the others have been told.
    pub(super) fn greet(&self, link: Link, peers: &mut Peers) {
        for own in &self.own {
            if let Some(placed) = own.placed {
                let presence = Presence { position: own.told, ..placed };
                let Sighting { serial, stamp, .. } = own.sighting;
                peers.tell(link, &Message::Place { serial, stamp, presence });
            }
        }
    }

    /// Announces new presences, and changes of team or range.
    fn introduce(&mut self, peers: &mut Peers) {
        let traits = |presence: &Presence| (presence.team, presence.range);
        for own in &mut self.own {
            if own.placed.as_ref().map(traits) != Some(traits(own.presence())) {
                own.place(peers);
            }
        }
    }

    /// Queues what must go with a flush.
    pub(super) fn announce(&mut self, peers: &mut Peers) {
        self.introduce(peers);
        for own in self.own.iter_mut().filter(|own| !own.is_near(own.told)) {
            peers.tell_all(&Message::Move(own.fix()));
        }
    }

    /// Makes good what small or lost moves have left inexact.
    pub(super) fn tick(&mut self, peers: &mut Peers, events: &mut EventQueue) {
        self.introduce(peers);
        for index in 0..self.own.len() {
            let own = &mut self.own[index];
            let is_under_way = own.moved_since_tick && own.told_since_tick;
            (own.moved_since_tick, own.told_since_tick) = (false, false);
            if !own.is_settled && !is_under_way {
                own.place(peers);
            }
            if own.looked_from != own.presence().position {
                self.look_around(index, peers, events);
            }
        }
    }

    /// Brings a peer's presences into the interest sets, or takes them out, as it is heard or falls silent.
    pub(super) fn review_peer(&self, peer: &mut Peer, events: &mut EventQueue) {
        for sighting in &mut peer.presences.all {
            if peer.is_silent {
                sighting.vanish(events);
            } else {
                self.observers.iter().for_each(|observer| sighting.review(observer, events));
            }
        }
    }

    fn look_around(&mut self, index: usize, peers: &mut Peers, events: &mut EventQueue) {
        let observer = self.observers[index];
        self.own[index].looked_from = observer.position;
        for other in (0..self.own.len()).filter(|&other| other != index) {
            self.own[other].sighting.review(&observer, events);
            self.own[index].sighting.review(&self.observers[other], events);
        }
        for peer in peers.iter_mut().filter(|peer| !peer.is_silent) {
            peer.presences.all.iter_mut().for_each(|sighting| sighting.review(&observer, events));
        }
    }

    fn index_of(&self, id: PresenceId) -> Option<usize> {
        self.observers.iter().position(|presence| presence.id == id)
    }

    fn add(&mut self, peer: Key, presence: Presence) -> Result<usize, OverlayError> {
        if self.own.len() >= MAX_PRESENCES {
            return Err(OverlayError::Full);
        }
        self.newest.0 += 1;
        self.observers.push(presence);
        self.own.push(Own {
            sighting: Sighting::new(self.newest, Stamp::default(), Neighbour { peer, presence }),
            placed: None,
            told: presence.position,
            is_settled: false,
            looked_from: presence.position,
            moved_since_tick: false,
            told_since_tick: false,
        });
        Ok(self.own.len() - 1)
    }
}

impl Spatial for Mesh {
    fn place(&mut self, presence: Presence) -> Result<(), OverlayError> {
        let space = &mut self.space;
        let Some(index) = space.index_of(presence.id) else {
            let index = space.add(self.key, presence)?;
            space.look_around(index, &mut self.peers, &mut self.events);
            return Ok(());
        };
        let before = std::mem::replace(&mut space.observers[index], presence);
        let own = &mut space.own[index];
        own.sighting.neighbour.presence = presence;
        if before.position != presence.position {
            (own.moved_since_tick, own.is_settled) = (true, false);
        }
        if before.range != presence.range || !own.is_near(own.looked_from) {
            space.look_around(index, &mut self.peers, &mut self.events);
        }
        Ok(())
    }

    fn withdraw(&mut self, id: PresenceId) {
        let Some(index) = self.space.index_of(id) else { return };
        self.space.observers.remove(index);
        let mut gone = self.space.own.remove(index);
        gone.sighting.vanish(&mut self.events);
        let others = self.peers.iter_mut().flat_map(|peer| &mut peer.presences.all);
        let own = self.space.own.iter_mut().map(|own| &mut own.sighting);
        own.chain(others).for_each(|sighting| sighting.forget(id));
        if gone.placed.is_some() {
            self.peers.tell_all(&Message::Withdraw(gone.sighting.serial));
        }
    }

    fn neighbours(&self, observer: PresenceId) -> Vec<Neighbour> {
        let others = self.peers.iter().flat_map(|peer| &peer.presences.all);
        let sightings = self.space.own.iter().map(|own| &own.sighting).chain(others);
        sightings
            .filter(|sighting| sighting.is_seen_by(observer))
            .map(|sighting| sighting.neighbour)
            .collect()
    }

    fn multicast(
        &mut self,
        from: PresenceId,
        delivery: Delivery,
        payload: &[u8],
    ) -> Result<(), OverlayError> {
        let index = self.space.index_of(from).ok_or(OverlayError::UnknownPresence)?;
        check_size(delivery, payload)?;
        self.space.introduce(&mut self.peers);
        let own = &mut self.space.own[index];
        self.peers.send(Audience::All, (Traffic::Area, delivery), &Message::Multicast(own.fix()), payload)?;
        own.sighting.speak(payload, &mut self.events);
        Ok(())
    }

    fn send(
        &mut self,
        to: Key,
        traffic: Traffic,
        delivery: Delivery,
        payload: &[u8],
    ) -> Result<(), OverlayError> {
        check_size(delivery, payload)?;
        if to == self.key {
            let presence = self.space.observers.first().copied();
            self.events.push(OverlayEvent::Direct { peer: to, presence, payload });
            return Ok(());
        }
        let link = self.peers.link_to(&to).ok_or(OverlayError::NoRoute)?;
        self.space.introduce(&mut self.peers);
        self.peers.send(Audience::One(link), (traffic, delivery), &Message::Direct, payload)
    }
}
