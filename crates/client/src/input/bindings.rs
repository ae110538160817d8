//! Which button does what.

use super::{Action, Button};

/// An action's places for buttons: keyboard and mouse first, and the gamepad last.
pub(crate) const SLOTS: usize = 4;
pub(crate) const PAD_SLOT: usize = SLOTS - 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bindings([[Option<Button>; SLOTS]; Action::ALL.len()]);

impl Default for Bindings {
    fn default() -> Self {
        let mut bindings = Self([[None; SLOTS]; Action::ALL.len()]);
        for action in Action::ALL {
            let names = action.default_buttons().split(' ');
            bindings.0[action as usize] = Self::arrange(names).expect("the defaults are buttons, and fit");
        }
        bindings
    }
}

impl Bindings {
    /// Puts named buttons in slots.
    pub(crate) fn arrange<'a>(
        names: impl Iterator<Item = &'a str>,
    ) -> Result<[Option<Button>; SLOTS], String> {
        let mut slots = [None; SLOTS];
        for name in names {
            let button: Button = name.parse()?;
            let places = if button.is_pad() { &mut slots[PAD_SLOT..] } else { &mut slots[..PAD_SLOT] };
            let free = places.iter_mut().find(|slot| slot.is_none_or(|held| held == button));
            *free.ok_or("an action has at most three keys or mouse buttons, and one gamepad button")? =
                Some(button);
        }
        Ok(slots)
    }

    pub(crate) fn slots(&self, action: Action) -> [Option<Button>; SLOTS] {
        self.0[action as usize]
    }

    /// A file may name none of the actions of caverns and planets, whose first buttons then give way to those that it
    /// does bind.
    pub(crate) fn set_slots(&mut self, action: Action, slots: [Option<Button>; SLOTS]) {
        let is_newer = |other: Action| other as usize >= (Action::AltFire as usize).max(action as usize + 1);
        let gives_way = |other: Action| is_newer(other) && other.realm().overlaps(action.realm());
        slots.into_iter().for_each(|button| self.free(button, gives_way));
        self.0[action as usize] = slots;
    }

    pub(crate) fn actions(&self, button: Button) -> impl Iterator<Item = Action> {
        Action::ALL.into_iter().filter(move |&action| self.slots(action).contains(&Some(button)))
    }

    /// Fills or empties a slot. The button leaves whatever it did before in the same kind of match, and that other
    /// action is given.
    pub(crate) fn bind(&mut self, action: Action, slot: usize, button: Option<Button>) -> Option<Action> {
        let clashes = |other: Action| action.realm().overlaps(other.realm());
        let is_rival = |&other: &Action| other != action && clashes(other);
        let robbed = button.and_then(|button| self.actions(button).find(is_rival));
        let mut slots = self.slots(action).map(|held| held.filter(|_| held != button));
        slots[slot] = button;
        self.free(button, clashes);
        self.0[action as usize] = packed(slots);
        robbed
    }

    fn free(&mut self, button: Option<Button>, of: impl Fn(Action) -> bool) {
        for action in Action::ALL.into_iter().filter(|&action| of(action)) {
            self.0[action as usize] = packed(self.slots(action).map(|held| held.filter(|_| held != button)));
        }
    }
}

/// No gaps, so that the slots are the same when they are read back from the file.
fn packed(mut slots: [Option<Button>; SLOTS]) -> [Option<Button>; SLOTS] {
    slots[..PAD_SLOT].sort_by_key(Option::is_none);
    slots
}

#[cfg(test)]
mod tests {
    use winit::keyboard::KeyCode;

    use super::*;
    use crate::input::Realm;

    #[test]
    fn no_button_does_two_things() {
        let mut bindings = Bindings::default();
        let key = Button::Key(KeyCode::KeyW);
        assert_eq!(bindings.bind(Action::Fire, 2, Some(key)), Some(Action::Thrust));
        assert_eq!(bindings.slots(Action::Fire)[1], Some(key));
        assert_eq!(bindings.slots(Action::Thrust)[..2], [Some(Button::Key(KeyCode::ArrowUp)), None]);
        for button in bindings.0.into_iter().flatten().flatten() {
            for realm in [Realm::Belt, Realm::Cavern, Realm::Planet] {
                let actions = bindings.actions(button).filter(|action| action.realm().overlaps(realm));
                assert!(actions.count() <= 1, "{button}");
            }
        }
    }

    #[test]
    fn a_button_serves_each_kind_of_match_apart() {
        let (mut bindings, space) = (Bindings::default(), Button::Key(KeyCode::Space));
        assert_eq!(bindings.bind(Action::Sink, 0, Some(space)), Some(Action::Rise));
        assert!(bindings.actions(space).eq([Action::Boost, Action::Sink, Action::Jump]));
        bindings.set_slots(Action::Boost, [None; SLOTS]);
        bindings.set_slots(Action::Fire, [Some(space), None, None, None]);
        assert!(
            bindings.actions(space).eq([Action::Fire]),
            "a file from before caverns and planets keeps its meaning"
        );
    }
}
