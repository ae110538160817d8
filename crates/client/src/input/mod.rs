//! What the player's hands are doing, and the command that follows.

mod bindings;
mod steering;

pub(crate) use bindings::{Action, Button};
use glam::Vec2;
pub(crate) use steering::{DEAD_ZONE, command};

#[derive(Debug, Default)]
pub(crate) struct Input {
    /// A screen position.
    pub(crate) cursor: Vec2,
    held: Vec<Button>,
    /// Pressed since the last step. A click that begins and ends within one slow frame still counts.
    tapped: Vec<Button>,
}

impl Input {
    pub(crate) fn set(&mut self, button: Button, pressed: bool) {
        self.held.retain(|&held| held != button);
        if pressed && button.action().is_some() {
            self.held.push(button);
            if !self.tapped.contains(&button) {
                self.tapped.push(button);
            }
        }
    }

    /// Ends a step.
    pub(crate) fn forget_taps(&mut self) {
        self.tapped.clear();
    }

    fn is_on(&self, action: Action) -> bool {
        self.held.iter().chain(&self.tapped).any(|button| button.action() == Some(action))
    }

    fn axis(&self, negative: Action, positive: Action) -> f32 {
        f32::from(self.is_on(positive)) - f32::from(self.is_on(negative))
    }
}

#[cfg(test)]
mod tests {
    use winit::event::MouseButton;
    use winit::keyboard::KeyCode;

    use super::*;

    #[test]
    fn a_click_between_two_steps_counts_once() {
        let mut input = Input::default();
        input.set(Button::Mouse(MouseButton::Left), true);
        input.set(Button::Mouse(MouseButton::Left), false);
        assert!(input.is_on(Action::Fire));
        input.forget_taps();
        assert!(!input.is_on(Action::Fire));
    }

    #[test]
    fn an_action_lasts_while_any_of_its_buttons_is_down() {
        let mut input = Input::default();
        for (key, pressed) in [(KeyCode::KeyW, true), (KeyCode::ArrowUp, true), (KeyCode::KeyW, false)] {
            input.set(Button::Key(key), pressed);
            input.forget_taps();
            assert!(input.is_on(Action::Thrust));
        }
        input.set(Button::Key(KeyCode::ArrowUp), false);
        assert!(!input.is_on(Action::Thrust));
    }
}
