//! The runs of a study, each checked before any starts.

use std::collections::BTreeSet;
use std::path::Path;

use beltfire_assembly::InputError;
use beltfire_net::overlay::Registry;
use sha2::{Digest, Sha256};

use super::job::Job;
use super::source::Setting;
use super::{FORMAT, Kind, Planned, Study, Sweep};
use crate::Scenario;

/// A study, and what each of its runs needs.
pub(crate) struct Plan {
    pub(crate) study: Study,
    /// In the order of the study's runs.
    pub(crate) jobs: Vec<Job>,
    /// What was read of each input file.
    pub(crate) inputs: BTreeSet<String>,
}

impl Plan {
    pub(crate) fn new(kind: Kind, title: String, factors: Vec<String>) -> Self {
        let (runs, skipped, plots, jobs, inputs) = Default::default();
        Self { study: Study { format: FORMAT, kind, title, factors, runs, skipped, plots }, jobs, inputs }
    }

    /// Adds a run of `job`, whose folder is inside the study's.
    pub(crate) fn add(&mut self, job: Job, levels: Vec<String>) {
        self.study.runs.push(Planned { folder: job.folder.clone(), levels, seed: job.seed });
        self.jobs.push(job);
    }

    /// Reads a scenario's files, and gives a [job](Job::new) of it.
    pub(crate) fn job(
        &mut self,
        scenario: &Scenario,
        prepared: &Scenario,
        registry: &Registry,
    ) -> Result<Job, InputError> {
        let inputs = prepared.settings.inputs().map_err(|error| scenario.locate(error, registry))?;
        self.inputs.extend(inputs.iter().map(|input| input.summary.clone()));
        Job::new(scenario, prepared, &inputs, registry)
    }

    /// The runs of the sweep in `file`, with the first factor changing slowest.
    pub(crate) fn of(sweep: &Sweep, file: &Path, registry: &Registry) -> Result<Self, InputError> {
        let (home, keys) = (file.parent().unwrap_or(Path::new("")), Scenario::keys(registry));
        let apply = |scenario: &mut Scenario, Setting { key, text, origin }: &Setting| {
            scenario.note(key, home);
            keys.set(scenario, key, text, origin)
        };
        let mut base = base(sweep, home, registry)?;
        sweep.set.iter().try_for_each(|setting| apply(&mut base, setting))?;
        let seeds = if sweep.seeds.is_empty() { &[base.settings.seed][..] } else { &sweep.seeds };

        let title =
            sweep.title.clone().unwrap_or(file.file_stem().unwrap_or_default().to_string_lossy().into());
        let names = Vec::from_iter(sweep.factors.iter().map(|factor| factor.name.clone()));
        let mut plan = Self::new(Kind::Sweep, title, names.clone());
        plan.study.plots.clone_from(&sweep.plots);
        let combinations = sweep.factors.iter().fold(vec![Vec::new()], |heads, factor| {
            let longer = |head: Vec<_>| factor.levels.iter().map(move |level| [&head[..], &[level]].concat());
            heads.into_iter().flat_map(longer).collect()
        });
        for combination in combinations {
            let levels = Vec::from_iter(combination.iter().map(|(level, _)| level.clone()));
            let is_wanted = |seed: &&u64| !is_excluded(sweep, &levels, **seed);
            let seeds = Vec::from_iter(seeds.iter().filter(is_wanted));
            if seeds.is_empty() {
                continue;
            }
            let mut scenario = base.clone();
            let settings = || combination.iter().flat_map(|(_, settings)| settings);
            settings().try_for_each(|setting| apply(&mut scenario, setting))?;
            let label =
                Vec::from_iter(names.iter().zip(&levels).map(|(name, level)| format!("{name} = {level}")));
            let blame = |error: InputError| {
                let is_to_blame = |setting: &&Setting| error.key() == Some(&setting.key);
                match sweep.set.iter().chain(settings()).rfind(is_to_blame) {
                    Some(setting) => error.at(&setting.origin),
                    None => error,
                }
            };
            // A file that cannot be read is a slip. Keys that do not go together are only a corner of the grid.
            let job = match scenario.prepare(registry) {
                Ok(prepared) => plan.job(&scenario, &prepared, registry).map_err(blame)?,
                Err(error) if error.key() == Some("movement") => return Err(blame(error)),
                Err(cause) => {
                    let label = if label.is_empty() { "the scenario".to_owned() } else { label.join(", ") };
                    plan.study.skipped.push(format!("Left out {label}: {cause}."));
                    continue;
                }
            };
            for &seed in seeds {
                plan.add(job.at(folder(&names, &levels, seed), seed), levels.clone());
            }
        }
        let mut folders = BTreeSet::new();
        if let Some(twin) = plan.jobs.iter().find(|job| !folders.insert(job.folder.to_lowercase())) {
            let cause = format!("two runs would share the folder {}; rename one of its levels", twin.folder);
            return Err(InputError::new(&file.to_string_lossy(), cause));
        } else if plan.jobs.is_empty() {
            let why = plan.study.skipped.first().map_or("Each is excluded.", String::as_str);
            return Err(InputError::new(&file.to_string_lossy(), format!("no run is left. {why}")));
        }
        crate::report::study::check(&plan.study)
            .map_err(|cause| InputError::new(&file.to_string_lossy(), cause))?;
        Ok(plan)
    }
}

fn base(sweep: &Sweep, home: &Path, registry: &Registry) -> Result<Scenario, InputError> {
    let Some((name, origin)) = &sweep.scenario else { return Ok(Scenario::default()) };
    let (built_in, path) = (Scenario::built_in(&name.to_string_lossy()), home.join(name));
    let is_file = built_in.is_err() && (name.extension().is_some() || path.exists());
    if is_file { Scenario::load(&path, registry) } else { built_in }.map_err(|error| error.at(origin))
}

fn is_excluded(sweep: &Sweep, levels: &[String], seed: u64) -> bool {
    let seed = seed.to_string();
    let level = |key: &str| {
        sweep.factors.iter().position(|factor| factor.name == key).map_or(&seed, |at| &levels[at])
    };
    sweep.excluded.iter().any(|selection| selection.iter().all(|(key, among)| among.contains(level(key))))
}

/// The factors are sorted, so that their order in the file does not matter.
fn folder(names: &[String], levels: &[String], seed: u64) -> String {
    let parts = names.iter().zip(levels).map(|(name, level)| format!("{name}={}/", slug(level)));
    format!("runs/{}seed={seed}", String::from_iter(BTreeSet::from_iter(parts)))
}

/// Text as part of a file's name, on any system. Where that loses something, a hash keeps it apart from others.
pub(super) fn slug(text: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    let unit = [("%", "pct"), ("bit/s", "bps"), ("m/s", "mps")].into_iter().find_map(|(unit, word)| {
        let number =
            text.strip_suffix(unit).filter(|number| number.starts_with(|c: char| c.is_ascii_digit()));
        number.map(|number| format!("{number}{word}"))
    });
    let spelled = unit.unwrap_or(text.to_owned());
    if spelled.len() <= 40 && spelled.chars().all(is_plain) && !spelled.ends_with('.') {
        return spelled;
    }
    let words = Vec::from_iter(text.split(|c| !is_plain(c) || c == '.').filter(|word| !word.is_empty()));
    format!("{:.40}-{}", words.join("-"), hash(text))
}

/// Eight hexadecimal digits.
pub(super) fn hash(text: &str) -> String {
    Sha256::digest(text)[..4].iter().map(|byte| format!("{byte:02x}")).collect()
}
