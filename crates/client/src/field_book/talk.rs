//! A talk, at the foot of the page so that whoever speaks stays in sight.

use beltfire_game::planets::Action;
use beltfire_world::planet::SiteKind;
use egui::{Align2, Color32, Rect, Vec2, vec2};

use super::{Panel, Table};
use crate::afoot::SLOTS;
use crate::desk::Orders;
use crate::hud::emblems;
use crate::hud::pen::{DIM, FRIEND, NOTE, TEXT};
use crate::hud::planet::{pictures, toasts};
use crate::ui::{Ui, cut_top};

const WIDTH: f32 = 620.0;
const ROW: f32 = 32.0;
const PLATE: Color32 = Color32::from_rgba_premultiplied(6, 11, 21, 238);

/// Gives the panel for the next frame. `armed` is the row, counting from 1, that waits to be chosen a second time.
pub(super) fn show(
    ui: &mut Ui<'_>,
    table: &Table<'_>,
    [first, armed]: &mut [usize; 2],
    orders: &mut Orders,
) -> Option<Panel> {
    let talk = table.dossier.talk.as_ref()?;
    let trade = (!talk.offers.is_empty()).then_some(("Let's trade", Some(Panel::Trade), None));
    let choices = talk.choices.iter().map(|choice| (&*choice.text, Some(Panel::Talk), Some(&choice.action)));
    let answers: Vec<_> = trade.into_iter().chain(choices).chain([("Goodbye", None, None)]).collect();
    let prose = ui.paragraph_height(&talk.text, 16.0, WIDTH - 40.0).min(230.0);
    let height = (66.0 + prose + (ROW + 4.0) * answers.len() as f32).min(ui.page.height() - 60.0);
    let frame =
        Align2::CENTER_BOTTOM.anchor_size(ui.page.center_bottom() - Vec2::Y * 24.0, vec2(WIDTH, height));
    toasts::draw(ui, &table.outing.toasts, &mut Vec::new());
    ui.plate(frame, PLATE, (1.0, DIM.gamma_multiply(0.4)));
    let mut room = frame.shrink2(vec2(20.0, 12.0));
    let head = cut_top(&mut room, 26.0, 4.0);
    ui.label(head.left_center(), Align2::LEFT_CENTER, talk.character.name(), 16.0, FRIEND);
    let credits = table.now.view.purse.credits.to_string();
    let figure = ui.heading(head.right_center(), Align2::RIGHT_CENTER, &credits, 15.0, NOTE);
    emblems::coin(ui, figure.left_center() - Vec2::X * 12.0, 6.0);
    ui.paragraph(cut_top(&mut room, prose, 10.0), &talk.text, 16.0, TEXT);
    let mut next = Some(Panel::Talk);
    ui.list(room, ROW, answers.len(), first, |ui, index, row| {
        let (words, leads_to, action) = answers[index];
        let key = SLOTS.get(index).copied();
        let digit = key
            .filter(|_| !table.desk.uses_gamepad)
            .map_or(String::new(), |key| ui.shortened(&table.desk.label(key), 13.0, 20.0));
        if ui.card(row, words, false, true).clicked || key.is_some_and(|key| table.desk.pressed(key)) {
            // An answer can take the place of the one that was just chosen, so a double click must not cost a fortune.
            let is_dear = matches!(action, Some(Action::Claim(_, SiteKind::Claim) | Action::Release(..)));
            *armed = if is_dear && *armed != index + 1 { index + 1 } else { 0 };
            orders.act(action.filter(|_| *armed == 0).cloned());
            next = leads_to;
        }
        if matches!(action, Some(Action::Accept(_))) {
            pictures::goal(ui, row.right_center() - Vec2::X * 20.0, 7.0);
        }
        ui.text(row.left_center() + Vec2::X * 14.0, Align2::LEFT_CENTER, &digit, 13.0, NOTE);
        let line = Rect::from_x_y_ranges(row.left() + 36.0..=row.right() - 32.0, row.y_range());
        match *armed == index + 1 {
            true => ui.line_in(line, &format!("Again to confirm: {words}"), 15.0, NOTE),
            false => ui.line_in(line, words, 15.0, if leads_to.is_some() { TEXT } else { DIM }),
        };
    });
    next
}
