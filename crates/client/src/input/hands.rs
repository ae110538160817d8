//! Which buttons are down, and how far.

use glam::Vec2;

use super::{Action, Bindings, Button, Pad};
use crate::ui::Way;

/// A trigger or a stick counts as pressed from this far in, until it is back under the second.
const DOWN: f32 = 0.5;
const UP: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
struct Held {
    button: Button,
    /// Up to 1.
    level: f32,
    is_down: bool,
    /// A menu took its press, so it does nothing else until it is let go of.
    is_spent: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Hands(Vec<Held>);

impl Hands {
    /// Says whether that pressed the button.
    pub(crate) fn set(&mut self, button: Button, level: f32) -> bool {
        let before =
            self.0.iter().position(|held| held.button == button).map(|index| self.0.swap_remove(index));
        let (was_down, is_spent) = before.map_or((false, false), |held| (held.is_down, held.is_spent));
        let is_down = level >= if was_down { UP } else { DOWN };
        if level > 0.0 {
            self.0.push(Held { button, level, is_down, is_spent });
        }
        is_down && !was_down
    }

    pub(crate) fn spend(&mut self, button: Button) {
        self.0.iter_mut().filter(|held| held.button == button).for_each(|held| held.is_spent = true);
    }

    pub(crate) fn down(&self) -> impl Iterator<Item = Button> {
        self.0.iter().filter(|held| held.is_down).map(|held| held.button)
    }

    /// That of the action's button which is furthest in.
    pub(crate) fn level(&self, bindings: &Bindings, action: Action) -> f32 {
        let slots = bindings.slots(action);
        let bound = self.0.iter().filter(|held| !held.is_spent && slots.contains(&Some(held.button)));
        bound.map(|held| held.level).fold(0.0, f32::max)
    }

    pub(crate) fn pad(&self, pad: Pad) -> f32 {
        self.0.iter().find(|held| held.button == Button::Pad(pad)).map_or(0.0, |held| held.level)
    }

    /// With Y up.
    pub(crate) fn stick(&self, stick: fn(Way) -> Pad) -> Vec2 {
        let lean = |way| self.pad(stick(way));
        Vec2::new(lean(Way::Right) - lean(Way::Left), lean(Way::Up) - lean(Way::Down))
    }
}

#[cfg(test)]
mod tests {
    use winit::keyboard::KeyCode;

    use super::*;

    #[test]
    fn an_action_lasts_while_any_of_its_buttons_is_down() {
        let mut hands = Hands::default();
        let changes =
            [(KeyCode::KeyW, 1.0), (KeyCode::ArrowUp, 1.0), (KeyCode::KeyW, 0.0), (KeyCode::ArrowUp, 0.0)];
        let levels = changes.map(|(key, level)| {
            hands.set(Button::Key(key), level);
            hands.level(&Bindings::default(), Action::Thrust)
        });
        assert_eq!(levels, [1.0, 1.0, 1.0, 0.0]);
    }

    #[test]
    fn a_trembling_trigger_is_pressed_once() {
        let mut hands = Hands::default();
        let presses =
            [0.4, 0.55, 0.45, 0.55, 0.1, 0.9].map(|level| hands.set(Button::Pad(Pad::RightTrigger), level));
        assert_eq!(presses, [false, true, false, false, false, true]);
    }
}
