//! Two people on two machines, with a third as the server, and loss on every cable.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use serde_json::{Value, json};

use crate::desktop::{self, Desktop, Input};
use crate::game::BELTFIRE;
use crate::lan::Machine;
use crate::server::Server;
use crate::{number, react};

const LOSS_PERCENT: u8 = 5;
/// One point, so that the two must meet there, and short fights.
const DUEL: &str = "serve --listen 10.0.1.1:23580 --bots 0 --set seed=1 --set extent=2km --set shot_damage=20 \
                    --set spawn_shield=1s --set death_camera=1s";
const NAMES: [&str; 2] = ["Ada", "星の子"];

fn has(frame: &Value, list: &str, wanted: impl Fn(&Value) -> bool) -> bool {
    frame[list].as_array().is_some_and(|items| items.iter().any(wanted))
}

fn hears(desktop: &mut Desktop, from: &str, scope: &str, words: &str) -> Value {
    let line = json!({ "from": from, "scope": scope, "words": words });
    desktop.until(words, |frame| has(frame, "chat", |heard| *heard == line))
}

fn say(desktop: &mut Desktop, opener: &str, keys: &str) {
    desktop.tap(opener);
    desktop.until("the chat's box", |frame| !frame["draft"].is_null());
    desktop.tap(&format!("{keys} Return"));
    desktop.until("flight", |frame| frame["draft"].is_null());
}

/// Both make for each other, and only the hunter fires, until it has seen the prey's name and shot it down.
fn hunt(hunter: &mut Desktop, prey: &mut Desktop, [hunter_name, prey_name]: [&str; 2]) {
    let is_done = &AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(move || {
            while !is_done.load(Ordering::Relaxed) {
                let (pointer, mut held) = react(&prey.frame());
                held.retain(|&input| input != Input::LeftButton);
                prey.point(pointer);
                prey.hold(&held);
            }
            prey.hold(&[]);
            prey.until("word of its killer", |frame| frame["killer"] == hunter_name);
        });
        let (mut frame, mut has_seen) = (hunter.frame(), false);
        while frame["kills"] == 0 {
            has_seen |= has(&frame, "ships", |ship| ship["name"] == prey_name && ship["on_screen"] == true);
            let (pointer, mut held) = react(&frame);
            held.retain(|&input| has_seen || input != Input::LeftButton);
            hunter.point(pointer);
            hunter.hold(&held);
            frame = hunter.frame();
        }
        hunter.hold(&[]);
        is_done.store(true, Ordering::Relaxed);
    });
}

#[test]
fn two_windows_with_loss_between_them_chat_and_kill_each_other() {
    let Some(hub) = Machine::first() else {
        // Straight to the stream, since a test that passes has what it prints hidden.
        _ = writeln!(io::stderr(), "SKIPPED: two windows online, as network namespaces cannot be made here");
        return;
    };
    let (_turn, folder) = (desktop::turn(), tempfile::tempdir().unwrap());
    let homes = [1, 2].map(|number| hub.neighbour(number, LOSS_PERCENT));
    let server = Server::start(
        hub.command(BELTFIRE).args(DUEL.split_whitespace()).arg("--data").arg(folder.path().join("server")),
    );
    let [mut ada, mut star] = [(0, "azure"), (1, "ember")].map(|(who, team)| {
        let mut join = homes[who].command(BELTFIRE);
        join.args(["join", &server.address, "--name", NAMES[who], "--team", team, "--data"]);
        Desktop::start(join.arg(folder.path().join(team)))
    });

    // Opening the chat lets go of thrust, and what is typed does not fly the ship.
    ada.hold(&[Input::Key("w")]);
    ada.until("thrust", |frame| number(&frame["speed"]) > 60.0);
    ada.tap("t");
    ada.until("rest", |frame| frame["draft"]["scope"] == "team" && number(&frame["speed"]) < 20.0);
    ada.hold(&[]);
    ada.tap("w a i t Return");
    hears(&mut ada, NAMES[0], "team", "wait");
    say(&mut ada, "Return", "h e l l o o BackSpace");
    let heard = hears(&mut star, NAMES[0], "all", "hello");
    assert!(!has(&heard, "chat", |line| line["scope"] == "team"), "{heard}");
    say(&mut star, "y", "h i Tab");
    hears(&mut ada, NAMES[1], "all", "hi");

    hunt(&mut ada, &mut star, NAMES);
    hunt(&mut star, &mut ada, [NAMES[1], NAMES[0]]);

    // The kernel did drop about that share, each way, and the graph knows.
    for [arrived, dropped] in homes.iter().chain([&hub]).flat_map(Machine::arrivals) {
        _ = writeln!(io::stderr(), "a cable dropped {dropped} of {arrived} datagrams");
        assert!(dropped > 0 && dropped * 100 < 3 * u64::from(LOSS_PERCENT) * arrived);
    }
    ada.tap("F3");
    ada.until("loss on the graph", |frame| {
        frame["net"]["graph"] == true && [0, 1].iter().all(|&way| number(&frame["net"]["loss"][way]) > 0.0)
    });

    // The match goes on behind the pause panel, where a number key changes sides.
    star.tap("Escape");
    let paused = star.until("the panel", |frame| frame["paused"] == true);
    star.until("time to pass", |frame| number(&frame["time_s"]) > number(&paused["time_s"]) + 0.5);
    star.tap("1");
    star.until("the other side", |frame| frame["team"] == "Azure" && frame["paused"] == false);
    star.tap("Escape q");
    assert!(star.exit_status().success());

    server.stop();
    ada.until("the link to end", |frame| frame["link"] != "seated");
}
