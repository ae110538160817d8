//! The runs that compare networks.

use std::ops::RangeInclusive;
use std::path::Path;

use beltfire_assembly::{InputError, Mode, Movement, REPLAY_FILE};
use beltfire_net::overlay::Registry;

use super::{Job, Kind, Plan};
use crate::Scenario;

/// Where movement is recorded, so that no network's faults shape it. No round trip is shorter than this.
const IDEAL: [(&str, &str); 14] = [
    ("net", "server"),
    ("latency", "4ms"),
    ("latency_unit", "auto"),
    ("server_site", "central"),
    ("rival_delay", "0s"),
    ("jitter", "0s"),
    ("loss", "0%"),
    ("loss_burst", "0s"),
    ("duplication", "0%"),
    ("reordering", "0%"),
    ("uplink", "unlimited"),
    ("downlink", "unlimited"),
    ("max_rate", "100Mbit/s"),
    ("classes", "none"),
];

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
    pub(crate) fn recordings(&self, registry: &Registry) -> Result<Vec<Job>, InputError> {
        if !self.is_recorded() {
            return Ok(Vec::new());
        } else if self.scenario.settings.mode != Mode::Belt {
            return Err(InputError::new(
                "--identical",
                "only a belt's movement can be flown again; leave it out",
            ));
        }
        let (keys, mut ideal) = (Scenario::keys(registry), self.scenario.clone());
        IDEAL.iter().try_for_each(|(key, text)| keys.set(&mut ideal, key, text, "--identical"))?;
        let mut job = Job::new(&ideal, &ideal.prepare(registry)?, &[], registry)?;
        job.is_recorded = true;
        Ok(self.seeds.clone().map(|seed| job.at(recording(seed), seed)).collect())
    }

    /// The networks' runs. Those that follow a recording can be made only with the folder that it is `recorded` in.
    pub(crate) fn plan(&self, recorded: Option<&Path>, registry: &Registry) -> Result<Plan, InputError> {
        let is_identical = self.is_identical || self.scenario.settings.movement != Movement::Bots;
        let kind = if is_identical { Kind::CompareIdentical } else { Kind::Compare };
        let players = self.scenario.prepare(registry)?.settings.players;
        let mut plan =
            Plan::new(kind, format!("{} with {players} players", self.name), vec!["net".to_owned()]);
        plan.study.skipped.clone_from(&self.skipped);
        for net in &self.nets {
            let mut scenario = self.scenario.clone();
            scenario.settings.net.clone_from(net);
            let prepared = scenario.prepare(registry)?;
            let job = plan.job(&scenario, &prepared, registry)?;
            for seed in self.seeds.clone() {
                let job = match recorded {
                    _ if !self.is_recorded() => job.clone(),
                    Some(study) => {
                        let scenario = following(&scenario, study, seed);
                        plan.job(&scenario, &scenario.prepare(registry)?, registry)?
                    }
                    None => {
                        let expected = following(&prepared, Path::new(""), seed);
                        let mut job = plan.job(&expected, &expected, registry)?;
                        job.unknown = Some("movement_sha256");
                        job
                    }
                };
                let folder =
                    if seed == *self.seeds.start() { net.clone() } else { format!("{net}/seed-{seed}") };
                plan.add(job.at(folder, seed), vec![net.clone()]);
            }
        }
        Ok(plan)
    }

    /// Waypoints and files are the same on every network as they are.
    fn is_recorded(&self) -> bool {
        self.is_identical && self.scenario.settings.movement == Movement::Bots
    }
}

fn recording(seed: u64) -> String {
    format!("movement/seed-{seed}")
}

/// The key `movement` of the runs that follow a seed's recording.
pub(crate) fn recorded_movement(seed: u64) -> String {
    format!("{}/{REPLAY_FILE}", recording(seed))
}

/// The scenario with a seed's recording as its movement. That is named from the study's folder, which is in no result.
fn following(scenario: &Scenario, study: &Path, seed: u64) -> Scenario {
    let mut scenario = scenario.clone();
    scenario.settings.movement = Movement::File(recorded_movement(seed).into());
    (scenario.has_baseline, scenario.movement_from) = (false, None);
    // The recording settles none of these.
    ["movement", "players", "duration", "teams"].iter().for_each(|key| scenario.note(key, study));
    scenario
}
