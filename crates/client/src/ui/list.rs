//! Rows that scroll.

use egui::Rect;

use super::dressing::EDGE;
use super::{Gesture, Ui, Way, cut_right, rows};
use crate::hud::pen::DIM;

const GAP: f32 = 4.0;

impl Ui<'_> {
    /// Calls `row` for each that is in sight, from `first` on. The wheel, the bar and the focus move `first`.
    pub(crate) fn list(
        &mut self,
        mut rect: Rect,
        row_height: f32,
        count: usize,
        first: &mut usize,
        mut row: impl FnMut(&mut Self, usize, Rect),
    ) {
        let room = (((rect.height() + GAP) / (row_height + GAP)) as usize).max(1);
        let last = count.saturating_sub(room);
        *first = first.saturating_add_signed(self.scroll(rect, row_height + GAP, room)).min(last);
        if last > 0 {
            let bar = cut_right(&mut rect, 6.0, 8.0);
            if self.kit.grip == Some(None) && bar.expand(8.0).contains(self.mouse()) {
                let middle = (self.mouse().y - bar.top()) / bar.height() * count as f32;
                *first = ((middle - room as f32 / 2.0).round() as usize).min(last);
            }
            let level = |index: usize| bar.top() + bar.height() * index as f32 / count as f32;
            self.rect_filled(bar, 0.0, EDGE);
            self.rect_filled(bar.with_min_y(level(*first)).with_max_y(level(*first + room)), 0.0, DIM);
        }
        for (index, place) in (*first..count).take(room).zip(rows(rect, row_height, GAP)) {
            row(self, index, place);
        }
    }

    /// The focus pushes the rows along when it is about to leave them.
    fn scroll(&self, rect: Rect, pitch: f32, room: usize) -> isize {
        let focus = self.kit.focus.as_ref().map(|focus| focus.rect.center()).filter(|&at| rect.contains(at));
        match (&self.kit.gesture, focus.map(|at| ((at.y - rect.top()) / pitch) as usize)) {
            (Some(Gesture::Wheel(notches)), _) if rect.contains(self.mouse()) => -notches.round() as isize,
            (Some(Gesture::Go(Way::Up)), Some(0)) => -1,
            (Some(Gesture::Go(Way::Down)), Some(row)) if row + 1 == room => 1,
            _ => 0,
        }
    }
}
