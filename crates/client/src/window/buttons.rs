//! What a key or a mouse button does, in each mode.

use beltfire_game::{Request, Scope, Team};
use winit::event::{KeyEvent, MouseButton};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};

use super::{App, Display};
use crate::chat::{Draft, Edit};
use crate::desk::Mode;
use crate::hud;
use crate::input::Button;

const DIGITS: [KeyCode; 8] = {
    use KeyCode::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8]
};

impl App {
    pub(super) fn click(&mut self, button: MouseButton, pressed: bool) {
        match self.desk.mode {
            Mode::Flying => self.flight.helm.lock().input.set(Button::Mouse(button), pressed),
            Mode::Paused if pressed && button == MouseButton::Left => {
                let under =
                    |display| hud::team_at(self.desk.pointer, Display::extent(display), self.flight.teams());
                if let Some(team) = self.display.as_ref().and_then(under) {
                    self.join(team);
                }
                self.enter(Mode::Flying);
            }
            _ => {}
        }
    }

    pub(super) fn key(&mut self, events: &ActiveEventLoop, event: &KeyEvent) {
        let code = if let PhysicalKey::Code(code) = event.physical_key { Some(code) } else { None };
        let (mode, pressed) = (self.desk.mode, event.state.is_pressed());
        // A key that was already down when the chat opened must not fill it.
        if pressed && !event.repeat {
            self.typed = (mode == Mode::Typing).then_some(event.physical_key);
        } else if event.repeat && (mode != Mode::Typing || self.typed != Some(event.physical_key)) {
            return;
        }
        if let (Mode::Flying, Some(code)) = (mode, code) {
            self.flight.helm.lock().input.set(Button::Key(code), pressed);
        }
        match (mode, event.logical_key.as_ref(), code) {
            _ if !pressed => {}
            (_, _, Some(KeyCode::F11)) => self.display.iter().for_each(Display::toggle_full_screen),
            (_, _, Some(KeyCode::F3)) => {
                self.desk.net_graph ^= true;
                self.display.iter().for_each(Display::request_redraw);
            }
            (Mode::Flying, Key::Named(NamedKey::Escape), _) => self.enter(Mode::Paused),
            (Mode::Paused | Mode::Typing, Key::Named(NamedKey::Escape), _) => self.enter(Mode::Flying),
            (Mode::Typing, ..) => self.write(event),
            (Mode::Over, Key::Named(NamedKey::Escape), _) => events.exit(),
            (Mode::Paused | Mode::Over, key, code) if is_quit(&key, code) => events.exit(),
            (Mode::Over, ..) => {}
            _ if !self.flight.is_online() => {}
            (_, Key::Named(NamedKey::Enter), _) => self.start_line(Scope::All),
            (_, _, Some(KeyCode::KeyT)) => self.start_line(Scope::Team),
            (_, _, Some(KeyCode::KeyY)) => self.start_line(Scope::Party),
            (Mode::Paused, _, Some(code)) => {
                if let Some((index, _)) = (0..self.flight.teams()).zip(DIGITS).find(|&(_, key)| key == code) {
                    self.join(index.into());
                    self.enter(Mode::Flying);
                }
            }
            _ => {}
        }
    }

    fn start_line(&mut self, scope: Scope) {
        self.desk.draft = Draft::new(scope);
        self.enter(Mode::Typing);
    }

    fn write(&mut self, event: &KeyEvent) {
        // AltGr, which makes letters, is Ctrl with Alt on Windows.
        let is_shortcut =
            self.modifiers.control_key() && !self.modifiers.alt_key() || self.modifiers.super_key();
        let draft = &mut self.desk.draft;
        match event.logical_key {
            Key::Named(NamedKey::Enter) => {
                if let Some(words) = draft.words() {
                    self.flight.request(Request::Say(draft.scope, words));
                }
                self.enter(Mode::Flying);
            }
            Key::Named(NamedKey::Tab) => draft.next_scope(),
            Key::Named(NamedKey::Backspace) if is_shortcut => draft.edit(Edit::EraseWord),
            Key::Named(NamedKey::Backspace) => draft.edit(Edit::EraseBack),
            Key::Named(NamedKey::Delete) => draft.edit(Edit::EraseOn),
            Key::Named(NamedKey::ArrowLeft) => draft.edit(Edit::Left),
            Key::Named(NamedKey::ArrowRight) => draft.edit(Edit::Right),
            Key::Named(NamedKey::Home) => draft.edit(Edit::Start),
            Key::Named(NamedKey::End) => draft.edit(Edit::End),
            _ if is_shortcut => {}
            _ => draft.insert(event.text.as_deref().unwrap_or_default()),
        }
    }

    fn join(&mut self, team: Team) {
        if self.flight.is_online() && self.flight.other_teams().any(|other| other == team) {
            self.flight.request(Request::JoinTeam(team));
        }
    }
}

/// The key that is marked Q or, on a keyboard with no Latin letters, the one in its usual place.
fn is_quit(key: &Key<&str>, code: Option<KeyCode>) -> bool {
    matches!(key, Key::Character(text)
        if text.eq_ignore_ascii_case("q") || !text.is_ascii() && code == Some(KeyCode::KeyQ))
}
