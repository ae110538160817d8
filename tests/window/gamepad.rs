//! A gamepad, as the bytes that Linux would give for one. `evdev.c` puts them in the kernel's place.

use std::fs::{self, File};
use std::io::Write;
use std::process::Command;

use tempfile::TempDir;

use crate::desktop::{self, Desktop};
use crate::game::BELTFIRE;
use crate::menu::focus;
use crate::number;

/// Each control's type and code.
const A: [u16; 2] = [1, 0x130];
const B: [u16; 2] = [1, 0x131];
const START: [u16; 2] = [1, 0x13b];
const LEFT_STICK_Y: [u16; 2] = [3, 1];
const RIGHT_STICK_X: [u16; 2] = [3, 3];
const RIGHT_TRIGGER: [u16; 2] = [3, 5];
const CROSS_Y: [u16; 2] = [3, 0x11];

struct Gamepad(File);

impl Gamepad {
    /// Makes a command find its gamepads in the folder that is given back.
    fn socket(game: &mut Command) -> TempDir {
        let (folder, source) =
            (tempfile::tempdir().unwrap(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/window/evdev.c"));
        let library = folder.path().join("evdev.so");
        assert!(
            Command::new("cc")
                .args(["-shared", "-fPIC", source, "-ldl", "-o"])
                .arg(&library)
                .status()
                .unwrap()
                .success()
        );
        game.env("LD_PRELOAD", library).env("INPUT_FOLDER", folder.path()).env("GILRS_DISABLE_UDEV", "1");
        folder
    }

    fn plug_into(socket: &TempDir) -> Self {
        let device = socket.path().join("event0");
        assert!(Command::new("mkfifo").arg(&device).status().unwrap().success());
        Self(File::options().read(true).write(true).open(device).unwrap())
    }

    fn set(&mut self, [kind, code]: [u16; 2], value: i32) {
        let time = [0; 2 * size_of::<usize>()];
        let event = [&time[..], &kind.to_ne_bytes(), &code.to_ne_bytes(), &value.to_ne_bytes()].concat();
        self.0.write_all(&event).unwrap();
    }

    fn tap(&mut self, control: [u16; 2], value: i32) {
        [value, 0].into_iter().for_each(|value| self.set(control, value));
    }
}

#[test]
fn a_gamepad_that_is_plugged_in_later_works_the_menu_flies_and_pauses_when_unplugged() {
    let (_turn, mut game) = (desktop::turn(), Command::new(BELTFIRE));
    let socket = Gamepad::socket(&mut game);
    let mut desktop = Desktop::start(&mut game);
    let mut gamepad = Gamepad::plug_into(&socket);
    gamepad.tap(CROSS_Y, 1);
    desktop.until("the next entry", |frame| focus(frame) == "Match set-up" && frame["gamepad"] == true);
    gamepad.tap(A, 1);
    desktop.until("its page", |frame| frame["page"] == "set-up");
    [B, A].into_iter().for_each(|button| gamepad.tap(button, 1));
    let start = desktop.until("a ship", |frame| frame["flying"] == true);

    // A worn stick does not rest in the middle.
    gamepad.set(LEFT_STICK_Y, -4_000);
    let rested = desktop.until("a second", |frame| number(&frame["time_s"]) > number(&start["time_s"]) + 1.0);
    assert_eq!(rested["position"], start["position"]);
    gamepad.set(LEFT_STICK_Y, -32_768);
    gamepad.set(RIGHT_TRIGGER, 255);
    desktop
        .until("thrust and fire", |frame| number(&frame["speed"]) > 60.0 && number(&frame["energy"]) < 95.0);
    [LEFT_STICK_Y, RIGHT_TRIGGER].into_iter().for_each(|control| gamepad.set(control, 0));
    let start =
        desktop.until("rest", |frame| number(&frame["speed"]) < 5.0 && number(&frame["energy"]) >= 100.0);
    gamepad.set(RIGHT_STICK_X, 32_767);
    desktop.until("a turn to the right", |frame| {
        let [before, now] = [&start, frame].map(|frame| frame["points"].as_array().unwrap().clone());
        let is_ahead = |point: &serde_json::Value| point["on_screen"] == true;
        before.iter().zip(now).any(|(before, now)| is_ahead(before) && now["pixel"][0] == 0)
    });

    gamepad.tap(START, 1);
    desktop.until("the pause menu", |frame| frame["paused"] == true);
    gamepad.tap(START, 1);
    desktop.until("flight", |frame| frame["paused"] == false);
    fs::remove_file(socket.path().join("event0")).unwrap();
    desktop.until("a pause", |frame| frame["paused"] == true);
}
