//! What is printed on the player's keys.

use std::collections::BTreeMap;

use winit::keyboard::KeyCode;

use super::Button;

/// The keys whose names do not say what a US keyboard has on them.
const US: [(KeyCode, &str); 21] = {
    use KeyCode::*;
    [
        (Backquote, "`"),
        (Minus, "-"),
        (Equal, "="),
        (BracketLeft, "["),
        (BracketRight, "]"),
        (Backslash, "\\"),
        (Semicolon, ";"),
        (Quote, "'"),
        (Comma, ","),
        (Period, "."),
        (Slash, "/"),
        (ShiftLeft, "Shift"),
        (ShiftRight, "Right Shift"),
        (ControlLeft, "Ctrl"),
        (ControlRight, "Right Ctrl"),
        (AltLeft, "Alt"),
        (AltRight, "Right Alt"),
        (ArrowUp, "Up"),
        (ArrowDown, "Down"),
        (ArrowLeft, "Left"),
        (ArrowRight, "Right"),
    ]
};

/// The characters that keys are known to give. The rest are taken to be as on a US keyboard.
#[derive(Debug, Default)]
pub(crate) struct Layout(BTreeMap<KeyCode, char>);

impl Layout {
    /// The digits keep their labels, since they are printed on those keys even where they need Shift.
    pub(crate) fn learn(&mut self, code: KeyCode, character: char) {
        let name = format!("{code:?}");
        let is_seen = !character.is_control() && !character.is_whitespace();
        if is_seen && !name.starts_with("Digit") && !name.starts_with("Numpad") {
            self.0.insert(code, character);
        }
    }

    pub(crate) fn label(&self, button: Button) -> String {
        let Button::Key(code) = button else {
            return button.fixed_label().map_or_else(|| spaced(&button.to_string()), str::to_owned);
        };
        if let Some(&character) = self.0.get(&code) {
            // The capital of ß is two letters.
            let capital = character.to_uppercase();
            return if capital.len() == 1 { capital.collect() } else { character.into() };
        }
        let name = button.to_string();
        let plain = US.iter().find(|key| key.0 == code).map(|key| key.1);
        plain
            .or(name.strip_prefix("Key"))
            .or(name.strip_prefix("Digit"))
            .map_or_else(|| spaced(&name), str::to_owned)
    }
}

/// `PageUp` as `Page Up`.
fn spaced(name: &str) -> String {
    name.chars().fold(String::new(), |mut label, letter| {
        if !letter.is_lowercase() && label.ends_with(char::is_lowercase) {
            label.push(' ');
        }
        label.push(letter);
        label
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_labelled_by_what_they_give() {
        use KeyCode::*;
        let mut layout = Layout::default();
        for (code, character) in [(KeyW, 'z'), (Digit1, '&'), (Minus, 'ß'), (KeyS, 'ы'), (Space, ' ')] {
            layout.learn(code, character);
        }
        let labels =
            [KeyW, Digit1, Minus, KeyS, Space, KeyD, PageUp, F11].map(|code| layout.label(Button::Key(code)));
        assert_eq!(labels, ["Z", "1", "ß", "Ы", "Space", "D", "Page Up", "F11"]);
    }
}
