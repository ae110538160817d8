//! What a server remembers of the ships that it has sent one client, and the sending of the next.

use beltfire_game::{PlayerId, Tick};
use beltfire_net::{Connection, Delivery, Forecast, Receipt, Traffic};

use super::delta::Delta;
use super::priority::{self, Candidate};
use super::ships::{Item, Run};
use super::{HISTORY, Memo, Parcel, RUN_BYTES, Sample, Snapshot};
use crate::bits::Writer;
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
    /// The latest snapshots' datagrams, in a ring that has this one at `newest`.
    receipts: [Option<Receipt>; HISTORY],
    newest: usize,
    /// Bit `i` is set if the snapshot `i` before this one is awaited, and if it is known to have arrived.
    pending: u16,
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
        (self.receipts[self.newest], self.pending) = (receipt, self.pending | 1);
    }

    /// Notes that a shot was left out, so that the shooter's next state says that it is firing.
    pub(super) fn left_out(&mut self, shooters: &mut [PlayerId]) {
        shooters.sort_unstable();
        for record in self.records.iter_mut().filter(|_| !shooters.is_empty()) {
            record.has_unsent_fire |= shooters.binary_search(&record.player).is_ok();
        }
    }

    /// Sends the ships in range that fit in `room` bytes, and says whether that was all of them.
    pub(super) fn send(
        &mut self,
        (parcel, memo): (&mut Parcel<'_>, &Memo),
        room: usize,
        scratch: &mut Scratch,
    ) -> bool {
        self.age(parcel.connection);
        self.survey((parcel, memo), scratch);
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
            let item = snapshot.item(record, record.sent & self.arrived, memo);
            bits += Item::HEADER_BITS + usize::from(item.bits);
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
                run.push(item, |writer| snapshot.write_long(item, writer));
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
        self.newest = (self.newest + HISTORY - 1) % HISTORY;
        (self.pending, self.arrived) = (self.pending << 1, self.arrived << 1);
        for age in (1..(u16::BITS - self.pending.leading_zeros()) as usize)
            .filter(|age| self.pending >> age & 1 == 1)
        {
            let sent = self.receipts[(self.newest + age) % HISTORY];
            self.arrived |= u16::from(sent.is_some_and(|sent| connection.is_acknowledged(sent))) << age;
        }
        self.pending &= !self.arrived;
    }

    /// Makes a record and a candidate of each ship in range, and forgets the others.
    fn survey(&mut self, (parcel, memo): (&Parcel<'_>, &Memo), scratch: &mut Scratch) {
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
            let base = (was.sent << 1 & self.arrived).trailing_zeros() as usize;
            memo.prefetch(player, base);
            let samples = [0, base].map(|base| parcel.snapshot.history.get(base)?.1.get(player.0 as usize));
            samples.into_iter().flatten().for_each(|sample| Forecast::fetch(&sample.life));
            self.records.push(Record { sent: was.sent << 1, waited, is_at_wreck, ..was });
            candidates.push(Candidate { player, offset, waited, weight: 0.0, record });
        });
    }
}

impl Snapshot {
    /// A ship's state against the newest that the client is known to hold, of those whose bits are set in `held`.
    #[inline]
    fn item(
        &self,
        &Record { player, has_unsent_fire: is_firing, .. }: &Record,
        held: u16,
        memo: &Memo,
    ) -> Item {
        let base = held.trailing_zeros() as usize;
        let item = |bits: u32, halves| Item {
            player,
            is_firing,
            age: self.ages[base],
            base: base as u8,
            bits: bits as u8,
            halves,
        };
        if let Some([first, second]) = memo.get(player, base) {
            return item(first.width() + second.width(), Some([first, second]));
        }
        let Some(delta) = self.delta(player, base) else {
            return Item { age: 0, base: 0, ..item(Sample::WHOLE_BITS, None) };
        };
        delta.halves().inspect(|&halves| memo.set(player, base, halves));
        item(delta.bits(), delta.halves())
    }

    #[inline(always)]
    fn delta(&self, player: PlayerId, base: usize) -> Option<Delta> {
        let age = Some(self.ages[base]).filter(|&age| age > 0)?;
        self.sample(player).against(self.history[base].1.get(player.0 as usize)?, age)
    }

    #[inline(never)]
    fn write_long(&self, item: &Item, writer: &mut Writer) {
        match self.delta(item.player, item.base.into()) {
            Some(delta) => delta.write(writer),
            None => self.sample(item.player).write_whole(writer),
        }
    }
}
