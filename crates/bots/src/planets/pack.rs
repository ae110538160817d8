//! What a colonist does with the things that it carries.

use beltfire_game::planets::{Action, Card, Category, Cue, Dossier, Goods, ItemId, Refusal, Resource};

use super::Scene;

/// It gathers no more of a resource than this.
pub(super) const PLENTY: u32 = 400;

/// Items of one such kind take each other's place.
fn kind(card: &Card) -> Category {
    if card.category.weapon().is_some() { Category::Pistol } else { card.category }
}

/// By what it knows. It would rather shoot than stab.
fn merit(card: &Card) -> (bool, bool, u8, bool) {
    let rarity = card.rarity.map_or(0, |rarity| rarity as u8);
    (card.condition != Some(0), card.category != Category::Blade, rarity, card.is_equipped)
}

/// Items that it has no use for.
pub(super) fn spares(dossier: &Dossier) -> impl Iterator<Item = (ItemId, &Card)> {
    let medicines = dossier.items.values().filter(|card| card.category == Category::Medicine).count();
    let is_spare =
        move |card: &Card| !card.is_equipped && (card.category != Category::Medicine || medicines > 3);
    dossier.items.iter().map(|(&id, card)| (id, card)).filter(move |(_, card)| is_spare(card))
}

/// What it would sell, give or store: an item, or half of a large heap.
pub(super) fn surplus(dossier: &Dossier) -> Option<Goods> {
    let is_for_building = |resource| matches!(resource, Resource::Timber | Resource::Stone | Resource::Fibre);
    let mut heaps =
        dossier.stock.iter().filter(|&(it, amount)| amount > if is_for_building(it) { 120 } else { 20 });
    let heap = heaps.next().map(|(resource, amount)| Goods::Resource(resource, amount / 2));
    spares(dossier).next().map(|(id, _)| Goods::Item(id)).or(heap)
}

/// Something that it can make and has none of, a ship part first, or if it `must` then anything.
pub(super) fn craft(dossier: &Dossier, must: bool) -> Option<Action> {
    let has =
        |card: &Card| dossier.items.values().any(|it| kind(it) == kind(card) && it.condition != Some(0));
    let possible = dossier.blueprints.values().filter(|it| dossier.stock.lacks(it.cost).is_none());
    let wanted = possible.map(|it| &it.card).filter(|card| must || !has(card));
    let best = wanted.max_by_key(|card| (card.category.is_ship_part(), !has(card)))?;
    (dossier.items.len() < Dossier::PACK).then_some(Action::Craft(best.design))
}

/// What needs doing at once, wherever it is.
pub(super) fn chore(Scene { view, dossier, .. }: Scene<'_>) -> Option<Action> {
    let find =
        |is_it: &dyn Fn(&Card) -> bool| dossier.items.iter().find(|(_, card)| is_it(card)).map(|(&id, _)| id);
    // Where conditions are hidden, only a refusal tells that an item is broken. Nothing else tells that it is patched.
    let was_refused = |refusal| dossier.notes.values().any(|note| note.cue == Cue::Refused(refusal));
    let is_best = |card: &Card| {
        let mut rivals = dossier.items.values().filter(|it| kind(it) == kind(card));
        let is_fit = card.condition.map_or(!was_refused(Refusal::Broken), |condition| condition > 0);
        !card.is_equipped
            && card.category != Category::Medicine
            && is_fit
            && rivals.all(|it| merit(it) <= merit(card))
    };
    let is_worth_mending = |card: &Card| {
        let cost = dossier.blueprints.get(&card.design).map(|blueprint| blueprint.cost);
        card.is_equipped
            && card.condition.is_some_and(|it| it < 25)
            && cost.is_some_and(|it| dossier.stock.lacks(it).is_none())
    };
    // Three newcomers in four take their medicine apart for a first blueprint. The fourth learns its pistol.
    let is_hasty =
        dossier.blueprints.is_empty() && dossier.quests_done > 2 && !dossier.citizen.0.is_multiple_of(4);
    let is_new = |card: &Card| {
        let is_legible = card.condition.is_some_and(|it| it >= 70)
            && dossier.blueprints.len() < 40
            && !was_refused(Refusal::Patched);
        let is_spared =
            card.category != Category::Medicine && !card.is_equipped && !dossier.blueprints.is_empty();
        !dossier.blueprints.contains_key(&card.design)
            && (is_legible && is_spared || is_hasty && card.category == Category::Medicine)
    };
    let dose = find(&|card| view.own.health < 45.0 && card.category == Category::Medicine);
    let junk = spares(dossier).next().filter(|_| dossier.items.len() >= Dossier::PACK - 2);
    dose.map(Action::Use)
        .or_else(|| find(&is_best).map(Action::Equip))
        .or_else(|| find(&is_worth_mending).map(Action::Repair))
        .or_else(|| find(&is_new).map(Action::Examine))
        .or_else(|| junk.map(|(id, _)| Action::Drop(Goods::Item(id))))
}
