//! One direction of an access link: a rate behind a tail-drop queue.

use std::time::Duration;

use beltfire_net::Time;

#[derive(Debug, Default)]
pub(crate) struct Shaper {
    /// In nanoseconds, since a small packet takes less than a microsecond on a fast link.
    busy_until_ns: u64,
}

impl Shaper {
    /// When a packet offered now has passed, or `None` if it is dropped.
    pub(crate) fn pass(
        &mut self,
        now: Time,
        bytes: u64,
        bytes_per_s: Option<u64>,
        queue: Duration,
    ) -> Option<Time> {
        let now_ns = now.as_micros().saturating_mul(1_000);
        let start_ns = self.busy_until_ns.max(now_ns);
        let Some(bytes_per_s) = bytes_per_s else {
            // A limit may just have been lifted, and nothing overtakes what it left in the queue.
            return Some(now.max(Time::from_micros(start_ns.div_ceil(1_000))));
        };
        if bytes_per_s == 0 || u128::from(start_ns - now_ns) > queue.as_nanos() {
            return None;
        }
        self.busy_until_ns = start_ns.saturating_add(bytes * 1_000_000_000 / bytes_per_s);
        Some(now.max(Time::from_micros(self.busy_until_ns.div_ceil(1_000))))
    }
}
