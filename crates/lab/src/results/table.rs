//! The main figures in words, for the terminal and the report.

use super::summary::Summary;
use crate::spread::Spread;
use crate::{Fault, Results};

/// How a figure is written.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Unit {
    Percent,
    Metres,
    Milliseconds,
    Seconds,
    /// From bytes a second.
    Rate,
    Bytes,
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
            Self::Bytes if value >= 1e6 => format!("{:.1} MB", value / 1e6),
            Self::Bytes if value >= 1e3 => format!("{:.1} kB", value / 1e3),
            Self::Bytes => format!("{value:.1} B"),
            Self::Plain => format!("{value:.1}"),
        }
    }
}

/// Each spread in a summary, with its name and unit.
pub(crate) fn spreads(summary: &Summary) -> [(&'static str, Unit, Spread); 8] {
    let (quality, cost) = (&summary.quality, &summary.cost);
    [
        ("Round trip between players", Unit::Milliseconds, summary.links.rtt_ms),
        ("Position error", Unit::Metres, quality.position_error),
        ("Target error", Unit::Metres, quality.target_error.spread),
        ("Update age", Unit::Milliseconds, quality.update_age_ms),
        ("Upload per player", Unit::Rate, cost.upload_bytes_per_s),
        ("Download per player", Unit::Rate, cost.download_bytes_per_s),
        ("Discovery", Unit::Milliseconds, quality.discovery_ms),
        ("Links per player", Unit::Plain, cost.links),
    ]
}

/// Each fault, and the time that the views took to recover from it.
pub(crate) fn recoveries(results: &Results) -> impl Iterator<Item = (String, String)> {
    let show =
        |&seconds: &Option<f64>| seconds.map_or("not by the end".to_owned(), |_| Unit::Seconds.show(seconds));
    results.scenario.faults.iter().map(Fault::text).zip(results.summary.quality.recovery_s.iter().map(show))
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
        ("Hit agreement", Unit::Percent.show(quality.hit_agreement)),
    ];
    lines.extend(spreads(summary).into_iter().take(6).map(|(name, unit, spread)| {
        (name, format!("{:<14} p95 {}", unit.show(spread.mean), unit.show(spread.p95)))
    }));
    let server = summary.cost.server_upload_bytes_per_s;
    lines.extend((server > 0.0).then(|| ("Server upload", Unit::Rate.show(Some(server)))));
    lines.extend(recoveries(results).map(|(fault, time)| ("Recovery", format!("{time:<14} from {fault}"))));
    lines.push((
        "Game",
        format!(
            "{} kills, {} captures, {} hits of {} shots",
            game.kills, game.captures, game.hits, game.shots
        ),
    ));
    lines
        .into_iter()
        .map(|(name, value)| format!("{name:<28}{value}\n"))
        .chain(unseated(summary).map(|warning| warning + "\n"))
        .collect()
}
