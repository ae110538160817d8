//! A folder to run the binary in.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::{TempDir, tempdir};

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_beltfire");
pub(crate) const QUICK: &str = "--players 6 --warmup 1s --duration 2s";
pub(crate) const SET: &str = "[set]\nplayers = 6\nwarmup = '1s'\nduration = '2s'\n";

pub(crate) struct Desk(TempDir);

impl Desk {
    pub(crate) fn new() -> Self {
        Self(tempdir().unwrap())
    }

    pub(crate) fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub(crate) fn write(&self, file: &str, text: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    #[track_caller]
    pub(crate) fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    #[track_caller]
    pub(crate) fn json(&self, file: &str) -> Value {
        serde_json::from_str(&self.read(file)).unwrap()
    }

    /// Something that changes whenever a run's summary is written.
    #[track_caller]
    pub(crate) fn stamp(&self, run: &str) -> (u64, i64, i64) {
        let file = fs::metadata(self.path(run).join("summary.json")).unwrap();
        (file.ino(), file.mtime(), file.mtime_nsec())
    }

    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.current_dir(self.0.path()).args(arguments.split(' ')).env_remove("BELTFIRE_MEMORY");
        command
    }

    #[track_caller]
    pub(crate) fn run(&self, arguments: &str, status: i32, parts: &[&str]) -> String {
        check(&mut self.command(arguments), status, parts)
    }

    /// Starts a command, whose messages go to the file `log`.
    pub(crate) fn start(&self, arguments: &str) -> Started {
        let [out, log] = ["out", "log"].map(|name| File::create(self.path(name)).unwrap());
        Started(self.command(arguments).stdout(out).stderr(log).spawn().unwrap())
    }

    #[track_caller]
    pub(crate) fn assert_same_run(&self, one: &str, other: &str) {
        for file in ["summary.json", "series.csv", "report.html"] {
            assert!(
                self.read(&format!("{one}/{file}")) == self.read(&format!("{other}/{file}")),
                "{one}/{file}"
            );
        }
    }
}

/// Checks a command's exit status and that it says each of some things, and gives all that it said.
#[track_caller]
pub(crate) fn check(command: &mut Command, status: i32, parts: &[&str]) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let is_right = output.status.code() == Some(status) && parts.iter().all(|part| text.contains(part));
    assert!(is_right, "wanted {status} and {parts:?}, got {}: {text}", output.status);
    text
}

/// A process, which is killed when this is dropped.
pub(crate) struct Started(Child);

impl Started {
    pub(crate) fn id(&self) -> u32 {
        self.0.id()
    }

    pub(crate) fn status(&mut self) -> Option<i32> {
        until("it ends", || self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().code()
    }

    pub(crate) fn children(&self) -> Vec<u32> {
        let ids =
            fs::read_dir("/proc").unwrap().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        ids.filter(|&id| status_of(id, "PPid") == Some(self.id().to_string())).collect()
    }
}

impl Drop for Started {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub(crate) fn signal(id: u32, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {id}")]).status().unwrap().success());
}

/// A field of a process's status, if the process exists.
pub(crate) fn status_of(id: u32, field: &str) -> Option<String> {
    let status = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
    status.lines().find_map(|line| Some(line.strip_prefix(field)?.strip_prefix(':')?.trim().to_owned()))
}

#[track_caller]
pub(crate) fn until(what: &str, mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < Duration::from_secs(120), "gave up waiting until {what}");
        sleep(Duration::from_millis(5));
    }
}
