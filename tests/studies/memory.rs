//! Runs that do not fit.

use std::process::Command;

use crate::desk::{BINARY, Desk, QUICK, check};

#[test]
fn a_crowd_that_no_machine_holds_is_refused_before_anything_is_written() {
    let desk = Desk::new();
    desk.run("sim furball --net psense --players 100000", 2, &["needs an estimated", "TB of memory"]);
    desk.write("grid.toml", "scenario = 'furball'\n[grid]\nnet = 'psense'\nplayers = [4, 100000]");
    desk.run("sweep grid.toml", 2, &["players=100000", "needs an estimated"]);
    assert!(!desk.path("results/grid/runs").exists() && !desk.path("results/psense-100000-1").exists());
}

#[test]
fn a_limit_on_the_address_space_counts() {
    let mut command = Command::new("sh");
    command.args(["-c", "ulimit -v 600000 && exec \"$0\" sim --players 6000 --out /dev/null/no", BINARY]);
    check(command.env_remove("BELTFIRE_MEMORY"), 2, &["needs an estimated", "ulimit -v leaves"]);
}

#[test]
fn the_user_can_say_how_much_there_is() {
    let desk = Desk::new();
    let with = |memory: &str, arguments: &str, status, parts: &[&str]| {
        check(desk.command(arguments).env("BELTFIRE_MEMORY", memory), status, parts);
    };
    with("5MB", &format!("sim {QUICK}"), 2, &["BELTFIRE_MEMORY allows 5 MB"]);
    with("5MB", &format!("compare {QUICK}"), 2, &["BELTFIRE_MEMORY allows 5 MB"]);
    with("lots", &format!("sim {QUICK}"), 2, &["BELTFIRE_MEMORY: it cannot be `lots`"]);
    with("unlimited", &format!("sim {QUICK}"), 0, &[]);
}
