//! From results to the reader: pages with everything inside them and no script, plots, and statistics.

mod curves;
mod figures;
mod numbers;
pub(crate) mod page;
pub(crate) mod run;
mod stats;
pub(crate) mod study;
mod unit;

/// A run's `report.html`.
pub(crate) fn html(results: &crate::Results) -> String {
    run::report(results).0
}
