#![allow(clippy::disallowed_methods, reason = "these tests read what was recorded")]

use std::collections::BTreeSet;
use std::io::Cursor;
use std::ops::ControlFlow;
use std::time::Duration;

use beltfire_assembly::REPLAY_FILE;
use beltfire_net::overlay::Registry;
use beltfire_replay::{Deed, Ending, Frame, Place, Reader};
use serde_json::Value;

use super::*;
use crate::Run;

fn scenario(name: &str, net: &str, players: u32, seconds: u64) -> Scenario {
    let mut scenario = Scenario::built_in(name).unwrap();
    (scenario.settings.net, scenario.settings.players) = (net.to_owned(), players);
    (scenario.warmup, scenario.duration) = (Duration::from_secs(3), Duration::from_secs(seconds));
    scenario
}

/// The replay and the summary.
fn record(scenario: &Scenario, threads: usize, beliefs: usize) -> (Vec<u8>, String) {
    let (folder, run) =
        (tempfile::tempdir().unwrap(), Run::new(scenario, &Registry::default(), threads).unwrap());
    let observed = observe(Path::new("some/trial.toml"), scenario, run.war(), Beliefs(beliefs));
    let mut recorder = Recorder::create(&folder.path().join(REPLAY_FILE), false, observed).unwrap();
    let results = run.follow(|war| {
        recorder.look(war);
        ControlFlow::Continue(())
    });
    (std::fs::read(recorder.finish(false).unwrap()).unwrap(), results.summary_json())
}

fn frames(bytes: &[u8]) -> Vec<Frame> {
    let mut reader = Reader::open(Cursor::new(bytes)).unwrap();
    assert_eq!(
        (reader.ending(), &*reader.header().title, reader.header().warmup),
        (Ending::Complete, "trial", 180)
    );
    reader.frames().map(Result::unwrap).collect()
}

#[test]
fn a_recording_changes_no_result_and_is_the_same_on_any_number_of_threads() {
    let scenario = scenario("belt-war", "psense", 8, 2);
    let (one, summary) = record(&scenario, 1, 3);
    assert!(one == record(&scenario, 2, 3).0);
    assert_eq!(summary, Run::new(&scenario, &Registry::default(), 1).unwrap().finish(|_| ()).summary_json());
    let frames = frames(&one);
    assert!(frames.iter().map(|frame| frame.tick).eq((0..8 * 60).step_by(3)));
    let minds = frames[100..].iter().flat_map(|frame| &frame.zones[0].minds);
    assert_eq!(BTreeSet::from_iter(minds.map(|mind| mind.player)).len(), 3, "the sample stays the same");
}

#[test]
fn a_recording_agrees_with_the_oracle() {
    for net in ["server", "mesh"] {
        let (bytes, summary) = record(&scenario("furball", net, 8, 17), 1, 8);
        let summary: Value = serde_json::from_str(&summary).unwrap();
        let (frames, figure) =
            (frames(&bytes), |path: &str| summary.pointer(path).unwrap().as_f64().unwrap());
        let zones = || frames.iter().filter(|it| (180..1200).contains(&it.tick)).map(|it| &it.zones[0]);
        let count =
            |is_it: fn(&Deed) -> bool| zones().flat_map(|it| &it.events).filter(|it| is_it(&it.deed)).count();
        let (shots, hits) =
            (count(|it| matches!(it, Deed::Fired(_))), count(|it| matches!(it, Deed::Hit { .. })));
        // A few at either end fall on the other side of the measured time.
        assert!(shots > 50 && (shots as f64 - figure("/game/shots")).abs() <= 4.0, "{net}: {shots}");
        assert!(hits > 10 && (hits as f64 - figure("/game/hits")).abs() <= 4.0, "{net}: {hits}");

        let mut errors = Vec::new();
        for (zone, mind) in zones().flat_map(|zone| zone.minds.iter().map(move |mind| (zone, mind))) {
            assert_eq!(
                (mind.has_centre, mind.links.len()),
                if net == "server" { (true, 0) } else { (false, 7) }
            );
            let here = zone.ship(mind.player).unwrap().position;
            errors.extend(mind.beliefs.iter().filter_map(|belief| {
                let ship = zone.ship(belief.player).filter(|it| it.life == belief.life)?;
                ship.position
                    .within(here, zone.setting.vision)
                    .then(|| ship.position.distance(belief.position))
            }));
        }
        let mean = f64::from(errors.iter().sum::<f32>()) / errors.len() as f64;
        assert!((mean / figure("/quality/position_error/mean") - 1.0).abs() < 0.05, "{net}: {mean}");
    }
}

#[test]
fn every_kind_of_world_is_recorded() {
    let last =
        |name, net, players| frames(&record(&scenario(name, net, players, 1), 1, 4).0).pop().unwrap().zones;
    for net in ["server", "mesh"] {
        let caverns = last("duel", net, 4);
        assert_eq!(Vec::from_iter(caverns.iter().map(|it| (it.id.0, it.ships.len()))), [(0, 2), (1, 2)]);
        assert!(matches!(caverns[1].setting.place, Place::Cavern { .. }));
        assert_ne!(caverns[0].setting.seed, caverns[1].setting.seed);
    }
    assert_eq!(last("waypoint", "von", 4)[0].setting.place, Place::Plane { side: 240 });
    let planets = last("colony", "server", 3);
    assert!(planets.iter().all(|zone| matches!(zone.setting.place, Place::Planet { .. })));
    let walkers = Vec::from_iter(planets.iter().flat_map(|zone| &zone.ships));
    assert!(walkers.iter().all(|it| it.look.is_some()));
    assert_eq!(walkers.iter().filter(|it| it.player.0 % 2 == 0).count(), 3);
}
