//! A keyboard on the screen, for writing in a field with a gamepad.

use egui::{Align2, Color32, Stroke, vec2};

use super::dressing::EDGE;
use super::{Cue, Gesture, Kit, Ui, columns, cut_bottom, rows};
use crate::chat::Edit;
use crate::hud::pen::{NOTE, TEXT};

const KEYS: [[&str; 12]; 4] = [
    ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "-", ERASE],
    ["q", "w", "e", "r", "t", "y", "u", "i", "o", "p", "[", "]"],
    ["a", "s", "d", "f", "g", "h", "j", "k", "l", ":", "@", "_"],
    ["z", "x", "c", "v", "b", "n", "m", ".", "!", "?", "#", SPACE],
];
const ERASE: &str = "Erase";
const SPACE: &str = "Space";
const KEY_HEIGHT: f32 = 32.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Keyboard {
    row: usize,
    column: usize,
    is_shifted: bool,
}

impl Keyboard {
    fn label(self, key: &str) -> String {
        if self.is_shifted && key.len() == 1 { key.to_uppercase() } else { key.to_owned() }
    }

    /// Gives what a real keyboard would have, if anything.
    fn press(&mut self, gesture: Gesture) -> Option<Gesture> {
        let moved =
            |place: usize, by: f32, count: usize| (place as f32 + by).rem_euclid(count as f32) as usize;
        match (gesture, KEYS[self.row][self.column]) {
            (Gesture::Go(way), _) => {
                self.row = moved(self.row, way.vector().y, KEYS.len());
                self.column = moved(self.column, way.vector().x, KEYS[0].len());
            }
            (Gesture::Turn(1), _) => self.is_shifted ^= true,
            (Gesture::Turn(_), _) | (Gesture::Confirm, ERASE) => return Some(Gesture::Edit(Edit::EraseBack)),
            (Gesture::Confirm, SPACE) => return Some(Gesture::Text(" ".into())),
            (Gesture::Confirm, key) => return Some(Gesture::Text(self.label(key))),
            (Gesture::Text(pasted), _) => return Some(Gesture::Text(pasted)),
            _ => {}
        }
        None
    }
}

impl Kit {
    /// A gamepad's A opens it on a field. It then takes every gesture until B.
    pub(super) fn work_keyboard(&mut self, uses_gamepad: bool) {
        let is_wanted = uses_gamepad && self.typing_area().is_some();
        self.keyboard.take_if(|_| !is_wanted);
        let cue = match (&mut self.keyboard, self.gesture.take()) {
            (None, Some(Gesture::Confirm)) if is_wanted => {
                self.keyboard = Some(Keyboard::default());
                Cue::Click
            }
            (Some(_), Some(Gesture::Back)) => {
                self.keyboard = None;
                Cue::Back
            }
            (Some(keyboard), Some(gesture)) => {
                self.gesture = keyboard.press(gesture);
                if self.gesture.is_some() { Cue::Tick } else { Cue::Hover }
            }
            (_, gesture) => return self.gesture = gesture,
        };
        self.cues.push(cue);
    }
}

impl Ui<'_> {
    /// It goes under the field, or over it if there is no room there.
    pub(super) fn show_keyboard(&self) {
        let Some((keyboard, field)) = self.kit.keyboard.zip(self.kit.typing_area()) else { return };
        let size = vec2(660.0, 4.0 * (KEY_HEIGHT + 4.0) + 52.0);
        let fits_under = field.bottom() + 8.0 + size.y < self.page.bottom();
        let top = if fits_under { field.bottom() + 8.0 } else { field.top() - 8.0 - size.y };
        let frame = Align2::CENTER_TOP.anchor_size(egui::pos2(self.page.center().x, top), size);
        self.plate(frame, Color32::from_rgb(10, 17, 30), Stroke::new(1.5, NOTE));
        let mut inside = frame.shrink(12.0);
        let hints = cut_bottom(&mut inside, 20.0, 0.0).center();
        self.hint(hints, Align2::CENTER_CENTER, "[A] type    [LB] erase    [RB] capitals    [B] done");
        for ((row, keys), line) in KEYS.iter().enumerate().zip(rows(inside, KEY_HEIGHT, 4.0)) {
            for ((column, key), cap) in keys.iter().enumerate().zip(columns(line, keys.len(), 4.0)) {
                let is_chosen = (row, column) == (keyboard.row, keyboard.column);
                self.plate(cap, EDGE, if is_chosen { Stroke::new(2.0, NOTE) } else { Stroke::NONE });
                self.caption(
                    cap.expand2(vec2(4.0, 0.0)),
                    &keyboard.label(key),
                    if is_chosen { NOTE } else { TEXT },
                );
            }
        }
    }
}
