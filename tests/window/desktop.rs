//! A private X server with the game running on it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::ops::{Deref, DerefMut};
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;

use crate::game::{BELTFIRE, Game, Process};

/// The screen and the window: small, so that a slow machine still draws often.
pub(crate) const SIZE: [usize; 2] = [640, 360];

/// Tests take turns, since software renderers starve each other.
pub(crate) fn turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Input {
    Key(&'static str),
    LeftButton,
}

pub(crate) struct Desktop {
    game: Game,
    _server: Process,
    display: String,
    folder: TempDir,
    held: Vec<Input>,
}

impl Deref for Desktop {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl DerefMut for Desktop {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}

impl Desktop {
    /// Starts `beltfire play` with these arguments, and waits until it draws.
    pub(crate) fn play(arguments: &str) -> Self {
        Self::start(Command::new(BELTFIRE).arg("play").args(arguments.split(' ')))
    }

    /// The same for any command that opens the game's window.
    pub(crate) fn start(game: &mut Command) -> Self {
        Self::with_layout(game, "us")
    }

    /// The same, with a keyboard that is named as in X.
    pub(crate) fn with_layout(game: &mut Command, layout: &str) -> Self {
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
        let set = Command::new("setxkbmap").args(["-display", &display, layout]).status();
        assert!(set.expect("setxkbmap should be installed").success());

        game.args(["--size", &size]).env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", "1");
        game.env("ALSA_CONFIG_PATH", "/dev/null").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        Self { game: Game::start(game), _server: server, display, folder, held: Vec::new() }
    }

    pub(crate) fn point(&self, pixel: [i64; 2]) {
        self.xdotool(&format!("mousemove {} {}", pixel[0], pixel[1]));
    }

    /// Moves the mouse itself, which placing the pointer does not.
    pub(crate) fn slide(&self, counts: [i64; 2]) {
        self.xdotool(&format!("mousemove_relative -- {} {}", counts[0], counts[1]));
    }

    pub(crate) fn write(&self, text: &str) {
        self.xdotool(&format!("type {text}"));
    }

    /// Buttons are numbered as in X.
    pub(crate) fn click(&self, button: u8) {
        self.xdotool(&format!("click {button}"));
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

    /// Keys are named as in X, with spaces between them.
    pub(crate) fn tap(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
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

    fn xdotool(&self, words: &str) {
        let status = Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.display).status();
        assert!(status.expect("xdotool should be installed").success(), "xdotool {words}");
    }
}
