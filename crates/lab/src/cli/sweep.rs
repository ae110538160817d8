//! The command `sweep`.
#![allow(clippy::disallowed_types, reason = "it reads the sweep's file")]

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use beltfire_assembly::InputError;
use beltfire_assembly::keys::printable;
use beltfire_net::overlay::Registry;
use clap::Args;

use super::interrupt::Interrupt;
use super::{Failure, print, remark};
use crate::Scenario;
use crate::memory::Bytes;
use crate::study::{self, Folder, Job, Outcome, Plan, Pool, Slurm, runs};

const MAX_FILE_BYTES: u64 = 1 << 20;

#[derive(Args)]
#[command(after_help = "\
A sweep's file:

  scenario = \"belt-war\"
  seeds = 3
  [set]
  duration = \"20s\"
  [grid]
  net = [\"server\", \"psense\"]
  players = [100, 200, 400]

The same command goes on after an interruption, or when the grid has grown.")]
pub struct Sweep {
    /// A TOML file with a grid of scenario keys
    file: PathBuf,
    /// The folder for the results [default: results/ and the file's name]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many runs to make at once [default: the cores]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Redo every run, and overwrite earlier results
    #[arg(long)]
    force: bool,
    /// Check and list the runs, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Run them as Slurm job arrays, and wait for those
    #[arg(long, conflicts_with = "jobs")]
    slurm: bool,
    /// An option for sbatch, such as --time=2:00:00; repeat it for more
    #[arg(long, value_name = "OPTION", requires = "slurm", allow_hyphen_values = true)]
    slurm_option: Vec<String>,
    /// Only submit the jobs; a last one writes the report
    #[arg(long, requires = "slurm")]
    no_wait: bool,
}

impl Sweep {
    pub(crate) fn run(self, registry: &Registry) -> Result<(), Failure> {
        let plan = Plan::of(&self.read(registry)?, &self.file, registry)?;
        let stem = self.file.file_stem().unwrap_or_default();
        let out = self.out.clone().unwrap_or_else(|| Path::new("results").join(stem));
        plan.inputs.iter().chain(&plan.study.skipped).for_each(|line| remark(line));
        let pool = Pool::new(self.jobs, 1)?;
        let pending = || Folder::pending(&out, &plan.study, &plan.jobs, self.force);
        let admit = |jobs: &[Job]| if self.slurm { Ok(()) } else { pool.admit(jobs) };
        if self.dry_run {
            let pending = pending()?;
            list(&plan, &pending)?;
            return Ok(admit(&pending)?);
        }

        let folder = Folder::claim(&out)?;
        let (slurm, interrupt) = (Slurm::new(&out, &self.slurm_option)?, Interrupt::catch());
        if self.slurm {
            slurm.check()?;
        }
        let mut outcome = Outcome::default();
        // Here, a queue that cannot be asked is that of a cluster from which the folder was copied.
        if slurm.is_busy().or_else(|failure| if self.slurm { Err(failure) } else { Ok(false) })? {
            if !self.slurm || self.no_wait || self.force {
                let cause =
                    "Slurm still has jobs of it; wait for them with --slurm alone, where Ctrl-C cancels them";
                return Err(InputError::new(&out.to_string_lossy(), cause).into());
            }
            remark("Waiting for the jobs that Slurm already has");
            outcome.is_interrupted = slurm.wait(&pending()?, &interrupt)?.is_interrupted;
        }
        let pending = pending()?;
        admit(&pending)?;
        folder.begin(&plan.study, &pending)?;
        if !self.slurm || pending.is_empty() {
            remark(&pool.announcement(plan.jobs.len(), pending.len(), &out));
            outcome = pool.run(&out, &pending, &interrupt);
        } else if outcome.is_whole() {
            slurm.submit(&pending, self.no_wait)?;
            if self.no_wait {
                let report = printable(&out.join("report.html").to_string_lossy());
                return print(&format!("The report will be {report}\n"));
            }
            outcome = slurm.wait(&pending, &interrupt)?;
        }
        Folder::report(&out, &plan.study)?;
        outcome.verdict(&out, &plan.jobs, if self.force { " without --force" } else { "" })
    }

    fn read(&self, registry: &Registry) -> Result<study::Sweep, InputError> {
        let (name, mut bytes) = (self.file.to_string_lossy(), Vec::new());
        match File::open(&self.file).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)) {
            Ok(size) if size as u64 > MAX_FILE_BYTES => {
                Err(InputError::new(&name, "the file is larger than 1 MiB"))
            }
            Ok(_) => study::Sweep::parse(&bytes, &name, &Scenario::keys(registry)),
            Err(error) => Err(InputError::new(&name, format!("the file cannot be read: {error}"))),
        }
    }
}

fn list(plan: &Plan, pending: &[Job]) -> Result<(), Failure> {
    let mut rest = pending.iter().peekable();
    let mut text = format!("{:<8}  {:>8}  Folder\n", "State", "Memory");
    for job in &plan.jobs {
        let state =
            if rest.next_if(|next| next.folder == job.folder).is_some() { "to do" } else { "finished" };
        text += &format!("{state:<8}  {:>8}  {}\n", Bytes(job.demand.bytes).to_string(), job.folder);
    }
    print(&format!("{text}\n{}, with {} to do\n", runs(plan.jobs.len()), pending.len()))
}
