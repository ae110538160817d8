//! The blueprints that the player knows, what each takes, and a field to ask after any other.

use beltfire_game::Words;
use beltfire_game::planets::{Action, DesignId, Stock};
use egui::{Align2, Rect, Vec2};

use super::stalls::{Entry, Stalls, Ware};
use super::{GAP, ROW, Table, cards};
use crate::hud::pen::{DIM, ENERGY, FOE, FRIEND, TEXT};
use crate::hud::planet::pictures;
use crate::ui::{Field, Ui, cut_bottom, cut_right};

const HINT: &str =
    "Blueprints come as you use and handle things, from quests and characters, and from examining an item.";

pub(super) struct Crafting {
    name: Field,
}

impl Default for Crafting {
    fn default() -> Self {
        Self { name: Field::new("", "The name of an item") }
    }
}

impl Crafting {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui<'_>,
        mut room: Rect,
        table: &Table<'_>,
        stalls: &mut Stalls,
    ) -> Option<Action> {
        let is_entered = ui.entered();
        let (answer, mut row) = (cut_bottom(&mut room, 38.0, GAP), cut_bottom(&mut room, ROW, 12.0));
        let crafted = blueprints(ui, room, table, stalls);
        let button = cut_right(&mut row, 110.0, GAP);
        ui.field_after(170.0, row, "Seek a blueprint", &mut self.name);
        // With no blueprints the field would be the first widget, and would take the key that closes the page.
        let is_asked = ui.button(button, "Look up") || is_entered;
        ui.suggest(table.dossier.blueprints.is_empty());
        let (words, colour) =
            table.outing.toasts.answer.as_deref().map_or((HINT, DIM), |answer| (answer, ENERGY));
        ui.paragraph(answer, words, 13.0, colour);
        crafted.or(Words::new(&self.name.text()).ok().filter(|_| is_asked).map(Action::LookUp))
    }
}

fn blueprints(ui: &mut Ui<'_>, room: Rect, table: &Table<'_>, stalls: &mut Stalls) -> Option<Action> {
    let (known, stock) = (&table.dossier.blueprints, table.dossier.stock);
    let mut sorted = Vec::from_iter(known);
    sorted.sort_by_key(|(_, it)| (stock.lacks(it.cost).is_some(), it.card.category));
    let entries = sorted.into_iter().map(|(design, it)| Entry {
        tag: if stock.lacks(it.cost).is_none() { "Ready" } else { "" },
        is_design: true,
        ..Entry::new(design.0, Ware::Item(&it.card), None)
    });
    let (_, entry, mut side) = stalls.show(ui, room, &[("Blueprints".into(), entries.collect())])?;
    let (design, button) = (DesignId(entry.number), cut_bottom(&mut side, ROW, GAP));
    let cost = known.get(&design)?.cost;
    let is_pressed = match stock.lacks(cost) {
        None => ui.primary(button, "Craft"),
        Some(_) => ui.button_if(false, button, "Craft"),
    };
    needs(ui, &mut side, cost, stock);
    cards::show(ui, side, &entry);
    is_pressed.then_some(Action::Craft(design))
}

fn needs(ui: &Ui<'_>, side: &mut Rect, cost: Stock, stock: Stock) {
    for (resource, amount) in Vec::from_iter(cost.iter()).into_iter().rev() {
        let (row, has) = (cut_bottom(side, 20.0, 0.0), stock[resource]);
        pictures::resource(ui, row.left_center() + Vec2::X * 8.0, 7.0, resource);
        ui.line_in(row.with_min_x(row.left() + 24.0), resource.name(), 14.0, TEXT);
        let colour = if has < amount { FOE } else { FRIEND };
        ui.text(row.right_center(), Align2::RIGHT_CENTER, &format!("{has} / {amount}"), 14.0, colour);
    }
    side.max.y -= GAP;
}
