//! Passes on chat, signals and the host's announcements.

use beltfire_game::view::Speaker;
use beltfire_game::{PlayerId, Scope, Signal, Words, ZoneId};
use beltfire_net::Link;

use super::protocol::ToClient;
use super::{Report, Server};
use crate::wire;

impl Server {
    /// Tells every seated pilot something, as the server.
    pub fn announce(&mut self, words: Words) {
        let mut bytes = Vec::new();
        let message = wire::encode(&mut bytes, &ToClient::Chat(None, Scope::All, words));
        let seated = self.visitors.iter_mut().filter(|visitor| visitor.seat().is_some());
        seated.for_each(|visitor| visitor.tell(message));
    }

    /// The speaker hears its own line too, which tells it that the line went out.
    pub(super) fn say(&mut self, link: Link, scope: Scope, words: Words) -> Option<()> {
        let guest = self.describe(self.visitors.get(link)?)?;
        let visitor = self.visitors.get_mut(link)?;
        if !visitor.conduct.chat.take(self.now) || !self.households.may_chat(self.now, visitor.contact) {
            let warning = Words::new("You are chatting too fast, so that line was not sent.").ok()?;
            visitor.answer(&ToClient::Chat(None, Scope::All, warning));
            return None;
        }
        let speaker = Speaker { player: guest.player, team: guest.team, name: guest.name.clone() };
        let zone = &self.zones[usize::from(guest.zone.0)];
        let rules = &zone.arena.rules;
        let scope = if rules.is_belt() { scope } else { Scope::All };
        let hearers: Vec<_> = match scope {
            Scope::Party => {
                zone.party_of(zone.seats.get(guest.player)?).map(|pilot| pilot.ship.player).collect()
            }
            _ => (zone.seats.iter().map(|pilot| pilot.ship.player))
                .filter(|&player| scope == Scope::All || rules.team_of(player) == guest.team)
                .collect(),
        };
        self.pass_on(guest.zone, hearers, &ToClient::Chat(Some(speaker), scope, words.clone()));
        self.reports.add(Report::Said { guest, scope, words });
        Some(())
    }

    pub(super) fn signal(&mut self, (id, from): (ZoneId, PlayerId), signal: Signal) -> Option<()> {
        let zone = &self.zones[usize::from(id.0)];
        let party = zone.party_of(zone.seats.get(from)?).map(|pilot| pilot.ship.player);
        let mates: Vec<_> = party.filter(|&mate| mate != from).collect();
        self.pass_on(id, mates, &ToClient::Signal(from, signal));
        Some(())
    }

    fn pass_on(&mut self, zone: ZoneId, players: impl IntoIterator<Item = PlayerId>, message: &ToClient<'_>) {
        let (seats, mut bytes) = (&self.zones[usize::from(zone.0)].seats, Vec::new());
        let message = wire::encode(&mut bytes, message);
        for pilot in players.into_iter().filter_map(|player| seats.get(player)) {
            self.visitors.get_mut(pilot.link).into_iter().for_each(|visitor| visitor.tell(message));
        }
    }
}
