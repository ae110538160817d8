//! The command `compare`.

use std::path::{Path, PathBuf};

use beltfire_assembly::keys::{Quoted, printable};
use beltfire_assembly::{InputError, ResultsFolder};
use beltfire_net::overlay::Registry;
use clap::Args;

use super::interrupt::Interrupt;
use super::{Failure, Setup, remark};
use crate::Scenario;
use crate::memory::Demand;
use crate::study::{Comparison, Folder, Pool};

#[derive(Args)]
#[command(mut_arg("net", |net| net
    .value_name("A,B,..")
    .help("The networks, such as server,psense,von [default: all that fit the scenario]")))]
pub struct Compare {
    #[command(flatten)]
    setup: Setup,
    /// How many seeds each network runs, counting up from the scenario's
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..=1000))]
    seeds: u16,
    /// Fly the same recorded movement on every network, instead of bots that react to what they are shown
    #[arg(long)]
    identical: bool,
    /// How many runs to make at once [default: the cores]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// How many threads each run has; it never changes the results
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    /// The folder for the results; finished runs in it are kept [default: a new one in results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Redo every run, and overwrite earlier results
    #[arg(long)]
    force: bool,
}

impl Compare {
    pub(crate) fn run(mut self, registry: &Registry) -> Result<(), Failure> {
        let named = self.setup.overrides.net.take();
        let (scenario, pool) = (self.setup.scenario(registry)?, Pool::new(self.jobs, self.threads.into())?);
        let (nets, skipped) = networks(&scenario, named.as_deref(), &pool, registry)?;
        let first = scenario.settings.seed;
        let last = first.checked_add(u64::from(self.seeds) - 1);
        let seeds = first
            ..=last.ok_or_else(|| InputError::new("--seeds", "there are not so many after that seed"))?;
        let name = self.setup.scenario.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let comparison = Comparison { name, scenario, nets, skipped, seeds, is_identical: self.identical };
        let recordings = comparison.recordings(registry)?;
        let mut plan = comparison.plan(None, registry)?;
        plan.inputs.iter().chain(&plan.study.skipped).for_each(|line| remark(line));

        let out = match &self.out {
            Some(out) => out.clone(),
            None => ResultsFolder::numbered(Path::new("results"), "compare", [])?
                .write([])
                .map_err(Failure::other)?,
        };
        let folder = Folder::claim(&out)?;
        let unrecorded = Folder::pending(&out, &plan.study, &recordings, self.force)?;
        let mut pending = Folder::pending(&out, &plan.study, &plan.jobs, self.force)?;
        pool.admit(&pending)?;
        let interrupt = Interrupt::catch();
        folder.begin(&plan.study, &[&unrecorded[..], &pending].concat())?;
        if !unrecorded.is_empty() {
            remark("Recording the movement, over ideal links");
        }
        let mut outcome = pool.run(&out, &unrecorded, &interrupt);
        if outcome.is_whole() {
            if !recordings.is_empty() {
                plan = comparison.plan(Some(&out), registry)?;
                pending = Folder::unfinished(&out, &plan.jobs)?;
            }
            remark(&pool.announcement(plan.jobs.len(), pending.len(), &out));
            outcome = pool.run(&out, &pending, &interrupt);
        }
        Folder::report(&out, &plan.study)?;
        let change = match self.out {
            None => format!(" with --out {}", printable(&out.to_string_lossy())),
            Some(_) if self.force => " without --force".to_owned(),
            Some(_) => String::new(),
        };
        outcome.verdict(&out, &plan.jobs, &change)
    }
}

/// Those that are `named`, which must all fit; or else all that do, and a sentence on each of the rest.
fn networks(
    scenario: &Scenario,
    named: Option<&str>,
    pool: &Pool,
    registry: &Registry,
) -> Result<(Vec<String>, Vec<String>), InputError> {
    let names: Vec<_> = match named {
        Some(list) => list.split([',', ' ']).filter(|name| !name.is_empty()).collect(),
        None => ["server"].into_iter().chain(registry.names()).collect(),
    };
    let (keys, mut scenario) = (Scenario::keys(registry), scenario.clone());
    let (mut nets, mut skipped, mut first_error) = (Vec::new(), Vec::new(), None);
    for name in names {
        keys.set(&mut scenario, "net", name, "--net")?;
        let net = scenario.settings.net.clone();
        if nets.contains(&net) {
            return Err(InputError::new("--net", format!("{} is named twice", Quoted(name))));
        }
        let fits = |prepared: Scenario| {
            pool.room.admit(Demand::of(&prepared)).map_err(|cause| InputError::new("players", cause))
        };
        match scenario.prepare(registry).and_then(fits) {
            Ok(()) => nets.push(net),
            Err(error) if error.key() == Some("movement") => return Err(error),
            Err(error) if named.is_some() => return Err(error.at(&format!("--net {net}"))),
            Err(error) => {
                skipped.push(format!("Left out {net}: {error}."));
                first_error.get_or_insert(error);
            }
        }
    }
    if nets.is_empty() {
        return Err(first_error.unwrap_or(InputError::new("--net", "it names no network")));
    }
    Ok((nets, skipped))
}
