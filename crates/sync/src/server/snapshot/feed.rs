//! What a server remembers of the ships that it has sent one client, and the sending of the next.

use beltfire_game::{PlayerId, Tick};
use beltfire_net::{Connection, Delivery, Forecast, Receipt, Traffic};

use super::priority::{self, Candidate};
use super::ships::{Item, Run};
use super::{HISTORY, Parcel, RUN_BYTES, Sample, Snapshot};
use crate::server::protocol::{News, ToClient};
use crate::server::visitor::TALK_BACKLOG;
use crate::state::Anchor;

/// However poor the link, a snapshot has room for so many ships.
const LEAST_SHIPS: usize = 3;
/// What a ship is taken to cost when counting how many fit.
const USUAL_BYTES: usize = 12;

/// One ship that is in a client's range.
#[derive(Clone, Copy, Debug, Default)]
struct Record {
    player: PlayerId,
    /// Which occupant of that seat the client has been told the name of.
    named: Option<u32>,
    /// Bit `i` is set if the ship was in the snapshot `i` before this one.
    sent: u16,
    waited: u16,
    has_unsent_fire: bool,
    is_at_wreck: bool,
}

#[derive(Debug, Default)]
pub(in crate::server) struct Feed {
    records: Vec<Record>,
    /// The snapshots that are not known to have arrived, each `i` before this one.
    pending: [Option<Receipt>; HISTORY],
    /// Bit `i` is set if that one has.
    arrived: u16,
    /// In a cavern, the bolts in flight that the client has been sent.
    pub(super) bolts: Vec<(PlayerId, Tick)>,
}

/// Memory that is used for each client in turn.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// By player: where its record would be in the client's old list. The record there says whether it is.
    places: Vec<u32>,
    old: Vec<Record>,
    candidates: Vec<Candidate>,
    items: Vec<Item>,
    /// For each item: whether it is at the wreck, its player, and its place in the list, from the high bits down.
    order: Vec<u64>,
    run: Run,
}

impl Feed {
    /// Sends whole states until a later snapshot has been acknowledged.
    pub(in crate::server) fn start_over(&mut self) {
        (self.pending, self.arrived) = Default::default();
    }

    pub(super) fn prefetch(&self) {
        Forecast::fetch(&self.records[..]);
    }

    /// Notes the datagrams that the snapshot left in.
    pub(super) fn flushed(&mut self, receipt: Option<Receipt>) {
        self.pending[0] = receipt;
    }

    /// Notes that a shot was left out, so that the shooter's next state says that it is firing.
    pub(super) fn left_out(&mut self, shooters: &mut [PlayerId]) {
        shooters.sort_unstable();
        for record in self.records.iter_mut().filter(|_| !shooters.is_empty()) {
            record.has_unsent_fire |= shooters.binary_search(&record.player).is_ok();
        }
    }

    /// Sends the ships in range that fit in `room` bytes, and says whether that was all of them.
    pub(super) fn send(&mut self, parcel: &mut Parcel<'_>, room: usize, scratch: &mut Scratch) -> bool {
        self.age(parcel.connection);
        self.survey(parcel, scratch);
        let Scratch { candidates, items, order, run, .. } = scratch;
        let (Parcel { snapshot, zone, pilot, .. }, in_range) = (&*parcel, candidates.len());
        let (snapshot, zone) = (*snapshot, *zone);
        if in_range * (Sample::WHOLE_BITS as usize + 12) > 8 * room {
            priority::weigh(candidates, pilot, snapshot.tick, &zone.arena.rules);
            priority::choose(candidates, (room / USUAL_BYTES).max(LEAST_SHIPS), snapshot.netcode.send_rate);
        }
        items.clear();
        order.clear();
        let mut bits = 0;
        for candidate in candidates.iter() {
            let record = &mut self.records[candidate.record as usize];
            let item = snapshot.item(record.player, record.sent & self.arrived, record.has_unsent_fire);
            bits += item.bits() as usize;
            if bits > 8 * room && items.len() >= LEAST_SHIPS {
                break;
            }
            (record.sent, record.waited, record.has_unsent_fire) = (record.sent | 1, 0, false);
            order.push(
                u64::from(record.is_at_wreck) << 63 | u64::from(item.player.0) << 31 | items.len() as u64,
            );
            items.push(item);
            let is_known_by = zone.seats.has_names || zone.surface.is_some();
            if let Some(other) = is_known_by.then(|| zone.seats.get(record.player)).flatten()
                && record.named != Some(other.serial)
                && parcel.connection.backlog() < TALK_BACKLOG
            {
                let (epoch, player) = (parcel.epoch, record.player);
                let named = (zone.seats.has_names && other.species().is_none())
                    .then(|| ToClient::Named(epoch, player, other.name.clone()));
                let messages =
                    named.into_iter().chain(other.look.map(|look| ToClient::Looks(epoch, player, look)));
                let size: Option<usize> =
                    messages.map(|it| parcel.send(Traffic::Team, Delivery::Reliable, &it)).sum();
                (record.named, bits) = (size.map(|_| other.serial), bits + 8 * size.unwrap_or(0));
            }
        }
        order.sort_unstable();
        let mut rest =
            order.iter().map(|key| (key >> 63 == 1, &items[(key % (1 << 31)) as usize])).peekable();
        while let Some(&(is_at_wreck, _)) = rest.peek() {
            run.clear();
            while let Some((_, item)) =
                rest.next_if(|next| next.0 == is_at_wreck && run.writer.len() < RUN_BYTES)
            {
                run.push(item, || snapshot.sample(item.player));
            }
            let anchor = Anchor::near(parcel.centre(is_at_wreck));
            parcel.post(
                Traffic::Area,
                Delivery::Unreliable,
                News::Ships(anchor, run.count, run.writer.bytes()),
            );
        }
        items.len() == in_range
    }

    fn age(&mut self, connection: &Connection) {
        self.pending.rotate_right(1);
        (self.pending[0], self.arrived) = (None, self.arrived << 1);
        for (age, pending) in self.pending.iter_mut().enumerate() {
            self.arrived |=
                u16::from(pending.take_if(|sent| connection.is_acknowledged(*sent)).is_some()) << age;
        }
    }

    /// Makes a record and a candidate of each ship in range, and forgets the others.
    fn survey(&mut self, parcel: &Parcel<'_>, scratch: &mut Scratch) {
        let Scratch { places, old, candidates, .. } = scratch;
        old.clear();
        old.append(&mut self.records);
        places.resize(places.len().max(parcel.snapshot.seats()), 0);
        (0..).zip(old.iter()).for_each(|(place, record)| places[record.player.0 as usize] = place);
        candidates.clear();
        parcel.each_in_sight(&parcel.snapshot.ships, |&player, offset, is_at_wreck| {
            if player == parcel.pilot.ship.player || parcel.is_hidden(player) {
                return;
            }
            let known = old.get(places[player.0 as usize] as usize).filter(|record| record.player == player);
            // A ship that has just come into range is as due as one that has waited half a second.
            let was = known.copied().unwrap_or(Record { player, waited: 10, ..Record::default() });
            let (waited, record) = (was.waited.saturating_add(1), self.records.len() as u32);
            Forecast::fetch(parcel.snapshot.sample(player));
            let base = parcel.snapshot.history.get((was.sent << 1 & self.arrived).trailing_zeros() as usize);
            base.and_then(|(_, samples)| samples.get(player.0 as usize))
                .into_iter()
                .for_each(Forecast::fetch);
            self.records.push(Record { sent: was.sent << 1, waited, is_at_wreck, ..was });
            candidates.push(Candidate { player, offset, waited, weight: 0.0, record });
        });
    }
}

impl Snapshot {
    /// A ship's state against the newest that the client is known to hold, of those whose bits are set in `held`.
    #[inline]
    fn item(&self, player: PlayerId, held: u16, is_firing: bool) -> Item {
        let base = self.history.get(held.trailing_zeros() as usize).and_then(|(tick, samples)| {
            Some((u8::try_from(self.tick - *tick).ok()?, samples.get(player.0 as usize)?))
        });
        let Some((age, base)) = base else { return Item { player, is_firing, delta: None } };
        Item { player, is_firing, delta: self.sample(player).against(base, age).map(|delta| (age, delta)) }
    }
}
