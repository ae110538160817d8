//! When each client's snapshots leave. A zone's pilots are dealt into lanes that take different ticks, so that a
//! full server does the same work in every tick.

use beltfire_game::{PlayerId, Tick};
use beltfire_net::{Forecast, Outbox, Time, Traffic};
use rayon::prelude::*;

use super::{Brief, Memo, Scratch, Snapshot};
use crate::netcode::{interval, is_due};
use crate::notice::Notice;
use crate::server::crew;
use crate::server::protocol::{News, ToClient};
use crate::server::seats::Pilot;
use crate::server::visitor::{Visitor, Visitors};
use crate::server::zone::Zone;
use crate::state::Anchor;
use crate::{Netcode, wire};

const MAX_LANES: i64 = 6;
/// A snapshot takes about as long as so many ticks of a ship.
const WEIGHT: usize = 8;

/// As [`Visitors::by_link`] gives it, with its pilot.
type Client<'a> = (&'a Pilot, (&'a mut Visitor, &'a mut Time));

#[derive(Debug)]
pub(in crate::server) struct Lanes {
    netcode: Netcode,
    /// Each with what has happened since its last snapshot.
    lanes: Vec<(Snapshot, Vec<Notice>)>,
    /// One for each part that a lane's clients are cut into.
    benches: Vec<(Scratch, Outbox)>,
    memo: Memo,
}

impl Lanes {
    pub(in crate::server) fn new(netcode: Netcode) -> Self {
        let lanes = (0..interval(netcode.send_rate).min(MAX_LANES)).map(|_| Default::default()).collect();
        Self { netcode, lanes, benches: vec![Default::default()], memo: Memo::default() }
    }

    /// Sends what has become due in the ticks after `before`, up to `tick`.
    pub(in crate::server) fn send(
        &mut self,
        now: Time,
        (before, tick): (Tick, Tick),
        zone: &mut Zone,
        visitors: &mut Visitors,
        out: &mut Outbox,
    ) {
        let count = self.lanes.len() as u32;
        for (lane, (snapshot, notices)) in (0..).zip(&mut self.lanes) {
            notices.extend(&zone.notices);
            if !(before.0..tick.0)
                .any(|done| is_due(Tick(done) + (1 + i64::from(lane)), self.netcode.send_rate))
            {
                continue;
            }
            let is_in_lane = |player: PlayerId| player.0 % count == lane;
            snapshot.take(zone, notices, tick, self.netcode);
            let mut by_link = Vec::from_iter(visitors.by_link());
            let clients = zone.seats.every(lane, count);
            let clients =
                clients.filter_map(|pilot| Some((pilot, by_link.get_mut(pilot.link.index())?.take()?)));
            self.memo.reset(snapshot.seats());
            send_all(now, (snapshot, zone, &self.memo), &mut Vec::from_iter(clients), &mut self.benches, out);
            for player in (lane..zone.seats.extent() as u32).step_by(count as usize).map(PlayerId) {
                if let Some(pilot) = zone.seats.get_mut(player) {
                    pilot.inputs.arrival = None;
                    pilot.told_of.clear();
                }
            }
            zone.urgent.retain(|&(player, _)| !is_in_lane(player));
        }
        zone.notices.clear();
        send_urgent(now, tick, zone, visitors);
    }

    /// Forgets what happened in a match that has been replaced.
    pub(in crate::server) fn forget(&mut self) {
        self.lanes.iter_mut().for_each(|(_, notices)| notices.clear());
    }
}

/// Builds a snapshot for each client. They leave in that order, however many threads built them.
fn send_all(
    now: Time,
    (snapshot, zone, memo): (&Snapshot, &Zone, &Memo),
    clients: &mut [Client<'_>],
    benches: &mut Vec<(Scratch, Outbox)>,
    out: &mut Outbox,
) {
    let foresee = |(pilot, (visitor, _)): &Client<'_>, step| {
        if step == 0 {
            Forecast::fetch::<Pilot>(pilot);
            return Forecast::fetch::<Visitor>(visitor);
        }
        visitor.connection.prefetch(step - 1);
        if step == 1 {
            visitor.feed.prefetch();
            visitor.budget.prefetch();
        }
    };
    let build = |clients: &mut [Client<'_>], scratch: &mut Scratch, out: &mut Outbox| {
        crew::in_turn(clients, foresee, |(pilot, (visitor, quiet))| {
            snapshot.send(now, (zone, pilot, memo), visitor, scratch, out);
            **quiet = visitor.quiet_until();
        });
    };
    let Some(size) = crew::part_size(clients.len(), WEIGHT) else {
        return build(clients, &mut benches[0].0, out);
    };
    benches.resize_with(benches.len().max(clients.len().div_ceil(size)), Default::default);
    let parts = clients.par_chunks_mut(size).zip(&mut *benches).with_max_len(1);
    parts.for_each(|(clients, (scratch, out))| build(clients, scratch, out));
    benches.iter_mut().for_each(|(_, part)| out.append(part));
}

/// Tells of the deaths that should not wait for the next snapshot.
fn send_urgent(now: Time, tick: Tick, zone: &mut Zone, visitors: &mut Visitors) {
    let range = zone.arena.interest_range();
    for (player, notice) in zone.urgent.drain(..) {
        if let Some(pilot) = zone.seats.get_mut(player)
            && pilot.ship.body.position.within(notice.position(), range)
            && let Some(visitor) = visitors.get_mut(pilot.link)
        {
            let (mut run, mut message) = (Vec::new(), Vec::new());
            let run = wire::encode(&mut run, &Brief::new(&notice, tick));
            let news =
                ToClient::News(visitor.epoch, tick, News::Notices(Anchor::near(notice.position()), run));
            _ = visitor.connection.send(
                Traffic::Area,
                Notice::delivery(now),
                wire::encode(&mut message, &news),
            );
            visitor.is_urgent = true;
            pilot.told_of.push(notice.subject());
        }
    }
}
