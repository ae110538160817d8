//! One run: the simulator is advanced from one thing that the laboratory does to the next.

mod figures;

use std::ops::ControlFlow;
use std::time::Duration;

use beltfire_assembly::{InputError, Pilot, War};
use beltfire_net::Time;
use beltfire_net::overlay::Registry;

use beltfire_world::Draw;
use figures::Measured;
use serde_json::{Map, Value};

use crate::memory::{Demand, Room};
use crate::oracle::{Crowd, Oracle};
use crate::population::{Population, Turnover};
use crate::results::components::{Wholeness, largest_component};
use crate::results::network::Reading;
use crate::results::series::{Row, Totals};
use crate::spread::rounded;
use crate::{Results, Scenario};

/// Views are judged once in each span of this length, at a random offset that locks to no send rate.
const SAMPLE_SPAN: Duration = Duration::from_millis(200);
const SECOND: Duration = Duration::from_secs(1);

type Watch<'a> = dyn FnMut(&War) -> ControlFlow<()> + 'a;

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
    population: Population,
    wholeness: Wholeness,
    is_stopped: bool,
    /// How bots move where a replay was made.
    baseline: Option<Crowd>,
}

impl Run {
    /// Reads the scenario's files and builds its match. The number of threads never changes the results.
    pub fn new(scenario: &Scenario, registry: &Registry, threads: usize) -> Result<Self, InputError> {
        let scenario = &scenario.prepare(registry)?;
        Room::now()?.admit(Demand::of(scenario)).map_err(|cause| InputError::new("players", cause))?;
        let baseline = scenario.baseline().map(|bots| Self::new(&bots, registry, threads)).transpose()?;
        let baseline = baseline.map(Self::crowd);
        let war = War::new(&scenario.settings, registry, Pilot::Bot, scenario.opening(), threads)
            .map_err(|error| scenario.locate(error, registry))?;
        let described = scenario.described(registry, &war.inputs);
        Ok(Self {
            scenario: scenario.clone(),
            described,
            oracle: Oracle::new(scenario, &war),
            war,
            draw: Draw::new(&[scenario.settings.seed, u64::MAX]),
            frames: 0,
            samples: 0,
            next_sample: Time::ZERO,
            population: Population::new(scenario),
            wholeness: Wholeness::default(),
            is_stopped: false,
            baseline,
        })
    }

    /// What was read of each input file, a line each.
    pub fn inputs(&self) -> Vec<String> {
        self.war.inputs.iter().map(|input| input.summary.clone()).collect()
    }

    /// The `scenario` of its summary.
    pub(crate) fn described(&self) -> &Map<String, Value> {
        &self.described
    }

    /// The scenario as it is run, which a movement file may have changed.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The match, to look at.
    pub fn war(&self) -> &War {
        &self.war
    }

    /// How much time will be simulated.
    pub fn length(&self) -> Duration {
        self.scenario.length()
    }

    /// Runs the measured time, for how the players move in it.
    fn crowd(mut self) -> Crowd {
        self.run_until(Time::ZERO + self.scenario.warmup + self.scenario.duration, &mut |_| {
            ControlFlow::Continue(())
        });
        self.oracle.crowd
    }

    /// Runs to the end, telling `progress` how much time has been simulated.
    pub fn finish(self, mut progress: impl FnMut(Duration)) -> Results {
        self.follow(|war| {
            progress(war.simulation.now() - Time::ZERO);
            ControlFlow::Continue(())
        })
    }

    /// Runs it, showing the match to `watch` 60 times a simulated second. If that breaks off, the results are of the
    /// time so far, and are marked as partial.
    pub fn follow(mut self, mut watch: impl FnMut(&War) -> ControlFlow<()>) -> Results {
        let start = Time::ZERO + self.scenario.warmup;
        let end = start + self.scenario.duration;
        self.run_until(start, &mut watch);
        self.oracle.read_standings(&self.war);
        let (first, first_epoch) = (Reading::take(&self.war), self.oracle.standings.epoch);
        self.population.turnover = Turnover::default();

        let series = self.measure(end, first.clone(), &mut watch);
        self.oracle.audit_points(&mut self.war, &self.population);
        let last = Reading::take(&self.war);
        let measured = Measured {
            time: self.war.simulation.now() - start,
            cost: last.cost(&first, &self.war),
            spent: self.war.players.iter().map(|&host| (host, last.spent(&first, host, &self.war))).collect(),
            counters: last.counters(&first),
            turnover: self.population.turnover,
            game: self.game(last.time_online(&first, &self.war), first_epoch, &series),
            series,
        };
        self.run_until(Time::ZERO + self.length(), &mut watch);
        self.results(measured)
    }

    /// Runs the measured time, a second at a time.
    fn measure(&mut self, end: Time, mut earlier: Reading, watch: &mut Watch<'_>) -> Vec<Row> {
        let (mut series, start) = (Vec::new(), self.war.simulation.now());
        while self.war.simulation.now() < end && !self.is_stopped {
            let (to, totals) = (end.min(self.war.simulation.now() + SECOND), Totals::of(&self.oracle));
            self.run_until(to, watch);

            self.oracle.audit_colony(&self.war);
            self.oracle.read_standings(&self.war);
            let (reading, largest) =
                (Reading::take(&self.war), largest_component(&self.war, &self.population));
            let cost = reading.cost(&earlier, &self.war);
            series.push(Row::new(
                rounded((self.war.simulation.now() - start).as_secs_f64()),
                &self.oracle,
                &totals,
                cost,
                largest,
            ));
            earlier = reading;
        }
        series
    }

    /// Does what is due before `end`, and then runs up to it.
    fn run_until(&mut self, end: Time, watch: &mut Watch<'_>) {
        while !self.is_stopped {
            let next_frame = Time::from_micros(self.frames * 1_000_000 / 60);
            let next = next_frame.min(self.next_sample).min(self.population.next());
            self.war.run_until(next.min(end));
            if next >= end {
                return;
            } else if next == self.population.next() {
                self.population.act(&mut self.war);
            } else if next == next_frame {
                self.frames += 1;
                self.oracle.frame(&mut self.war, &self.population);
                self.is_stopped = watch(&self.war).is_break();
            } else {
                self.sample();
            }
        }
    }

    fn sample(&mut self) {
        self.samples += 1;
        self.next_sample =
            Time::ZERO + SAMPLE_SPAN * self.samples + SAMPLE_SPAN.mul_f64(self.draw.unit().into());
        self.oracle.sample(&mut self.war, &self.population);
        if !self.scenario.timeline.is_empty() {
            let is_whole = largest_component(&self.war, &self.population).is_none_or(|share| share == 1.0);
            self.wholeness.0.push((self.war.simulation.now(), is_whole));
        }
    }
}
