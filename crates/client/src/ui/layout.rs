//! Dividing a rectangle.

use egui::{Rect, vec2};

/// Rows of one height, down from the top of `rect`, without end.
pub(crate) fn rows(rect: Rect, height: f32, gap: f32) -> impl Iterator<Item = Rect> {
    let size = vec2(rect.width(), height);
    (0..u16::MAX)
        .map(move |row| Rect::from_min_size(rect.min + vec2(0.0, f32::from(row) * (height + gap)), size))
}

/// So many columns of one width, which fill `rect`.
pub(crate) fn columns(rect: Rect, count: usize, gap: f32) -> impl Iterator<Item = Rect> {
    let pitch = (rect.width() + gap) / count as f32;
    let size = vec2(pitch - gap, rect.height());
    (0..count).map(move |column| Rect::from_min_size(rect.min + vec2(column as f32 * pitch, 0.0), size))
}

/// Takes a strip off `rect`, and then a gap.
pub(crate) fn cut_top(rect: &mut Rect, height: f32, gap: f32) -> Rect {
    let strip = rect.with_max_y(rect.top() + height);
    rect.min.y += height + gap;
    strip
}

pub(crate) fn cut_bottom(rect: &mut Rect, height: f32, gap: f32) -> Rect {
    let strip = rect.with_min_y(rect.bottom() - height);
    rect.max.y -= height + gap;
    strip
}

pub(crate) fn cut_left(rect: &mut Rect, width: f32, gap: f32) -> Rect {
    let strip = rect.with_max_x(rect.left() + width);
    rect.min.x += width + gap;
    strip
}

pub(crate) fn cut_right(rect: &mut Rect, width: f32, gap: f32) -> Rect {
    let strip = rect.with_min_x(rect.right() - width);
    rect.max.x -= width + gap;
    strip
}
