//! The window's event loop.

mod display;
#[cfg(target_os = "linux")]
mod keymap;
mod presenter;
mod translate;
#[cfg(target_os = "linux")]
mod unmanaged;
mod viewing;

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use beltfire_assembly::{Game, Link};
use beltfire_sound::Mixer;
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use self::display::Display;
use self::translate::Translator;
pub use self::viewing::watch;
use crate::audio::Audio;
use crate::input::Gamepads;
use crate::settings::Folders;
use crate::shell::{Event, Shell};
use crate::telemetry::Telemetry;
use crate::{Error, Options};

/// The time between frames while a menu is up in a window that is not in use.
const IDLE_FRAME: Duration = Duration::from_millis(100);
/// A window that gets no frame for this long is hidden, and falls silent.
const UNSEEN: Duration = Duration::from_secs(2);

/// Opens a window on a match whose pilot is a person or, with none, on the main menu. Returns when they quit.
///
/// It must be called on the main thread, and only once.
pub fn play(game: Option<Box<dyn Game>>, options: Options) -> Result<(), Error> {
    let events = EventLoop::new().map_err(|error| Error::NoDisplay(cause(&error)))?;
    let mut app = App {
        telemetry: Telemetry::create(&options)?,
        shell: Shell::new(game, &options, Folders::usual(options.pilot_folder.clone())),
        options,
        audio: Audio::new(Mixer::open()),
        gamepads: Gamepads::open(),
        translator: Translator::default(),
        display: None,
        drawn: None,
        outcome: Ok(()),
    };
    events.run_app(&mut app).map_err(|error| Error::Window(cause(&error)))?;
    match app.shell.link() {
        Some(Link::Over(reason)) => app.outcome.and(Err(Error::Over(reason.clone()))),
        _ => app.outcome,
    }
}

/// winit starts a system error with a place in its own source, which tells a player nothing.
fn cause(error: &EventLoopError) -> String {
    let text = error.to_string();
    let plain = text.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    plain.map_or(text.as_str(), |(_, cause)| cause).trim_end_matches('.').to_owned()
}

struct App {
    options: Options,
    telemetry: Option<Telemetry>,
    shell: Shell,
    audio: Audio,
    gamepads: Gamepads,
    translator: Translator,
    display: Option<Display>,
    /// When the last frame began.
    drawn: Option<Instant>,
    outcome: Result<(), Error>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.display.is_none() {
            let opened = Display::open(events, self.options.size, self.shell.quality());
            let opened = opened.map(|display| self.display = Some(display));
            self.exit_on_error(events, opened);
            self.display.iter().for_each(|display| display.take_keyboard(&mut self.shell.desk.layout));
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(display) = &mut self.display else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested => {
                let drawn = self.redraw();
                self.exit_on_error(events, drawn);
            }
            WindowEvent::Resized(size) => display.resize(size),
            event => self.translator.pass_on(event, display.extent(), &mut self.shell),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta: (x, y) }, Some(display)) = (event, &self.display) {
            let share = if display.hears_motion_twice { 0.5 } else { 1.0 };
            self.shell.look(glam::Vec2::new(x as f32, y as f32) * share);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.shell.is_done() || self.options.stop.load(Ordering::Relaxed) {
            return events.exit();
        }
        if self.drawn.is_some_and(|drawn| drawn.elapsed() > UNSEEN) {
            self.audio.rest();
        }
        let due = self.drawn.filter(|_| self.shell.is_idle()).map(|drawn| drawn + IDLE_FRAME);
        let due = due.filter(|&due| due > Instant::now());
        events.set_control_flow(ControlFlow::WaitUntil(due.unwrap_or(Instant::now() + IDLE_FRAME)));
        if let Some(display) = &mut self.display {
            display.suit(&self.shell);
            if due.is_none() {
                display.window.request_redraw();
            }
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the desktop does.
        self.display = None;
    }
}

impl App {
    fn redraw(&mut self) -> Result<(), Error> {
        let (Some(display), shell, now) = (&mut self.display, &mut self.shell, Instant::now()) else {
            return Ok(());
        };
        self.gamepads.poll(shell.desk.preferences.dead_zone, |change| {
            shell.handle(change.map_or(Event::Unplugged, |(pad, level)| Event::pad(pad, level)));
        });
        let elapsed = self.drawn.replace(now).map_or(Duration::ZERO, |drawn| now - drawn);
        if !shell.is_idle() {
            display.screen.pace(elapsed);
        }
        shell.advance(elapsed, display.extent());
        let size = display.size();
        let line = display.screen.compose(shell, size, self.telemetry.is_some());
        shell.sound(&mut self.audio);
        display.show()?;
        let record = self.telemetry.as_mut().zip(line);
        record.map_or(Ok(()), |(telemetry, line)| telemetry.record(line, size, display.screen.tally()))
    }

    fn exit_on_error(&mut self, events: &ActiveEventLoop, result: Result<(), Error>) {
        if result.is_err() {
            self.outcome = result;
            events.exit();
        }
    }
}
