//! The window's event loop.

mod display;
#[cfg(target_os = "linux")]
mod unmanaged;

use std::time::{Duration, Instant};

use beltfire_assembly::Offline;
use glam::Vec2;
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::{KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};
use winit::window::WindowId;

use self::display::Display;
use crate::flight::Flight;
use crate::input::{Button, Input};
use crate::telemetry::Telemetry;
use crate::{Error, Options};

/// A longer stall than this is skipped, since the pilot could not have flown through it.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// Opens a window on a match whose pilot is a person, and returns when they quit.
///
/// It must be called on the main thread, and only once.
pub fn play(game: Offline, options: Options) -> Result<(), Error> {
    let events = EventLoop::new().map_err(|error| Error::NoDisplay(cause(&error)))?;
    let mut app = App {
        size: options.size,
        telemetry: options.telemetry.as_deref().map(Telemetry::create).transpose()?,
        flight: Flight::new(game),
        input: Input::default(),
        display: None,
        drawn: None,
        focused: false,
        paused: false,
        outcome: Ok(()),
    };
    events.run_app(&mut app).map_err(|error| Error::Window(cause(&error)))?;
    app.outcome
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
    input: Input,
    display: Option<Display>,
    /// When the match was last advanced, unless it has been paused since.
    drawn: Option<Instant>,
    focused: bool,
    paused: bool,
    outcome: Result<(), Error>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.display.is_none() {
            let opened = Display::open(events, self.size).map(|display| self.display = Some(display));
            self.exit_on_error(events, opened);
            #[cfg(target_os = "linux")]
            self.display.iter().for_each(|display| _ = unmanaged::take_keyboard(&display.window));
            self.pause(false);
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
            WindowEvent::Resized(size) if display.resize(size) => self.pause(self.paused),
            WindowEvent::Focused(focused) if focused != self.focused => {
                self.focused = focused;
                self.pause(self.paused || !focused);
            }
            WindowEvent::CursorMoved { position, .. } if !self.paused => {
                let share = Vec2::new(position.x as f32, position.y as f32) / display.extent();
                let cursor = Vec2::new(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y);
                self.input.cursor = cursor.clamp(Vec2::NEG_ONE, Vec2::ONE);
            }
            WindowEvent::MouseInput { state, button, .. } if !self.paused => {
                self.input.set(Button::Mouse(button), state.is_pressed());
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } if state.is_pressed() => {
                self.pause(false);
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                self.key(events, &event)
            }
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the desktop does.
        self.display = None;
    }
}

impl App {
    fn key(&mut self, events: &ActiveEventLoop, event: &KeyEvent) {
        let pressed = event.state.is_pressed();
        match (event.logical_key.as_ref(), event.physical_key) {
            (Key::Named(NamedKey::Escape), _) if pressed => self.pause(!self.paused),
            (Key::Character("q" | "Q"), _) if pressed && self.paused => events.exit(),
            (_, PhysicalKey::Code(KeyCode::F11)) if pressed => {
                self.display.iter().for_each(Display::toggle_full_screen)
            }
            (_, PhysicalKey::Code(code)) if !self.paused => self.input.set(Button::Key(code), pressed),
            _ => {}
        }
    }

    /// Either way, nothing stays held: the release of a key may go to another window.
    fn pause(&mut self, paused: bool) {
        (self.paused, self.drawn, self.input) = (paused, None, Input::default());
        if let Some(display) = &self.display {
            display.hold_mouse(!paused && self.focused);
            display.request_redraw();
        }
    }

    fn redraw(&mut self) -> Result<(), Error> {
        let Some(display) = &mut self.display else { return Ok(()) };
        let extent = display.extent();
        let aspect = extent.x / extent.y;
        if !self.paused {
            let now = Instant::now();
            let elapsed = self.drawn.replace(now).map_or(Duration::ZERO, |drawn| now - drawn);
            self.flight.advance(elapsed.min(LONGEST_FRAME), &mut self.input, aspect);
            display.request_redraw();
        }
        let frame = self.flight.frame(self.input.cursor, aspect);
        if let Some((telemetry, frame)) = self.telemetry.as_mut().zip(frame.as_ref()) {
            telemetry.record(frame, extent.to_array().map(|side| side as u32), self.paused)?;
        }
        display.show(frame.as_ref(), self.paused)
    }

    fn exit_on_error(&mut self, events: &ActiveEventLoop, result: Result<(), Error>) {
        if result.is_err() {
            self.outcome = result;
            events.exit();
        }
    }
}
