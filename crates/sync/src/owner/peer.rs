//! A seat that owns its ship, as a network node, and the order of its tick.

use std::fmt;

use beltfire_game::belt::{PointState, Standings, spawn_site};
use beltfire_game::view::Event as Told;
use beltfire_game::{Command, Life, Moment, PlayerId, Purse, Request, Scope, View, ZoneId};
use beltfire_net::overlay::{Overlay, Status};
use beltfire_net::{Event, Node, Outbox, Signer, Time};
use beltfire_world::belt::PointId;

use super::entry::Entrant;
use super::flight::Flight;
use super::io::Io;
use super::keepers::Keepers;
use super::protocol::{COUNTS, MATCH, Published, Role, chat_channel, party_channel};
use super::referee::Referee;
use super::timekeeping::MatchTime;
use crate::netcode::is_due;
use crate::picture::{TIDY_RATE, When};
use crate::seat::MAX_REQUESTS;
use crate::server::Allowance;
use crate::{Arena, Detail, Fact, Journal, Netcode, Seat, Vitals, Witness};

/// A seat in a match with no server.
pub struct Peer {
    pub(super) player: PlayerId,
    pub(super) entrant: Entrant,
    pub(super) arena: Arena,
    pub(super) io: Io,
    pub(super) time: MatchTime,
    /// The standings, until there is a flight to hold them.
    pub(super) standings: Option<Standings>,
    pub(super) flight: Option<Flight>,
    pub(super) keepers: Keepers,
    pub(super) referee: Option<Referee>,
    netcode: Netcode,
    command: Command,
    requests: Vec<Request>,
    chat: Allowance,
    signals: Allowance,
    queries: Allowance,
    /// What the pilot brought, until there is a flight to hold it.
    purse: Purse,
    pub(super) next_wake: Time,
    payload: Vec<u8>,
}

impl Peer {
    /// A pilot's peer over `overlay`, whose key `signer` signs for. All peers of a match have the same arena.
    pub fn new(overlay: Box<dyn Overlay>, signer: Signer, arena: Arena, netcode: Netcode) -> Self {
        let player = PlayerId(signer.key().digest() as u32 % 64);
        let (time, standings, flight, keepers, referee, command, requests, next_wake, payload) =
            Default::default();
        Self {
            player,
            entrant: Entrant { has_ship: true, ..Entrant::default() },
            arena,
            io: Io::new(overlay),
            time,
            standings,
            flight,
            keepers,
            referee,
            netcode,
            command,
            requests,
            chat: Allowance::chat(),
            signals: Allowance::signals(),
            queries: Allowance::queries(),
            purse: Purse::default(),
            next_wake,
            payload,
        }
    }

    fn start(&mut self) {
        let (Arena { rules, belt }, player, io) = (&self.arena, self.player, &mut self.io);
        if self.entrant.has_ship {
            let site = spawn_site(player, Life::default(), rules, belt).position;
            _ = io.overlay.place(Role::Ship(player).at(
                site,
                self.arena.interest_range(),
                rules.team_of(player),
            ));
            _ = io.overlay.subscribe(party_channel(rules.squad_of(player)));
            _ = io.overlay.subscribe(chat_channel(Scope::Team, rules.squad_of(player)));
        }
        _ = io.overlay.subscribe(COUNTS);
        _ = io.overlay.watch(MATCH);
    }

    /// Runs the ticks of a peer with no ship.
    fn coordinate(&mut self, now: Time, clock: Moment) -> Option<bool> {
        let tick = clock.tick();
        if std::mem::replace(&mut self.entrant.tick, tick) >= tick {
            return Some(false);
        }
        if let Some(referee) = &mut self.referee {
            self.standings = referee.step(tick, &self.arena, &mut self.io).or(self.standings);
        }
        let epoch = self.standings?.epoch;
        self.keepers.step(now, (epoch, tick), &self.arena, self.netcode.send_rate, &mut self.io);
        Some(is_due(tick, self.netcode.send_rate))
    }

    /// Runs the ticks that are due, and says whether a state was sent.
    fn advance(&mut self, now: Time) -> Option<bool> {
        let clock = self.time.read(now)?;
        if !self.entrant.has_ship {
            return self.coordinate(now, clock);
        }
        if let Some(standings) = self.standings.take() {
            let flight = self.flight.insert(Flight::new(
                self.player,
                clock,
                &self.arena,
                standings,
                self.netcode.smoothing,
            ));
            flight.picture.briefing.purse = self.purse;
            flight.picture.tell(clock, Told::Arrived(ZoneId(0)));
            flight.follow(flight.when(now, clock), &mut self.io);
        }
        let (flight, io, mut must_send) = (self.flight.as_mut()?, &mut self.io, false);
        while flight.own.is_due(clock) {
            let when = When { now, present: clock };
            flight.step(when, &self.command, io);
            let tick = flight.own.tick;
            if let Some(standings) =
                self.referee.as_mut().and_then(|referee| referee.step(tick, &self.arena, io))
            {
                flight.score(when, standings, io);
            }
            self.keepers.step(
                now,
                (flight.picture.standings.epoch, tick),
                &self.arena,
                self.netcode.send_rate,
                io,
            );
            if is_due(tick, TIDY_RATE) {
                flight.follow(when, io);
            }
            // Peers take different ticks to send on.
            must_send |= is_due(tick + i64::from(self.player.0), self.netcode.send_rate);
        }
        if must_send {
            flight.send_state(io);
        }
        Some(must_send)
    }

    fn obey(&mut self, now: Time, request: Request) -> Option<()> {
        let (when, flight, io) = (self.when(now)?, self.flight.as_mut()?, &mut self.io);
        match request {
            Request::MoveTo(zone) => flight.picture.tell(when.present, Told::MoveRefused(zone)),
            Request::JoinTeam(_) => flight.picture.tell(when.present, Told::MoveRefused(ZoneId(0))),
            Request::Signal(signal) if self.signals.take(now) => {
                io.journal.note(now, Fact::Signalled(signal));
                io.publish(party_channel(flight.party()), &Published::Signal(self.player, signal));
                flight.picture.briefing.mark(when.present, self.player, signal);
            }
            Request::Say(scope, words) if self.chat.take(now) => {
                io.publish(
                    chat_channel(scope, flight.party()),
                    &Published::Chat(self.player, scope, words.clone()),
                );
                self.show_chat(now, self.player, scope, words);
            }
            Request::Signal(_) | Request::Say(..) => {}
            Request::Chart(_) | Request::Scores if !self.queries.take(now) => {}
            request => flight.obey(when, &request, io),
        }
        Some(())
    }

    pub(super) fn when(&self, now: Time) -> Option<When> {
        Some(self.flight.as_ref()?.when(now, self.time.read(now)?))
    }

    fn drain(&mut self, now: Time) {
        let mut payload = std::mem::take(&mut self.payload);
        while let Some(event) = self.io.overlay.poll(&mut payload) {
            self.hear(now, event);
        }
        self.payload = payload;
    }

    fn flush(&mut self, now: Time, is_due: bool, out: &mut Outbox) {
        self.drain(now);
        if std::mem::take(&mut self.io.is_urgent) || is_due {
            self.io.overlay.flush(now, out);
            self.drain(now);
        }
    }
}

impl Node for Peer {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        self.io.overlay.handle(now, event, out);
        self.flush(now, false, out);
        if self.entrant.has_ship && self.standings.is_some() && self.time.clock.is_some() {
            self.next_wake = now;
        }
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        if !std::mem::replace(&mut self.entrant.has_started, true) {
            self.start();
        }
        if self.entrant.is_leaving {
            if self.io.overlay.status() != Status::Left {
                self.io.overlay.leave(now, out);
            } else {
                self.io.overlay.wake(now, out);
            }
            self.next_wake = Time::MAX;
            return;
        }
        if self.io.overlay.next_wake().is_some_and(|due| due <= now) {
            self.io.overlay.wake(now, out);
        }
        self.drain(now);
        if let Some(request) = self.time.ask(now) {
            self.io.ask_time(&request);
        }
        std::mem::take(&mut self.requests).into_iter().for_each(|request| _ = self.obey(now, request));
        let must_send = self.advance(now).unwrap_or(true);
        self.flush(now, must_send, out);
        let tick = self.flight.as_ref().map(|flight| flight.own.tick);
        let tick = tick.or((!self.entrant.has_ship).then(|| self.entrant.tick + 1));
        let tick = tick.zip(self.time.clock).map(|(tick, clock)| clock.when(now, tick));
        self.next_wake = tick.unwrap_or(self.time.ask_at);
    }

    fn next_wake(&self) -> Option<Time> {
        Some(self.io.overlay.next_wake().map_or(self.next_wake, |due| due.min(self.next_wake)))
    }
}

impl Seat for Peer {
    fn command(&mut self, command: Command) {
        self.command = command;
    }

    fn controls(&self) -> Command {
        self.command
    }

    fn request(&mut self, request: Request) {
        if self.flight.is_some() && self.requests.len() < MAX_REQUESTS {
            self.requests.push(request);
        }
    }

    fn bring(&mut self, purse: Purse) {
        *self.flight.as_mut().map_or(&mut self.purse, |flight| &mut flight.picture.briefing.purse) = purse;
    }

    fn view(&self, now: Time, detail: Detail, view: &mut View) -> bool {
        let Some((flight, when)) = self.flight.as_ref().zip(self.when(now)) else { return false };
        flight.picture.fill(when, flight.own.view(when.present, &self.arena.rules), detail, view);
        true
    }

    fn leave(&mut self) {
        (self.entrant.is_leaving, self.next_wake) = (true, Time::ZERO);
    }

    fn overlay(&self) -> Option<&dyn Overlay> {
        Some(self.io.overlay.as_ref())
    }

    fn arena(&self) -> Option<&Arena> {
        self.flight.as_ref().map(|_| &self.arena)
    }

    fn vitals(&self, now: Time) -> Vitals {
        let flight = self.flight.as_ref().zip(self.when(now));
        let buffer = flight.map_or(0.0, |(flight, when)| flight.picture.ships.buffer(now, when.present));
        let bytes = self.io.overlay.bytes();
        let links = Some(self.io.overlay.linked_peers().len() as u32);
        Vitals { buffer, links, bytes_up: bytes.sent, bytes_down: bytes.received, ..Vitals::default() }
    }
}

impl Witness for Peer {
    fn journal(&self) -> &Journal {
        &self.io.journal
    }

    fn runs_point(&self, point: PointId) -> Option<PointState> {
        self.keepers.state(point)
    }

    fn keeps_score(&self) -> Option<Standings> {
        self.referee.as_ref().map(|referee| referee.standings)
    }
}

impl fmt::Debug for Peer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Peer")
            .field("player", &self.player)
            .field("flight", &self.flight)
            .finish_non_exhaustive()
    }
}
