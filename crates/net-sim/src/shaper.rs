//! One direction of an access link: a rate or a trace, behind a tail-drop queue.

use std::time::Duration;

use beltfire_net::Time;

use crate::Trace;

/// A trace, as one host has it.
#[derive(Debug)]
pub(crate) struct Playback {
    trace: Trace,
    /// The trace's time at the simulation's start.
    offset_us: u64,
    pub bytes_per_s: u64,
}

impl Playback {
    pub(crate) fn new(trace: Trace, offset: Duration) -> Self {
        let offset_us = (offset.as_micros() % trace.length().as_micros()) as u64;
        Self { offset_us, bytes_per_s: trace.bytes_per_s(), trace }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Shaper {
    /// In nanoseconds, since a small packet takes less than a microsecond on a fast link.
    busy_until_ns: u64,
    /// Of all the bytes that a trace's chances can pass, one after another, the first that no packet has or has missed.
    next_byte: u64,
}

impl Shaper {
    /// As [`pass`](Self::pass), on a trace.
    pub(crate) fn follow(
        &mut self,
        now: Time,
        bytes: u64,
        playback: &Playback,
        queue: Duration,
    ) -> Option<Time> {
        let Playback { trace, offset_us, bytes_per_s } = playback;
        let missed = trace.chances_by(now.as_micros().saturating_add(*offset_us));
        let first_byte = missed.saturating_mul(Trace::CHANCE_BYTES);
        let waiting = self.next_byte.saturating_sub(first_byte);
        if u128::from(waiting) * 1_000_000 > queue.as_micros().saturating_mul((*bytes_per_s).into()) {
            return None;
        } else if waiting + bytes == 0 {
            return Some(now);
        }
        self.next_byte = first_byte.saturating_add(waiting + bytes);
        let micros = trace.micros_of((self.next_byte - 1) / Trace::CHANCE_BYTES).saturating_sub(*offset_us);
        // Should a rate take the trace's place, it starts behind what is queued.
        self.busy_until_ns = micros.saturating_mul(1_000);
        Some(now.max(Time::from_micros(micros)))
    }

    /// When a packet offered now has passed, or `None` if it is dropped.
    #[inline]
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
            if start_ns == now_ns {
                return Some(now);
            }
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
