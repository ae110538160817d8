//! What the report of a sweep says.

use super::data::Data;
use super::wanted::{self, Dimension, Plan};
use super::{Body, draw, terminal};
use crate::report::figures;
use crate::report::page::{Cell, Section, Table, counted, listed};

/// The stems of their plots, and their paths.
const MAIN: [(&str, &str); 10] = [
    ("recall", "quality.recall"),
    ("precision", "quality.precision"),
    ("position-error", "quality.position_error.mean"),
    ("target-error", "quality.target_error.mean"),
    ("update-age", "quality.update_age_ms.mean"),
    ("hit-agreement", "quality.hit_agreement"),
    ("upload", "cost.upload_bytes_per_s.mean"),
    ("download", "cost.download_bytes_per_s.mean"),
    ("server-upload", "cost.server_upload_bytes_per_s"),
    ("neighbours", "quality.neighbours"),
];
const IN_THE_TERMINAL: [&str; 5] = ["recall", "position-error", "update-age", "upload", "server-upload"];
/// More are left to `means.csv`.
const MAX_ROWS: usize = 400;

/// With no plans, it plots the main figures.
pub(super) fn body(data: &Data, plans: Option<Vec<Plan>>) -> Body {
    let main = || MAIN.into_iter().filter(|figure| data.has(figure.1));
    let asked: Vec<_> =
        plans.iter().flatten().map(|plan| plan.y.clone()).filter(|path| !path.contains('*')).collect();
    let plans = plans.unwrap_or_else(|| {
        let across = wanted::main_factor(data).map(Dimension::Factor);
        main().filter_map(|(name, path)| Some(Plan::new(name, across?, path))).collect()
    });
    let mut columns: Vec<&str> = Vec::new();
    for path in asked.iter().map(String::as_str).chain(main().map(|figure| figure.1)) {
        columns.extend((!columns.contains(&path)).then_some(path));
    }
    let plots = plans.iter().map(|plan| draw::plot(data, plan)).collect();
    let plots = Section { title: "Plots".to_owned(), plots, ..Section::default() };
    let means =
        Section { title: "Means".to_owned(), tables: vec![table(data, &columns)], ..Section::default() };

    let short: Vec<_> =
        main().filter(|figure| IN_THE_TERMINAL.contains(&figure.0)).map(|figure| figure.1).collect();
    let short = table(data, &short);
    let findings = data.factors.iter().map(|factor| {
        let more = Some(factor.levels.len().saturating_sub(24)).filter(|&more| more > 0);
        let levels = factor.levels.iter().take(24).cloned().chain(more.map(|more| format!("{more} more")));
        (factor.label(), listed(&levels.collect::<Vec<_>>()))
    });
    let method = "The plots of a sweep make no test. Points whose intervals overlap may still differ, since they share \
                  their seeds: the command compare tests networks in pairs.";
    Body {
        verdict: format!(
            "A sweep of {}, with {}.",
            counted(data.cells().len(), "setting"),
            counted(data.seeds(), "seed")
        ),
        findings: findings.collect(),
        sections: vec![plots, means],
        method: vec![("Differences.", method.to_owned())],
        differences: None,
        terminal: format!(
            "{}\n{}\n",
            terminal::table(&short, |head| head.ends_with("error") || head.starts_with("Upload")),
            short.note
        ),
    }
}

fn table(data: &Data, paths: &[&str]) -> Table {
    let (cells, seeds) = (data.cells(), data.seeds());
    let mut table = Table { names: data.factors.len(), ..Table::default() };
    table.note = format!("{} means.csv has every figure.", data.caption());
    if cells.len() > MAX_ROWS {
        table.note += &format!(" These are the first {MAX_ROWS} of its {} settings.", cells.len());
    }
    table.head = data.factors.iter().map(|factor| Cell::new(factor.label())).collect();
    for levels in cells.keys().take(MAX_ROWS) {
        let cell = data.factors.iter().zip(*levels).map(|(factor, &level)| {
            let cell = Cell::new(&factor.levels[level]);
            if factor.name == "net" { cell.coloured(factor.style(level)) } else { cell }
        });
        table.rows.push(cell.collect());
    }
    for path in paths {
        let estimates: Vec<_> = cells.values().take(MAX_ROWS).map(|runs| data.estimate(runs, path)).collect();
        let known = figures::describe(path);
        let shown = known.unit.suiting(estimates.iter().flatten().map(|estimate| estimate.mean));
        table.head.push(Cell::over(
            if path.ends_with(".mean") && path.split('.').count() == 3 { &known.name } else { &known.label },
            shown.name,
        ));
        table
            .rows
            .iter_mut()
            .zip(estimates)
            .for_each(|(row, estimate)| row.push(Cell::estimate(estimate, shown, seeds)));
    }
    table
}
