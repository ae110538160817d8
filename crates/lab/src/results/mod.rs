//! What a run found, and the files that say so.

pub(crate) mod breakdown;
pub(crate) mod components;
pub(crate) mod distributions;
pub(crate) mod edge;
pub(crate) mod movement;
pub(crate) mod network;
pub(crate) mod series;
pub(crate) mod summary;
pub(crate) mod table;

use std::collections::BTreeMap;

use beltfire_game::Team;
use beltfire_sync::Arena;
use beltfire_world::belt::PointId;
use series::Row;
use summary::Summary;

use crate::Scenario;

/// The results of one run. Everything here follows from the scenario and its seed.
#[derive(Debug)]
pub struct Results {
    pub(crate) scenario: Scenario,
    pub(crate) arena: Arena,
    pub(crate) summary: Summary,
    pub(crate) series: Vec<Row>,
    pub(crate) distributions: distributions::Distributions,
    pub(crate) density: BTreeMap<(i64, i64), u64>,
    /// At the end.
    pub(crate) owners: BTreeMap<PointId, Team>,
}

impl Results {
    /// The contents of `summary.json`.
    pub fn summary_json(&self) -> String {
        serde_json::to_string_pretty(&self.summary).expect("a summary has only text keys") + "\n"
    }

    /// The contents of `series.csv`.
    pub fn series_csv(&self) -> String {
        series::csv(&self.series, &self.arena.rules)
    }

    /// The contents of `distributions.csv`.
    pub fn distributions_csv(&self) -> String {
        self.distributions.csv()
    }

    /// The contents of `report.html`.
    pub fn report_html(&self) -> String {
        crate::report::html(self)
    }

    /// Whether the run was interrupted, so that these are of less than the scenario asks for.
    pub fn is_partial(&self) -> bool {
        self.summary.partial
    }

    /// What was lost or doubled in a world of planets, a sentence each.
    pub fn faults(&self) -> &[String] {
        self.summary.game.colony.as_ref().map_or(&[], |colony| &colony.faults)
    }

    /// The main figures, as a short table for a terminal.
    pub fn table(&self) -> String {
        table::text(self)
    }
}
