//! A server, a seat or a cheat, as one kind of node.

use std::collections::VecDeque;
use std::time::Duration;

use beltfire_net::{Connection, Contact, Delivery, Event, Inbox, Link, Node, Outbox, Time, Traffic};
use beltfire_sync::{Client, Peer, Seat, Server};
use beltfire_world::Draw;

pub(crate) enum Role {
    Server(Box<Server>),
    Client(Box<Client>),
    Peer(Box<Peer>),
    Raw(Box<Raw>),
}

pub(crate) struct Host {
    pub(crate) role: Role,
    /// If set, every fourth datagram that arrives has some bytes after its header changed.
    pub(crate) damage: Option<Draw>,
    /// Whether what it sends is thrown away.
    pub(crate) is_mute: bool,
    /// From when its clock runs fast, and how many times.
    pub(crate) hurry: (Time, u32),
    /// How long it sits on each datagram that arrives.
    pub(crate) hold: Duration,
    held: VecDeque<(Time, Link, Vec<u8>)>,
}

impl Host {
    pub(crate) fn new(role: Role) -> Self {
        Self {
            role,
            damage: None,
            is_mute: false,
            hurry: (Time::MAX, 1),
            hold: Duration::ZERO,
            held: VecDeque::new(),
        }
    }

    pub(crate) fn seat(&self) -> Option<&dyn Seat> {
        match &self.role {
            Role::Client(client) => Some(client.as_ref()),
            Role::Peer(peer) => Some(peer.as_ref()),
            Role::Server(_) | Role::Raw(_) => None,
        }
    }

    fn call(&mut self, now: Time, out: &mut Outbox, call: impl FnOnce(&mut dyn Node, Time, &mut Outbox)) {
        let node: &mut dyn Node = match &mut self.role {
            Role::Server(server) => server.as_mut(),
            Role::Client(client) => client.as_mut(),
            Role::Peer(peer) => peer.as_mut(),
            Role::Raw(raw) => raw.as_mut(),
        };
        let mut void = Outbox::default();
        call(
            node,
            now + (now - self.hurry.0) * (self.hurry.1 - 1),
            if self.is_mute { &mut void } else { out },
        );
    }
}

impl Node for Host {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        // A real driver knows little of a narrow link, so a server must find out for itself.
        if let (Event::Budget { .. }, Role::Server(_)) = (event, &self.role) {
            return;
        }
        let Event::Datagram { link, bytes } = event else {
            return self.call(now, out, |node, now, out| node.handle(now, event, out));
        };
        let mut bytes = bytes.to_vec();
        if let Some(draw) = &mut self.damage
            && bytes.len() > 12
            && draw.unit() < 0.25
        {
            let first = 12 + draw.bits() as usize % (bytes.len() - 12);
            let (count, is_extreme) = (1 + draw.bits() as usize % 9, draw.unit() < 0.5);
            let damaged = bytes.iter_mut().skip(first).take(count);
            damaged.for_each(|byte| *byte = if is_extreme { 255 } else { draw.bits() as u8 });
        }
        self.held.push_back((now + self.hold, link, bytes));
        while let Some((_, link, bytes)) = self.held.pop_front_if(|(due, ..)| *due <= now) {
            self.call(now, out, |node, now, out| {
                node.handle(now, Event::Datagram { link, bytes: &bytes }, out)
            });
        }
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        self.call(now, out, |node, now, out| node.wake(now, out));
    }

    fn next_wake(&self) -> Option<Time> {
        let wake = match &self.role {
            Role::Server(server) => server.next_wake(),
            Role::Raw(raw) => raw.next_wake(),
            _ => self.seat()?.next_wake(),
        }?;
        Some(wake.min(self.hurry.0 + Duration::from_micros(1) + (wake - self.hurry.0) / self.hurry.1))
    }
}

/// Sends a server whatever messages it is given, some every 10 ms, and keeps those that come back.
pub(crate) struct Raw {
    pub(crate) per_tick: usize,
    pub(crate) heard: Vec<Vec<u8>>,
    server: Option<Contact>,
    script: VecDeque<Vec<u8>>,
    connection: Option<Connection>,
    next_wake: Time,
}

impl Raw {
    pub(crate) fn new(server: Contact, script: Vec<Vec<u8>>) -> Self {
        let (heard, connection, next_wake) = Default::default();
        Self { per_tick: 1, heard, server: Some(server), script: script.into(), connection, next_wake }
    }
}

impl Node for Raw {
    fn handle(&mut self, now: Time, event: Event<'_>, _: &mut Outbox) {
        match (event, &mut self.connection) {
            (Event::Connected { link, .. }, _) => self.connection = Some(Connection::new(now, link)),
            (Event::Datagram { bytes, .. }, Some(connection)) => {
                self.heard.extend(
                    connection.receive(now, bytes, &mut Inbox::default()).unwrap().map(<[u8]>::to_vec),
                );
            }
            _ => {}
        }
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        self.server.take().into_iter().for_each(|server| out.connect(server));
        if let Some(connection) = &mut self.connection {
            for message in self.script.drain(..self.per_tick.min(self.script.len())) {
                _ = connection.send(Traffic::Upkeep, Delivery::Reliable, &message);
            }
            connection.flush(now, out);
        }
        self.next_wake = now + Duration::from_millis(10);
    }

    fn next_wake(&self) -> Option<Time> {
        Some(self.next_wake)
    }
}
