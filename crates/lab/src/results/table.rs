//! The main figures in words, for the terminal and the report.

use beltfire_assembly::keys::printable;

use super::summary::{Summary, TeamResult};
use crate::Results;
use crate::spread::Spread;

/// How a figure is written.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Unit {
    Percent,
    Metres,
    Milliseconds,
    Seconds,
    /// From bytes a second.
    Rate,
    Plain,
}

impl Unit {
    pub(crate) fn show(self, value: Option<f64>) -> String {
        let Some(value) = value else { return "–".to_owned() };
        match self {
            Self::Percent => format!("{:.2}%", value * 100.0),
            Self::Metres => format!("{value:.1} m"),
            Self::Milliseconds => format!("{value:.0} ms"),
            Self::Seconds => format!("{value:.1} s"),
            Self::Rate if value >= 125e3 => format!("{:.2} Mbit/s", value / 125e3),
            Self::Rate => format!("{:.1} kbit/s", value / 125.0),
            Self::Plain => format!("{value:.1}"),
        }
    }
}

/// Each spread in a summary, with its name and unit.
pub(crate) fn spreads(summary: &Summary) -> [(&'static str, Unit, Spread); 11] {
    let (quality, cost) = (&summary.quality, &summary.cost);
    [
        ("Round trip between players", Unit::Milliseconds, summary.links.rtt_ms),
        ("Position error", Unit::Metres, quality.position_error),
        ("Target error", Unit::Metres, quality.target_error.spread),
        ("Update age", Unit::Milliseconds, quality.update_age_ms),
        ("Upload per player", Unit::Rate, cost.upload_bytes_per_s),
        ("Download per player", Unit::Rate, cost.download_bytes_per_s),
        ("Discovery", Unit::Milliseconds, quality.discovery_ms),
        ("Discovery after a join", Unit::Milliseconds, quality.discovery_by_cause_ms.join.spread),
        ("Discovery after a respawn", Unit::Milliseconds, quality.discovery_by_cause_ms.respawn.spread),
        ("Discovery after a teleport", Unit::Milliseconds, quality.discovery_by_cause_ms.teleport.spread),
        ("Links per player", Unit::Plain, cost.links),
    ]
}

/// Each incident, the time that the views took to recover from it, and the time until the network was whole.
pub(crate) fn recoveries(results: &Results) -> impl Iterator<Item = [String; 3]> {
    let show =
        |seconds: Option<f64>| seconds.map_or("not by the end".to_owned(), |_| Unit::Seconds.show(seconds));
    let (quality, timeline) = (&results.summary.quality, results.scenario.timeline.iter().enumerate());
    timeline.map(move |(index, incident)| {
        [incident.text(), show(quality.recovery_s[index]), show(quality.whole_s[index])]
    })
}

/// Each of the overlay's counters, its total, and that for one player and second.
pub(crate) fn counters(summary: &Summary) -> impl Iterator<Item = [String; 3]> {
    summary.counters.iter().map(|(name, &total)| {
        let rate = total as f64 / summary.population.player_seconds.max(1e-6);
        [printable(name), total.to_string(), format!("{rate:.*}", if rate < 10.0 { 3 } else { 1 })]
    })
}

/// Who came and went, if anyone did.
pub(crate) fn turnover(summary: &Summary) -> Option<String> {
    let turnover = summary.population.turnover;
    let (arrived, left, crashed) = (turnover.arrived, turnover.left, turnover.crashed);
    (arrived + crashed > 0).then(|| format!("{arrived} arrived, {left} left and {crashed} crashed"))
}

/// Whether there were teams that fought.
pub(crate) fn is_war(results: &Results) -> bool {
    !results.scenario.settings.is_walking() && results.summary.game.colony.is_none()
}

pub(crate) fn is_cavern(results: &Results) -> bool {
    results.arena.world.cavern().is_some()
}

/// What has become of the planets, if there are any.
pub(crate) fn colony(summary: &Summary) -> Vec<(&'static str, String)> {
    let (Some(colony), deeds) = (&summary.game.colony, summary.game.total) else { return Vec::new() };
    let places: Vec<_> =
        colony.players.iter().map(|(planet, players)| format!("{planet} {players}")).collect();
    let mut lines = vec![
        ("Players by planet", places.join(", ")),
        ("Quests done", colony.quests_done.to_string()),
        ("Items", format!("{}, and {} blueprints", colony.items, colony.blueprints)),
        ("Pieces of buildings", format!("{}; players own {} sites", colony.pieces, colony.sites)),
        ("Deaths", (deeds.deaths + deeds.team_kills + deeds.collision_deaths).to_string()),
        (
            "Credits",
            format!("{} in purses, {} in the books", colony.credits_in_purses, colony.credits_in_books),
        ),
    ];
    lines.extend(colony.faults.iter().map(|fault| ("FAULT", printable(fault))));
    lines.extend(
        colony
            .faults
            .is_empty()
            .then(|| ("Lost or doubled", format!("nothing, in {} checks", colony.checks))),
    );
    lines
}

/// A team's share of the bouts that ended, with Wilson's 95% interval.
pub(crate) fn win_rate(wins: u64, bouts: u32) -> String {
    const Z: f64 = 1.96;
    if bouts == 0 {
        return "no bout ended".to_owned();
    }
    let (won, all) = (wins as f64, f64::from(bouts));
    let (middle, half) = (won + Z * Z / 2.0, Z * (won * (all - won) / all + Z * Z / 4.0).sqrt());
    let [low, high] = [middle - half, middle + half].map(|end| (100.0 * end / (all + Z * Z)).abs());
    format!("{wins} of {bouts}, {:.1}% (95% interval {low:.0} to {high:.0}%)", 100.0 * won / all)
}

/// A warning, if some players never got a seat.
pub(crate) fn unseated(summary: &Summary) -> Option<String> {
    let joined = Unit::Percent.show(Some(summary.quality.joined.filter(|&share| share < 1.0)?));
    Some(format!("Only {joined} of players got a seat. Quality is of those alone, and cost is of all."))
}

pub(super) fn text(results: &Results) -> String {
    let summary = &results.summary;
    let (quality, game) = (&summary.quality, &summary.game.total);
    let mut lines = vec![
        ("Ships in range", Unit::Plain.show(quality.neighbours)),
        ("Recall", Unit::Percent.show(quality.recall)),
        ("Precision", Unit::Percent.show(quality.precision)),
    ];
    lines.extend(is_war(results).then(|| ("Hit agreement", Unit::Percent.show(quality.hit_agreement))));
    let measured = spreads(summary).into_iter().take(7).filter(|(.., spread)| spread.mean.is_some());
    lines.extend(measured.map(|(name, unit, spread)| {
        (name, format!("{:<14} p95 {}", unit.show(spread.mean), unit.show(spread.p95)))
    }));
    let server = summary.cost.server_upload_bytes_per_s;
    lines.extend((server > 0.0).then(|| ("Server upload", Unit::Rate.show(Some(server)))));
    for (name, group) in quality.by_class.0.iter().filter(|(_, group)| group.players > 0.0) {
        let (recall, error) =
            (Unit::Percent.show(group.recall), Unit::Metres.show(group.position_error.mean));
        lines.push((
            "Class",
            format!("{name:<14} {:.0} players, recall {recall}, error {error}", group.players),
        ));
    }
    lines.extend(turnover(summary).map(|turnover| ("Players", turnover)));
    for [fault, views, whole] in recoveries(results) {
        lines.extend(
            [("Recovery", views), ("Whole again", whole)]
                .map(|(name, time)| (name, format!("{time:<14} from {fault}"))),
        );
    }
    if is_cavern(results) {
        lines.push(("Game", format!("{} kills, {} hits of {} shots", game.kills, game.hits, game.shots)));
        let wins = |team: &TeamResult| {
            format!("{:<7}{}", team.name, win_rate(team.wins, summary.game.matches_ended))
        };
        lines.extend(summary.game.teams.iter().map(|team| ("Bouts won", wins(team))));
    } else if is_war(results) {
        let (kills, captures, lost) = (game.kills, game.captures, quality.objects_lost);
        lines.push((
            "Game",
            format!("{kills} kills, {captures} captures, {} hits of {} shots", game.hits, game.shots),
        ));
        lines.extend((lost > 0).then(|| ("Objects lost", lost.to_string())));
    }
    lines.extend(colony(summary));
    let line = |name: &str, value: &str| format!("{name:<27} {value}\n");
    let counters = counters(summary)
        .map(|[name, total, rate]| line(&name, &format!("{total:<14} {rate} a second each")));
    let lines = lines.iter().map(|(name, value)| line(name, value)).chain(counters);
    let partial = summary.partial.then(|| {
        format!(
            "PARTIAL: the run was interrupted after {:.1} of its {:.0} measured seconds.",
            summary.measured_s,
            results.scenario.duration.as_secs_f64()
        )
    });
    lines.chain(unseated(summary).into_iter().chain(partial).map(|warning| warning + "\n")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_rate_has_wilson_s_interval() {
        assert_eq!(win_rate(80, 200), "80 of 200, 40.0% (95% interval 33 to 47%)");
        assert_eq!(win_rate(0, 10), "0 of 10, 0.0% (95% interval 0 to 28%)");
    }
}
