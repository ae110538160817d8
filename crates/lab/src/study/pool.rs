//! Runs jobs on this machine, each in a process of its own.
//!
//! A child reads its order from a pipe that this process keeps open, and ends when that closes. So none outlives
//! the study, however that dies.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, available_parallelism};
use std::time::Duration;

use beltfire_assembly::InputError;

use super::progress::Progress;
use super::{Job, Outcome, runs};
use crate::cli::interrupt::Interrupt;
use crate::cli::job::{COMMAND, PROGRESS};
use crate::memory::{self, Room};

const POLL: Duration = Duration::from_millis(100);
/// How much is kept of what a child says.
const LAST_WORDS: usize = 2_000;

/// The cores and memory that runs share.
pub(crate) struct Pool {
    jobs: usize,
    threads: usize,
    pub(crate) room: Room,
}

/// What the child with some index has to tell.
enum News {
    Progress(f64),
    Ended(String),
}

struct Running {
    child: Child,
    share: f64,
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

impl Pool {
    /// For that many runs at once, or else as many as the cores allow, each with that many threads.
    pub(crate) fn new(jobs: Option<u16>, threads: usize) -> Result<Self, InputError> {
        let cores = available_parallelism().map_or(1, usize::from);
        Ok(Self { jobs: jobs.map_or((cores / threads).max(1), usize::from), threads, room: Room::now()? })
    }

    /// Refuses a job that does not fit even by itself.
    pub(crate) fn admit(&self, jobs: &[Job]) -> Result<(), InputError> {
        let largest = jobs.iter().max_by_key(|job| job.demand.bytes);
        largest.map_or(Ok(()), |job| {
            self.room.admit(job.demand).map_err(|cause| InputError::new(&job.folder, cause))
        })
    }

    /// What is about to be done of a study's runs.
    pub(crate) fn announcement(&self, all: usize, pending: usize, study: &Path) -> String {
        let kept = if pending < all {
            format!(": {} kept from before, {pending} to do", all - pending)
        } else {
            String::new()
        };
        let pace =
            if pending > 1 { format!(", up to {} at once", self.jobs.min(pending)) } else { String::new() };
        format!("{} in {}{kept}{pace}", runs(all), study.display())
    }

    /// Runs them all, the longest first, unless it is interrupted.
    pub(crate) fn run(&self, study: &Path, jobs: &[Job], interrupt: &Interrupt) -> Outcome {
        let mut waiting = Vec::from_iter(0..jobs.len());
        waiting.sort_by(|&a, &b| jobs[b].demand.work.total_cmp(&jobs[a].demand.work));
        let (mut running, mut outcome) = (BTreeMap::<usize, Running>::new(), Outcome::default());
        let (mut progress, (sender, news)) = (Progress::new(jobs), mpsc::channel());
        let under_way = |running: &BTreeMap<usize, Running>| {
            running.iter().map(|(&index, run)| run.share * jobs[index].demand.work).sum()
        };
        while !(waiting.is_empty() && running.is_empty()) {
            if interrupt.flow().is_break() {
                outcome.is_interrupted = true;
                break;
            }
            let held = Vec::from_iter(running.keys().map(|&index| jobs[index].demand.bytes));
            let ended = match self.next(&held, waiting.iter().map(|&index| jobs[index].demand.bytes)) {
                Some(place) => {
                    let index = waiting.remove(place);
                    match self.start(study, &jobs[index], index, sender.clone()) {
                        Ok(run) => running.insert(index, run).and(None),
                        Err(error) => Some((index, Some(format!("it cannot be started: {error}")))),
                    }
                }
                None => match news.recv_timeout(POLL) {
                    Ok((index, News::Progress(share))) => {
                        running.entry(index).and_modify(|run| run.share = share);
                        None
                    }
                    Ok((index, News::Ended(words))) => {
                        running.remove(&index).map(|mut run| (index, cause(run.child.wait(), &words)))
                    }
                    Err(_) => None,
                },
            };
            if let Some((index, cause)) = ended {
                if cause.is_some() {
                    // Ctrl-C reaches the children too, and may end one before it gets here.
                    thread::sleep(POLL);
                    if interrupt.flow().is_break() {
                        outcome.is_interrupted = true;
                        break;
                    }
                    outcome.failed += 1;
                }
                progress.end(&jobs[index], cause.as_deref(), under_way(&running));
            }
            progress.show(under_way(&running));
        }
        outcome
    }

    /// The first of the `waiting` that may start beside runs that hold so many bytes each.
    fn next(&self, held: &[u64], mut waiting: impl Iterator<Item = u64>) -> Option<usize> {
        let free = held.iter().fold(self.room.shared, |free, &bytes| free.saturating_sub(bytes));
        (held.len() < self.jobs).then(|| waiting.position(|bytes| held.is_empty() || bytes <= free))?
    }

    fn start(
        &self,
        study: &Path,
        job: &Job,
        index: usize,
        news: Sender<(usize, News)>,
    ) -> io::Result<Running> {
        let order = job.order(study, self.threads).map_err(io::Error::other)?;
        let (reader, writer) = io::pipe()?;
        let child = Command::new(program()?)
            .arg(COMMAND)
            // The pool has seen to it.
            .env(memory::VARIABLE, "unlimited")
            .stdin(Stdio::piped())
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()?;
        let mut run = Running { child, share: 0.0 };
        // A child that has died already is heard of below.
        _ = run.child.stdin.as_mut().map(|pipe| pipe.write_all(order.as_bytes()));
        thread::Builder::new().spawn(move || {
            let mut words = String::new();
            for line in BufReader::new(reader).split(b'\n').map_while(Result::ok) {
                let line = String::from_utf8_lossy(&line);
                match line.strip_prefix(PROGRESS).and_then(|percent| percent.parse::<u8>().ok()) {
                    Some(percent) => _ = news.send((index, News::Progress(f64::from(percent) / 100.0))),
                    None => {
                        words = format!("{words} {}", line.trim_start_matches("error: "));
                        words.drain(..words.ceil_char_boundary(words.len().saturating_sub(LAST_WORDS)));
                    }
                }
            }
            _ = news.send((index, News::Ended(words)));
        })?;
        Ok(run)
    }
}

/// This program. If it has been rebuilt meanwhile, Linux still has the one that the study began with.
fn program() -> io::Result<PathBuf> {
    let path = std::env::current_exe()?;
    Ok(if cfg!(target_os = "linux") && !path.exists() { "/proc/self/exe".into() } else { path })
}

/// Why a child failed, if it did.
fn cause(status: io::Result<ExitStatus>, words: &str) -> Option<String> {
    match (status, words.trim()) {
        (Ok(status), _) if status.success() => None,
        (Ok(status), "") if status.code().is_none() => {
            Some(format!("it was killed ({status}), perhaps for memory"))
        }
        (Ok(status), "") => Some(status.to_string()),
        (Err(error), "") => Some(error.to_string()),
        (_, words) => Some(words.to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_more_start_than_the_cores_and_the_memory_hold() {
        let pool = Pool { jobs: 3, threads: 1, room: Room::of(100) };
        let next = |held: &[u64], waiting: &[u64]| pool.next(held, waiting.iter().copied());
        assert_eq!(next(&[], &[120, 10]), Some(0));
        assert_eq!(next(&[60], &[50, 41, 40, 10]), Some(2));
        assert_eq!(next(&[60, 35], &[50, 6]), None);
        assert_eq!(next(&[1, 1, 1], &[1]), None);
    }
}
