//! The `duel` scenario, and caverns under the other scenarios' troubles.

use crate::{Summary, networks, results};

const QUICK: &str = "duel, players=6, duration=100s, warmup=0s, cavern.kills=2, latency=20ms";

fn of_teams(summary: &Summary, key: &str) -> [u64; 2] {
    [0, 1].map(|team| summary.0["game"]["teams"][team][key].as_u64().unwrap())
}

#[test]
fn hard_beats_normal_beats_easy() {
    for (worse, better) in [("normal", "hard"), ("easy", "normal")] {
        let summary = Summary::of(&format!("{QUICK}, players=16, bot_skill={worse}, rival_skill={better}"));
        let (wins, ended) = (of_teams(&summary, "wins"), &summary.0["game"]["matches_ended"]);
        assert!(wins[1] > 2 * wins[0] && *ended == wins[0] + wins[1], "{better}: {wins:?} of {ended}");
    }
}

#[test]
fn each_pair_has_its_own_cavern_on_every_network() {
    for net in networks() {
        let summary = Summary::of(&format!("{QUICK}, net={net}"));
        assert!(of_teams(&summary, "wins").iter().sum::<u64>() >= 2, "{net}");
        // A pilot has one enemy, who is mostly behind a wall.
        summary.assert_within("quality.neighbours", 0.1..=0.5);
        summary.assert_within("quality.recall", 0.98..=1.0);
        summary.assert_within("quality.precision", 0.97..=1.0);
        summary.assert_within("quality.hit_agreement", 0.85..=1.0);
        summary.assert_within("quality.largest_component", 1.0..=1.0);
        assert!(summary.0["counters"]["rejected.moves"].as_u64().unwrap_or(0) == 0, "{net}");
    }
}

#[test]
fn a_rival_s_delay_is_on_its_line_alone() {
    let summary = Summary::of("duel, players=4, duration=1s, latency=20ms, rival_delay=130ms");
    // Of the six pairs, one has no rival in it, four have one, and one has two.
    summary.assert_within("links.rtt_ms.mean", 149.9..=150.1);
    summary.assert_within("links.rtt_ms.max", 280.0..=280.0);
}

#[test]
fn newcomers_take_the_places_of_those_who_leave_a_cavern_at_any_number_of_threads() {
    for net in ["server", "von"] {
        let keys =
            format!("duel, net={net}, players=8, cavern.pilots=4, duration=40s, churn=30s, churn_crashes=0");
        let (one, two) = (results(&keys, 1), results(&keys, 2));
        assert_eq!(one.summary_json(), two.summary_json());
        let summary = Summary::read(&one);
        summary.assert_within("population.arrived", 5.0..=20.0);
        summary.assert_within("quality.joined", 1.0..=1.0);
        summary.assert_within("quality.recall", 0.97..=1.0);
        assert!(summary.0["counters"]["rejected.names"].as_u64().unwrap_or(0) == 0, "{net}");
    }
}
