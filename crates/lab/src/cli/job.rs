//! The hidden command with which a study makes each of its runs.
#![allow(clippy::disallowed_methods, reason = "it reads its order")]

use std::io::{self, BufRead, Read, stdin};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::{fs, process, thread};

use beltfire_assembly::REPLAY_FILE;
use beltfire_assembly::War;
use beltfire_net::Time;
use beltfire_net::overlay::Registry;
use clap::Args;

use super::{Failure, print};
use crate::record::{Beliefs, Recorder, observe};
use crate::study::{Folder, Order, Study};
use crate::{Output, Run, Stopwatch};

pub(crate) const COMMAND: &str = "study-job";
/// What comes before a percentage, on the lines that say how far the run is.
pub(crate) const PROGRESS: &str = "percent done: ";
const MAX_ORDER_BYTES: u64 = 16 << 20;

#[derive(Args)]
pub struct Job {
    /// The file of its order; with none, it reads a line of standard input, and ends when that closes
    order: Option<PathBuf>,
    /// Write the report of the study in this folder instead
    #[arg(long, value_name = "DIR", conflicts_with = "order")]
    report: Option<PathBuf>,
}

impl Job {
    pub(crate) fn run(self, registry: &Registry) -> Result<(), Failure> {
        if let Some(folder) = &self.report {
            let study = Study::read(folder).ok_or_else(|| Failure::input("the folder has no study"))?;
            return Folder::report(folder, &study);
        }
        let stopwatch = Stopwatch::start();
        let order = self.read().map_err(|error| Failure::input(format!("cannot read the order: {error}")))?;
        let threads = order.threads.clamp(1, 256);
        let run = Run::new(&order.scenario(registry)?, registry, threads)?;
        order.confirm(run.described())?;
        let output = Output::at(&order.out, true)?;
        let record = || {
            let observed = observe(Path::new("movement"), run.scenario(), run.war(), Beliefs(0));
            Recorder::create(&order.out.join(REPLAY_FILE), true, observed)
        };
        let mut recorder = order.is_recorded.then(record).transpose()?;
        // A log needs fewer lines than a bar.
        let step = if self.order.is_some() { 10 } else { 1 };

        let (length, mut said) = (run.length().as_micros(), 0);
        let watch = |war: &War| {
            let percent = 100 * (war.simulation.now() - Time::ZERO).as_micros() / length;
            recorder.iter_mut().for_each(|recorder| recorder.look(war));
            if percent >= said + step {
                said = percent;
                _ = print(&format!("{PROGRESS}{percent}\n"));
            }
            ControlFlow::Continue(())
        };
        let results = if order.is_recorded { run.follow(watch) } else { run.attend(watch) };
        recorder.map(|recorder| recorder.finish(false)).transpose().map_err(Failure::other)?;
        output.write(&results, &stopwatch.stop(threads)).map_err(Failure::other)?;
        results.faults().first().map_or(Ok(()), |fault| Err(Failure::other(fault)))
    }

    fn read(&self) -> io::Result<Order> {
        let mut text = String::new();
        if let Some(file) = &self.order {
            text = fs::read_to_string(file)?;
        } else {
            stdin().lock().take(MAX_ORDER_BYTES).read_line(&mut text)?;
            thread::spawn(|| {
                _ = io::copy(&mut stdin(), &mut io::sink());
                process::exit(1);
            });
        }
        Ok(serde_json::from_str(&text)?)
    }
}
