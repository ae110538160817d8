//! The command `sim`.

use std::io::{IsTerminal, stderr};
use std::path::{Path, PathBuf};
use std::thread::available_parallelism;
use std::time::Duration;

use beltfire_assembly::keys::printable;
use beltfire_net::Time;
use beltfire_net::overlay::Registry;
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::interrupt::Interrupt;
use super::{Failure, Setup, print, remark};
use crate::{Output, Run, Stopwatch};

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
}

impl Sim {
    pub(crate) fn run(self, registry: &Registry) -> Result<(), Failure> {
        let stopwatch = Stopwatch::start();
        let scenario = self.setup.scenario(registry)?;
        let cores = || available_parallelism().map_or(1, |cores| cores.get().min(4));
        let threads = self.threads.map_or_else(cores, usize::from);
        let run = Run::new(&scenario, registry, threads)?;
        let (net, players) = (&scenario.settings.net, scenario.settings.players);
        let output = match &self.out {
            Some(folder) => Output::at(folder, self.force)?,
            None => Output::numbered(Path::new("results"), &format!("{net}-{players}"))?,
        };
        run.inputs().iter().for_each(|line| remark(line));

        let length = run.length();
        let progress = Progress::new(length, format!("{players} players on {net}"));
        let interrupt = Interrupt::catch();
        let results = run.follow(|war| {
            progress.show(war.simulation.now() - Time::ZERO);
            interrupt.flow()
        });
        progress.bar.finish_and_clear();
        let timing = stopwatch.stop(threads);
        print(&results.table())?;
        let report = output.write(&results, &timing).map_err(Failure::other)?;
        let (simulated, wall) = (length.as_secs_f64(), timing.wall_s);
        print(&format!(
            "\nSimulated {simulated:.0} s in {wall:.1} s. Report: {}\n",
            printable(&report.to_string_lossy())
        ))?;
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
