//! The plots of a comparison.

use beltfire_plot::{Axis, Figure, Mark, Point, Series, Style};

use super::rank::{Network, Ranking, UPLOAD};
use crate::report::curves::{self, DISTRIBUTIONS, Line};
use crate::report::figures::{self, Breakdown};
use crate::report::page::{Plot, Section};
use crate::report::stats::Estimate;
use crate::report::study::data::{self, Run};
use crate::report::study::draw;
use crate::report::study::read::Files;
use crate::report::study::wanted::{Dimension, Plan};
use crate::report::unit::Unit;

const KINDS: [&str; 4] = ["area", "team", "object", "upkeep"];

/// What all hosts sent of some kinds, the server too, for each player and second.
fn sent(ranking: &Ranking<'_>, network: &Network<'_>, kinds: &[&str]) -> Option<Estimate> {
    let rate = |run: &Run| {
        let bytes = kinds.iter().map(|kind| ranking.data.get(run, &format!("cost.by_traffic.{kind}")));
        Some(
            bytes.sum::<Option<f64>>()?
                / ranking.data.get(run, "population.player_seconds").filter(|&time| time > 1e-3)?,
        )
    };
    Estimate::of(&data::sample(&network.runs, rate), Unit::Rate)
}

fn means(estimates: &[Option<Estimate>]) -> Vec<f64> {
    estimates.iter().flatten().map(|estimate| estimate.mean).collect()
}

pub(super) fn bandwidth(ranking: &Ranking<'_>) -> Section {
    let (data, known, errors) =
        (ranking.data, figures::describe(ranking.error), ranking.estimates(ranking.error));
    let scatter = |name, title: &str, label, costs: &[Option<Estimate>]| {
        let is_wide = means(costs).iter().any(|a| means(costs).iter().any(|&b| b > 0.0 && *a > 8.0 * b));
        let (x, cost) = Unit::Rate.axis(label, &means(costs), is_wide);
        let error = known.unit.suiting(means(&errors));
        let mut figure = Figure::new(Mark::Scatter, x, Axis::new(&known.label, error.name));
        for ((net, &x), &y) in ranking.networks.iter().zip(costs).zip(&errors) {
            let point = Point::new(cost.value(x), error.value(y)).of(y.map_or(0, |y| y.n));
            let name = format!("{}{}", net.name, if net.is_sound { "" } else { " †" });
            figure.series.push(Series::new(&name, net.style, vec![point]));
        }
        (figure.title, figure.caption) =
            (title.to_owned(), format!("Lower left is better. {}", data.caption()));
        if ranking.networks.iter().any(|net| !net.is_sound) {
            figure.caption += " † misses the bar for recall or precision, and its error is only of the ships that it shows.";
        }
        Plot::new(name, figure)
    };
    let totals: Vec<_> = ranking.networks.iter().map(|net| sent(ranking, net, &KINDS)).collect();
    let mut plots = vec![scatter(
        "quality-bandwidth",
        "Quality against what a player sends",
        "Upload per player",
        &ranking.estimates(UPLOAD),
    )];
    if data.has("cost.server_upload_bytes_per_s") {
        let (title, label) =
            ("Quality against what all send, the server too", "Upload of players and server, per player");
        plots.push(scatter("quality-total-bandwidth", title, label, &totals));
    }

    let (y, shown) = Unit::Rate.axis("Sent per player", &means(&totals), false);
    let names = ranking.as_planned().into_iter().map(|net| net.name.to_owned()).collect();
    let mut figure = Figure::new(Mark::Stacked, Axis::categories("Network", names), y);
    for (index, kind) in KINDS.into_iter().enumerate() {
        let points = ranking.as_planned().into_iter().enumerate().map(|(place, net)| {
            let estimate = sent(ranking, net, &[kind]);
            Point::new(place as f64, shown.value(estimate)).of(estimate.map_or(0, |estimate| estimate.n))
        });
        figure.series.push(Series::new(kind, Style::nth(index), points.collect()));
    }
    figure.title = "Traffic by kind, the server's included".to_owned();
    figure.caption = format!("{} {}", figures::TRAFFIC, data.caption());
    plots.push(Plot::new("traffic", figure));
    plots.push(draw::plot(
        data,
        &Plan::new("download", Dimension::Factor(0), "cost.download_bytes_per_s.mean"),
    ));
    Section::new("Quality against bandwidth", "", plots)
}

/// One file of every finished run, by network. What cannot be read is added to `left_out`.
fn read<T>(
    ranking: &Ranking<'_>,
    (files, name): (Files<'_>, &str),
    parse: fn(&[u8]) -> Result<T, String>,
    left_out: &mut Vec<String>,
) -> Vec<Line<T>> {
    let mut one = |run: &&Run| {
        let parsed =
            files(&run.folder, name).map_err(|error| error.to_string()).and_then(|bytes| parse(&bytes));
        parsed
            .map_err(|cause| left_out.push(format!("{}/{name} is not in the plots: {cause}.", run.folder)))
            .ok()
    };
    ranking
        .as_planned()
        .into_iter()
        .map(|net| (net.name.to_owned(), net.style, net.runs.iter().filter_map(&mut one).collect()))
        .collect()
}

pub(super) fn distributions(ranking: &Ranking<'_>, files: Files<'_>, left_out: &mut Vec<String>) -> Section {
    let all = read(ranking, (files, "distributions.csv"), curves::distributions, left_out);
    let plots = DISTRIBUTIONS.map(|(name, path)| {
        let lines = all.iter().map(|(name, style, seeds)| {
            (name.clone(), *style, seeds.iter().filter_map(|seed| seed.get(path)).collect())
        });
        let mut lines: Vec<Line<_>> = lines.collect();
        // As the round trips are, which no network changes.
        if lines.len() > 1 && lines.iter().all(|line| line.2 == lines[0].2) {
            lines = vec![("every network".to_owned(), Style::nth(6).variant(0), lines.swap_remove(0).2)];
        }
        let mut figure = curves::cdf(path, &lines);
        if ranking.data.seeds() > 1 {
            figure.caption = format!("Each quantile is its mean over {} seeds.", ranking.data.seeds());
        }
        Plot::new(&format!("cdf-{name}"), figure)
    });
    Section::new(
        "Distributions",
        "A curve further to the left is better. Its top shows what the unluckiest get.",
        plots,
    )
}

pub(super) fn over_time(ranking: &Ranking<'_>, files: Files<'_>, left_out: &mut Vec<String>) -> Section {
    let scenario = &ranking.data.scenario;
    if curves::timeline(scenario).is_empty() && scenario.get("churn").is_none_or(|churn| churn == "none") {
        return Section::default();
    }
    let all = read(ranking, (files, "series.csv"), curves::series, left_out);
    let columns = [
        ("recall", "quality.recall"),
        ("precision", "quality.precision"),
        ("position_error", "quality.position_error.mean"),
        ("upload_bytes_per_s", UPLOAD),
        ("largest_component", "quality.largest_component"),
        ("players", "quality.by_class.*.players"),
    ];
    let plots = columns.map(|(column, path)| {
        let known = figures::describe(path);
        let lines = all.iter().map(|(name, style, seeds)| {
            (name.clone(), *style, seeds.iter().filter_map(|seed| seed.get(column).cloned()).collect())
        });
        let mut figure = curves::over_time(&known.label, known.unit, &lines.collect::<Vec<_>>(), scenario);
        (figure.title, figure.caption) = (format!("{} over time", known.name), ranking.data.caption());
        Plot::new(&format!("time-{}", column.trim_end_matches("_bytes_per_s").replace('_', "-")), figure)
    });
    let events = ["timeline", "faults"]
        .iter()
        .find_map(|key| scenario.get(*key)?.as_str())
        .filter(|&text| text != "none");
    Section::new(
        "Over time",
        &events.map(|events| format!("Marked in grey: {events}.")).unwrap_or_default(),
        plots,
    )
}

pub(super) fn breakdown(ranking: &Ranking<'_>, by: &Breakdown) -> Section {
    let data = ranking.data;
    let figures = [
        ("position-error", "position_error.mean"),
        ("update-age", "update_age_ms.mean"),
        ("recall", "recall"),
        ("hit-rate", "hit_rate"),
    ];
    let plans = figures.map(|(name, figure)| {
        Plan::new(&format!("{name}-by-{}", by.stem), Dimension::Star, &format!("{}.{figure}", by.place))
    });
    let plots =
        plans.iter().filter(|plan| data.matches(&plan.y).len() > 1).map(|plan| draw::plot(data, plan));
    Section::new(&format!("By {}", by.name), by.meaning, plots)
}
