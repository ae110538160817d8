//! The quick keys: one for each kind of weapon, and one for medicine.

use beltfire_game::planets::{self, Card, Category, Dossier, ItemId};

use super::SLOTS;
use crate::desk::Desk;
use crate::input::Action;

/// By slot.
pub(crate) const WEAPONS: [Category; 4] =
    [Category::Pistol, Category::Blade, Category::Rifle, Category::Scattergun];

/// The items of a category that are not known to be broken.
pub(crate) fn usable(dossier: &Dossier, category: Category) -> impl Iterator<Item = (ItemId, &Card)> {
    let cards = dossier.items.iter().map(|(&id, card)| (id, card));
    cards.filter(move |(_, card)| card.category == category && card.condition != Some(0))
}

pub(crate) fn wielded(dossier: &Dossier) -> Option<(ItemId, &Card)> {
    let mut cards = dossier.items.iter().map(|(&id, card)| (id, card));
    cards.find(|(_, card)| card.is_equipped && card.category.weapon().is_some())
}

/// A slot's key goes round the weapons of its kind, and the wheel round them all.
pub(super) fn action(dossier: &Dossier, desk: &Desk) -> Option<planets::Action> {
    if desk.pressed(Action::Heal) {
        return usable(dossier, Category::Medicine).next().map(|(id, _)| planets::Action::Use(id));
    }
    let is_turned = desk.pressed(Action::Next) || desk.pressed(Action::Previous);
    let kinds = WEAPONS.into_iter().zip(SLOTS).filter(|&(_, slot)| is_turned || desk.pressed(slot));
    let mut round: Vec<_> = kinds.flat_map(|(kind, _)| usable(dossier, kind)).map(|(id, _)| id).collect();
    if desk.pressed(Action::Previous) {
        round.reverse();
    }
    let held = wielded(dossier).map(|(id, _)| id);
    let next = round.iter().skip_while(|&&id| Some(id) != held).nth(1).or(round.first());
    next.filter(|&&id| Some(id) != held).map(|&id| planets::Action::Equip(id))
}
