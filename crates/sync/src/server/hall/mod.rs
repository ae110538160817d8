//! A duel server: a lobby with a queue, and a room for each match that comes of it.
//!
//! The lobby and the rooms are zones. The server finds the matches and says how they ended. Its host works out the
//! ratings and stores them, and supplies the bots.

mod news;
mod queue;
mod rooms;

use std::collections::BTreeMap;
use std::sync::Arc;

use beltfire_game::cavern::{Challenge, Rank, Rung};
use beltfire_game::{Skill, Tick, ZoneId};
use beltfire_net::{Key, Link};
pub(super) use news::{Member, Notice};
use rooms::Room;

use super::Server;
use super::protocol::Wish;
use super::visitor::Visitor;
use crate::Arena;
use crate::netcode::is_due;

/// How many times a second pilots are paired, and told how they stand.
const TEND_RATE: u8 = 4;

/// What a duel server's matches are played by and in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Venues {
    /// The lobby's cavern, which is also where every duel begins.
    pub duel: Arena,
    /// Where every free-for-all begins.
    pub free_for_all: Arena,
    /// Bots fill a free-for-all up to so many ships.
    pub crowd: u32,
}

impl Venues {
    /// Both arenas must be caverns.
    pub fn new(duel: Arena, free_for_all: Arena, crowd: u32) -> Self {
        Self { duel, free_for_all, crowd }
    }
}

/// A room that should have some of the host's bots in it. Bots that are anywhere else should leave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Vacancy {
    /// The zone for them to ask for.
    pub zone: ZoneId,
    /// How many there should be, with those that are there.
    pub bots: u32,
    /// Their skill, if a pilot has chosen it.
    pub skill: Option<Skill>,
}

/// Where a pilot is on a duel server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Whereabouts {
    /// In the lobby, and not waiting for anything.
    Lobby,
    /// In the lobby, waiting for an opponent.
    Queue,
    /// In a duel that came of the queue.
    Duel,
    /// In a duel with one of the host's bots.
    Practice,
    /// In a free-for-all.
    FreeForAll,
}

#[derive(Debug)]
pub(super) struct Hall {
    lobby: ZoneId,
    venues: Venues,
    rooms: BTreeMap<ZoneId, Room>,
    ladder: Arc<Vec<Rung>>,
}

impl Server {
    /// Makes one of its zones a lobby, and brings everyone there from any rooms. Their duels count for nothing. Says
    /// whether there is such a zone, and the venues are caverns.
    pub fn open_hall(&mut self, lobby: ZoneId, mut venues: Venues) -> bool {
        venues.duel.rules.gates = self.universe.is_some();
        let are_caverns = [&venues.duel, &venues.free_for_all].iter().all(|it| it.world.cavern().is_some());
        if self.is_room(lobby) || self.zones[usize::from(lobby.0)].surface.is_some() || !are_caverns {
            return false;
        }
        let ladder = self.close_hall().map(|hall| hall.ladder).unwrap_or_default();
        self.begin(lobby, venues.duel.clone(), None);
        self.hall = Some(Hall { lobby, venues, rooms: BTreeMap::new(), ladder });
        true
    }

    /// Tells a pilot its record, which the queue then pairs it by. Call it once the pilot has knocked, and whenever
    /// the record has changed and been saved.
    pub fn set_rank(&mut self, key: Key, rank: Rank) {
        if let Some(visitor) = self.link_of(key).and_then(|link| self.visitors.get_mut(link)) {
            visitor.member.rank = rank;
        }
    }

    /// Shows the lobby the best pilots, best first.
    pub fn post_ladder(&mut self, mut rungs: Vec<Rung>) {
        rungs.truncate(beltfire_game::cavern::Hall::RUNGS);
        if let Some(hall) = self.hall.as_mut().filter(|hall| *hall.ladder != rungs) {
            hall.ladder = Arc::new(rungs);
        }
    }

    /// Whether a zone is one that the server makes and closes by itself, or does not exist.
    pub(super) fn is_room(&self, zone: ZoneId) -> bool {
        usize::from(zone.0) >= self.own_zones
    }

    pub(super) fn is_lobby(&self, zone: ZoneId) -> bool {
        self.hall.as_ref().is_some_and(|hall| hall.lobby == zone)
    }

    pub(super) fn close_hall(&mut self) -> Option<Hall> {
        Vec::from_iter(self.hall.as_ref()?.rooms.keys().copied())
            .into_iter()
            .for_each(|id| self.close_room(id));
        for visitor in self.visitors.iter_mut() {
            visitor.member.forget();
        }
        self.hall.take()
    }

    pub(super) fn whereabouts(&self, visitor: &Visitor) -> Option<Whereabouts> {
        let (zone, _) = visitor.seat()?;
        Some(match self.hall.as_ref()?.rooms.get(&zone) {
            Some(Room::Duel(..)) => Whereabouts::Duel,
            Some(Room::Practice(_)) => Whereabouts::Practice,
            Some(Room::FreeForAll) => Whereabouts::FreeForAll,
            None if !self.is_lobby(zone) => return None,
            None => visitor.member.queued.map_or(Whereabouts::Lobby, |_| Whereabouts::Queue),
        })
    }

    /// The zone for a pilot who asks for one in its hello. Only the host's bots choose a room. Anyone else goes back to
    /// the room that is keeping its seat, or to the lobby.
    pub(super) fn zone_for(&self, visitor: &Visitor, wanted: ZoneId) -> ZoneId {
        // A room outlasts its hall, as a zone that is never used.
        let Some(hall) = &self.hall else {
            return if self.is_room(wanted) && usize::from(wanted.0) < self.zones.len() {
                ZoneId(0)
            } else {
                wanted
            };
        };
        if visitor.is_beyond_limit {
            // The room that it was sent to may have closed since, and its zone been given to a duel.
            return if matches!(hall.rooms.get(&wanted), Some(Room::Duel(..))) { hall.lobby } else { wanted };
        }
        let is_kept = |id: &ZoneId| {
            let room = &self.zones[usize::from(id.0)];
            !room.is_crowded() && room.seats.kept_for(visitor.contact.key, self.tick).is_some()
        };
        let elsewhere = Some(wanted).filter(|&wanted| !self.is_room(wanted));
        hall.rooms.keys().copied().find(is_kept).or(elsewhere).unwrap_or(hall.lobby)
    }

    /// Whether there are as many people as the server takes, over its lobby and all its rooms.
    pub(super) fn is_hall_full(&self) -> bool {
        self.hall.is_some() && self.people().count() >= self.max_players as usize
    }

    pub(super) fn challenge(&mut self, link: Link, challenge: Challenge) -> Option<()> {
        let (zone, _) = self.visitors.get(link)?.seat()?;
        self.is_lobby(zone).then_some(())?;
        match challenge {
            Challenge::Bot(skill) => self.start_practice(link, skill),
            Challenge::FreeForAll => self.join_free_for_all(link),
            _ => self.visitors.get_mut(link).map(|it| _ = it.member.queued.get_or_insert(self.tick)),
        }
    }

    pub(super) fn withdraw(&mut self, link: Link) -> Option<()> {
        let (lobby, visitor) = (self.hall.as_ref()?.lobby, self.visitors.get_mut(link)?);
        visitor.member.queued = None;
        let (zone, _) = visitor.seat()?;
        self.is_room(zone).then(|| self.transfer(link, lobby, Wish::Any))?
    }

    /// Call it after each tick.
    pub(super) fn tend_hall(&mut self) {
        if self.hall.is_none() {
            return;
        }
        self.tend_rooms();
        if is_due(self.tick, TEND_RATE) {
            // Those who say that they are bots meet only each other.
            let seeker = |visitor: &Visitor, tick: Tick| {
                let waited = tick - visitor.member.queued?;
                Some(queue::Seeker {
                    who: visitor.connection.link(),
                    rating: visitor.member.rank.rating,
                    waited,
                })
            };
            for are_bots in [false, true] {
                let seekers = self
                    .people()
                    .filter(|visitor| visitor.is_bot == are_bots)
                    .filter_map(|it| seeker(it, self.tick));
                queue::pair(seekers.collect())
                    .into_iter()
                    .for_each(|pair| _ = self.start_duel(pair, !are_bots));
            }
            self.post_notices();
        }
    }

    fn people(&self) -> impl Iterator<Item = &Visitor> {
        self.visitors.iter().filter(|visitor| visitor.seat().is_some() && !visitor.is_beyond_limit)
    }
}
