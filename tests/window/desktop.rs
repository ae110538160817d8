//! A private X server with the game running on it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// The screen and the window: small, so that a slow machine still draws often.
pub(crate) const SIZE: [usize; 2] = [640, 360];
/// How long a whole test may take. It is many times what an idle machine needs.
const PATIENCE: Duration = Duration::from_secs(300);

/// Games take turns, since two software renderers would starve each other.
static TURN: Mutex<()> = Mutex::new(());

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Input {
    Key(&'static str),
    LeftButton,
}

/// A child process that ends with the test, however that ends.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub(crate) struct Desktop {
    game: Process,
    _server: Process,
    display: String,
    folder: TempDir,
    telemetry: BufReader<File>,
    /// A line that the game is still writing.
    partial: String,
    latest: Value,
    held: Vec<Input>,
    deadline: Instant,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    /// Starts `beltfire play` with these arguments, and waits until it draws.
    pub(crate) fn play(arguments: &str) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let (folder, size) = (tempfile::tempdir().unwrap(), format!("{}x{}", SIZE[0], SIZE[1]));
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            &format!("{size}x24"),
        ]);
        server.arg("-fbdir").arg(folder.path()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Process(server.spawn().expect("Xvfb should be installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        let display = format!(":{}", number.trim());

        let path = folder.path().join("telemetry.jsonl");
        fs::write(&path, "").unwrap();
        let mut game = Command::new(env!("CARGO_BIN_EXE_beltfire"));
        game.arg("play").args(arguments.split(' ')).args(["--size", &size, "--telemetry"]).arg(&path);
        game.env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", "1");
        game.env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        let mut desktop = Self {
            game: Process(game.spawn().unwrap()),
            _server: server,
            display,
            folder,
            telemetry: BufReader::new(File::open(path).unwrap()),
            partial: String::new(),
            latest: Value::Null,
            held: Vec::new(),
            deadline: Instant::now() + PATIENCE,
            _turn: turn,
        };
        desktop.frame();
        desktop
    }

    /// Waits for a new frame, and skips to the newest.
    pub(crate) fn frame(&mut self) -> Value {
        self.until("a frame", |_| true);
        while self.read() {}
        self.latest.clone()
    }

    /// The first frame from here on that is as wanted.
    pub(crate) fn until(&mut self, what: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            assert!(Instant::now() < self.deadline, "timed out waiting for {what}, at {}", self.latest);
            if !self.read() {
                assert_eq!(self.game.0.try_wait().unwrap(), None, "the game ended before {what}");
                std::thread::sleep(Duration::from_millis(10));
            } else if wanted(&self.latest) {
                return self.latest.clone();
            }
        }
    }

    pub(crate) fn point(&self, pixel: [i64; 2]) {
        self.xdotool(&format!("mousemove {} {}", pixel[0], pixel[1]));
    }

    /// Holds these down, and lets go of the rest.
    pub(crate) fn hold(&mut self, wanted: &[Input]) {
        let released = self.held.iter().filter(|input| !wanted.contains(input)).map(|input| (input, "up"));
        let pressed = wanted.iter().filter(|input| !self.held.contains(input)).map(|input| (input, "down"));
        for (input, way) in released.chain(pressed) {
            self.xdotool(&match input {
                Input::Key(key) => format!("key{way} {key}"),
                Input::LeftButton => format!("mouse{way} 1"),
            });
        }
        self.held = wanted.to_vec();
    }

    pub(crate) fn tap(&self, key: &str) {
        self.xdotool(&format!("key {key}"));
    }

    /// Does a window manager's job. Window 0 is X's name for no window at all.
    pub(crate) fn focus(&self, on_game: bool) {
        self.xdotool(if on_game { "search --name ^Beltfire$ windowfocus --sync" } else { "windowfocus 0" });
    }

    /// The screen's pixels, row by row. Xvfb keeps them at the end of a file, as blue, green, red and a spare.
    pub(crate) fn picture(&self) -> Vec<[u8; 3]> {
        let dump = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = dump[dump.len() - SIZE[0] * SIZE[1] * 4..].chunks(4);
        pixels.map(|pixel| [pixel[2], pixel[1], pixel[0]]).collect()
    }

    pub(crate) fn exit_status(&mut self) -> ExitStatus {
        loop {
            if let Some(status) = self.game.0.try_wait().unwrap() {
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

    fn xdotool(&self, words: &str) {
        let status = Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.display).status();
        assert!(status.expect("xdotool should be installed").success(), "xdotool {words}");
    }
}
