//! Joins, departures and flash crowds.

use super::{Summary, column, results};

#[test]
fn players_join_and_leave_when_the_timeline_says() {
    for net in ["server", "psense"] {
        let timeline = "timeline=join 8 at 1s over 4s; leave 25% at 8s";
        let results =
            results(&format!("net={net}, players=8, latency=20ms, warmup=3s, duration=12s, {timeline}"), 1);
        let (players, summary) = (column(&results, "players"), Summary::read(&results));
        assert_eq!([players[0], players[6], players[11]], [8.0, 16.0, 12.0], "{net}");
        assert!((10.0..=12.0).contains(&players[2]), "{net}: {players:?}");
        assert_eq!(
            ["arrived", "left", "crashed"].map(|key| summary.get(&format!("population.{key}"))),
            [8.0, 4.0, 0.0]
        );
        summary.assert_within("quality.recall", 0.95..=1.0);
    }
}

#[test]
fn a_flash_crowd_gathers_and_disperses() {
    let keys = "players=24, extent=6km, warmup=0s, duration=100s, weapon_range=50m,  timeline=crowd 100% at 10s for 45s";
    let neighbours = column(&results(keys, 1), "neighbours");
    assert!(neighbours[54] > 20.0 && neighbours[9].max(neighbours[99]) < 14.0, "{neighbours:?}");
}

#[test]
fn a_shared_base_is_where_ships_die() {
    let at_base = |is_shared: bool| {
        let keys = format!(
            "players=24, teams=3, latency=40ms, viewers=1, duration=2min, goal=roam, shared_base={is_shared}"
        );
        Summary::of(&keys).get("game.deaths_at_base")
    };
    let [apart, shared] = [false, true].map(at_base);
    assert!(apart < 0.2 && shared > 0.4, "{apart} and {shared}");
}
