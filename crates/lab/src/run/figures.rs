//! A run's results, from what the oracle and the network have counted.

use std::collections::BTreeMap;
use std::time::Duration;

use beltfire_assembly::{Cost, Usage};
use beltfire_net::Time;
use beltfire_net_sim::HostId;

use super::Run;
use crate::oracle::Oracle;
use crate::population::Turnover;
use crate::results::breakdown::Breakdown;
use crate::results::distributions::Distributions;
use crate::results::movement::Movement;
use crate::results::series::Row;
use crate::results::summary::{
    ByCause, FORMAT, Game, Headcount, Links, Quality, Summary, TargetError, TeamResult,
};
use crate::results::{edge, network};
use crate::spread::{Ratio, rounded};
use crate::{Incident, Results};

/// What is read as the measured time ends.
pub(super) struct Measured {
    pub(super) time: Duration,
    pub(super) series: Vec<Row>,
    pub(super) cost: Cost,
    /// What each player's host used, and its time online.
    pub(super) spent: Vec<(HostId, (Usage, Duration))>,
    pub(super) counters: BTreeMap<&'static str, u64>,
    pub(super) turnover: Turnover,
    pub(super) game: Game,
}

impl Run {
    pub(super) fn results(mut self, measured: Measured) -> Results {
        let quality = self.quality(&measured);
        let round_trips = network::round_trips(&self.war, self.scenario.settings.seed);
        let spent = Vec::from_iter(measured.spent.iter().map(|&(_, spent)| spent));
        let ([upload, download], sight) = (Cost::rates(&spent), &self.oracle.sight);
        let mut distributions = Distributions::default();
        distributions.add("quality.position_error", &sight.position_error);
        distributions.add("quality.target_error", &sight.target_error);
        distributions.add("quality.update_age_ms", &sight.update_age_ms);
        distributions.add("cost.upload_bytes_per_s", &upload);
        distributions.add("cost.download_bytes_per_s", &download);
        distributions.add("links.rtt_ms", &round_trips);
        let lived: Duration = spent.iter().map(|&(_, time)| time).sum();
        Results {
            summary: Summary {
                format: FORMAT,
                version: env!("CARGO_PKG_VERSION"),
                partial: self.is_stopped,
                measured_s: rounded(measured.time.as_secs_f64()),
                scenario: self.described,
                links: Links { rtt_ms: round_trips.spread() },
                quality,
                cost: measured.cost,
                counters: measured.counters,
                population: Headcount {
                    player_seconds: rounded(lived.as_secs_f64()),
                    turnover: measured.turnover,
                },
                movement: Movement::new(
                    &self.oracle.crowd,
                    [self.oracle.people.as_ref().map(|it| &it.1), self.baseline.as_ref()],
                    &mut distributions,
                ),
                game: measured.game,
            },
            scenario: self.scenario,
            arena: self.war.arena,
            series: measured.series,
            distributions,
            density: self.oracle.density,
            owners: self.oracle.owners.held,
        }
    }

    pub(super) fn game(&self, lived: Duration, first_epoch: u32, series: &[Row]) -> Game {
        let minutes = series.iter().skip(59).step_by(60).map(|row| {
            let teams = row.points_held.into_iter().zip(row.kills_minus_deaths);
            teams.take(self.war.arena.rules.teams.into()).collect()
        });
        let (score, standings) = (&self.oracle.score, &self.oracle.standings);
        let ends = score.total.deaths + score.total.team_kills + score.total.collision_deaths;
        let teams = self.war.arena.rules.all_teams().map(|team| TeamResult {
            name: team.name(),
            deeds: score.teams[team.index()],
            points_held: standings.held[team.index()],
            score: standings.score(team),
            wins: score.wins[team.index()],
        });
        Game {
            total: score.total,
            mean_life_s: (ends > 0).then(|| rounded(lived.as_secs_f64() / ends as f64)),
            deaths_at_base: self.oracle.lives.at_base.value(),
            deaths_within_15s: self.oracle.lives.early.value(),
            edge_per_point: edge::per_point(&Vec::from_iter(minutes)),
            upgrade_points: self.war.arena.world.upgrade_points(),
            matches_ended: match self.war.arena.world.cavern() {
                Some(_) => score.bouts.len() as u32,
                None => standings.epoch.saturating_sub(first_epoch),
            },
            teams: teams.collect(),
            outfits: self.oracle.outfits.records(),
            colony: self.oracle.colony.clone(),
        }
    }

    fn quality(&mut self, measured: &Measured) -> Quality {
        let start = Time::ZERO + self.scenario.warmup;
        let (by_latency, by_class) = Breakdown::both(&self.oracle, &self.war, &measured.spent, measured.time);
        let team_delivery = self.oracle.finish(self.war.simulation.now()).value();
        let Oracle { sight, motion, shots, hits, discovery, owners, recovery, .. } = &self.oracle;
        let spans = self.scenario.timeline.iter().map(Incident::span);
        Quality {
            joined: Ratio {
                part: self.oracle.live_players() as u64,
                whole: self.population.live(&self.war).count() as u64,
            }
            .value(),
            neighbours: sight.neighbours.value(),
            recall: sight.recall.value(),
            precision: sight.precision.value(),
            position_error: sight.position_error.spread(),
            target_error: TargetError {
                spread: sight.target_error.spread(),
                missing: sight.target_missing.value(),
            },
            update_age_ms: sight.update_age_ms.spread(),
            display_delay_ms: sight.display_delay_ms.spread(),
            input_delay_ms: sight.input_delay_ms.spread(),
            stalled_frames: motion.stalled.value(),
            hit_agreement: shots.agreement(|_| true).value(),
            hit_rate: hits.rate.value(),
            hits_behind_cover: hits.behind_cover.value(),
            hit_miss_distance: hits.miss_distance.spread(),
            stray_hits: hits.stray.value(),
            discovery_ms: discovery.times_ms.spread(),
            discovery_by_cause_ms: ByCause::new(&discovery.by_cause_ms),
            recovery_s: recovery.seconds(spans.clone().map(|(began, ended)| (start + began, start + ended))),
            whole_s: spans.map(|(_, ended)| self.wholeness.seconds_after(start + ended)).collect(),
            team_delivery,
            objects_lost: owners.lost.len(),
            objects_forked: owners.forked.len(),
            largest_component: measured.series.last().and_then(|row| row.largest_component),
            by_latency,
            by_class,
        }
    }
}
