//! Rows that show a setting and change it. Each says whether it did.

use std::ops::RangeInclusive;

use egui::{Align2, Color32, Rect, Stroke, Vec2, pos2, vec2};

use super::dressing::{EDGE, PADDING, SIZE};
use super::focus::Id;
use super::{Cue, Gesture, Response, Role, Ui, Way, cut_right};
use crate::hud::pen::{DIM, NOTE, TEXT};

/// The share of a row that its value takes.
const VALUE_SHARE: f32 = 0.55;

impl Ui<'_> {
    pub(crate) fn toggle(&mut self, rect: Rect, label: &str, is_on: &mut bool) -> bool {
        let (id, response, mut place) = self.row(rect, label, Role::Plain, 100.0);
        let changed = response.clicked || self.nudge(&id) != 0;
        *is_on ^= changed;
        let track = cut_right(&mut place, 44.0, 10.0);
        let track = Rect::from_center_size(track.center(), vec2(track.width(), 20.0));
        let (word, colour, side) = if *is_on { ("On", NOTE, 1.0) } else { ("Off", DIM, -1.0) };
        self.plate(track, colour.gamma_multiply(0.16), Stroke::new(1.0, colour));
        self.plate(
            Rect::from_center_size(track.center() + vec2(10.0 * side, 0.0), vec2(18.0, 14.0)),
            colour,
            Stroke::NONE,
        );
        self.text(place.right_center(), Align2::RIGHT_CENTER, word, SIZE - 1.0, colour);
        self.tell(word);
        self.cue_if(changed && !response.clicked, Cue::Tick);
        changed
    }

    pub(crate) fn slider(
        &mut self,
        rect: Rect,
        label: &str,
        value: &mut f32,
        range: RangeInclusive<f32>,
        step: f32,
        text: impl Fn(f32) -> String,
    ) -> bool {
        let (id, response, mut track) = self.row(rect, label, Role::Plain, rect.width() * VALUE_SHARE);
        let figure = cut_right(&mut track, 52.0, 12.0);
        let ((least, most), nudge, before) = (range.into_inner(), self.nudge(&id), *value);
        let is_dragged = (self.is_gripped(&id) || response.clicked && self.kit.is_by_mouse)
            && self.mouse().x > track.left() - 3.0 * PADDING;
        if is_dragged || nudge != 0 {
            let pointed = least + (most - least) * (self.mouse().x - track.left()) / track.width();
            let wanted = if is_dragged { pointed } else { before + nudge as f32 * step };
            *value = ((wanted / step).round() * step).clamp(least, most);
        }
        let knob = pos2(track.left() + track.width() * (*value - least) / (most - least), track.center().y);
        let groove = Rect::from_center_size(track.center(), vec2(track.width(), 4.0));
        self.rect_filled(groove, 0.0, EDGE);
        self.rect_filled(groove.with_max_x(knob.x), 0.0, NOTE);
        self.plate(
            Rect::from_center_size(knob, vec2(10.0, 18.0)),
            if response.hot { Color32::WHITE } else { TEXT },
            Stroke::NONE,
        );
        self.text(figure.right_center(), Align2::RIGHT_CENTER, &text(*value), SIZE - 1.0, NOTE);
        self.tell(&text(*value));
        self.cue_if(*value != before, Cue::Tick)
    }

    pub(crate) fn chooser(&mut self, rect: Rect, label: &str, choices: &[&str], chosen: &mut usize) -> bool {
        let (id, response, place) = self.row(rect, label, Role::Plain, rect.width() * VALUE_SHARE);
        let is_at_left = self.kit.is_by_mouse && (self.mouse().x - place.left()).abs() < place.width() / 4.0;
        let step = self.nudge(&id) + isize::from(response.clicked) * if is_at_left { -1 } else { 1 };
        *chosen = (*chosen as isize + step).rem_euclid(choices.len().max(1) as isize) as usize;
        let (choice, colour) = (choices.get(*chosen).unwrap_or(&""), if response.hot { TEXT } else { DIM });
        self.pointer(place.left_center() + vec2(10.0, 0.0), Vec2::LEFT, 10.0, colour);
        self.pointer(place.right_center() - vec2(10.0, 0.0), Vec2::RIGHT, 10.0, colour);
        self.caption(place.shrink2(vec2(10.0, 0.0)), choice, NOTE);
        self.tell(choice);
        self.cue_if(step != 0 && !response.clicked, Cue::Tick);
        step != 0
    }

    /// Draws the plate and the label, and gives the place for a value of that width.
    pub(super) fn row(&mut self, rect: Rect, label: &str, role: Role, width: f32) -> (Id, Response, Rect) {
        let (id, response) = self.add(rect, label, true, role);
        self.row_plate(rect, response.hot);
        let mut inside = rect.shrink2(vec2(PADDING, 0.0));
        let place = cut_right(&mut inside, width - PADDING, 6.0);
        self.line_in(inside, label, SIZE, TEXT);
        (id, response, place)
    }

    /// Left or right, if the widget has the focus.
    fn nudge(&mut self, id: &Id) -> isize {
        let has_focus = self.kit.has_focus(id);
        let mut went = |way| isize::from(self.take(|gesture| has_focus && *gesture == Gesture::Go(way)));
        went(Way::Right) - went(Way::Left)
    }
}
