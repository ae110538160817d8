//! The files of one run.

use std::path::{Path, PathBuf};

use beltfire_assembly::{InputError, OutputError, ResultsFolder};

use crate::{Results, Timing};

/// In the order of writing: a folder with a summary has the rest.
const FILES: [&str; 4] = ["series.csv", "report.html", "timing.json", "summary.json"];

/// A folder for one run's results.
#[derive(Debug)]
pub struct Output(ResultsFolder<4>);

impl Output {
    /// That folder, which is made if need be. It must hold no results, unless `force` is set.
    pub fn at(folder: &Path, force: bool) -> Result<Self, InputError> {
        ResultsFolder::at(folder, FILES, force).map(Self)
    }

    /// A new folder inside `parent`, named `stem` and the first free number.
    pub fn numbered(parent: &Path, stem: &str) -> Result<Self, InputError> {
        ResultsFolder::numbered(parent, stem, FILES).map(Self)
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    /// Writes the four files, as [`ResultsFolder::write`] does, and gives the report's path.
    pub fn write(self, results: &Results, timing: &Timing) -> Result<PathBuf, OutputError> {
        let timing = serde_json::to_string_pretty(timing).expect("a timing has only text keys") + "\n";
        let contents = [results.series_csv(), results.report_html(), timing, results.summary_json()];
        Ok(self.0.write(contents)?.join("report.html"))
    }
}
