//! The chat, on a panel.

use beltfire_game::{Request, Scope, Words};
use egui::{Align2, Color32, Rect};

use crate::chat::Log;
use crate::desk::Orders;
use crate::hud;
use crate::hud::pen::DIM;
use crate::ui::{Field, Ui, cut_bottom, cut_right};

/// The least width of its room.
pub(super) const WIDTH: f32 = 404.0;
pub(super) const LABEL: &str = "Chat";

pub(super) struct Talk(Field);

impl Default for Talk {
    fn default() -> Self {
        Self(Field::new("", "Say something"))
    }
}

impl Talk {
    /// Takes the line that is being written, if one is.
    pub(super) fn take_draft(&mut self, ui: &Ui<'_>) -> Option<String> {
        let text = self.0.text();
        (ui.focused() == LABEL && !text.is_empty()).then_some(text).inspect(|_| self.0.set(""))
    }

    /// It must come before the page's main button, which Enter would press.
    pub(super) fn show(&mut self, ui: &mut Ui<'_>, mut room: Rect, log: &Log, orders: &mut Orders) {
        let mut row = cut_bottom(&mut room, 36.0, 3.0);
        ui.rect_filled(room, 0.0, Color32::from_black_alpha(90));
        hud::history(ui, room.shrink(2.0), log);
        if log.lines().next().is_none() {
            ui.text(
                room.center(),
                Align2::CENTER_CENTER,
                "Nobody has spoken yet",
                13.0,
                DIM.gamma_multiply(0.7),
            );
        }
        let button = cut_right(&mut row, 64.0, 4.0);
        ui.field_after(64.0, row, LABEL, &mut self.0);
        if ui.entered() | ui.button(button, "Send") {
            orders.requests.extend(Words::new(&self.0.text()).map(|words| Request::Say(Scope::All, words)));
            self.0.set("");
        }
    }
}
