//! `report.html`: one page with everything inside it, and no script.

mod chart;
mod map;

use askama::Template;
use beltfire_assembly::keys::{plain, printable};
use beltfire_game::Team;
use beltfire_net::overlay::Registry;
use chart::{Axis, Line, PALETTE};

use crate::results::series::Row;
use crate::results::summary::Summary;
use crate::results::table::{self, Unit};
use crate::{Results, Scenario};

/// A figure, with what it means.
struct Figure {
    name: &'static str,
    value: String,
    meaning: &'static str,
}

struct Plot {
    title: &'static str,
    /// Names and CSS colours.
    legend: Vec<(&'static str, String)>,
    svg: String,
}

struct Bar {
    name: &'static str,
    meaning: &'static str,
    colour: String,
    percent: String,
    bytes: String,
}

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    summary: &'a Summary,
    settings: Vec<(&'a str, String)>,
    /// The settings that differ from the default, beyond those that the heading always gives.
    changes: Vec<String>,
    unseated: Option<String>,
    turnover: Option<String>,
    recoveries: Vec<[String; 3]>,
    counters: Vec<[String; 3]>,
    is_war: bool,
    headline: Vec<Figure>,
    others: Vec<Figure>,
    spreads: Vec<(&'static str, [String; 5])>,
    quality: Vec<Plot>,
    cost: Vec<Plot>,
    game: Vec<Plot>,
    traffic: Vec<Bar>,
    team_colours: Vec<String>,
    /// Of a belt. Caverns have a new one for each bout.
    map: Option<String>,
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

pub(crate) fn html(results: &Results) -> String {
    let summary = &results.summary;
    let show = |unit: Unit, spread: crate::spread::Spread| {
        [spread.mean, spread.p50, spread.p95, spread.p99, spread.max].map(|value| unit.show(value))
    };
    let page = Page {
        summary,
        settings: summary
            .scenario
            .iter()
            .map(|(name, value)| (name.as_str(), printable(&plain(value.clone()))))
            .collect(),
        changes: changes(results),
        turnover: table::turnover(summary),
        counters: table::counters(summary).collect(),
        is_war: table::is_war(results),
        unseated: table::unseated(summary),
        recoveries: table::recoveries(results).collect(),
        headline: headline(summary),
        others: others(summary),
        spreads: table::spreads(summary)
            .into_iter()
            .map(|(name, unit, spread)| (name, show(unit, spread)))
            .collect(),
        quality: quality_plots(results),
        cost: cost_plots(results),
        game: game_plots(results),
        traffic: traffic(summary),
        team_colours: results.arena.rules.all_teams().map(|team| css(team.colour())).collect(),
        map: results.arena.world.belt().map(|belt| map::density(results, belt)),
        is_cavern: table::is_cavern(results),
        colony: table::colony(summary),
    };
    page.render().expect("the page goes to memory")
}

fn changes(Results { summary, scenario, .. }: &Results) -> Vec<String> {
    let usual = Scenario::keys(&Registry::default()).values(&Scenario::default());
    let given = ["players", "net", "duration", "warmup", "latency", "seed", "faults"];
    let changed = summary.scenario.iter().filter(|&(name, value)| {
        let is_unusual =
            usual.get(name).map_or(scenario.settings.parameters.contains_key(name), |usual| usual != value);
        is_unusual && !given.contains(&name.as_str())
    });
    changed.map(|(name, value)| format!("{name} {}", plain(value.clone()))).collect()
}

fn figure(name: &'static str, unit: Unit, value: Option<f64>, meaning: &'static str) -> Figure {
    Figure { name, value: unit.show(value), meaning }
}

fn headline(Summary { quality, cost, .. }: &Summary) -> Vec<Figure> {
    vec![
        figure("Recall", Unit::Percent, quality.recall, "of the ships truly in range are known"),
        figure("Precision", Unit::Percent, quality.precision, "of the ships shown in range truly are"),
        figure(
            "Position error",
            Unit::Metres,
            quality.position_error.mean,
            "from where a ship is shown to where it is",
        ),
        figure(
            "Hit agreement",
            Unit::Percent,
            quality.hit_agreement,
            "of the hits that shooters saw counted",
        ),
        figure("Upload", Unit::Rate, cost.upload_bytes_per_s.mean, "per player, headers included"),
        figure("Download", Unit::Rate, cost.download_bytes_per_s.mean, "per player, headers included"),
    ]
}

fn others(summary: &Summary) -> Vec<Figure> {
    let Summary { quality, cost, game, .. } = summary;
    vec![
        figure("Joined", Unit::Percent, quality.joined, "of players had a seat by the end"),
        figure("Ships in range", Unit::Plain, quality.neighbours, "of a player, on average"),
        figure("Life", Unit::Seconds, game.mean_life_s, "on average"),
        figure(
            "Stalled frames",
            Unit::Percent,
            quality.stalled_frames,
            "show a ship at under half or over twice its speed",
        ),
        figure(
            "Targets missing",
            Unit::Percent,
            quality.target_error.missing,
            "of the enemies aimed at are not in the view",
        ),
        figure("Team delivery", Unit::Percent, quality.team_delivery, "of squad signals arrived"),
        figure(
            "Largest component",
            Unit::Percent,
            quality.largest_component,
            "of live players are connected at the end",
        ),
        figure("Ship update", Unit::Bytes, cost.bytes_per_ship_update, "of payload, for a moving ship"),
        Figure {
            name: "Objects lost",
            value: quality.objects_lost.to_string(),
            meaning: "points whose owner was forgotten",
        },
        Figure {
            name: "Objects forked",
            value: quality.objects_forked.to_string(),
            meaning: "points that the sides of a partition gave to different teams",
        },
    ]
}

fn line(results: &Results, name: &'static str, colour: [u8; 3], value: impl Fn(&Row) -> Option<f64>) -> Line {
    Line { name, colour, points: results.series.iter().map(|row| (row.time_s, value(row))).collect() }
}

fn plot(results: &Results, title: &'static str, unit: &str, axis: Axis, lines: &[Line]) -> Plot {
    let spans = results.scenario.faults.iter().map(|fault| fault.span());
    let faults: Vec<_> = spans.map(|(from, to)| (from.as_secs_f64(), to.as_secs_f64())).collect();
    Plot {
        title,
        legend: lines.iter().filter(|_| lines.len() > 1).map(|line| (line.name, css(line.colour))).collect(),
        svg: chart::lines(lines, unit, axis, results.scenario.duration.as_secs_f64(), &faults),
    }
}

fn quality_plots(results: &Results) -> Vec<Plot> {
    let nth = |index: usize, name, value: fn(&Row) -> Option<f64>| line(results, name, PALETTE[index], value);
    let known = [
        nth(0, "recall", |row| Some(row.recall? * 100.0)),
        nth(1, "precision", |row| Some(row.precision? * 100.0)),
    ];
    let errors =
        [nth(0, "all in range", |row| row.position_error), nth(1, "the target", |row| row.target_error)];
    vec![
        plot(results, "Who is known", "percent", Axis::Percent, &known),
        plot(results, "Mean position error", "metres", Axis::FromZero, &errors),
        plot(
            results,
            "Mean age of the newest state",
            "milliseconds",
            Axis::FromZero,
            &[nth(0, "age", |row| row.update_age_ms)],
        ),
        plot(
            results,
            "Players online",
            "players",
            Axis::Count,
            &[
                nth(0, "with a seat", |row| Some(row.players as f64)),
                nth(1, "in the largest part", |row| Some(row.largest_component? * row.players as f64)),
            ],
        ),
    ]
}

fn cost_plots(results: &Results) -> Vec<Plot> {
    let rates = [
        line(results, "download", PALETTE[0], |row| Some(row.cost.download_bytes_per_s.mean? / 125.0)),
        line(results, "upload", PALETTE[1], |row| Some(row.cost.upload_bytes_per_s.mean? / 125.0)),
    ];
    let mut plots = vec![plot(results, "Bandwidth per player", "kbit/s", Axis::FromZero, &rates)];
    if results.summary.cost.server_upload_bytes_per_s > 0.0 {
        let server =
            line(results, "server", PALETTE[0], |row| Some(row.cost.server_upload_bytes_per_s / 125e3));
        plots.push(plot(results, "The server's upload", "Mbit/s", Axis::FromZero, &[server]));
    }
    plots
}

fn game_plots(results: &Results) -> Vec<Plot> {
    let by_team = |value: fn(&Row, Team) -> f64| -> Vec<_> {
        let teams = results.arena.rules.all_teams();
        teams.map(|team| line(results, team.name(), team.colour(), |row| Some(value(row, team)))).collect()
    };
    let held = by_team(|row, team| row.points_held[team.index()].into());
    let balance = by_team(|row, team| row.kills_minus_deaths[team.index()] as f64);
    let held =
        (!table::is_cavern(results)).then(|| plot(results, "Points held", "points", Axis::Count, &held));
    held.into_iter().chain([plot(results, "Kills minus deaths", "ships", Axis::Count, &balance)]).collect()
}

fn traffic(summary: &Summary) -> Vec<Bar> {
    let bytes = summary.cost.by_traffic;
    let kinds = [
        ("Area", "ships, shots and commands", bytes.area),
        ("Team", "signals and standings", bytes.team),
        ("Object", "upgrade points and the match", bytes.object),
        ("Upkeep", "timing, acknowledgements, membership", bytes.upkeep),
    ];
    let total = kinds.iter().map(|kind| kind.2).sum::<u64>().max(1) as f64;
    let bar = |((name, meaning, bytes), colour): ((_, _, u64), _)| Bar {
        name,
        meaning,
        colour: css(colour),
        percent: format!("{:.1}", 100.0 * bytes as f64 / total),
        bytes: Unit::Bytes.show(Some(bytes as f64)),
    };
    kinds.into_iter().zip(PALETTE).map(bar).collect()
}

fn css([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
