//! The scenario and the flags that `sim` and `compare` share.

use std::path::{Path, PathBuf};

use beltfire_assembly::InputError;
use beltfire_net::overlay::Registry;
use clap::Args;

use super::Overrides;
use crate::Scenario;

#[derive(Args)]
pub(super) struct Setup {
    /// A built-in scenario or a TOML file
    #[arg(default_value = "belt-war")]
    pub(super) scenario: PathBuf,
    /// How many players there are
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    players: Option<String>,
    /// How long to run before measuring, such as 10s
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    warmup: Option<String>,
    /// How long to measure, such as 60s
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    duration: Option<String>,
    /// Move the players as in a replay, or a BonnMotion or ns-2 file
    #[arg(long, value_name = "FILE")]
    movement: Option<String>,
    #[command(flatten)]
    pub(super) overrides: Overrides,
}

impl Setup {
    /// The scenario, as the flags change it.
    pub(super) fn scenario(&self, registry: &Registry) -> Result<Scenario, InputError> {
        let mut scenario = Scenario::load(&self.scenario, registry)?;
        let own = [
            ("players", &self.players),
            ("warmup", &self.warmup),
            ("duration", &self.duration),
            ("movement", &self.movement),
        ];
        self.overrides.apply(&Scenario::keys(registry), &mut scenario, &own)?;
        self.overrides.given(&own).for_each(|key| scenario.note(key, Path::new("")));
        Ok(scenario)
    }
}
