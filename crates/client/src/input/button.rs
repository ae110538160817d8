//! Everything that can be pressed, and its name in the settings file.

use std::fmt;
use std::str::FromStr;

use serde_json::Value;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use crate::ui::Way;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    /// A place on the keyboard, whatever the layout prints on it.
    Key(KeyCode),
    Mouse(MouseButton),
    WheelUp,
    WheelDown,
    Pad(Pad),
}

/// A gamepad's buttons, named as on an Xbox one. Each way that a stick leans is a button too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pad {
    A,
    B,
    X,
    Y,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    Cross(Way),
    LeftStick(Way),
    RightStick(Way),
    LeftClick,
    RightClick,
}

/// All but the keys: each with its name, and its label on the screen.
const NAMED: [(Button, &str, &str); 31] = [
    (Button::Mouse(MouseButton::Left), "MouseLeft", "Left button"),
    (Button::Mouse(MouseButton::Right), "MouseRight", "Right button"),
    (Button::Mouse(MouseButton::Middle), "MouseMiddle", "Middle button"),
    (Button::Mouse(MouseButton::Back), "MouseBack", "Mouse back"),
    (Button::Mouse(MouseButton::Forward), "MouseForward", "Mouse forward"),
    (Button::WheelUp, "WheelUp", "Wheel up"),
    (Button::WheelDown, "WheelDown", "Wheel down"),
    (Button::Pad(Pad::A), "PadA", "A"),
    (Button::Pad(Pad::B), "PadB", "B"),
    (Button::Pad(Pad::X), "PadX", "X"),
    (Button::Pad(Pad::Y), "PadY", "Y"),
    (Button::Pad(Pad::LeftBumper), "PadLB", "LB"),
    (Button::Pad(Pad::RightBumper), "PadRB", "RB"),
    (Button::Pad(Pad::LeftTrigger), "PadLT", "LT"),
    (Button::Pad(Pad::RightTrigger), "PadRT", "RT"),
    (Button::Pad(Pad::Select), "PadSelect", "Select"),
    (Button::Pad(Pad::Start), "PadStart", "Start"),
    (Button::Pad(Pad::Cross(Way::Up)), "PadUp", "D-pad up"),
    (Button::Pad(Pad::Cross(Way::Down)), "PadDown", "D-pad down"),
    (Button::Pad(Pad::Cross(Way::Left)), "PadLeft", "D-pad left"),
    (Button::Pad(Pad::Cross(Way::Right)), "PadRight", "D-pad right"),
    (Button::Pad(Pad::LeftStick(Way::Up)), "LeftStickUp", "L stick up"),
    (Button::Pad(Pad::LeftStick(Way::Down)), "LeftStickDown", "L stick down"),
    (Button::Pad(Pad::LeftStick(Way::Left)), "LeftStickLeft", "L stick left"),
    (Button::Pad(Pad::LeftStick(Way::Right)), "LeftStickRight", "L stick right"),
    (Button::Pad(Pad::RightStick(Way::Up)), "RightStickUp", "R stick up"),
    (Button::Pad(Pad::RightStick(Way::Down)), "RightStickDown", "R stick down"),
    (Button::Pad(Pad::RightStick(Way::Left)), "RightStickLeft", "R stick left"),
    (Button::Pad(Pad::RightStick(Way::Right)), "RightStickRight", "R stick right"),
    (Button::Pad(Pad::LeftClick), "LeftStickClick", "L stick click"),
    (Button::Pad(Pad::RightClick), "RightStickClick", "R stick click"),
];

impl Button {
    pub(crate) fn is_pad(self) -> bool {
        matches!(self, Self::Pad(_))
    }

    /// These always open the menu, so that no binding can lock a player out of it.
    pub(crate) fn is_reserved(self) -> bool {
        matches!(self, Self::Key(KeyCode::Escape) | Self::Pad(Pad::Start))
    }

    /// `None` for a key, whose label is the layout's to give.
    pub(super) fn fixed_label(self) -> Option<&'static str> {
        NAMED.iter().find(|named| named.0 == self).map(|named| named.2)
    }
}

impl fmt::Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, NAMED.iter().find(|named| named.0 == *self)) {
            (_, Some(named)) => f.write_str(named.1),
            (Self::Mouse(MouseButton::Other(number)), _) => write!(f, "Mouse{number}"),
            (Self::Key(code), _) => write!(f, "{code:?}"),
            (other, _) => write!(f, "{other:?}"),
        }
    }
}

impl FromStr for Button {
    type Err = String;

    /// A key has its W3C code name. A letter or a digit alone is the key that has it on a US keyboard.
    fn from_str(name: &str) -> Result<Self, String> {
        let code = match name.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => format!("Key{}", name.to_uppercase()),
            [digit] if digit.is_ascii_digit() => format!("Digit{name}"),
            _ => name.to_owned(),
        };
        let named = NAMED.iter().find(|named| named.1.eq_ignore_ascii_case(name)).map(|named| named.0);
        let numbered = || Some(Self::Mouse(MouseButton::Other(name.strip_prefix("Mouse")?.parse().ok()?)));
        let key = || serde_json::from_value(Value::String(code)).ok().map(Self::Key);
        let quoted = beltfire_assembly::keys::Quoted(name);
        match named.or_else(numbered).or_else(key) {
            Some(button) if button.is_reserved() => Err(format!("{quoted} is kept for the menu")),
            Some(button) => Ok(button),
            None => Err(format!(
                "{quoted} is no button; names are like KeyW, ShiftLeft, MouseBack, WheelUp and PadA"
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_button_is_read_back_from_its_name() {
        let others = [
            Button::Key(KeyCode::IntlBackslash),
            Button::Key(KeyCode::F13),
            Button::Mouse(MouseButton::Other(10)),
        ];
        for button in NAMED.iter().map(|named| named.0).chain(others) {
            assert_eq!(button.to_string().parse().ok(), Some(button).filter(|button| !button.is_reserved()));
        }
        assert_eq!(
            ["w", "7"].map(str::parse),
            [KeyCode::KeyW, KeyCode::Digit7].map(|code| Ok(Button::Key(code)))
        );
    }
}
