//! A shard's future: timers and packets in flight, in one total order.

use beltfire_net::Time;

use crate::HostId;
use crate::agenda::Agenda;
use crate::packet::{Envelope, Packet};

/// The order of the fields is the order of events. No two packets agree on the first four, so the order does
/// not depend on how hosts are spread over shards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry {
    pub time: Time,
    pub receiver: HostId,
    sender: HostId,
    sequence: u64,
    pub what: What,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum What {
    Timer,
    /// The packet in that slot reaches the receiver's downlink.
    Arrival(u32),
    /// It has come through the downlink.
    Delivery(u32),
}

#[derive(Debug, Default)]
pub(crate) struct Queue {
    agenda: Agenda,
    /// Slots keep their buffers when they are freed, so a steady load allocates nothing.
    slots: Vec<(Packet, Vec<u8>)>,
    free: Vec<u32>,
}

impl Queue {
    pub(crate) fn next_time(&self) -> Option<Time> {
        self.agenda.next_time()
    }

    pub(crate) fn pop_through(&mut self, last: Time) -> Option<Entry> {
        self.agenda.pop_through(last)
    }

    pub(crate) fn set_timer(&mut self, time: Time, host: HostId) {
        self.agenda.push(Entry { time, receiver: host, sender: host, sequence: 0, what: What::Timer });
    }

    pub(crate) fn insert(&mut self, envelope: &Envelope, payload: &[u8]) {
        let &Envelope { arrival, to, sequence, packet } = envelope;
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push((packet, Vec::new()));
            self.slots.len() as u32 - 1
        });
        let (stored, bytes) = &mut self.slots[slot as usize];
        *stored = packet;
        bytes.clear();
        bytes.extend_from_slice(payload);
        let what = What::Arrival(slot);
        self.agenda.push(Entry { time: arrival, receiver: to, sender: packet.from, sequence, what });
    }

    pub(crate) fn postpone(&mut self, entry: Entry, time: Time, what: What) {
        self.agenda.push(Entry { time, what, ..entry });
    }

    pub(crate) fn packet(&self, slot: u32) -> (&Packet, &[u8]) {
        let (packet, bytes) = &self.slots[slot as usize];
        (packet, bytes)
    }

    pub(crate) fn release(&mut self, slot: u32) {
        self.free.push(slot);
    }
}
