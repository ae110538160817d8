//! What a player knows of a thing, and what it does not.

use beltfire_game::planets::{Card, Category, Resource};
use egui::{Align2, Color32, Pos2, Rect, Vec2};

use super::stalls::{Entry, Ware};
use crate::hud::emblems;
use crate::hud::pen::{DIM, ENERGY, FOE, FRIEND, NOTE, TEXT};
use crate::hud::planet::pictures;
use crate::ui::{Ui, cut_left, cut_top};

const LINE: f32 = 20.0;

/// Gives the colour of its name.
pub(super) fn picture(ui: &Ui<'_>, at: Pos2, radius: f32, ware: Ware<'_>) -> Color32 {
    match ware {
        Ware::Item(card) => pictures::category(ui, at, radius, card.category, pictures::tint(card)),
        Ware::Resource(resource) => pictures::resource(ui, at, radius * 0.9, resource),
        Ware::Credits => emblems::coin(ui, at, radius * 0.8),
    }
    if let Ware::Item(card) = ware { pictures::tint(card) } else { TEXT }
}

/// As much as fits.
pub(super) fn show(ui: &Ui<'_>, mut room: Rect, entry: &Entry<'_>) {
    let height = ui.paragraph_height(entry.name(), 16.0, room.width() - 54.0).min(46.0) + 20.0;
    let mut head = cut_top(&mut room, height, 8.0);
    let colour = picture(ui, cut_left(&mut head, 44.0, 10.0).center(), 19.0, entry.ware);
    head.min.y += ui.paragraph(head, entry.name(), 16.0, colour);
    let (kind, about) = match entry.ware {
        Ware::Item(card) => {
            let rarity = card.rarity.map_or("Rarity unknown", |rarity| rarity.name());
            stats(ui, &mut room, card, entry.is_design);
            (format!("{} · {rarity}", card.category.name()), use_of(card.category))
        }
        Ware::Resource(resource) => ("Resource".into(), source_of(resource)),
        Ware::Credits => ("Money".into(), "Good on every planet, and in the belt."),
    };
    ui.line_in(head, &kind, 12.0, DIM);
    ui.paragraph(room.translate(Vec2::Y * 4.0), about, 13.0, DIM);
}

fn stats(ui: &Ui<'_>, room: &mut Rect, card: &Card, is_design: bool) {
    let condition = card.condition.map_or(("?".into(), DIM), |percent| match percent {
        0 => ("Broken".into(), FOE),
        _ => (format!("{percent}%"), if percent < 30 { NOTE } else { FRIEND }),
    });
    let known = card.stats.iter().map(|&(stat, value)| (stat.name(), (stat.show(value), TEXT)));
    let unknown = card.has_unknowns.then(|| ("Unknown stats", ("? ? ?".into(), NOTE)));
    let mastery = (card.mastery > 0).then(|| ("Improved by use", (format!("+{}%", card.mastery), ENERGY)));
    for (name, (value, colour)) in
        known.chain(unknown).chain(mastery).chain((!is_design).then_some(("Condition", condition)))
    {
        if room.height() >= LINE {
            let row = cut_top(room, LINE, 0.0);
            ui.line_in(row, name, 14.0, DIM);
            ui.text(row.right_center(), Align2::RIGHT_CENTER, &value, 14.0, colour);
        }
    }
}

fn use_of(category: Category) -> &'static str {
    match (category, category.weapon()) {
        (_, Some(weapon)) => weapon.blurb(),
        (Category::Tool, _) => "Equip it to gather more.",
        (Category::Armour, _) => "Equip it to take less damage.",
        (Category::Medicine, _) => "It heals you, and is used up.",
        _ => "Fit it to your ship. It works in the belt.",
    }
}

fn source_of(resource: Resource) -> &'static str {
    match resource {
        Resource::Timber => "Gathered from trees.",
        Resource::Stone => "Gathered from rocks.",
        Resource::Fibre => "Gathered from bushes.",
        Resource::Hide => "Dropped by creatures.",
        _ => "Mined from deposits.",
    }
}
