//! Many runs that answer one question: a comparison or a sweep. `study.json` lists them, so that the report can be
//! made from the folder alone.
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this drives processes and files")]

mod comparison;
mod file;
mod folder;
mod job;
mod outcome;
mod plan;
mod plot;
mod pool;
mod progress;
mod slurm;
mod source;
#[cfg(test)]
mod tests;

pub(crate) use comparison::{Comparison, recorded_movement};
pub use file::Sweep;
pub(crate) use folder::Folder;
pub(crate) use job::{Job, Order};
pub(crate) use outcome::{Outcome, runs};
pub(crate) use plan::Plan;
pub(crate) use pool::Pool;
use serde::{Deserialize, Serialize};
pub(crate) use slurm::Slurm;

pub(crate) const FILE: &str = "study.json";
pub(crate) const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Study {
    pub(crate) format: u32,
    pub(crate) kind: Kind,
    pub(crate) title: String,
    /// What is varied besides the seed: scenario keys, or `case` for named sets of them.
    pub(crate) factors: Vec<String>,
    pub(crate) runs: Vec<Planned>,
    /// What was left out, and why, a sentence each.
    pub(crate) skipped: Vec<String>,
    /// With none, the report chooses.
    pub(crate) plots: Vec<Wanted>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    /// Networks, with bots that react to what each shows them.
    Compare,
    /// Networks, with the same movement on each.
    CompareIdentical,
    Sweep,
}

/// One run, which may not have finished.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Planned {
    /// From the study's folder.
    pub(crate) folder: String,
    /// The value of each factor, as the scenario prints it.
    pub(crate) levels: Vec<String>,
    pub(crate) seed: u64,
}

/// A plot that a sweep's file asks for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Wanted {
    /// The stem of its files.
    pub(crate) name: String,
    pub(crate) title: Option<String>,
    /// A factor, or a figure. With none, it is whatever the `*` in `y` matches.
    pub(crate) x: Option<String>,
    /// A figure, by its path in `summary.json`, such as `quality.position_error.mean`. One part may be `*`.
    pub(crate) y: String,
    /// The factors that tell lines apart; with none, all that are not `x`.
    pub(crate) by: Option<Vec<String>>,
    /// Only the runs with one of these levels of each of these factors.
    #[serde(default)]
    pub(crate) only: std::collections::BTreeMap<String, Vec<String>>,
    /// Which axes are logarithmic: `x`, `y`, `xy` or `none`. With none given, the report chooses.
    pub(crate) log: Option<String>,
}
