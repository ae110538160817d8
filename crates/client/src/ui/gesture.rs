//! What a key or a button means to a menu, whatever it is bound to in flight.

use egui::Vec2;

use crate::chat::Edit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Up,
    Down,
    Left,
    Right,
}

impl Way {
    pub(super) fn vector(self) -> Vec2 {
        match self {
            Self::Up => Vec2::UP,
            Self::Down => Vec2::DOWN,
            Self::Left => Vec2::LEFT,
            Self::Right => Vec2::RIGHT,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Gesture {
    Go(Way),
    Confirm,
    Back,
    /// To the next widget, or the one before.
    Cycle(isize),
    /// To the next tab, or the one before.
    Turn(isize),
    /// The left mouse button.
    Press,
    Release,
    Wheel(f32),
    Text(String),
    /// What an input method has not committed yet.
    Compose(String),
    Edit(Edit),
    SelectAll,
    /// Asks for the clipboard, which then comes as text.
    Paste,
}
