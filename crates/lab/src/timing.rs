//! `timing.json`: what a run cost this machine, which is the one thing that varies.
#![allow(clippy::disallowed_methods, reason = "this is where real time is read")]

use std::time::Instant;

use serde::Serialize;

use crate::results::summary::FORMAT;
use crate::spread::rounded;

/// The time and memory that a run took.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Timing {
    format: u32,
    /// Seconds by the clock on the wall.
    pub wall_s: f64,
    /// Seconds of processor time, on all threads; `None` where the system does not say.
    pub cpu_s: Option<f64>,
    /// The most memory that the process has held; `None` where the system does not say.
    pub peak_rss_bytes: Option<u64>,
    /// How many threads ran nodes.
    pub threads: usize,
}

/// Measures a [`Timing`].
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Instant, Option<f64>);

impl Stopwatch {
    /// Starts now.
    pub fn start() -> Self {
        Self(Instant::now(), usage().map(|(cpu_s, _)| cpu_s))
    }

    /// What has been used since.
    pub fn stop(self, threads: usize) -> Timing {
        let (cpu_s, peak_rss_bytes) = usage().unzip();
        let cpu_s = cpu_s.zip(self.1).map(|(now, then)| rounded(now - then));
        Timing {
            format: FORMAT,
            wall_s: rounded(self.0.elapsed().as_secs_f64()),
            cpu_s,
            peak_rss_bytes,
            threads,
        }
    }
}

#[cfg(unix)]
fn usage() -> Option<(f64, u64)> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    let usage = getrusage(UsageWho::RUSAGE_SELF).ok()?;
    let unit = if cfg!(target_os = "macos") { 1 } else { 1_024 };
    Some((
        (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6,
        usage.max_rss() as u64 * unit,
    ))
}

#[cfg(not(unix))]
fn usage() -> Option<(f64, u64)> {
    None
}
