//! A seat at a server, as a network node: connecting, joining, and coming back after a break.

use std::time::Duration;

use beltfire_game::view::Event as Told;
use beltfire_game::{Command, PlayerId, Request, View, ZoneId};
use beltfire_net::{Connection, Contact, Delivery, Event, Inbox, Node, Outbox, Time, Traffic};
use beltfire_world::belt::Belt;

use super::protocol::{Refusal, ToClient, ToServer, VERSION, Welcome};
use super::session::Session;
use crate::seat::MAX_REQUESTS;
use crate::{Arena, Detail, Fact, Journal, Netcode, Seat, Witness, wire};

const RETRY: Duration = Duration::from_millis(250);

/// A seat at a [`Server`](super::Server).
///
/// If its link breaks, its ship flies on alone while it connects again.
#[derive(Debug)]
pub struct Client {
    server: Contact,
    netcode: Netcode,
    zone: ZoneId,
    wish: Option<PlayerId>,
    known: Option<Belt>,
    connection: Option<Connection>,
    connect_at: Option<Time>,
    /// When the hello or the move that has not been answered yet was sent.
    asked: Option<Time>,
    session: Option<Session>,
    /// Whether the session is of this connection, and not left over from a broken one.
    is_seated: bool,
    refusal: Option<Refusal>,
    command: Command,
    requests: Vec<Request>,
    next_wake: Option<Time>,
    journal: Journal,
    inbox: Inbox,
    packed: Vec<u8>,
    message: Vec<u8>,
}

impl Client {
    /// A client that asks a server for a seat in a zone. The server tells it the rules and the world.
    pub fn new(server: Contact, zone: ZoneId, netcode: Netcode) -> Self {
        let (wish, known, connection, asked, session, is_seated, refusal, command) = Default::default();
        let (requests, journal, inbox, packed, message) = Default::default();
        let (connect_at, next_wake) = (Some(Time::ZERO), Some(Time::ZERO));
        Self {
            server,
            netcode,
            zone,
            wish,
            known,
            connection,
            connect_at,
            asked,
            session,
            is_seated,
            refusal,
            command,
            requests,
            next_wake,
            journal,
            inbox,
            packed,
            message,
        }
    }

    /// Asks to be this player, which settles the team and the squad. If that seat is taken, it gets another.
    pub fn wishing(self, player: PlayerId) -> Self {
        Self { wish: Some(player), ..self }
    }

    /// Shares this belt's cells, if it turns out to be the zone's. It saves memory with many clients in a process.
    pub fn sharing(self, belt: &Belt) -> Self {
        Self { known: Some(belt.clone()), ..self }
    }

    /// Why the server gave no seat, if it gave none.
    pub fn refusal(&self) -> Option<Refusal> {
        self.refusal
    }

    fn send(&mut self, traffic: Traffic, message: &ToServer<'_>) {
        if let Some(connection) = &mut self.connection {
            // The queue holds thousands of these, so it is full only on a link that is about to time out.
            _ = connection.send(traffic, Delivery::Reliable, wire::encode(&mut self.message, message));
        }
    }

    fn receive(&mut self, now: Time, bytes: &[u8], out: &mut Outbox) {
        let (Some(connection), mut inbox) = (&mut self.connection, std::mem::take(&mut self.inbox)) else {
            return;
        };
        match connection.receive(now, bytes, &mut inbox) {
            Ok(messages) => messages.for_each(|message| _ = self.hear(now, message)),
            Err(_) => out.close(connection.link()),
        }
        self.inbox = inbox;
    }

    fn hear(&mut self, now: Time, message: &[u8]) -> Option<()> {
        match wire::decode(message)? {
            ToClient::News(epoch, tick, news) => {
                self.session.as_mut()?.hear(now, (epoch, tick, news), message.len(), &mut self.journal);
            }
            ToClient::Welcome(welcome) => self.arrive(now, *welcome)?,
            ToClient::Signal(from, signal) => {
                self.session.as_mut()?.tell(now, Told::Signalled { from, signal });
                self.journal.note(now, Fact::Heard { from, signal });
            }
            ToClient::Refused(refusal) => {
                self.asked = None;
                match (&mut self.session, refusal) {
                    (Some(session), Refusal::NoSuchZone(zone) | Refusal::Full(zone)) if self.is_seated => {
                        session.tell(now, Told::MoveRefused(zone));
                    }
                    _ => self.refusal = Some(refusal),
                }
            }
        }
        Some(())
    }

    fn arrive(&mut self, now: Time, welcome: Welcome) -> Option<()> {
        let (zone, asked) = (welcome.zone, self.asked.take().unwrap_or(now));
        let mut session = Session::new(now, asked, welcome, self.known.as_ref(), self.netcode)?;
        session.picture.serial = self.session.as_ref().map_or(0, |session| session.picture.serial);
        session.tell(now, Told::Arrived(zone));
        (self.zone, self.session, self.is_seated, self.refusal) = (zone, Some(session), true, None);
        Some(())
    }

    fn send_requests(&mut self, now: Time) {
        for request in std::mem::take(&mut self.requests) {
            let traffic = if let Request::Signal(signal) = request {
                self.journal.note(now, Fact::Signalled(signal));
                Traffic::Team
            } else {
                self.asked = Some(now);
                Traffic::Upkeep
            };
            self.send(traffic, &ToServer::Request(request));
        }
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
            Event::Connected { link, contact, .. } if contact.key == self.server.key => {
                (self.connection, self.connect_at) = (Some(Connection::new(now, link)), None);
                (self.asked, self.is_seated) = (Some(now), false);
                self.send(
                    Traffic::Upkeep,
                    &ToServer::Hello { version: VERSION, zone: self.zone, wish: self.wish },
                );
                self.connection.as_mut().map(|connection| connection.flush(now, out));
            }
            Event::Connected { link, .. } => out.close(link),
            Event::Datagram { link: from, bytes } if Some(from) == link => self.receive(now, bytes, out),
            Event::Closed { link: closed, .. } if Some(closed) != link => {}
            Event::Closed { .. } | Event::Failed { .. } => {
                (self.connection, self.connect_at) = (None, self.refusal.is_none().then_some(now + RETRY));
            }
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
        if must_send {
            self.send_requests(now);
        }
        if let Some(connection) = &mut self.connection {
            if must_send && let Some(session) = &mut self.session {
                let commands = wire::encode(&mut self.message, &session.commands(now, &mut self.packed));
                _ = connection.send(Traffic::Area, Delivery::Unreliable, commands);
            }
            if must_send || connection.next_flush() <= now {
                connection.flush(now, out);
            }
        }
        self.plan(now);
    }

    fn next_wake(&self) -> Option<Time> {
        self.next_wake
    }
}

impl Seat for Client {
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
        self.session.as_ref().map(|session| session.view(now, detail, view)).is_some()
    }

    fn arena(&self) -> Option<&Arena> {
        self.session.as_ref().map(|session| &session.picture.arena)
    }
}

impl Witness for Client {
    fn journal(&self) -> &Journal {
        &self.journal
    }
}
