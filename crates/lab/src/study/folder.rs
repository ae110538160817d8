//! A study's folder: who may use it, what is in it already, and its report.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use beltfire_assembly::keys::printable;
use beltfire_assembly::{InputError, ResultsFolder};

use super::job::{Heading, SUMMARY, State};
use super::{FILE, Job, Kind, Study};
use crate::cli::{Failure, print};

const REPORT: &str = "report.html";

/// A folder that no other study uses until this is dropped, or the process dies.
pub(crate) struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    /// Makes it, if need be.
    pub(crate) fn claim(path: &Path) -> Result<Self, InputError> {
        let error = |cause: String| InputError::new(&path.to_string_lossy(), cause);
        ResultsFolder::at(path, [FILE], true)?;
        let lock = File::create(path.join(".lock"))
            .map_err(|cause| error(format!("it cannot be locked: {cause}")))?;
        // Some clusters' file systems have no locks. Results are replaced whole, so they are safe even there.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(error(
                "another sweep or comparison is using it; wait, or choose another folder".into(),
            ));
        }
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    /// Those of a study's `jobs` that are to be done in that folder: with `force` all, and else the unfinished.
    pub(crate) fn pending(
        path: &Path,
        study: &Study,
        jobs: &[Job],
        force: bool,
    ) -> Result<Vec<Job>, InputError> {
        if force {
            return Ok(jobs.to_vec());
        }
        Self::admit(path, study)?;
        Self::unfinished(path, jobs)
    }

    /// Refuses to replace the report of something else. A sweep may be changed as long as it keeps one of its
    /// finished runs, and a comparison must keep them all.
    fn admit(path: &Path, study: &Study) -> Result<(), InputError> {
        let is_other = match Study::read(path) {
            Some(earlier) => {
                let wanted = BTreeSet::from_iter(study.runs.iter().map(|run| &run.folder));
                let finished =
                    earlier.runs.iter().filter(|run| Heading::of(&path.join(&run.folder)).is_some());
                let (kept, dropped): (Vec<_>, Vec<_>) =
                    finished.partition(|run| wanted.contains(&run.folder));
                !dropped.is_empty() && (kept.is_empty() || study.kind != Kind::Sweep)
            }
            None => [REPORT, SUMMARY, FILE, "runs.csv", "means.csv", "differences.csv", "plots"]
                .iter()
                .any(|file| path.join(file).exists()),
        };
        let cause = "it already has other results; choose another folder, or add --force to overwrite them";
        if is_other { Err(InputError::new(&path.to_string_lossy(), cause)) } else { Ok(()) }
    }

    /// The jobs that are still to do. Another scenario's results in the place of one are an error.
    pub(crate) fn unfinished(path: &Path, jobs: &[Job]) -> Result<Vec<Job>, InputError> {
        let (mut unfinished, mut others) = (Vec::new(), Vec::new());
        for job in jobs {
            match job.state(path) {
                State::Finished => {}
                State::Unfinished => unfinished.push(job.clone()),
                State::Other(difference) => others.push((job, difference)),
            }
        }
        let Some((job, difference)) = others.first() else { return Ok(unfinished) };
        let more =
            if others.len() > 1 { format!(" (as do {} more)", others.len() - 1) } else { String::new() };
        let cause = format!(
            "it holds a run of another scenario{more}: {difference}; remove such runs to redo only them, choose \
             another folder, or add --force to redo all"
        );
        Err(InputError::new(&path.join(&job.folder).to_string_lossy(), cause))
    }

    /// Writes `study.json`, and takes away the summaries that `jobs` will replace and the report that counts them.
    pub(crate) fn begin(&self, study: &Study, jobs: &[Job]) -> Result<(), Failure> {
        let summaries = jobs.iter().map(|job| self.path.join(&job.folder).join(SUMMARY));
        for stale in summaries.chain(jobs.first().map(|_| self.path.join(REPORT))) {
            match fs::remove_file(&stale) {
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(unwritable(&stale, &error)),
                _ => {}
            }
        }
        let text = serde_json::to_string_pretty(study).expect("a study has only text keys") + "\n";
        ResultsFolder::at(&self.path, [FILE], true)?.write([text]).map(drop).map_err(Failure::other)
    }

    /// Writes the report of what is done, and prints its table.
    pub(crate) fn report(path: &Path, study: &Study) -> Result<(), Failure> {
        let table = crate::report::study::write(path, study)?;
        print(&format!("{table}\nReport: {}\n", printable(&path.join(REPORT).to_string_lossy())))
    }
}

impl Study {
    /// The one in that folder.
    pub(crate) fn read(folder: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(folder.join(FILE)).ok()?).ok()
    }
}

pub(super) fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::other(format!("{}: cannot be written: {error}", path.display()))
}
