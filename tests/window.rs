//! Plays the real binary in a real window, with a scripted mouse and keyboard.
//!
//! Needs Xvfb, xdotool, setxkbmap, cc and a graphics driver, of which software Vulkan will do: `cargo test --test window`.
//! The online tests also need iproute2 and nftables, and the right to make network namespaces.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "these tests drive other processes in real time"
)]

#[path = "window/desktop.rs"]
mod desktop;
#[path = "window/duel.rs"]
mod duel;
#[path = "window/game.rs"]
mod game;
#[path = "window/gamepad.rs"]
mod gamepad;
#[path = "window/lan.rs"]
mod lan;
#[path = "window/menu.rs"]
mod menu;
#[path = "window/online.rs"]
mod online;
#[path = "window/peers.rs"]
mod peers;
#[path = "window/planets.rs"]
mod planets;
#[path = "window/replay.rs"]
mod replay;
#[path = "window/server.rs"]
mod server;
#[path = "window/walker.rs"]
mod walker;

use std::process::{Command, Output};

use desktop::{Desktop, Input, SIZE};
use serde_json::Value;

/// One enemy and one point, so that the two must meet there. Strong shots kill it before it can reach a regenerator.
const DUEL: &str =
    "--bots 1 --seed 1 --set bot_skill=easy --set extent=2km --set capture_time=3s --set shot_damage=30";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

fn pixel(thing: &Value) -> [i64; 2] {
    [0, 1].map(|axis| number(&thing["pixel"][axis]) as i64)
}

/// What a player would do about this frame: where to point, and what to hold down.
fn react(frame: &Value) -> ([i64; 2], Vec<Input>) {
    let nearest = |list: &str| {
        let things = frame[list].as_array().into_iter().flatten();
        things.min_by(|a, b| number(&a["distance"]).total_cmp(&number(&b["distance"])))
    };
    let (target, point) = (&frame["target"], nearest("points").expect("a point is in survey range"));
    let enemy = nearest("ships").filter(|ship| frame["kills"] == 0 || number(&ship["distance"]) < 250.0);
    let goal = enemy.unwrap_or(point);
    let (distance, ahead) = (number(&goal["distance"]), goal["on_screen"] == true);
    let held = [
        (Input::Key("w"), ahead && distance > 80.0 + number(&frame["speed"]) * 0.7),
        (Input::Key("shift"), ahead && distance > 500.0),
        // Shots from afar miss, and empty the gun.
        (Input::LeftButton, target["locked"] == true && number(&target["distance"]) < 300.0),
    ];
    let held = held.into_iter().filter_map(|(input, wanted)| wanted.then_some(input));
    (pixel(if target.is_null() { goal } else { target }), held.collect())
}

#[test]
fn mouse_and_keys_fly_kill_a_bot_and_capture_a_point() {
    let (_turn, mut desktop) = (desktop::turn(), Desktop::play(DUEL));
    let start = desktop.frame();
    assert!(start["kills"] == 0 && start["captures"] == 0 && start["speed"] == 0.0, "{start}");
    let mut frame = start;
    while frame["kills"] == 0 || frame["captures"] == 0 {
        let (pointer, held) = react(&frame);
        desktop.point(pointer);
        desktop.hold(&held);
        frame = desktop.frame();
    }

    // What the telemetry tells of is on the screen too: a varied scene, and the status box's Azure edge.
    desktop.until("a living ship", |frame| frame["flying"] == true);
    desktop.frame();
    let picture = desktop.picture();
    let mut colours = picture.clone();
    colours.sort_unstable();
    colours.dedup();
    assert!(colours.len() > 2000, "only {} colours", colours.len());
    let blueness = |x: usize, y: usize| {
        let [red, _, blue] = picture[y * SIZE[0] + x].map(i32::from);
        blue - red
    };
    let line_length =
        |x: usize| (SIZE[1] * 3 / 4..SIZE[1]).filter(|&y| blueness(x, y) > blueness(x + 4, y) + 80).count();
    assert!((0..SIZE[0] / 20).any(|x| line_length(x) > 25), "no status box");
}

#[test]
fn losing_focus_lets_go_of_keys_and_escape_then_q_quits() {
    let (_turn, mut desktop) = (desktop::turn(), Desktop::play(DUEL));
    desktop.hold(&[Input::Key("w")]);
    desktop.until("thrust", |frame| number(&frame["speed"]) > 60.0);
    desktop.focus(false);
    let paused = desktop.until("a pause", |frame| frame["paused"] == true);
    // The game never hears of this release.
    desktop.hold(&[]);
    std::thread::sleep(std::time::Duration::from_secs(1));

    desktop.focus(true);
    desktop.tap("Escape");
    let resumed = desktop.until("flight", |frame| frame["paused"] == false);
    assert!(number(&resumed["time_s"]) < number(&paused["time_s"]) + 0.3, "the match stood still");
    let rested = desktop.until("rest", |frame| number(&frame["speed"]) < 20.0);
    assert!(rested["deaths"] == 0 && number(&rested["time_s"]) < number(&paused["time_s"]) + 4.0, "{rested}");

    desktop.tap("Escape");
    desktop.until("a pause", |frame| frame["paused"] == true);
    desktop.tap("q");
    assert!(desktop.exit_status().success());
}

fn without_a_display(arguments: &[&str]) -> Output {
    let (mut command, home) = (Command::new(game::BELTFIRE), tempfile::tempdir().unwrap());
    game::house(&mut command, home.path());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command.args(arguments).output().unwrap()
}

#[test]
fn with_no_display_the_error_names_what_needs_none() {
    for output in [without_a_display(&[]), without_a_display(&["play"])] {
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{message}");
        assert!(message.contains("beltfire sim") && message.contains("--screenshot"), "{message}");
    }
}

#[test]
fn a_screenshot_needs_no_display() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shot.png");
    for command in [&["play"][..], &[]] {
        let flags = [
            "--size",
            "500x300",
            "--quality",
            "low",
            "--after",
            "2s",
            "--screenshot",
            path.to_str().unwrap(),
        ];
        let output = without_a_display(&[command, &flags].concat());
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let png = std::fs::read(&path).unwrap();
        assert_eq!(png[12..24], [*b"IHDR", 500u32.to_be_bytes(), 300u32.to_be_bytes()].concat());
        assert!(png.len() > 50_000, "a picture with anything in it does not pack into {} bytes", png.len());
        std::fs::remove_file(&path).unwrap();
    }
}
