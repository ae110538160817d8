//! Turns arriving frames into messages: each once, and the reliable ones whole and in order.

use std::collections::BTreeMap;

use super::backlog::{RELIABLE_WINDOW_BYTES, WINDOW};
use super::wire::{self, Frame, Kind};
use super::{Connection, Malformed};
use crate::Forecast;

/// Memory for the messages of one datagram. A node keeps one and lends it to all its connections.
#[derive(Debug, Default)]
pub struct Inbox {
    bytes: Vec<u8>,
    lengths: Vec<usize>,
}

impl Inbox {
    pub(super) fn clear(&mut self) {
        self.bytes.clear();
        self.lengths.clear();
    }

    pub(super) fn push(&mut self, message: &[u8]) {
        self.bytes.extend_from_slice(message);
        self.lengths.push(message.len());
    }

    pub(crate) fn prefetch(&self) {
        Forecast::fetch_end(&self.bytes[..0]);
        Forecast::fetch_end(&self.lengths[..0]);
    }

    pub(super) fn messages(&self) -> Messages<'_> {
        Messages { bytes: &self.bytes, lengths: self.lengths.iter() }
    }
}

/// The messages that a datagram brought.
#[derive(Clone, Debug)]
pub struct Messages<'a> {
    bytes: &'a [u8],
    lengths: std::slice::Iter<'a, usize>,
}

impl<'a> Iterator for Messages<'a> {
    type Item = &'a [u8];

    #[inline]
    fn next(&mut self) -> Option<&'a [u8]> {
        self.bytes.split_off(..*self.lengths.next()?)
    }
}

/// Remembers which deadline frames have been delivered.
#[derive(Debug, Default)]
pub(super) struct Deduplicator {
    /// One more than the highest id seen.
    end: u64,
    /// A ring with a bit for each of the ids just before `end` that has not come, while there is one.
    missing: Option<Box<[u64; WINDOW / 64]>>,
}

impl Deduplicator {
    pub(super) fn is_new(&mut self, low: u16, in_newest_datagram: bool) -> bool {
        let oldest = self.end.saturating_sub(WINDOW as u64);
        // The sender's window only moves forward, however many frames expired during an outage.
        let id = if in_newest_datagram {
            wire::expand(low, 16, oldest)
        } else {
            wire::expand_near(low, 16, self.end)
        };
        if id < oldest {
            return false;
        }
        if self.missing.is_none() && id <= self.end {
            let is_new = id == self.end;
            self.end += u64::from(is_new);
            return is_new;
        }
        let missing = self.missing.get_or_insert_default();
        for fresh in (self.end..=id).take(WINDOW) {
            let (word, bit) = Self::place(fresh);
            missing[word] |= bit;
        }
        self.end = self.end.max(id + 1);
        let (word, bit) = Self::place(id);
        let is_new = missing[word] & bit != 0;
        missing[word] &= !bit;
        self.missing.take_if(|missing| **missing == [0; WINDOW / 64]);
        is_new
    }

    fn place(id: u64) -> (usize, u64) {
        ((id % WINDOW as u64 / 64) as usize, 1 << (id % 64))
    }
}

/// Puts reliable frames in order and joins the parts of long messages.
#[derive(Debug, Default)]
pub(super) struct Reassembler {
    waiting: Option<Box<Waiting>>,
}

/// Frames that came early, and the first parts of a message. Their ids do not wrap.
#[derive(Debug, Default)]
struct Waiting {
    next: u64,
    early: BTreeMap<u64, (Kind, Vec<u8>)>,
    early_bytes: usize,
    partial: Vec<u8>,
}

impl Reassembler {
    /// `next` is the id of the frame that is due.
    pub(super) fn accept(
        &mut self,
        next: &mut u16,
        frame: Frame<'_>,
        inbox: &mut Inbox,
    ) -> Result<(), Malformed> {
        // Frames are at most a window ahead, so everything further on is a late copy.
        let ahead = frame.id.wrapping_sub(*next);
        if usize::from(ahead) >= WINDOW {
            return Ok(());
        } else if ahead == 0 && frame.kind == Kind::Reliable && self.waiting.is_none() {
            *next = next.wrapping_add(1);
            inbox.push(frame.bytes);
            return Ok(());
        }
        let waiting = self
            .waiting
            .get_or_insert_with(|| Box::new(Waiting { next: (*next).into(), ..Waiting::default() }));
        let outcome = waiting.accept(ahead, frame, inbox);
        *next = waiting.next as u16;
        self.waiting.take_if(|waiting| waiting.early.is_empty() && waiting.partial.is_empty());
        outcome
    }
}

impl Waiting {
    fn accept(&mut self, ahead: u16, frame: Frame<'_>, inbox: &mut Inbox) -> Result<(), Malformed> {
        let id = self.next + u64::from(ahead);
        if self.early.contains_key(&id) {
            return Ok(());
        }
        if ahead > 0 {
            if self.early_bytes + frame.bytes.len() > RELIABLE_WINDOW_BYTES {
                return Err(Malformed::OverLimit);
            }
            self.early_bytes += frame.bytes.len();
            self.early.insert(id, (frame.kind, frame.bytes.to_vec()));
            return Ok(());
        }
        self.append(frame.kind, frame.bytes, inbox)?;
        while let Some((kind, bytes)) = self.early.remove(&self.next) {
            self.early_bytes -= bytes.len();
            self.append(kind, &bytes, inbox)?;
        }
        Ok(())
    }

    fn append(&mut self, kind: Kind, bytes: &[u8], inbox: &mut Inbox) -> Result<(), Malformed> {
        if self.partial.len() + bytes.len() > Connection::MAX_RELIABLE_MESSAGE {
            return Err(Malformed::OverLimit);
        }
        self.next += 1;
        if kind == Kind::Reliable && self.partial.is_empty() {
            inbox.push(bytes);
            return Ok(());
        }
        self.partial.extend_from_slice(bytes);
        if kind == Kind::Reliable {
            inbox.push(&std::mem::take(&mut self.partial));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_is_new_once_in_any_order_and_a_filled_gap_is_forgotten() {
        let mut ids = Deduplicator::default();
        assert_eq!(
            [0, 1, 1, 4, 3, 3, 0].map(|id| ids.is_new(id, false)),
            [true, true, false, true, true, false, false]
        );
        assert!(ids.missing.is_some() && ids.is_new(2, false) && ids.missing.is_none());
        assert_eq!([2, 4, 5, 5].map(|id| ids.is_new(id, false)), [false, false, true, false]);
    }
}
