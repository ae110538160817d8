//! Goods changing hands: with the trader, with a chest, and with another player.

use beltfire_game::PlayerId;
use beltfire_game::planets::{Action, Chest, ItemId, Stock};
use beltfire_world::planet::Tile;
use egui::Rect;

use super::stalls::{self, Entry, Stalls, Ware};
use super::{GAP, ROW, Table, cards};
use crate::hud::pen::{DIM, TEXT};
use crate::ui::{Ui, cut_bottom};

fn carried<'a>(table: &Table<'a>) -> Vec<Entry<'a>> {
    [stalls::resources(table.dossier.stock), stalls::items(&table.dossier.items)].concat()
}

pub(super) fn trade(ui: &mut Ui<'_>, room: Rect, table: &Table<'_>, stalls: &mut Stalls) -> Option<Action> {
    let (talk, credits) = (table.dossier.talk.as_ref()?, table.now.view.purse.credits);
    let offers = talk.offers.iter().filter_map(|offer| {
        let ware = offer.card.as_ref().map(Ware::Item).or(offer.resource.map(Ware::Resource))?;
        Some(Entry { price: Some(offer.price), ..Entry::new(offer.number.into(), ware, None) })
    });
    let bid = |entry: &Entry<'_>, rates: Stock| match entry.ware {
        Ware::Resource(resource) => Some(rates[resource]),
        _ => talk.bids.get(&ItemId(entry.number)).copied(),
    };
    let own = carried(table).into_iter().map(|entry| Entry { price: bid(&entry, talk.rates), ..entry });
    let mut offers: Vec<_> = offers.collect();
    offers.sort_by_key(|entry| matches!(entry.ware, Ware::Item(_)));
    let lists = [("For sale".into(), offers), ("Yours to sell".into(), own.collect())];
    let (list, entry, mut side) = stalls.show(ui, room, &lists)?;
    let (price, button) = (entry.price.unwrap_or(0), cut_bottom(&mut side, ROW, GAP));
    let affordable = matches!(entry.ware, Ware::Resource(_)).then(|| (credits / price.max(1)).min(100));
    let amount = stalls.amount(ui, &mut side, if list == 0 { affordable } else { entry.amount });
    cards::show(ui, side, &entry);
    let (total, verb) = (price.saturating_mul(amount), ["Buy", "Sell"][list]);
    let is_enabled = if list == 0 { total <= credits } else { entry.price.is_some() };
    let is_pressed = ui.card(button, verb, is_enabled, is_enabled).clicked;
    let count = if amount > 1 { format!(" {amount}") } else { String::new() };
    ui.caption(button, &format!("{verb}{count} for {total}"), if is_enabled { TEXT } else { DIM });
    is_pressed.then(|| {
        if list == 0 { Action::Buy(entry.number as u32, amount) } else { Action::Sell(entry.goods(amount)) }
    })
}

pub(super) fn chest(ui: &mut Ui<'_>, room: Rect, table: &Table<'_>, stalls: &mut Stalls) -> Option<Action> {
    let chest = table.dossier.chest.as_ref()?;
    let stored = [stalls::resources(chest.stock), stalls::items(&chest.items)].concat();
    let title = format!("Chest  {} / {} items", chest.items.len(), Chest::ROOM);
    let (list, entry, mut side) =
        stalls.show(ui, room, &[("Your pack".into(), carried(table)), (title, stored)])?;
    let is_pressed = ui.primary(cut_bottom(&mut side, ROW, GAP), ["Store", "Take"][list]);
    let goods = entry.goods(stalls.amount(ui, &mut side, entry.amount));
    cards::show(ui, side, &entry);
    is_pressed.then(|| [Action::Store, Action::Take][list](goods))
}

pub(super) fn give(
    ui: &mut Ui<'_>,
    mut room: Rect,
    table: &Table<'_>,
    stalls: &mut Stalls,
    to: PlayerId,
) -> Option<Action> {
    let (view, dossier) = (table.now.view, table.dossier);
    let (tile, planet) = (Tile::of(view.own.body.feet()), table.outing.planet()?.id());
    let owned = dossier.titles.iter().filter(|title| title.is_owner && title.planet == planet);
    let title = owned.min_by_key(|title| title.tile.steps_to(tile));
    let foot = title.map(|title| (title.tile, cut_bottom(&mut room, ROW, 12.0)));
    let mut goods = stalls::resources(dossier.stock);
    goods.extend((view.purse.credits > 0).then(|| Entry::new(0, Ware::Credits, Some(view.purse.credits))));
    let lists = [("Items".into(), stalls::items(&dossier.items)), ("Resources and credits".into(), goods)];
    let given = stalls.show(ui, room, &lists).and_then(|(_, entry, mut side)| {
        let button = cut_bottom(&mut side, ROW, GAP);
        let goods = entry.goods(stalls.amount(ui, &mut side, entry.amount));
        cards::show(ui, side, &entry);
        ui.button(button, "Give").then_some(Action::Give(to, goods))
    });
    let label = "Make them a co-owner of your nearest land";
    let shared = foot.filter(|&(_, row)| ui.button(row.with_max_x(row.left() + 380.0), label));
    given.or(shared.map(|(tile, _)| Action::Share(tile, to)))
}
