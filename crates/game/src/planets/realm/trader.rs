//! The trader's prices.
//!
//! Everything is priced from what the trader pays for resources. It asks four times that, and bids a quarter more than
//! that for what is made of them, so credits come only from gathering, hunting and work.

use beltfire_world::planet::PlanetId;

use super::citizen::Citizen;
use super::craft::recipe;
use super::design::{any_category, lucky};
use super::fate::Purpose;
use super::hoard::{Item, Thing};
use super::{Actor, Charter, Realm};
use crate::TICK_RATE;
use crate::planets::carpentry::Condition;
use crate::planets::{
    Category, Character, Cue, DesignId, Dossier, Goods, Offer, Rarity, Refusal, Resource, Stock, Talk,
};

/// What it pays for one of each resource.
pub(super) const RATES: [u32; 6] = [1, 1, 1, 3, 8, 4];
const MARKUP: u32 = 4;
/// The ticks for which the same items are on sale.
const SHELF_LIFE: i64 = 10 * 60 * TICK_RATE;
/// The first so many items are plain, and the rest fine.
const PLAIN: usize = 5;
const WARES: usize = 8;

/// An item on sale, of which there is any number.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ware {
    /// It differs from one shelf to the next, so nobody buys what they did not see.
    number: u32,
    pub(super) design: DesignId,
    price: u32,
}

fn worth(stock: Stock) -> u32 {
    stock.iter().map(|(resource, amount)| RATES[resource as usize] * amount).sum()
}

/// A price goes by the best that a ware could be, so it tells nothing of what it is.
pub(super) fn shelf(charter: &Charter) -> Vec<Ware> {
    let season = (charter.clock / SHELF_LIFE) as u64;
    let ware = |index: usize| {
        let mut draw = charter.fate.draw(Purpose::Shelf, [season, index as u64]);
        let category = match index {
            0 => Category::Medicine,
            1 => Category::Tool,
            2 => Category::Armour,
            3 => Category::ALL[draw.below(4)],
            _ => any_category(&mut draw),
        };
        let (least, best) =
            if index < PLAIN { (Rarity::Common, Rarity::Uncommon) } else { (Rarity::Uncommon, Rarity::Epic) };
        let rarity = lucky(least, if index < PLAIN { 0.3 } else { 0.55 }, &mut draw).min(best);
        let planet = PlanetId::ALL[if index < PLAIN { 0 } else { draw.below(PlanetId::ALL.len()) }];
        Ware {
            number: (Resource::ALL.len() + (season % 1000) as usize * WARES + index) as u32,
            design: charter.fate.find(planet, category, rarity, &mut draw),
            price: MARKUP * worth(recipe(category, Some(best))),
        }
    };
    (0..WARES).map(ware).collect()
}

impl Realm {
    pub(super) fn restock(&mut self) {
        if self.charter.clock % SHELF_LIFE == 0 {
            self.shelf = shelf(&self.charter);
            self.refresh(|citizen| {
                citizen.session.talk.as_ref().is_some_and(|talk| talk.character == Character::Trader)
            });
        }
    }

    /// Adds the prices to a talk.
    pub(super) fn quote(&self, citizen: &Citizen, talk: &mut Talk) {
        for ware in &self.shelf {
            let card = Some(self.card(citizen, ware.design, None));
            talk.offers.push(Offer { number: ware.number, card, resource: None, price: ware.price });
        }
        for (&resource, rate) in Resource::ALL.iter().zip(RATES) {
            let (number, price) = (resource as u32, MARKUP * rate);
            talk.offers.push(Offer { number, card: None, resource: Some(resource), price });
            talk.rates[resource] = rate;
        }
        talk.bids = citizen.pack.items.iter().map(|(&id, item)| (id, self.bid(citizen, item))).collect();
    }

    /// It goes only by what the seller knows.
    fn bid(&self, citizen: &Citizen, item: &Item) -> u32 {
        let insight = self.insight(citizen, item.design);
        let percent = if insight.sees_condition { u32::from(item.percent()) } else { 60 };
        (worth(recipe(item.design.category(), insight.rarity)) * (25 + percent) / 100).max(1)
    }

    pub(super) fn buy(&mut self, actor: &mut Actor<'_>, number: u32, times: u32) -> Result<(), Refusal> {
        let id = actor.citizen;
        self.is_with(actor, Character::Trader)?;
        (times > 0).or_refuse(Refusal::NoAmount)?;
        let what = if let Some(&resource) = Resource::ALL.get(number as usize) {
            self.has_room(id, Goods::Resource(resource, times))?;
            self.charge(actor, MARKUP * RATES[resource as usize] * times)?;
            self.grant(id, resource, times);
            resource.name().to_owned()
        } else {
            let ware = *self.shelf.iter().find(|ware| ware.number == number).ok_or(Refusal::NotOffered)?;
            (times as usize <= Dossier::PACK - self.citizen(id).pack.items.len())
                .or_refuse(Refusal::PackFull)?;
            self.charge(actor, ware.price * times)?;
            for _ in 0..times {
                let item = self.charter.books.make_item(ware.design, Item::NEW);
                self.receive(id, item);
            }
            ware.design.name()
        };
        self.edit(id).tally.has_traded = true;
        self.note(id, Cue::Gained, format!("Bought {times} {what}"));
        Ok(())
    }

    pub(super) fn sell(&mut self, actor: &Actor<'_>, goods: Goods) -> Result<(), Refusal> {
        let id = actor.citizen;
        self.is_with(actor, Character::Trader)?;
        let thing = self.surrender(id, goods)?;
        let price = match thing {
            Thing::Item(_, ref item) => self.bid(self.citizen(id), item),
            Thing::Resource(resource, amount) => RATES[resource as usize] * amount,
        };
        self.note(id, Cue::Lost, format!("Sold {}", thing.name()));
        self.charter.books.destroy(thing);
        self.pay(id, price);
        self.edit(id).tally.has_traded = true;
        Ok(())
    }
}
