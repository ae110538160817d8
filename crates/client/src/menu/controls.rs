//! The table of bindings.

use egui::Rect;

use super::GAP;
use crate::desk::Desk;
use crate::hud::pen::{DIM, NOTE, TEXT};
use crate::input::{Action, Button, PAD_SLOT, SLOTS};
use crate::ui::{Ui, columns, cut_left, cut_top};

const ADVICE: &str = "Choose a slot, and then press the button for it.";
const WAITING: &str = "Press a button, or the same one again to clear the slot. Esc or Start cancels.";
const TITLE_WIDTH: f32 = 200.0;

#[derive(Default)]
pub(super) struct Controls {
    /// The slot that the next button is for.
    listening: Option<(Action, usize)>,
    /// The action that lost a button to the last binding.
    robbed: Option<Action>,
    first: usize,
}

impl Controls {
    pub(super) fn is_listening(&self) -> bool {
        self.listening.is_some()
    }

    pub(super) fn stop_listening(&mut self) {
        self.listening = None;
    }

    /// A button of the wrong device cancels, so that a player who lacks the right one is not stuck.
    pub(super) fn hear(&mut self, button: Button, desk: &mut Desk) {
        let fits =
            |&(_, slot): &(Action, usize)| !button.is_reserved() && button.is_pad() == (slot == PAD_SLOT);
        if let Some((action, slot)) = self.listening.take().filter(fits) {
            let bindings = &mut desk.preferences.bindings;
            let is_new = bindings.slots(action)[slot] != Some(button);
            self.robbed = bindings.bind(action, slot, is_new.then_some(button));
        }
    }

    /// `note` is room for a line or two of advice.
    pub(super) fn show(&mut self, ui: &mut Ui<'_>, mut rect: Rect, note: Rect, desk: &Desk) {
        let mut head = cut_top(&mut rect, 16.0, 4.0);
        (head.min.x, head.max.x) = (head.left() + TITLE_WIDTH, head.right() - 14.0);
        let (keys, pad) = head.split_left_right_at_fraction(PAD_SLOT as f32 / SLOTS as f32);
        ui.line_in(keys, "KEYBOARD AND MOUSE", 12.0, DIM);
        ui.line_in(pad.shrink(GAP), "GAMEPAD", 12.0, DIM);
        let mut first = self.first;
        ui.list(rect, 30.0, Action::ALL.len(), &mut first, |ui, index, row| {
            self.row(ui, row, Action::ALL[index], desk)
        });
        self.first = first;
        let (words, colour) = match (self.listening, self.robbed) {
            (Some(_), _) => (WAITING.to_owned(), NOTE),
            (_, Some(action)) => (format!("That button was taken from {}.", action.title()), NOTE),
            _ => (ADVICE.to_owned(), DIM),
        };
        let height = ui.paragraph_height(&words, 13.0, note.width());
        ui.paragraph(note.with_min_y(note.center().y - height / 2.0), &words, 13.0, colour);
    }

    fn row(&mut self, ui: &mut Ui<'_>, mut row: Rect, action: Action, desk: &Desk) {
        ui.line_in(cut_left(&mut row, TITLE_WIDTH, 0.0), action.title(), 15.0, TEXT);
        let slots = desk.preferences.bindings.slots(action);
        for (slot, cell) in columns(row, SLOTS, GAP).enumerate() {
            let is_listening = self.listening == Some((action, slot));
            let name = if slot == PAD_SLOT { "gamepad".to_owned() } else { (slot + 1).to_string() };
            if ui.card(cell, &format!("{} {name}", action.title()), is_listening, true).clicked {
                (self.listening, self.robbed) = (Some((action, slot)), None);
            }
            let label = slots[slot].map_or(String::new(), |button| desk.layout.label(button));
            let label = if is_listening { "Press…" } else { &label };
            ui.caption(cell, label, if is_listening { NOTE } else { TEXT });
            ui.tell(label);
        }
    }
}
