//! `beltfire join` against a real `beltfire serve`, on loopback. A bot flies, so no display is needed.

#![cfg(all(unix, feature = "client"))]
#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "these tests drive other processes in real time"
)]

#[path = "window/game.rs"]
mod game;
#[path = "window/server.rs"]
mod server;

use std::fs;
use std::process::{Command, Stdio};

use game::{BELTFIRE, Game};
use server::Server;
use tempfile::TempDir;

/// A folder, in which each server and pilot has its own.
struct World(TempDir);

impl World {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(BELTFIRE);
        command.args(words.split_whitespace()).current_dir(self.0.path()).stdin(Stdio::null());
        command.env_remove("BELTFIRE_PASSWORD");
        command
    }

    fn serve(&self, data: &str, address: &str, more: &str) -> Server {
        Server::start(&mut self.command(&format!("serve --data {data} --listen {address} --bots 0 {more}")))
    }

    fn admin(&self, words: &str) {
        let output = self.command(&format!("admin --data server {words}")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }

    fn join(&self, words: &str) -> Command {
        self.command(&format!("join {words} --screenshot shot.png --size 160x160"))
    }

    /// A game that stays.
    fn seated(&self, words: &str) -> Game {
        Game::start(self.join(words).args(["--after", "10min"]))
    }

    /// A game that must fail with this status, and say all these things.
    #[track_caller]
    fn refused(&self, words: &str, status: i32, told: &[&str]) {
        let output = self.join(words).args(["--after", "0s"]).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(status) && told.iter().all(|part| message.contains(part)),
            "{message}"
        );
    }

    fn pinned(&self, pilot: &str) -> String {
        let path = self.0.path().join(pilot).join("servers.toml");
        let known = beltfire_host::read_known_servers(&fs::read(&path).unwrap(), &path).unwrap();
        known.values().map(ToString::to_string).collect()
    }
}

#[test]
fn a_key_is_pinned_and_a_changed_one_is_explained_and_can_be_accepted() {
    let world = World::new();
    let server = world.serve("first", "127.0.0.1:0", "");
    let address = server.address.clone();
    drop(world.seated(&format!("{address} --data ada --name Зоя")));
    let old = world.pinned("ada");
    server.stop();

    let _other = world.serve("second", &address, "");
    drop(world.seated(&format!("{address} --data bo")));
    let new = world.pinned("bo");
    world.refused(
        &format!("{address} --data ada"),
        1,
        &["different key", &old, &new, "posing", "--accept-new-key"],
    );
    world.refused(
        &format!("{old}@{address} --data ada --accept-new-key"),
        1,
        &["not the one that the invite", &new],
    );
    assert_eq!(world.pinned("ada"), old);

    let mut ada = world.seated(&format!("{new}@{address} --data ada --accept-new-key"));
    assert_eq!((ada.frame()["name"].as_str(), world.pinned("ada")), (Some("Зоя"), new));
}

#[test]
fn a_password_a_full_server_a_kick_and_a_ban_are_each_told() {
    let world = World::new();
    let server = world.serve("server", "127.0.0.1:0", "--set password=sesame --set max_players=1");
    let [ada, bo] = ["Ada", "Bo"].map(|name| format!("{} --data {name} --name {name}", server.address));
    world.refused(&ada, 2, &["needs a password", "--password", "BELTFIRE_PASSWORD"]);
    world.refused(&format!("{ada} --password open"), 2, &["password", "wrong"]);
    world.refused(&format!("{ada} --team violet"), 2, &["no team Violet", "Azure, Ember"]);
    let mut game =
        Game::start(world.join(&ada).args(["--after", "10min"]).env("BELTFIRE_PASSWORD", "sesame"));
    world.refused(&format!("{bo} --password sesame"), 1, &["full"]);

    world.admin("kick Ada --reason ramming");
    let last = game.until("the kick", |frame| frame["link"] == "over");
    assert_eq!(last["reason"], "you were kicked from the server: ramming");
    assert_eq!(game.exit_status().code(), Some(1));
    let mut game = world.seated(&format!("{ada} --password sesame"));
    world.admin("ban Ada --for 2h --reason again");
    assert_eq!(game.exit_status().code(), Some(1));
    world.refused(&format!("{ada} --password sesame"), 1, &["banned", "for another 1", "minutes: again"]);
}

#[test]
fn a_game_rejoins_its_side_after_a_restart_with_the_new_rules() {
    let world = World::new();
    let server = world.serve("server", "127.0.0.1:0", "--set extent=2km");
    let address = server.address.clone();
    let mut game = world.seated(&format!("{address} --data ada --team ember"));
    let points = |frame: &serde_json::Value| frame["points"].as_array().unwrap().len();
    game.until("flight to the one point", |frame| points(frame) == 1 && frame["speed"].as_f64() > Some(40.0));
    server.stop();
    game.until("word of the shutdown", |frame| frame["link"] == "closed");

    let _server = world.serve("server", &address, "--set extent=10km");
    let back = game.until("a seat in a larger belt", |frame| frame["link"] == "seated" && points(frame) > 1);
    assert_eq!(back["team"], "Ember");
    world.admin("announce welcome");
    game.until("the announcement", |frame| {
        frame["chat"]
            .as_array()
            .unwrap()
            .iter()
            .any(|line| line["from"].is_null() && line["words"] == "welcome")
    });
}

#[test]
fn a_signal_to_stop_gives_up_the_seat_at_once() {
    let world = World::new();
    let server = world.serve("server", "127.0.0.1:0", "--set max_players=1");
    let mut game = world.seated(&format!("{} --data ada", server.address));
    game.process.terminate();
    assert_eq!(game.exit_status().code(), Some(1), "there is no screenshot");
    world.seated(&format!("{} --data bo", server.address));
}

#[test]
fn bad_input_is_refused_before_anything_is_sent() {
    let world = World::new();
    for (words, told) in [
        ("127.0.0.1:99999", "port"),
        ("127.0.0.1:1 --team blue", "Azure, Ember"),
        ("127.0.0.1:1 --name \u{200b}", "blank"),
        ("127.0.0.1:1 --telemetry nowhere/lines", "no folder nowhere"),
        ("127.0.0.1:1 --set smoothing=jelly", "interpolate"),
        ("127.0.0.1:1 --set shot_damage=100", "the server's to set"),
    ] {
        world.refused(&format!("{words} --data ada"), 2, &[told]);
    }
    assert_eq!(fs::read_dir(world.0.path()).unwrap().count(), 0);
}
