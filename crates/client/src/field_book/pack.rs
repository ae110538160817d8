//! The pack: what the player carries, and what can be done with each thing.

use beltfire_game::planets::{Action, Card, Category, Dossier, Goods, ItemId};
use egui::Rect;

use super::stalls::{self, Stalls, Ware};
use super::{GAP, ROW, Table, cards};
use crate::hud::pen::NOTE;
use crate::ui::{Ui, columns, cut_bottom};

pub(super) fn show(ui: &mut Ui<'_>, room: Rect, table: &Table<'_>, stalls: &mut Stalls) -> Option<Action> {
    let (dossier, is_on_foot) = (table.dossier, table.desk.is_on_foot);
    let lists = [
        (format!("Items  {} / {}", dossier.items.len(), Dossier::PACK), stalls::items(&dossier.items)),
        ("Resources".into(), stalls::resources(dossier.stock)),
    ];
    let (_, entry, mut side) = stalls.show(ui, room, &lists)?;
    let action = match entry.ware {
        Ware::Item(card) => item(ui, &mut side, ItemId(entry.number), card, is_on_foot),
        _ => {
            let button = cut_bottom(&mut side, ROW, GAP);
            let goods = entry.goods(stalls.amount(ui, &mut side, entry.amount));
            ui.button_if(is_on_foot, button, "Drop").then_some(Action::Drop(goods))
        }
    };
    cards::show(ui, side, &entry);
    action
}

fn item(ui: &mut Ui<'_>, side: &mut Rect, id: ItemId, card: &Card, is_on_foot: bool) -> Option<Action> {
    let warning = match ui.focused() {
        "Examine" => "Examining takes it apart for its blueprint. The item is lost.",
        "Repair" => "Mending takes a third of its recipe. A mended item cannot be examined.",
        _ => "",
    };
    let lesser = [
        ("Examine", true, Action::Examine(id)),
        ("Repair", card.condition != Some(100) && card.category != Category::Medicine, Action::Repair(id)),
        ("Drop", is_on_foot, Action::Drop(Goods::Item(id))),
    ];
    let (mut pressed, row) = (None, cut_bottom(side, 30.0, GAP));
    let (label, action) = match (card.category.is_ship_part(), card.is_equipped) {
        _ if card.category == Category::Medicine => ("Use", Action::Use(id)),
        (true, true) => ("Take off the ship", Action::Unequip(id)),
        (true, false) => ("Fit to the ship", Action::Equip(id)),
        (false, true) => ("Put away", Action::Unequip(id)),
        (false, false) => ("Equip", Action::Equip(id)),
    };
    if ui.primary(cut_bottom(side, ROW, GAP), label) {
        pressed = Some(action);
    }
    for ((label, is_enabled, action), place) in lesser.into_iter().zip(columns(row, 3, 4.0)) {
        pressed = pressed.or(ui.button_if(is_enabled, place, label).then_some(action));
    }
    if !warning.is_empty() {
        ui.paragraph(cut_bottom(side, 36.0, GAP), warning, 12.0, NOTE);
    }
    pressed
}
