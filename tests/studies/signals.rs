//! Stopping part of the way.

use crate::desk::{Desk, SET, Started, signal, status_of, until};

const SHORT: &str = "results/grid/runs/case=short/seed=1";

fn write_grid(desk: &Desk, long: &str) {
    let cases =
        format!("[[case]]\nname = 'short'\n[[case]]\nname = 'long'\nplayers = 30\nduration = '{long}'\n");
    desk.write("grid.toml", &format!("{SET}{cases}"));
}

/// A sweep that has finished one run and would be at the other for an hour, and the process of that one.
fn half_done(desk: &Desk) -> (Started, u32) {
    write_grid(desk, "24h");
    let sweep = desk.start("sweep grid.toml --jobs 2");
    until("the short run is done", || desk.read("log").contains("1 of 2 runs"));
    let [child] = sweep.children()[..] else { panic!("one run should be left") };
    (sweep, child)
}

#[test]
fn a_sweep_that_is_stopped_in_any_way_leaves_no_process_and_goes_on_later() {
    for name in ["INT", "TERM", "KILL"] {
        let desk = Desk::new();
        let (mut sweep, child) = half_done(&desk);
        desk.run("sweep grid.toml", 2, &["another sweep"]);
        signal(sweep.id(), name);
        if name == "KILL" {
            assert_eq!(sweep.status(), None);
        } else {
            assert_eq!(sweep.status(), Some(1));
            assert!(desk.read("log").contains("partial, with 1 of 2 runs; to go on"), "{}", desk.read("log"));
            assert!(desk.read("results/grid/report.html").to_lowercase().contains("partial"));
        }
        until("the child ends", || status_of(child, "State").is_none_or(|state| state.starts_with('Z')));

        let stamp = desk.stamp(SHORT);
        write_grid(&desk, "1s");
        desk.run("sweep grid.toml", 0, &["1 kept from before, 1 to do"]);
        assert_eq!(desk.stamp(SHORT), stamp);
        assert_eq!(desk.json("results/grid/runs/case=long/seed=1/summary.json")["partial"], false);
    }
}

#[test]
fn a_run_that_dies_does_not_stop_the_rest() {
    let desk = Desk::new();
    write_grid(&desk, "24h");
    let mut sweep = desk.start("sweep grid.toml --jobs 1");
    until("the longest run starts", || !sweep.children().is_empty());
    signal(sweep.children()[0], "KILL");
    assert_eq!(sweep.status(), Some(1));
    let log = desk.read("log");
    assert!(log.contains("case=long/seed=1 failed: it was killed") && log.contains("1 run failed"), "{log}");
    assert_eq!(desk.json(&format!("{SHORT}/summary.json"))["partial"], false);
}

/// Interrupts `sim` twice at once, as `timeout` does, and gives the seconds that it measured.
fn interrupted(flags: &str, is_due: impl Fn(&str) -> bool) -> f64 {
    let desk = Desk::new();
    let mut sim = desk.start(&format!("sim --players 4 --threads 1 --out run {flags}"));
    let caught = || u64::from_str_radix(&status_of(sim.id(), "SigCgt").unwrap(), 16).unwrap();
    // Signal 15, SIGTERM, is the last to be caught.
    until("it is time", || caught() & 1 << 14 != 0 && is_due(&desk.read("log")));
    signal(sim.id(), &format!("INT {}", sim.id()));
    assert_eq!(sim.status(), Some(1));
    let summary = desk.json("run/summary.json");
    assert!(summary["partial"] == true && desk.read("log").contains("partial"));
    assert!(desk.read("run/report.html").to_lowercase().contains("partial"));
    summary["measured_s"].as_f64().unwrap()
}

#[test]
fn sim_interrupted_in_the_warm_up_has_measured_nothing() {
    assert_eq!(interrupted("--warmup 24h", |_| true), 0.0);
}

#[test]
fn sim_interrupted_later_reports_the_time_so_far() {
    let measured = interrupted("--warmup 1s --duration 2000s", |log| log.contains("25%"));
    assert!((499.0..2_000.0).contains(&measured), "{measured}");
}
