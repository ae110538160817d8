//! The layout of `summary.json`. Outside scripts rely on these names: add to them, and rename none.

use std::collections::BTreeMap;

use beltfire_assembly::Cost;
use serde::Serialize;
use serde_json::{Map, Value};

use super::breakdown::Breakdown;
use super::movement::Movement;
use crate::oracle::{Colony, Deeds, Record};
use crate::population::Turnover;
use crate::spread::{Samples, Spread};

pub(crate) const FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Summary {
    pub(crate) format: u32,
    pub(crate) version: &'static str,
    /// Whether the run was interrupted.
    pub(crate) partial: bool,
    pub(crate) measured_s: f64,
    pub(crate) scenario: Map<String, Value>,
    pub(crate) links: Links,
    pub(crate) quality: Quality,
    pub(crate) cost: Cost,
    pub(crate) counters: BTreeMap<&'static str, u64>,
    pub(crate) population: Headcount,
    pub(crate) movement: Movement,
    pub(crate) game: Game,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Headcount {
    pub(crate) player_seconds: f64,
    #[serde(flatten)]
    pub(crate) turnover: Turnover,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Links {
    pub(crate) rtt_ms: Spread,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Quality {
    pub(crate) joined: Option<f64>,
    pub(crate) neighbours: Option<f64>,
    pub(crate) recall: Option<f64>,
    pub(crate) precision: Option<f64>,
    pub(crate) position_error: Spread,
    pub(crate) target_error: TargetError,
    pub(crate) update_age_ms: Spread,
    pub(crate) display_delay_ms: Spread,
    pub(crate) input_delay_ms: Spread,
    pub(crate) stalled_frames: Option<f64>,
    pub(crate) hit_agreement: Option<f64>,
    pub(crate) hit_rate: Option<f64>,
    pub(crate) hits_behind_cover: Option<f64>,
    pub(crate) hit_miss_distance: Spread,
    pub(crate) stray_hits: Option<f64>,
    pub(crate) discovery_ms: Spread,
    pub(crate) discovery_by_cause_ms: ByCause,
    pub(crate) recovery_s: Vec<Option<f64>>,
    pub(crate) whole_s: Vec<Option<f64>>,
    pub(crate) team_delivery: Option<f64>,
    pub(crate) objects_lost: usize,
    pub(crate) objects_forked: usize,
    pub(crate) largest_component: Option<f64>,
    pub(crate) by_latency: Breakdown,
    pub(crate) by_class: Breakdown,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct ByCause {
    pub(crate) join: Counted,
    pub(crate) respawn: Counted,
    pub(crate) teleport: Counted,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Counted {
    #[serde(flatten)]
    pub(crate) spread: Spread,
    pub(crate) count: u64,
}

impl ByCause {
    pub(crate) fn new(times: &[Samples; 3]) -> Self {
        let [join, respawn, teleport] =
            times.each_ref().map(|times| Counted { spread: times.spread(), count: times.count() });
        Self { join, respawn, teleport }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct TargetError {
    #[serde(flatten)]
    pub(crate) spread: Spread,
    pub(crate) missing: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Game {
    #[serde(flatten)]
    pub(crate) total: Deeds,
    pub(crate) mean_life_s: Option<f64>,
    pub(crate) deaths_at_base: Option<f64>,
    pub(crate) deaths_within_15s: Option<f64>,
    pub(crate) edge_per_point: Option<f64>,
    pub(crate) upgrade_points: u32,
    pub(crate) matches_ended: u32,
    pub(crate) teams: Vec<TeamResult>,
    pub(crate) outfits: Vec<Record>,
    pub(crate) colony: Option<Colony>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct TeamResult {
    pub(crate) name: &'static str,
    #[serde(flatten)]
    pub(crate) deeds: Deeds,
    pub(crate) points_held: u32,
    pub(crate) score: u64,
    /// Bouts, in caverns.
    pub(crate) wins: u64,
}
