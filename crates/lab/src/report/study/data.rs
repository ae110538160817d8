//! A study's runs as one table, and the samples that are taken from it.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value};

use super::factor::Factor;
use super::read::{self, Absence, Files};
use crate::report::figures;
use crate::report::numbers::{MAX_NUMBERS, star};
use crate::report::stats::{Estimate, Sample};
use crate::study::Study;

pub(super) struct Run {
    pub(super) folder: String,
    /// For each factor, an index into its levels.
    pub(super) levels: Vec<usize>,
    pub(super) seed: u64,
    /// By column.
    pub(super) numbers: Result<Vec<Option<f64>>, Absence>,
}

#[derive(Default)]
pub(super) struct Data {
    pub(super) factors: Vec<Factor>,
    pub(super) runs: Vec<Run>,
    /// The paths of the figures that any run has, in a summary's order.
    pub(super) paths: Vec<String>,
    columns: BTreeMap<String, usize>,
    /// That of the first finished run.
    pub(super) scenario: Map<String, Value>,
    /// The keys that another run sets otherwise.
    pub(super) varied: BTreeSet<String>,
    /// Each file that a run read: its key, its name and its hash.
    pub(super) inputs: BTreeSet<[String; 3]>,
    pub(super) versions: BTreeSet<String>,
}

impl Data {
    /// The plan alone, as if no run had finished.
    pub(super) fn planned(study: &Study) -> Self {
        let factor = |(index, name): (usize, &String)| {
            Factor::new(name, study.runs.iter().map(|run| &run.levels[index]))
        };
        let factors: Vec<_> = study.factors.iter().enumerate().map(factor).collect();
        let places: Vec<BTreeMap<_, _>> =
            factors.iter().map(|factor| factor.levels.iter().zip(0..).collect()).collect();
        let runs = study.runs.iter().map(|run| Run {
            folder: run.folder.clone(),
            levels: run.levels.iter().zip(&places).map(|(level, places)| places[level]).collect(),
            seed: run.seed,
            numbers: Err(Absence::Missing),
        });
        Self { runs: runs.collect(), factors, ..Self::default() }
    }

    pub(super) fn read(study: &Study, files: Files<'_>) -> Self {
        let mut data = Self::planned(study);
        for (index, run) in study.runs.iter().enumerate() {
            data.runs[index].numbers =
                read::summary(files(&run.folder, "summary.json")).and_then(|summary| {
                    let mistake =
                        || Absence::Unreadable(format!("it is of seed {}, not {}", summary.seed, run.seed));
                    if summary.seed == run.seed { Ok(data.take(summary)) } else { Err(mistake()) }
                });
        }
        data
    }

    fn take(&mut self, summary: read::Summary) -> Vec<Option<f64>> {
        let text =
            |key: &str| summary.scenario.get(key).and_then(Value::as_str).unwrap_or_default().to_owned();
        let files = summary.scenario.keys().filter_map(|key| Some((key.strip_suffix("_sha256")?, key)));
        self.inputs.extend(files.map(|(key, hash)| [key.to_owned(), text(key), text(hash)]));
        if self.versions.is_empty() {
            self.scenario = summary.scenario.clone();
        }
        let varied = self.scenario.iter().filter(|&(key, value)| summary.scenario.get(key) != Some(value));
        self.varied.extend(varied.map(|(key, _)| key.clone()));
        self.versions.insert(summary.version);

        // A new figure goes after the one that it follows in its own summary.
        let (mut numbers, mut previous) = (Vec::new(), None);
        for (path, value) in &summary.numbers.0 {
            if !self.columns.contains_key(path) && self.paths.len() < MAX_NUMBERS {
                let place =
                    self.paths.iter().position(|other| Some(other) == previous).map_or(0, |place| place + 1);
                self.paths.insert(place, path.clone());
                self.columns.insert(path.clone(), self.columns.len());
            }
            let Some(&column) = self.columns.get(path) else { continue };
            numbers.resize(numbers.len().max(column + 1), None);
            (numbers[column], previous) = (*value, Some(path));
        }
        numbers
    }

    pub(super) fn get(&self, run: &Run, path: &str) -> Option<f64> {
        *run.numbers.as_ref().ok()?.get(*self.columns.get(path)?)?
    }

    /// Whether any run has a value other than zero for it.
    pub(super) fn has(&self, path: &str) -> bool {
        self.runs.iter().any(|run| self.get(run, path).is_some_and(|value| value != 0.0))
    }

    /// What the `*` of a pattern stands for, among the figures of one unit that were measured.
    pub(super) fn matches(&self, pattern: &str) -> Vec<String> {
        let unit = figures::describe(pattern).unit;
        let is_measured = |path: &str| self.runs.iter().any(|run| self.get(run, path).is_some());
        let parts = self.paths.iter().filter_map(|path| Some((path, star(pattern, path)?)));
        let parts = parts.filter(|(path, _)| figures::describe(path).unit == unit && is_measured(path));
        parts.map(|(_, part)| part.to_owned()).collect()
    }

    /// The runs of each combination of levels.
    pub(super) fn cells(&self) -> BTreeMap<&[usize], Vec<&Run>> {
        let mut cells = BTreeMap::<_, Vec<_>>::new();
        self.runs.iter().for_each(|run| cells.entry(&run.levels[..]).or_default().push(run));
        cells
    }

    pub(super) fn sample(&self, runs: &[&Run], path: &str) -> Sample {
        sample(runs, |run| self.get(run, path))
    }

    pub(super) fn estimate(&self, runs: &[&Run], path: &str) -> Option<Estimate> {
        Estimate::of(&self.sample(runs, path), figures::describe(path).unit)
    }

    /// The most seeds that any cell has finished.
    pub(super) fn seeds(&self) -> usize {
        self.cells()
            .values()
            .map(|runs| sample(runs, |run| run.numbers.is_ok().then_some(0.0)).len())
            .max()
            .unwrap_or(0)
    }

    /// What the plots' points and intervals are.
    pub(super) fn caption(&self) -> String {
        match self.seeds() {
            0 => "No run has finished.".to_owned(),
            1 => "One seed, so there are no intervals.".to_owned(),
            seeds => format!("Means of {seeds} seeds, with 95% t intervals."),
        }
    }
}

/// Runs that share a seed are not independent, so they count as one: their mean.
pub(super) fn sample(runs: &[&Run], value: impl Fn(&Run) -> Option<f64>) -> Sample {
    let mut sums = BTreeMap::<u64, (f64, f64)>::new();
    for (seed, value) in runs.iter().filter_map(|run| Some((run.seed, value(run)?))) {
        let sum = sums.entry(seed).or_default();
        *sum = (sum.0 + value, sum.1 + 1.0);
    }
    sums.into_iter().map(|(seed, (sum, count))| (seed, sum / count)).collect()
}
