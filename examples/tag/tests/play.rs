//! The game, as its user runs it.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};

use beltfire_net::overlay::Registry;

fn start(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tag"));
    command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn finish(game: Child) -> String {
    let output = game.wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Who was it, in order.
fn chasers(story: &str) -> Vec<&str> {
    story.lines().filter_map(|line| line.strip_suffix(" is it")).collect()
}

#[track_caller]
fn assert_played(name: &str, story: &str, least_chasers: usize) {
    assert_eq!(story.matches(": Joined").count(), 6, "{name}:\n{story}");
    assert!(BTreeSet::from_iter(chasers(story)).len() >= least_chasers, "{name}:\n{story}");
    assert!(story.contains(": \"I'm it, run!\""), "{name}:\n{story}");
}

#[test]
fn it_plays_on_every_overlay_in_the_simulator_and_the_same_each_time() {
    for name in Registry::default().names() {
        let [story, again] = [(); 2].map(|()| finish(start(&[name, "--seconds", "60"])));
        assert_played(name, &story, 4);
        assert_eq!(story, again);
    }
}

#[test]
fn it_plays_on_every_overlay_on_sockets() {
    let registry = Registry::default();
    let games = Vec::from_iter(registry.names().map(|name| (name, start(&[name, "--sockets"]))));
    for (name, story) in Vec::from_iter(games.into_iter().map(|(name, game)| (name, finish(game)))) {
        assert_played(name, &story, 2);
    }
}

#[test]
fn a_second_process_joins_from_the_printed_address() {
    let mut host = start(&["--sockets", "--players", "1", "--seconds", "12"]);
    let (mut lines, mut story) = (BufReader::new(host.stdout.take().unwrap()), String::new());
    lines.read_line(&mut story).unwrap();
    let address = story.split_whitespace().last().unwrap().to_owned();
    while chasers(&story).is_empty() {
        assert!(lines.read_line(&mut story).unwrap() > 0, "{story}");
    }
    let guest = finish(start(&["--sockets", "--players", "3", "--seconds", "10", "--join", &address]));
    lines.read_to_string(&mut story).unwrap();
    finish(host);
    assert_eq!(chasers(&story).first(), Some(&&story[..4]), "{story}");
    assert!(!chasers(&guest).is_empty(), "the host tagged nobody:\n{guest}");
}

#[test]
fn an_unknown_overlay_is_refused_with_the_known_ones() {
    let output = start(&["mash"]).wait_with_output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && error.contains("no overlay named `mash`; there are: "), "{error}");
}
