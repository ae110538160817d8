//! The parts that pages are made of, and the files that go with them.

use std::fs;
use std::path::{Path, PathBuf};

use askama::Template;
use beltfire_assembly::keys::{plain, printable};
use beltfire_plot::{Figure, Style};
use serde_json::{Map, Value};

use super::stats::Estimate;
use super::unit::Shown;

/// A file's path from the page's folder, and its contents.
pub(crate) type File = (String, Vec<u8>);

#[derive(Template)]
#[template(path = "plot.html")]
pub(super) struct Plot {
    /// The stem of its files.
    pub(super) name: String,
    pub(super) figure: Figure,
}

impl Plot {
    pub(super) fn new(name: &str, mut figure: Figure) -> Self {
        (figure.title, figure.caption) = (printable(&figure.title), printable(&figure.caption));
        Self { name: name.to_owned(), figure }
    }

    pub(super) fn files(&self) -> [File; 3] {
        let figure = &self.figure;
        [("svg", figure.svg().into_bytes()), ("pdf", figure.pdf()), ("csv", figure.csv().into_bytes())]
            .map(|(kind, bytes)| (format!("plots/{}.{kind}", self.name), bytes))
    }
}

#[derive(Template, Default)]
#[template(path = "table.html")]
pub(super) struct Table {
    pub(super) title: String,
    pub(super) note: String,
    pub(super) head: Vec<Cell>,
    pub(super) rows: Vec<Vec<Cell>>,
    /// How many columns are names, and not numbers.
    pub(super) names: usize,
    /// Whether it is closed until clicked.
    pub(super) is_folded: bool,
}

#[derive(Clone, Default)]
pub(super) struct Cell {
    pub(super) text: String,
    /// Under the text.
    pub(super) small: String,
    colour: Option<String>,
    /// Text and address.
    pub(super) links: Vec<(String, String)>,
    pub(super) is_bad: bool,
}

impl Cell {
    pub(super) fn new(text: impl AsRef<str>) -> Self {
        Self::over(text.as_ref(), "")
    }

    pub(super) fn over(text: &str, small: &str) -> Self {
        Self { text: printable(text), small: printable(small), ..Self::default() }
    }

    /// A mean over its interval. It says so if it is of fewer than `seeds` seeds.
    pub(super) fn estimate(estimate: Option<Estimate>, shown: Shown, seeds: usize) -> Self {
        let Some(Estimate { n, mean, interval }) = estimate else { return Self::new("–") };
        let interval = interval
            .map(|ends| if ends[0] == ends[1] { "in every seed".into() } else { shown.interval(ends) });
        let small: Vec<_> = interval.into_iter().chain((n < seeds).then(|| format!("n = {n}"))).collect();
        Self::over(&shown.number(mean), &small.join(", "))
    }

    pub(super) fn coloured(self, style: Style) -> Self {
        Self { colour: Some(css(style)), ..self }
    }
}

#[derive(Template, Default)]
#[template(path = "section.html")]
pub(super) struct Section {
    pub(super) title: String,
    pub(super) intro: String,
    pub(super) plots: Vec<Plot>,
    pub(super) tables: Vec<Table>,
}

impl Section {
    /// A section of those plots that have something to show.
    pub(super) fn new(title: &str, intro: &str, plots: impl IntoIterator<Item = Plot>) -> Self {
        let plots = plots.into_iter().filter(|plot| !plot.figure.is_empty()).collect();
        Self { title: title.to_owned(), intro: intro.to_owned(), plots, tables: Vec::new() }
    }
}

pub(super) fn css(style: Style) -> String {
    let [red, green, blue] = style.colour();
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub(super) fn settings(scenario: &Map<String, Value>) -> Vec<(String, String)> {
    scenario.iter().map(|(name, value)| (printable(name), printable(&plain(value.clone())))).collect()
}

/// `a`, `a and b`, or `a, b and c`.
pub(super) fn listed(items: &[impl AsRef<str>]) -> String {
    let items: Vec<_> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn is_file_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'))
}

/// The plots of the report that is in a folder. Those that a new report lacks must not stay to be taken for its own.
#[derive(Debug, Default)]
pub(crate) struct EarlierPlots {
    folder: PathBuf,
    files: Vec<String>,
}

impl EarlierPlots {
    pub(crate) fn of(folder: &Path) -> Self {
        let page = super::study::read_file(&folder.join("report.html")).unwrap_or_default();
        let page = String::from_utf8_lossy(&page);
        let links = page.split("<a href=\"").skip(1).filter_map(|rest| rest.split('"').next());
        let is_plot =
            |(stem, kind): (&str, &str)| is_file_name(stem) && ["svg", "pdf", "csv"].contains(&kind);
        let is_ours = |link: &&str| {
            link.strip_prefix("plots/").and_then(|file| file.split_once('.')).is_some_and(is_plot)
                || *link == "differences.csv"
        };
        Self { folder: folder.to_owned(), files: links.filter(is_ours).map(str::to_owned).collect() }
    }

    pub(crate) fn remove_all_but(self, kept: &[File]) {
        for file in self.files.iter().filter(|&file| !kept.iter().any(|kept| kept.0 == *file)) {
            _ = fs::remove_file(self.folder.join(file));
        }
    }
}
