//! Movement that is settled beforehand.

use std::io::Write;
use std::ops::ControlFlow;

use beltfire_assembly::recording::WarObserver;
use beltfire_game::View;
use beltfire_lab::Run;
use beltfire_net::overlay::Registry;
use beltfire_replay::{Frame, Source, Writer};
use beltfire_sync::Detail;

use super::{Summary, column, networks, results, scenario};

/// Three nodes on a line. The middle one walks from 100 m to 300 m, between 12 s and 22 s.
const NODES: &str = "0 0 0 30 0 0\n0 100 0 12 100 0 22 300 0\n0 400 0\n";

fn refusal(keys: &str) -> String {
    let registry = Registry::default();
    Run::new(&scenario(keys, &registry), &registry, 1).err().expect("it is refused").to_string()
}

/// The furthest that any pilot's own view puts its ship from where its script has it, in metres.
fn straying(keys: &str) -> (f32, Summary) {
    let (registry, mut view, mut worst, mut looks) = (Registry::default(), View::default(), 0.0_f32, 0);
    let results = Run::new(&scenario(keys, &registry), &registry, 1).unwrap().follow(|war| {
        for host in war.online() {
            let seat = war.simulation.node(host).seat().unwrap();
            if seat.view(war.simulation.local_time(host), Detail::Own, &mut view) {
                let script = war.arena.script(view.own.player, view.now.tick()).unwrap();
                let cues = [view.now, (view.now.tick() + 1).into()].map(|at| script.at(at));
                let [now, next] = cues.map(|cue| cue.position.distance(view.own.body.position));
                (worst, looks) = (worst.max(now.min(next)), looks + 1);
            }
        }
        ControlFlow::Continue(())
    });
    assert!(looks > 1_000);
    (worst, Summary::read(&results))
}

#[test]
fn a_mobility_file_gives_the_neighbours_that_geometry_says_by_either_kind_of_message() {
    let mut written = tempfile::NamedTempFile::new().unwrap();
    written.write_all(NODES.as_bytes()).unwrap();
    let file = written.path();
    for keys in ["net=server", "net=psense", "net=von, messages=game"] {
        let summary = Summary::of(&format!("movement={}, vision=150m, latency=20ms, {keys}", file.display()));
        // Of the 20 s that are left after the warm-up, it is in range of one end for 4.5 s and of the other for 10.5 s.
        assert_eq!((summary.get("scenario.players"), summary.get("measured_s")), (3.0, 20.0));
        summary.assert_near("quality.neighbours", 2.0 * 15.0 / 20.0 / 3.0, 0.015);
        summary.assert_near("movement.speed_m_s.mean", 200.0 / 20.0 / 3.0, 0.1);
        summary.assert_within("quality.recall", 0.95..=1.0);
    }
    assert!(refusal(&format!("movement={}, timeline=join 1 at 1s", file.display())).contains("has only 3"));
    assert!(
        refusal(&format!("movement={}, timeline=crowd 50% at 1s for 1s", file.display()))
            .contains("needs bots")
    );
    assert!(refusal("movement=nothing.gz").contains("no such file"));
    assert!(refusal("messages=positions").contains("record a run"));
}

#[test]
fn waypoints_are_the_same_on_every_network() {
    let neighbours =
        |net| Summary::of(&format!("waypoint, net={net}, players=30, duration=5s")).get("quality.neighbours");
    assert!((neighbours("server") - neighbours("von")).abs() < 0.005);
}

#[test]
fn scripted_ships_keep_to_their_scripts_on_every_network() {
    for net in networks() {
        let keys =
            "movement=waypoint, messages=game, players=10, extent=1km, warmup=5s, duration=5s, loss=5%";
        let (metres, summary) = straying(&format!("{keys}, net={net}"));
        assert!(metres < 1.5, "{metres} m on {net}");
        summary.assert_within("quality.recall", 0.97..=1.0);
    }
}

/// Records a run, after `edit` has had each frame.
fn record(keys: &str, source: Source, edit: fn(&mut Frame)) -> (tempfile::NamedTempFile, Summary) {
    let (registry, file) = (Registry::default(), tempfile::NamedTempFile::new().unwrap());
    let run = Run::new(&scenario(keys, &registry), &registry, 1).unwrap();
    let mut observer = WarObserver::new(run.war(), &run.scenario().settings, 0);
    let mut writer =
        Writer::new(file.reopen().unwrap(), &beltfire_replay::Header { source, ..observer.header() })
            .unwrap();
    let results = run.follow(|war| {
        if let Some(mut frame) = observer.look(war) {
            edit(&mut frame);
            writer.push(&frame).unwrap();
        }
        ControlFlow::Continue(())
    });
    writer.finish(false).unwrap();
    (file, Summary::read(&results))
}

#[test]
fn a_replay_gives_every_network_the_same_flight_shots_and_deaths() {
    let times = "warmup=6s, duration=24s";
    let (file, played) = record(
        &format!("seed=5, teams=3, players=12, extent=2km, latency=4ms, {times}"),
        Source::Laboratory,
        |_| {},
    );
    assert!(played.get("game.kills") >= 3.0);
    for net in networks() {
        let (metres, summary) = straying(&format!(
            "movement={}, net={net}, latency=80ms, baseline=false, {times}",
            file.path().display()
        ));
        assert!(metres < 0.1, "{metres} m on {net}");
        assert_eq!(["scenario.players", "scenario.teams"].map(|key| summary.get(key)), [12.0, 3.0]);
        for (key, share) in
            [("quality.neighbours", 0.01), ("movement.speed_m_s.mean", 0.01), ("game.shots", 0.02)]
        {
            summary.assert_near(key, played.get(key), share * played.get(key));
        }
        summary.assert_near("game.kills", played.get("game.kills"), 1.0);
        summary.assert_within("quality.recall", 0.95..=1.0);
        assert!(summary.get("game.hits") > 0.0 && summary.0["movement"]["bots"].is_null());
        assert!(summary.0["counters"].get("rejected.moves").is_none_or(|count| count == 0), "{net}");
    }
    assert!(
        refusal(&format!("movement={}, warmup=40s", file.path().display())).contains("the replay has 32 s")
    );
}

#[test]
fn a_server_s_replay_starts_where_a_person_comes_and_compares_people_with_bots() {
    // A person has seat 3 from 4 s to 16 s, and claims to be at rest. Seat 5 is empty until 12 s.
    let (file, _) = record("players=6, warmup=0s, duration=22s", Source::Server, |frame| {
        let is_there = |id| match id {
            3 => (240..960).contains(&frame.tick),
            5 => frame.tick >= 720,
            _ => true,
        };
        for zone in &mut frame.zones {
            zone.ships.retain(|ship| is_there(ship.player.0));
            for ship in zone.ships.iter_mut().filter(|ship| ship.player.0 == 3) {
                (ship.is_person, ship.velocity) = (true, Default::default());
            }
        }
    });
    for net in ["server", "psense"] {
        let results =
            results(&format!("movement={}, net={net}, latency=20ms, warmup=3s", file.path().display()), 1);
        let (players, summary) = (column(&results, "players"), Summary::read(&results));
        // The measured time begins 7 s into the replay.
        assert_eq!([3, 7, 10].map(|second| players[second]), [5.0, 6.0, 5.0], "{net}");
        assert_eq!(
            ["population.arrived", "population.left", "measured_s"].map(|key| summary.get(key)),
            [1.0, 1.0, 17.0]
        );
        assert_eq!(summary.get("movement.people.speed_m_s.max"), 0.0);
        summary.assert_within("movement.bots.speed_m_s.mean", 40.0..=250.0);
    }
    let few = Summary::of(&format!(
        "movement={}, players=2, latency=20ms, warmup=3s, baseline=false",
        file.path().display()
    ));
    assert_eq!(few.get("movement.people.speed_m_s.max"), 0.0, "the person is among the two");
}

#[test]
fn bots_are_compared_over_the_same_part_of_a_match() {
    let (file, _) = record("players=12, latency=20ms, warmup=0s, duration=18s", Source::Laboratory, |_| {});
    let keys = "movement_from=14s, warmup=1s, duration=4s";
    let summary = Summary::of(&format!("movement={}, {keys}", file.path().display()));
    summary.assert_near("movement.bots.speed_m_s.mean", summary.get("movement.speed_m_s.mean"), 2.0);
}
