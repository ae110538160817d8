//! `distributions.csv`: the quantiles of the main spreads, from which their distributions can be drawn.

use std::fmt::Write;

use crate::spread::Samples;

#[derive(Clone, Debug, Default)]
pub(crate) struct Distributions(pub(crate) Vec<(String, Vec<(f64, f64)>)>);

impl Distributions {
    /// Adds a figure, named by its path in the summary, unless it has no measurements.
    pub(crate) fn add(&mut self, figure: &str, samples: &Samples) {
        // Each hundredth, and each thousandth in the tail.
        let shares = (0..990).step_by(10).chain(990..=1_000).map(|thousandths| f64::from(thousandths) / 1e3);
        let quantiles: Option<_> = shares.map(|share| Some((share, samples.quantile(share)?))).collect();
        self.0.extend(quantiles.map(|quantiles| (figure.to_owned(), quantiles)));
    }

    pub(super) fn csv(&self) -> String {
        let mut text = "figure,quantile,value\n".to_owned();
        for (figure, quantiles) in &self.0 {
            quantiles.iter().for_each(|(share, value)| _ = writeln!(text, "{figure},{share},{value}"));
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_run_from_the_least_to_the_greatest() {
        let mut distributions = Distributions::default();
        distributions.add("nothing", &Samples::default());
        distributions.add("tenths", &(1..=10).map(|tenth| f64::from(tenth) / 10.0).collect());
        let csv = distributions.csv();
        let rows = Vec::from_iter(csv.lines());
        assert_eq!(rows.len(), 111);
        assert_eq!([rows[1], rows[26], rows[110]], ["tenths,0,0.1", "tenths,0.25,0.3", "tenths,1,1"]);
    }
}
