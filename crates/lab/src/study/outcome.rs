//! How a study ended.

use std::path::Path;

use super::Job;
use super::job::State;
use crate::cli::Failure;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outcome {
    pub(crate) is_interrupted: bool,
    pub(crate) failed: usize,
}

impl Outcome {
    pub(crate) fn is_whole(self) -> bool {
        !self.is_interrupted && self.failed == 0
    }

    /// Unless all went well, what is done of `jobs`, and that the same command with some `change` goes on.
    pub(crate) fn verdict(self, study: &Path, jobs: &[Job], change: &str) -> Result<(), Failure> {
        if self.is_whole() {
            return Ok(());
        }
        let finished = jobs.iter().filter(|job| job.state(study) == State::Finished).count();
        let why = if self.is_interrupted {
            "interrupted".to_owned()
        } else {
            format!("{} failed", runs(self.failed))
        };
        if finished == jobs.len() {
            return Err(Failure::other(why));
        }
        Err(Failure::other(format!(
            "{why}, so the report is partial, with {finished} of {}; to go on, run the same command{change}",
            runs(jobs.len())
        )))
    }
}

/// A count, with its noun.
pub(crate) fn runs(count: usize) -> String {
    format!("{count} run{}", if count == 1 { "" } else { "s" })
}
