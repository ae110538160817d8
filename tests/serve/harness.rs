//! Runs the binary, and waits for things.

use std::fs::{self, File};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::{Duration, Instant};

use beltfire_host::Invite;
use beltfire_net::Contact;
use serde_json::Value;
use tempfile::{TempDir, tempdir};

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_beltfire");
const PATIENCE: Duration = Duration::from_secs(60);

#[track_caller]
pub(crate) fn until(what: &str, mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < PATIENCE, "gave up waiting until {what}");
        sleep(Duration::from_millis(5));
    }
}

/// The exit status, and standard output followed by standard error.
pub(crate) fn outcome(command: &mut Command) -> (i32, String) {
    let output = command.output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// Checks an outcome's status, and that it says each of some things.
#[track_caller]
pub(crate) fn check((status, text): (i32, String), expected: i32, parts: &[&str]) -> String {
    assert!(status == expected && parts.iter().all(|part| text.contains(part)), "status {status}: {text}");
    text
}

pub(crate) fn admin(data: &Path, arguments: &str) -> (i32, String) {
    outcome(Command::new(BINARY).arg("admin").arg("--data").arg(data).args(arguments.split(' ')))
}

pub(crate) fn admin_json(data: &Path, arguments: &str) -> Value {
    serde_json::from_str(&check(admin(data, &format!("{arguments} --json")), 0, &[])).unwrap()
}

/// What `beltfire map` prints.
pub(crate) fn map(flags: &str) -> String {
    check(outcome(Command::new(BINARY).arg("map").args(flags.split(' '))), 0, &["@@@"])
}

/// A server on loopback with no bots, unless the arguments say otherwise.
pub(crate) fn serve(data: &Path, arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args("serve --listen 127.0.0.1:0 --bots 0 --data".split(' ')).arg(data);
    command.args(arguments.split_whitespace());
    command
}

/// A running server, which is killed when this is dropped.
pub(crate) struct Server {
    child: Child,
    output: TempDir,
}

impl Server {
    pub(crate) fn start(mut command: Command) -> Self {
        let output = tempdir().unwrap();
        let [out, log] = ["out", "log"].map(|name| File::create(output.path().join(name)).unwrap());
        let mut server = Self { child: command.stdout(out).stderr(log).spawn().unwrap(), output };
        until("the server listens", || {
            assert!(server.child.try_wait().unwrap().is_none(), "{}", server.log());
            !server.printed("invite: ").is_empty()
        });
        server
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    /// The rest of each line of standard output that starts so.
    pub(crate) fn printed(&self, start: &str) -> Vec<String> {
        let out = fs::read_to_string(self.file("out")).unwrap();
        out.lines().filter_map(|line| line.strip_prefix(start)).map(str::to_owned).collect()
    }

    /// The lines of standard output that are a cavern's map.
    pub(crate) fn map(&self) -> String {
        self.printed("@").iter().map(|rest| format!("@{rest}\n")).collect()
    }

    pub(crate) fn contact(&self) -> Contact {
        let invite: Invite = self.printed("invite: ")[0].parse().unwrap();
        let address: SocketAddr = self.printed("listening on ")[0].parse().unwrap();
        assert_eq!(invite.resolve().unwrap(), [address]);
        Contact { key: invite.key.unwrap(), address }
    }

    pub(crate) fn log(&self) -> String {
        fs::read_to_string(self.file("log")).unwrap()
    }

    pub(crate) fn signal(&self, name: &str) {
        check(outcome(Command::new("sh").args(["-c", &format!("kill -{name} {}", self.id())])), 0, &[]);
    }

    /// Waits for it to exit, and gives its status and its log.
    pub(crate) fn end(mut self) -> (i32, String) {
        until("the server exits", || self.child.try_wait().unwrap().is_some());
        (self.child.wait().unwrap().code().unwrap(), self.log())
    }

    pub(crate) fn stop(self) -> (i32, String) {
        self.signal("INT");
        self.end()
    }

    fn file(&self, name: &str) -> PathBuf {
        self.output.path().join(name)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
