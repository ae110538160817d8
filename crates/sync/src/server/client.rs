//! A seat at a server, as a network node: connecting, joining, and coming back after a break.

use std::sync::Arc;
use std::time::Duration;

use beltfire_game::belt::Cast;
use beltfire_game::cavern::Hall;
use beltfire_game::view::Event as Told;
use beltfire_game::{Command, Name, PlayerId, Request, Team, View, ZoneId};
use beltfire_net::{Connection, Contact, Delivery, Event, Forecast, Inbox, Node, Outbox, Time, Traffic};
use beltfire_world::belt::Belt;

use super::protocol::{Hello, ToClient, ToServer, Welcome, Wish};
use super::session::Session;
use super::universe::Gazette;
use super::{PROTOCOL, Refusal};
use crate::seat::MAX_REQUESTS;
use crate::vitals::wire_bytes;
use crate::{Arena, Detail, Fact, Journal, Netcode, Seat, Smoothing, Vitals, Witness, wire};

/// The pause before connecting again. It doubles with each link that gives no seat, up to 16 times this.
const RETRY: Duration = Duration::from_millis(250);

/// Longer than the gap between snapshots at any rate.
const SILENCE: Duration = Duration::from_millis(1_200);

/// Where a [`Client`] stands with its server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Standing<'a> {
    /// It has had no seat yet.
    Connecting,
    /// It is in the match.
    Seated,
    /// Its link broke. Its ship flies on alone while it connects again.
    Reconnecting,
    /// The server sent it away. That is final, unless the server was only [closing](Refusal::Closing).
    Refused(&'a Refusal),
    /// It was told to [`leave`](Client::leave), and its link is closed.
    Left,
}

/// A seat at a [`Server`](super::Server).
///
/// If its link breaks, its ship flies on alone while it connects again.
#[derive(Debug)]
pub struct Client {
    server: Contact,
    smoothing: Smoothing,
    hello: Hello,
    known: Option<Belt>,
    cast: Option<Arc<Cast>>,
    connection: Option<Connection>,
    connect_at: Option<Time>,
    /// Links since the last seat.
    attempts: u32,
    /// When the hello left, until this connection has given a seat.
    asked: Option<Time>,
    session: Option<Session>,
    hall: Option<Arc<Hall>>,
    gazette: Gazette,
    refusal: Option<Refusal>,
    is_leaving: bool,
    command: Command,
    requests: Vec<Request>,
    next_wake: Option<Time>,
    last_heard: Option<Time>,
    /// Sent and received.
    wire_bytes: [u64; 2],
    journal: Journal,
    inbox: Inbox,
    packed: Vec<u8>,
    message: Vec<u8>,
}

impl Client {
    /// A client that asks a server for a seat in a zone. The server tells it the rules, the world, and all of
    /// the netcode but the smoothing.
    pub fn new(server: Contact, zone: ZoneId, netcode: Netcode) -> Self {
        Self {
            server,
            smoothing: netcode.smoothing,
            hello: Hello { zone, ..Hello::default() },
            known: None,
            cast: None,
            connection: None,
            connect_at: Some(Time::ZERO),
            attempts: 0,
            asked: None,
            session: None,
            hall: None,
            gazette: Gazette::default(),
            refusal: None,
            is_leaving: false,
            command: Command::default(),
            requests: Vec::new(),
            next_wake: Some(Time::ZERO),
            last_heard: None,
            wire_bytes: [0; 2],
            journal: Journal::default(),
            inbox: Inbox::default(),
            packed: Vec::new(),
            message: Vec::new(),
        }
    }

    /// Asks to be this player, which settles the team and the squad. If that seat is taken, it gets another.
    pub fn wishing(self, player: PlayerId) -> Self {
        Self { hello: Hello { wish: Wish::Player(player), ..self.hello }, ..self }
    }

    /// Asks for a seat in this team. Otherwise, or if the match has no such team, it joins the smallest.
    pub fn on_team(self, team: Team) -> Self {
        Self { hello: Hello { wish: Wish::Team(team), ..self.hello }, ..self }
    }

    /// Gives the name that others see.
    pub fn named(self, name: Name) -> Self {
        Self { hello: Hello { name: Some(name), ..self.hello }, ..self }
    }

    /// Gives the server's password.
    pub fn with_password(self, password: String) -> Self {
        Self { hello: Hello { password: Some(password), ..self.hello }, ..self }
    }

    /// Tells the server that a bot flies this seat.
    pub fn as_bot(self) -> Self {
        Self { hello: Hello { is_bot: true, ..self.hello }, ..self }
    }

    /// Shares this belt's cells, if it turns out to be the zone's. It saves memory with many clients in a process.
    pub fn sharing(self, belt: &Belt) -> Self {
        Self { known: Some(belt.clone()), ..self }
    }

    /// Predicts its ship by its script, if it has one. The server's [`Arena::cast`] must be the same.
    pub fn following(self, cast: Option<Arc<Cast>>) -> Self {
        Self { cast, ..self }
    }

    /// Gives up the seat for good, at the next wake-up.
    pub fn leave(&mut self) {
        (self.is_leaving, self.connect_at, self.next_wake) = (true, None, Some(Time::ZERO));
    }

    /// Where it stands with the server.
    pub fn standing(&self) -> Standing<'_> {
        match (&self.refusal, &self.session, &self.connection) {
            (_, _, None) if self.is_leaving => Standing::Left,
            (Some(refusal), ..) => Standing::Refused(refusal),
            (None, None, _) => Standing::Connecting,
            (None, Some(_), Some(_)) if self.asked.is_none() => Standing::Seated,
            _ => Standing::Reconnecting,
        }
    }

    fn send(&mut self, traffic: Traffic, message: &ToServer<'_>) {
        if let Some(connection) = &mut self.connection {
            // The queue holds thousands of these, so it is full only on a link that is about to time out.
            _ = connection.send(traffic, Delivery::Reliable, wire::encode(&mut self.message, message));
        }
    }

    fn flush(&mut self, now: Time, out: &mut Outbox) {
        if let Some(connection) = &mut self.connection {
            let before = wire_bytes(connection.sent());
            connection.flush(now, out);
            self.wire_bytes[0] += wire_bytes(connection.sent()) - before;
        }
    }

    fn receive(&mut self, now: Time, bytes: &[u8], out: &mut Outbox) {
        let (Some(connection), mut inbox) = (&mut self.connection, std::mem::take(&mut self.inbox)) else {
            return;
        };
        let link = connection.link();
        (self.wire_bytes[1], self.last_heard) =
            (self.wire_bytes[1] + wire_bytes((1, bytes.len() as u64)), Some(now));
        match connection.receive(now, bytes, &mut inbox) {
            Ok(messages) => messages.for_each(|message| _ = self.hear(now, message)),
            Err(_) => out.close(link),
        }
        if self.refusal.is_some() && self.asked.is_none() {
            out.close(link);
        }
        self.inbox = inbox;
    }

    fn hear(&mut self, now: Time, message: &[u8]) -> Option<()> {
        let session = self.session.as_mut().filter(|_| self.asked.is_none());
        match wire::decode(message)? {
            ToClient::News(epoch, tick, news) => {
                let rtt = self.connection.as_ref()?.rtt();
                session?.hear(now, (epoch, tick, news), (message.len(), rtt), &mut self.journal);
            }
            ToClient::Welcome(welcome) => self.arrive(now, *welcome)?,
            ToClient::Told(event) => session?.tell(now, event),
            ToClient::Purse(purse) => session?.picture.briefing.purse = purse,
            ToClient::Board(rows) => session?.picture.briefing.rank(rows),
            ToClient::Outcome(outcome) => session?.picture.briefing.conclude(outcome),
            ToClient::Signal(from, signal) => {
                session?.signal(now, Some(from), signal);
                self.journal.note(now, Fact::Heard { from, signal });
            }
            ToClient::Chat(speaker, scope, words) => session?.overhear(now, speaker, scope, words),
            ToClient::Named(epoch, player, name) => session?.learn_name(epoch, player, name),
            ToClient::Looks(epoch, player, look) => session?.learn_look(epoch, player, look),
            ToClient::Bulletin(part, is_last) => {
                self.gazette.read(part, is_last);
                session?.furnish(&self.gazette);
            }
            ToClient::Bout(epoch, bout) => session?.learn_bout(epoch, bout),
            ToClient::Hall(notice) => notice.apply(Arc::make_mut(self.hall.get_or_insert_default())),
            ToClient::Ladder(mut rungs) => {
                rungs.truncate(Hall::RUNGS);
                Arc::make_mut(self.hall.get_or_insert_default()).ladder = Arc::new(rungs);
            }
            ToClient::Refused(refusal) => (self.asked, self.refusal) = (None, Some(refusal)),
        }
        Some(())
    }

    fn arrive(&mut self, now: Time, welcome: Welcome) -> Option<()> {
        let (zone, player) = (welcome.zone, welcome.ship.player);
        let known = self.known.as_ref().or(self.arena().and_then(|arena| arena.world.belt()));
        let mut session = Session::new(
            now,
            (self.asked, self.session.as_ref()),
            welcome,
            (known, self.cast.clone()),
            self.smoothing,
        )?;
        session.tell(now, Told::Arrived(zone));

        let rules = &session.picture.arena.rules;
        if !(rules.gates || rules.planets.is_some() || session.picture.bout.is_some()) {
            self.gazette = Gazette::default();
        }
        session.furnish(&self.gazette);
        // What it knows of a hall outlasts the rooms, but a new seat is in no queue.
        let is_lobby = session.picture.bout.is_none() && session.picture.arena.world.cavern().is_some();
        self.hall = self
            .hall
            .take()
            .filter(|_| session.picture.bout.is_some() || is_lobby)
            .or(is_lobby.then(Arc::default));
        self.hall.iter_mut().for_each(|hall| Arc::make_mut(hall).search = None);
        // Even after a restart of the server, it comes back to the same side.
        if !matches!(self.hello.wish, Wish::Player(wish) if wish == player) {
            self.hello.wish = Wish::Team(session.picture.arena.rules.team_of(player));
        }
        // A room may be gone after a break, and a server that keeps a seat in one sends the pilot there unasked.
        self.hello.zone = if session.picture.bout.is_some() { self.hello.zone } else { zone };
        self.requests.retain(|request| *request != Request::Withdraw);
        (self.session, self.asked, self.refusal, self.attempts) = (Some(session), None, None, 0);
        Some(())
    }

    /// Requests wait while the server is silent. Only those made just as a link breaks are lost with it.
    fn send_requests(&mut self, now: Time) {
        if self.last_heard.is_none_or(|heard| now - heard > SILENCE) {
            return;
        }
        for request in std::mem::take(&mut self.requests) {
            if let Request::Signal(signal) = request {
                self.journal.note(now, Fact::Signalled(signal));
                self.session.iter_mut().for_each(|session| session.signal(now, None, signal));
            }
            let is_talk = matches!(request, Request::Signal(_) | Request::Say(..));
            let message = match (request, &self.session) {
                (Request::Withdraw, Some(session)) => ToServer::Withdraw(session.epoch),
                (request, _) => ToServer::Request(request),
            };
            self.send(if is_talk { Traffic::Team } else { Traffic::Upkeep }, &message);
        }
    }

    fn lose_link(&mut self, now: Time) {
        let is_over = self.is_leaving || self.refusal.as_ref().is_some_and(|why| *why != Refusal::Closing);
        self.attempts += u32::from(self.connection.take().is_some());
        self.gazette.interrupt();
        self.connect_at = (!is_over).then(|| now + RETRY * (1 << self.attempts.saturating_sub(1).min(4)));
    }

    fn plan(&mut self, now: Time) {
        let tick = self.session.as_ref().map(|session| session.next_wake(now));
        let flush = self.connection.as_ref().map(Connection::next_flush);
        self.next_wake = [tick, flush, self.connect_at].into_iter().flatten().min();
    }
}

impl Node for Client {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        let link = self.connection.as_ref().map(Connection::link);
        match event {
            Event::Connected { link, contact, .. } if contact.key == self.server.key && !self.is_leaving => {
                (self.connection, self.connect_at, self.asked) =
                    (Some(Connection::new(now, link)), None, Some(now));
                self.send(
                    Traffic::Upkeep,
                    &ToServer::Hello(PROTOCOL, wire::encode(&mut Vec::new(), &self.hello)),
                );
                self.flush(now, out);
            }
            Event::Connected { link, .. } => out.close(link),
            Event::Datagram { link: from, bytes } if Some(from) == link => self.receive(now, bytes, out),
            Event::Closed { link: closed, .. } if Some(closed) != link => {}
            Event::Closed { .. } | Event::Failed { .. } => self.lose_link(now),
            _ => {}
        }
        // A tick that is already due keeps its wake-up, however many datagrams come first.
        let due = self.next_wake.filter(|&due| due <= now);
        self.plan(now);
        self.next_wake = due.or(self.next_wake);
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        if self.connect_at.take_if(|at| *at <= now).is_some() {
            out.connect(self.server);
        }
        let must_send = self
            .session
            .as_mut()
            .is_some_and(|session| session.advance(now, self.command, &mut self.journal));
        let must_send = must_send && self.standing() == Standing::Seated;
        if must_send {
            self.send_requests(now);
        }
        if let Some(connection) = &mut self.connection {
            if must_send && let Some(session) = &mut self.session {
                let commands = wire::encode(&mut self.message, &session.commands(now, &mut self.packed));
                _ = connection.send(Traffic::Area, Delivery::Unreliable, commands);
            }
            if self.is_leaving {
                out.close(connection.link());
                self.connection = None;
            } else if must_send || connection.next_flush() <= now {
                self.flush(now, out);
            }
        }
        self.plan(now);
    }

    fn next_wake(&self) -> Option<Time> {
        self.next_wake
    }

    fn prefetch(&self, forecast: Forecast) {
        if forecast.step == 0 {
            return Forecast::fetch(self);
        }
        // A client's calls come in bursts, so one step may follow the last at once.
        let (2 | 4) = forecast.step else { return };
        let forecast = Forecast::new(forecast.step / 2 - 1, forecast.link);
        self.session.iter().for_each(|session| session.prefetch(forecast));
        self.connection.iter().for_each(|connection| connection.prefetch(forecast.step));
        if forecast.step == 0 {
            Forecast::fetch(&self.message[..]);
            Forecast::fetch(&self.packed[..]);
        }
    }
}

impl Seat for Client {
    fn leave(&mut self) {
        Self::leave(self);
    }

    fn command(&mut self, command: Command) {
        self.command = command;
    }

    fn controls(&self) -> Command {
        self.command
    }

    fn request(&mut self, request: Request) {
        if self.session.is_some() && self.requests.len() < MAX_REQUESTS {
            self.requests.push(request);
        }
    }

    fn view(&self, now: Time, detail: Detail, view: &mut View) -> bool {
        let Some(session) = &self.session else { return false };
        session.view(now, detail, view);
        if detail >= Detail::All {
            view.hall.clone_from(&self.hall);
        }
        if detail >= Detail::Ships {
            self.gazette.fill(&session.picture.arena.world, view);
        }
        true
    }

    fn arena(&self) -> Option<&Arena> {
        self.session.as_ref().map(|session| &session.picture.arena)
    }

    fn vitals(&self, now: Time) -> Vitals {
        let [bytes_up, bytes_down] = self.wire_bytes;
        let silence = now - self.last_heard.unwrap_or(now);
        let mut vitals = Vitals { bytes_up, bytes_down, silence, ..Vitals::default() };
        if let Some(connection) = &self.connection {
            vitals.rtt = connection.rtt();
            (vitals.loss_up, vitals.loss_down) = (connection.loss(), connection.incoming_loss());
        }
        self.session.iter().for_each(|session| session.measure(now, &mut vitals));
        vitals
    }
}

impl Witness for Client {
    fn journal(&self) -> &Journal {
        &self.journal
    }
}
