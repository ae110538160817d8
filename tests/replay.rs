//! Recording and reading a replay, as a script sees it.
#![allow(clippy::disallowed_methods, reason = "these tests read what the binary wrote")]

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::tempdir;

const SIM: &str = "sim --players 6 --warmup 1s --duration 2s";

/// Checks the exit status, and that the output says each of some things.
#[track_caller]
fn check(folder: &Path, arguments: &str, status: i32, parts: &[&str]) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_beltfire"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    let output = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.code() == Some(status) && parts.iter().all(|part| text.contains(part)), "{text}");
}

#[test]
fn a_run_is_recorded_and_described_and_nothing_is_overwritten() {
    let temporary = tempdir().unwrap();
    let folder = temporary.path();
    check(
        folder,
        &format!("{SIM} --out a --record"),
        0,
        &[&format!("Replay: a{}match.replay", std::path::MAIN_SEPARATOR)],
    );
    check(
        folder,
        "replay a --info",
        0,
        &["belt-war on server", "5.95 s in 120 frames", "of up to 6 players", "complete"],
    );

    let bytes = fs::read(folder.join("a/match.replay")).unwrap();
    check(folder, &format!("{SIM} --out b --record a/match.replay"), 2, &["there already", "--force"]);
    check(folder, "sim --out b --record churn", 2, &["`sim churn --record`"]);
    assert!(fs::read(folder.join("a/match.replay")).unwrap() == bytes && !folder.join("b").exists());
    check(folder, &format!("{SIM} --out b --record a/match.replay --beliefs none --force"), 0, &[]);
    check(folder, "replay a/match.replay --info", 0, &["none were recorded"]);

    fs::write(folder.join("cut"), &bytes[..bytes.len() - 40]).unwrap();
    check(folder, "replay cut --info", 0, &["3.95 s", "cut short"]);
    let mut damaged = bytes.clone();
    damaged[bytes.len() - 40] ^= 1;
    fs::write(folder.join("damaged"), damaged).unwrap();
    check(folder, "replay damaged --info", 2, &["1 of its 3 chunks", "damaged: it is damaged at byte"]);
    check(folder, "replay a/summary.json --info", 2, &["a/summary.json: it is not a Beltfire replay"]);
}

#[cfg(all(feature = "client", target_os = "linux"))]
#[test]
fn a_screenshot_needs_no_display_and_a_window_says_that_it_does() {
    let temporary = tempdir().unwrap();
    let folder = temporary.path();
    check(folder, &format!("{SIM} --out a --watch"), 1, &["--watch", "no display"]);
    check(folder, &format!("{SIM} --out a --record"), 0, &[]);
    check(folder, "replay a", 1, &["no display", "--screenshot"]);
    let shot = "replay a --screenshot a.png --size 320x180 --quality low";
    check(folder, &format!("{shot} --at 1:00"), 2, &["--at", "ends at 5.95 s"]);
    check(folder, &format!("{shot} --follow 6"), 2, &["--follow", "from 0 to 5"]);
    check(folder, &format!("{shot} --at 4s --follow 5 --inspect --telemetry line"), 0, &[]);
    assert!(fs::read(folder.join("a.png")).unwrap().starts_with(b"\x89PNG"));
    let line: serde_json::Value = serde_json::from_slice(&fs::read(folder.join("line")).unwrap()).unwrap();
    assert!(line["time_s"] == 4.0 && line["following"] == 5 && line["inspector"]["links"] == 1, "{line}");
}
