//! A budget for what a peer sends.

use crate::Time;
use crate::overlay::stack::Core;

/// The most that can be saved up and overdrawn, in seconds of the budget. What is overdrawn waits in a queue, and a
/// debt that was forgiven would stand there for good.
const BURST: f64 = 0.25;
const DEBT: f64 = 3.0;

/// A bucket that fills at a rate, and that every byte on the wire is taken from.
#[derive(Debug)]
pub(super) struct Budget {
    /// Bytes a second, or `None` for no limit.
    rate: Option<f64>,
    bytes: f64,
    /// What has been queued since the last datagram left.
    promised: f64,
    read: (Time, u64),
}

impl Budget {
    pub(super) fn new(rate: Option<f64>) -> Self {
        Self { rate, bytes: 0.0, promised: 0.0, read: (Time::ZERO, 0) }
    }

    /// How many of `count` messages of that size on the wire can be afforded. They are then counted as queued.
    pub(super) fn afford(&mut self, core: &Core, count: usize, size: usize) -> usize {
        let Some(rate) = self.rate else { return count };
        let (then, sent) = std::mem::replace(&mut self.read, (core.now(), core.links.wire_bytes()));
        if self.read.1 != sent {
            self.promised = 0.0;
        }
        let change = rate * (self.read.0 - then).as_secs_f64() - (self.read.1 - sent) as f64;
        self.bytes = (self.bytes + change).clamp(-rate * DEBT, rate * BURST);
        let afforded = (((self.bytes - self.promised) / size as f64) as usize).min(count);
        self.promised += (afforded * size) as f64;
        afforded
    }
}
