//! A study as one plot sees it: which runs it keeps, and what each factor does in it.

use std::collections::{BTreeMap, BTreeSet};

use super::data::{Data, Run};
use super::factor::Factor;
use super::wanted::{Across, Dimension, Plan};
use crate::report::figures::{self, Breakdown};
use crate::report::page::listed;
use crate::report::stats::Estimate;

const SERVER: &str = "cost.server_upload_bytes_per_s";

/// The runs behind one point, and the level of the `*`.
pub(super) type Group<'a> = (Vec<&'a Run>, usize);
/// By the levels of a line, and then by those of a point on it.
pub(super) type Groups<'a> = BTreeMap<Vec<usize>, BTreeMap<Vec<usize>, Group<'a>>>;

pub(super) struct View<'a> {
    pub(super) data: &'a Data,
    runs: Vec<&'a Run>,
    star: Factor,
    /// What tells lines apart. The first gives the colour.
    pub(super) lines: Vec<Dimension>,
    /// What tells the points of a line apart.
    pub(super) along: Vec<Dimension>,
    /// What varies, and has no lines of its own.
    others: Vec<Dimension>,
    /// What has one level here.
    pub(super) fixed: Vec<Dimension>,
}

impl<'a> View<'a> {
    pub(super) fn new(data: &'a Data, plan: &Plan) -> Self {
        // A network without a server has no place in a plot of the server's cost.
        let is_of_servers = plan.y == SERVER && data.has(SERVER);
        let is_shown = |run: &&Run| !is_of_servers || data.get(run, SERVER) != Some(0.0);
        let is_kept =
            |run: &&Run| plan.only.iter().all(|(factor, levels)| levels.contains(&run.levels[*factor]));
        let (runs, [lines, along, others, fixed]) =
            (data.runs.iter().filter(is_kept).filter(is_shown).collect(), Default::default());
        let view = Self { data, runs, star: star(data, &plan.y), lines, along, others, fixed };

        let all = (0..data.factors.len()).map(Dimension::Factor).chain([Dimension::Star]);
        let all = all.filter(|&dimension| plan.x != Across::Levels(dimension));
        let (varied, fixed): (Vec<_>, Vec<_>) = all.partition(|&dimension| view.levels(dimension).len() > 1);
        let is_line = |dimension: &Dimension| match (dimension, &plan.by) {
            (Dimension::Factor(index), Some(by)) => by.contains(index),
            _ => true,
        };
        let (mut lines, others): (Vec<_>, Vec<_>) = varied.into_iter().partition(is_line);
        lines.sort_by_key(|&dimension| view.factor(dimension).name != "net");
        let along = if let Across::Levels(dimension) = plan.x { vec![dimension] } else { others.clone() };
        Self { lines, along, others, fixed, ..view }
    }

    pub(super) fn factor(&self, dimension: Dimension) -> &Factor {
        match dimension {
            Dimension::Factor(index) => &self.data.factors[index],
            Dimension::Star => &self.star,
        }
    }

    pub(super) fn levels(&self, dimension: Dimension) -> BTreeSet<usize> {
        match dimension {
            Dimension::Factor(index) => self.runs.iter().map(|run| run.levels[index]).collect(),
            Dimension::Star => (0..self.star.levels.len()).collect(),
        }
    }

    pub(super) fn estimate(&self, (runs, star): &Group<'_>, path: &str) -> Option<Estimate> {
        self.data.estimate(runs, &path.replace('*', &self.star.levels[*star]))
    }

    /// The points of each line, by the levels of `lines` and of `along`.
    pub(super) fn groups(&self, lines: &[Dimension], along: &[Dimension]) -> Groups<'a> {
        let mut groups = BTreeMap::<_, BTreeMap<_, Group<'a>>>::new();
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

    /// What a reader must know of the runs that were averaged or left out.
    pub(super) fn remarks(&self) -> String {
        let known = [&self.lines[..], &self.along[..]].concat();
        let pooled = self.others.iter().filter(|&&other| !self.settles(&known, other));
        let pooled = Vec::from_iter(pooled.map(|&other| &self.factor(other).name));
        let narrowed = self.fixed.iter().filter(|&&dimension| self.factor(dimension).levels.len() > 1);
        let only =
            |&dimension: &Dimension| Some(self.factor(dimension).entry(*self.levels(dimension).first()?));
        let narrowed = Vec::from_iter(narrowed.filter_map(only));
        let pooled =
            (!pooled.is_empty()).then(|| format!(" Each seed is averaged over {}.", listed(&pooled)));
        pooled
            .into_iter()
            .chain((!narrowed.is_empty()).then(|| format!(" Only {}.", narrowed.join(", "))))
            .collect()
    }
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
