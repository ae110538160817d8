//! The game as a process, watched through its telemetry.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const BELTFIRE: &str = env!("CARGO_BIN_EXE_beltfire");
/// How long a whole test may take. It is many times what an idle machine needs.
pub(crate) const PATIENCE: Duration = Duration::from_secs(420);
/// The same for any one step of it.
const STEP_PATIENCE: Duration = Duration::from_secs(60);

/// A child process that ends with the test, however that ends.
pub(crate) struct Process(pub(crate) Child);

impl Process {
    /// What it says on standard error is shown if the test fails.
    pub(crate) fn start(command: &mut Command) -> Self {
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let remarks = BufReader::new(child.stderr.take().unwrap());
        std::thread::spawn(|| remarks.lines().map_while(Result::ok).for_each(|line| eprintln!("{line}")));
        Self(child)
    }

    pub(crate) fn terminate(&self) {
        let sent = Command::new("sh").args(["-c", "kill $0", &self.0.id().to_string()]).status();
        assert!(sent.unwrap().success());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Keeps the game out of the user's own folders, unless the command names some itself.
pub(crate) fn house(command: &mut Command, home: &Path) {
    for name in ["XDG_CONFIG_HOME", "XDG_DATA_HOME"] {
        if command.get_envs().all(|(set, _)| set != name) {
            command.env(name, home.join(name));
        }
    }
}

pub(crate) struct Game {
    pub(crate) process: Process,
    telemetry: BufReader<File>,
    /// A line that the game is still writing.
    partial: String,
    latest: Value,
    deadline: Instant,
    _folder: TempDir,
}

impl Game {
    /// Waits for its first frame of a match or of the menu.
    pub(crate) fn start(command: &mut Command) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("telemetry.jsonl");
        fs::write(&path, "").unwrap();
        house(command, folder.path());
        let mut game = Self {
            process: Process::start(command.arg("--telemetry").arg(&path)),
            telemetry: BufReader::new(File::open(path).unwrap()),
            partial: String::new(),
            latest: Value::Null,
            deadline: Instant::now() + PATIENCE,
            _folder: folder,
        };
        game.frame();
        game
    }

    /// Waits for a new frame, and skips to the newest.
    pub(crate) fn frame(&mut self) -> Value {
        self.until("a frame", |_| true);
        while self.read() {}
        self.latest.clone()
    }

    /// The first frame from here on that is as wanted.
    pub(crate) fn until(&mut self, what: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        let deadline = self.deadline.min(Instant::now() + STEP_PATIENCE);
        loop {
            assert!(Instant::now() < deadline, "timed out waiting for {what}, at {}", self.latest);
            let ending = self.process.0.try_wait().unwrap();
            if !self.read() {
                assert_eq!(ending, None, "the game ended before {what}");
                std::thread::sleep(Duration::from_millis(10));
            } else if wanted(&self.latest) {
                return self.latest.clone();
            }
        }
    }

    pub(crate) fn exit_status(&mut self) -> ExitStatus {
        loop {
            if let Some(status) = self.process.0.try_wait().unwrap() {
                return status;
            }
            assert!(Instant::now() < self.deadline, "the game did not quit");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// Reads one more frame, if there is one.
    fn read(&mut self) -> bool {
        self.telemetry.read_line(&mut self.partial).unwrap();
        let whole = self.partial.ends_with('\n');
        if whole {
            self.latest = serde_json::from_str(&std::mem::take(&mut self.partial)).unwrap();
        }
        whole
    }
}
