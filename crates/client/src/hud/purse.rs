//! The pilot's credits, and the keys that open the panels, beside the radar.

use egui::{Align2, Color32, Rect, Vec2, vec2};

use super::pen::{NOTE, PANEL, Pen, TEXT};
use super::{emblems, radar};
use crate::desk::Desk;
use crate::input::Action;
use crate::situation::Situation;

const WIDTH: f32 = 104.0;

/// Gives the room that it and the radar take.
pub(super) fn draw(pen: &Pen, now: &Situation<'_>, desk: &Desk) -> Rect {
    let keys = [
        (Action::Dock, "Travel"),
        (Action::Cargo, "Pack"),
        (Action::Map, "Map"),
        (Action::Hangar, "Hangar"),
        (Action::Shop, "Shop"),
        (Action::Signals, "Signal"),
    ];
    with_keys(pen, now, desk, &keys[if now.rules.gates { 0 } else { 2 }..])
}

pub(super) fn with_keys(pen: &Pen, now: &Situation<'_>, desk: &Desk, listed: &[(Action, &str)]) -> Rect {
    let radar = radar::area(pen.page);
    let frame = Align2::RIGHT_BOTTOM.anchor_size(radar.right_top() - Vec2::Y * 12.0, vec2(WIDTH, 24.0));
    pen.wash(frame, &[Color32::TRANSPARENT, PANEL, PANEL]);
    let glow = now.news.pay.and_then(|pay| now.fading(pay.at, 1.5)).unwrap_or(0.0);
    let (credits, colour) = (now.view.purse.credits.to_string(), TEXT.lerp_to_gamma(NOTE, glow.sqrt()));
    let figure =
        pen.heading(frame.right_center() - Vec2::X * 8.0, Align2::RIGHT_CENTER, &credits, 15.0, colour);
    emblems::coin(pen, figure.left_center() - Vec2::X * 12.0, 6.0);
    keys(&pen.faded(0.7), radar, desk, listed);
    radar.union(frame).with_min_x(radar.left() - 90.0)
}

fn keys(pen: &Pen, radar: Rect, desk: &Desk, keys: &[(Action, &str)]) {
    let lines = keys.iter().map(|&(action, name)| format!("{name} [{}]", desk.label(action)));
    for (place, line) in (0u8..).zip(&Vec::from_iter(lines.rev())) {
        let right = radar.left_bottom() - vec2(12.0, 8.0 + 19.0 * f32::from(place));
        pen.keyed(right - Vec2::X * pen.keyed_width(line, 11.0), line, 11.0, TEXT);
    }
}
