//! What a running server says of itself: to anyone, and to its admin.

use std::collections::BTreeSet;
use std::net::SocketAddr;

use beltfire_game::cavern::Rank;
use beltfire_game::planets::Destination;
use beltfire_sync::{Guest, PROTOCOL, Whereabouts};

use super::Dedicated;

use crate::admin::{Overview, Player, Rooms, Side};
use crate::log::room_of;
use crate::{Status, VERSION};

impl Dedicated {
    /// Brings the answer to status queries, and the gauges, up to date.
    pub(super) fn publish(&mut self) {
        let (status, counters) = (self.status(), *self.network.counters(self.host));
        self.network.set_status(self.host, &status.encode()).expect("a status is under the limit");
        let (warden, metrics) = (&self.warden, &self.warden.metrics);
        metrics.follow(&counters);
        metrics.players.set(status.players.into());
        metrics.bots.set(status.bots.into());
        let rooms = self.rooms().unwrap_or_default();
        let house = self.network.node(self.host);
        let on_foot =
            house.people().filter(|guest| house.is_universe() && guest.zone < Destination::Belt.zone());
        metrics.on_foot.set(on_foot.count() as i64);
        metrics.duels.set(rooms.duels.into());
        metrics.queued.set(rooms.queued.into());
        metrics.connections.set(self.network.links(self.host).count() as i64);
        metrics.bans.set(warden.bans.in_force(warden.date).count() as i64);
        metrics.unsaved_rows.set(warden.ledger.unsaved.len() as i64);
        metrics.store_failing.set(warden.ledger.trouble().is_some().into());
        self.warden.log.limits(self.warden.now, counters.dropped);
    }

    /// A duel server has none.
    fn sides(&self) -> Vec<Side> {
        let house = self.network.node(self.host);
        if house.map().is_some() {
            return Vec::new();
        }
        let side = |team: beltfire_game::Team| Side { name: team.name().to_owned(), players: 0, bots: 0 };
        let mut sides: Vec<_> = house.rules().all_teams().map(side).collect();
        // Bots stay in a duel server's rooms for a moment after it has become a belt.
        for guest in house.server.guests().filter(|guest| guest.zone == house.zone()) {
            let Side { players, bots, .. } = &mut sides[guest.team.index()];
            *(if guest.is_beyond_limit { bots } else { players }) += 1;
        }
        sides
    }

    fn rooms(&self) -> Option<Rooms> {
        let (house, mut rooms, mut seen) = (self.network.node(self.host), Rooms::default(), BTreeSet::new());
        (house.map().is_some() || house.is_universe()).then_some(())?;
        for guest in house.people() {
            let is_first = u32::from(seen.insert(guest.zone));
            match guest.whereabouts {
                Some(Whereabouts::Queue) => rooms.queued += 1,
                Some(Whereabouts::Duel) => rooms.duels += is_first,
                Some(Whereabouts::Practice) => rooms.bot_duels += is_first,
                Some(Whereabouts::FreeForAll) => rooms.free_for_alls += is_first,
                _ => {}
            }
        }
        Some(rooms)
    }

    fn status(&self) -> Status {
        let (house, mut counts) = (self.network.node(self.host), [0; 2]);
        house.server.guests().for_each(|guest| counts[usize::from(guest.is_beyond_limit)] += 1);
        let [players, bots] = counts;
        Status {
            protocol: PROTOCOL,
            version: VERSION.to_owned(),
            name: self.config.name.clone(),
            mode: house.mode().to_owned(),
            players,
            bots,
            max_players: self.config.max_players,
            has_password: self.config.password.is_some(),
            by_team: self.sides().iter().map(|side| side.players).collect(),
            peers: None,
        }
    }

    pub(super) fn overview(&self) -> Overview {
        let (house, counters) = (self.network.node(self.host), self.network.counters(self.host));
        let Status { protocol, version, name, mode, bots, max_players, has_password, .. } = self.status();
        let mut people: Vec<_> = house.people().collect();
        people.sort_by_key(|guest| (guest.zone, guest.player));
        let players = people
            .into_iter()
            .map(|it| player(self.warden.ranks.of(it.contact.key), house.is_universe(), it))
            .collect();
        Overview {
            name,
            version,
            protocol,
            listen: self.address(),
            invites: self.invites().iter().map(ToString::to_string).collect(),
            has_password,
            uptime_s: self.warden.now.as_micros() / 1_000_000,
            mode,
            seed: house.seed(),
            max_players,
            players,
            bots,
            teams: self.sides(),
            rooms: self.rooms(),
            ticks: house.server.tick().0 as u64,
            late_ticks: self.warden.metrics.late_ticks.get(),
            tick_ms: self.ticks.spread_ms(),
            sent_bytes: counters.up.total(),
            received_bytes: counters.down,
            bans: self.warden.bans.in_force(self.warden.date).count(),
            store_error: self.warden.ledger.trouble().map(str::to_owned),
        }
    }
}

fn player(rank: Option<Rank>, is_universe: bool, guest: Guest) -> Player {
    let room = room_of(&guest, is_universe);
    let has_team = room.is_none() || (is_universe && guest.zone == Destination::Belt.zone());
    let Guest { contact, name, is_bot, player, team, rtt, loss, tally, .. } = guest;
    Player {
        seat: room.is_none().then_some(player.0),
        name: name.into(),
        key: contact.key.to_string(),
        address: SocketAddr::new(contact.address.ip().to_canonical(), contact.address.port()),
        team: has_team.then(|| team.name().to_owned()),
        room,
        rating: rank.filter(|rank| rank.place.is_some()).map(|rank| rank.rating),
        is_bot,
        rtt_ms: rtt.map(|rtt| rtt.as_micros() as f64 / 1e3),
        loss,
        kills: tally.kills,
        deaths: tally.deaths,
        captures: tally.captures,
    }
}
