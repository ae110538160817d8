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
        let rules = &self.zones[usize::from(guest.zone.0)].arena.rules;
        let hearers: Vec<_> = match scope {
            Scope::Party => rules.members(rules.squad_of(guest.player)).collect(),
            _ => (self.zones[usize::from(guest.zone.0)].seats.iter().map(|pilot| pilot.ship.player))
                .filter(|&player| scope == Scope::All || rules.team_of(player) == guest.team)
                .collect(),
        };
        self.pass_on(guest.zone, hearers, &ToClient::Chat(Some(speaker), scope, words.clone()));
        self.reports.add(Report::Said { guest, scope, words });
        Some(())
    }

    pub(super) fn signal(&mut self, (zone, from): (ZoneId, PlayerId), signal: Signal) {
        let rules = &self.zones[usize::from(zone.0)].arena.rules;
        let mates = rules.members(rules.squad_of(from)).filter(move |&mate| mate != from);
        self.pass_on(zone, mates, &ToClient::Signal(from, signal));
    }

    fn pass_on(&mut self, zone: ZoneId, players: impl IntoIterator<Item = PlayerId>, message: &ToClient<'_>) {
        let (seats, mut bytes) = (&self.zones[usize::from(zone.0)].seats, Vec::new());
        let message = wire::encode(&mut bytes, message);
        for pilot in players.into_iter().filter_map(|player| seats.get(player)) {
            self.visitors.get_mut(pilot.link).into_iter().for_each(|visitor| visitor.tell(message));
        }
    }
}
