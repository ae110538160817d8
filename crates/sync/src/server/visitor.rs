//! One connection to a server, from its hello to its farewell.

use std::collections::BTreeMap;
use std::time::Duration;

use beltfire_game::belt::Score;
use beltfire_game::{Name, PlayerId, ZoneId};
use beltfire_net::{Connection, Contact, Delivery, Link, Time, Traffic};

use super::Refusal;
use super::account::Account;
use super::conduct::Conduct;
use super::hall::Member;
use super::protocol::{Epoch, Hello, ToClient};
use super::seats::Pilot;
use super::snapshot::{Budget, Feed};
use super::universe::Resident;
use crate::wire;

/// How long a connection may go without a hello, wait for the host, and take to acknowledge a refusal.
const HELLO_TIME: Duration = Duration::from_secs(10);
const WAITING_TIME: Duration = Duration::from_secs(30);
const PARTING_TIME: Duration = Duration::from_secs(3);

/// Talk and names take no more of a reliable queue than this many bytes, so that a welcome or a refusal always fits.
pub(super) const TALK_BACKLOG: usize = 16 * 1_024;

#[derive(Debug)]
pub(super) enum Stage {
    Silent,
    /// It has said hello, and waits for the host.
    Waiting(Box<Hello>),
    /// It gets a seat at the next wake-up.
    Admitted(Box<Hello>),
    Seated(ZoneId, PlayerId),
    /// It has been refused, and its link closes once it knows.
    Parting,
    /// Its link is being closed.
    Gone,
}

#[derive(Debug)]
pub(super) struct Visitor {
    pub(super) connection: Connection,
    pub(super) contact: Contact,
    pub(super) stage: Stage,
    /// When it connected, said hello or was refused, whichever was last.
    pub(super) since: Time,
    pub(super) epoch: Epoch,
    pub(super) name: Option<Name>,
    pub(super) is_bot: bool,
    pub(super) is_beyond_limit: bool,
    pub(super) conduct: Conduct,
    /// What it did in earlier seats.
    pub(super) tally: Score,
    /// Whether something is queued that should not wait for a snapshot.
    pub(super) is_urgent: bool,
    pub(super) budget: Budget,
    pub(super) feed: Feed,
    pub(super) account: Account,
    pub(super) member: Member,
    /// In a universe, while it is seated.
    pub(super) resident: Option<Box<Resident>>,
    /// For each seat that has been on its scoreboard, which occupant's name it was told.
    pub(super) introduced: BTreeMap<PlayerId, u32>,
}

impl Visitor {
    pub(super) fn new(now: Time, link: Link, contact: Contact, messages_per_s: u32) -> Self {
        Self {
            connection: Connection::new(now, link),
            contact,
            stage: Stage::Silent,
            since: now,
            epoch: 0,
            name: None,
            is_bot: false,
            is_beyond_limit: false,
            conduct: Conduct::new(messages_per_s),
            tally: Score::default(),
            is_urgent: false,
            budget: Budget::new(now),
            feed: Feed::default(),
            account: Account::default(),
            member: Member::default(),
            resident: None,
            introduced: BTreeMap::new(),
        }
    }

    pub(super) fn seat(&self) -> Option<(ZoneId, PlayerId)> {
        if let Stage::Seated(zone, player) = self.stage { Some((zone, player)) } else { None }
    }

    /// Queues chat or a signal, unless the client is far behind.
    pub(super) fn tell(&mut self, message: &[u8]) {
        if self.connection.backlog() < TALK_BACKLOG {
            _ = self.connection.send(Traffic::Team, Delivery::Reliable, message);
        }
    }

    /// Like [`tell`](Self::tell), for what is sent again when it changes.
    pub(super) fn inform(&mut self, message: &ToClient<'_>) {
        self.tell(wire::encode(&mut Vec::new(), message));
    }

    /// Tells it a pilot's name, once.
    pub(super) fn introduce(&mut self, pilot: &Pilot) {
        let (player, serial) = (pilot.ship.player, pilot.serial);
        if self.connection.backlog() < TALK_BACKLOG && self.introduced.insert(player, serial) != Some(serial)
        {
            self.inform(&ToClient::Named(self.epoch, player, pilot.name.clone()));
        }
    }

    /// Sends a reliable message at the next wake-up.
    pub(super) fn answer(&mut self, message: &ToClient<'_>) {
        _ = self.connection.send(Traffic::Upkeep, Delivery::Reliable, wire::encode(&mut Vec::new(), message));
        self.is_urgent = true;
    }

    pub(super) fn refuse(&mut self, now: Time, refusal: Refusal) {
        self.answer(&ToClient::Refused(refusal));
        (self.stage, self.since) = (Stage::Parting, now);
    }

    /// Until when it needs neither a flush nor closing, unless it is changed.
    #[inline]
    pub(super) fn quiet_until(&self) -> Time {
        let is_settled = matches!(self.stage, Stage::Seated(..)) && !self.is_urgent;
        if is_settled { self.connection.next_flush() } else { Time::ZERO }
    }

    /// Whether its link should be closed.
    pub(super) fn is_over(&self, now: Time) -> bool {
        match self.stage {
            Stage::Silent => now - self.since > HELLO_TIME,
            Stage::Waiting(_) => now - self.since > WAITING_TIME,
            Stage::Parting => self.connection.backlog() == 0 || now - self.since > PARTING_TIME,
            Stage::Admitted(_) | Stage::Seated(..) | Stage::Gone => false,
        }
    }
}

/// A server's connections, by link.
#[derive(Debug, Default)]
pub(super) struct Visitors {
    slots: Vec<Option<Box<Visitor>>>,
    /// For each, its [`Visitor::quiet_until`], or zero if it may have been changed since that was asked.
    quiet: Vec<Time>,
}

impl Visitors {
    pub(super) fn insert(&mut self, visitor: Visitor) {
        let index = visitor.connection.link().index();
        self.slots.resize_with(self.slots.len().max(index + 1), || None);
        self.quiet.resize(self.slots.len(), Time::MAX);
        (self.slots[index], self.quiet[index]) = (Some(Box::new(visitor)), Time::ZERO);
    }

    pub(super) fn remove(&mut self, link: Link) -> Option<Visitor> {
        *self.quiet.get_mut(link.index())? = Time::MAX;
        self.slots[link.index()].take().map(|visitor| *visitor)
    }

    pub(super) fn get(&self, link: Link) -> Option<&Visitor> {
        self.slots.get(link.index())?.as_deref()
    }

    pub(super) fn get_mut(&mut self, link: Link) -> Option<&mut Visitor> {
        let visitor = self.slots.get_mut(link.index())?.as_deref_mut()?;
        self.quiet[link.index()] = Time::ZERO;
        Some(visitor)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Visitor> {
        self.slots.iter().flatten().map(Box::as_ref)
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Visitor> {
        self.by_link().flatten().map(|(visitor, quiet)| {
            *quiet = Time::ZERO;
            visitor
        })
    }

    /// Each in the place of its link, with the time to set to its [`Visitor::quiet_until`] after a change.
    pub(super) fn by_link(&mut self) -> impl Iterator<Item = Option<(&mut Visitor, &mut Time)>> {
        self.slots.iter_mut().zip(&mut self.quiet).map(|(slot, quiet)| slot.as_deref_mut().zip(Some(quiet)))
    }

    /// Notes that the changes to one are over, while it is still in the cache.
    #[inline]
    pub(super) fn rest(&mut self, link: Link) {
        self.get(link)
            .map(Visitor::quiet_until)
            .into_iter()
            .for_each(|until| self.quiet[link.index()] = until);
    }

    /// Calls `tend` with those who may need a flush, or have to be closed.
    pub(super) fn tend(&mut self, now: Time, mut tend: impl FnMut(&mut Visitor)) {
        for (visitor, quiet) in self.by_link().flatten().filter(|(_, quiet)| **quiet <= now) {
            tend(visitor);
            *quiet = visitor.quiet_until();
        }
    }
}
