//! The files of one run.

use std::path::{Path, PathBuf};

use beltfire_assembly::{InputError, OutputError, ResultsFolder};

use crate::report::page::EarlierPlots;
use crate::{Results, Timing, report};

/// In the order of writing: a folder with a summary has the rest.
const FILES: [&str; 5] = ["series.csv", "distributions.csv", "report.html", "timing.json", "summary.json"];

/// A folder for one run's results.
#[derive(Debug)]
pub struct Output(ResultsFolder<5>, EarlierPlots);

impl Output {
    /// That folder, which is made if need be. It must hold no results, unless `force` is set.
    pub fn at(folder: &Path, force: bool) -> Result<Self, InputError> {
        let claimed = ResultsFolder::at(folder, FILES, force)?;
        ResultsFolder::at(folder, ["plots"], force).map(|_| Self(claimed, EarlierPlots::of(folder)))
    }

    /// A new folder inside `parent`, named `stem` and the first free number.
    pub fn numbered(parent: &Path, stem: &str) -> Result<Self, InputError> {
        ResultsFolder::numbered(parent, stem, FILES).map(|claimed| Self(claimed, EarlierPlots::default()))
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    /// Writes the plots and the five files, as [`ResultsFolder::write`] does, and gives the report's path.
    pub fn write(self, results: &Results, timing: &Timing) -> Result<PathBuf, OutputError> {
        let timing = serde_json::to_string_pretty(timing).expect("a timing has only text keys") + "\n";
        let (page, plots) = report::run::report(results);
        let (plots, summary) = (Vec::from_iter(plots), results.summary_json());
        let contents = [results.series_csv(), results.distributions_csv(), page, timing, summary];
        let folder = self.0.write_with(&plots, contents)?;
        self.1.remove_all_but(&plots);
        Ok(folder.join("report.html"))
    }
}
