//! `beltfire swarm` against a real server on the loopback.

#![allow(clippy::disallowed_methods, reason = "these tests run programs and read their files")]

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Output, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const BELTFIRE: &str = env!("CARGO_BIN_EXE_beltfire");

/// Ends a process that a failed test would leave behind.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Server {
    _process: Running,
    address: String,
    folder: TempDir,
}

fn line_after(stream: impl Read, start: &str) -> String {
    let mut lines = BufReader::new(stream).lines().map(Result::unwrap);
    lines.find_map(|line| Some(line.strip_prefix(start)?.to_owned())).expect(start)
}

impl Server {
    fn start(setting: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let mut command = Command::new(BELTFIRE);
        command.args(["serve", "--listen", "127.0.0.1:0", "--data", "data", "--bots", "0", "--set", setting]);
        let mut process = Running(
            command.current_dir(&folder).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap(),
        );
        let address = line_after(process.0.stdout.as_mut().unwrap(), "listening on ");
        Self { _process: process, address, folder }
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BELTFIRE);
        command.current_dir(&self.folder).env_remove("BELTFIRE_PASSWORD").args(arguments.split(' '));
        command
    }

    fn swarm(&self, flags: &str) -> Command {
        self.command(&format!("swarm {} --out out --warmup 0s {flags}", self.address))
    }

    fn report(&self) -> Value {
        serde_json::from_slice(&fs::read(self.folder.path().join("out/swarm.json")).unwrap()).unwrap()
    }
}

#[track_caller]
fn check(command: &mut Command, status: i32, words: &str) -> String {
    let Output { status: found, stdout, stderr } = command.output().unwrap();
    let text = String::from_utf8([stdout, stderr].concat()).unwrap();
    assert!(found.code() == Some(status) && text.contains(words), "{found}: {text}");
    text
}

#[test]
fn those_who_fit_join_and_cost_is_laid_out_as_in_the_laboratory() {
    let server = Server::start("max_players=4");
    check(&mut server.swarm("--players 6 --duration 2s"), 0, "4 of 6");
    let report = server.report();
    let [joined, dropped, complete, refusals] =
        ["joined", "dropped", "complete", "refusals"].map(|key| &report[key]);
    assert_eq!(json!([joined, dropped, complete, refusals]), json!([4, 0, true, {"the server is full": 2}]));

    check(&mut server.command("sim --players 2 --warmup 0s --duration 1s --out sim"), 0, "Simulated");
    let summary: Value =
        serde_json::from_slice(&fs::read(server.folder.path().join("sim/summary.json")).unwrap()).unwrap();
    let names = |result: &Value| Vec::from_iter(result["cost"].as_object().unwrap().keys().cloned());
    assert_eq!(names(&report), names(&summary));
    let number = |path: &str| report["cost"].pointer(path).and_then(Value::as_f64).unwrap();
    assert!(number("/upload_bytes_per_s/mean") > 0.0 && number("/links/mean") == 1.0);
    assert!((number("/server_upload_bytes_per_s") / number("/download_bytes_per_s/mean") - 4.0).abs() < 0.01);

    check(&mut server.swarm("--players 1 --duration 1s"), 2, "--force");
    assert_eq!(server.report(), report);
}

#[test]
fn a_password_is_asked_for_and_checked() {
    let server = Server::start("password=sesame");
    check(&mut server.swarm("--players 2 --duration 1s"), 2, "--password: this server needs one");
    check(&mut server.swarm("--players 2 --duration 1s --password barley"), 2, "--password: it is wrong");
    check(server.swarm("--players 2 --duration 1s").env("BELTFIRE_PASSWORD", "sesame"), 0, "2 of 2");
}

#[test]
fn bad_input_is_named() {
    let server = Server::start("max_players=4");
    for (flags, words) in
        [("--players 0", "--players"), ("--duration 5", "needs a unit"), ("--seed x", "--seed")]
    {
        check(&mut server.swarm(flags), 2, words);
    }
    check(&mut server.command("swarm 127.0.0.1:99999"), 2, "ADDRESS");
    check(&mut server.command(&format!("swarm {}@{}", "ab".repeat(32), server.address)), 1, "not the one");
}

#[test]
#[cfg(unix)]
fn the_limit_on_open_files_is_raised_or_explained() {
    let server = Server::start("max_players=40");
    for (limit, status, words) in [("-n", 2, "ulimit -n"), ("-Sn", 0, "30 of 30")] {
        let script = format!(
            "ulimit {limit} 24; exec \"$0\" swarm {} --players 30 --warmup 0s --duration 1s",
            server.address
        );
        check(Command::new("sh").current_dir(&server.folder).args(["-c", &script, BELTFIRE]), status, words);
    }
}

#[test]
#[cfg(unix)]
fn a_kicked_bot_is_dropped_and_ctrl_c_keeps_what_was_measured() {
    let server = Server::start("max_players=4");
    let mut swarm = server.swarm("--players 3 --duration 2min");
    let mut swarm = Running(swarm.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
    line_after(swarm.0.stderr.as_mut().unwrap(), "Measuring");
    check(server.command("admin --data data kick").arg("Swarm 2"), 0, "Swarm 2");
    let players = || {
        let listing = server.command(&format!("servers --json {}", server.address)).output().unwrap().stdout;
        String::from_utf8(listing).unwrap()
    };
    let until_players = |count| (0..600).any(|_| players().contains(&format!("\"players\": {count},")));
    assert!(until_players(2), "{}", players());
    std::thread::sleep(std::time::Duration::from_millis(500));
    check(Command::new("kill").args(["-INT", &swarm.0.id().to_string()]), 0, "");
    assert!(swarm.0.wait().unwrap().success());
    let report = server.report();
    assert_eq!(json!([report["joined"], report["dropped"], report["complete"]]), json!([3, 1, false]));
    assert_eq!(report["drops"], json!({"you were kicked from the server": 1}));
    assert!(until_players(0));
}
