//! Pays pilots, and sells to them.

use beltfire_game::view::Event;
use beltfire_game::{Denial, Purse, Ware, ZoneId};
use beltfire_net::{Key, Link};

use super::protocol::ToClient;
use super::visitor::Visitor;
use super::{Report, Server};

impl Server {
    /// Gives a pilot the purse from its profile. Call it before the pilot has a seat, or before it connects.
    pub fn endow(&mut self, key: Key, purse: Purse) {
        match self.link_of(key).and_then(|link| self.visitors.get_mut(link)) {
            Some(visitor) => visitor.account.purse = purse,
            None if self.purses.len() < 2 * self.max_players as usize => _ = self.purses.insert(key, purse),
            None => {}
        }
    }

    /// The credits in all the purses that it holds: those of its pilots, and with no host those of pilots who have left.
    pub fn credits(&self) -> u64 {
        let present = self.visitors.iter().map(|visitor| visitor.account.balance());
        present.chain(self.purses.values().copied()).map(|purse| u64::from(purse.credits)).sum()
    }

    /// Answers a [`Report::Saving`]. A failure is followed at once by another, so the host sets the pace of retries.
    pub fn saved(&mut self, key: Key, is_saved: bool) {
        if let Some(link) = self.link_of(key) {
            self.confirm(link, is_saved);
            self.settle(link);
        }
    }

    pub(super) fn buy(&mut self, link: Link, ware: Ware) -> Result<(), Denial> {
        let visitor = self.visitors.get_mut(link).ok_or(Denial::Away)?;
        let (zone, player) = visitor.seat().ok_or(Denial::Away)?;
        let mark = self.zones[usize::from(zone.0)].consider(self.tick, player, ware)?;
        visitor.account.buy((ware, mark))?;
        self.settle(link);
        Ok(())
    }

    /// Pays what has been earned in the zones.
    pub(super) fn pay(&mut self) {
        for zone in 0..self.zones.len() {
            for (link, credits) in std::mem::take(&mut self.zones[zone].earnings) {
                self.visitors.get_mut(link).into_iter().for_each(|visitor| visitor.account.earn(credits));
                self.settle(link);
            }
        }
    }

    /// Runs down the timed wares, where they work. Call it once a second.
    pub(super) fn spend_second(&mut self) {
        let spend = |visitor: &mut Visitor| {
            let is_in_belt =
                |(zone, _): (ZoneId, _)| self.zones[usize::from(zone.0)].arena.world.belt().is_some();
            (visitor.seat().is_some_and(is_in_belt) && visitor.account.purse.spend_second())
                .then(|| visitor.connection.link())
        };
        let changed: Vec<_> = self.visitors.iter_mut().filter_map(spend).collect();
        changed.into_iter().for_each(|link| _ = self.show_purse(link));
    }

    /// Brings a pilot's view and its ship in line with its purse.
    pub(super) fn show_purse(&mut self, link: Link) -> Option<()> {
        let visitor = self.visitors.get_mut(link)?;
        let ((zone, player), purse) = (visitor.seat()?, visitor.account.told());
        // A realm's bulletins may fill the queue that talk is dropped from.
        if visitor.resident.is_some() {
            visitor.answer(&ToClient::Purse(purse))
        } else {
            visitor.inform(&ToClient::Purse(purse))
        }
        let zone = &mut self.zones[usize::from(zone.0)];
        zone.seats.get_mut(player).map(|pilot| pilot.ship.follow(&purse, &zone.arena.rules))
    }

    /// Has the host save what is new. With no host, and for the host's own bots, there is nothing to wait for.
    fn settle(&mut self, link: Link) {
        while let Some(visitor) = self.visitors.get_mut(link)
            && let Some(purse) = visitor.account.begin()
        {
            if self.reports.0.is_some() && !visitor.is_beyond_limit {
                self.reports.add(Report::Saving { key: visitor.contact.key, purse });
            } else {
                self.confirm(link, true);
            }
        }
    }

    fn confirm(&mut self, link: Link, is_saved: bool) -> Option<()> {
        let visitor = self.visitors.get_mut(link)?;
        let (zone, player) = visitor.seat()?;
        let done = visitor.account.finish(is_saved)?;
        let mut events =
            Vec::from_iter((is_saved && done.earned > 0).then_some(Event::Paid { credits: done.earned }));
        for (ware, mark) in done.bought {
            let zone = &mut self.zones[usize::from(zone.0)];
            let delivery = is_saved.then(|| zone.deliver(self.tick, player, (ware, mark)));
            if let Some(Err(_)) = delivery {
                visitor.account.refund(ware);
            }
            events.push(
                delivery.unwrap_or(Err(Denial::Unsaved)).map_or_else(Event::Denied, |()| Event::Bought(ware)),
            );
        }
        self.show_purse(link);
        let visitor = self.visitors.get_mut(link)?;
        events.into_iter().for_each(|event| visitor.answer(&ToClient::Told(event)));
        Some(())
    }
}
