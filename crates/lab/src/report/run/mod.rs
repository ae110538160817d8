//! The report of one run.

mod map;
mod plots;
#[cfg(test)]
mod tests;

use askama::Template;
use beltfire_assembly::keys::{plain, printable};
use beltfire_game::Team;
use beltfire_net::overlay::Registry;
use beltfire_plot::Style;
use plots::Plots;

use super::figures::{self, Breakdown};
use super::numbers::Numbers;
use super::page::{self, File, Plot, Section};
use crate::results::summary::Summary;
use crate::results::table;
use crate::{Results, Scenario};

/// Figures by their paths, with what they mean.
const HEADLINE: [(&str, &str); 6] = [
    ("quality.recall", "of the ships truly in range are known"),
    ("quality.precision", "of the ships shown in range truly are"),
    ("quality.position_error.mean", "from where a ship is shown to where it is"),
    ("quality.hit_agreement", "of the hits that shooters saw counted"),
    ("cost.upload_bytes_per_s.mean", "per player, headers included"),
    ("cost.download_bytes_per_s.mean", "per player, headers included"),
];
const OTHERS: [(&str, &str); 17] = [
    ("quality.joined", "by the end"),
    ("quality.neighbours", "of a player, on average"),
    ("movement.encounters_per_s", "ships that come into a player's range"),
    ("quality.stalled_frames", "show a ship at under half or over twice its speed"),
    ("quality.target_error.missing", "of the enemies aimed at are not in the view"),
    ("quality.hit_rate", "of shots hit"),
    ("quality.hits_behind_cover", "of hits were on a ship that had reached cover"),
    ("quality.stray_hits", "of hits were on another ship than the one aimed at"),
    ("quality.team_delivery", "of squad signals arrived"),
    ("quality.largest_component", "of live players are connected at the end"),
    ("quality.objects_lost", "points whose owner was forgotten"),
    ("quality.objects_forked", "points that the sides of a partition gave to different teams"),
    ("cost.bytes_per_ship_update", "for a moving ship"),
    ("game.mean_life_s", "time online over ships lost"),
    ("game.deaths_at_base", "of deaths"),
    ("game.deaths_within_15s", "of deaths"),
    ("game.edge_per_point", "kills minus deaths a minute, for each point held above the mean"),
];

/// A figure, with what it means.
struct Figure {
    name: String,
    value: String,
    meaning: &'static str,
}

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    summary: &'a Summary,
    settings: Vec<(String, String)>,
    /// The settings that differ from the default, beyond those that the heading always gives.
    changes: Vec<String>,
    warnings: Vec<String>,
    turnover: Option<String>,
    recoveries: Vec<[String; 3]>,
    counters: Vec<[String; 3]>,
    is_war: bool,
    headline: Vec<Figure>,
    others: Vec<Figure>,
    spreads: Vec<(String, [String; 5])>,
    quality: Section,
    groups: [Section; 2],
    cost: Vec<Plot>,
    game: Vec<Plot>,
    movement: Section,
    distributions: Section,
    team_colours: Vec<String>,
    is_cavern: bool,
    colony: Vec<(&'static str, String)>,
}

impl Page<'_> {
    fn win_rate(&self, wins: &u64) -> String {
        table::win_rate(*wins, self.summary.game.matches_ended)
    }

    fn setting(&self, name: &str) -> &str {
        self.settings.iter().find(|setting| setting.0 == name).map_or("", |setting| &setting.1)
    }
}

/// The page, and the files of its plots, which are drawn only if they are asked for.
pub(crate) fn report(results: &Results) -> (String, impl Iterator<Item = File> + use<>) {
    let (summary, plots) = (&results.summary, Plots::new(results));
    let figure = |(path, meaning)| {
        let known = figures::describe(path);
        Figure {
            name: known.name.replace(" per player", ""),
            value: known.unit.show(plots.numbers.get(path)),
            meaning,
        }
    };
    let partial = summary.partial.then(|| {
        format!(
            "Partial: this run was interrupted. Every figure is of the {:.1} s that were measured.",
            summary.measured_s
        )
    });
    let page = Page {
        summary,
        settings: page::settings(&summary.scenario),
        changes: changes(results),
        warnings: partial.into_iter().chain(table::unseated(summary)).collect(),
        turnover: table::turnover(summary),
        counters: table::counters(summary).collect(),
        is_war: table::is_war(results),
        recoveries: table::recoveries(results).collect(),
        headline: HEADLINE.map(figure).into(),
        others: OTHERS.into_iter().filter(|other| plots.numbers.get(other.0).is_some()).map(figure).collect(),
        spreads: spreads(&plots.numbers),
        quality: plots.quality(),
        groups: Breakdown::ALL.map(|by| plots.breakdown(&by)),
        cost: plots.cost(),
        game: plots.game(),
        movement: plots.movement(),
        distributions: plots.distributions(),
        team_colours: results.arena.rules.all_teams().map(|team| page::css(team_style(team))).collect(),
        is_cavern: table::is_cavern(results),
        colony: table::colony(summary),
    };
    let html = page.render().expect("the page goes to memory");
    let sections = [page.quality, page.movement, page.distributions].into_iter().chain(page.groups);
    let plots = sections.flat_map(|section| section.plots).chain(page.cost).chain(page.game);
    (html, plots.flat_map(|plot| plot.files()))
}

/// The nearest to the team's colour in the game.
fn team_style(team: Team) -> Style {
    Style::nth([0, 1, 3, 7, 2, 4, 5, 6][team.index() % 8])
}

fn changes(Results { summary, scenario, .. }: &Results) -> Vec<String> {
    let usual = Scenario::keys(&Registry::default()).values(&Scenario::default());
    let given = ["players", "net", "duration", "warmup", "latency", "seed", "faults", "timeline"];
    let changed = summary.scenario.iter().filter(|&(name, value)| {
        let is_unusual =
            usual.get(name).map_or(scenario.settings.parameters.contains_key(name), |usual| usual != value);
        is_unusual && !name.ends_with("_sha256") && !given.contains(&name.as_str())
    });
    changed.map(|(name, value)| printable(&format!("{name} {}", plain(value.clone())))).collect()
}

/// Every spread that was measured, but for those that have a table of their own.
fn spreads(numbers: &Numbers) -> Vec<(String, [String; 5])> {
    let paths = numbers.0.iter().filter_map(|(path, value)| value.and(path.strip_suffix(".p99")));
    let row = |path: &str| {
        let known = figures::describe(&format!("{path}.*"));
        let show = |statistic| known.unit.show(numbers.get(&format!("{path}.{statistic}")));
        (known.label.clone(), ["mean", "p50", "p95", "p99", "max"].map(show))
    };
    let elsewhere = ["quality.by_", "movement.bots", "movement.people"];
    paths.filter(|path| !elsewhere.iter().any(|place| path.starts_with(place))).map(row).collect()
}
