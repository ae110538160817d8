//! From a plan to its plot.

use std::collections::{BTreeMap, BTreeSet};

use beltfire_plot::{Axis, Figure, Mark, Point, Series, Style, Value};

use super::data::Data;
use super::view::{Group, Groups, View};
use super::wanted::{Across, Dimension, Plan};
use crate::report::figures::{self, Breakdown, lowered};
use crate::report::page::Plot;
use crate::report::stats::Estimate;
use crate::report::unit::Unit;

/// Values that span this ratio get a logarithmic axis.
const WIDE: f64 = 15.0;

/// Gives a point, or its `x`, from its levels and its runs.
type Placing<'a, T> = Box<dyn Fn(&[usize], &Group<'_>) -> T + 'a>;

pub(super) fn plot(data: &Data, plan: &Plan) -> Plot {
    let view = View::new(data, plan);
    let groups = view.groups(&view.lines, &view.along);
    let (mut figure, point) = axes(&view, plan, &groups);
    figure.series = series(&view, &groups, figure.mark, &figures::describe(&plan.y).label, &point);
    figure.caption = data.caption();
    let (seeds, points) = (data.seeds(), figure.series.iter().flat_map(|series| &series.points));
    if points.filter_map(|point| point.count).any(|count| (1..seeds).contains(&count)) {
        figure.caption += " Some points have fewer seeds, as the CSV shows.";
    }
    figure.caption += &view.remarks();
    Plot::new(&plan.name, figure)
}

/// The figure without its series, and where its points go.
fn axes<'a>(view: &'a View<'_>, plan: &'a Plan, groups: &Groups<'_>) -> (Figure, Placing<'a, Point>) {
    let means = |path: &str| -> Vec<f64> {
        groups
            .values()
            .flat_map(BTreeMap::values)
            .filter_map(|group| Some(view.estimate(group, path)?.mean))
            .collect()
    };
    let y_label = figures::describe(&plan.y).label;
    let (mut figure, title, x_of, y_of): (_, _, Placing<'a, Value>, _) = match &plan.x {
        Across::Levels(dimension) => {
            let (factor, kept) = (view.factor(*dimension), Vec::from_iter(view.levels(*dimension)));
            let names = kept.iter().map(|&level| factor.levels[level].clone()).collect();
            let is_ordered =
                factor.scale.is_some() || factor.name == Breakdown::ALL[1].label && !view.lines.is_empty();
            let x = match factor.scale {
                Some(_) => factor.axis(plan.log.map(|log| log[0])),
                None => Axis::categories(&factor.label(), names),
            };
            let (y, y_of) = axis(plan, &plan.y, &means(&plan.y), 1, is_ordered);
            let place = move |level| {
                if factor.scale.is_some() {
                    factor.position(level)
                } else {
                    kept.partition_point(|&other| other < level) as f64
                }
            };
            let title = match factor.scale {
                Some(_) if factor.name == "players" => format!("{y_label} against the player count"),
                Some(_) => format!("{y_label} against {}", lowered(&factor.label())),
                None => format!("{y_label} by {}", lowered(&factor.label())),
            };
            // Bars from zero would hide how shares near 100% differ.
            let is_high = figures::describe(&plan.y).unit == Unit::Share
                && means(&plan.y).iter().all(|&mean| mean > 0.8);
            let unjoined = if is_high && *dimension == Dimension::Star { Mark::Scatter } else { Mark::Bars };
            let figure = Figure::new(if is_ordered { Mark::Lines } else { unjoined }, x, y);
            (figure, title, Box::new(move |levels, _| place(levels[0]).into()), y_of)
        }
        Across::Figure(path) => {
            let ((x, x_of), (y, y_of)) =
                (axis(plan, path, &means(path), 0, true), axis(plan, &plan.y, &means(&plan.y), 1, true));
            let is_joined = matches!(view.along[..], [only] if view.factor(only).scale.is_some());
            let title = format!("{y_label} against {}", lowered(&figures::describe(path).label));
            let figure = Figure::new(if is_joined { Mark::Lines } else { Mark::Scatter }, x, y);
            (figure, title, Box::new(move |_, group| x_of(view.estimate(group, path))), y_of)
        }
    };

    figure.title = plan.title.clone().unwrap_or(title);
    let point = move |levels: &[usize], group: &Group<'_>| {
        let estimate = view.estimate(group, &plan.y);
        Point::new(x_of(levels, group), y_of(estimate)).of(estimate.map_or(0, |estimate| estimate.n))
    };
    (figure, Box::new(point))
}

/// The axis for a figure, the first or the second, and how an estimate is put on it.
fn axis(
    plan: &Plan,
    path: &str,
    means: &[f64],
    axis: usize,
    may_be_log: bool,
) -> (Axis, impl Fn(Option<Estimate>) -> Value + use<>) {
    let known = figures::describe(path);
    let counted = means.iter().filter(|&&mean| mean != 0.0 || known.unit != Unit::Rate);
    let (least, most) = counted.fold((f64::MAX, 0.0_f64), |(a, b), &mean| (a.min(mean), b.max(mean)));
    let is_wide = may_be_log && known.unit != Unit::Share && least > 0.0 && most / least >= WIDE;
    let (axis, shown) = known.unit.axis(&known.label, means, plan.log.map_or(is_wide, |log| log[axis]));
    (axis, move |estimate| shown.value(estimate))
}

/// A lone line is called `label`.
fn series(
    view: &View<'_>,
    groups: &Groups<'_>,
    mark: Mark,
    label: &str,
    point: &Placing<'_, Point>,
) -> Vec<Series> {
    let is_net = |dimension: &Dimension| view.factor(*dimension).name == "net";
    let rests: BTreeSet<_> = groups.keys().filter_map(|levels| levels.get(1..)).collect();
    let mut all = Vec::new();
    for (levels, groups_of_line) in groups {
        let points = groups_of_line.iter().map(|(at, group)| point(at, group));
        match (&view.lines[..], &view.along[..]) {
            // A network keeps its colour as a bar too.
            ([], [across]) if mark == Mark::Bars && is_net(across) => {
                let (net, bars) = (view.factor(*across), groups_of_line.keys().zip(points));
                all.extend(
                    bars.map(|(at, bar)| Series::new(&net.levels[at[0]], net.style(at[0]), vec![bar])),
                );
            }
            ([], _) => {
                let net = view.fixed.iter().copied().find(is_net);
                let style = net.and_then(|net| Some(view.factor(net).style(*view.levels(net).first()?)));
                all.push(Series::new(label, style.unwrap_or(Style::nth(0)), points.collect()));
            }
            (lines @ [first, ..], _) => {
                let names = lines.iter().zip(levels).map(|(&line, &level)| view.factor(line).entry(level));
                let style = view.factor(*first).style(levels[0]);
                let is_plain = rests.len() == 1 || groups.len() == view.levels(*first).len();
                let style = if is_plain { style } else { style.variant(rests.range(..&levels[1..]).count()) };
                all.push(Series::new(&Vec::from_iter(names).join(", "), style, points.collect()));
            }
        }
    }
    all
}
