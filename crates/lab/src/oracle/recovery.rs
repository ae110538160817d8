//! How long views take to be as good again as they were before a fault.

use std::time::Duration;

use beltfire_net::Time;

use crate::spread::{Ratio, rounded};

/// "Before" is pooled over this long, and "again" must hold pooled over the shorter time.
const BEFORE: Duration = Duration::from_secs(5);
const AGAIN: Duration = Duration::from_secs(1);
const TOLERANCE: f64 = 0.01;

/// Recall and precision at each instant that was sampled.
#[derive(Debug, Default)]
pub(crate) struct Recovery(pub(super) Vec<(Time, [Ratio; 2])>);

impl Recovery {
    /// For each fault's beginning and end, in order: the seconds from its end, or `None` if the views had not
    /// recovered when the run ended. A fault that strikes before the last is over is held to the same standard.
    pub(crate) fn seconds(&self, faults: impl Iterator<Item = (Time, Time)>) -> Vec<Option<f64>> {
        let (mut trouble_began, mut trouble_ended) = (Time::ZERO, Time::ZERO);
        let recover = |(began, ended): (Time, Time)| {
            if began >= trouble_ended {
                trouble_began = began;
            }
            let recovered = self.recovered(trouble_began, ended);
            trouble_ended = trouble_ended.max(recovered.unwrap_or(Time::MAX));
            recovered.map(|at| rounded((at - ended).as_secs_f64()))
        };
        faults.map(recover).collect()
    }

    fn recovered(&self, began: Time, ended: Time) -> Option<Time> {
        let before = self.pooled(began - BEFORE, began);
        let is_good = |from: Time, to: Time| {
            self.pooled(from, to).into_iter().zip(before).all(|(now, before)| now >= before - TOLERANCE)
        };
        let mut after = self.0.iter().map(|&(at, _)| at).filter(|&at| at >= ended).enumerate();
        let (index, at) =
            after.find(|&(_, at)| is_good(at, at + Duration::from_micros(1)) && is_good(at, at + AGAIN))?;
        Some(if index == 0 { ended } else { at })
    }

    /// With nothing to know, nothing is unknown.
    fn pooled(&self, from: Time, to: Time) -> [f64; 2] {
        let index = |time| self.0.partition_point(|&(at, _)| at < time);
        [0, 1].map(|kind| {
            let mut sum = Ratio::default();
            self.0[index(from)..index(to)].iter().for_each(|(_, ratios)| sum += ratios[kind]);
            sum.value().unwrap_or(1.0)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The recoveries from faults at these seconds, given recall and precision in percent at each tenth of one.
    fn recoveries(faults: &[u64], percent: fn(u64) -> [u64; 2]) -> Vec<Option<f64>> {
        let sample =
            |tenth| (Time::from_millis(100 * tenth), percent(tenth).map(|part| Ratio { part, whole: 100 }));
        Recovery((0..200).map(sample).collect())
            .seconds(faults.iter().map(|&at| (Time::from_secs(at), Time::from_secs(at))))
    }

    fn seconds(percent: fn(u64) -> [u64; 2]) -> Option<f64> {
        recoveries(&[10], percent)[0]
    }

    #[test]
    fn a_fault_amid_another_must_get_back_to_before_both() {
        let percent = |t| [if (50..150).contains(&t) { 50 } else { 90 }, 90];
        assert_eq!(recoveries(&[5, 12], percent), [Some(10.0), Some(3.0)]);
    }

    #[test]
    fn both_must_be_back_and_stay_back() {
        assert_eq!(seconds(|_| [90, 90]), Some(0.0));
        assert_eq!(
            seconds(|t| [
                if (100..115).contains(&t) { 50 } else { 90 },
                if (100..132).contains(&t) { 88 } else { 90 }
            ]),
            Some(3.2)
        );
        assert_eq!(seconds(|t| [if (100..140).contains(&t) && t != 110 { 50 } else { 90 }, 90]), Some(4.0));
        assert_eq!(seconds(|t| [90, if t < 100 { 90 } else { 88 }]), None);
    }
}
