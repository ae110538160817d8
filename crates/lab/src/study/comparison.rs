//! The runs that compare networks.

use std::ops::RangeInclusive;
use std::path::Path;

use beltfire_assembly::{InputError, Movement};
use beltfire_net::overlay::Registry;

use super::{Job, Kind, Plan};
use crate::Scenario;

/// One scenario on several networks.
pub(crate) struct Comparison {
    /// The scenario's.
    pub(crate) name: String,
    pub(crate) scenario: Scenario,
    pub(crate) nets: Vec<String>,
    pub(crate) skipped: Vec<String>,
    pub(crate) seeds: RangeInclusive<u64>,
    pub(crate) is_identical: bool,
}

impl Comparison {
    /// The runs that record the movement, if it must be.
    pub(crate) fn recordings(&self, _registry: &Registry) -> Result<Vec<Job>, InputError> {
        if self.is_identical && self.scenario.settings.movement == Movement::Bots {
            return Err(InputError::new("--identical", "this build cannot record movement"));
        }
        Ok(Vec::new())
    }

    /// The networks' runs.
    pub(crate) fn plan(&self, _recorded: Option<&Path>, registry: &Registry) -> Result<Plan, InputError> {
        let is_identical = self.is_identical || self.scenario.settings.movement != Movement::Bots;
        let kind = if is_identical { Kind::CompareIdentical } else { Kind::Compare };
        let title = format!("{} with {} players", self.name, self.scenario.settings.players);
        let mut plan = Plan::new(kind, title, vec!["net".to_owned()]);
        plan.study.skipped.clone_from(&self.skipped);
        for net in &self.nets {
            let mut scenario = self.scenario.clone();
            scenario.settings.net.clone_from(net);
            let job = plan.job(&scenario, registry)?;
            for seed in self.seeds.clone() {
                let folder =
                    if seed == *self.seeds.start() { net.clone() } else { format!("{net}/seed-{seed}") };
                plan.add(job.at(folder, seed), vec![net.clone()]);
            }
        }
        Ok(plan)
    }
}
