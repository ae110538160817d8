//! Reading what a study and its runs wrote.
#![allow(clippy::disallowed_types, reason = "this is where results are read")]

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use serde_json::{Map, Value};

use crate::report::numbers::{MAX_NUMBERS, Numbers};
use crate::results::summary;
use crate::study::{self, Study};

const MAX_BYTES: u64 = 64 << 20;
pub(super) const MAX_RUNS: usize = 100_000;
const MAX_FACTORS: usize = 256;
const MAX_PLOTS: usize = 200;

/// Gives the bytes of a file in a run's folder.
pub(super) type Files<'a> = &'a dyn Fn(&str, &str) -> io::Result<Vec<u8>>;

pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let about = path.metadata()?;
    if !about.is_file() || about.len() > MAX_BYTES {
        return Err(io::Error::other(format!("it is not a file of up to {} MiB", MAX_BYTES >> 20)));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Why a run is not in the statistics.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Absence {
    Missing,
    Partial,
    Unreadable(String),
}

impl Absence {
    pub(super) fn word(&self) -> &'static str {
        match self {
            Self::Missing => "missing",
            Self::Partial => "partial",
            Self::Unreadable(_) => "unreadable",
        }
    }

    pub(super) fn reason(&self) -> String {
        match self {
            Self::Missing => "it has no summary.json, so it has not finished".to_owned(),
            Self::Partial => "it was interrupted, so its results are partial".to_owned(),
            Self::Unreadable(cause) => format!("its summary.json cannot be used: {cause}"),
        }
    }
}

/// What a finished run's `summary.json` holds.
pub(super) struct Summary {
    pub(super) version: String,
    pub(super) seed: u64,
    pub(super) scenario: Map<String, Value>,
    pub(super) numbers: Numbers,
}

pub(super) fn summary(bytes: io::Result<Vec<u8>>) -> Result<Summary, Absence> {
    let bytes = bytes.map_err(|error| match error.kind() {
        ErrorKind::NotFound => Absence::Missing,
        _ => Absence::Unreadable(error.to_string()),
    })?;
    let value = versioned(&bytes, summary::FORMAT).map_err(Absence::Unreadable)?;
    if value["partial"] == true {
        return Err(Absence::Partial);
    }
    let (numbers, scenario) = (Numbers::of(&value), &value["scenario"]);
    match (scenario.as_object(), scenario["seed"].as_u64()) {
        _ if numbers.0.len() > MAX_NUMBERS => Err(format!("it has over {MAX_NUMBERS} numbers")),
        (Some(scenario), Some(seed)) if value["quality"].is_object() && value["cost"].is_object() => {
            let version = value["version"].as_str().unwrap_or("unknown").to_owned();
            Ok(Summary { version, seed, scenario: scenario.clone(), numbers })
        }
        _ => Err("it lacks the scenario, its seed, the quality or the cost".to_owned()),
    }
    .map_err(Absence::Unreadable)
}

pub(super) fn study(bytes: &[u8]) -> Result<Study, String> {
    let value = versioned(bytes, study::FORMAT)?;
    let study: Study = serde_json::from_value(value).map_err(|error| format!("it is damaged: {error}"))?;
    check_shape(&study).map(|()| study)
}

pub(super) fn check_shape(study: &Study) -> Result<(), String> {
    if study.runs.len() > MAX_RUNS || study.factors.len() > MAX_FACTORS || study.plots.len() > MAX_PLOTS {
        return Err(format!(
            "a report can have {MAX_RUNS} runs, {MAX_FACTORS} factors and {MAX_PLOTS} plots at most"
        ));
    }
    match study.runs.iter().position(|run| run.levels.len() != study.factors.len()) {
        Some(index) => Err(format!("it is damaged: run {} lacks a level for each factor", index + 1)),
        None => Ok(()),
    }
}

fn versioned(bytes: &[u8], format: u32) -> Result<Value, String> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let value: Value = serde_json::from_slice(bytes).map_err(|error| format!("it is damaged: {error}"))?;
    match value["format"].as_u64() {
        Some(found) if found == u64::from(format) => Ok(value),
        Some(found) if found > u64::from(format) => {
            Err(format!("it has format {found}, and this Beltfire reads format {format}; use a newer one"))
        }
        Some(found) => {
            Err(format!("it has the old format {found}, and this Beltfire reads {format}; run it again"))
        }
        None => Err("it names no format, so Beltfire did not write it".to_owned()),
    }
}
