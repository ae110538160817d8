//! The life of a room: who it is for, who has walked out, and when it closes.

use beltfire_game::cavern::{Bout, MAX_PILOTS, Stakes, Verdict};
use beltfire_game::{Name, PlayerId, Skill, TICK_RATE, Tick, ZoneId};
use beltfire_net::{Key, Link};

use super::Vacancy;
use crate::server::protocol::Wish;
use crate::server::snapshot::Lanes;
use crate::server::zone::Zone;
use crate::server::{Report, Server};

/// A pilot whose link has broken may keep the other waiting for so many ticks, before that is a forfeit.
const GRACE: i64 = 20 * TICK_RATE;
/// A duel in which both links are down for so many is called off. The fault may well be the server's.
const DESERTED: i64 = 60 * TICK_RATE;

#[derive(Debug)]
pub(super) enum Room {
    /// The two, by player.
    Duel([Duellist; 2], Stakes),
    Practice(Skill),
    FreeForAll,
}

#[derive(Debug)]
pub(super) struct Duellist {
    key: Key,
    name: Name,
    /// When it was last in its seat, and for how many ticks since then the other has been.
    seen: Tick,
    awaited: i64,
}

impl Server {
    /// The rooms that need the host's bots.
    pub fn vacancies(&self) -> impl Iterator<Item = Vacancy> {
        self.hall.iter().flat_map(|hall| {
            hall.rooms.iter().filter_map(|(&zone, room)| {
                let people = self.zones[usize::from(zone.0)].seats.people() as u32;
                let (bots, skill) = match *room {
                    Room::Duel(..) => return None,
                    Room::Practice(skill) => (1, Some(skill)),
                    // One seat is left for the next person.
                    Room::FreeForAll => {
                        (hall.venues.crowd.min(MAX_PILOTS as u32 - 1).saturating_sub(people), None)
                    }
                };
                Some(Vacancy { zone, bots, skill })
            })
        })
    }

    pub(super) fn start_duel(&mut self, links: [Link; 2], is_rated: bool) -> Option<()> {
        let duellist = |link| {
            let visitor = self.visitors.get(link)?;
            Some(Duellist {
                key: visitor.contact.key,
                name: visitor.name.clone().unwrap_or_default(),
                seen: self.tick,
                awaited: 0,
            })
        };
        let stakes = if is_rated { Stakes::Rated } else { Stakes::Practice };
        let id = self.open_room(Room::Duel([duellist(links[0])?, duellist(links[1])?], stakes))?;
        (0..).zip(links).try_for_each(|(player, link)| self.transfer(link, id, Wish::Same(PlayerId(player))))
    }

    pub(super) fn start_practice(&mut self, link: Link, skill: Skill) -> Option<()> {
        let id = self.open_room(Room::Practice(skill))?;
        self.transfer(link, id, Wish::Any)
    }

    pub(super) fn join_free_for_all(&mut self, link: Link) -> Option<()> {
        let mut rooms = self.hall.as_ref()?.rooms.iter().filter(|(_, room)| matches!(room, Room::FreeForAll));
        let open = rooms.find(|(id, _)| !self.zones[usize::from(id.0)].is_crowded()).map(|(&id, _)| id);
        let id = open.or_else(|| self.open_room(Room::FreeForAll))?;
        self.transfer(link, id, Wish::Any)
    }

    /// Sends its people to the lobby. Its zone is used again once the bots have left too.
    pub(in crate::server) fn close_room(&mut self, id: ZoneId) {
        let Some(hall) = &mut self.hall else { return };
        let (lobby, Some(_)) = (hall.lobby, hall.rooms.remove(&id)) else { return };
        let people = self.zones[usize::from(id.0)].seats.iter().filter(|pilot| pilot.counts);
        for link in Vec::from_iter(people.map(|pilot| pilot.link)) {
            self.transfer(link, lobby, Wish::Any);
        }
        self.zones[usize::from(id.0)].bout = None;
    }

    /// Whether a zone goes on to another bout. A duel does only if both pilots are there and have asked for one.
    pub(in crate::server) fn has_rematch(&self, id: ZoneId) -> bool {
        let Some(bout) = &self.zones[usize::from(id.0)].bout else { return false };
        bout.stakes == Stakes::Open
            || bout.is_agreed() && bout.entrants.iter().all(|entrant| !entrant.is_away)
    }

    /// Tells the host how a bout ended, if it was a rated one.
    pub(in crate::server) fn record_verdict(&mut self, id: ZoneId, verdict: Verdict) {
        if let Some(Room::Duel(pair, Stakes::Rated)) = self.hall.as_ref().and_then(|hall| hall.rooms.get(&id))
        {
            let mut pilots = pair.each_ref().map(|duellist| (duellist.key, duellist.name.clone()));
            pilots.rotate_left((verdict.winner == Some(PlayerId(1))).into());
            let (is_draw, is_forfeit) = (verdict.winner.is_none(), verdict.is_forfeit);
            self.reports.add(Report::Duelled { pilots, is_draw, is_forfeit });
        }
    }

    /// Has those who have walked out of a duel forfeit it, and closes the rooms that nobody is coming back to.
    pub(super) fn tend_rooms(&mut self) {
        let (tick, mut verdicts, mut idle) = (self.tick, Vec::new(), Vec::new());
        for (&id, room) in self.hall.iter_mut().flat_map(|hall| &mut hall.rooms) {
            let Zone { seats, bout, .. } = &mut self.zones[usize::from(id.0)];
            if let (Room::Duel(pair, _), Some(bout)) = (room, bout) {
                let are_seated = [0, 1].map(|player| seats.get(PlayerId(player)).is_some());
                for (duellist, is_seated) in pair.iter_mut().zip(are_seated) {
                    let awaited = duellist.awaited + i64::from(are_seated.contains(&true));
                    (duellist.seen, duellist.awaited) =
                        if is_seated { (tick, 0) } else { (duellist.seen, awaited) };
                }
                let has_quit = |it: &Duellist| it.seen < tick && seats.kept_for(it.key, tick).is_none();
                let loser = pair.iter().position(|it| has_quit(it) || it.awaited > GRACE);
                verdicts
                    .extend(loser.and_then(|loser| Some((id, bout.forfeit(PlayerId(loser as u32), tick)?))));
                idle.extend(pair.iter().all(|it| tick - it.seen > DESERTED).then_some(id));
            }
            seats.expire(tick);
            idle.extend((seats.people() == 0).then_some(id));
        }
        verdicts.into_iter().for_each(|(id, verdict)| self.record_verdict(id, verdict));
        idle.into_iter().for_each(|id| self.close_room(id));
    }

    fn open_room(&mut self, room: Room) -> Option<ZoneId> {
        let hall = self.hall.as_mut()?;
        let (arena, stakes) = match room {
            Room::Duel(_, stakes) => (&hall.venues.duel, stakes),
            Room::Practice(_) => (&hall.venues.duel, Stakes::Practice),
            Room::FreeForAll => (&hall.venues.free_for_all, Stakes::Open),
        };
        let zone = Zone::new(arena.clone(), Some(Bout::new(0, arena.world.seed(), stakes, self.tick)));
        let is_free = |&index: &usize| {
            !hall.rooms.contains_key(&ZoneId(index as u16)) && self.zones[index].seats.iter().next().is_none()
        };
        let index = (self.own_zones..self.zones.len()).find(is_free).unwrap_or(self.zones.len());
        let id = ZoneId(u16::try_from(index).ok().filter(|&index| index < u16::MAX)?);
        if index == self.zones.len() {
            self.zones.push(zone);
            self.lanes.push(Lanes::new(self.netcode));
        } else {
            (self.zones[index], self.lanes[index]) = (zone, Lanes::new(self.netcode));
        }
        hall.rooms.insert(id, room);
        Some(id)
    }
}
