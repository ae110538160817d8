//! How far a study has got: a bar on a terminal, and lines in a log.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::Job;
use crate::cli::remark;

const STEPS: f64 = 1_000.0;
/// A log gets a line at least this often.
const SILENCE: Duration = Duration::from_secs(30);

pub(super) struct Progress {
    bar: ProgressBar,
    started: Instant,
    said: Instant,
    runs: usize,
    ended: usize,
    /// The work of all runs, of those that have ended, and that which has been done of the others.
    work: [f64; 3],
}

impl Progress {
    pub(super) fn new(jobs: &[Job]) -> Self {
        let style =
            ProgressStyle::with_template("{wide_bar:.cyan/blue} {msg}").expect("the template is valid");
        let (bar, now) = (ProgressBar::new(STEPS as u64).with_style(style), Instant::now());
        let work = [jobs.iter().map(|job| job.demand.work).sum(), 0.0, 0.0];
        Self { bar, started: now, said: now, runs: jobs.len(), ended: 0, work }
    }

    /// Says how much work has been done of the runs that have not ended.
    pub(super) fn show(&mut self, under_way: f64) {
        self.work[2] = under_way;
        self.bar.set_position((self.share() * STEPS) as u64);
        self.bar.set_message(self.status());
        if self.bar.is_hidden() && self.said.elapsed() >= SILENCE {
            self.say(&self.status());
        }
    }

    /// Notes that a run has ended, in failure if there is a `cause`.
    pub(super) fn end(&mut self, job: &Job, cause: Option<&str>, under_way: f64) {
        self.ended += 1;
        self.work = [self.work[0], self.work[1] + job.demand.work, under_way];
        match cause {
            Some(cause) => self.say(&format!("{} failed: {cause}", job.folder)),
            None if self.bar.is_hidden() => self.say(&format!("{}; finished {}", self.status(), job.folder)),
            None => {}
        }
    }

    fn say(&mut self, line: &str) {
        self.said = Instant::now();
        self.bar.suspend(|| remark(line));
    }

    fn share(&self) -> f64 {
        ((self.work[1] + self.work[2]) / self.work[0]).min(1.0)
    }

    fn status(&self) -> String {
        let (share, spent) = (self.share(), self.started.elapsed().as_secs_f64());
        let done = format!("{} of {} runs, {:.0}%", self.ended, self.runs, (100.0 * share + 1e-6).floor());
        if share < 0.002 || self.ended == self.runs {
            return done;
        }
        match (spent * (1.0 - share) / share).ceil() as u64 {
            left @ ..100 => format!("{done}, about {left} s left"),
            left @ ..6_000 => format!("{done}, about {} min left", (left + 30) / 60),
            left => format!("{done}, about {:.1} h left", left as f64 / 3_600.0),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
