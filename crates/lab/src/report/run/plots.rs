//! The plots and breakdowns of one run, from the same files that a study reads.

use std::collections::BTreeMap;

use beltfire_plot::{Axis, Figure, Mark, Point, Series, Style};

use super::{map, team_style};
use crate::Results;
use crate::report::curves::{self, Course, DISTRIBUTIONS, Quantiles};
use crate::report::figures::{self, Breakdown};
use crate::report::numbers::Numbers;
use crate::report::page::{Cell, Plot, Section, Table};
use crate::report::unit::Unit;
use crate::results::table;

const COUNT: Unit = Unit::Of("");

pub(super) struct Plots<'a> {
    results: &'a Results,
    pub(super) numbers: Numbers,
    series: BTreeMap<String, Course>,
    distributions: BTreeMap<String, Quantiles>,
}

impl<'a> Plots<'a> {
    pub(super) fn new(results: &'a Results) -> Self {
        let mut series = curves::series(results.series_csv().as_bytes()).unwrap_or_default();
        if let (Some(players), Some(shares)) = (series.get("players"), series.get("largest_component")) {
            let product = |all: Option<f64>, share: Option<f64>| Some((all? * share?).round());
            let connected = players.iter().zip(shares).map(|(all, share)| (all.0, product(all.1, share.1)));
            series.insert("connected".to_owned(), connected.collect());
        }
        Self {
            results,
            numbers: Numbers::of(
                &serde_json::to_value(&results.summary).expect("a summary has only text keys"),
            ),
            series,
            distributions: curves::distributions(results.distributions_csv().as_bytes()).unwrap_or_default(),
        }
    }

    /// `lines` are names, columns of the series, and styles.
    fn styled(&self, [name, title, label]: [&str; 3], unit: Unit, lines: &[(&str, &str, Style)]) -> Plot {
        let line = |&(name, column, style): &(&str, &str, Style)| {
            (name.to_owned(), style, self.series.get(column).into_iter().cloned().collect())
        };
        let lines: Vec<_> = lines.iter().map(line).collect();
        let mut figure = curves::over_time(label, unit, &lines, &self.results.summary.scenario);
        figure.title = title.to_owned();
        Plot::new(name, figure)
    }

    fn over_time(&self, names: [&str; 3], unit: Unit, lines: &[(&str, &str)]) -> Plot {
        let lines: Vec<_> =
            lines.iter().enumerate().map(|(i, line)| (line.0, line.1, Style::nth(i))).collect();
        self.styled(names, unit, &lines)
    }

    pub(super) fn quality(&self) -> Section {
        let known = [("recall", "recall"), ("precision", "precision")];
        let errors = [("all in range", "position_error"), ("the target", "target_error")];
        let age = [("age", "update_age_ms")];
        let plots = [
            self.over_time(["known", "Who is known", "Share"], Unit::Share, &known),
            self.over_time(["error", "Mean position error", "Position error"], Unit::Of("m"), &errors),
            self.over_time(
                ["update-age", "Mean age of the newest state", "Update age"],
                Unit::Of("ms"),
                &age,
            ),
            self.over_time(
                ["players", "Players online", "Players"],
                COUNT,
                &[("with a seat", "players"), ("in the largest part", "connected")],
            ),
        ];
        Section::new("Quality", "", plots)
    }

    pub(super) fn cost(&self) -> Vec<Plot> {
        let rates = [("download", "download_bytes_per_s"), ("upload", "upload_bytes_per_s")];
        let mut plots =
            vec![self.over_time(["bandwidth", "Bandwidth per player", "Rate"], Unit::Rate, &rates)];
        if self.results.summary.cost.server_upload_bytes_per_s > 0.0 {
            let server = [("server", "server_upload_bytes_per_s")];
            plots.push(self.over_time(["server", "The server's upload", "Upload"], Unit::Rate, &server));
        }
        let kinds = self.numbers.matches("cost.by_traffic.*");
        let bytes: Vec<_> =
            kinds.iter().filter_map(|kind| self.numbers.get(&format!("cost.by_traffic.{kind}"))).collect();
        let (y, shown) = Unit::Bytes.axis("Sent by all hosts", &bytes, false);
        let mut figure = Figure::new(Mark::Bars, Axis::categories("Kind of traffic", kinds.clone()), y);
        for (index, (kind, bytes)) in kinds.iter().zip(bytes).enumerate() {
            figure.series.push(Series::new(
                kind,
                Style::nth(index),
                vec![Point::new(index as f64, shown.scaled(bytes))],
            ));
        }
        (figure.title, figure.caption) = ("Traffic by kind".to_owned(), figures::TRAFFIC.to_owned());
        plots.push(Plot::new("traffic", figure));
        plots.into_iter().filter(|plot| !plot.figure.is_empty()).collect()
    }

    pub(super) fn game(&self) -> Vec<Plot> {
        let by_team = |names: [&str; 3], column: &str| {
            let teams = self.results.arena.rules.all_teams();
            let teams: Vec<_> =
                teams.map(|team| (team, format!("{column}_{}", team.name().to_lowercase()))).collect();
            let lines = teams.iter().map(|(team, column)| (team.name(), column.as_str(), team_style(*team)));
            self.styled(names, Unit::Signed, &lines.collect::<Vec<_>>())
        };
        let held = by_team(["points-held", "Points held", "Upgrade points"], "points_held");
        let balance = by_team(["kills-minus-deaths", "Kills minus deaths", "Ships"], "kills_minus_deaths");
        let plots = (!table::is_cavern(self.results)).then_some(held).into_iter().chain([balance]);
        plots.filter(|plot| table::is_war(self.results) && !plot.figure.is_empty()).collect()
    }

    fn cdf(&self, name: &str, path: &str, lines: &[(&str, String)]) -> Plot {
        let line = |(index, (name, path)): (usize, &(&str, String))| {
            Some(((*name).to_owned(), Style::nth(index), vec![self.distributions.get(path)?]))
        };
        Plot::new(
            &format!("cdf-{name}"),
            curves::cdf(path, &lines.iter().enumerate().filter_map(line).collect::<Vec<_>>()),
        )
    }

    pub(super) fn distributions(&self) -> Section {
        let plots = DISTRIBUTIONS.map(|(name, path)| self.cdf(name, path, &[("all", path.to_owned())]));
        Section::new("Distributions", "", plots)
    }

    /// The movement's statistics, beside those of bots if it came from a file.
    pub(super) fn movement(&self) -> Section {
        let has = |place: &str| self.numbers.get(&format!("{place}.speed_m_s.mean")).is_some();
        let is_compared = has("movement.bots") || has("movement.people");
        let own = (if is_compared { "as recorded" } else { "this run" }, "movement");
        let sources = [own, ("bots", "movement.bots"), ("the people alone", "movement.people")];
        let sources: Vec<_> = sources.into_iter().filter(|source| has(source.1)).collect();
        let cdf = |(name, figure): (&str, &str)| {
            let lines: Vec<_> =
                sources.iter().map(|&(name, place)| (name, format!("{place}.{figure}"))).collect();
            self.cdf(name, &format!("movement.{figure}"), &lines)
        };
        let plots = [("neighbours", "neighbours"), ("speed", "speed_m_s")].map(cdf);
        let map = self.results.arena.world.belt().map(|belt| map::density(self.results, belt));
        let intro = "The movement came from a file. Bots played the same scenario, to show how alike the two loads are.";
        let intro = if has("movement.bots") { intro } else { "" };
        let mut section = Section::new("Movement", intro, plots.into_iter().chain(map));
        let figures = [
            "neighbours.mean",
            "neighbours.p95",
            "nearest_m.p50",
            "encounters_per_s",
            "speed_m_s.mean",
            "speed_m_s.p95",
        ];
        let rows: Vec<_> = sources.iter().map(|&(name, place)| (name.to_owned(), place.to_owned())).collect();
        section.tables.extend(is_compared.then(|| self.table("Movement", &rows, "movement", &figures)));
        section
    }

    pub(super) fn breakdown(&self, by: &Breakdown) -> Section {
        let place = |group: &String| (group.clone(), by.place.replace('*', group));
        let rows: Vec<_> = self.numbers.matches(&format!("{}.players", by.place)).iter().map(place).collect();
        let rows: Vec<_> = rows
            .into_iter()
            .filter(|row| self.numbers.get(&format!("{}.players", row.1)) > Some(0.0))
            .collect();
        let plot = |(name, figure): (&str, &str)| {
            let known = figures::describe(&format!("{}.{figure}", by.place));
            let values: Vec<_> =
                rows.iter().map(|row| self.numbers.get(&format!("{}.{figure}", row.1))).collect();
            let (y, shown) =
                known.unit.axis(&known.label, &values.iter().flatten().copied().collect::<Vec<_>>(), false);
            let names = rows.iter().map(|row| row.0.clone()).collect();
            let mut figure = Figure::new(Mark::Bars, Axis::categories(by.label, names), y);
            let points = values
                .iter()
                .enumerate()
                .map(|(i, value)| Point::new(i as f64, value.map(|v| shown.scaled(v))));
            figure.series.push(Series::new(&known.label, Style::nth(0), points.collect()));
            figure.title = format!("{} by {}", known.label, by.name);
            Plot::new(&format!("{name}-by-{}", by.stem), figure)
        };
        let plots = [("position-error", "position_error.mean"), ("hit-rate", "hit_rate")].map(plot);
        let mut section = Section::new(
            &format!("By {}", by.name),
            by.meaning,
            plots.into_iter().filter(|_| rows.len() > 1),
        );
        section
            .tables
            .extend((!rows.is_empty()).then(|| self.table(by.label, &rows, by.place, &Breakdown::FIGURES)));
        section
    }

    /// A row for each name and place in the summary, and a column for each of the figures that any has.
    fn table(&self, corner: &str, rows: &[(String, String)], pattern: &str, figures: &[&str]) -> Table {
        let mut table = Table { head: vec![Cell::new(corner)], names: 1, ..Table::default() };
        table.rows = rows.iter().map(|row| vec![Cell::new(&row.0)]).collect();
        for figure in figures {
            let values: Vec<_> =
                rows.iter().map(|row| self.numbers.get(&format!("{}.{figure}", row.1))).collect();
            if values.iter().any(Option::is_some) {
                let known = figures::describe(&format!("{pattern}.{figure}"));
                let shown = known.unit.suiting(values.iter().flatten().copied());
                table.head.push(Cell::over(&known.label, shown.name));
                for (row, value) in table.rows.iter_mut().zip(values) {
                    row.push(Cell::new(value.map_or("–".to_owned(), |value| shown.number(value))));
                }
            }
        }
        table
    }
}
