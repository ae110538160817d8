//! The name and the unit of every figure in `summary.json`.

use std::sync::LazyLock;

use beltfire_assembly::keys::{Quoted, suggestion};

use super::unit::Unit::{self, Bytes, Of, Rate, Share, Signed};

const METRES: Unit = Of("m");
const MS: Unit = Of("ms");
const SECONDS: Unit = Of("s");
const COUNT: Unit = Of("");
const STATISTICS: &str = "mean|p50|p95|p99|max";

/// In a path, `*` is any name, `a|b` is either, and `~` is any statistic of a spread. What they match is added to
/// the label.
const FIGURES: &[(&str, &str, Unit)] = &[
    ("measured_s", "Measured time", SECONDS),
    ("links.rtt_ms.~", "Round trip between players", MS),
    ("quality.joined", "Players with a seat", Share),
    ("quality.neighbours", "Ships in range", COUNT),
    ("quality.recall", "Recall", Share),
    ("quality.precision", "Precision", Share),
    ("quality.position_error.~", "Position error", METRES),
    ("quality.position_error_within.~", "Position error within the group", METRES),
    ("quality.target_error.~", "Target error", METRES),
    ("quality.target_error.missing", "Targets missing", Share),
    ("quality.update_age_ms.~", "Update age", MS),
    ("quality.display_delay_ms.~", "Display delay", MS),
    ("quality.input_delay_ms.~", "Input delay", MS),
    ("quality.stalled_frames", "Stalled frames", Share),
    ("quality.hit_rate", "Hit rate", Share),
    ("quality.hit_agreement", "Hit agreement", Share),
    ("quality.hits_behind_cover", "Hits behind cover", Share),
    ("quality.stray_hits", "Stray hits", Share),
    ("quality.hit_miss_distance.~", "Miss distance of hits", METRES),
    ("quality.discovery_ms.~", "Discovery time", MS),
    ("quality.discovery_by_cause_ms.join|respawn|teleport.~", "Discovery time", MS),
    ("quality.discovery_by_cause_ms.join|respawn|teleport.count", "Discoveries", COUNT),
    ("quality.recovery_s.*", "Time to recover", SECONDS),
    ("quality.whole_s.*", "Time until whole", SECONDS),
    ("quality.team_delivery", "Team delivery", Share),
    ("quality.objects_lost", "Objects lost", COUNT),
    ("quality.objects_forked", "Objects forked", COUNT),
    ("quality.largest_component", "Largest component", Share),
    ("quality.by_class.*.players", "Players", COUNT),
    ("quality.by_latency.*.players", "Players", COUNT),
    ("cost.upload_bytes_per_s.~", "Upload per player", Rate),
    ("cost.download_bytes_per_s.~", "Download per player", Rate),
    ("cost.server_upload_bytes_per_s", "Server's upload", Rate),
    ("cost.by_traffic.area|team|object|upkeep", "Traffic", Bytes),
    ("cost.bytes_per_ship_update", "Payload of a ship update", Bytes),
    ("cost.datagrams", "Datagrams sent", COUNT),
    ("cost.links.~", "Links per player", COUNT),
    ("counters.*.*", "Count", COUNT),
    ("counters.*", "Count", COUNT),
    ("population.player_seconds", "Time online of all players", SECONDS),
    ("population.arrived|left|crashed|retried", "Players", COUNT),
    ("movement.neighbours.~", "Ships in range", COUNT),
    ("movement.nearest_m.~", "Distance to the nearest ship", METRES),
    ("movement.speed_m_s.~", "Speed", Of("m/s")),
    ("movement.encounters_per_s", "Encounters", Of("per s")),
    ("game.kills", "Kills", COUNT),
    ("game.deaths", "Deaths", COUNT),
    ("game.captures", "Captures", COUNT),
    ("game.shots", "Shots", COUNT),
    ("game.hits", "Hits", COUNT),
    ("game.team_kills", "Team kills", COUNT),
    ("game.collision_deaths", "Deaths by collision", COUNT),
    ("game.mean_life_s", "Mean life", SECONDS),
    ("game.deaths_at_base", "Deaths at the base", Share),
    ("game.deaths_within_15s", "Deaths within 15 s of spawning", Share),
    ("game.edge_per_point", "Edge per point held", Signed),
    ("game.upgrade_points", "Upgrade points", COUNT),
    ("game.matches_ended", "Matches ended", COUNT),
    ("game.teams.*.points_held", "Points held", COUNT),
    ("game.teams.*.score", "Score", COUNT),
    ("game.teams.*.wins", "Bouts won", COUNT),
    ("game.outfits.*.seconds", "Time flown", SECONDS),
    ("game.colony.checks|citizens|items|pieces|quests_done|blueprints|sites", "Colony", COUNT),
    ("game.colony.credits_in_purses|credits_in_books", "Colony", COUNT),
    ("game.colony.players.*", "Players", COUNT),
    ("game.colony.resources.*", "Resources", COUNT),
];

/// Parts of a summary that repeat figures from elsewhere in it: where, from where, and which.
const REPEATS: [(&str, &str, &[&str]); 5] = [
    ("quality.by_class.*", "quality", GROUPED),
    ("quality.by_latency.*", "quality", GROUPED),
    ("movement.people|bots", "movement", &["neighbours.~", "nearest_m.~", "speed_m_s.~", "encounters_per_s"]),
    (
        "game.teams.*",
        "game",
        &["kills", "deaths", "captures", "shots", "hits", "team_kills", "collision_deaths"],
    ),
    ("game.outfits.*", "game", &["kills", "deaths", "captures"]),
];
const GROUPED: &[&str] = &[
    "recall",
    "precision",
    "position_error.~",
    "position_error_within.~",
    "update_age_ms.~",
    "hit_rate",
    "hit_agreement",
    "hits_behind_cover",
];

static ALL: LazyLock<Vec<(String, &'static str, Unit)>> = LazyLock::new(|| {
    let mut all: Vec<_> = FIGURES.iter().map(|&(path, label, unit)| (path.to_owned(), label, unit)).collect();
    for (place, source, names) in REPEATS {
        for name in names {
            let original = FIGURES.iter().find(|figure| figure.0 == format!("{source}.{name}"));
            all.extend(original.map(|&(_, label, unit)| (format!("{place}.{name}"), label, unit)));
        }
    }
    for group in ["quality.by_class.*", "quality.by_latency.*"] {
        all.push((format!("{group}.upload_bytes_per_s"), "Upload per player", Rate));
        all.push((format!("{group}.download_bytes_per_s"), "Download per player", Rate));
    }
    all.into_iter().map(|(path, label, unit)| (path.replace('~', STATISTICS), label, unit)).collect()
});

/// What the kinds of traffic are.
pub(super) const TRAFFIC: &str = "Area is ships, shots and commands; team, signals and standings; object, upgrade \
    points and the match; upkeep, timing, acknowledgements and membership.";

/// A part of the summary that has figures for each group of players.
pub(super) struct Breakdown {
    pub(super) place: &'static str,
    pub(super) name: &'static str,
    /// For files.
    pub(super) stem: &'static str,
    /// For an axis.
    pub(super) label: &'static str,
    pub(super) meaning: &'static str,
}

impl Breakdown {
    pub(super) const ALL: [Self; 2] = [
        Self {
            place: "quality.by_class.*",
            name: "class",
            stem: "class",
            label: "Class of host",
            meaning: "What the players of each class see, and spend.",
        },
        Self {
            place: "quality.by_latency.*",
            name: "latency band",
            stem: "latency",
            label: "Latency band",
            meaning: "Players are banded by their round trip to where the server is, or would be.",
        },
    ];
    pub(super) const FIGURES: [&str; 10] = [
        "players",
        "recall",
        "precision",
        "position_error.mean",
        "update_age_ms.mean",
        "hit_rate",
        "hit_agreement",
        "hits_behind_cover",
        "upload_bytes_per_s",
        "download_bytes_per_s",
    ];
}

/// How to present a figure.
#[derive(Clone, Debug)]
pub(super) struct Known {
    pub(super) label: String,
    /// The label without the statistic, the class or the team.
    pub(super) name: String,
    pub(super) unit: Unit,
}

/// The figure at `path`, one part of which may be `*`.
pub(super) fn find(path: &str) -> Option<Known> {
    let parts: Vec<_> = path.split('.').collect();
    let fits = |(pattern, part): (&str, &&str)| {
        pattern == "*" || *part == "*" || pattern.split('|').any(|choice| choice == *part)
    };
    let (pattern, name, unit) = ALL.iter().find(|(pattern, ..)| {
        pattern.split('.').count() == parts.len() && pattern.split('.').zip(&parts).all(fits)
    })?;
    let mut label = (*name).to_owned();
    for (pattern, &part) in pattern.split('.').zip(&parts).filter(|(_, part)| **part != "*") {
        label = match part {
            "mean" if pattern == STATISTICS => format!("Mean {}", lowered(&label)),
            "p50" if pattern == STATISTICS => format!("Median {}", lowered(&label)),
            _ if pattern.contains(['*', '|']) => format!("{label}, {}", part.replace('_', " ")),
            _ => label,
        };
    }
    Some(Known { label, name: (*name).to_owned(), unit: *unit })
}

/// The same, or the path itself for a figure that another version of the program wrote.
pub(super) fn describe(path: &str) -> Known {
    find(path).unwrap_or_else(|| Known { label: path.to_owned(), name: path.to_owned(), unit: Signed })
}

/// The path that a user means, where a spread stands for its mean, or why there is no such figure.
pub(super) fn resolve(path: &str) -> Result<String, String> {
    if path.split('.').filter(|part| *part == "*").count() > 1 {
        return Err(format!("{} has more than one `*`", Quoted(path)));
    }
    let whole = [format!("{path}.mean"), path.to_owned()];
    let is_counter = |candidate: &String| candidate != path && path.starts_with("counters.");
    let is_meant = |candidate: &String| candidate == path || !path.ends_with('*') && !is_counter(candidate);
    whole.into_iter().filter(is_meant).find(|candidate| find(candidate).is_some()).ok_or_else(|| {
        let names: Vec<_> = ALL.iter().flat_map(|figure| spelled_out(&figure.0)).collect();
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        // A figure without its section is far from its own path, as spelling goes.
        let tail =
            |name: &&&str| name.ends_with(&format!(".{path}")) || name.ends_with(&format!(".{path}.mean"));
        let hint = names
            .iter()
            .find(tail)
            .map_or_else(|| suggestion(path, &names), |name| format!("; did you mean `{name}`?"));
        format!("{} is no figure of summary.json{hint}", Quoted(path))
    })
}

fn spelled_out(pattern: &str) -> Vec<String> {
    let Some((first, rest)) = pattern.split_once('.') else {
        return pattern.split('|').map(str::to_owned).collect();
    };
    let rests = spelled_out(rest);
    first.split('|').flat_map(|first| rests.iter().map(move |rest| format!("{first}.{rest}"))).collect()
}

/// A label in the middle of a sentence.
pub(super) fn lowered(label: &str) -> String {
    let mut characters = label.chars();
    characters.next().into_iter().flat_map(char::to_lowercase).chain(characters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_names_the_statistic_and_the_group() {
        let label = |path| find(path).map(|known| (known.label, known.unit));
        assert_eq!(
            label("quality.by_class.dsl.update_age_ms.mean"),
            Some(("Mean update age, dsl".into(), MS))
        );
        assert_eq!(label("quality.by_latency.*.hit_rate"), Some(("Hit rate".into(), Share)));
        assert_eq!(label("cost.upload_bytes_per_s.p95"), Some(("Upload per player, p95".into(), Rate)));
    }

    #[test]
    fn a_spread_means_its_mean_and_a_slip_gets_a_suggestion() {
        assert_eq!(resolve("quality.position_error").unwrap(), "quality.position_error.mean");
        assert_eq!(resolve("counters.search.hops").unwrap(), "counters.search.hops");
        assert!(resolve("quality.recal").unwrap_err().ends_with("did you mean `quality.recall`?"));
        assert!(resolve("hit_rate").unwrap_err().ends_with("did you mean `quality.hit_rate`?"));
    }
}
