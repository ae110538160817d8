//! `runs.csv` and `means.csv`, which pandas and R read as they are.

use std::collections::BTreeSet;

use beltfire_plot::{column_name, spreadsheet_text};

use super::data::Data;
use crate::report::figures;
use crate::report::stats::Estimate;

const MISSING: &str = "NA";

/// To twelve digits, which is all that a summary has, without the noise of arithmetic.
pub(super) fn number(value: Option<f64>) -> String {
    let rounded = value.and_then(|value| format!("{value:.11e}").parse::<f64>().ok());
    rounded.map_or(MISSING.to_owned(), |value| (value + 0.0).to_string())
}

/// `n`, the mean and the ends of the interval.
pub(super) fn estimate(estimate: Option<Estimate>) -> [String; 4] {
    let end = |end: usize| number(estimate.and_then(|estimate| Some(estimate.interval?[end])));
    [estimate.map_or(0, |estimate| estimate.n).to_string(), number(estimate.map(|e| e.mean)), end(0), end(1)]
}

pub(super) fn csv(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in [header].into_iter().chain(rows) {
        writer.write_record(row).expect("rows are equally long, and go to memory");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("the rows go to memory")).into_owned()
}

/// The headers of the factors and of the figures, none the same as another or as a fixed column.
fn headers(data: &Data) -> [Vec<String>; 2] {
    let fixed = ["seed", "status", "folder", "figure", "n", "mean", "ci95_low", "ci95_high"];
    let mut taken: BTreeSet<_> = fixed.map(str::to_owned).into();
    let mut unique = |name: String| {
        let choices = [name.clone()].into_iter().chain((2..).map(|number| format!("{name}_{number}")));
        choices.into_iter().find(|choice| taken.insert(choice.clone())).unwrap_or_default()
    };
    let factors = data.factors.iter().map(|factor| unique(factor.column())).collect();
    [factors, data.paths.iter().map(|path| unique(column_name(path))).collect()]
}

fn levels(data: &Data, levels: &[usize]) -> Vec<String> {
    let cells = data.factors.iter().zip(levels).map(|(factor, &level)| match &factor.scale {
        Some((_, values)) => number(Some(values[level])),
        None => spreadsheet_text(&factor.levels[level]),
    });
    cells.collect()
}

pub(super) fn runs(data: &Data) -> String {
    let [factors, figures] = headers(data);
    let header = [factors, vec!["seed".into(), "status".into()], figures, vec!["folder".into()]].concat();
    let rows = data.runs.iter().map(|run| {
        let mut row = levels(data, &run.levels);
        row.push(run.seed.to_string());
        row.push(run.numbers.as_ref().map_or_else(|absence| absence.word(), |_| "finished").to_owned());
        row.extend(
            data.paths
                .iter()
                .map(|path| data.get(run, path).map_or(MISSING.into(), |value| value.to_string())),
        );
        row.push(spreadsheet_text(&run.folder));
        row
    });
    csv(header, rows)
}

pub(super) fn means(data: &Data) -> String {
    let [factors, names] = headers(data);
    let header =
        [factors, ["figure", "n", "mean", "ci95_low", "ci95_high"].map(str::to_owned).into()].concat();
    let units: Vec<_> = data.paths.iter().map(|path| figures::describe(path).unit).collect();
    let mut rows = Vec::new();
    for (cell, runs) in data.cells() {
        for ((path, name), &unit) in data.paths.iter().zip(&names).zip(&units) {
            let found = estimate(Estimate::of(&data.sample(&runs, path), unit));
            rows.push([levels(data, cell), vec![name.clone()], found.into()].concat());
        }
    }
    csv(header, rows.into_iter())
}
