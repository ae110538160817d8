//! The datagrams that wait to leave over one link.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use beltfire_net::Tally;
use bytes::Bytes;

/// Room for a snapshot of a dozen datagrams beside a full window of reliable messages.
const CAPACITY: usize = 48;
/// State that has waited this long is not worth sending.
const MAX_WAIT: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(super) struct Queue(VecDeque<(Instant, Bytes, Tally)>);

impl Queue {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn is_full(&self) -> bool {
        self.0.len() >= CAPACITY
    }

    /// Adds a datagram, and returns how many of the oldest made room for it.
    pub(super) fn push(&mut self, now: Instant, bytes: &[u8], tally: Tally) -> u64 {
        let dropped = self.is_full().then(|| self.0.pop_front());
        self.0.push_back((now, Bytes::copy_from_slice(bytes), tally));
        dropped.is_some().into()
    }

    /// Drops what has waited too long, and returns how many that was.
    pub(super) fn expire(&mut self, now: Instant) -> u64 {
        let stale = self.0.partition_point(|&(queued, ..)| queued + MAX_WAIT < now);
        self.0.drain(..stale).count() as u64
    }

    pub(super) fn pop(&mut self) -> Option<(Bytes, Tally)> {
        self.0.pop_front().map(|(_, bytes, tally)| (bytes, tally))
    }
}
