//! What is shown while the match stands still: the controls, and the ways out.

use egui::{Align2, Color32, Rect, vec2};

use super::pen::{DIM, NOTE, Pen, TEXT};

const ROWS: [(&str, &str); 10] = [
    ("Mouse", "steer and aim"),
    ("Left button", "fire"),
    ("W  S", "thrust, reverse"),
    ("A  D", "strafe"),
    ("Q  E", "roll"),
    ("Shift or Space", "boost"),
    ("F11", "full screen"),
    ("", ""),
    ("Click or Esc", "fly on"),
    ("Q", "quit"),
];

pub(super) fn draw(pen: &Pen) {
    pen.rect_filled(pen.page, 0.0, Color32::from_black_alpha(110));
    let frame = Rect::from_center_size(pen.page.center(), vec2(420.0, 370.0));
    pen.panel(frame, (1.5, DIM));
    pen.text(frame.center_top() + vec2(0.0, 42.0), Align2::CENTER_CENTER, "PAUSED", 30.0, TEXT);
    for (row, (button, action)) in (0u8..).zip(ROWS) {
        let middle = frame.center_top() + vec2(0.0, 96.0 + 26.0 * f32::from(row));
        pen.text(middle - vec2(12.0, 0.0), Align2::RIGHT_CENTER, button, 16.0, NOTE);
        pen.text(middle + vec2(12.0, 0.0), Align2::LEFT_CENTER, action, 16.0, TEXT);
    }
}
