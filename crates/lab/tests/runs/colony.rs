//! The `colony` scenario.

use beltfire_lab::Run;
use beltfire_net::overlay::Registry;
use serde_json::json;

use crate::{Summary, networks, results, scenario};

#[test]
fn colonists_settle_the_planets_and_nothing_is_lost_or_doubled() {
    let summary = Summary::of("colony, players=8, duration=240s, warmup=2s, latency=40ms");
    let colony = &summary.0["game"]["colony"];
    assert_eq!((&colony["faults"], &colony["citizens"]), (&json!([]), &json!(8)));
    assert_eq!(colony["credits_in_purses"], colony["credits_in_books"]);
    for deed in ["quests_done", "blueprints", "sites", "pieces", "items", "credits_in_books"] {
        assert!(colony[deed].as_u64() > Some(0), "{deed} in {colony}");
    }
    let planets = colony["players"].as_object().unwrap();
    assert!(planets.values().filter(|&players| players != 0).count() > 1, "{colony}");
    // Every pad is in the middle of its planet, so mixing up the planets would spoil both.
    summary.assert_within("quality.recall", 0.97..=1.0);
    summary.assert_within("quality.precision", 0.97..=1.0);
    summary.assert_within("quality.position_error.mean", 0.0..=2.0);
    summary.assert_within("quality.joined", 1.0..=1.0);
}

#[test]
fn a_colony_with_crashes_and_loss_is_whole_and_the_same_at_any_number_of_threads() {
    let keys = "colony, players=10, duration=40s, warmup=1s, churn=40s, loss=5%, planets.pieces=500";
    let (one, three) = (results(keys, 1), results(keys, 3));
    assert_eq!((one.summary_json(), one.series_csv()), (three.summary_json(), three.series_csv()));
    assert!(one.faults().is_empty(), "{:?}", one.faults());
    let summary = Summary::read(&one);
    summary.assert_within("population.arrived", 3.0..=30.0);
    summary.assert_within("game.colony.pieces", 500.0..=f64::MAX);
    assert!(one.report_html().contains("Pieces of buildings"));
}

#[test]
fn every_overlay_refuses_planets() {
    let registry = Registry::default();
    for net in &networks()[1..] {
        let refusal =
            Run::new(&scenario(&format!("colony, net={net}"), &registry), &registry, 1).err().unwrap();
        assert!(refusal.to_string().contains("planets needs the server network"), "{refusal}");
    }
}
