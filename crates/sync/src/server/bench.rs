//! Replication with no rules, commands or prediction around it, for `bench/rivals` to time.

use beltfire_game::{Life, PlayerId, Rules, Ship, Tick};
use beltfire_net::{Connection, Contact, Inbox, Key, Link, Outbox, Time};
use beltfire_world::Position;

use super::Server;
use super::protocol::{News, ToClient};
use super::seats::Applicant;
use super::snapshot::{Baselines, Lanes, Sample};
use super::visitor::{Visitor, Visitors};
use super::zone::Zone;
use crate::state::{Anchor, Packed};
use crate::{Arena, Netcode, wire};

/// The ships of a server's first zone, in order of player.
pub fn ships(server: &Server) -> impl Iterator<Item = Ship> {
    server.zones[0].seats.iter().map(|pilot| pilot.ship)
}

/// How far away a player is sent ships.
pub fn range(arena: &Arena) -> f32 {
    arena.interest_range()
}

/// A ship's 16 bytes.
pub fn pack(ship: &Ship, tick: Tick, rules: &Rules) -> u128 {
    Packed::new(ship, tick, rules).bits()
}

/// Where those bytes put a ship, for a viewer at that place.
pub fn position(packed: u128, viewer: Position) -> Position {
    Packed::from_bits(packed).position(Anchor::near(viewer))
}

/// A server's side. Player `n` is on link `n`.
pub struct Sender {
    zone: Zone,
    visitors: Visitors,
    lanes: Lanes,
    inbox: Inbox,
}

impl Sender {
    /// Seats so many players.
    pub fn new(now: Time, tick: Tick, arena: Arena, netcode: Netcode, players: u32) -> Self {
        let (mut zone, mut visitors) = (Zone::new(arena, None), Visitors::default());
        for number in 0..players {
            let (link, key) = (Link::new(number), Key::from_seed(number.into()));
            let contact = Contact { key, address: ([0; 4], 0).into() };
            visitors.insert(Visitor::new(now, link, contact, Server::MESSAGES_PER_S));
            zone.join(Applicant { key, link, ..Applicant::creature(PlayerId(number)) }, tick);
        }
        Self { zone, visitors, lanes: Lanes::new(netcode), inbox: Inbox::default() }
    }

    /// Stands in for a tick of the rules.
    pub fn place(&mut self, ships: &[Ship]) {
        self.zone.seats.iter_mut().zip(ships).for_each(|(pilot, ship)| pilot.ship = *ship);
    }

    /// Takes in a client's acknowledgements, unless they are malformed.
    pub fn receive(&mut self, now: Time, link: Link, datagram: &[u8]) -> Option<()> {
        self.visitors.get_mut(link)?.connection.receive(now, datagram, &mut self.inbox).ok().map(drop)
    }

    /// Sends what is due at a tick.
    pub fn send(&mut self, now: Time, tick: Tick, out: &mut Outbox) {
        self.lanes.send(now, (tick + -1, tick), &mut self.zone, &mut self.visitors, out);
        for visitor in self.visitors.iter_mut().filter(|visitor| visitor.connection.next_flush() <= now) {
            visitor.connection.flush(now, out);
        }
    }
}

/// A client's side.
pub struct Receiver {
    /// The caller flushes it.
    pub connection: Connection,
    /// Of the newest snapshot.
    pub tick: Tick,
    anchor: Anchor,
    ships: Vec<(PlayerId, Sample)>,
    baselines: Baselines,
    inbox: Inbox,
}

impl Receiver {
    /// One that has heard nothing.
    pub fn new(now: Time, link: Link) -> Self {
        let (tick, anchor, ships, baselines, inbox) = Default::default();
        Self { connection: Connection::new(now, link), tick, anchor, ships, baselines, inbox }
    }

    /// Takes in a datagram, unless it is malformed. They must come in order.
    pub fn receive(&mut self, now: Time, datagram: &[u8]) -> Option<()> {
        for message in self.connection.receive(now, datagram, &mut self.inbox).ok()? {
            let ToClient::News(_, tick, news) = wire::decode(message)? else { continue };
            if std::mem::replace(&mut self.tick, tick) != tick {
                self.ships.clear();
            }
            if let News::Ships(anchor, count, run) = news {
                self.anchor = anchor;
                self.baselines
                    .read(tick, (count, run), |player, ship, _| self.ships.push((player, *ship)))?;
            }
        }
        Some(())
    }

    /// The ships of the newest snapshot, each with its 16 bytes.
    pub fn ships(&self) -> impl Iterator<Item = (PlayerId, Life, u128, Position)> {
        let ships = self.ships.iter();
        ships.map(|(player, it)| (*player, it.life, it.packed.bits(), it.packed.position(self.anchor)))
    }
}
