//! A server or a seat, as one kind of node.

use beltfire_net::{Event, Node, Outbox, Time};
use beltfire_sync::{Seat, Server};
use beltfire_world::Draw;

pub(crate) enum Role {
    Server(Box<Server>),
    Seat(Box<dyn Seat>),
}

pub(crate) struct Host {
    pub(crate) role: Role,
    /// If set, every fourth datagram that arrives has some bytes after its header changed.
    pub(crate) damage: Option<Draw>,
}

impl Host {
    pub(crate) fn new(role: Role) -> Self {
        Self { role, damage: None }
    }

    fn node(&mut self) -> &mut dyn Node {
        match &mut self.role {
            Role::Server(server) => server.as_mut(),
            Role::Seat(seat) => seat.as_mut(),
        }
    }
}

impl Node for Host {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        if let (Event::Datagram { link, bytes }, Some(draw)) = (event, &mut self.damage)
            && bytes.len() > 12
            && draw.unit() < 0.25
        {
            let (mut bytes, first) = (bytes.to_vec(), 12 + draw.bits() as usize % (bytes.len() - 12));
            let (count, is_extreme) = (1 + draw.bits() as usize % 9, draw.unit() < 0.5);
            bytes
                .iter_mut()
                .skip(first)
                .take(count)
                .for_each(|byte| *byte = if is_extreme { 255 } else { draw.bits() as u8 });
            return self.node().handle(now, Event::Datagram { link, bytes: &bytes }, out);
        }
        self.node().handle(now, event, out);
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        self.node().wake(now, out);
    }

    fn next_wake(&self) -> Option<Time> {
        match &self.role {
            Role::Server(server) => server.next_wake(),
            Role::Seat(seat) => seat.next_wake(),
        }
    }
}
