//! A seat that owns its ship, as a network node, and the order of its tick.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use beltfire_game::belt::{PointState, Standings};
use beltfire_game::cavern::Bout;
use beltfire_game::view::Event as Told;
use beltfire_game::{Command, Moment, Purse, Request, Scope, Tick, View, ZoneId};
use beltfire_net::overlay::{Overlay, Status};
use beltfire_net::{Event, Forecast, Node, Outbox, Signer, Time};
use beltfire_world::belt::PointId;

use super::flight::Flight;
use super::io::Io;
use super::names::{EVERYONE, Object, chat_channel, party_channel};
use super::objects::{Bulletin, Keepers, Referee, Umpire};
use super::profile::Profile;
use super::protocol::Published;
use super::scrutiny::{Manners, Scrutiny};
use super::seating::{Clerks, Roster, Ticket};
use super::timekeeping::MatchTime;
use crate::netcode::is_due;
use crate::picture::{MAX_CATCH_UP, When};
use crate::seat::MAX_REQUESTS;
use crate::{Arena, Detail, Fact, Journal, Netcode, Seat, Vitals, Witness};

/// How often the seat, the profile and the pages of the roll are seen to, unless there is news of them.
const CHORE_GAP: Duration = Duration::from_millis(250);

/// An overlay that paces updates gets so many chances for each that the send rate asks for.
const CHANCES: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    New,
    Running,
    Leaving,
}

/// A seat in a match with no server.
pub struct Peer {
    pub(super) arena: Arena,
    pub(super) netcode: Netcode,
    pub(super) io: Io,
    pub(super) time: MatchTime,
    /// The latest from the match's coordinator.
    pub(super) bulletin: Option<Bulletin>,
    /// The latest from the bout's, in a cavern.
    pub(super) bout: Option<Arc<Bout>>,
    /// `None` for a peer that takes no seat.
    pub(super) ticket: Option<Ticket>,
    pub(super) flight: Option<Flight>,
    pub(super) profile: Profile,
    pub(super) roster: Roster,
    pub(super) scrutiny: Scrutiny,
    pub(super) keepers: Keepers,
    pub(super) clerks: Clerks,
    pub(super) referee: Option<Referee>,
    pub(super) umpire: Option<Umpire>,
    pub(super) chores_at: Time,
    /// The pilot's purse, until there is a flight to hold it.
    pub(super) purse: Purse,
    stage: Stage,
    /// The last tick that the objects have run.
    tick: Tick,
    command: Command,
    requests: Vec<Request>,
    manners: Manners,
    next_wake: Time,
    payload: Vec<u8>,
}

impl Peer {
    /// A pilot's peer over `overlay`, whose key `signer` signs for. All peers of a match have the same arena.
    pub fn new(overlay: Box<dyn Overlay>, signer: Signer, arena: Arena, netcode: Netcode) -> Self {
        Self {
            scrutiny: Scrutiny::new(&arena, overlay.paces()),
            arena,
            netcode,
            io: Io::new(overlay, signer.key()),
            time: MatchTime::default(),
            bulletin: None,
            bout: None,
            ticket: Some(Ticket::default()),
            flight: None,
            profile: Profile::new(signer),
            roster: Roster::default(),
            keepers: Keepers::default(),
            clerks: Clerks::default(),
            referee: None,
            umpire: None,
            chores_at: Time::ZERO,
            purse: Purse::default(),
            stage: Stage::New,
            tick: Tick::default(),
            command: Command::default(),
            requests: Vec::new(),
            manners: Manners::own(),
            next_wake: Time::ZERO,
            payload: Vec::new(),
        }
    }

    pub(super) fn when(&self, now: Time) -> Option<When> {
        Some(self.flight.as_ref()?.when(now, self.time.read(now)?))
    }

    /// Has the profile work on the pilot's purse, wherever that is held.
    pub(super) fn with_purse(&mut self, work: impl FnOnce(&mut Profile, &mut Purse, &mut dyn Overlay)) {
        let purse = self.flight.as_mut().map_or(&mut self.purse, |flight| &mut flight.picture.briefing.purse);
        work(&mut self.profile, purse, self.io.overlay.as_mut());
    }

    fn start(&mut self) {
        self.stage = Stage::Running;
        self.io.watch(Object::Match);
        if self.arena.world.cavern().is_some() {
            self.io.watch(Object::Bout);
        }
        if self.ticket.is_some() {
            _ = self.io.overlay.subscribe(EVERYONE);
        }
    }

    /// What does not go by the match's ticks.
    fn do_chores(&mut self, now: Time) {
        self.chores_at = now + CHORE_GAP;
        if let Some(ticket) = &mut self.ticket {
            ticket.step(now, &self.roster, &self.arena.rules, &mut self.io);
            self.with_purse(|profile, purse, overlay| profile.step(now, purse, false, overlay));
        }
        self.clerks.step(now, &mut self.io);
        self.roster.tidy(now, &self.io);
        self.scrutiny.tidy(now);
        self.heed_the_proven(now);
    }

    /// Runs the objects that this peer coordinates up to the clock, and says whether a flush is due.
    fn coordinate(&mut self, now: Time, clock: Moment) -> bool {
        let (first, last) = ((self.tick + 1).max(clock.tick() + -MAX_CATCH_UP), clock.tick());
        self.tick = last;
        let mut is_flush_due = false;
        for tick in (first.0..=last.0).map(Tick) {
            let referee = self.referee.as_mut();
            let written =
                referee.and_then(|it| it.step((now, tick), &self.roster, &self.arena, &mut self.io));
            written.into_iter().for_each(|bulletin| self.post(now, bulletin));
            if let Some(Bulletin { standings, .. }) = self.bulletin {
                self.keepers.step(now, (standings.epoch, tick), &self.arena, &mut self.io);
            }
            let written = self.umpire.as_mut().and_then(|it| it.step((now, tick), &self.arena, &mut self.io));
            written.into_iter().for_each(|bout| self.post_bout(bout));
            is_flush_due |= is_due(tick, self.netcode.send_rate);
        }
        is_flush_due
    }

    /// Runs the ticks that are due, and says whether a flush is.
    fn advance(&mut self, now: Time) -> bool {
        let Some(clock) = self.time.read(now) else { return true };
        let is_flush_due = self.coordinate(now, clock);
        self.launch(now, clock);
        let Some(flight) = &mut self.flight else { return is_flush_due };
        let (when, rate) = (When { now, present: clock }, self.netcode.send_rate);
        let offer_rate = if self.io.overlay.paces() { rate.saturating_mul(CHANCES).min(60) } else { rate };
        let (mut must_flush, mut must_offer) = (false, false);
        while flight.own.is_due(clock) {
            flight.step(when, &self.command, &mut self.io);
            must_flush |= flight.is_due(rate);
            must_offer |= flight.is_due(offer_rate);
        }
        if must_offer {
            flight.send_state(when, &self.command, &mut self.io);
        }
        must_flush
    }

    fn obey(&mut self, now: Time, request: Request) -> Option<()> {
        let (when, flight, io) = (self.when(now)?, self.flight.as_mut()?, &mut self.io);
        let player = flight.player();
        match request {
            Request::MoveTo(zone) => flight.picture.tell(when.present, Told::MoveRefused(zone)),
            Request::JoinTeam(_) => flight.picture.tell(when.present, Told::MoveRefused(ZoneId(0))),
            Request::Signal(signal) if self.manners.signals.take(now) => {
                io.journal.note(now, Fact::Signalled(signal));
                io.publish(party_channel(flight.party()), &Published::Signal(player, signal));
                flight.picture.briefing.mark(when.present, player, signal);
            }
            Request::Say(scope, words) if self.manners.chat.take(now) => {
                let scope = if self.arena.rules.cavern.is_some() { Scope::All } else { scope };
                io.publish(
                    chat_channel(scope, flight.party()),
                    &Published::Chat(player, scope, words.clone()),
                );
                flight.show_chat(when, player, scope, words);
            }
            Request::Signal(_) | Request::Say(..) => {}
            Request::Chart(_) | Request::Scores if !self.manners.queries.take(now) => {}
            request => flight.obey(when, &request, io),
        }
        Some(())
    }

    /// Hands in the profile and the seat, and says goodbye.
    fn depart(&mut self, now: Time, out: &mut Outbox) {
        if self.io.overlay.status() == Status::Left {
            return self.io.overlay.wake(now, out);
        }
        if let Some(ticket) = &self.ticket {
            ticket.give_up(&mut self.io);
            self.with_purse(|profile, purse, overlay| profile.step(now, purse, true, overlay));
        }
        // It may be the clerk of its own seat.
        self.drain(now);
        self.clerks.step(now, &mut self.io);
        self.io.overlay.leave(now, out);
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
            self.address_letters(now);
            self.io.overlay.flush(now, out);
            self.drain(now);
        }
    }
}

impl Node for Peer {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        self.io.overlay.handle(now, event, out);
        self.flush(now, false, out);
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        match self.stage {
            Stage::New => self.start(),
            Stage::Running => {}
            Stage::Leaving => {
                self.next_wake = Time::MAX;
                return self.depart(now, out);
            }
        }
        let is_paced = self.io.overlay.paces();
        if is_paced || self.io.overlay.next_wake().is_some_and(|due| due <= now) {
            self.io.overlay.wake(now, out);
        }
        self.drain(now);
        if self.chores_at <= now {
            self.do_chores(now);
        }
        self.keep_time(now);
        std::mem::take(&mut self.requests).into_iter().for_each(|request| _ = self.obey(now, request));
        let is_flush_due = self.advance(now);
        self.flush(now, is_flush_due, out);
        if is_paced {
            self.io.overlay.wake(now, out);
        }
        let tick = self.time.clock.map(|clock| clock.when(now, clock.read(now).tick() + 1));
        self.next_wake = tick.unwrap_or(self.time.ask_at);
    }

    /// A peer with a clock wakes on every tick, which is often enough for its chores.
    fn next_wake(&self) -> Option<Time> {
        let is_waiting = self.stage == Stage::Running && self.flight.is_none();
        let own = if is_waiting { self.next_wake.min(self.chores_at) } else { self.next_wake };
        Some(self.io.overlay.next_wake().map_or(own, |due| due.min(own)))
    }

    fn prefetch(&self, forecast: Forecast) {
        match forecast.behind(1) {
            None => Forecast::fetch(self),
            Some(forecast) => self.io.overlay.prefetch(forecast),
        }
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

    fn bring(&mut self, brought: Purse) {
        self.with_purse(|profile, purse, _| {
            *purse = brought;
            profile.open(brought);
        });
    }

    fn view(&self, now: Time, detail: Detail, view: &mut View) -> bool {
        let Some((flight, when)) = self.flight.as_ref().zip(self.when(now)) else { return false };
        flight.picture.fill(when, flight.own.view(when.present, &self.arena.rules), detail, view);
        true
    }

    fn leave(&mut self) {
        (self.stage, self.next_wake) = (Stage::Leaving, Time::ZERO);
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
        let is_paced = self.io.overlay.paces();
        Vitals {
            buffer,
            links,
            is_paced,
            bytes_up: bytes.sent,
            bytes_down: bytes.received,
            ..Vitals::default()
        }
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
            .field("ticket", &self.ticket)
            .field("flight", &self.flight)
            .finish_non_exhaustive()
    }
}
