//! Runs jobs as Slurm job arrays.
//!
//! All of a study's jobs have one name, which follows from its folder. So the queue itself says whether any are left,
//! whatever became of the process that submitted them.

mod script;

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use beltfire_assembly::InputError;
use beltfire_assembly::keys::Quoted;
use script::Scripts;

use super::folder::unwritable;
use super::job::{State, absolute};
use super::plan::{hash, slug};
use super::progress::Progress;
use super::{Job, Outcome, runs};
use crate::cli::interrupt::Interrupt;
use crate::cli::{Failure, remark};

/// Where the scripts, orders and logs are, in a study's folder.
const FOLDER: &str = "slurm";
/// The longest time between two looks at the queue.
const LONGEST_PAUSE: Duration = Duration::from_secs(15);
/// How many looks in a row may fail, as they do while a controller restarts.
const PATIENCE: u32 = 20;

/// One study's dealings with Slurm.
pub(crate) struct Slurm {
    study: PathBuf,
    name: String,
    options: Vec<String>,
}

impl Slurm {
    /// For the study in that folder, which exists. The `options` are for `sbatch`.
    pub(crate) fn new(study: &Path, options: &[String]) -> Result<Self, InputError> {
        let study = absolute(&fs::canonicalize(study).unwrap_or(study.to_owned()))?;
        let stem = slug(&study.file_name().unwrap_or_default().to_string_lossy());
        let name = format!("beltfire-{stem}-{}", hash(&study.to_string_lossy()));
        let options = options.iter().map(|option| arguments(option)).collect::<Result<Vec<_>, _>>()?.concat();
        Ok(Self { study, name, options })
    }

    /// Whether this machine can submit jobs.
    pub(crate) fn check(&self) -> Result<(), Failure> {
        self.call("sbatch", ["--version"]).map(drop)
    }

    /// Whether jobs of an earlier command are still in the queue.
    pub(crate) fn is_busy(&self) -> Result<bool, Failure> {
        Ok(self.study.join(FOLDER).join("logs").exists() && !self.queue()?.is_empty())
    }

    /// Submits the jobs, and with `collect` one that writes the report after them. It submits all or none.
    pub(crate) fn submit(&self, jobs: &[Job], collect: bool) -> Result<(), Failure> {
        let program = std::env::current_exe().map_err(Failure::other)?;
        let scripts = Scripts { program: &absolute(&program)?, study: &self.study, name: &self.name };
        for (index, job) in jobs.iter().enumerate() {
            self.write(&format!("orders/{index}.json"), &job.order(&self.study, 1)?)?;
        }
        self.write("logs/README", "Each run's messages are in a file here, named after its job and task.\n")?;
        let mut ids = Vec::new();
        let mut arrays = (1..).zip(scripts.arrays(jobs, self.array_size()));
        let mut submitted = arrays.try_for_each(|(number, script)| {
            self.sbatch(&format!("array-{number}.sh"), &script, None).map(|id| ids.push(id))
        });
        if collect && submitted.is_ok() {
            let after = format!("--dependency=afterany:{}", ids.join(":"));
            submitted = self.sbatch("report.sh", &scripts.report(), Some(after)).map(drop);
        }
        match submitted {
            Ok(()) => remark(&format!(
                "Submitted {} to Slurm as {}: job {}",
                runs(jobs.len()),
                self.name,
                ids.join(", ")
            )),
            Err(_) if ids.is_empty() => {}
            Err(_) => self.cancel()?,
        }
        submitted
    }

    /// Waits until the queue has none of the study's jobs. An interruption cancels them.
    pub(crate) fn wait(&self, jobs: &[Job], interrupt: &Interrupt) -> Result<Outcome, Failure> {
        let (mut progress, mut rest, started) = (Progress::new(jobs), Vec::from_iter(jobs), Instant::now());
        let mut mishaps = 0;
        loop {
            let queue = self.queue();
            if interrupt.flow().is_break() {
                self.cancel()?;
                return Ok(Outcome { is_interrupted: true, failed: 0 });
            }
            for job in rest.extract_if(.., |job| job.state(&self.study) == State::Finished) {
                progress.end(job, None, 0.0);
            }
            progress.show(0.0);
            match queue {
                Ok(ids) if ids.is_empty() => break,
                Ok(_) => mishaps = 0,
                Err(failure) if mishaps == PATIENCE => return Err(failure),
                Err(_) => mishaps += 1,
            }
            // A shared controller should not be asked often, and a long study can wait.
            let next =
                Instant::now() + (started.elapsed() / 10).clamp(Duration::from_millis(500), LONGEST_PAUSE);
            while Instant::now() < next && interrupt.flow().is_continue() {
                thread::sleep(Duration::from_millis(50));
            }
        }
        let cause = format!("it left no results; see {}", self.study.join(FOLDER).join("logs").display());
        rest.iter().for_each(|job| progress.end(job, Some(&cause), 0.0));
        Ok(Outcome { is_interrupted: false, failed: rest.len() })
    }

    /// The ids of the study's jobs that are waiting or running.
    fn queue(&self) -> Result<BTreeSet<String>, Failure> {
        let listed = self.call("squeue", ["--noheader", "--all", "--format=%F", "--name", &self.name])?;
        Ok(listed.split_whitespace().map(str::to_owned).collect())
    }

    fn cancel(&self) -> Result<(), Failure> {
        let ids = self.queue()?;
        if ids.is_empty() { Ok(()) } else { self.call("scancel", ids.iter().map(String::as_str)).map(drop) }
    }

    /// The most tasks in one array.
    fn array_size(&self) -> usize {
        let config = self.call("scontrol", ["show", "config"]).unwrap_or_default().replace(' ', "");
        let limits = config.split(['\n', ',', '=']).collect::<Vec<_>>();
        let is_limit = |pair: &&[&str]| ["MaxArraySize", "max_array_tasks"].contains(&pair[0]);
        limits
            .windows(2)
            .filter(is_limit)
            .filter_map(|pair| pair[1].parse().ok())
            .min()
            .unwrap_or(1_000)
            .max(1)
    }

    /// Gives the job's id.
    fn sbatch(&self, file: &str, script: &str, option: Option<String>) -> Result<String, Failure> {
        self.write(file, script)?;
        let own = [format!("--job-name={}", self.name), "--parsable".to_owned(), format!("{FOLDER}/{file}")];
        let all = self.options.iter().chain(&option).chain(&own);
        let reply = self.call("sbatch", all.map(String::as_str))?;
        let id = reply.lines().last().and_then(|line| line.split(';').next()?.trim().parse::<u64>().ok());
        id.map(|id| id.to_string())
            .ok_or_else(|| Failure::other(format!("sbatch gave no job's id: {}", Quoted(&reply))))
    }

    fn call<'a>(&self, tool: &str, arguments: impl IntoIterator<Item = &'a str>) -> Result<String, Failure> {
        let mut command = Command::new(tool);
        command.args(arguments).current_dir(&self.study).stdin(Stdio::null());
        // These would hide jobs from squeue, or have scancel ask questions.
        let is_filter = |name: &str| name.starts_with("SQUEUE_") || name.starts_with("SCANCEL_");
        for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_filter)) {
            command.env_remove(name);
        }
        match command.output() {
            Ok(output) if output.status.success() => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
            Ok(output) => {
                let words = String::from_utf8_lossy(&output.stderr);
                let words = Vec::from_iter(words.lines().take(4)).join("; ");
                Err(Failure::other(format!("{tool} refused ({}): {words}", output.status)))
            }
            Err(error) if error.kind() == ErrorKind::NotFound => Err(Failure::input(format!(
                "--slurm: there is no {tool} on the PATH; run this on a cluster's login node, or leave --slurm out"
            ))),
            Err(error) => Err(Failure::other(format!("{tool} cannot be run: {error}"))),
        }
    }

    fn write(&self, file: &str, text: &str) -> Result<(), Failure> {
        let path = self.study.join(FOLDER).join(file);
        let written =
            fs::create_dir_all(path.parent().unwrap_or(&path)).and_then(|()| fs::write(&path, text));
        written.map_err(|error| unwritable(&path, &error))
    }
}

/// An option as arguments of `sbatch`: `--time=1:00` is one, and `-p short` two.
fn arguments(option: &str) -> Result<Vec<String>, InputError> {
    if !option.starts_with('-') || option.trim_matches(['-', ' ']).is_empty() {
        let cause = format!("{} is not an option of sbatch, such as --time=1:00:00", Quoted(option));
        return Err(InputError::new("--slurm-option", cause));
    }
    Ok(match option.split_once(' ').filter(|(name, _)| !name.contains('=')) {
        Some((name, value)) => vec![name.to_owned(), value.trim().to_owned()],
        None => vec![option.to_owned()],
    })
}
