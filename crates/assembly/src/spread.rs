//! Accumulators. All count in integers, so no result depends on the order of addition.

use std::ops::AddAssign;

use hdrhistogram::Histogram;
use serde::Serialize;

/// Values are counted in thousandths.
const SCALE: f64 = 1e3;

/// To six decimals, which is more than any result means.
pub fn rounded(value: f64) -> f64 {
    (value * 1e6).round() / 1e6
}

/// A part of a whole; also a sum and a count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ratio {
    /// The part, or the sum.
    pub part: u64,
    /// The whole, or the count.
    pub whole: u64,
}

impl Ratio {
    /// Adds one to the whole, and perhaps to the part.
    pub fn count(&mut self, is_part: bool) {
        *self += Self { part: is_part.into(), whole: 1 };
    }

    /// `None` when there was nothing to count.
    pub fn value(self) -> Option<f64> {
        (self.whole > 0).then(|| rounded(self.part as f64 / self.whole as f64))
    }

    /// What was counted after `earlier`.
    pub fn since(self, earlier: Self) -> Self {
        Self { part: self.part - earlier.part, whole: self.whole - earlier.whole }
    }
}

impl AddAssign for Ratio {
    fn add_assign(&mut self, other: Self) {
        (self.part, self.whole) = (self.part.saturating_add(other.part), self.whole + other.whole);
    }
}

/// Many measurements of one quantity. The mean and the greatest are exact, and percentiles good to three digits.
#[derive(Clone, Debug)]
pub struct Samples {
    histogram: Histogram<u64>,
    /// The sum over the count, both in thousandths.
    pub mean: Ratio,
    range: (u64, u64),
}

impl Default for Samples {
    fn default() -> Self {
        let histogram = Histogram::new(3).expect("three digits are within the library's five");
        Self { histogram, mean: Ratio::default(), range: (u64::MAX, 0) }
    }
}

impl Samples {
    /// Adds a measurement. One below zero counts as zero.
    pub fn add(&mut self, value: f64) {
        self.add_times(value, 1);
    }

    /// Adds a measurement that weighs as much as `times` others.
    pub fn add_times(&mut self, value: f64, times: u64) {
        let units = ((value * SCALE + 0.5) as u64).min(1 << 50);
        self.histogram.record_n(units, times).expect("the histogram grows to fit");
        self.mean += Ratio { part: units.saturating_mul(times), whole: SCALE as u64 * times };
        self.range = (self.range.0.min(units), self.range.1.max(units));
    }

    /// How many measurements there are.
    pub fn count(&self) -> u64 {
        self.histogram.len()
    }

    /// How the measurements are distributed.
    pub fn spread(&self) -> Spread {
        let [p50, p95, p99, max] = [0.5, 0.95, 0.99, 1.0].map(|share| self.quantile(share));
        Spread { mean: self.mean.value(), p50, p95, p99, max }
    }

    /// The value that a share of the measurements are at or below. The least and the greatest are exact.
    pub fn quantile(&self, share: f64) -> Option<f64> {
        let units = match share {
            ..=0.0 => 0,
            1.0.. => u64::MAX,
            _ => self.histogram.median_equivalent(self.histogram.value_at_quantile(share)),
        };
        (!self.histogram.is_empty()).then(|| units.clamp(self.range.0, self.range.1) as f64 / SCALE)
    }
}

impl FromIterator<f64> for Samples {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut samples = Self::default();
        values.into_iter().for_each(|value| samples.add(value));
        samples
    }
}

/// How a quantity is distributed. With no measurements, every field is null.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "each name says it")]
pub struct Spread {
    pub mean: Option<f64>,
    pub p50: Option<f64>,
    pub p95: Option<f64>,
    pub p99: Option<f64>,
    pub max: Option<f64>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spread_of_one_to_a_hundred() {
        let Spread { mean, p50, p95, p99, max } = (1..=100).map(f64::from).collect::<Samples>().spread();
        assert_eq!((mean, max), (Some(50.5), Some(100.0)));
        for (found, expected) in [(p50, 50.0), (p95, 95.0), (p99, 99.0)] {
            assert!((found.unwrap() - expected).abs() < 0.05, "{found:?}");
        }
    }

    #[test]
    fn a_constant_is_exact_and_nothing_is_null() {
        assert_eq!([80.0; 9].into_iter().collect::<Samples>().spread().p95, Some(80.0));
        assert_eq!(
            Samples::default().spread(),
            Spread { mean: None, p50: None, p95: None, p99: None, max: None }
        );
    }
}
