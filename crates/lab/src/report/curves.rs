//! Plots of `distributions.csv` and `series.csv`, for one run or for the seeds of several networks.

use std::collections::BTreeMap;

use beltfire_assembly::keys::units::duration;
use beltfire_plot::{Axis, Figure, Mark, Point, Series, Style};
use serde_json::{Map, Value};

use super::stats::Estimate;
use super::unit::Unit;

/// Longer runs are averaged down to this many points.
const MAX_POINTS: usize = 300;
const MAX_COLUMNS: usize = 100;
const MAX_QUANTILES: usize = 20_000;

/// The distributions that a report shows, and the stems of their files.
pub(super) const DISTRIBUTIONS: [(&str, &str); 6] = [
    ("position-error", "quality.position_error"),
    ("target-error", "quality.target_error"),
    ("update-age", "quality.update_age_ms"),
    ("upload", "cost.upload_bytes_per_s"),
    ("download", "cost.download_bytes_per_s"),
    ("round-trip", "links.rtt_ms"),
];

/// A line of a plot: its name, its style, and what each seed gave.
pub(super) type Line<T> = (String, Style, Vec<T>);
/// Pairs of a quantile and its value.
pub(super) type Quantiles = Vec<(f64, f64)>;
/// Pairs of a time and the value then.
pub(super) type Course = Vec<(f64, Option<f64>)>;

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.abs() < 1e30)
}

/// The quantiles of each figure in `distributions.csv`.
pub(super) fn distributions(bytes: &[u8]) -> Result<BTreeMap<String, Quantiles>, String> {
    let mut all = BTreeMap::<_, Quantiles>::new();
    for (index, row) in csv::Reader::from_reader(bytes).records().enumerate() {
        let read = |row: csv::StringRecord| {
            let quantile = number(row.get(1)?).filter(|quantile| (0.0..=1.0).contains(quantile))?;
            Some((row.get(0)?.to_owned(), (quantile, number(row.get(2)?)?)))
        };
        let row = row.ok().filter(|_| index < MAX_QUANTILES).and_then(read);
        let (figure, pair) =
            row.ok_or_else(|| format!("line {} is no figure, quantile and value", index + 2))?;
        all.entry(figure).or_default().push(pair);
    }
    Ok(all)
}

/// The course of each column of `series.csv`, in at most [`MAX_POINTS`] means.
pub(super) fn series(bytes: &[u8]) -> Result<BTreeMap<String, Course>, String> {
    let mut reader = csv::Reader::from_reader(bytes);
    let header = reader.headers().map_err(|_| "its header is not text")?.clone();
    if header.len() > MAX_COLUMNS || header.get(0).is_some_and(|first| first != "time_s") {
        return Err("its header is not that of a series".to_owned());
    }
    let mut rows = Vec::<Vec<Option<f64>>>::new();
    for (index, row) in reader.records().enumerate() {
        let is_sound =
            |row: &csv::StringRecord| row.iter().all(|cell| cell.is_empty() || number(cell).is_some());
        let row =
            row.ok().filter(is_sound).ok_or_else(|| format!("line {} is no row of numbers", index + 2))?;
        rows.push(row.iter().map(number).collect());
    }
    let mean = |rows: &[Vec<Option<f64>>], column: usize| {
        let values: Vec<_> = rows.iter().filter_map(|row| row[column]).collect();
        (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
    };
    let chunks = || rows.chunks(rows.len().div_ceil(MAX_POINTS).max(1));
    let course = |column| chunks().filter_map(|rows| Some((mean(rows, 0)?, mean(rows, column)))).collect();
    Ok(header.iter().enumerate().map(|(column, name)| (name.to_owned(), course(column))).collect())
}

/// Cumulative distributions, each quantile being its mean over the seeds. A long tail gets a logarithmic axis.
pub(super) fn cdf(path: &str, lines: &[Line<&Quantiles>]) -> Figure {
    let averaged = |seeds: &[&Quantiles]| -> Vec<(f64, f64, usize)> {
        let mut by_quantile = BTreeMap::<_, Vec<f64>>::new();
        for &(quantile, value) in seeds.iter().copied().flatten() {
            by_quantile.entry(quantile.abs().to_bits()).or_default().push(value);
        }
        let mean = |(bits, values): (u64, Vec<f64>)| {
            (values.iter().sum::<f64>() / values.len() as f64, f64::from_bits(bits), values.len())
        };
        by_quantile.into_iter().map(mean).collect()
    };
    let curves: Vec<_> = lines.iter().map(|line| averaged(&line.2)).collect();
    let values: Vec<_> = curves.iter().flatten().map(|point| point.0).collect();
    let medians = curves.iter().filter_map(|curve| curve.iter().find(|point| point.1 >= 0.5));
    let typical = medians.map(|point| point.0).fold(f64::MAX, f64::min);
    let is_log = typical > 0.0 && values.iter().any(|&value| value > 12.0 * typical);

    let known = super::figures::describe(&format!("{path}.mean"));
    let (x, shown) = known.unit.axis(&known.name, &values, is_log);
    let y = Axis::new("Share at or below", "%").covering(0.0).covering(100.0).at_most(100.0);
    let mut figure = Figure::new(Mark::Curves, x, y);
    figure.title = format!("Distribution of {}", super::figures::lowered(&known.name));
    for ((name, style, _), curve) in lines.iter().zip(curves) {
        // The least few would stretch a logarithmic axis over nothing.
        let points = curve.into_iter().filter(|point| !is_log || point.1 >= 0.01);
        let points = points
            .map(|(value, quantile, seeds)| Point::new(shown.scaled(value), 100.0 * quantile).of(seeds));
        figure.series.push(Series::new(name, *style, points.collect()));
    }
    figure
}

/// Lines over time, with the scenario's timeline shaded.
pub(super) fn over_time(
    label: &str,
    unit: Unit,
    lines: &[Line<Course>],
    scenario: &Map<String, Value>,
) -> Figure {
    let estimates = |seeds: &[Course]| -> Vec<(f64, Option<Estimate>)> {
        let longest = seeds.iter().max_by_key(|course| course.len()).into_iter().flatten();
        let at = |(index, &(time, _)): (usize, &(f64, _))| {
            let same = seeds.iter().filter_map(|course| course.get(index)).filter(|point| point.0 == time);
            (time, Estimate::bounded(&same.filter_map(|point| point.1).collect::<Vec<_>>(), unit))
        };
        longest.enumerate().map(at).collect()
    };
    let courses: Vec<_> = lines.iter().map(|line| estimates(&line.2)).collect();
    let means: Vec<_> = courses.iter().flatten().filter_map(|point| Some(point.1?.mean)).collect();
    let (y, shown) = unit.axis(label, &means, false);
    let mut figure = Figure::new(Mark::Curves, Axis::new("Time after the warm-up", "s").covering(0.0), y);
    figure.spans = timeline(scenario);
    for ((name, style, seeds), course) in lines.iter().zip(courses) {
        let point = |(time, estimate): (f64, Option<Estimate>)| {
            let point = Point::new(time, shown.value(estimate));
            if seeds.len() > 1 { point.of(estimate.map_or(0, |estimate| estimate.n)) } else { point }
        };
        figure.series.push(Series::new(name, *style, course.into_iter().map(point).collect()));
    }
    figure
}

/// When each event of a summary's scenario begins and ends, in seconds.
pub(super) fn timeline(scenario: &Map<String, Value>) -> Vec<(f64, f64)> {
    let text = ["timeline", "faults"].iter().find_map(|key| scenario.get(*key)?.as_str()).unwrap_or_default();
    let span = |event: &str| {
        let after = |word: &str| {
            let time = event.split_whitespace().skip_while(|other| *other != word).nth(1)?;
            duration().read(time).ok().map(|time| time.as_secs_f64())
        };
        let start = after("at")?;
        Some((start, start + after("for").or(after("over")).unwrap_or(0.0)))
    };
    text.split(';').take(100).filter_map(span).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quantile_is_its_mean_over_the_seeds() {
        let seeds = [b"figure,quantile,value\na,0,1\na,1,4\n", b"figure,quantile,value\na,0,3\na,1,8\n"];
        let seeds = seeds.map(|bytes| distributions(bytes).unwrap());
        let line = ("von".to_owned(), Style::nth(0), seeds.iter().map(|seed| &seed["a"]).collect());
        let expected = "series,target_error_m,share_at_or_below_percent,n\nvon,2,0,2\nvon,6,100,2\n";
        assert_eq!(cdf("quality.target_error", &[line]).csv(), expected);
    }

    #[test]
    fn a_long_series_is_averaged_and_keeps_its_gaps() {
        let row = |second: u32| {
            if second > 2 { format!("{second},{}\n", 2 * second) } else { format!("{second},\n") }
        };
        let text = "time_s,recall\n".to_owned() + &(1..=600).map(row).collect::<String>();
        assert_eq!(series(text.as_bytes()).unwrap()["recall"][..2], [(1.5, None), (3.5, Some(7.0))]);
        assert_eq!(series(b"time_s,recall\n1,1\n2").unwrap_err(), "line 3 is no row of numbers");
    }

    #[test]
    fn the_timeline_is_read_from_the_scenario() {
        let scenario = serde_json::json!({ "timeline": "crash 30% at 20s; partition 50% at 2min for 15s" });
        assert_eq!(timeline(scenario.as_object().unwrap()), [(20.0, 20.0), (120.0, 135.0)]);
    }
}
