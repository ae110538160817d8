//! What the keyboard, the mouse and the gamepad are being used for, and what the player has chosen.

use beltfire_game::planets::QuestId;
use beltfire_game::{Class, Outfit, Request};
use glam::Vec2;

use crate::Options;
use crate::chat::Draft;
use crate::input::{Action, Button, Hands, Input, Layout, PAD_SLOT, Realm};
use crate::settings::Preferences;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    #[default]
    Flying,
    /// Writing a line of chat.
    Typing,
    /// One of the war room's panels has the mouse. The match goes on.
    Panel,
    /// The controls move the camera and not the ship.
    Spectating,
    /// The pause menu is up. Only an offline match stands still for it.
    Paused,
    /// The pilot has no seat any more, and is being told why.
    Over,
    /// There is no match but the one behind the main menu.
    Menu,
}

impl Mode {
    pub(crate) fn has_menu(self) -> bool {
        matches!(self, Self::Paused | Self::Over | Self::Menu)
    }
}

/// What a panel asks for.
#[derive(Debug, Default)]
pub(crate) struct Orders {
    pub(crate) requests: Vec<Request>,
    /// It is saved, and asked for now and at each new seat.
    pub(crate) outfit: Option<Outfit>,
    /// The same for caverns, where a ship has only a class.
    pub(crate) class: Option<Class>,
    /// First-time prompts that are done.
    pub(crate) learned: Vec<&'static str>,
    /// A line of chat that was half written when its panel closed. The keys that finish it must not fly the ship.
    pub(crate) draft: Option<String>,
    /// The quest to follow.
    pub(crate) track: Option<QuestId>,
    /// Back to the main menu.
    pub(crate) leave: bool,
    pub(crate) pause: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Desk {
    pub(crate) mode: Mode,
    pub(crate) draft: Draft,
    pub(crate) net_graph: bool,
    /// A screen position.
    pub(crate) pointer: Vec2,
    pub(crate) preferences: Preferences,
    pub(crate) layout: Layout,
    pub(crate) hands: Hands,
    /// Those that went down since the last frame.
    pub(crate) presses: Vec<Action>,
    /// Whether it was used more lately than the mouse and the keys.
    pub(crate) uses_gamepad: bool,
    pub(crate) is_in_cavern: bool,
    pub(crate) is_on_foot: bool,
}

impl Desk {
    pub(crate) fn new(options: &Options) -> Self {
        Self { net_graph: options.net_graph, ..Self::default() }
    }

    pub(crate) fn pressed(&self, action: Action) -> bool {
        self.presses.contains(&action)
    }

    pub(crate) fn held(&self, action: Action) -> bool {
        self.level(action) >= 0.5
    }

    /// What to call an action's button, on the device in use if it has one there.
    pub(crate) fn label(&self, action: Action) -> String {
        let slots = self.preferences.bindings.slots(action);
        let button = slots[PAD_SLOT].filter(|_| self.uses_gamepad).or(slots[..PAD_SLOT]
            .iter()
            .copied()
            .flatten()
            .next());
        button.map_or("unbound".into(), |button| self.layout.label(button))
    }

    /// Whether the mouse turns the view, in place of moving a cross-hair.
    pub(crate) fn has_mouse_look(&self) -> bool {
        (self.is_in_cavern || self.is_on_foot) && self.mode != Mode::Spectating
    }

    /// The kind of match that the buttons are for.
    pub(crate) fn realm(&self) -> Realm {
        match () {
            () if self.is_on_foot => Realm::Planet,
            () if self.is_in_cavern => Realm::Cavern,
            () => Realm::Belt,
        }
    }

    /// What a button does there.
    pub(crate) fn actions(&self, button: Button) -> impl Iterator<Item = Action> {
        self.preferences.bindings.actions(button).filter(|action| action.realm().overlaps(self.realm()))
    }

    /// Where the cross-hair is. A gamepad and mouse look leave it in the middle.
    pub(crate) fn cursor(&self) -> Vec2 {
        let up = if self.preferences.feel.inverts_mouse { -1.0 } else { 1.0 };
        if self.uses_gamepad || self.has_mouse_look() {
            Vec2::ZERO
        } else {
            self.pointer * Vec2::new(1.0, up)
        }
    }

    /// Brings the controls of a ship or a camera up to date.
    pub(crate) fn work(&self, input: &mut Input) {
        (input.cursor, input.feel) = (self.cursor(), self.preferences.feel);
        input.is_by_gamepad = self.uses_gamepad;
        Action::ALL.into_iter().for_each(|action| input.set(action, self.level(action)));
    }

    fn level(&self, action: Action) -> f32 {
        self.hands.level(&self.preferences.bindings, action)
    }
}
