//! The hangar: the classes and the weapons side by side, each compared with the one that is chosen.

use beltfire_game::{Class, Outfit, Rules, Weapon};
use egui::{Align2, Color32, Pos2, Rect, Vec2, vec2};

use super::Table;
use super::upgrades::Plan;
use crate::desk::Orders;
use crate::hud::icons;
use crate::hud::pen::{DIM, FOE, FRIEND, NOTE, Pen, TEXT};
use crate::ui::{Ui, columns, cut_bottom, cut_left, cut_right, cut_top, rows};

/// A figure's name, its value, and its unit. More is always better.
type Figures = [(&'static str, f32, &'static str); 4];

/// What there is a row of cards for.
trait Fitting: Copy + PartialEq + 'static {
    const TITLE: &str;
    const ALL: &[Self];
    fn words(self) -> [&'static str; 2];
    fn figures(self, rules: &Rules) -> Figures;
    fn picture(self, pen: &Pen, at: Pos2, radius: f32, colour: Color32);
}

impl Fitting for Class {
    const TITLE: &str = "Ship";
    const ALL: &[Self] = Class::ALL;

    fn words(self) -> [&'static str; 2] {
        [self.name(), self.blurb()]
    }

    fn figures(self, rules: &Rules) -> Figures {
        let hull = self.hull();
        [
            ("Health", 100.0 * hull.health, ""),
            ("Energy", 100.0 * hull.energy, ""),
            ("Speed", rules.cruise_speed * hull.speed, " m/s"),
            ("Turn", rules.turn_rate * hull.turn, "°/s"),
        ]
    }

    fn picture(self, pen: &Pen, at: Pos2, radius: f32, colour: Color32) {
        icons::class(pen, at, radius, self, colour);
    }
}

impl Fitting for Weapon {
    const TITLE: &str = "Weapon";
    const ALL: &[Self] = Weapon::BELT;

    fn words(self) -> [&'static str; 2] {
        [self.name(), self.blurb()]
    }

    fn figures(self, rules: &Rules) -> Figures {
        let gun = self.gun(rules);
        [
            ("Damage", gun.damage, ""),
            ("Rate", gun.rate, "/s"),
            ("Range", gun.range, " m"),
            ("Shot", gun.speed, " m/s"),
        ]
    }

    fn picture(self, pen: &Pen, at: Pos2, radius: f32, colour: Color32) {
        icons::weapon(pen, at, radius, self, colour);
    }
}

pub(super) fn show(ui: &mut Ui<'_>, mut room: Rect, table: &Table<'_>, plan: &mut Plan, orders: &mut Orders) {
    let (before, rules) = (table.desk.preferences.outfit, table.now.rules);
    let mut outfit = before;
    let width = (room.width() * 0.28).max(216.0);
    let side = cut_right(&mut room, width, 20.0);
    let (note, height) = (cut_bottom(&mut room, 16.0, 8.0), (room.height() - 10.0) / 2.0);
    shelf(ui, cut_top(&mut room, height, 10.0), &mut outfit.class, rules);
    shelf(ui, room, &mut outfit.weapon, rules);
    plan.show(ui, side, &mut outfit.spread, &table.now);
    let (words, colour) = readiness(before, table);
    ui.line_in(note, words, 13.0, colour);
    if outfit != before {
        orders.outfit = Some(outfit);
    }
}

fn readiness(chosen: Outfit, table: &Table<'_>) -> (&'static str, Color32) {
    match table.now.view.own.outfit == chosen {
        true => ("This is what you fly.", FRIEND),
        false => ("You get this with your next ship, or in a lull at a point that you hold.", NOTE),
    }
}

fn shelf<T: Fitting>(ui: &mut Ui<'_>, mut room: Rect, chosen: &mut T, rules: &Rules) {
    ui.label(cut_top(&mut room, 14.0, 5.0).left_center(), Align2::LEFT_CENTER, T::TITLE, 11.0, DIM);
    for (&item, card) in T::ALL.iter().zip(columns(room, T::ALL.len(), 8.0)) {
        let ([name, blurb], is_chosen) = (item.words(), item == *chosen);
        let response = ui.card(card, name, is_chosen, true);
        let is_roomy = card.height() > 215.0;
        let mut inside = card.shrink(if is_roomy { 14.0 } else { 8.0 });
        let (side, colour) = (if is_roomy { 62.0 } else { 22.0 }, if is_chosen { NOTE } else { TEXT });
        let mut head = cut_top(&mut inside, side, side / 7.0);
        item.picture(ui, cut_left(&mut head, side, 12.0).center(), side / 2.0, colour);
        ui.heading(head.left_center(), Align2::LEFT_CENTER, name, if is_roomy { 20.0 } else { 16.0 }, colour);
        let pitch = if is_roomy { 23.0 } else { 16.0 };
        for (index, row) in rows(cut_bottom(&mut inside, 4.0 * pitch, 0.0), pitch, 0.0).take(4).enumerate() {
            let value = |item: &T| item.figures(rules)[index].1;
            let best = T::ALL.iter().map(value).fold(f32::MIN_POSITIVE, f32::max);
            figure(ui, row, item.figures(rules)[index], [value(&item) / best, value(chosen) / best]);
        }
        ui.paragraph(inside, blurb, if is_roomy { 13.0 } else { 10.5 }, DIM);
        if response.clicked {
            *chosen = item;
        }
    }
}

/// A bar that shows in green what would be gained, and in thin red what would be lost.
fn figure(pen: &Pen, row: Rect, (name, value, unit): (&str, f32, &str), [share, present]: [f32; 2]) {
    let (line, size) = (row.with_max_y(row.bottom() - 4.0), if row.height() > 20.0 { 12.0 } else { 11.0 });
    pen.text(line.left_center(), Align2::LEFT_CENTER, name, size, DIM);
    let digits = usize::from(value < 20.0 && value.fract() > 0.05);
    pen.text(line.right_center(), Align2::RIGHT_CENTER, &format!("{value:.digits$}{unit}"), size, TEXT);
    let bar = Rect::from_min_size(row.left_bottom() - Vec2::Y * 4.0, vec2(row.width(), 3.0));
    pen.bar(bar, share, TEXT.gamma_multiply(0.8));
    let [from, to] = [share.min(present), share.max(present)].map(|share| bar.left() + bar.width() * share);
    let (inset, colour) = if share > present { (0.0, FRIEND) } else { (1.0, FOE) };
    pen.rect_filled(bar.with_min_x(from).with_max_x(to).shrink2(Vec2::Y * inset), 0.0, colour);
}
