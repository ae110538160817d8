//! The window's event loop.

mod buttons;
mod display;
#[cfg(target_os = "linux")]
mod unmanaged;

use std::time::{Duration, Instant};

use beltfire_assembly::{Game, Link};
use glam::Vec2;
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::{Ime, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{ModifiersState, PhysicalKey};
use winit::window::WindowId;

use self::display::Display;
use crate::desk::{Desk, Mode};
use crate::flight::Flight;
use crate::input::Input;
use crate::telemetry::Telemetry;
use crate::text::SystemFonts;
use crate::{Error, Options};

/// Offline, a longer stall than this is skipped, since the pilot could not have flown through it.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// Opens a window on a match whose pilot is a person, and returns when they quit.
///
/// It must be called on the main thread, and only once.
pub fn play(game: Box<dyn Game>, options: Options) -> Result<(), Error> {
    let events = EventLoop::new().map_err(|error| Error::NoDisplay(cause(&error)))?;
    if game.server().is_some() {
        SystemFonts::prepare();
    }
    let mut app = App {
        size: options.size,
        telemetry: options.telemetry.as_deref().map(Telemetry::create).transpose()?,
        flight: Flight::new(game),
        desk: Desk::new(&options),
        display: None,
        drawn: None,
        focused: false,
        modifiers: ModifiersState::empty(),
        typed: None,
        outcome: Ok(()),
    };
    events.run_app(&mut app).map_err(|error| Error::Window(cause(&error)))?;
    match app.flight.link() {
        Link::Over(reason) => app.outcome.and(Err(Error::Over(reason.clone()))),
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
    size: (u32, u32),
    telemetry: Option<Telemetry>,
    flight: Flight,
    desk: Desk,
    display: Option<Display>,
    /// When the match was last advanced, unless it has stood still since.
    drawn: Option<Instant>,
    focused: bool,
    modifiers: ModifiersState,
    /// The last key that was pressed, if that was in the chat.
    typed: Option<PhysicalKey>,
    outcome: Result<(), Error>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.display.is_none() {
            let opened = Display::open(events, self.size).map(|display| self.display = Some(display));
            self.exit_on_error(events, opened);
            #[cfg(target_os = "linux")]
            self.display.iter().for_each(|display| _ = unmanaged::take_keyboard(&display.window));
            self.enter(Mode::Flying);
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
            // The pointer is no longer where it was in the picture, so flight starts afresh.
            WindowEvent::Resized(size) if display.resize(size) => self.enter(self.desk.mode),
            WindowEvent::Focused(focused) if focused != self.focused => {
                self.focused = focused;
                // A half-written line waits for the pilot to come back.
                let pauses = !focused && self.desk.mode == Mode::Flying;
                self.enter(if pauses { Mode::Paused } else { self.desk.mode });
            }
            WindowEvent::CursorMoved { position, .. } => {
                let share = Vec2::new(position.x as f32, position.y as f32) / display.extent();
                let cursor = Vec2::new(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y);
                self.desk.pointer = cursor.clamp(Vec2::NEG_ONE, Vec2::ONE);
                if self.desk.mode == Mode::Flying {
                    self.flight.helm.lock().input.cursor = self.desk.pointer;
                }
            }
            WindowEvent::MouseInput { state, button, .. } => self.click(button, state.is_pressed()),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(events, &event),
            WindowEvent::Ime(ime) if self.desk.mode == Mode::Typing => match ime {
                Ime::Preedit(text, _) => self.desk.draft.compose(&text),
                Ime::Commit(text) => self.desk.draft.insert(&text),
                Ime::Enabled | Ime::Disabled => self.desk.draft.compose(""),
            },
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if *self.flight.link() == Link::Left {
            events.exit();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the desktop does.
        self.display = None;
    }
}

impl App {
    /// Whatever the mode, nothing stays held: the release of a key may go to another window, or to the chat.
    fn enter(&mut self, mode: Mode) {
        self.desk.mode = mode;
        self.flight.helm.lock().input = Input::default();
        self.drawn = self.drawn.filter(|_| self.flight.is_online());
        if let Some(display) = &self.display {
            display.hold_mouse(matches!(mode, Mode::Flying | Mode::Typing) && self.focused);
            display.take_text(mode == Mode::Typing);
            display.request_redraw();
        }
    }

    fn redraw(&mut self) -> Result<(), Error> {
        let Some(extent) = self.display.as_ref().map(Display::extent) else { return Ok(()) };
        self.flight.helm.lock().aspect = extent.x / extent.y;
        let is_running = self.desk.mode != Mode::Paused || self.flight.is_online();
        if is_running {
            let now = Instant::now();
            let elapsed = self.drawn.replace(now).map_or(Duration::ZERO, |drawn| now - drawn);
            self.flight.advance(if self.flight.is_online() { elapsed } else { elapsed.min(LONGEST_FRAME) });
        }
        if matches!(self.flight.link(), Link::Over(_)) && self.desk.mode != Mode::Over {
            self.enter(Mode::Over);
        }
        let Some(display) = &mut self.display else { return Ok(()) };
        if is_running {
            display.request_redraw();
        }
        let cursor = self.flight.helm.lock().input.cursor;
        let frame = self.flight.frame(&self.desk, cursor);
        if let Some(telemetry) = &mut self.telemetry {
            telemetry.record(&frame, extent.to_array().map(|side| side as u32))?;
        }
        display.show(&frame)
    }

    fn exit_on_error(&mut self, events: &ActiveEventLoop, result: Result<(), Error>) {
        if result.is_err() {
            self.outcome = result;
            events.exit();
        }
    }
}
