//! The report of many runs, made from their files alone.

mod compare;
mod data;
mod draw;
mod factor;
mod gather;
mod read;
mod sweep;
mod terminal;
#[cfg(test)]
mod tests;
mod tidy;
mod view;
mod wanted;

use std::path::Path;

use askama::Template;
use beltfire_assembly::ResultsFolder;
use beltfire_assembly::keys::printable;
use data::Data;
pub(crate) use gather::{gather, planned};
use read::Files;
pub(crate) use read::read_file;

use super::page::{self, Cell, EarlierPlots, File, Section, Table, counted, listed};
use crate::cli::Failure;
use crate::study::{Kind, Study};

/// In the order of writing.
pub(crate) const FILES: [&str; 3] = ["runs.csv", "means.csv", "report.html"];
/// The longest that a list on the page gets.
const MAX_LISTED: usize = 400;
const INTERVALS: &str = "The seed is the unit of replication, since the samples within one run are not independent. \
    An interval is Student's 95% t interval of the mean over the seeds, which takes their values to be roughly normal. \
    It is cut off where the figure cannot go, such as above 100%. A run with nothing to measure for a figure is left \
    out of that figure, and n then says how many remain. A figure that was the same in every seed has an interval of \
    no width, which does not show that it never varies.";

/// What depends on the kind of study.
struct Body {
    verdict: String,
    /// Subjects, and what is said of each.
    findings: Vec<(String, String)>,
    sections: Vec<Section>,
    method: Vec<(&'static str, String)>,
    /// The contents of `differences.csv`.
    differences: Option<String>,
    terminal: String,
}

#[derive(Template)]
#[template(path = "study.html")]
struct Page {
    title: String,
    subtitle: String,
    warnings: Vec<String>,
    body: Body,
    inputs: Vec<String>,
    left_out: Vec<String>,
    runs: Table,
    settings: Vec<(String, String)>,
    versions: String,
}

struct Report {
    /// Of [`FILES`].
    contents: [String; 3],
    others: Vec<File>,
    terminal: String,
    /// Why a plot that was asked for cannot be made.
    mistake: Option<String>,
}

/// Whether the plots that a study asks for can be made, as far as is known before it runs.
pub(crate) fn check(study: &Study) -> Result<(), String> {
    read::check_shape(study)?;
    wanted::plans(&study.plots, &Data::planned(study)).into_iter().try_for_each(|plan| plan.map(drop))
}

/// Writes the report in the study's folder, in place of any earlier one, and gives its short form for a terminal.
pub(crate) fn write(folder: &Path, study: &Study) -> Result<String, Failure> {
    read::check_shape(study).map_err(Failure::input)?;
    let (output, earlier) = (ResultsFolder::at(folder, FILES, true)?, EarlierPlots::of(folder));
    let report = make(study, &|run, file| read_file(&folder.join(run).join(file)));
    output.write_with(&report.others, report.contents).map_err(Failure::other)?;
    earlier.remove_all_but(&report.others);
    match report.mistake {
        Some(mistake) => Err(Failure::input(format!("the report is written, but for {mistake}"))),
        None => Ok(report.terminal),
    }
}

/// Makes a report, in memory, of any bytes: a study, two summaries, distributions and a series, parted by zeros.
pub fn fuzz(bytes: &[u8]) -> Option<String> {
    let parts: Vec<_> = bytes.split(|&byte| byte == 0).collect();
    let files = |run: &str, file: &str| {
        let part = match file {
            "summary.json" => 1 + run.len() % 2,
            "distributions.csv" => 3,
            _ => 4,
        };
        parts.get(part).map(|part| part.to_vec()).ok_or(std::io::ErrorKind::NotFound.into())
    };
    Some(make(&read::study(parts[0]).ok()?, &files).terminal)
}

fn make(study: &Study, files: Files<'_>) -> Report {
    let data = Data::read(study, files);
    let absent = data.runs.iter().filter_map(|run| Some((run, run.numbers.as_ref().err()?)));
    let absent: Vec<_> =
        absent.map(|(run, why)| format!("{} is left out: {}.", run.folder, why.reason())).collect();
    let plans = wanted::plans(&study.plots, &data);
    let mistakes: Vec<_> = plans.iter().filter_map(|plan| plan.clone().err()).collect();
    let mut left_out = [&study.skipped[..], &mistakes, &absent].concat();

    let is_comparison = study.kind != Kind::Sweep
        && matches!(&data.factors[..], [net] if net.levels.len() <= compare::MAX_NETWORKS);
    let mut body = if is_comparison {
        compare::body(&data, study.kind == Kind::CompareIdentical, files, &mut left_out)
    } else {
        sweep::body(&data, (!plans.is_empty()).then(|| plans.into_iter().flatten().collect()))
    };
    body.method.insert(0, ("Intervals.", INTERVALS.to_owned()));
    body.verdict = printable(&body.verdict);
    body.findings =
        body.findings.iter().map(|(subject, text)| (printable(subject), printable(text))).collect();
    let plots = || body.sections.iter().flat_map(|section| &section.plots);
    let empty = plots().filter(|plot| plot.figure.is_empty());
    left_out.extend(
        empty.map(|plot| format!("The plot {} is empty: no finished run measured its figure.", plot.name)),
    );
    let mut others: Vec<_> = plots().flat_map(|plot| plot.files()).collect();
    others.extend(body.differences.clone().map(|csv| ("differences.csv".to_owned(), csv.into_bytes())));

    let warnings = warnings(&data, is_comparison, absent.len());
    let said = warnings.iter().cloned().chain(shortened(&left_out, 8)).map(|line| terminal::paragraph(&line));
    let said: String = said.collect();
    let terminal = format!("{}{}{said}", body.terminal, if said.is_empty() { "" } else { "\n" });
    if !study.skipped.is_empty() {
        body.findings.push(("Skipped".to_owned(), shortened(&study.skipped, 4).join(" ")));
    }
    let inputs: Vec<_> =
        data.inputs.iter().map(|[key, name, hash]| format!("{key} = {name}, SHA-256 {hash}")).collect();
    let mut settings = page::settings(&data.scenario);
    settings
        .iter_mut()
        .filter(|setting| data.varied.contains(&setting.0))
        .for_each(|setting| setting.1 = "varies".into());
    let page = Page {
        title: printable(&study.title),
        subtitle: subtitle(&data, &settings),
        warnings,
        body,
        inputs: shortened(&inputs, 20),
        left_out: shortened(&left_out, MAX_LISTED),
        runs: runs(&data),
        settings,
        versions: printable(&listed(&Vec::from_iter(&data.versions))),
    };
    let contents = [tidy::runs(&data), tidy::means(&data), page.render().expect("the page goes to memory")];
    Report { contents, others, terminal, mistake: mistakes.into_iter().next() }
}

fn shortened(lines: &[String], most: usize) -> Vec<String> {
    let more = (lines.len() > most).then(|| format!("And {} more.", lines.len() - most));
    lines.iter().take(most).map(|line| printable(line)).chain(more).collect()
}

fn warnings(data: &Data, is_comparison: bool, absent: usize) -> Vec<String> {
    let how = if is_comparison { "Add --seeds 5" } else { "Run 5 seeds" };
    let all = [
        (
            absent > 0,
            format!(
                "Partial: {absent} of {} left no whole results, and only the rest are counted.",
                counted(data.runs.len(), "run")
            ),
        ),
        (
            data.seeds() == 1,
            format!(
                "With one seed there are no intervals, and no difference can be told from noise. {how} to get them."
            ),
        ),
        (
            data.versions.len() > 1,
            "Different versions of Beltfire made these runs, which may itself cause differences.".to_owned(),
        ),
    ];
    all.into_iter().filter(|warning| warning.0).map(|warning| warning.1).collect()
}

fn subtitle(data: &Data, settings: &[(String, String)]) -> String {
    let value = |key: &str| {
        settings.iter().find(|setting| setting.0 == key && !data.varied.contains(key)).map(|s| &s.1)
    };
    let usual = crate::Scenario::keys(&Default::default()).values(&Default::default());
    let always = [
        ("players", "", " players"),
        ("net", "on ", ""),
        ("duration", "", " measured"),
        ("latency", "latency ", ""),
    ];
    let mut parts = vec![counted(data.runs.len(), "run"), counted(data.seeds(), "seed")];
    parts.extend(
        always.iter().filter_map(|(key, before, after)| Some(format!("{before}{}{after}", value(key)?))),
    );
    let is_unusual =
        |key: &&String| usual.get(*key).is_some_and(|usual| data.scenario.get(*key) != Some(usual));
    let changed = data
        .scenario
        .keys()
        .filter(is_unusual)
        .filter(|&key| key != "seed" && always.iter().all(|part| part.0 != key));
    parts.extend(changed.filter_map(|key| Some(format!("{key} {}", value(key)?))));
    parts.join(" · ")
}

/// A link to each run's own report.
fn runs(data: &Data) -> Table {
    let cells = data.cells();
    let mut table =
        Table { title: "Each run's report".to_owned(), is_folded: cells.len() > 12, ..Table::default() };
    table.head =
        data.factors.iter().map(|factor| Cell::new(factor.label())).chain([Cell::new("Seeds")]).collect();
    table.names = table.head.len();
    if cells.len() > MAX_LISTED {
        table.note =
            format!("These are the first {MAX_LISTED} settings. runs.csv has the folder of every run.");
    }
    for (levels, runs) in cells.into_iter().take(MAX_LISTED) {
        let mut links = Cell::default();
        for run in runs {
            match &run.numbers {
                Ok(_) => links.links.push((run.seed.to_string(), address(&run.folder))),
                Err(read::Absence::Partial) => {
                    links.links.push((format!("{} (partial)", run.seed), address(&run.folder)))
                }
                Err(absence) => links.small += &format!("{} is {}. ", run.seed, absence.word()),
            }
        }
        let names = data.factors.iter().zip(levels).map(|(factor, &level)| Cell::new(&factor.levels[level]));
        table.rows.push(names.chain([links]).collect());
    }
    table
}

/// Of a run's report. No folder's name can make it leave the disk.
fn address(folder: &str) -> String {
    let byte = |byte: u8| match byte {
        b'/' | b'-' | b'_' | b'.' | b'=' | b',' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    };
    format!("{}/report.html", folder.bytes().map(byte).collect::<String>()).trim_start_matches('/').to_owned()
}
