//! What the player's hands are doing, and the command that follows.

mod action;
mod bindings;
mod button;
mod gamepads;
mod hands;
mod layout;
mod sliding;
mod steering;
mod walking;

pub(crate) use action::{Action, Realm};
pub(crate) use bindings::{Bindings, PAD_SLOT, SLOTS};
pub(crate) use button::{Button, Pad};
pub(crate) use gamepads::Gamepads;
use glam::Vec2;
pub(crate) use hands::Hands;
pub(crate) use layout::Layout;
pub(crate) use sliding::cavern_command;
pub(crate) use steering::{DEAD_ZONE, Feel, command};
pub(crate) use walking::walking_command;

/// A trigger fires or boosts from this far in.
const ON: f32 = 0.25;

/// The controls of the ship.
#[derive(Debug)]
pub(crate) struct Input {
    /// A screen position.
    pub(crate) cursor: Vec2,
    /// How hard the mouse and a stick turn the ship.
    pub(crate) feel: Feel,
    pub(crate) is_by_gamepad: bool,
    levels: [f32; Action::ALL.len()],
    /// The highest since the last step. A click that begins and ends within one slow frame still counts.
    peaks: [f32; Action::ALL.len()],
}

impl Default for Input {
    fn default() -> Self {
        let ((cursor, feel, is_by_gamepad), none) = (Default::default(), [0.0; Action::ALL.len()]);
        Self { cursor, feel, is_by_gamepad, levels: none, peaks: none }
    }
}

impl Input {
    /// `level` is from 0 to 1.
    pub(crate) fn set(&mut self, action: Action, level: f32) {
        let index = action as usize;
        if level > self.levels[index] {
            self.peaks[index] = level;
        }
        self.levels[index] = level;
    }

    /// Ends a step.
    pub(crate) fn forget_taps(&mut self) {
        self.peaks.fill(0.0);
    }

    pub(crate) fn is_on(&self, action: Action) -> bool {
        self.level(action) >= ON
    }

    pub(crate) fn axis(&self, negative: Action, positive: Action) -> f32 {
        self.level(positive) - self.level(negative)
    }

    fn level(&self, action: Action) -> f32 {
        self.levels[action as usize].max(self.peaks[action as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_click_between_two_steps_counts_once() {
        let mut input = Input::default();
        input.set(Action::Fire, 1.0);
        input.set(Action::Fire, 0.0);
        assert!(input.is_on(Action::Fire));
        input.forget_taps();
        assert!(!input.is_on(Action::Fire));
    }
}
