//! A line of text to edit.

use egui::{Align2, Color32, Rect, Stroke, vec2};
use unicode_segmentation::UnicodeSegmentation;

use super::dressing::{EDGE, SIZE};
use super::{Gesture, Role, Ui, Way};
use crate::chat::{Draft, Edit};
use crate::hud::pen::{DIM, NOTE, Pen, TEXT};

#[derive(Debug, Default)]
pub(crate) struct Field {
    draft: Draft,
    /// What shows while it is empty.
    hint: &'static str,
    is_secret: bool,
    is_selected: bool,
}

impl Field {
    pub(crate) fn new(text: &str, hint: &'static str) -> Self {
        let mut field = Self { hint, ..Self::default() };
        field.set(text);
        field
    }

    pub(crate) fn secret(hint: &'static str) -> Self {
        Self { hint, is_secret: true, ..Self::default() }
    }

    pub(crate) fn set(&mut self, text: &str) {
        (self.draft, self.is_selected) = (Draft::default(), false);
        self.draft.insert(text);
    }

    pub(crate) fn text(&self) -> String {
        let [before, _, after] = self.draft.parts();
        [before, after].concat()
    }

    /// Says whether the gesture was one for a field.
    fn obey(&mut self, gesture: &Gesture) -> bool {
        let erases = matches!(gesture, Gesture::Edit(Edit::EraseBack | Edit::EraseOn | Edit::EraseWord));
        if self.is_selected && (erases || matches!(gesture, Gesture::Text(_))) {
            self.set("");
        }
        self.is_selected = *gesture == Gesture::SelectAll;
        self.is_selected || self.draft.obey(gesture)
    }

    /// What is shown before the caret, and after it.
    fn shown(&self) -> [String; 2] {
        let [before, composing, after] = self.draft.parts();
        let mask =
            |text: String| if self.is_secret { "•".repeat(text.graphemes(true).count()) } else { text };
        [[before, composing].concat(), after.to_owned()].map(mask)
    }
}

impl Draft {
    /// Says whether the gesture was one that edits.
    pub(crate) fn obey(&mut self, gesture: &Gesture) -> bool {
        match gesture {
            Gesture::Text(text) => self.insert(text),
            Gesture::Compose(text) => self.compose(text),
            Gesture::Edit(edit) => self.edit(*edit),
            Gesture::Go(Way::Left) => self.edit(Edit::Left),
            Gesture::Go(Way::Right) => self.edit(Edit::Right),
            _ => return false,
        }
        true
    }
}

impl Ui<'_> {
    /// Says whether the text changed.
    pub(crate) fn field(&mut self, rect: Rect, label: &str, field: &mut Field) -> bool {
        self.field_after((rect.width() * 0.45).min(150.0), rect, label, field)
    }

    /// The same, with so much of the row for the label.
    pub(crate) fn field_after(
        &mut self,
        label_width: f32,
        rect: Rect,
        label: &str,
        field: &mut Field,
    ) -> bool {
        let (id, _, place) = self.row(rect, label, Role::Field, rect.width() - label_width);
        let (has_focus, before) = (self.kit.has_focus(&id), field.text());
        field.is_selected &= has_focus;
        self.take(|gesture| has_focus && field.obey(gesture));
        let well = place.shrink2(vec2(0.0, 5.0)).with_max_x(rect.right() - 5.0);
        self.rect_filled(well, 0.0, Color32::from_black_alpha(170));
        self.hline(well.x_range(), well.bottom(), Stroke::new(1.5, if has_focus { NOTE } else { EDGE }));
        let shows_caret = self.clock() % 1.0 < 0.65;
        write(&Pen::new(self.with_clip_rect(well)), field, has_focus.then_some(shows_caret));
        self.tell(&field.shown().concat());
        field.text() != before
    }
}

/// Text that is too long slides so that the caret stays in sight.
fn write(pen: &Pen, field: &Field, caret: Option<bool>) {
    const SMALLER: f32 = SIZE - 1.0;
    let (inside, [before, after]) = (pen.page.shrink2(vec2(8.0, 0.0)), field.shown());
    let (text, reach) = ([before.as_str(), &after].concat(), pen.words_width(&before, SMALLER));
    let start = inside.left_center() - vec2((reach - inside.width()).max(0.0), 0.0);
    if field.is_selected {
        let size = vec2(pen.words_width(&text, SMALLER), SMALLER + 6.0);
        pen.rect_filled(Align2::LEFT_CENTER.anchor_size(start, size), 0.0, NOTE.gamma_multiply(0.35));
    }
    let (words, colour) =
        if text.is_empty() { (field.hint, DIM.gamma_multiply(0.7)) } else { (&*text, TEXT) };
    pen.words(start, Align2::LEFT_CENTER, words, SMALLER, colour);
    if caret == Some(true) {
        pen.vline(start.x + reach, inside.center().y - 9.0..=inside.center().y + 9.0, (1.5, NOTE));
    }
}
