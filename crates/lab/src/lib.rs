//! Scenarios, the ground-truth oracle, metrics and reports.
