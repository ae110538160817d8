//! The order of the networks.

use crate::report::stats::{self, Difference, Estimate, Sample};
use crate::report::study::data::{Data, Run};

pub(super) const RECALL: (&str, f64) = ("quality.recall", 0.95);
pub(super) const PRECISION: (&str, f64) = ("quality.precision", 0.97);
pub(super) const TARGET_ERROR: &str = "quality.target_error.mean";
pub(super) const POSITION_ERROR: &str = "quality.position_error.mean";
pub(super) const UPLOAD: &str = "cost.upload_bytes_per_s.mean";

/// A network that has a finished run.
pub(super) struct Network<'a> {
    pub(super) name: &'a str,
    /// Its place in the study, which is its place in every plot.
    pub(super) level: usize,
    pub(super) style: beltfire_plot::Style,
    pub(super) runs: Vec<&'a Run>,
    pub(super) rank: usize,
    /// Whether its recall and precision are good enough.
    pub(super) is_sound: bool,
    /// Whether no other beats it in both quality and upload.
    pub(super) is_unbeaten: bool,
}

pub(super) struct Ranking<'a> {
    pub(super) data: &'a Data,
    /// The best first.
    pub(super) networks: Vec<Network<'a>>,
    /// The path of the error by which they are ordered.
    pub(super) error: &'static str,
}

impl<'a> Ranking<'a> {
    pub(super) fn new(data: &'a Data) -> Self {
        let mean = |runs: &[&Run], path: &str| data.estimate(runs, path).map(|estimate| estimate.mean);
        let network = |(levels, mut runs): (&[usize], Vec<&'a Run>)| {
            runs.retain(|run| run.numbers.is_ok());
            let is_sound = [RECALL, PRECISION].iter().all(|&(path, least)| mean(&runs, path) >= Some(least));
            let (name, style) =
                (data.factors[0].levels[levels[0]].as_str(), data.factors[0].style(levels[0]));
            (!runs.is_empty()).then_some(Network {
                name,
                level: levels[0],
                style,
                runs,
                rank: 0,
                is_sound,
                is_unbeaten: false,
            })
        };
        let mut networks: Vec<_> = data.cells().into_iter().filter_map(network).collect();
        let all_aimed =
            networks.iter().flat_map(|net| &net.runs).all(|run| data.get(run, TARGET_ERROR).is_some());
        let error = if all_aimed { TARGET_ERROR } else { POSITION_ERROR };
        let quality = |net: &Network<'_>| (!net.is_sound, mean(&net.runs, error).unwrap_or(f64::MAX));
        networks.sort_by(|a, b| quality(a).0.cmp(&quality(b).0).then(quality(a).1.total_cmp(&quality(b).1)));

        let scores: Vec<_> = networks.iter().map(|net| (quality(net), mean(&net.runs, UPLOAD))).collect();
        let mut ranking = Self { data, networks, error };
        let (tests, mut leader) = (ranking.differences(error), 0);
        for (index, (network, own)) in ranking.networks.iter_mut().zip(&scores).enumerate() {
            let is_tied = match tests.iter().find(|test| test.pair == [leader, index]) {
                Some(test) => scores[leader].0.0 == own.0.0 && !test.is_clear(),
                None => scores[leader].0 == own.0,
            };
            leader = if is_tied { leader } else { index };
            network.rank = leader + 1;
            network.is_unbeaten =
                !scores.iter().any(|other| other.0 <= own.0 && other.1 <= own.1 && other != own);
        }
        ranking
    }

    /// Between the networks, by their places in the ranking.
    pub(super) fn differences(&self, path: &str) -> Vec<Difference> {
        stats::differences(
            &self.networks.iter().map(|net| self.data.sample(&net.runs, path)).collect::<Vec<Sample>>(),
        )
    }

    pub(super) fn as_planned(&self) -> Vec<&Network<'a>> {
        let mut networks = Vec::from_iter(&self.networks);
        networks.sort_by_key(|net| net.level);
        networks
    }

    pub(super) fn estimates(&self, path: &str) -> Vec<Option<Estimate>> {
        self.networks.iter().map(|net| self.data.estimate(&net.runs, path)).collect()
    }
}
