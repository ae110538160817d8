//! How pilots come to a server, change seats and go, and what its host can do about it.

use std::time::Duration;

use beltfire_game::cavern::Bout;
use beltfire_game::view::Event;
use beltfire_game::{Moment, Name, PlayerId, Tick, ZoneId};
use beltfire_net::{CloseReason, Key, Link, Time};

use super::host::opening_bout;
use super::protocol::{Hello, PROTOCOL, Span, ToClient, Welcome, Wish};
use super::seats::Applicant;
use super::snapshot::Feed;
use super::visitor::{Stage, Visitor};
use super::zone::Zone;
use super::{Guest, Refusal, Report, Server};
use crate::Arena;

/// A seat is kept for a pilot whose link broke: this long, or as long as it had been there, so that nobody can
/// fill a server with seats that it never used.
const KEPT_FOR: Duration = Duration::from_secs(60);

impl Server {
    /// The pilots with a seat.
    pub fn guests(&self) -> impl Iterator<Item = Guest> {
        self.visitors.iter().filter_map(|visitor| self.describe(visitor))
    }

    /// Lets in a pilot that has [knocked](Report::Knocked), if a seat is free. Says whether it was still waiting.
    pub fn admit(&mut self, key: Key) -> bool {
        self.open_door(key, false)
    }

    /// Like [`admit`](Self::admit), for the host's own bots: they need no free seat and take none from people.
    pub fn admit_beyond_limit(&mut self, key: Key) -> bool {
        self.open_door(key, true)
    }

    /// Sends a pilot away, seated or not, and tells it why. Says whether it was there.
    pub fn dismiss(&mut self, key: Key, refusal: Refusal) -> bool {
        let Some(link) = self.link_of(key) else { return false };
        // A duel that the server itself cuts short counts for nothing.
        let seat = self.visitors.get(link).and_then(Visitor::seat).filter(|_| refusal == Refusal::Closing);
        seat.into_iter().for_each(|(zone, _)| self.close_room(zone));
        self.depart(link, CloseReason::Local);
        self.visitors.get_mut(link).map(|visitor| visitor.refuse(self.now, refusal)).is_some()
    }

    /// Starts a new match in a zone. Its pilots keep their teams, as far as those still exist. A lobby
    /// ceases to be one. Says whether there is such a zone, and it is no planet.
    pub fn restart(&mut self, id: ZoneId, mut arena: Arena) -> bool {
        arena.rules.gates = self.universe.is_some();
        if self.is_room(id) || self.zones[usize::from(id.0)].surface.is_some() {
            return false;
        } else if self.is_lobby(id) {
            self.close_hall();
        }
        self.begin(id, arena.clone(), opening_bout(&arena, self.tick));
        true
    }

    /// Gives everyone in a zone a seat in its next match.
    pub(super) fn begin(&mut self, id: ZoneId, arena: Arena, bout: Option<Bout>) {
        let zone = &self.zones[usize::from(id.0)];
        let rules = &zone.arena.rules;
        let wish = |player| {
            if rules.teams == arena.rules.teams {
                Wish::Same(player)
            } else {
                Wish::Team(rules.team_of(player))
            }
        };
        let seated: Vec<_> =
            zone.seats.iter().map(|pilot| (pilot.link, wish(pilot.ship.player), pilot.party)).collect();
        seated.iter().for_each(|&(link, ..)| self.unseat(link, false));
        self.zones[usize::from(id.0)].restart(arena, bout, self.tick);
        self.lanes[usize::from(id.0)].forget();
        for (link, wish, party) in seated {
            match (self.seat(link, id, wish, 0), wish) {
                (Ok(player), Wish::Same(_)) => {
                    _ = self.zones[usize::from(id.0)].join_party(self.tick, player, party)
                }
                (Ok(_), _) => {}
                (Err(refusal), _) => _ = self.turn_away(link, refusal, PROTOCOL),
            }
        }
    }

    pub(super) fn link_of(&self, key: Key) -> Option<Link> {
        let is_there = |visitor: &&Visitor| !matches!(visitor.stage, Stage::Parting | Stage::Gone);
        let found = self.visitors.iter().filter(is_there).find(|visitor| visitor.contact.key == key);
        found.map(|visitor| visitor.connection.link())
    }

    fn open_door(&mut self, key: Key, is_beyond_limit: bool) -> bool {
        let Some(visitor) = self.link_of(key).and_then(|link| self.visitors.get_mut(link)) else {
            return false;
        };
        let Stage::Waiting(hello) = &visitor.stage else { return false };
        (visitor.stage, visitor.is_beyond_limit) = (Stage::Admitted(hello.clone()), is_beyond_limit);
        self.admitted.push(visitor.connection.link());
        true
    }

    pub(super) fn describe(&self, visitor: &Visitor) -> Option<Guest> {
        let (zone, player) = visitor.seat()?;
        let Zone { arena, seats, .. } = &self.zones[usize::from(zone.0)];
        Some(Guest {
            contact: visitor.contact,
            name: visitor.name.clone().unwrap_or_default(),
            is_bot: visitor.is_bot,
            is_beyond_limit: visitor.is_beyond_limit,
            zone,
            whereabouts: self.whereabouts(visitor),
            player,
            team: arena.rules.team_of(player),
            rtt: visitor.connection.rtt(),
            loss: visitor.connection.loss(),
            tally: seats.get(player)?.tally,
            purse: visitor.account.balance(),
        })
    }

    pub(super) fn greet(&mut self, now: Time, link: Link, mut hello: Hello) -> Option<()> {
        let visitor = self.visitors.get_mut(link).filter(|visitor| matches!(visitor.stage, Stage::Silent))?;
        let (contact, password) = (visitor.contact, hello.password.take());
        (visitor.is_bot, visitor.since) = (hello.is_bot, now);
        if self.reports.0.is_some() {
            let name = visitor.name.insert(hello.name.clone().unwrap_or_default()).clone();
            self.reports.add(Report::Knocked { contact, name, password, is_bot: hello.is_bot });
            visitor.stage = Stage::Waiting(Box::new(hello));
        } else {
            (visitor.name, visitor.stage) = (hello.name.clone(), Stage::Admitted(Box::new(hello)));
            self.show_in(link);
        }
        Some(())
    }

    pub(super) fn turn_away(&mut self, link: Link, refusal: Refusal, version: u16) -> Option<()> {
        let visitor = self.visitors.get_mut(link)?;
        visitor.refuse(self.now, refusal.clone());
        self.reports.add(Report::Refused { contact: visitor.contact, refusal, version });
        Some(())
    }

    /// Gives an admitted pilot its first seat.
    pub(super) fn show_in(&mut self, link: Link) -> Option<()> {
        let visitor = self.visitors.get(link)?;
        let Stage::Admitted(hello) = &visitor.stage else { return None };
        let (zone, waited) = (self.zone_for(visitor, hello.zone), Moment::parts(self.now - visitor.since));
        // A seat that is kept in a room is the pilot's, whatever side it last asked for.
        let wish = if self.is_room(zone) { Wish::Any } else { hello.wish };
        let is_closed = self.realm().is_some_and(|realm| !realm.admits(*visitor.contact.key.as_bytes()));
        let is_full = (self.is_lobby(zone) || self.universe.is_some()) && self.is_hall_full();
        if !visitor.is_beyond_limit && (is_closed || is_full) {
            return self.turn_away(link, Refusal::Full(zone), PROTOCOL);
        }
        self.visitors.get_mut(link)?.name = visitor.name.as_ref().and_then(|name| self.unused(name, link));
        let zone = self.naturalise(link, zone).unwrap_or(zone);
        if let Err(refusal) = self.seat(link, zone, wish, waited) {
            self.emigrate(link);
            return self.turn_away(link, refusal, PROTOCOL);
        }
        let guest = self.describe(self.visitors.get(link)?)?;
        self.reports.add(Report::Seated(guest));
        Some(())
    }

    /// The name, or else the first numbered one that no seated pilot seems to have.
    fn unused(&self, name: &Name, link: Link) -> Option<Name> {
        let seated = || self.visitors.iter().filter(|other| other.seat().is_some());
        let names = || seated().flat_map(|other| &other.name);
        name.unused(link.index() as u32, |name| names().any(|other| other.looks_like(name)))
    }

    /// Moves a seated pilot to another zone or team. It keeps its old seat if it gets no new one.
    pub(super) fn reseat(&mut self, link: Link, zone: ZoneId, wish: Wish) -> Option<()> {
        let visitor = self.visitors.get_mut(link)?;
        let (here, player) = visitor.seat()?;
        let rules = &self.zones[usize::from(here.0)].arena.rules;
        let is_other_team =
            |team| team != rules.team_of(player) && rules.all_teams().any(|other| other == team);
        let is_change = zone != here || matches!(wish, Wish::Team(team) if is_other_team(team));
        // In a universe, zones are left by their exits.
        let is_free = self.universe.is_none() || zone == here && rules.is_belt();
        let is_allowed = is_change
            && is_free
            && usize::from(zone.0) < self.own_zones
            && visitor.conduct.moves.take(self.now);
        if !is_allowed || self.transfer(link, zone, wish).is_none() {
            self.visitors.get_mut(link)?.answer(&ToClient::Told(Event::MoveRefused(zone)));
        }
        Some(())
    }

    /// Gives a seated pilot another seat, if there is one, and tells the host.
    pub(super) fn transfer(&mut self, link: Link, zone: ZoneId, wish: Wish) -> Option<()> {
        self.seat(link, zone, wish, 0).ok()?;
        self.reports.add(Report::Moved(self.describe(self.visitors.get(link)?)?));
        Some(())
    }

    /// `waited` is how long ago the pilot asked, in parts of a tick.
    fn seat(&mut self, link: Link, id: ZoneId, wish: Wish, waited: i64) -> Result<PlayerId, Refusal> {
        let at = self.moment(self.now).min(Moment::from(self.tick + 1) + -1);
        let zone = self.zones.get_mut(usize::from(id.0)).ok_or(Refusal::NoSuchZone(id))?;
        let visitor = self.visitors.get(link).ok_or(Refusal::Closing)?;
        let (key, counts) = (visitor.contact.key, !visitor.is_beyond_limit);
        let is_there = visitor.seat().is_some_and(|(there, _)| there == id);
        let is_full = zone.is_crowded()
            || counts && !zone.is_lobby() && !zone.seats.has_room(key, self.tick, self.max_players);
        if is_full && !is_there {
            return Err(Refusal::Full(id));
        }
        self.forfeit(link);
        self.unseat(link, false);
        let (papers, whereabouts) = self.papers(link, id);
        let (zone, visitor) = (&mut self.zones[usize::from(id.0)], self.visitors.get_mut(link));
        let visitor = visitor.ok_or(Refusal::Closing)?;
        let wish = wish.within(self.max_players);
        let applicant = Applicant {
            key,
            link,
            wish,
            counts,
            name: visitor.name.clone(),
            tally: visitor.tally,
            papers,
            whereabouts,
        };
        let ship = zone.join(applicant, self.tick);
        (visitor.epoch, visitor.stage) = (visitor.epoch.wrapping_add(1), Stage::Seated(id, ship.player));
        (visitor.feed, visitor.introduced, visitor.member.queued) =
            (Feed::default(), Default::default(), None);
        visitor.answer(&ToClient::Welcome(Box::new(Welcome {
            epoch: visitor.epoch,
            zone: id,
            name: visitor.name.clone(),
            rules: zone.arena.rules.clone(),
            command_rate: self.netcode.command_rate,
            seed: zone.arena.world.seed(),
            cavern: zone.arena.world.cavern().map(|cavern| (cavern.side(), zone.bout.clone())),
            planet: zone.arena.world.planet().map(|planet| planet.id()),
            standings: zone.standings,
            at,
            waited: Span::new(waited),
            ship,
        })));
        self.show_purse(link);
        Ok(ship.player)
    }

    /// Reports that a pilot has gone and frees its seat, which is kept for it if its link only broke.
    pub(super) fn depart(&mut self, link: Link, reason: CloseReason) {
        if reason != CloseReason::Local {
            self.forfeit(link);
        }
        if let Some(guest) = self.visitors.get(link).and_then(|visitor| self.describe(visitor)) {
            self.reports.add(Report::Left { guest, reason });
            self.emigrate(link);
            self.unseat(link, matches!(reason, CloseReason::TimedOut | CloseReason::Replaced));
        }
    }

    pub(super) fn forfeit(&mut self, link: Link) {
        if let Some((zone, player)) = self.visitors.get(link).and_then(Visitor::seat) {
            let zone = &mut self.zones[usize::from(zone.0)];
            match &mut self.universe {
                Some(universe) => zone.forfeit_in(&mut universe.realm, self.now, self.tick, player),
                None => zone.forfeit(self.now, self.tick, player),
            }
            self.pay();
        }
    }

    fn unseat(&mut self, link: Link, may_return: bool) {
        if let Some(visitor) = self.visitors.get_mut(link)
            && let Some((zone, player)) = visitor.seat()
        {
            let kept = Tick::count((self.now - visitor.since).min(KEPT_FOR).as_secs_f32());
            let keep_for = may_return.then_some((visitor.contact.key, self.tick + kept));
            let tally = self.zones[usize::from(zone.0)].leave(player, keep_for);
            (visitor.stage, visitor.tally) = (Stage::Silent, tally);
        }
    }
}
