//! The server as a network node: its connections, its clock and its zones.

use std::time::Duration;

use beltfire_game::{Moment, PlayerId, Request, Signal, TICK_RATE, Tick, ZoneId};
use beltfire_net::{CloseReason, Connection, Delivery, Event, Inbox, Key, Link, Node, Outbox, Time, Traffic};

use super::protocol::{Epoch, Refusal, ToClient, ToServer, VERSION, Welcome};
use super::snapshot::{Recipient, Scratch, Snapshot};
use super::zone::Zone;
use crate::clock::{Clock, local};
use crate::netcode::{interval, is_due};
use crate::{Arena, LagCompensation, Netcode, Witness, wire};

/// What a client's buffers may add to the measured round trip, besides the gaps between datagrams.
const BUFFER_ALLOWANCE: Duration = Duration::from_millis(150);
/// A client may make this many requests at once, and then two a second. The rest are dropped.
const REQUEST_BURST: i64 = 8;
const REQUEST_GAP: i64 = TICK_RATE / 2;

#[derive(Debug)]
struct Guest {
    connection: Connection,
    key: Key,
    epoch: Epoch,
    seat: Option<(ZoneId, PlayerId)>,
    /// The tick by which its requests so far are paid for.
    paid_until: Tick,
}

/// An authoritative server, with any number of zones.
#[derive(Debug)]
pub struct Server {
    netcode: Netcode,
    max_players: u32,
    zones: Vec<Zone>,
    /// By link.
    guests: Vec<Option<Guest>>,
    clock: Option<Clock>,
    tick: Tick,
    next_wake: Time,
    inbox: Inbox,
    snapshot: Snapshot,
    scratch: Scratch,
}

impl Server {
    /// A server with a zone for each arena, numbered from 0, that seats up to `max_players` in each.
    pub fn new(arenas: impl IntoIterator<Item = Arena>, netcode: Netcode, max_players: u32) -> Self {
        let zones = arenas.into_iter().map(Zone::new).collect();
        let (guests, clock, tick, next_wake, inbox, snapshot, scratch) = Default::default();
        Self { netcode, max_players, zones, guests, clock, tick, next_wake, inbox, snapshot, scratch }
    }

    /// What has been decided in a zone.
    pub fn zone(&self, zone: ZoneId) -> Option<&dyn Witness> {
        Some(self.zones.get(usize::from(zone.0))?)
    }

    /// Match time starts at the first call. After a stall of over a second it goes on from where it was.
    fn moment(&mut self, now: Time) -> Moment {
        match self.clock.map(|clock| clock.read(now)) {
            Some(moment) if moment.tick() - self.tick <= TICK_RATE => moment,
            _ => self.clock.insert(Clock::new(now, Moment::from(self.tick) - local(now))).read(now),
        }
    }

    fn guest(&mut self, link: Link) -> Option<&mut Guest> {
        self.guests.get_mut(link.index())?.as_mut()
    }

    fn receive(&mut self, now: Time, link: Link, bytes: &[u8], out: &mut Outbox) {
        let mut inbox = std::mem::take(&mut self.inbox);
        match self.guest(link).map(|guest| guest.connection.receive(now, bytes, &mut inbox)) {
            Some(Ok(messages)) => {
                messages.filter_map(wire::decode).for_each(|message| _ = self.obey(now, link, message, out));
            }
            Some(Err(_)) => out.close(link),
            None => {}
        }
        self.inbox = inbox;
    }

    fn obey(&mut self, now: Time, link: Link, message: ToServer<'_>, out: &mut Outbox) -> Option<()> {
        let (moment, tick) = (self.moment(now), self.tick);
        let guest = self.guests.get_mut(link.index())?.as_mut()?;
        if let ToServer::Commands(epoch, commands) = message {
            let (zone, player) = guest.seat.filter(|_| epoch == guest.epoch)?;
            let pilot = self.zones[usize::from(zone.0)].seats.get_mut(player)?;
            pilot.inputs.receive(moment, tick, &commands);
            pilot.max_rewind = max_rewind(&self.netcode, &guest.connection);
            return Some(());
        }
        let paid_until = guest.paid_until.max(tick) + REQUEST_GAP;
        guest.paid_until = Some(paid_until).filter(|&until| until - tick <= REQUEST_BURST * REQUEST_GAP)?;
        let reply = match (message, guest.seat) {
            (ToServer::Hello { version: VERSION, zone, wish }, None) => {
                self.seat(moment, link, zone, wish)?
            }
            (ToServer::Request(Request::MoveTo(zone)), Some(_)) => self.seat(moment, link, zone, None)?,
            (ToServer::Hello { .. }, None) => ToClient::Refused(Refusal::Version(VERSION)),
            (ToServer::Request(Request::Signal(signal)), Some(seat)) => return self.relay(seat, signal),
            _ => return None,
        };
        let connection = &mut self.guest(link)?.connection;
        match connection.send(Traffic::Upkeep, Delivery::Reliable, wire::encode(&mut Vec::new(), &reply)) {
            Ok(()) => _ = connection.flush(now, out),
            Err(_) => out.close(link),
        }
        Some(())
    }

    /// Moves a guest to a zone. It keeps its old seat if it gets no new one.
    fn seat(
        &mut self,
        moment: Moment,
        link: Link,
        id: ZoneId,
        wish: Option<PlayerId>,
    ) -> Option<ToClient<'static>> {
        let guest = self.guests.get_mut(link.index())?.as_mut()?;
        let Some(zone) = self.zones.get_mut(usize::from(id.0)) else {
            return Some(ToClient::Refused(Refusal::NoSuchZone(id)));
        };
        let is_there = guest.seat.is_some_and(|(there, _)| there == id);
        let Some(ship) =
            (!is_there).then(|| zone.join((guest.key, wish), link, self.tick, self.max_players)).flatten()
        else {
            return Some(ToClient::Refused(Refusal::Full(id)));
        };
        guest.epoch = guest.epoch.wrapping_add(1);
        let welcome = Welcome {
            epoch: guest.epoch,
            zone: id,
            rules: zone.arena.rules.clone(),
            seed: zone.arena.belt.seed(),
            standings: zone.standings,
            at: moment.min(Moment::from(self.tick + 1) + -1),
            ship,
        };
        if let Some((left, player)) = guest.seat.replace((id, ship.player)) {
            self.zones[usize::from(left.0)].seats.leave(player, self.tick, None);
        }
        Some(ToClient::Welcome(Box::new(welcome)))
    }

    fn relay(&mut self, (zone, from): (ZoneId, PlayerId), signal: Signal) -> Option<()> {
        let (zone, mut bytes) = (&self.zones[usize::from(zone.0)], Vec::new());
        let message = wire::encode(&mut bytes, &ToClient::Signal(from, signal));
        let mates = zone.arena.rules.members(zone.arena.rules.squad_of(from)).filter(|&mate| mate != from);
        for mate in mates.filter_map(|mate| zone.seats.get(mate)) {
            _ = self.guests[mate.link.index()].as_mut()?.connection.send(
                Traffic::Team,
                Delivery::Reliable,
                message,
            );
        }
        Some(())
    }

    fn send_snapshots(&mut self, now: Time, out: &mut Outbox) {
        for zone in &mut self.zones {
            self.snapshot.take(zone, self.tick, self.netcode.send_rate);
            for pilot in zone.seats.iter() {
                if let Some(Guest { connection, epoch, .. }) = &mut self.guests[pilot.link.index()] {
                    let mut to = Recipient { connection, epoch: *epoch, scratch: &mut self.scratch };
                    self.snapshot.send(now, zone, pilot, &mut to);
                    connection.flush(now, out);
                }
            }
            zone.seats.iter_mut().for_each(|pilot| pilot.inputs.arrival = None);
        }
    }
}

/// A client's word for how far behind it sees is believed as far as its connection explains it.
fn max_rewind(netcode: &Netcode, connection: &Connection) -> i64 {
    let gaps = 2 * (interval(netcode.send_rate) + interval(netcode.command_rate)) * Moment::PER_TICK;
    let explained = Moment::parts(connection.rtt().unwrap_or_default() + BUFFER_ALLOWANCE) + gaps;
    match netcode.lag_compensation {
        LagCompensation::Rewind => explained.min(Moment::parts(netcode.max_rewind)).min(Moment::PER_SECOND),
        LagCompensation::None => 0,
    }
}

impl Node for Server {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        match event {
            Event::Connected { link, contact, .. } => {
                self.guests.resize_with(self.guests.len().max(link.index() + 1), || None);
                let connection = Connection::new(now, link);
                self.guests[link.index()] =
                    Some(Guest { connection, key: contact.key, epoch: 0, seat: None, paid_until: self.tick });
            }
            Event::Closed { link, reason } => {
                if let Some(guest) = self.guests.get_mut(link.index()).and_then(Option::take)
                    && let Some((zone, player)) = guest.seat
                {
                    let may_return = matches!(reason, CloseReason::TimedOut | CloseReason::Replaced);
                    self.zones[usize::from(zone.0)].seats.leave(
                        player,
                        self.tick,
                        may_return.then_some(guest.key),
                    );
                }
            }
            Event::Datagram { link, bytes } => self.receive(now, link, bytes, out),
            _ => {}
        }
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        let (due, mut is_snapshot_due) = (self.moment(now).tick(), false);
        while self.tick < due {
            self.tick = self.tick + 1;
            self.zones.iter_mut().for_each(|zone| zone.step(now, self.tick));
            is_snapshot_due |= is_due(self.tick, self.netcode.send_rate);
        }
        if is_snapshot_due {
            self.send_snapshots(now, out);
        }
        for guest in self.guests.iter_mut().flatten().filter(|guest| guest.connection.next_flush() <= now) {
            guest.connection.flush(now, out);
        }
        self.next_wake = self.clock.map_or(now, |clock| clock.when(now, self.tick + 1));
    }

    fn next_wake(&self) -> Option<Time> {
        Some(self.next_wake)
    }
}
