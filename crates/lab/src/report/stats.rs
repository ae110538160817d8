//! Intervals and tests. The seed is the unit of replication: what happens within one run is not independent.

use std::collections::BTreeMap;

use statrs::distribution::{ContinuousCDF, StudentsT};

use super::unit::Unit;

/// The chance of a false claim that is allowed, for each figure.
pub(super) const ALPHA: f64 = 0.05;

/// A figure's value for each seed that has one.
pub(super) type Sample = BTreeMap<u64, f64>;

/// A mean, with its 95% interval if it is of two values or more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Estimate {
    pub(super) n: usize,
    pub(super) mean: f64,
    pub(super) interval: Option<[f64; 2]>,
}

/// The mean and its standard error.
fn moments(values: &[f64]) -> (f64, f64) {
    let (n, mean) = (values.len() as f64, values.iter().sum::<f64>() / values.len() as f64);
    let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
    let error = (squares / (n - 1.0) / n).sqrt();
    // Equal values leave only the rounding of their sum.
    (mean, if error > 1e-10 * mean.abs() { error } else { 0.0 })
}

fn student(n: usize) -> Option<StudentsT> {
    StudentsT::new(0.0, 1.0, n as f64 - 1.0).ok()
}

impl Estimate {
    /// Student's t interval.
    pub(super) fn new(values: &[f64]) -> Option<Self> {
        let (n, (mean, error)) = (values.len(), moments(values));
        let half =
            student(n).map(|t| if error > 0.0 { t.inverse_cdf(1.0 - ALPHA / 2.0) * error } else { 0.0 });
        (n > 0).then_some(Self { n, mean, interval: half.map(|half| [mean - half, mean + half]) })
    }

    /// The same, cut off where a figure of this unit cannot go.
    pub(super) fn bounded(values: &[f64], unit: Unit) -> Option<Self> {
        let mut estimate = Self::new(values)?;
        if let Some([low, high]) = &mut estimate.interval {
            *low = if unit == Unit::Signed || estimate.mean < 0.0 { *low } else { low.max(0.0) };
            *high = if unit == Unit::Share { high.min(estimate.mean.max(1.0)) } else { *high };
        }
        Some(estimate)
    }

    pub(super) fn of(sample: &Sample, unit: Unit) -> Option<Self> {
        Self::bounded(&sample.values().copied().collect::<Vec<_>>(), unit)
    }
}

/// How one sample differs from another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Difference {
    pub(super) pair: [usize; 2],
    /// Of the first less the second.
    pub(super) estimate: Estimate,
    pub(super) p: f64,
    /// Corrected for the other pairs.
    pub(super) p_holm: f64,
}

impl Difference {
    pub(super) fn is_clear(&self) -> bool {
        self.p_holm < ALPHA
    }
}

/// A two-sided paired t test of each two samples that share two seeds or more.
pub(super) fn differences(samples: &[Sample]) -> Vec<Difference> {
    let pairs = (0..samples.len()).flat_map(|a| (a + 1..samples.len()).map(move |b| [a, b]));
    let test = |pair @ [a, b]: [usize; 2]| {
        let gaps: Vec<_> =
            samples[a].iter().filter_map(|(seed, value)| Some(value - samples[b].get(seed)?)).collect();
        let (t, estimate, (mean, error)) = (student(gaps.len())?, Estimate::new(&gaps)?, moments(&gaps));
        let p = match error {
            0.0 if mean == 0.0 => 1.0,
            // The t test would be certain, even of two seeds. The sign test is as certain as the seeds allow.
            0.0 => libm::exp2(1.0 - gaps.len() as f64),
            _ => 2.0 * t.sf(mean.abs() / error),
        };
        Some(Difference { pair, estimate, p, p_holm: p })
    };
    let mut all: Vec<_> = pairs.filter_map(test).collect();
    let corrected = holm(&all.iter().map(|difference| difference.p).collect::<Vec<_>>());
    all.iter_mut().zip(corrected).for_each(|(difference, p)| difference.p_holm = p);
    all
}

/// Holm's step-down correction.
fn holm(all: &[f64]) -> Vec<f64> {
    let mut order: Vec<_> = (0..all.len()).collect();
    order.sort_by(|&a, &b| all[a].total_cmp(&all[b]));
    let (mut corrected, mut floor) = (all.to_vec(), 0.0_f64);
    for (rank, index) in order.into_iter().enumerate() {
        floor = floor.max(all[index] * (all.len() - rank) as f64).min(1.0);
        corrected[index] = floor;
    }
    corrected
}

/// Expected values are from SciPy: `t.interval`, `ttest_rel` and `binomtest`.
#[cfg(test)]
mod tests {
    use super::*;

    const A: [f64; 5] = [12.1, 11.4, 13.0, 12.6, 11.9];
    const B: [f64; 5] = [12.9, 11.9, 13.4, 13.6, 12.1];

    fn sample(first_seed: u64, values: &[f64]) -> Sample {
        (first_seed..).zip(values.iter().copied()).collect()
    }

    #[track_caller]
    fn assert_near(found: &[f64], expected: &[f64]) {
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-7), "{found:?}");
    }

    #[test]
    fn intervals_are_student_s() {
        assert_near(&Estimate::new(&A).unwrap().interval.unwrap(), &[11.42956775, 12.97043225]);
        assert_near(&Estimate::new(&[3.0, 5.0]).unwrap().interval.unwrap(), &[-8.70620474, 16.70620474]);
        assert_near(
            &Estimate::bounded(&[0.999, 1.0, 0.99], Unit::Share).unwrap().interval.unwrap(),
            &[0.98265177, 1.0],
        );
        assert_eq!(Estimate::bounded(&[3.0, 5.0], Unit::Rate).unwrap().interval.unwrap()[0], 0.0);
        assert!(Estimate::bounded(&[3.0, 5.0], Unit::Signed).unwrap().interval.unwrap()[0] < 0.0);
    }

    #[test]
    fn one_value_has_no_interval_and_no_test() {
        assert_eq!(Estimate::new(&[4.0]), Some(Estimate { n: 1, mean: 4.0, interval: None }));
        assert_eq!(Estimate::new(&[]), None);
        assert!(differences(&[sample(1, &[1.0]), sample(1, &[90.0])]).is_empty());
    }

    #[test]
    fn differences_are_paired_by_seed() {
        let whole = differences(&[sample(1, &A), sample(1, &B)])[0];
        assert_near(&[whole.p], &[0.01533845]);
        assert_near(&whole.estimate.interval.unwrap(), &[-0.97655568, -0.18344432]);
        assert_near(&[differences(&[sample(1, &A[..4]), sample(2, &B[1..])])[0].p], &[0.07618839]);
    }

    #[test]
    fn a_difference_that_never_varies_gets_the_sign_test() {
        let p = |a: &[f64], b: &[f64]| differences(&[sample(1, a), sample(1, b)])[0].p;
        assert_eq!([p(&A, &A), p(&[0.3, 0.2], &[0.2, 0.1]), p(&[1.0; 7], &[0.0; 7])], [1.0, 0.5, 0.015625]);
    }

    #[test]
    fn holm_s_correction_keeps_the_order() {
        assert_near(&holm(&[0.01, 0.04, 0.03, 0.005]), &[0.03, 0.06, 0.06, 0.02]);
        assert_near(&holm(&[0.6, 0.7]), &[1.0, 1.0]);
    }
}
