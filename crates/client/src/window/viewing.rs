//! The event loop of a viewer's window.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use super::display::Display;
use super::translate::{Listener, Translator};
use super::{IDLE_FRAME, cause};
use crate::input::Layout;
use crate::settings::{Folders, Store};
use crate::shell::Event;
use crate::telemetry::Telemetry;
use crate::viewer::Viewer;
use crate::{Cue, Error, Options, Reel};

/// A paused viewer that has not been touched for this long draws only a few frames a second.
const SETTLED: Duration = Duration::from_secs(2);

/// Opens a window on a recording or a running simulation, and returns when it is closed. The user's settings for the
/// picture apply, and none is changed.
///
/// It must be called on the main thread, and only once.
pub fn watch(reel: Reel, cue: Cue, mut options: Options) -> Result<(), Error> {
    let events = EventLoop::new().map_err(|error| Error::NoDisplay(cause(&error)))?;
    let preferences = Store::open(&Folders { pilot: None, ..Folders::usual(None) }).preferences.get().clone();
    let mut viewer = Viewer::new(reel, cue);
    (viewer.lens, options.quality) = (preferences.lens(), options.quality.or(preferences.quality));
    let mut app = App {
        telemetry: Telemetry::create(&options)?,
        options,
        viewer,
        ui_scale: preferences.ui_scale,
        translator: Translator::default(),
        display: None,
        drawn: None,
        touched: Instant::now(),
        outcome: Ok(()),
    };
    events.run_app(&mut app).map_err(|error| Error::Window(cause(&error)))?;
    app.outcome
}

impl Listener for Viewer {
    fn hear(&mut self, event: Event) {
        self.handle(event);
    }

    fn layout(&mut self) -> &mut Layout {
        &mut self.layout
    }
}

struct App {
    options: Options,
    telemetry: Option<Telemetry>,
    viewer: Viewer,
    ui_scale: f32,
    translator: Translator,
    display: Option<Display>,
    /// When the last frame began, and when the last event came or the playhead moved.
    drawn: Option<Instant>,
    touched: Instant,
    outcome: Result<(), Error>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.display.is_none() {
            let opened = Display::open(events, self.options.size, self.options.quality);
            self.outcome = opened.map(|display| self.display = Some(display));
            self.display.iter().for_each(|display| display.take_keyboard(&mut self.viewer.layout));
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(display) = &mut self.display else { return };
        if event != WindowEvent::RedrawRequested {
            self.touched = Instant::now();
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested if self.outcome.is_ok() => self.outcome = self.redraw(),
            WindowEvent::Resized(size) => display.resize(size),
            event => self.translator.pass_on(event, display.extent(), &mut self.viewer),
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.viewer.is_done || self.outcome.is_err() || self.options.stop.load(Ordering::Relaxed) {
            return events.exit();
        }
        let due = self.drawn.filter(|_| self.touched.elapsed() > SETTLED).map(|drawn| drawn + IDLE_FRAME);
        let due = due.filter(|&due| due > Instant::now());
        events.set_control_flow(ControlFlow::WaitUntil(due.unwrap_or(Instant::now() + IDLE_FRAME)));
        if let Some(display) = &mut self.display {
            display.fill_screen(self.viewer.is_full_screen);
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
        let (Some(display), viewer, now) = (&mut self.display, &mut self.viewer, Instant::now()) else {
            return Ok(());
        };
        let elapsed = self.drawn.replace(now).map_or(Duration::ZERO, |drawn| now - drawn);
        if !viewer.is_still() {
            self.touched = now;
            display.screen.pace(elapsed);
        }
        viewer.advance(elapsed, display.extent());
        let size = display.size();
        display.screen.paint(size, self.ui_scale, |scene, painter| viewer.show(scene, painter));
        display.show()?;
        let record =
            |telemetry: &mut Telemetry| telemetry.record(viewer.describe(), size, display.screen.tally());
        self.telemetry.as_mut().map_or(Ok(()), record)
    }
}
