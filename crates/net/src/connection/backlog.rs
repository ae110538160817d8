//! Frames that are kept until they are acknowledged or expire.

use std::collections::VecDeque;
use std::time::Duration;

use super::acks::Recent;
use super::packer::Packer;
use super::wire::{Frame, Kind};
use crate::{Forecast, Time, Traffic};

/// How far a frame's id may run ahead of the oldest unsettled one. It bounds what the receiver remembers.
pub(super) const WINDOW: usize = 1_024;
/// How far reliable bytes may run ahead of the oldest unsettled one: about what one acknowledgement covers.
pub(super) const RELIABLE_WINDOW_BYTES: usize = 32 * 1_024;
/// The least time between a deadline frame and its spare copy, so that they don't share one fate.
const SPARE_COPY_GAP: Duration = Duration::from_millis(10);
const MAX_BACKOFF: Duration = Duration::from_secs(1);

#[derive(Debug)]
struct Entry {
    kind: Kind,
    traffic: Traffic,
    length: u16,
    sends: u8,
    settled: bool,
    /// The datagrams that carried it.
    carriers: Recent,
    due: Time,
    expires: Time,
}

impl Entry {
    fn is_due(&self, now: Time) -> bool {
        !self.settled && self.due <= now && now <= self.expires
    }
}

/// A queue of frames with consecutive ids, whose bytes lie end to end in one buffer.
#[derive(Debug)]
pub(super) struct Backlog {
    entries: VecDeque<Entry>,
    pub first_id: u16,
    bytes: Vec<u8>,
    /// Where the first entry starts in `bytes`.
    start: usize,
    window_bytes: usize,
    /// When the first frame that a flush has already seen is due.
    pub next_due: Time,
}

impl Backlog {
    pub(super) fn new(window_bytes: usize, first_id: u16) -> Self {
        Self {
            entries: VecDeque::new(),
            first_id,
            bytes: Vec::new(),
            start: 0,
            window_bytes,
            next_due: Time::MAX,
        }
    }

    #[inline]
    pub(super) fn prefetch(&self) {
        let (front, back) = self.entries.as_slices();
        [front, back].into_iter().for_each(|entries| Forecast::fetch(&entries[..entries.len().min(8)]));
    }

    /// Gives its memory up, if it is empty.
    pub(super) fn trim(&mut self) {
        if self.entries.is_empty() {
            (self.entries, self.bytes, self.start) = Default::default();
        }
    }

    pub(super) fn frames(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes.len() - self.start
    }

    pub(super) fn push(&mut self, kind: Kind, traffic: Traffic, bytes: &[u8], expires: Time) {
        self.bytes.extend_from_slice(bytes);
        self.entries.push_back(Entry {
            kind,
            traffic,
            length: bytes.len() as u16,
            sends: 0,
            settled: false,
            carriers: Recent::default(),
            due: Time::ZERO,
            expires,
        });
    }

    /// The entries that may be in flight.
    fn window(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().take(WINDOW).scan(0, |bytes, entry| {
            *bytes += usize::from(entry.length);
            (*bytes <= self.window_bytes).then_some(entry)
        })
    }

    /// The bytes that a flush would write now.
    pub(super) fn due_bytes(&self, now: Time) -> usize {
        if self.entries.is_empty() {
            return 0;
        }
        let due = self.window().filter(|entry| entry.is_due(now));
        due.map(|entry| Frame::size(entry.kind, entry.length.into())).sum()
    }

    #[inline]
    pub(super) fn write_due(&mut self, packer: &mut Packer<'_>) {
        if !self.entries.is_empty() {
            self.write(packer);
        }
    }

    fn write(&mut self, packer: &mut Packer<'_>) {
        let now = packer.now;
        self.drop_settled(now);
        let timeout = packer.departures.timeout();
        let window = self.window().count();
        let mut rest = &self.bytes[self.start..];
        self.next_due = Time::MAX;
        for (index, entry) in self.entries.iter_mut().take(window).enumerate() {
            let bytes;
            (bytes, rest) = rest.split_at(entry.length.into());
            if entry.is_due(now) {
                let frame = Frame { kind: entry.kind, id: self.first_id.wrapping_add(index as u16), bytes };
                entry.carriers.add(Recent::one(packer.push(frame, entry.traffic)));
                entry.sends = entry.sends.saturating_add(1);
                entry.due = now
                    + match (entry.kind, entry.sends) {
                        (Kind::Deadline, 1) => SPARE_COPY_GAP,
                        (_, ..=2) => timeout,
                        (_, sends) => (timeout * u32::from(sends - 1)).min(MAX_BACKOFF.max(timeout)),
                    };
            }
            if !entry.settled && entry.due <= entry.expires && now <= entry.expires {
                self.next_due = self.next_due.min(entry.due);
            }
        }
    }

    #[inline]
    pub(super) fn acknowledge(&mut self, now: Time, acknowledged: &Recent) {
        if !self.entries.is_empty() {
            self.settle(now, acknowledged);
        }
    }

    fn settle(&mut self, now: Time, acknowledged: &Recent) {
        let was_held_back = self.window().count() < self.entries.len();
        self.next_due = Time::MAX;
        for entry in self.entries.iter_mut().take(WINDOW).filter(|entry| entry.sends > 0 && !entry.settled) {
            entry.settled = entry.carriers.intersects(acknowledged);
            if acknowledged.newest > entry.carriers.newest {
                // A later datagram got through, so there is no point in waiting for the timeout.
                entry.due = entry.due.min(now);
            }
            if !entry.settled && entry.due <= entry.expires && now <= entry.expires {
                self.next_due = self.next_due.min(entry.due);
            }
        }
        self.drop_settled(now);
        if was_held_back {
            let window = self.window().count();
            for entry in self.entries.iter_mut().take(window).filter(|entry| entry.sends == 0) {
                entry.due = now;
            }
        }
        let unsent = self.window().filter(|entry| entry.sends == 0 && entry.due > Time::ZERO);
        self.next_due = unsent.fold(self.next_due, |due, entry| due.min(entry.due));
    }

    fn drop_settled(&mut self, now: Time) {
        while let Some(entry) = self.entries.pop_front_if(|entry| entry.settled || entry.expires < now) {
            self.start += usize::from(entry.length);
            self.first_id = self.first_id.wrapping_add(1);
        }
        if self.start >= self.bytes() {
            self.bytes.drain(..self.start);
            self.start = 0;
        }
        if self.entries.is_empty() {
            self.next_due = Time::MAX;
        }
    }
}
