//! The server as a network node: its connections, its clock and its zones.

use std::collections::BTreeMap;
use std::sync::Arc;

use beltfire_game::cavern::{Bout, Stakes};
use beltfire_game::{Moment, Purse, Request, TICK_RATE, Tick, ZoneId};
use beltfire_net::{Event, Forecast, Inbox, Key, Link, Node, Outbox, Time};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::conduct::Households;
use super::hall::Hall;
use super::protocol::{Commands, Epoch, PROTOCOL, ToServer};
use super::report::Reports;
use super::snapshot::Lanes;
use super::universe::Universe;
use super::visitor::{Stage, Visitor, Visitors};
use super::zone::Zone;
use super::{Offence, Refusal, Report, compensation, crew};
use crate::clock::{Clock, local};
use crate::netcode::is_due;
use crate::{Arena, Netcode, Witness, wire};

/// How many times a second round trips are looked at.
const MEASURE_RATE: u8 = 5;

/// An authoritative server, with any number of zones.
#[derive(Debug)]
pub struct Server {
    pub(super) max_players: u32,
    pub(super) zones: Vec<Zone>,
    /// How many of them it was made with. The rest are rooms of its hall.
    pub(super) own_zones: usize,
    pub(super) hall: Option<Hall>,
    pub(super) universe: Option<Universe>,
    pub(super) visitors: Visitors,
    /// Those that the host has let in since the last wake-up.
    pub(super) admitted: Vec<Link>,
    pub(super) households: Households,
    /// Of pilots who are not connected, where no host keeps them.
    pub(super) purses: BTreeMap<Key, Purse>,
    pub(super) reports: Reports,
    pub(super) tick: Tick,
    /// The time of the last call from the driver.
    pub(super) now: Time,
    pub(super) netcode: Netcode,
    messages_per_s: u32,
    clock: Option<Clock>,
    next_wake: Time,
    inbox: Inbox,
    pool: Option<Arc<ThreadPool>>,
    /// By zone.
    pub(super) lanes: Vec<Lanes>,
}

impl Server {
    /// How many messages a second a client may send, unless a host says otherwise. An honest one sends 30 to 70.
    pub const MESSAGES_PER_S: u32 = 120;

    /// A server with a zone for each arena, numbered from 0, that seats up to `max_players` in each. A
    /// cavern holds no more than [`MAX_PILOTS`](beltfire_game::cavern::MAX_PILOTS). Planets need a [`universe`](Self::universe).
    pub fn new(arenas: impl IntoIterator<Item = Arena>, netcode: Netcode, max_players: u32) -> Self {
        let zones: Vec<_> =
            arenas.into_iter().map(|arena| Zone::new(arena.clone(), opening_bout(&arena, Tick(0)))).collect();
        Self {
            max_players,
            lanes: zones.iter().map(|_| Lanes::new(netcode)).collect(),
            own_zones: zones.len(),
            hall: None,
            universe: None,
            zones,
            visitors: Visitors::default(),
            admitted: Vec::new(),
            households: Households::default(),
            purses: BTreeMap::new(),
            reports: Reports::default(),
            tick: Tick(0),
            now: Time::ZERO,
            netcode,
            messages_per_s: Self::MESSAGES_PER_S,
            clock: None,
            next_wake: Time::ZERO,
            inbox: Inbox::default(),
            pool: None,
        }
    }

    /// Puts a host in charge, who must [`poll`](Self::poll) often, and [`admit`](Self::admit) each pilot. What the
    /// host asks for takes effect by the next tick. A client's messages beyond this rate are dropped unread.
    pub fn hosted(self, messages_per_s: u32) -> Self {
        Self { reports: Reports(Some(Default::default())), messages_per_s, ..self }
    }

    /// Shares a crowded zone's ticks and snapshots among so many threads of its own, which changes no byte of them. Without
    /// any, it uses the `rayon` pool that it is woken in, if there is one, as a simulation's is.
    pub fn on_threads(self, threads: usize) -> Self {
        let build =
            || ThreadPoolBuilder::new().num_threads(threads).thread_name(|_| "tick".into()).build().ok();
        Self { pool: (threads > 1).then(build).flatten().map(Arc::new), ..self }
    }

    /// The oldest report that the host has not had yet.
    pub fn poll(&mut self) -> Option<Report> {
        self.reports.0.as_mut()?.pop_front()
    }

    /// The last tick that has been run.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// What has been decided in a zone.
    pub fn zone(&self, zone: ZoneId) -> Option<&dyn Witness> {
        Some(self.zones.get(usize::from(zone.0))?)
    }

    /// What a zone is played by and in.
    pub fn arena(&self, zone: ZoneId) -> Option<&Arena> {
        Some(&self.zones.get(usize::from(zone.0))?.arena)
    }

    /// Match time starts at the first call. After a stall of over a second it goes on from where it was.
    pub(super) fn moment(&mut self, now: Time) -> Moment {
        match self.clock.map(|clock| clock.read(now)) {
            Some(moment) if moment.tick() - self.tick <= TICK_RATE => moment,
            _ => {
                self.visitors.iter_mut().for_each(|visitor| visitor.conduct.excuse());
                self.clock.insert(Clock::new(now, Moment::from(self.tick) - local(now))).read(now)
            }
        }
    }

    fn receive(&mut self, link: Link, bytes: &[u8], out: &mut Outbox) -> Option<()> {
        let (now, visitor) = (self.now, self.visitors.get_mut(link)?);
        if !visitor.conduct.messages.take(now) {
            return self.offend(link, Offence::Flooding);
        }
        let mut inbox = std::mem::take(&mut self.inbox);
        let Ok(messages) = visitor.connection.receive(now, bytes, &mut inbox) else {
            out.close(link);
            return self.offend(link, Offence::Garbage);
        };
        let count = messages.map(|message| self.obey(link, message)).count() as u32;
        self.inbox = inbox;
        let visitor = self.visitors.get_mut(link)?;
        visitor.conduct.messages.charge(now, count.saturating_sub(1));
        if std::mem::take(&mut visitor.is_urgent) {
            visitor.connection.flush(now, out);
        }
        self.visitors.rest(link);
        Some(())
    }

    fn obey(&mut self, link: Link, message: &[u8]) -> Option<()> {
        let (now, visitor) = (self.now, self.visitors.get_mut(link)?);
        match (wire::decode(message), &visitor.stage) {
            // It may speak another version, or not know yet that it has lost its seat.
            (_, Stage::Parting | Stage::Gone) => None,
            (Some(ToServer::Commands(epoch, commands)), _) => self.take_commands(link, epoch, &commands),
            (Some(ToServer::Hello(PROTOCOL, hello)), Stage::Silent) => match wire::decode(hello) {
                Some(hello) => self.greet(now, link, hello),
                None => self.offend(link, Offence::Garbage),
            },
            (Some(ToServer::Hello(theirs, _)), Stage::Silent) => {
                self.turn_away(link, Refusal::Version(PROTOCOL), theirs)
            }
            (Some(ToServer::Request(request)), &Stage::Seated(zone, player)) => {
                self.grant(link, (zone, player), request)
            }
            (Some(ToServer::Withdraw(epoch)), &Stage::Seated(zone, player)) if epoch == visitor.epoch => {
                self.grant(link, (zone, player), Request::Withdraw)
            }
            (Some(_), _) => None,
            (None, _) => self.offend(link, Offence::Garbage),
        }
    }

    fn take_commands(&mut self, link: Link, epoch: Epoch, commands: &Commands<'_>) -> Option<()> {
        let (moment, visitor) = (self.moment(self.now), self.visitors.get_mut(link)?);
        let (zone, player) = visitor.seat().filter(|_| epoch == visitor.epoch)?;
        let zone = &mut self.zones[usize::from(zone.0)];
        zone.seats.get_mut(player)?.inputs.receive(moment, self.tick, commands, &zone.arena.rules);
        if commands.lacks_baseline {
            visitor.feed.start_over();
        }
        let is_speeding = visitor.conduct.is_speeding(self.now, commands.newest - self.tick);
        is_speeding.then(|| self.offend(link, Offence::Speeding))?
    }

    fn offend(&mut self, link: Link, offence: Offence) -> Option<()> {
        let visitor = self.visitors.get_mut(link)?;
        let report = Report::Offended { contact: visitor.contact, name: visitor.name.clone(), offence };
        visitor.conduct.reports.take(self.now).then(|| self.reports.add(report))
    }

    fn run_tick(&mut self) {
        self.tick = self.tick + 1;
        if is_due(self.tick, MEASURE_RATE) {
            self.measure();
        }
        for id in (0..self.zones.len() as u16).map(ZoneId) {
            let realm = self.universe.as_mut().map(|universe| &mut universe.realm);
            if let Some(outcome) = self.zones[usize::from(id.0)].step(self.now, self.tick, realm) {
                self.reports.add(Report::MatchEnded { zone: id, winner: outcome.winner });
                self.conclude(id, outcome);
            }
            self.umpire(id);
        }
        self.tend_hall();
        self.tend_realm();
        self.pay();
        if is_due(self.tick, 1) {
            self.spend_second();
        }
    }

    /// Brings what depends on round trips up to date.
    fn measure(&mut self) {
        for zone in &mut self.zones {
            let rtt = |link| self.visitors.get(link).and_then(|visitor| visitor.connection.rtt());
            if self.tick.0 % TICK_RATE == 0 {
                zone.shared_delay.follow(
                    zone.seats.iter().filter(|pilot| pilot.counts).filter_map(|pilot| rtt(pilot.link)),
                );
            }
            for pilot in zone.seats.iter_mut() {
                let rtt = rtt(pilot.link).unwrap_or_default();
                pilot.max_rewind = compensation::max_rewind(&self.netcode, rtt, zone.shared_delay);
                pilot.lead = compensation::lead(pilot.lead, rtt);
            }
        }
    }

    /// Runs the ticks that are due, and sends what follows from them.
    fn work(&mut self, now: Time, out: &mut Outbox) {
        self.now = now;
        let (before, due) = (self.tick, self.moment(now).tick());
        while self.tick < due {
            self.run_tick();
        }
        std::mem::take(&mut self.admitted).into_iter().for_each(|link| _ = self.show_in(link));
        for (zone, lanes) in self.zones.iter_mut().zip(&mut self.lanes) {
            lanes.send(now, (before, self.tick), zone, &mut self.visitors, out);
        }
        self.publish();
        self.tend_links(now, out);
        self.next_wake = self.clock.map_or(now, |clock| clock.when(now, self.tick + 1));
    }

    fn tend_links(&mut self, now: Time, out: &mut Outbox) {
        self.visitors.tend(now, |visitor| {
            if std::mem::take(&mut visitor.is_urgent) || visitor.connection.next_flush() <= now {
                visitor.connection.flush(now, out);
            }
            if visitor.is_over(now) {
                visitor.stage = Stage::Gone;
                out.close(visitor.connection.link());
            }
        });
    }
}

impl Node for Server {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        self.now = now;
        match event {
            Event::Connected { link, contact, .. } => {
                let mut visitor = Visitor::new(now, link, contact, self.messages_per_s);
                visitor.account.purse = self.purses.remove(&contact.key).unwrap_or_default();
                self.visitors.insert(visitor);
            }
            Event::Closed { link, reason } => {
                self.depart(link, reason);
                if let Some(visitor) = self.visitors.remove(link).filter(|_| self.reports.0.is_none()) {
                    self.endow(visitor.contact.key, visitor.account.balance());
                }
            }
            Event::Datagram { link, bytes } => _ = self.receive(link, bytes, out),
            Event::Budget { link, bytes_per_s } => {
                self.visitors
                    .get_mut(link)
                    .into_iter()
                    .for_each(|visitor| visitor.budget.ceiling = bytes_per_s);
            }
            _ => {}
        }
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        match self.pool.clone().filter(|_| self.zones.iter().any(|zone| zone.seats.extent() >= crew::LEAST)) {
            Some(pool) => pool.install(|| self.work(now, out)),
            None => self.work(now, out),
        }
    }

    fn next_wake(&self) -> Option<Time> {
        Some(self.next_wake)
    }

    fn prefetch(&self, Forecast { step, link, .. }: Forecast) {
        let Some(visitor) = link.filter(|_| step % 2 == 1).and_then(|link| self.visitors.get(link)) else {
            return;
        };
        let pilot =
            || visitor.seat().and_then(|(zone, player)| self.zones[usize::from(zone.0)].seats.get(player));
        match step {
            1 => {
                Forecast::fetch(&visitor.connection);
                Forecast::fetch(&visitor.conduct);
                Forecast::fetch(&visitor.stage);
                Forecast::fetch(&visitor.epoch);
            }
            3 => {
                visitor.connection.prefetch(0);
                pilot().into_iter().for_each(|pilot| Forecast::fetch(&pilot.inputs));
            }
            5 => {
                visitor.connection.prefetch(1);
                pilot().into_iter().for_each(|pilot| pilot.inputs.prefetch(0..3, None));
            }
            _ => {}
        }
    }
}

/// The first bout of a match that anyone may join, if it is in a cavern.
pub(super) fn opening_bout(arena: &Arena, tick: Tick) -> Option<Bout> {
    arena.world.cavern().map(|cavern| Bout::new(0, cavern.seed(), Stakes::Open, tick))
}
