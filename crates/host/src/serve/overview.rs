//! What a running server says of itself: to anyone, and to its admin.

use std::net::SocketAddr;

use beltfire_sync::{Guest, PROTOCOL};

use super::Dedicated;
use crate::admin::{Overview, Player, Side};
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
        metrics.connections.set(self.network.links(self.host).count() as i64);
        metrics.bans.set(warden.bans.in_force(warden.date).count() as i64);
        metrics.unsaved_rows.set(warden.ledger.unsaved.len() as i64);
        metrics.store_failing.set(warden.ledger.trouble().is_some().into());
        self.warden.log.limits(self.warden.now, counters.dropped);
    }

    fn sides(&self) -> Vec<Side> {
        let house = self.network.node(self.host);
        let side = |team: beltfire_game::Team| Side { name: team.name().to_owned(), players: 0, bots: 0 };
        let mut sides: Vec<_> = house.rules().all_teams().map(side).collect();
        for guest in house.server.guests() {
            let Side { players, bots, .. } = &mut sides[guest.team.index()];
            *(if guest.is_beyond_limit { bots } else { players }) += 1;
        }
        sides
    }

    fn status(&self) -> Status {
        let sides = self.sides();
        Status {
            protocol: PROTOCOL,
            version: VERSION.to_owned(),
            name: self.config.name.clone(),
            mode: self.network.node(self.host).mode().to_owned(),
            players: sides.iter().map(|side| side.players).sum(),
            bots: sides.iter().map(|side| side.bots).sum(),
            max_players: self.config.max_players,
            has_password: self.config.password.is_some(),
            by_team: sides.iter().map(|side| side.players).collect(),
            peers: None,
        }
    }

    pub(super) fn overview(&self) -> Overview {
        let (house, counters) = (self.network.node(self.host), self.network.counters(self.host));
        let Status { protocol, version, name, mode, bots, max_players, has_password, .. } = self.status();
        let mut players: Vec<_> = house.people().map(player).collect();
        players.sort_by_key(|player| player.seat);
        Overview {
            name,
            version,
            protocol,
            listen: self.address(),
            invites: self.invites.iter().map(ToString::to_string).collect(),
            has_password,
            uptime_s: self.warden.now.as_micros() / 1_000_000,
            mode,
            seed: house.seed(),
            max_players,
            players,
            bots,
            teams: self.sides(),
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

fn player(Guest { contact, name, is_bot, player, team, rtt, loss, tally, .. }: Guest) -> Player {
    Player {
        seat: player.0,
        name: name.into(),
        key: contact.key.to_string(),
        address: SocketAddr::new(contact.address.ip().to_canonical(), contact.address.port()),
        team: team.name().to_owned(),
        is_bot,
        rtt_ms: rtt.map(|rtt| rtt.as_micros() as f64 / 1e3),
        loss,
        kills: tally.kills,
        deaths: tally.deaths,
        captures: tally.captures,
    }
}
