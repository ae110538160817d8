//! The command `sim`.

use std::io::{IsTerminal, stderr};
use std::path::{Path, PathBuf};
use std::thread::available_parallelism;
use std::time::Duration;

use beltfire_assembly::War;
use beltfire_assembly::keys::printable;
use beltfire_assembly::{Movement, REPLAY_FILE};
use beltfire_net::Time;
use beltfire_net::overlay::Registry;
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::interrupt::Interrupt;
use super::watch::{Pace, Watcher, Window, watch};
use super::{Failure, Setup, print, remark};
use crate::record::{Beliefs, Recorder, observe};
use crate::{Output, Run, Scenario, Stopwatch};

#[derive(Args)]
pub struct Sim {
    #[command(flatten)]
    setup: Setup,
    /// How many threads run the nodes; it never changes the results [default: the cores, up to 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// The folder for the results [default: a new one in results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Overwrite earlier results in that folder
    #[arg(long)]
    force: bool,
    /// Record the match for `beltfire replay` [default: match.replay among the results]
    #[arg(long, value_name = "FILE")]
    record: Option<Option<PathBuf>>,
    /// How many players' beliefs and links are recorded, for the inspector: a number, all or none [default: 200]
    #[arg(long, value_name = "N", requires = "record")]
    beliefs: Option<Beliefs>,
    /// Show the run in a window, in real time or, with --watch=fast, as fast as it goes
    #[arg(long, value_name = "PACE", num_args = 0..=1, require_equals = true, default_missing_value = "real")]
    watch: Option<Pace>,
}

impl Sim {
    pub(crate) fn run(self, registry: &Registry, window: Option<&dyn Window>) -> Result<(), Failure> {
        let stopwatch = Stopwatch::start();
        let scenario = self.setup.scenario(registry)?;
        self.check_recording()?;
        self.spare_movement(&scenario)?;
        let no_window = || {
            Failure::input("--watch: this build has no window; use --record, and replay it in one that has")
        };
        let window =
            self.watch.map(|pace| Ok::<_, Failure>((window.ok_or_else(no_window)?, pace))).transpose()?;
        window.iter().try_for_each(|(window, _)| window.check())?;
        let cores = || available_parallelism().map_or(1, |cores| cores.get().min(4));
        let threads = self.threads.map_or_else(cores, usize::from);
        let run = Run::new(&scenario, registry, threads)?;
        let scenario = run.scenario().clone();
        let (net, players) = (&scenario.settings.net, scenario.settings.players);
        let output = match &self.out {
            Some(folder) => Output::at(folder, self.force)?,
            None => Output::numbered(Path::new("results"), &format!("{net}-{players}"))?,
        };
        run.inputs().iter().for_each(|line| remark(line));
        let earlier = output.folder().join(REPLAY_FILE);
        if self.record != Some(None) && earlier.exists() {
            remark(&format!("{} is of an earlier run, and is kept", earlier.display()));
        }

        let record = |path: &Option<PathBuf>| {
            let path = path.clone().unwrap_or_else(|| output.folder().join(REPLAY_FILE));
            let observed =
                observe(&self.setup.scenario, &scenario, run.war(), self.beliefs.unwrap_or_default());
            Recorder::create(&path, self.force, observed)
        };
        let recorder = self.record.as_ref().map(record).transpose()?;
        let job = Job { title: format!("{players} players on {net}"), output, recorder, stopwatch, threads };
        match window {
            Some(window) => watch(window, (&self.setup.scenario, &scenario), run, |run, watcher| {
                job.finish(run, Some(watcher))
            }),
            None => job.finish(run, None),
        }
    }

    /// Not even `--force` records over the replay that the run follows.
    fn spare_movement(&self, scenario: &Scenario) -> Result<(), Failure> {
        let (Movement::File(named), Some(record)) = (&scenario.settings.movement, &self.record) else {
            return Ok(());
        };
        let target = record.clone().or_else(|| Some(self.out.as_ref()?.join(REPLAY_FILE)));
        let (source, target) =
            (scenario.settings.path("movement", named), target.and_then(|it| it.canonicalize().ok()));
        if target.is_some()
            && [source.join(REPLAY_FILE), source].iter().any(|it| it.canonicalize().ok() == target)
        {
            return Err(Failure::input(
                "--record: that would overwrite the run's own movement; record to another file",
            ));
        }
        Ok(())
    }

    /// Refuses a file that was named for the replay, before anything is made.
    fn check_recording(&self) -> Result<(), Failure> {
        let Some(Some(path)) = &self.record else { return Ok(()) };
        if path.extension().is_some_and(|it| it == "toml") || Scenario::list().any(|(name, _)| path == name) {
            let path = path.display();
            return Err(Failure::input(format!(
                "--record: {path} is a scenario, and not a file to record to; put it first, as in `sim {path} --record`"
            )));
        }
        Ok(Recorder::check(path, self.force)?)
    }
}

/// What a run is written to.
struct Job {
    title: String,
    output: Output,
    recorder: Option<Recorder>,
    stopwatch: Stopwatch,
    threads: usize,
}

impl Job {
    fn finish(self, run: Run, mut watcher: Option<Watcher>) -> Result<(), Failure> {
        let Self { title, output, mut recorder, stopwatch, threads } = self;
        let (progress, interrupt) = (Progress::new(run.length(), title), Interrupt::catch());
        let mut simulated = Duration::ZERO;
        let is_followed = recorder.is_some() || watcher.is_some();
        let watch = |war: &War| {
            simulated = war.simulation.now() - Time::ZERO;
            progress.show(simulated);
            recorder.iter_mut().for_each(|recorder| recorder.look(war));
            watcher.iter_mut().try_for_each(|watcher| watcher.look(war))?;
            interrupt.flow()
        };
        let results = if is_followed { run.follow(watch) } else { run.attend(watch) };
        progress.bar.finish_and_clear();
        let recorded = recorder.map(|recorder| recorder.finish(results.is_partial())).transpose();
        let timing = stopwatch.stop(threads);
        print(&results.table())?;
        let report = output.write(&results, &timing).map_err(Failure::other)?;
        let (simulated, wall) = (simulated.as_secs_f64(), timing.wall_s);
        print(&format!(
            "\nSimulated {simulated:.0} s in {wall:.1} s. Report: {}\n",
            printable(&report.to_string_lossy())
        ))?;
        if let Some(replay) = recorded.map_err(Failure::other)? {
            print(&format!("Replay: {}\n", printable(&replay.to_string_lossy())))?;
        }
        if results.is_partial() {
            Err(Failure::other("the run was interrupted, so its results are partial"))
        } else if results.faults().is_empty() {
            Ok(())
        } else {
            Err(Failure::other("something on the planets was lost or doubled"))
        }
    }
}

/// A bar on a terminal, and a line at each quarter in a log.
struct Progress {
    bar: ProgressBar,
    length: u64,
    title: String,
}

impl Progress {
    fn new(length: Duration, title: String) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar:.cyan/blue} {percent:>3}%, {eta} left");
        let length = length.as_millis() as u64;
        let bar = ProgressBar::new(length)
            .with_style(style.expect("the template is valid"))
            .with_message(title.clone());
        Self { bar, length, title }
    }

    fn show(&self, done: Duration) {
        let done = done.as_millis() as u64;
        let quarter = |position: u64| 4 * position / self.length;
        if quarter(done) > quarter(self.bar.position()) && !stderr().is_terminal() {
            remark(&format!("{}: {}%", self.title, 25 * quarter(done)));
        }
        self.bar.set_position(done);
    }
}
