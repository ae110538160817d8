//! A message at the top of the screen, for a few seconds.

use egui::{Align2, Color32, vec2};

use super::sentence;
use crate::hud::pen::{NOTE, TEXT};
use crate::ui::Ui;

const SIZE: f32 = 15.0;
/// Seconds for which one shows, and how many more for each of its characters.
const SHOWN: (f32, f32) = (2.0, 0.07);

#[derive(Debug, Default)]
pub(crate) struct Notices {
    /// With its seconds left.
    shown: Option<(String, f32)>,
    /// What is wrong with the player's files.
    troubles: String,
}

impl Notices {
    pub(crate) fn tell(&mut self, message: String) {
        let seconds = SHOWN.0 + SHOWN.1 * message.chars().count() as f32;
        self.shown = Some((sentence(&message), seconds));
    }

    /// Tells of these whenever they change.
    pub(crate) fn track(&mut self, troubles: [Option<&str>; 3]) {
        let troubles = troubles.into_iter().flatten().collect::<Vec<_>>().join("\n");
        if troubles != self.troubles && !troubles.is_empty() {
            self.tell(troubles.clone());
        }
        self.troubles = troubles;
    }

    pub(super) fn troubles(&self) -> &str {
        &self.troubles
    }

    pub(crate) fn shown(&self) -> Option<&str> {
        self.shown.as_ref().map(|(message, _)| message.as_str())
    }

    pub(crate) fn show(&mut self, ui: &Ui<'_>) {
        let Some((message, seconds)) = &mut self.shown else { return };
        *seconds -= ui.seconds().min(0.25);
        let width = (ui.words_width(message, SIZE) + 8.0).min(700.0);
        let size = vec2(width, ui.paragraph_height(message, SIZE, width));
        let inside = Align2::CENTER_TOP.anchor_size(ui.page.center_top() + vec2(0.0, 22.0), size);
        ui.plate(inside.expand2(vec2(18.0, 11.0)), Color32::from_rgb(24, 20, 12), (1.5, NOTE));
        ui.paragraph(inside, message, SIZE, TEXT);
        self.shown.take_if(|(_, seconds)| *seconds <= 0.0);
    }
}
