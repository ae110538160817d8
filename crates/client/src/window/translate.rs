//! The desktop's events as the shell's.

use glam::Vec2;
use winit::event::{Ime, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey};

use crate::chat::Edit;
use crate::input::{Button, Layout};
use crate::shell::{Event, Shell};
use crate::ui::{Gesture, Way};

/// A touchpad scrolls this many pixels for one notch of a wheel.
const NOTCH: f32 = 40.0;

/// What takes the events: the shell, or a viewer.
pub(super) trait Listener {
    fn hear(&mut self, event: Event);

    fn layout(&mut self) -> &mut Layout;
}

impl Listener for Shell {
    fn hear(&mut self, event: Event) {
        self.handle(event);
    }

    fn layout(&mut self) -> &mut Layout {
        &mut self.desk.layout
    }
}

#[derive(Default)]
pub(super) struct Translator {
    modifiers: ModifiersState,
    /// Scrolling that does not add up to a notch yet.
    scrolled: f32,
}

impl Translator {
    /// `pixels` is the window's size.
    pub(super) fn pass_on(&mut self, event: WindowEvent, pixels: Vec2, shell: &mut impl Listener) {
        match event {
            WindowEvent::Focused(is_focused) => shell.hear(Event::Focus(is_focused)),
            WindowEvent::CursorMoved { position, .. } => {
                let share = Vec2::new(position.x as f32, position.y as f32) / pixels;
                let at = Vec2::new(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y);
                shell.hear(Event::Pointer(at.clamp(Vec2::NEG_ONE, Vec2::ONE)));
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let gesture = if state.is_pressed() { Gesture::Press } else { Gesture::Release };
                let gesture = (button == MouseButton::Left).then_some(gesture);
                shell.hear(Event::Button(Button::Mouse(button), state.is_pressed().into(), gesture));
            }
            WindowEvent::MouseWheel { delta, .. } => self.scroll(delta, shell),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event, shell),
            WindowEvent::Ime(ime) => shell.hear(Event::Gesture(match ime {
                Ime::Commit(text) => Gesture::Text(text),
                Ime::Preedit(text, _) => Gesture::Compose(text),
                Ime::Enabled | Ime::Disabled => Gesture::Compose(String::new()),
            })),
            _ => {}
        }
    }

    fn scroll(&mut self, delta: MouseScrollDelta, shell: &mut impl Listener) {
        self.scrolled += match delta {
            MouseScrollDelta::LineDelta(_, lines) => lines,
            MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / NOTCH,
        };
        let notches = self.scrolled.trunc();
        if notches != 0.0 {
            self.scrolled -= notches;
            let button = if notches > 0.0 { Button::WheelUp } else { Button::WheelDown };
            shell.hear(Event::Button(button, 1.0, Some(Gesture::Wheel(notches))));
            shell.hear(Event::Button(button, 0.0, None));
        }
    }

    fn key(&self, event: &KeyEvent, shell: &mut impl Listener) {
        let gesture = event.state.is_pressed().then(|| self.gesture(event)).flatten();
        let PhysicalKey::Code(code) = event.physical_key else {
            return gesture.into_iter().for_each(|gesture| shell.hear(Event::Gesture(gesture)));
        };
        if let Some(character) = plain_character(event) {
            shell.layout().learn(code, character);
        }
        // Caps Lock is often made into Esc.
        let button = Button::Key(if gesture == Some(Gesture::Back) { KeyCode::Escape } else { code });
        match (event.repeat, gesture) {
            (true, gesture) => {
                gesture.into_iter().for_each(|gesture| shell.hear(Event::Repeat(button, gesture)))
            }
            (false, Some(Gesture::Back)) => {
                shell.hear(Event::Button(button, 1.0, Some(Gesture::Back)));
                shell.hear(Event::Button(button, 0.0, None));
            }
            (false, gesture) => shell.hear(Event::Button(button, event.state.is_pressed().into(), gesture)),
        }
    }

    fn gesture(&self, event: &KeyEvent) -> Option<Gesture> {
        // AltGr, which makes letters, is Ctrl with Alt on Windows.
        let is_shortcut =
            self.modifiers.control_key() && !self.modifiers.alt_key() || self.modifiers.super_key();
        Some(match event.logical_key.as_ref() {
            Key::Named(NamedKey::Escape) => Gesture::Back,
            Key::Named(NamedKey::Enter) => Gesture::Confirm,
            Key::Named(NamedKey::Tab) => Gesture::Cycle(if self.modifiers.shift_key() { -1 } else { 1 }),
            Key::Named(NamedKey::PageUp) => Gesture::Turn(-1),
            Key::Named(NamedKey::PageDown) => Gesture::Turn(1),
            Key::Named(NamedKey::ArrowUp) => Gesture::Go(Way::Up),
            Key::Named(NamedKey::ArrowDown) => Gesture::Go(Way::Down),
            Key::Named(NamedKey::ArrowLeft) => Gesture::Go(Way::Left),
            Key::Named(NamedKey::ArrowRight) => Gesture::Go(Way::Right),
            Key::Named(NamedKey::Backspace) if is_shortcut => Gesture::Edit(Edit::EraseWord),
            Key::Named(NamedKey::Backspace) => Gesture::Edit(Edit::EraseBack),
            Key::Named(NamedKey::Delete) => Gesture::Edit(Edit::EraseOn),
            Key::Named(NamedKey::Home) => Gesture::Edit(Edit::Start),
            Key::Named(NamedKey::End) => Gesture::Edit(Edit::End),
            Key::Named(NamedKey::Insert) if self.modifiers.shift_key() => Gesture::Paste,
            _ if is_shortcut && is_letter(event, "v", KeyCode::KeyV) => Gesture::Paste,
            _ if is_shortcut && is_letter(event, "a", KeyCode::KeyA) => Gesture::SelectAll,
            _ if is_shortcut => return None,
            _ => Gesture::Text(event.text.as_deref()?.to_owned()),
        })
    }
}

/// The key that is marked with a letter or, on a keyboard with no Latin letters, the one in its usual place.
fn is_letter(event: &KeyEvent, letter: &str, place: KeyCode) -> bool {
    matches!(&event.logical_key, Key::Character(text)
        if text.eq_ignore_ascii_case(letter) || !text.is_ascii() && event.physical_key == place)
}

/// What the key gives by itself.
fn plain_character(event: &KeyEvent) -> Option<char> {
    use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
    match event.key_without_modifiers() {
        Key::Character(text) => text.parse().ok(),
        Key::Dead(accent) => accent,
        _ => None,
    }
}
