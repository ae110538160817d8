//! Making items, mending them, and taking them apart.

use super::Realm;
use super::citizen::Citizen;
use super::hoard::{Item, list};
use super::knowledge::LIBRARY;
use crate::planets::carpentry::Condition;
use crate::planets::{Category, CitizenId, Cue, DesignId, Goods, ItemId, Rarity, Refusal, Resource, Stock};

/// The least condition, in percent, of an item that can be examined.
pub(super) const LEGIBLE: u8 = 70;

/// What an item takes to make. One whose rarity is not known costs what a common one does, lest the cost tell it.
pub(super) fn recipe(category: Category, rarity: Option<Rarity>) -> Stock {
    use Resource::{Crystal, Fibre, Hide, Ore, Stone, Timber};
    let plain: &[_] = match category {
        Category::Pistol => &[(Timber, 6), (Ore, 4)],
        Category::Rifle => &[(Timber, 10), (Ore, 8)],
        Category::Scattergun => &[(Timber, 8), (Ore, 7)],
        Category::Blade => &[(Ore, 5), (Hide, 2)],
        Category::Tool => &[(Timber, 6), (Stone, 6)],
        Category::Armour => &[(Fibre, 8), (Hide, 6)],
        Category::Medicine => &[(Fibre, 6)],
        Category::Cannon => &[(Ore, 12), (Crystal, 3)],
        Category::Plating => &[(Stone, 10), (Ore, 12)],
        Category::Drone => &[(Fibre, 6), (Ore, 6), (Crystal, 4)],
    };
    let (rank, mut cost) = (rarity.map_or(0, |it| it as usize), Stock::default());
    plain.iter().for_each(|&(resource, amount)| cost[resource] = amount * [2, 3, 5, 8, 12][rank] / 2);
    cost[Crystal] += [0, 0, 1, 3, 6][rank];
    cost
}

impl Realm {
    pub(super) fn cost(&self, citizen: &Citizen, design: DesignId) -> Stock {
        recipe(design.category(), self.insight(citizen, design).rarity)
    }

    pub(super) fn craft(&mut self, id: CitizenId, design: DesignId) -> Result<(), Refusal> {
        self.citizen(id).blueprints.contains(&design).or_refuse(Refusal::Undiscovered)?;
        self.has_room(id, Goods::Item(ItemId::default()))?;
        self.consume(id, self.cost(self.citizen(id), design))?;
        let item = self.charter.books.make_item(design, Item::NEW);
        self.receive(id, item);
        let tally = &mut self.edit(id).tally;
        tally.has_crafted = true;
        tally.has_crafted_part |= design.category().is_ship_part();
        self.note(id, Cue::Crafted, format!("Crafted: {}", design.name()));
        Ok(())
    }

    /// It takes a third of what a new one would, however worn it is.
    pub(super) fn repair(&mut self, id: CitizenId, held: ItemId) -> Result<(), Refusal> {
        let item = self.carried(id, held)?;
        (item.percent() < 100).or_refuse(Refusal::Sound)?;
        let (design, mut cost) = (item.design, self.cost(self.citizen(id), item.design));
        cost.iter().for_each(|(resource, amount)| cost[resource] = amount.div_ceil(3));
        self.consume(id, cost)?;
        self.edit(id)
            .pack
            .items
            .entry(held)
            .and_modify(|item| (item.condition, item.is_patched) = (Item::NEW, true));
        self.note(id, Cue::Crafted, format!("Repaired the {} with {}.", design.name(), list(cost)));
        self.handle(id, design);
        Ok(())
    }

    pub(super) fn examine(&mut self, id: CitizenId, held: ItemId) -> Result<(), Refusal> {
        let (item, citizen) = (self.carried(id, held)?, self.citizen(id));
        let design = item.design;
        (!citizen.blueprints.contains(&design)).or_refuse(Refusal::AlreadyKnown)?;
        (!item.is_patched).or_refuse(Refusal::Patched)?;
        (item.percent() >= LEGIBLE).or_refuse(Refusal::TooWorn)?;
        (citizen.blueprints.len() < LIBRARY).or_refuse(Refusal::LibraryFull)?;
        let item = self.surrender(id, Goods::Item(held))?;
        self.charter.books.destroy(item);
        self.teach(id, design, "You took one apart");
        Ok(())
    }
}
