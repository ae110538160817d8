//! How many streams of updates a peer's uplink can carry.

use crate::Time;
use crate::overlay::stack::Core;

/// The share of the uplink that is planned for.
const HEADROOM: f64 = 0.85;
/// The time over which rates are averaged, in seconds.
const SMOOTHING: f64 = 1.5;

/// Bytes on the wire.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Use {
    /// Sent in streams, this peer's own and forwarded.
    pub streams: f64,
    /// What one stream of its own costs.
    pub one_stream: f64,
    all: f64,
}

#[derive(Debug, Default)]
pub(super) struct Uplink {
    capacity: Option<f64>,
    /// Since the last tick, and a second.
    pub counted: Use,
    rates: Use,
    read: Option<(Time, u64)>,
}

impl Uplink {
    pub(super) fn new(capacity: Option<u64>) -> Self {
        Self { capacity: capacity.map(|bytes| bytes as f64 * HEADROOM), ..Self::default() }
    }

    pub(super) fn tick(&mut self, core: &Core) {
        let Some((then, sent)) = self.read.replace((core.now(), core.links.wire_bytes())) else { return };
        let counted =
            Use { all: (core.links.wire_bytes() - sent) as f64, ..std::mem::take(&mut self.counted) };
        let seconds = (core.now() - then).as_secs_f64().max(1e-3);
        let follow =
            |rate: &mut f64, bytes: f64| *rate += (bytes / seconds - *rate) * (seconds / SMOOTHING).min(1.0);
        follow(&mut self.rates.streams, counted.streams);
        follow(&mut self.rates.one_stream, counted.one_stream);
        follow(&mut self.rates.all, counted.all);
    }

    /// The bytes a second that other traffic leaves for streams, if the uplink is known.
    pub(super) fn for_streams(&self) -> Option<f64> {
        self.capacity.map(|capacity| (capacity - (self.rates.all - self.rates.streams).max(0.0)).max(0.0))
    }

    pub(super) fn one_stream(&self) -> f64 {
        self.rates.one_stream.max(1.0)
    }

    /// Whether half of the uplink is idle.
    pub(super) fn has_spare(&self) -> bool {
        self.capacity.is_some_and(|capacity| self.rates.all < capacity / 2.0)
    }
}
