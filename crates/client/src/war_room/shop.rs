//! The shop: a card for each ware, with its price or why it cannot be had.

use beltfire_game::{Denial, Purse, Request, View, Ware};
use egui::{Align2, Color32, Rect, vec2};

use super::Table;
use crate::desk::Orders;
use crate::hud::pen::{DIM, FRIEND, NOTE, TEXT, polygon, time_text};
use crate::hud::{emblems, icons};
use crate::ui::{Ui, columns, cut_bottom, cut_top};

pub(super) fn show(ui: &mut Ui<'_>, mut room: Rect, table: &Table<'_>, orders: &mut Orders) {
    let view = table.now.view;
    let pay = format!(
        "A kill pays {} credits, and a capture {}. You keep them from match to match.",
        Purse::KILL,
        Purse::CAPTURE
    );
    ui.line_in(cut_bottom(&mut room, 16.0, 8.0), &pay, 13.0, DIM);
    let room = room.shrink2(vec2(0.0, (room.height() - room.width() * 0.48).max(0.0) / 2.0));
    for (&ware, card) in Ware::ALL.iter().zip(columns(room, Ware::ALL.len(), 10.0)) {
        let answer = view.may_buy(ware);
        let is_owned = answer == Err(Denial::Owned);
        if ui.card(card, ware.name(), is_owned, answer.is_ok()).clicked {
            orders.requests.push(Request::Buy(ware));
        }
        face(ui, card, ware, view, if answer.is_ok() || is_owned { NOTE } else { DIM });
    }
}

fn face(ui: &Ui<'_>, card: Rect, ware: Ware, view: &View, colour: Color32) {
    let (mut inside, is_roomy) = (card.shrink(card.width() * 0.08), card.width() > 180.0);
    let picture = cut_top(&mut inside, card.height() * if is_roomy { 0.44 } else { 0.34 }, 8.0);
    let radius = picture.size().min_elem() * 0.46;
    ui.shape(
        polygon(picture.center(), radius, 6),
        colour.gamma_multiply(0.08),
        (1.5, colour.gamma_multiply(0.4)),
    );
    icons::ware(ui, picture.center(), radius * 0.52, ware, colour);
    let name = cut_top(&mut inside, 28.0, 6.0).left_center();
    ui.heading(name, Align2::LEFT_CENTER, ware.name(), if is_roomy { 18.0 } else { 13.0 }, TEXT);
    ui.paragraph(inside, ware.blurb(), if is_roomy { 14.0 } else { 12.0 }, DIM);

    let (words, shade) = verdict(ware, view);
    ui.paragraph(cut_bottom(&mut inside, 52.0, 4.0), &words, if is_roomy { 13.0 } else { 12.0 }, shade);
    let price = cut_bottom(&mut inside, 40.0, 0.0);
    ui.hline(price.x_range(), price.top(), (1.0, DIM.gamma_multiply(0.2)));
    emblems::coin(
        &ui.faded(if colour == NOTE { 1.0 } else { 0.5 }),
        price.left_center() + vec2(9.0, 4.0),
        8.5,
    );
    ui.heading(
        price.left_center() + vec2(26.0, 4.0),
        Align2::LEFT_CENTER,
        &ware.price().to_string(),
        24.0,
        colour,
    );
}

fn verdict(ware: Ware, view: &View) -> (String, Color32) {
    match (view.may_buy(ware), view.purse.seconds_left(ware)) {
        (Ok(()), _) if ware == Ware::Platform => ("Press to set it down here".into(), TEXT),
        (Ok(()), _) => ("Press to buy".into(), TEXT),
        (Err(Denial::Owned), 0) => ("Fitted".into(), FRIEND),
        (Err(Denial::Owned), seconds) => (format!("{} left", time_text(seconds.into())), FRIEND),
        (Err(Denial::TooDear), _) => {
            (format!("{} more needed", ware.price().saturating_sub(view.purse.credits)), DIM)
        }
        (Err(denial), _) => (denial.to_string(), DIM),
    }
}
