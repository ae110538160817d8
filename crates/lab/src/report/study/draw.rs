//! From a plan to its plot.

use std::collections::{BTreeMap, BTreeSet};

use beltfire_plot::{Axis, Figure, Mark, Point, Series, Style, Value};

use super::data::{Data, Run};
use super::factor::Factor;
use super::wanted::{Across, Dimension, Plan};
use crate::report::figures::{self, Breakdown, lowered};
use crate::report::page::{Plot, listed};
use crate::report::stats::Estimate;
use crate::report::unit::Unit;

const SERVER: &str = "cost.server_upload_bytes_per_s";
/// Values that span this ratio get a logarithmic axis.
const WIDE: f64 = 15.0;

/// The runs behind one point, and the level of the `*`.
type Group<'a> = (Vec<&'a Run>, usize);

/// Gives a point's `x`, from its levels and its runs.
type Placing<'a> = Box<dyn Fn(&[usize], &Group<'_>) -> Value + 'a>;

/// The factors as one plot has them: with only the levels that it keeps, and the `*` as the last.
struct View<'a> {
    data: &'a Data,
    plan: &'a Plan,
    runs: Vec<&'a Run>,
    star: Factor,
}

impl View<'_> {
    fn factor(&self, dimension: Dimension) -> &Factor {
        match dimension {
            Dimension::Factor(index) => &self.data.factors[index],
            Dimension::Star => &self.star,
        }
    }

    fn levels(&self, dimension: Dimension) -> BTreeSet<usize> {
        match dimension {
            Dimension::Factor(index) => self.runs.iter().map(|run| run.levels[index]).collect(),
            Dimension::Star => (0..self.star.levels.len()).collect(),
        }
    }

    fn estimate(&self, (runs, star): &Group<'_>, path: &str) -> Option<Estimate> {
        self.data.estimate(runs, &path.replace('*', &self.star.levels[*star]))
    }

    /// The points of each line, by the levels of `lines` and of `along`.
    fn groups(
        &self,
        lines: &[Dimension],
        along: &[Dimension],
    ) -> BTreeMap<Vec<usize>, BTreeMap<Vec<usize>, Group<'_>>> {
        let mut groups = BTreeMap::<_, BTreeMap<_, Group<'_>>>::new();
        for (&run, star) in
            self.runs.iter().flat_map(|run| (0..self.star.levels.len()).map(move |star| (run, star)))
        {
            let level = |dimension: &Dimension| {
                if let Dimension::Factor(i) = dimension { run.levels[*i] } else { star }
            };
            let line = groups.entry(lines.iter().map(level).collect()).or_default();
            line.entry(along.iter().map(level).collect()).or_insert((Vec::new(), star)).0.push(run);
        }
        groups
    }

    /// Whether the levels of `known` settle that of another factor.
    fn settles(&self, known: &[Dimension], other: Dimension) -> bool {
        self.groups(known, &[other]).values().all(|points| points.len() == 1)
    }

    fn axis(
        &self,
        path: &str,
        means: &[f64],
        axis: usize,
        may_be_log: bool,
    ) -> (Axis, impl Fn(Option<Estimate>) -> Value + use<>) {
        let known = figures::describe(path);
        let counted = means.iter().filter(|&&mean| mean != 0.0 || known.unit != Unit::Rate);
        let (least, most) = counted.fold((f64::MAX, 0.0_f64), |(a, b), &mean| (a.min(mean), b.max(mean)));
        let is_wide = may_be_log && known.unit != Unit::Share && least > 0.0 && most / least >= WIDE;
        let (axis, shown) =
            known.unit.axis(&known.label, means, self.plan.log.map_or(is_wide, |log| log[axis]));
        (axis, move |estimate| shown.value(estimate))
    }
}

pub(super) fn plot(data: &Data, plan: &Plan) -> Plot {
    // A network without a server has no place in a plot of the server's cost.
    let is_of_servers = plan.y == SERVER && data.has(SERVER);
    let is_shown = |run: &&Run| !is_of_servers || data.get(run, SERVER) != Some(0.0);
    let is_kept = |run: &&Run| plan.only.iter().all(|(factor, levels)| levels.contains(&run.levels[*factor]));
    let view = View {
        data,
        plan,
        runs: data.runs.iter().filter(is_kept).filter(is_shown).collect(),
        star: star(data, &plan.y),
    };
    let all = (0..data.factors.len()).map(Dimension::Factor).chain([Dimension::Star]);
    let (varied, fixed): (Vec<_>, Vec<_>) =
        all.filter(|&d| plan.x != Across::Levels(d)).partition(|&d| view.levels(d).len() > 1);
    let is_line = |dimension: &Dimension| match (dimension, &plan.by) {
        (Dimension::Factor(index), Some(by)) => by.contains(index),
        _ => true,
    };
    let (mut lines, others): (Vec<_>, Vec<_>) = varied.into_iter().partition(is_line);
    // The first gives the colour.
    lines.sort_by_key(|&dimension| view.factor(dimension).name != "net");
    let along = if let Across::Levels(dimension) = plan.x { vec![dimension] } else { others.clone() };
    let groups = view.groups(&lines, &along);

    let means = |path: &str| -> Vec<f64> {
        groups
            .values()
            .flat_map(BTreeMap::values)
            .filter_map(|group| Some(view.estimate(group, path)?.mean))
            .collect()
    };
    let y_label = figures::describe(&plan.y).label;
    let (mut figure, title, x_of, y_of): (_, _, Placing<'_>, _) = match &plan.x {
        Across::Levels(dimension) => {
            let (factor, kept) = (view.factor(*dimension), Vec::from_iter(view.levels(*dimension)));
            let names = kept.iter().map(|&level| factor.levels[level].clone()).collect();
            let is_ordered =
                factor.scale.is_some() || factor.name == Breakdown::ALL[1].label && !lines.is_empty();
            let x = match factor.scale {
                Some(_) => factor.axis(plan.log.map(|log| log[0])),
                None => Axis::categories(&factor.label(), names),
            };
            let (y, y_of) = view.axis(&plan.y, &means(&plan.y), 1, is_ordered);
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
                (view.axis(path, &means(path), 0, true), view.axis(&plan.y, &means(&plan.y), 1, true));
            let is_joined = matches!(along[..], [only] if view.factor(only).scale.is_some());
            let title = format!("{y_label} against {}", lowered(&figures::describe(path).label));
            let (figure, view) =
                (Figure::new(if is_joined { Mark::Lines } else { Mark::Scatter }, x, y), &view);
            (figure, title, Box::new(move |_, group| x_of(view.estimate(group, path))), y_of)
        }
    };

    let rests: BTreeSet<_> = groups.keys().filter_map(|levels| levels.get(1..)).collect();
    for (levels, points) in &groups {
        let point = |(at, group): (&Vec<usize>, &Group<'_>)| {
            let estimate = view.estimate(group, &plan.y);
            Point::new(x_of(at, group), y_of(estimate)).of(estimate.map_or(0, |estimate| estimate.n))
        };
        let names: Vec<_> =
            lines.iter().zip(levels).map(|(&d, &level)| view.factor(d).entry(level)).collect();
        match (&lines[..], &along[..]) {
            ([], &[across]) if figure.mark == Mark::Bars && view.factor(across).name == "net" => {
                let (net, bars) = (view.factor(across), points.iter());
                figure.series.extend(
                    bars.map(|bar| Series::new(&net.levels[bar.0[0]], net.style(bar.0[0]), vec![point(bar)])),
                );
            }
            ([], _) => {
                let net = fixed.iter().copied().find(|&dimension| view.factor(dimension).name == "net");
                let style = net.and_then(|net| Some(view.factor(net).style(*view.levels(net).first()?)));
                figure.series.push(Series::new(
                    &y_label,
                    style.unwrap_or(Style::nth(0)),
                    points.iter().map(point).collect(),
                ));
            }
            ([first, ..], _) => {
                let style = view.factor(*first).style(levels[0]);
                let is_plain = rests.len() == 1 || groups.len() == view.levels(*first).len();
                let style = if is_plain { style } else { style.variant(rests.range(..&levels[1..]).count()) };
                figure.series.push(Series::new(&names.join(", "), style, points.iter().map(point).collect()));
            }
        }
    }

    figure.title = plan.title.clone().unwrap_or(title);
    figure.caption = data.caption();
    let (seeds, counts) = (data.seeds(), figure.series.iter().flat_map(|series| &series.points));
    if counts.filter_map(|point| point.count).any(|count| (1..seeds).contains(&count)) {
        figure.caption += " Some points have fewer seeds, as the CSV shows.";
    }
    let known = [&lines[..], &along[..]].concat();
    let pooled = others.iter().filter(|&&other| !view.settles(&known, other));
    let pooled: Vec<_> = pooled.map(|&other| view.factor(other).name.clone()).collect();
    if !pooled.is_empty() {
        figure.caption += &format!(" Each seed is averaged over {}.", listed(&pooled));
    }
    let narrowed = fixed.iter().filter(|&&dimension| view.factor(dimension).levels.len() > 1);
    let narrowed: Vec<_> =
        narrowed.filter_map(|&d| Some(view.factor(d).entry(*view.levels(d).first()?))).collect();
    if !narrowed.is_empty() {
        figure.caption += &format!(" Only {}.", narrowed.join(", "));
    }
    Plot::new(&plan.name, figure)
}

/// What the `*` of a path matches, as a factor. A path without one has a single level.
fn star(data: &Data, path: &str) -> Factor {
    let Some((start, _)) = path.split_once('*') else {
        return Factor { name: String::new(), levels: vec![String::new()], scale: None };
    };
    let breakdown = Breakdown::ALL.iter().find(|by| path.starts_with(by.place)).map(|by| by.label);
    let name = breakdown.unwrap_or(match start {
        "cost.by_traffic." => "Kind",
        "game.teams." => "Team",
        "game.outfits." => "Ship and weapon",
        "quality.discovery_by_cause_ms." => "Cause",
        "quality.recovery_s." | "quality.whole_s." => "Event of the timeline",
        "movement." => "Movement",
        _ if figures::find(&path.replace('*', "p95")).is_some() && !start.starts_with("counters") => {
            "Statistic"
        }
        _ => "Part",
    });
    Factor { name: name.to_owned(), levels: data.matches(path), scale: None }
}
