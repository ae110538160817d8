//! How long ticks take.

use std::time::Duration;

use beltfire_assembly::spread::Samples;

use super::metrics::Metrics;
use crate::admin::Spread;

#[derive(Default)]
pub(super) struct Ticks(Samples);

impl Ticks {
    /// Ticks that were run together, to catch up, count as one that took as long as them all.
    pub(super) fn record(&mut self, work: Duration, ticks: i64, metrics: &Metrics) {
        self.0.add(work.as_secs_f64() * 1e3);
        metrics.tick.0.observe(work.as_secs_f64());
        metrics.late_ticks.inc_by(ticks as u64 - 1);
    }

    pub(super) fn spread_ms(&self) -> Spread {
        let all = self.0.spread();
        let [mean, p50, p95, p99, max] =
            [all.mean, all.p50, all.p95, all.p99, all.max].map(Option::unwrap_or_default);
        Spread { mean, p50, p95, p99, max }
    }
}
