//! How long ticks take.

use std::time::Duration;

use hdrhistogram::Histogram;

use super::metrics::Metrics;
use crate::admin::Spread;

const LONGEST_MICROS: u64 = 60_000_000;

pub(super) struct Ticks(Histogram<u64>);

impl Ticks {
    pub(super) fn new() -> Self {
        Self(Histogram::new_with_max(LONGEST_MICROS, 3).expect("the bounds are valid"))
    }

    /// Ticks that were run together, to catch up, count as one that took as long as them all.
    pub(super) fn record(&mut self, work: Duration, ticks: i64, metrics: &Metrics) {
        self.0.saturating_record(work.as_micros() as u64);
        metrics.tick.0.observe(work.as_secs_f64());
        metrics.late_ticks.inc_by(ticks as u64 - 1);
    }

    pub(super) fn spread_ms(&self) -> Spread {
        let [p50, p95, p99, max] =
            [0.5, 0.95, 0.99, 1.0].map(|share| self.0.value_at_quantile(share) as f64 / 1e3);
        Spread { mean: self.0.mean().round() / 1e3, p50, p95, p99, max }
    }
}
