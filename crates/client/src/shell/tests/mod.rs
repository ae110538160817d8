//! The whole game but its window and its renderer, played through events and watched through its telemetry.

mod caverns;
mod duels;
mod errands;
mod gamepad;
mod offline;
mod online;
mod peers;
mod planets;
mod settings;
mod walker;

use std::path::Path;
use std::time::{Duration, Instant};

use beltfire_assembly::{Offline, Pilot, Settings};
use beltfire_render::Scene;
use egui::{LayerId, RawInput, Rect};
use glam::Vec2;
use serde_json::Value;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use super::{Event, Grip, Shell};
use crate::input::{Button, Pad};
use crate::settings::Folders;
use crate::ui::Gesture;
use crate::{Options, offline_settings, screen, text};

const FRAME: Duration = Duration::from_millis(50);
/// Many times what any wait needs.
const PATIENCE: Duration = Duration::from_secs(90);
const LEFT: Button = Button::Mouse(MouseButton::Left);

struct Player {
    shell: Shell,
    context: egui::Context,
    pixels: Vec2,
    /// The last frame's telemetry.
    seen: Value,
}

impl Player {
    fn at_menu(home: &Path) -> Self {
        Self::start(home, None)
    }

    /// Seated in a match with one bot, after these keys are set.
    fn in_match(home: &Path, keys: &[&str]) -> Self {
        let (mut settings, registry) =
            (offline_settings(Default::default(), Pilot::Bot).unwrap(), Default::default());
        for key in ["players=2"].iter().chain(keys) {
            Settings::keys(&registry).assign(&mut settings, key, "test").unwrap();
        }
        let mut player = Self::start(home, Some(Offline::new(&settings, &registry, Pilot::Person).unwrap()));
        player.until("a ship", |seen| seen["flying"] == true);
        player
    }

    fn start(home: &Path, game: Option<Offline>) -> Self {
        let [config, pilot, server, world] =
            ["config", "pilot", "server", "world"].map(|name| Some(home.join(name)));
        let shell = Shell::new(
            game.map(|game| Box::new(game) as _),
            &Options::default(),
            Folders { config, pilot, server, world },
        );
        let mut player = Self {
            shell,
            context: egui::Context::default(),
            pixels: Vec2::new(1280.0, 720.0),
            seen: Value::Null,
        };
        text::install(&player.context);
        player.send(Event::Focus(true));
        player
    }

    fn frame(&mut self) {
        self.shell.advance(FRAME, self.pixels);
        let page = self.pixels / screen::scale(self.pixels, self.shell.desk.preferences.ui_scale);
        let input = RawInput {
            screen_rect: Some(Rect::from_x_y_ranges(0.0..=page.x, 0.0..=page.y)),
            ..RawInput::default()
        };
        let output = self.context.run_pass(input, |ui| {
            let line = self.shell.show(
                &mut Scene::default(),
                ui.layer_painter(LayerId::background()),
                Some(self.pixels),
            );
            self.seen = line.unwrap_or_default();
        });
        output.drop_without_applying_deltas();
    }

    /// Shows frames for that much of an offline match's time.
    fn wait(&mut self, seconds: f32) {
        (0..(seconds / FRAME.as_secs_f32()).round() as u32).for_each(|_| self.frame());
    }

    #[track_caller]
    fn until(&mut self, what: &str, wanted: impl Fn(&Value) -> bool) {
        let started = Instant::now();
        while !wanted(&self.seen) {
            assert!(started.elapsed() < PATIENCE, "timed out waiting for {what}, at {}", self.seen);
            std::thread::sleep(Duration::from_millis(2));
            self.frame();
        }
    }

    /// Waits until the event has been answered, and whatever page it led to is up.
    fn send(&mut self, event: Event) {
        self.shell.handle(event);
        while self.shell.kit.is_busy() || !self.shell.queue.is_empty() {
            self.frame();
        }
        self.frame();
    }

    fn hold(&mut self, button: Button) {
        self.send(Event::Button(button, 1.0, None));
    }

    fn tap(&mut self, button: Button, gesture: Option<Gesture>) {
        self.shell.handle(Event::Button(button, 1.0, gesture));
        self.send(Event::Button(button, 0.0, None));
    }

    fn escape(&mut self) {
        self.tap(Button::Key(KeyCode::Escape), Some(Gesture::Back));
    }

    fn pad(&mut self, buttons: &[Pad]) {
        for &pad in buttons {
            self.shell.handle(Event::pad(pad, 1.0));
            self.send(Event::pad(pad, 0.0));
        }
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        let widget = widget(&self.seen, label).unwrap_or_else(|| panic!("no {label} in {}", self.seen));
        let share = pair(&widget["pixel"]) / self.pixels;
        self.shell.handle(Event::Pointer(Vec2::new(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y)));
        self.shell.handle(Event::Button(LEFT, 1.0, Some(Gesture::Press)));
        self.send(Event::Button(LEFT, 0.0, Some(Gesture::Release)));
    }

    #[track_caller]
    fn fill(&mut self, label: &str, text: &str) {
        self.click(label);
        self.send(Event::Gesture(Gesture::SelectAll));
        self.send(Event::Gesture(Gesture::Text(text.into())));
    }

    #[track_caller]
    fn value(&self, label: &str) -> &str {
        let value = widget(&self.seen, label).and_then(|widget| widget["value"].as_str());
        value.unwrap_or_else(|| panic!("no {label} in {}", self.seen))
    }

    fn focus(&self) -> &str {
        let focused = widgets(&self.seen).find(|widget| widget["focused"] == true);
        focused.and_then(|widget| widget["label"].as_str()).unwrap_or_default()
    }

    #[track_caller]
    fn number(&self, key: &str) -> f64 {
        self.seen[key].as_f64().unwrap_or_else(|| panic!("no {key} in {}", self.seen))
    }
}

fn widgets(seen: &Value) -> impl Iterator<Item = &Value> {
    seen["widgets"].as_array().into_iter().flatten()
}

fn widget<'a>(seen: &'a Value, label: &str) -> Option<&'a Value> {
    widgets(seen).find(|widget| widget["label"] == label)
}

fn pair(value: &Value) -> Vec2 {
    Vec2::from([0, 1].map(|axis| value[axis].as_f64().unwrap() as f32))
}
