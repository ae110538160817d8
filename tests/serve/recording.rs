//! `serve --record`.

use std::fs;
use std::process::Command;

use tempfile::tempdir;

use crate::harness::{BINARY, Server, check, outcome, serve, until};

#[test]
fn a_recording_survives_a_kill_and_is_never_overwritten() {
    let folder = tempdir().unwrap();
    let recording = |path: &str| {
        let mut command = serve(&folder.path().join("data"), "--set bots=4 --record");
        command.arg(folder.path().join(path));
        command
    };
    let info = |file: &str| outcome(Command::new(BINARY).args(["replay", "--info", file]));
    let server = Server::start(recording("one.replay"));
    let file = server.printed("recording: ").remove(0);
    until("a chunk is written", || info(&file).0 == 0);
    drop(server);
    check(info(&file), 0, &["cut short", "up to 4 at once", "a server does not know"]);

    let kept = fs::read(&file).unwrap();
    check(outcome(&mut recording("one.replay")), 2, &["--record", "there already"]);
    assert!(fs::read(&file).unwrap() == kept);

    let server = Server::start(recording("replays/"));
    let file = server.printed("recording: ").remove(0);
    until("a chunk is written", || info(&file).0 == 0);
    check(server.stop(), 0, &[]);
    check(info(&file), 0, &["it is complete"]);
}
