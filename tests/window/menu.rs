//! The menus, with a real pointer, keyboard layout and clipboard.

use std::io::{self, Write};
use std::process::Command;

use serde_json::Value;

use crate::desktop::{self, Desktop, Input};
use crate::game::BELTFIRE;
use crate::lan::Machine;
use crate::{number, pixel};

fn widgets(frame: &Value) -> impl Iterator<Item = &Value> {
    frame["widgets"].as_array().into_iter().flatten()
}

pub(crate) fn widget<'a>(frame: &'a Value, label: &str) -> &'a Value {
    widgets(frame).find(|widget| widget["label"] == label).unwrap_or(&Value::Null)
}

pub(crate) fn focus(frame: &Value) -> &Value {
    widgets(frame).find(|widget| widget["focused"] == true).map_or(&Value::Null, |widget| &widget["label"])
}

/// Waits for each to show first.
pub(crate) fn click(desktop: &mut Desktop, labels: &[&str]) {
    for label in labels {
        let frame = desktop.until(label, |frame| !widget(frame, label).is_null());
        desktop.point(pixel(widget(&frame, label)));
        desktop.click(1);
    }
}

pub(crate) fn shows(desktop: &mut Desktop, label: &str, value: &str) {
    desktop.until(value, |frame| widget(frame, label)["value"] == value);
}

#[test]
fn on_a_french_keyboard_keys_bind_by_place_and_show_by_layout_and_bindings_last() {
    let (_turn, home) = (desktop::turn(), tempfile::tempdir().unwrap());
    let start = || Desktop::with_layout(Command::new(BELTFIRE).env("XDG_CONFIG_HOME", home.path()), "fr");
    let mut desktop = start();
    let first = desktop.frame();
    assert!(first["page"] == "main" && first["first_menu_s"].is_number(), "{first}");
    click(&mut desktop, &["Settings", "Buttons"]);
    shows(&mut desktop, "Thrust 1", "Z");
    click(&mut desktop, &["Roll left 1"]);
    desktop.tap("m");
    shows(&mut desktop, "Roll left 1", "M");
    // X numbers the wheel's two ways 4 and 5, and the side buttons 8 and 9.
    for (slot, button, label) in [("Reverse 3", 8, "Mouse back"), ("Fire 2", 5, "Wheel down")] {
        click(&mut desktop, &[slot]);
        desktop.click(button);
        shows(&mut desktop, slot, label);
    }
    click(&mut desktop, &["Back", "Quit"]);
    assert!(desktop.exit_status().success());
    let kept = std::fs::read_to_string(home.path().join("beltfire/settings.toml")).unwrap();
    assert!(kept.contains("bind_roll_left = [\"Semicolon\", \"PadLB\"]"), "{kept}");

    let mut desktop = start();
    click(&mut desktop, &["Play now"]);
    desktop.until("a ship", |frame| frame["flying"] == true);
    desktop.click(5);
    desktop.until("a shot", |frame| number(&frame["energy"]) < 100.0);
    desktop.hold(&[Input::Key("z")]);
    desktop.until("thrust", |frame| number(&frame["speed"]) > 60.0);
    desktop.hold(&[]);
    desktop.tap("Escape");
    click(&mut desktop, &["Leave the match"]);
    desktop.until("the main menu", |frame| frame["page"] == "main");
}

#[test]
fn with_no_gpu_the_preset_is_low_until_another_is_chosen() {
    let _turn = desktop::turn();
    let mut desktop = Desktop::start(
        Command::new(BELTFIRE).args(["--page", "settings"]).env("VK_LOADER_DRIVERS_SELECT", "*lvp*"),
    );
    assert_eq!(desktop.frame()["quality"], "low");
    desktop.tap("Down Right Right");
    desktop.until("the next preset", |frame| frame["quality"] == "medium");
}

#[test]
fn a_hosted_server_is_found_on_the_lan_once_both_ends_ask_and_its_invite_can_be_pasted() {
    let Some(machine) = Machine::first() else {
        _ = writeln!(
            io::stderr(),
            "SKIPPED: hosting from the menu, as network namespaces cannot be made here"
        );
        return;
    };
    let (_turn, neighbour) = (desktop::turn(), machine.neighbour(1, 0));
    let [mut host, mut guest] =
        [&machine, &neighbour].map(|machine| Desktop::start(&mut machine.command(BELTFIRE)));
    click(&mut host, &["Host", "Start server", "Stop the server and leave"]);
    click(&mut guest, &["Servers"]);
    guest.until("the browser", |frame| frame["page"] == "servers");
    click(&mut host, &["Host", "Announce on the LAN"]);
    shows(&mut host, "Announce on the LAN", "On");
    for [arrived, _] in [&machine, &neighbour].into_iter().flat_map(Machine::arrivals) {
        assert_eq!(arrived, 0, "nothing has been announced or searched for yet");
    }

    click(&mut host, &["Start server", "Copy invite"]);
    let invite = widget(&host.frame(), "Copy invite")["value"].as_str().unwrap().to_owned();
    click(&mut guest, &["Search the local network", "10.0.1.1:23580"]);
    guest.until("a ship", |frame| frame["flying"] == true && frame["link"] == "seated");
    click(&mut host, &["Stop the server and leave", "Join"]);
    guest.until("word of it", |frame| frame["link"] == "closed");
    host.tap("ctrl+v");
    shows(&mut host, "Address", &invite);
}
