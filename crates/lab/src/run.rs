//! One run: the simulator is advanced from one thing that the laboratory does to the next.

use std::collections::BTreeMap;
use std::time::Duration;

use beltfire_assembly::{Cost, InputError, Pilot, War};
use beltfire_net::Time;
use beltfire_net::overlay::Registry;
use beltfire_net_sim::{HostId, MatrixSummary};
use beltfire_world::Draw;
use serde_json::{Map, Value};

use crate::oracle::Oracle;
use crate::results::network::{self, Reading};
use crate::results::series::{Row, Totals};
use crate::results::summary::{FORMAT, Game, Links, Quality, Summary, TargetError, TeamResult};
use crate::spread::{Ratio, rounded};
use crate::{Fault, Results, Scenario};

/// Views are judged once in each span of this length, at a random offset that locks to no send rate.
const SAMPLE_SPAN: Duration = Duration::from_millis(200);
/// The run goes on this long after the measured time, so that the last shots and signals can arrive.
const TAIL: Duration = Duration::from_secs(3);
const SECOND: Duration = Duration::from_secs(1);
/// How many players' screens are judged for smoothness.
const WATCHED: usize = 64;

/// A scenario that is ready to run.
pub struct Run {
    scenario: Scenario,
    described: Map<String, Value>,
    war: War,
    oracle: Oracle,
    draw: Draw,
    frames: u64,
    samples: u32,
    next_sample: Time,
    /// What is still to go wrong, or to be mended if it is `None`; the next is last.
    faults: Vec<(Time, Option<Fault>)>,
    crashed: BTreeMap<HostId, Time>,
}

impl Run {
    /// Reads the scenario's files and builds its match. The number of threads never changes the results.
    pub fn new(scenario: &Scenario, registry: &Registry, threads: usize) -> Result<Self, InputError> {
        let keys = Scenario::keys(registry);
        let mut described = keys.values(scenario);
        let own =
            described.iter().filter(|(name, _)| ["warmup", "duration", "faults"].contains(&name.as_str()));
        keys.check(own, "scenario")?;
        let locate = |error: InputError| scenario.origins.locate(error, &described);
        if let Some(late) = scenario.faults.iter().find(|fault| fault.span().0 >= scenario.duration) {
            let cause = format!("`{}` comes after the measured time has ended", late.text());
            return Err(locate(InputError::new("faults", cause).about("faults")));
        }
        let war = War::new(&scenario.settings, registry, Pilot::Bot, threads).map_err(locate)?;
        described.extend(
            war.matrix.as_ref().map(|file| ("latency_sha256".to_owned(), file.sha256.clone().into())),
        );

        let (start, mut draw) =
            (Time::ZERO + scenario.warmup, Draw::new(&[scenario.settings.seed, u64::MAX]));
        let oracle = Oracle::new(
            &war,
            start..start + scenario.duration,
            &choose(war.players.clone(), WATCHED, &mut draw),
        );
        let events = scenario.faults.iter().flat_map(|fault| {
            let mending = matches!(fault, Fault::Partition { .. }).then_some((start + fault.span().1, None));
            [(start + fault.span().0, Some(*fault))].into_iter().chain(mending)
        });
        let mut faults: Vec<_> = events.collect();
        faults.sort_by_key(|&(at, _)| at);
        faults.reverse();
        let (scenario, next_sample, crashed) = (scenario.clone(), Time::ZERO, BTreeMap::new());
        Ok(Self {
            scenario,
            described,
            war,
            oracle,
            draw,
            frames: 0,
            samples: 0,
            next_sample,
            faults,
            crashed,
        })
    }

    /// What was read of the latency matrix, if there is one.
    pub fn matrix(&self) -> Option<MatrixSummary> {
        self.war.matrix.as_ref().map(|file| file.matrix.summary())
    }

    /// How much time will be simulated.
    pub fn length(&self) -> Duration {
        self.scenario.warmup + self.scenario.duration + TAIL
    }

    /// Runs to the end, telling `progress` how much time has been simulated.
    pub fn finish(mut self, mut progress: impl FnMut(Duration)) -> Results {
        let start = Time::ZERO + self.scenario.warmup;
        let end = start + self.scenario.duration;
        self.run_until(start, &mut progress);
        self.oracle.read_standings(&self.war);
        let (first, first_epoch) = (Reading::take(&self.war), self.oracle.standings.epoch);

        let (mut series, mut from, mut earlier) = (Vec::new(), start, first.clone());
        while from < end {
            let (to, totals) = (end.min(from + SECOND), Totals::of(&self.oracle));
            self.run_until(to, &mut progress);
            self.oracle.read_standings(&self.war);
            let reading = Reading::take(&self.war);
            series.push(Row::new(
                (to - start).as_secs_f64(),
                &self.oracle,
                &totals,
                self.cost(&reading, &earlier, from),
            ));
            (from, earlier) = (to, reading);
        }
        self.oracle.audit_points(&self.war);
        let (cost, largest_component) =
            (self.cost(&earlier, &first, start), network::largest_component(&self.war));
        let running = network::live_players(&self.war).count() as u64;
        let joined = Ratio { part: self.oracle.live_players() as u64, whole: running }.value();
        let game = self.game(start, first_epoch);

        self.run_until(end + TAIL, &mut progress);
        let quality = self.quality(start, joined, largest_component);
        let links = Links { rtt_ms: network::round_trips(&self.war, self.scenario.settings.seed) };
        let version = env!("CARGO_PKG_VERSION");
        Results {
            summary: Summary {
                format: FORMAT,
                version,
                scenario: self.described,
                links,
                quality,
                cost,
                game,
            },
            scenario: self.scenario,
            arena: self.war.arena,
            series,
            density: self.oracle.density,
            owners: self.oracle.owners.held,
        }
    }

    /// Does what is due before `end`, and then runs up to it.
    fn run_until(&mut self, end: Time, progress: &mut impl FnMut(Duration)) {
        loop {
            let next_frame = Time::from_micros(self.frames * 1_000_000 / 60);
            let next_fault = self.faults.last().map_or(Time::MAX, |&(at, _)| at);
            let next = next_frame.min(self.next_sample).min(next_fault);
            self.war.simulation.run_until(next.min(end));
            if next >= end {
                return;
            } else if let Some((_, fault)) = self.faults.pop_if(|(at, _)| *at == next) {
                self.inflict(fault);
            } else if next == next_frame {
                self.frames += 1;
                self.oracle.frame(&self.war);
            } else {
                self.samples += 1;
                self.next_sample =
                    Time::ZERO + SAMPLE_SPAN * self.samples + SAMPLE_SPAN.mul_f64(self.draw.unit().into());
                self.oracle.sample(&self.war);
                progress(next - Time::ZERO);
            }
        }
    }

    fn inflict(&mut self, fault: Option<Fault>) {
        let Some(Fault::Crash { share, .. } | Fault::Partition { share, .. }) = fault else {
            return self.war.simulation.heal();
        };
        let live: Vec<_> = network::live_players(&self.war).collect();
        let count = (share * live.len() as f64).round() as usize;
        let (victims, simulation) = (choose(live, count, &mut self.draw), &mut self.war.simulation);
        if let Some(Fault::Partition { .. }) = fault {
            return simulation.partition(&victims);
        }
        for host in victims {
            simulation.crash(host);
            self.crashed.insert(host, simulation.now());
        }
    }

    /// How long a host has been running since `from`.
    fn online(&self, host: HostId, from: Time) -> Duration {
        self.crashed.get(&host).copied().unwrap_or(self.war.simulation.now()) - from
    }

    fn cost(&self, reading: &Reading, earlier: &Reading, from: Time) -> Cost {
        reading.cost(earlier, self.war.simulation.now() - from, |host| self.online(host, from), &self.war)
    }

    fn game(&self, start: Time, first_epoch: u32) -> Game {
        let (score, standings) = (&self.oracle.score, &self.oracle.standings);
        let lived: Duration = self.war.players.iter().map(|&host| self.online(host, start)).sum();
        let ends = score.total.deaths + score.total.team_kills + score.total.collision_deaths;
        let teams = self.war.arena.rules.all_teams().map(|team| TeamResult {
            name: team.name(),
            deeds: score.teams[team.index()],
            points_held: standings.held[team.index()],
            score: standings.score(team),
        });
        Game {
            total: score.total,
            mean_life_s: (ends > 0).then(|| rounded(lived.as_secs_f64() / ends as f64)),
            upgrade_points: self.war.arena.belt.upgrade_points(),
            matches_ended: standings.epoch.saturating_sub(first_epoch),
            teams: teams.collect(),
            outfits: self.oracle.outfits.records(),
        }
    }

    fn quality(&mut self, start: Time, joined: Option<f64>, largest_component: Option<f64>) -> Quality {
        let team_delivery = self.oracle.finish(self.war.simulation.now()).value();
        let Oracle { sight, motion, shots, discovery, owners, recovery, .. } = &self.oracle;
        let spans = self.scenario.faults.iter().map(Fault::span);
        Quality {
            joined,
            neighbours: sight.neighbours.value(),
            recall: sight.recall.value(),
            precision: sight.precision.value(),
            position_error: sight.position_error.spread(),
            target_error: TargetError {
                spread: sight.target_error.spread(),
                missing: sight.target_missing.value(),
            },
            update_age_ms: sight.update_age_ms.spread(),
            stalled_frames: motion.stalled.value(),
            hit_agreement: shots.agreement().value(),
            discovery_ms: discovery.times_ms.spread(),
            recovery_s: recovery.seconds(spans.map(|(began, ended)| (start + began, start + ended))),
            team_delivery,
            objects_lost: owners.lost.len(),
            largest_component,
        }
    }
}

/// Up to `count` of the hosts, at random.
fn choose(mut hosts: Vec<HostId>, count: usize, draw: &mut Draw) -> Vec<HostId> {
    hosts.sort_by_cached_key(|_| draw.bits());
    hosts.truncate(count);
    hosts
}
