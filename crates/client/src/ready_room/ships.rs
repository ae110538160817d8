//! The choice of a ship for caverns, which the menus offer too.

use beltfire_game::Class;
use beltfire_game::cavern::Tuning;
use egui::{Align2, Color32, Rect, Vec2, vec2};

use super::Table;
use crate::desk::Orders;
use crate::hud::icons;
use crate::hud::pen::{DIM, NOTE, Pen, TEXT};
use crate::ui::{Ui, columns, cut_bottom, cut_right, cut_top, rows};

/// Points of a card's height that its name and hit points take, each figure, and the least that a picture does.
const WORDS: f32 = 46.0;
const FIGURE: f32 = 15.0;
const PICTURE: f32 = 34.0;

pub(crate) fn class_name(class: Class) -> &'static str {
    if class == Class::Fighter { "Manticore" } else { class.name() }
}

/// The panel of a match. Says whether it is done with.
pub(super) fn show(ui: &mut Ui<'_>, table: &Table<'_>, orders: &mut Orders) -> bool {
    let mut inside = ui.sheet("YOUR SHIP", vec2(660.0, 370.0));
    let mut foot = cut_bottom(&mut inside, 38.0, 12.0);
    orders.class = cards(ui, inside, table.desk.preferences.cavern_class, &table.venue.tuning);
    let is_closed = ui.button(cut_right(&mut foot, 110.0, 12.0), "Close");
    let when = match table.now.view.own.invulnerable {
        true => "A change is instant while you are shielded",
        false => "A change comes with your next ship. The match goes on",
    };
    ui.line_in(foot, when, 14.0, DIM);
    is_closed || orders.class.is_some()
}

/// A card for each class, which says as much as it has room for. Gives the one that was pressed.
pub(crate) fn cards(ui: &mut Ui<'_>, room: Rect, chosen: Class, tuning: &Tuning) -> Option<Class> {
    let mut pressed = None;
    for (&class, card) in Class::ALL.iter().zip(columns(room, Class::ALL.len(), 6.0)) {
        if ui.card(card, class_name(class), class == chosen, true).clicked {
            pressed = Some(class);
        }
        ui.tell(if class == chosen { "chosen" } else { "" });
        face(ui, card.shrink2(vec2(12.0, 4.0)), class, class == chosen, tuning);
    }
    pressed
}

fn face(pen: &Pen, mut room: Rect, class: Class, is_chosen: bool, tuning: &Tuning) {
    let colour = if is_chosen { NOTE } else { TEXT };
    if room.height() >= WORDS + PICTURE + 3.0 * FIGURE + 6.0 {
        figures(pen, cut_bottom(&mut room, 3.0 * FIGURE + 6.0, 0.0), class, colour);
    }
    if room.height() >= WORDS + PICTURE {
        let height = room.height() - WORDS + 4.0;
        let (at, radius) =
            (cut_top(&mut room, height, 0.0).center() + Vec2::Y * 3.0, (0.4 * height).min(42.0));
        match class {
            Class::Fighter => icons::manticore(pen, at, radius, colour),
            _ => icons::class(pen, at, radius, class, colour),
        }
    }
    pen.text(room.center() - Vec2::Y * 9.0, Align2::CENTER_CENTER, class_name(class), 16.0, colour);
    let health = format!("{:.0} hit points", tuning.health(class));
    pen.text(room.center() + Vec2::Y * 10.0, Align2::CENTER_CENTER, &health, 12.0, DIM);
}

fn figures(pen: &Pen, room: Rect, class: Class, colour: Color32) {
    let hull = class.hull();
    for ((name, factor), row) in [("Speed", hull.speed), ("Turn", hull.turn), ("Size", hull.size)]
        .into_iter()
        .zip(rows(room, FIGURE, 0.0))
    {
        pen.text(row.left_center(), Align2::LEFT_CENTER, name, 11.0, DIM);
        pen.bar(
            row.with_min_x(row.left() + 40.0).shrink2(Vec2::Y * 5.5),
            (factor - 0.5) / 0.8,
            colour.gamma_multiply(0.8),
        );
    }
}
