//! What each client is sent. A zone is quantised once, and each client gets what is in its range and fits its budget.

mod brief;
mod budget;
mod delta;
mod feed;
mod lanes;
mod memo;
mod parcel;
mod path;
mod priority;
mod ships;
mod sightlines;

use std::collections::VecDeque;
use std::ops::Range;

use beltfire_game::{PlayerId, Tick};
use beltfire_net::{Connection, Delivery, Outbox, Time, Traffic};
use beltfire_world::Grid;
pub(super) use brief::Brief;
pub(super) use budget::Budget;
pub(super) use delta::Sample;
pub(super) use feed::Feed;
pub(super) use lanes::Lanes;
use memo::Memo;
use parcel::Parcel;
pub(super) use priority::Foes;
use serde::Serialize;
pub(super) use ships::Baselines;

use super::protocol::{News, Status};
use super::seats::Pilot;
use super::visitor::Visitor;
use super::zone::Zone;
use crate::notice::Notice;
use crate::state::Packed;
use crate::vitals::HEADER_BYTES;
use crate::{Netcode, wire};

/// The snapshots that a ship can be coded against, the newest included.
const HISTORY: usize = u16::BITS as usize;
/// A run ends once it has so many bytes, which leaves room for one more entry and the message's header.
const RUN_BYTES: usize = Connection::MAX_MESSAGE - 160;

/// Something encoded, and what it is about.
#[derive(Clone, Debug)]
struct Encoded<T> {
    bytes: Range<usize>,
    about: T,
}

/// The latest tick of one zone, ready to send, and the ships of the ticks before, which a lane's clients share.
#[derive(Debug, Default)]
struct Snapshot {
    tick: Tick,
    netcode: Netcode,
    /// Newest first, and each by player.
    history: VecDeque<(Tick, Vec<Sample>)>,
    ships: Grid<PlayerId>,
    /// By snapshot, as in the history: its age in ticks, or 0 if it cannot be a baseline.
    ages: [u8; HISTORY + 1],
    bytes: Vec<u8>,
    notices: Grid<Encoded<Notice>>,
    /// Each with the tick of its last change.
    points: Grid<Encoded<Tick>>,
}

/// Memory to build one client's messages in.
#[derive(Debug, Default)]
struct Scratch {
    parcel: parcel::Scratch,
    feed: feed::Scratch,
}

impl Snapshot {
    fn take(&mut self, zone: &mut Zone, notices: &mut Vec<Notice>, tick: Tick, netcode: Netcode) {
        (self.tick, self.netcode) = (tick, netcode);
        let oldest = if self.history.len() == HISTORY { self.history.pop_back() } else { None };
        let mut samples = oldest.unwrap_or_default().1;
        samples.resize(zone.seats.extent(), Sample::default());
        let ships = zone.seats.pick(|&Pilot { ref ship, lead, .. }| {
            let packed = Packed::new(ship, tick, &zone.arena.rules);
            Some((ship.body.position, ship.player, Sample { packed, life: ship.life, lead }))
        });
        self.ships.fill(ships.into_iter().map(|(position, player, sample)| {
            samples[player.0 as usize] = sample;
            (position, player)
        }));
        self.history.push_front((tick, samples));
        let age = |base| u8::try_from(tick - self.history.get(base)?.0).ok();
        self.ages = std::array::from_fn(|base| age(base).unwrap_or(0));

        let bytes = &mut self.bytes;
        bytes.clear();
        let notices = notices.drain(..);
        self.notices.fill(
            notices.map(|notice| (notice.position(), encoded(bytes, &Brief::new(&notice, tick), notice))),
        );
        let points = zone.points.0.iter();
        self.points.fill(
            points.map(|(id, point)| (point.position, encoded(bytes, &(id, point.state), point.changed))),
        );
    }

    /// Sends a pilot what it cannot do without, then shots with up to a third of its budget, then ships with the rest.
    fn send(
        &self,
        now: Time,
        (zone, pilot, memo): (&Zone, &Pilot, &Memo),
        visitor: &mut Visitor,
        scratch: &mut Scratch,
        out: &mut Outbox,
    ) {
        let Visitor { connection, epoch, budget, feed, .. } = visitor;
        let allowed = budget.allowance(now, connection, self.netcode.max_rate);
        let headers = (HEADER_BYTES as usize + 24) * allowed.div_ceil(RUN_BYTES).max(1);
        let room = allowed.saturating_sub(headers);
        let mut parcel = Parcel::new(self, zone, pilot, (connection, *epoch), &mut scratch.parcel);

        let ship = &pilot.ship;
        let status = Status {
            life: ship.life,
            health: libm::ceilf(ship.health * 64.0) as u16,
            arrival: pilot.inputs.arrival,
            lead: pilot.lead,
            shared_delay_ms: zone.shared_delay.milliseconds(&self.netcode),
        };
        parcel.post(Traffic::Upkeep, Delivery::Unreliable, News::Status(status));
        if pilot.mispredicted {
            parcel.post(Traffic::Area, Delivery::Unreliable, News::Correction(*ship));
        }
        if zone.is_lobby() {
            return feed.flushed(connection.flush(now, out));
        }
        if parcel.is_in_cavern() {
            parcel.add_bolts(now, &mut feed.bolts);
        } else if zone.arena.rules.is_belt() {
            parcel.add_objectives();
        }
        let left_out = parcel.add_notices(now, room / 3);
        budget.was_short |= !left_out.is_empty();
        feed.left_out(left_out);
        let room = room.saturating_sub(parcel.size);
        budget.was_short |= !feed.send((&mut parcel, memo), room, &mut scratch.feed);
        feed.flushed(connection.flush(now, out));
    }

    /// One more than the highest player id.
    fn seats(&self) -> usize {
        self.history[0].1.len()
    }

    fn sample(&self, player: PlayerId) -> &Sample {
        &self.history[0].1[player.0 as usize]
    }
}

fn encoded<T>(bytes: &mut Vec<u8>, value: &impl Serialize, about: T) -> Encoded<T> {
    let start = bytes.len();
    wire::append(bytes, value);
    Encoded { bytes: start..bytes.len(), about }
}
