//! Fills datagrams with frames, straight into the outbox.

use super::acks::{Arrivals, Departures};
use super::wire::{Frame, Header};
use crate::{Link, MAX_PAYLOAD, Outbox, Tally, Time, Traffic};

pub(super) struct Packer<'a> {
    pub now: Time,
    pub link: Link,
    pub out: &'a mut Outbox,
    pub arrivals: &'a mut Arrivals,
    pub departures: &'a mut Departures,
    /// Where the datagram being written starts in the outbox, and what it holds so far.
    pub open: Option<(usize, Tally)>,
}

impl Packer<'_> {
    /// Adds a frame, in a new datagram if need be, and returns that datagram's sequence number.
    pub(super) fn push(&mut self, frame: Frame<'_>, traffic: Traffic) -> u64 {
        let size = Frame::size(frame.kind, frame.bytes.len());
        if self.open.is_none_or(|(start, _)| self.out.buffer().len() - start + size > MAX_PAYLOAD) {
            self.start();
        }
        frame.write(self.out.buffer());
        if let Some((_, tally)) = &mut self.open {
            tally[traffic] += size as u64;
        }
        self.departures.newest
    }

    pub(super) fn start(&mut self) {
        self.finish();
        self.open = Some((self.out.buffer().len(), Tally::default()));
        let sequence = self.departures.next(self.now) as u16;
        Header { sequence, ack: self.arrivals.take_ack(self.now) }.write(self.out.buffer());
    }

    pub(super) fn finish(&mut self) {
        if let Some((start, tally)) = self.open.take() {
            self.out.send_written(self.link, start, tally);
        }
    }
}
