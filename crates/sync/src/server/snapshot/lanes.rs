//! When each client's snapshots leave. A zone's pilots are dealt into lanes that take different ticks, so that a
//! full server does the same work in every tick.

use beltfire_game::{PlayerId, Tick};
use beltfire_net::{Outbox, Time, Traffic};

use super::{Brief, Scratch, Snapshot};
use crate::netcode::{interval, is_due};
use crate::notice::Notice;
use crate::server::protocol::{News, ToClient};
use crate::server::visitor::Visitors;
use crate::server::zone::Zone;
use crate::state::Anchor;
use crate::{Netcode, wire};

const MAX_LANES: i64 = 6;

#[derive(Debug)]
pub(in crate::server) struct Lanes {
    netcode: Netcode,
    /// Each with what has happened since its last snapshot.
    lanes: Vec<(Snapshot, Vec<Notice>)>,
    scratch: Scratch,
}

impl Lanes {
    pub(in crate::server) fn new(netcode: Netcode) -> Self {
        let lanes = (0..interval(netcode.send_rate).min(MAX_LANES)).map(|_| Default::default()).collect();
        Self { netcode, lanes, scratch: Scratch::default() }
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
            for pilot in zone.seats.iter().filter(|pilot| is_in_lane(pilot.ship.player)) {
                if let Some(visitor) = visitors.get_mut(pilot.link) {
                    snapshot.send(now, (zone, pilot), visitor, &mut self.scratch, out);
                }
            }
            for pilot in zone.seats.iter_mut().filter(|pilot| is_in_lane(pilot.ship.player)) {
                pilot.inputs.arrival = None;
                pilot.told_of.clear();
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
