//! Lists of goods side by side, of which one entry is chosen, with its card and what can be done with it at the right.

use std::collections::BTreeMap;

use beltfire_game::planets::{Card, Goods, ItemId, Resource, Stock};
use egui::{Align2, Rect, Vec2, vec2};

use super::{GAP, ROW, cards};
use crate::hud::emblems;
use crate::hud::pen::{DIM, FRIEND, NOTE, TEXT, TRACK};

use crate::ui::{Ui, columns, cut_bottom, cut_left, cut_right, cut_top};

const AMOUNTS: [(&str, u32); 4] = [("1", 1), ("10", 10), ("100", 100), ("All", u32::MAX)];

#[derive(Clone, Copy, Debug)]
pub(super) enum Ware<'a> {
    Item(&'a Card),
    Resource(Resource),
    Credits,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<'a> {
    /// An item's, a design's or an offer's number.
    pub(super) number: u64,
    pub(super) ware: Ware<'a>,
    /// How many there are, unless it is one item.
    pub(super) amount: Option<u32>,
    /// In credits, for one.
    pub(super) price: Option<u32>,
    /// A word in green at its right.
    pub(super) tag: &'static str,
    /// Whether it is a blueprint, which has no condition.
    pub(super) is_design: bool,
}

impl<'a> Entry<'a> {
    pub(super) fn new(number: u64, ware: Ware<'a>, amount: Option<u32>) -> Self {
        let is_equipped = matches!(ware, Ware::Item(card) if card.is_equipped);
        Self {
            number,
            ware,
            amount,
            price: None,
            is_design: false,
            tag: if is_equipped { "In use" } else { "" },
        }
    }

    pub(super) fn name(&self) -> &'a str {
        match self.ware {
            Ware::Item(card) => &card.name,
            Ware::Resource(resource) => resource.name(),
            Ware::Credits => "Credits",
        }
    }

    pub(super) fn goods(&self, amount: u32) -> Goods {
        match self.ware {
            Ware::Item(_) => Goods::Item(ItemId(self.number)),
            Ware::Resource(resource) => Goods::Resource(resource, amount),
            Ware::Credits => Goods::Credits(amount),
        }
    }
}

/// By category, with what is in use first within each.
pub(super) fn items(cards: &BTreeMap<ItemId, Card>) -> Vec<Entry<'_>> {
    let mut cards = Vec::from_iter(cards);
    cards.sort_by_key(|(_, card)| card.category);
    cards.into_iter().map(|(id, card)| Entry::new(id.0, Ware::Item(card), None)).collect()
}

pub(super) fn resources<'a>(stock: Stock) -> Vec<Entry<'a>> {
    stock.iter().map(|(resource, amount)| Entry::new(0, Ware::Resource(resource), Some(amount))).collect()
}

#[derive(Default)]
pub(super) struct Stalls {
    first: [usize; 2],
    /// The list, the number and the name. When it goes nothing takes its place, so a second click does no harm.
    chosen: Option<(usize, u64, String)>,
    /// A place in [`AMOUNTS`].
    amount: usize,
}

impl Stalls {
    /// Gives the chosen entry with its list's place, and the room beside the lists.
    pub(super) fn show<'a>(
        &mut self,
        ui: &mut Ui<'_>,
        mut room: Rect,
        lists: &[(String, Vec<Entry<'a>>)],
    ) -> Option<(usize, Entry<'a>, Rect)> {
        let width = (room.width() * 0.33).max(250.0);
        let side = cut_right(&mut room, width, 16.0);
        let all =
            || lists.iter().enumerate().flat_map(|(list, it)| it.1.iter().map(move |&entry| (list, entry)));
        let key = |(list, entry): (usize, Entry<'_>)| (list, entry.number, entry.name().to_owned());
        self.chosen = self.chosen.take().or_else(|| all().next().map(key));
        for (list, ((title, entries), mut column)) in
            lists.iter().zip(columns(room, lists.len(), 12.0)).enumerate()
        {
            ui.label(cut_top(&mut column, 16.0, GAP).left_center(), Align2::LEFT_CENTER, title, 12.0, DIM);
            if entries.is_empty() {
                ui.line_in(cut_top(&mut column, ROW, 0.0), "Nothing yet", 14.0, DIM.gamma_multiply(0.6));
            }
            ui.list(column, 34.0, entries.len(), &mut self.first[list], |ui, index, row| {
                let this = Some(key((list, entries[index])));
                let response = ui.card(row, entries[index].name(), self.chosen == this, true);
                if response.clicked {
                    self.chosen = this;
                }
                line(ui, row, &entries[index]);
            });
        }
        ui.plate(side, TRACK.gamma_multiply(0.5), (1.0, DIM.gamma_multiply(0.2)));
        let chosen = all().find(|&it| Some(key(it)) == self.chosen);
        if chosen.is_none() && all().next().is_some() {
            ui.text(side.center(), Align2::CENTER_CENTER, "Choose something", 14.0, DIM);
        }
        chosen.map(|(list, entry)| (list, entry, side.shrink(14.0)))
    }

    /// Takes a row off the bottom for how many of an entry are meant, unless it is one item.
    pub(super) fn amount(&mut self, ui: &mut Ui<'_>, side: &mut Rect, most: Option<u32>) -> u32 {
        let Some(most) = most else { return 1 };
        for (index, place) in columns(cut_bottom(side, 30.0, GAP), AMOUNTS.len(), 4.0).enumerate() {
            if ui.card(place, AMOUNTS[index].0, index == self.amount, true).clicked {
                self.amount = index;
            }
            ui.caption(place, AMOUNTS[index].0, TEXT);
        }
        AMOUNTS[self.amount].1.min(most).max(1)
    }
}

fn line(ui: &Ui<'_>, row: Rect, entry: &Entry<'_>) {
    let mut room = row.shrink2(vec2(10.0, 0.0));
    let colour = cards::picture(ui, cut_left(&mut room, 22.0, 8.0).center(), 10.0, entry.ware);
    let mut figure = |words: &str, size: f32, colour| {
        let written = ui.text(room.right_center(), Align2::RIGHT_CENTER, words, size, colour);
        room.max.x = written.left() - 6.0;
        written
    };
    if let Some(price) = entry.price {
        let written = figure(&format!("{price}    "), 13.0, NOTE);
        emblems::coin(ui, written.right_center() - Vec2::X * 5.0, 4.5);
    }
    entry.amount.into_iter().for_each(|amount| _ = figure(&format!("×{amount}"), 13.0, TEXT));
    if !entry.tag.is_empty() {
        figure(entry.tag, 11.0, FRIEND);
    }
    ui.line_in(room, entry.name(), 14.0, colour);
}
