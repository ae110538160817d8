//! What is pressed: buttons, cards and tabs.

use egui::{Align2, Color32, Rect, Stroke, vec2};

use super::dressing::{EDGE, SIZE};
use super::{Cue, Gesture, Response, Role, Ui, columns};
use crate::hud::pen::{DIM, NOTE, TEXT};

const FACE: Color32 = Color32::from_rgba_premultiplied(17, 27, 43, 205);
const HOT_FACE: Color32 = Color32::from_rgba_premultiplied(36, 54, 80, 235);
const CHOSEN_FACE: Color32 = Color32::from_rgba_premultiplied(58, 50, 30, 230);
const PRIMARY_FACE: Color32 = Color32::from_rgba_premultiplied(112, 72, 14, 240);

impl Ui<'_> {
    pub(crate) fn button(&mut self, rect: Rect, label: &str) -> bool {
        self.button_if(true, rect, label)
    }

    pub(crate) fn button_if(&mut self, enabled: bool, rect: Rect, label: &str) -> bool {
        let response = self.card(rect, label, false, enabled);
        self.caption(rect, label, if enabled { TEXT } else { DIM.gamma_multiply(0.6) });
        response.clicked
    }

    /// The button that a page is for.
    pub(crate) fn primary(&mut self, rect: Rect, label: &str) -> bool {
        let response = self.primary_widget(rect, label);
        let face = PRIMARY_FACE.lerp_to_gamma(NOTE, if response.hot { 0.25 } else { 0.0 });
        self.plate(rect, face, if response.hot { (2.0, TEXT) } else { (1.0, NOTE) });
        self.caption(rect, label, Color32::WHITE);
        response.clicked
    }

    /// The same, for the caller to draw.
    pub(crate) fn primary_widget(&mut self, rect: Rect, label: &str) -> Response {
        self.add(rect, label, true, Role::Primary).1
    }

    /// A plate for the caller to write on.
    pub(crate) fn card(&mut self, rect: Rect, label: &str, is_selected: bool, enabled: bool) -> Response {
        let response = self.widget(rect, label, enabled);
        let face = match (is_selected, response.hot && enabled) {
            (true, _) => CHOSEN_FACE,
            (_, true) => HOT_FACE,
            _ => FACE.gamma_multiply(if enabled { 1.0 } else { 0.5 }),
        };
        let border = match (response.hot, is_selected) {
            (true, true) => Stroke::new(2.0, TEXT),
            (true, false) => Stroke::new(1.5, if enabled { NOTE } else { DIM }),
            (false, true) => Stroke::new(1.0, NOTE),
            (false, false) => Stroke::new(1.0, EDGE),
        };
        self.plate(rect, face, border);
        response
    }

    /// Says whether another was chosen.
    pub(crate) fn tabs(&mut self, rect: Rect, labels: &[&str], chosen: &mut usize) -> bool {
        let before = *chosen;
        if let Some(Gesture::Turn(step)) =
            self.kit.gesture.take_if(|gesture| matches!(gesture, Gesture::Turn(_)))
        {
            *chosen = (before as isize + step).rem_euclid(labels.len().max(1) as isize) as usize;
            self.kit.cues.push(Cue::Tick);
        }
        self.hline(rect.x_range(), rect.bottom(), (1.0, EDGE));
        for (index, (label, tab)) in labels.iter().zip(columns(rect, labels.len(), 4.0)).enumerate() {
            let response = self.widget(tab, label, true);
            if response.clicked {
                *chosen = index;
            }
            if response.hot {
                self.rect_filled(tab, 0.0, HOT_FACE);
            }
            if index == *chosen {
                self.rect_filled(tab.with_min_y(tab.bottom() - 3.0), 0.0, NOTE);
            }
            self.caption(tab, label, if index == *chosen { NOTE } else { TEXT });
        }
        *chosen != before
    }

    /// The plate of a row that has a label at the left and a value at the right.
    pub(super) fn row_plate(&self, rect: Rect, is_hot: bool) {
        self.rect_filled(rect, 0.0, if is_hot { HOT_FACE } else { FACE.gamma_multiply(0.7) });
        if is_hot {
            self.rect_filled(Rect::from_min_size(rect.min, vec2(3.0, rect.height())), 0.0, NOTE);
        }
    }

    /// Centred, and smaller if it would not fit.
    pub(crate) fn caption(&self, rect: Rect, label: &str, colour: Color32) {
        let (size, room) = (SIZE.min(rect.height() * 0.5), rect.width() - 12.0);
        let size = (size * room / self.words_width(label, size)).clamp(size * 0.75, size).floor();
        self.words(rect.center(), Align2::CENTER_CENTER, &self.shortened(label, size, room), size, colour);
    }
}
