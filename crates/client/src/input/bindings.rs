//! Which button does what.

use winit::event::MouseButton;
use winit::keyboard::KeyCode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Thrust,
    Reverse,
    StrafeLeft,
    StrafeRight,
    RollLeft,
    RollRight,
    Boost,
    Fire,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    /// A place on the keyboard, whatever the layout prints on it.
    Key(KeyCode),
    Mouse(MouseButton),
}

impl Button {
    pub(super) fn action(self) -> Option<Action> {
        Some(match self {
            Self::Key(KeyCode::KeyW | KeyCode::ArrowUp) => Action::Thrust,
            Self::Key(KeyCode::KeyS | KeyCode::ArrowDown) => Action::Reverse,
            Self::Key(KeyCode::KeyA | KeyCode::ArrowLeft) => Action::StrafeLeft,
            Self::Key(KeyCode::KeyD | KeyCode::ArrowRight) => Action::StrafeRight,
            Self::Key(KeyCode::KeyQ) => Action::RollLeft,
            Self::Key(KeyCode::KeyE) => Action::RollRight,
            Self::Key(KeyCode::ShiftLeft | KeyCode::ShiftRight | KeyCode::Space)
            | Self::Mouse(MouseButton::Right) => Action::Boost,
            Self::Mouse(MouseButton::Left) => Action::Fire,
            _ => return None,
        })
    }
}
