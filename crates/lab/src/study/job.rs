//! One run of a study, as it is handed to the process that makes it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use beltfire_assembly::keys::plain;
use beltfire_assembly::{Input, InputError, REPLAY_FILE};
use beltfire_net::overlay::Registry;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::FORMAT;
use crate::Scenario;
use crate::memory::Demand;

const VERSION: &str = env!("CARGO_PKG_VERSION");
pub(super) const SUMMARY: &str = "summary.json";

/// A run that is to be made, unless it has been.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    /// From the study's folder.
    pub(crate) folder: String,
    pub(crate) seed: u64,
    pub(crate) demand: Demand,
    /// Whether it leaves a replay in its folder.
    pub(crate) is_recorded: bool,
    /// A key of the summary's scenario whose value is not known yet.
    pub(crate) unknown: Option<&'static str>,
    /// The summary's scenario, but for the seed.
    described: Arc<Map<String, Value>>,
    /// What was given for the keys that a movement file has changed there.
    given: Arc<Map<String, Value>>,
    folders: Arc<BTreeMap<String, PathBuf>>,
}

/// What is in a job's folder.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum State {
    /// Nothing, or results that are partial or damaged.
    Unfinished,
    Finished,
    /// The results of another scenario, which differs in this.
    Other(String),
}

/// What says whose a summary is.
#[derive(Deserialize)]
pub(super) struct Heading {
    version: String,
    #[serde(default)]
    partial: bool,
    scenario: Map<String, Value>,
}

impl Heading {
    /// That of the results in `folder`, if they are finished. The summary is the last file to be written.
    pub(super) fn of(folder: &Path) -> Option<Self> {
        let heading: Self = serde_json::from_slice(&fs::read(folder.join(SUMMARY)).ok()?).ok()?;
        (!heading.partial && folder.join("series.csv").exists()).then_some(heading)
    }
}

impl Job {
    /// A job with no folder yet, from a scenario as it was given and as it will be run.
    pub(crate) fn new(
        scenario: &Scenario,
        prepared: &Scenario,
        inputs: &[Input],
        registry: &Registry,
    ) -> Result<Self, InputError> {
        let folders =
            scenario.settings.folders.iter().map(|(key, folder)| Ok((key.clone(), absolute(folder)?)));
        let (described, mut given) =
            (prepared.described(registry, inputs), Scenario::keys(registry).values(scenario));
        given.retain(|key, value| described.get(key) != Some(value));
        Ok(Self {
            folder: String::new(),
            seed: scenario.settings.seed,
            demand: Demand::of(prepared),
            is_recorded: false,
            unknown: None,
            described: described.into(),
            given: given.into(),
            folders: Arc::new(folders.collect::<Result<_, InputError>>()?),
        })
    }

    /// The same, in that folder and on that seed.
    pub(crate) fn at(&self, folder: String, seed: u64) -> Self {
        Self { folder, seed, ..self.clone() }
    }

    pub(crate) fn state(&self, study: &Path) -> State {
        let folder = study.join(&self.folder);
        let Some(Heading { version, scenario: theirs, .. }) = Heading::of(&folder) else {
            return State::Unfinished;
        };
        // A long fraction may be read back with another last bit, so ours goes the same way.
        let ours = Value::Object(self.described()).to_string();
        let ours: Map<_, _> = serde_json::from_str(&ours).expect("it was just written");
        let text =
            |values: &Map<_, _>, key: &str| values.get(key).cloned().map_or("absent".to_owned(), plain);
        let differs =
            |key: &&String| Some(key.as_str()) != self.unknown && text(&ours, key) != text(&theirs, key);
        match ours.keys().chain(theirs.keys()).find(differs) {
            _ if version != VERSION => State::Other(format!("it is by version {version}, not {VERSION}")),
            Some(key) if let Some(key) = key.strip_suffix("_sha256") => {
                State::Other(format!("the file of `{key}` has changed"))
            }
            Some(key) => {
                State::Other(format!("its `{key}` is {}, not {}", text(&theirs, key), text(&ours, key)))
            }
            None if self.is_recorded && !folder.join(REPLAY_FILE).exists() => State::Unfinished,
            None => State::Finished,
        }
    }

    /// The [`Order`] for it, as a line of JSON.
    pub(super) fn order(&self, study: &Path, threads: usize) -> Result<String, InputError> {
        let order = Order {
            format: FORMAT,
            version: VERSION.to_owned(),
            out: absolute(study)?.join(&self.folder),
            threads,
            is_recorded: self.is_recorded,
            given: self.given.iter().map(|(key, value)| (key.clone(), plain(value.clone()))).collect(),
            scenario: self.described().into_iter().map(|(key, value)| (key, plain(value))).collect(),
            folders: (*self.folders).clone(),
        };
        Ok(serde_json::to_string(&order).expect("its paths are text") + "\n")
    }

    fn described(&self) -> Map<String, Value> {
        let mut described = (*self.described).clone();
        described.insert("seed".to_owned(), self.seed.into());
        described
    }
}

/// All that a process needs to make one run. It holds every key, so a file that is edited meanwhile changes nothing.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Order {
    format: u32,
    version: String,
    pub(crate) out: PathBuf,
    pub(crate) threads: usize,
    pub(crate) is_recorded: bool,
    scenario: Vec<(String, String)>,
    given: Vec<(String, String)>,
    folders: BTreeMap<String, PathBuf>,
}

impl Order {
    /// Its scenario, whose files must be as they were when the study started.
    pub(crate) fn scenario(&self, registry: &Registry) -> Result<Scenario, InputError> {
        if (self.format, self.version.as_str()) != (FORMAT, VERSION) {
            return Err(InputError::new("the study", format!("it was started by version {}", self.version)));
        }
        let (keys, mut scenario) = (Scenario::keys(registry), Scenario::default());
        for (key, text) in
            self.scenario.iter().chain(&self.given).filter(|(key, _)| !key.ends_with("_sha256"))
        {
            keys.set(&mut scenario, key, text, "the study")?;
        }
        scenario.settings.folders.clone_from(&self.folders);
        Ok(scenario)
    }

    /// Whether the run is the one that was planned.
    pub(crate) fn confirm(&self, described: &Map<String, Value>) -> Result<(), InputError> {
        match self
            .scenario
            .iter()
            .find(|(key, text)| described.get(key).cloned().map(plain).as_ref() != Some(text))
        {
            Some((key, _)) => Err(InputError::new(
                key.trim_end_matches("_sha256"),
                "it has changed since the study started",
            )),
            None => Ok(()),
        }
    }
}

/// A path that means the same in any process, and can be written as text.
pub(super) fn absolute(path: &Path) -> Result<PathBuf, InputError> {
    let error = |cause: &str| InputError::new(&path.to_string_lossy(), cause);
    let whole = path::absolute(Path::new(".").join(path)).map_err(|cause| error(&cause.to_string()))?;
    if whole.to_str().is_some() { Ok(whole) } else { Err(error("a study's paths must be valid Unicode")) }
}
