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

/// Who is shown the match.
struct Watch<'a> {
    look: &'a mut dyn FnMut(&War) -> ControlFlow<()>,
    /// Otherwise it is shown it a few times a second, and hosts need not wait for each other in between.
    is_every_frame: bool,
}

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
            oracle: Oracle::new(scenario, &war, threads),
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
        let mut nobody = Watch { look: &mut |_| ControlFlow::Continue(()), is_every_frame: false };
        self.run_until(Time::ZERO + self.scenario.warmup + self.scenario.duration, &mut nobody);
        self.oracle.crowd
    }

    /// Runs to the end, telling `progress` how much time has been simulated.
    pub fn finish(self, mut progress: impl FnMut(Duration)) -> Results {
        self.attend(|war| {
            progress(war.simulation.now() - Time::ZERO);
            ControlFlow::Continue(())
        })
    }

    /// Runs it, showing the match to `watch` 60 times a simulated second. If that breaks off, the results are of the
    /// time so far, and are marked as partial.
    pub fn follow(self, mut watch: impl FnMut(&War) -> ControlFlow<()>) -> Results {
        self.run(Watch { look: &mut watch, is_every_frame: true })
    }

    /// The same, but shows it only a few times a simulated second, which is faster and gives the same results.
    pub fn attend(self, mut watch: impl FnMut(&War) -> ControlFlow<()>) -> Results {
        self.run(Watch { look: &mut watch, is_every_frame: false })
    }

    fn run(mut self, mut watch: Watch<'_>) -> Results {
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
            let next = frame_time(self.frames).min(self.next_sample).min(self.population.next());
            if next < end && next < self.population.next() && next == frame_time(self.frames) {
                self.run_frames(end.min(self.population.next()), watch.is_every_frame);
                self.is_stopped = (watch.look)(&self.war).is_break();
                continue;
            }
            self.war.run_until(next.min(end));
            if next >= end {
                return;
            } else if next == self.population.next() {
                self.population.act(&mut self.war);
            } else {
                self.sample();
            }
        }
    }

    /// Runs the next frame, and those that follow before `end`, the next sample and the next player's start.
    fn run_frames(&mut self, end: Time, is_one: bool) {
        let (first, is_one) = (frame_time(self.frames), is_one || Oracle::is_stepwise(&self.war));
        if is_one || self.war.next_start() <= first {
            self.war.run_until(first);
        }
        let end = end.min(self.war.next_start());
        let times =
            (self.frames..).map(frame_time).take_while(|&time| time < end && time <= self.next_sample);
        let times = Vec::from_iter(times.take(if is_one { 1 } else { usize::MAX }));
        self.frames += times.len() as u64;
        let end = if is_one { first } else { end.min(self.next_sample) };
        self.oracle.follow(&mut self.war, &self.population, (end, &times));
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

fn frame_time(frame: u64) -> Time {
    Time::from_micros(frame * 1_000_000 / 60)
}
