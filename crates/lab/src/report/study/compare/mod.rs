//! What the report of a comparison says.

mod plots;
mod rank;
mod words;

use beltfire_plot::{column_name, spreadsheet_text};
use rank::{POSITION_ERROR, PRECISION, RECALL, Ranking, TARGET_ERROR, UPLOAD};

use super::data::Data;
use super::read::Files;
use super::{Body, terminal, tidy};
use crate::report::figures::{self, Breakdown};
use crate::report::page::{Cell, Section, Table};
use crate::report::unit::Unit;

/// All pairs are tested, so more are shown as a sweep.
pub(super) const MAX_NETWORKS: usize = 32;
const AGE: &str = "quality.update_age_ms.mean";
const DOWNLOAD: &str = "cost.download_bytes_per_s.mean";
const SERVER: &str = "cost.server_upload_bytes_per_s";

pub(super) fn body(data: &Data, is_identical: bool, files: Files<'_>, left_out: &mut Vec<String>) -> Body {
    let ranking = Ranking::new(data);
    let other = if ranking.error == TARGET_ERROR { POSITION_ERROR } else { TARGET_ERROR };
    let columns =
        [ranking.error, RECALL.0, PRECISION.0, other, AGE, "quality.hit_agreement", UPLOAD, DOWNLOAD, SERVER];
    let mut ranked = table(&ranking, &columns);
    let under = if data.seeds() > 1 {
        "Under each mean is its 95% interval (Student's t, over the seeds). "
    } else {
        ""
    };
    ranked.note = format!("{under}{}", words::rule(&ranking));
    let tables = [ranked].into_iter().chain(pairs(&ranking)).collect();
    let mut sections = vec![Section { title: "Ranking".to_owned(), tables, ..Section::default() }];
    sections.push(plots::bandwidth(&ranking));
    let mut timed = plots::over_time(&ranking, files, left_out);
    timed.tables.extend(recoveries(&ranking));
    sections.extend([timed, plots::distributions(&ranking, files, left_out)]);
    sections.extend(Breakdown::ALL.map(|by| plots::breakdown(&ranking, &by)));

    let (verdict, mut findings) = (words::verdict(&ranking), words::findings(&ranking));
    let is_identical =
        is_identical || data.scenario.get("movement").is_some_and(|movement| movement != "bots");
    findings.push(("Movement".to_owned(), words::movement(is_identical).to_owned()));

    let short = table(&ranking, &[ranking.error, RECALL.0, PRECISION.0, AGE, UPLOAD, SERVER]);
    let mut text = terminal::table(&short, |head| head.ends_with("error") || head.starts_with("Upload"));
    let intervals = if data.seeds() > 1 { "[ ] 95% t interval over the seeds; " } else { "" };
    let key = format!("{intervals}★ no other is better in both quality and upload; ! under the bar.");
    text += &format!("\n{}\n{}", terminal::paragraph(&key), terminal::paragraph(&verdict));
    text.extend(
        findings.iter().map(|(subject, finding)| terminal::paragraph(&format!("{subject}: {finding}"))),
    );
    let method = vec![("Differences.", words::TESTS.to_owned()), ("Ranks.", words::rule(&ranking))];
    Body { verdict, findings, sections, method, differences: Some(differences(&ranking)), terminal: text }
}

fn table(ranking: &Ranking<'_>, paths: &[&str]) -> Table {
    let mut table =
        Table { head: vec![Cell::new("Rank"), Cell::new("Network")], names: 2, ..Table::default() };
    for net in &ranking.networks {
        let is_shared = ranking.networks.iter().filter(|other| other.rank == net.rank).count() > 1;
        let rank = format!("{}{}", net.rank, if is_shared { "=" } else { "" });
        let name =
            format!("{}{}", net.name, if net.is_unbeaten && ranking.networks.len() > 1 { " ★" } else { "" });
        table.rows.push(vec![Cell::new(rank), Cell::new(name).coloured(net.style)]);
    }
    for &path in paths.iter().filter(|path| ranking.data.has(path) || [RECALL.0, PRECISION.0].contains(path))
    {
        let (known, estimates) = (figures::describe(path), ranking.estimates(path));
        let shown = known.unit.suiting(estimates.iter().flatten().map(|estimate| estimate.mean));
        let bar = [RECALL, PRECISION].into_iter().find(|bar| bar.0 == path).map_or(f64::MIN, |bar| bar.1);
        table.head.push(Cell::over(&known.name, shown.name));
        for (row, estimate) in table.rows.iter_mut().zip(estimates) {
            let estimate = estimate.filter(|estimate| path != SERVER || estimate.mean > 0.0);
            let mut cell = Cell::estimate(estimate, shown, ranking.data.seeds());
            cell.is_bad = estimate.is_some_and(|estimate| estimate.mean < bar);
            row.push(cell);
        }
    }
    table
}

/// How long each network took to recover from each event. Runs that never did are counted, since a mean hides them.
fn recoveries(ranking: &Ranking<'_>) -> Option<Table> {
    let data = ranking.data;
    let text = ["timeline", "faults"].iter().find_map(|key| data.scenario.get(*key)?.as_str())?;
    let mut table =
        Table { title: "Time until the views recovered".to_owned(), names: 1, ..Table::default() };
    table.head.push(Cell::new("Network"));
    table.rows = ranking.networks.iter().map(|net| vec![Cell::new(net.name).coloured(net.style)]).collect();
    for (index, event) in text.split(';').take(12).enumerate() {
        let path = format!("quality.recovery_s.{}", index + 1);
        data.paths.contains(&path).then_some(())?;
        table.head.push(Cell::over(event.trim(), "s"));
        for ((row, net), estimate) in
            table.rows.iter_mut().zip(&ranking.networks).zip(ranking.estimates(&path))
        {
            let never = net.runs.len() - estimate.map_or(0, |estimate| estimate.n);
            let mut cell = Cell::estimate(estimate, Unit::Of("s").suiting([]), 0);
            if never > 0 {
                (cell.small, cell.is_bad) =
                    (format!("not by the end in {never} of {}", net.runs.len()), true);
            }
            row.push(cell);
        }
    }
    Some(table)
}

/// Every test: a row for each pair, and a column for each figure.
fn pairs(ranking: &Ranking<'_>) -> Option<Table> {
    let count = ranking.networks.len();
    let pairs: Vec<_> = (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b])).collect();
    let mut table = Table { title: "Every pair".to_owned(), names: 1, is_folded: true, ..Table::default() };
    table.note =
        "The mean difference, and its p after Holm's correction. Those in colour are more than noise."
            .to_owned();
    table.head.push(Cell::new("Difference"));
    table.rows = pairs
        .iter()
        .map(|pair| vec![Cell::new(pair.map(|net| ranking.networks[net].name).join(" − "))])
        .collect();
    for (path, _) in words::TESTED {
        let (known, tests) = (figures::describe(path), ranking.differences(path));
        if tests.is_empty() {
            continue;
        }
        let shown = known.unit.suiting(tests.iter().map(|test| test.estimate.mean.abs()));
        table
            .head
            .push(Cell::over(&known.name, if known.unit == Unit::Share { "% points" } else { shown.name }));
        for (row, pair) in table.rows.iter_mut().zip(&pairs) {
            row.push(tests.iter().find(|test| test.pair == *pair).map_or(Cell::new("–"), |test| {
                let p = if test.p_holm < 0.001 {
                    "p < 0.001".to_owned()
                } else {
                    format!("p = {:.3}", test.p_holm)
                };
                let mut cell = Cell::over(&shown.number(test.estimate.mean), &p);
                cell.is_bad = test.is_clear();
                cell
            }));
        }
    }
    (table.head.len() > 1).then_some(table)
}

fn differences(ranking: &Ranking<'_>) -> String {
    let header = ["figure", "net_a", "net_b", "n", "a_minus_b", "ci95_low", "ci95_high", "p", "p_holm"];
    let rows = words::TESTED.into_iter().flat_map(|(path, _)| {
        ranking.differences(path).into_iter().map(move |test| {
            let mut row = vec![column_name(path)];
            row.extend(test.pair.map(|net| spreadsheet_text(ranking.networks[net].name)));
            row.extend(tidy::estimate(Some(test.estimate)));
            row.extend([test.p, test.p_holm].map(|p| format!("{p:.5e}")));
            row
        })
    });
    tidy::csv(header.map(str::to_owned).into(), rows)
}
