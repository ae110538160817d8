//! Movement that is settled beforehand.

use std::ops::ControlFlow;

use beltfire_game::View;
use beltfire_lab::Run;
use beltfire_net::overlay::Registry;
use beltfire_sync::Detail;

use super::{Summary, networks, scenario};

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
                let script = war.arena.script(view.own.player).unwrap();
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
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("walk.movements");
    std::fs::write(&file, NODES).unwrap();
    for keys in ["net=server", "net=psense", "net=von, messages=game"] {
        let summary = Summary::of(&format!("movement={}, vision=150m, latency=20ms, {keys}", file.display()));
        // Of the 20 s that are left after the warm-up, it is in range of one end for 4.5 s and of the other for 10.5 s.
        assert_eq!((summary.get("scenario.players"), summary.get("measured_s")), (3.0, 20.0));
        summary.assert_near("quality.neighbours", 2.0 * 15.0 / 20.0 / 3.0, 0.015);
        summary.assert_near("movement.speed_m_s.mean", 200.0 / 20.0 / 3.0, 0.1);
        summary.assert_within("quality.recall", 0.95..=1.0);
    }
    assert!(refusal(&format!("movement={}, timeline=join 1 at 1s", file.display())).contains("has only 3"));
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
