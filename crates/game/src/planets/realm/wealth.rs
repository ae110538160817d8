//! The few ways in which a citizen's pack and purse can change.

use super::hoard::{Item, Thing};
use super::{Actor, Realm};
use crate::planets::carpentry::Condition;
use crate::planets::{CitizenId, Cue, DesignId, Dossier, Goods, ItemId, Refusal, Resource, Stock};

/// The most rewards that wait for room in a pack.
pub(super) const MAIL: usize = 16;

impl Realm {
    pub(super) fn carried(&self, id: CitizenId, item: ItemId) -> Result<&Item, Refusal> {
        self.citizen(id).pack.items.get(&item).ok_or(Refusal::NotCarried)
    }

    pub(super) fn has_room(&self, id: CitizenId, goods: Goods) -> Result<(), Refusal> {
        self.citizen(id).pack.fits(goods, Dossier::PACK).or_refuse(Refusal::PackFull)
    }

    /// Takes something out of a pack.
    pub(super) fn surrender(&mut self, id: CitizenId, goods: Goods) -> Result<Thing, Refusal> {
        self.citizen(id).pack.holds(goods)?;
        if let Goods::Item(item) = goods {
            self.unequip(id, item)?;
        }
        self.edit(id).pack.take(goods)
    }

    /// Puts something in a pack that [has room](Self::has_room).
    pub(super) fn receive(&mut self, id: CitizenId, mut thing: Thing) {
        let fresh = match &mut thing {
            Thing::Item(_, item) => (!std::mem::replace(&mut item.is_handled, true)).then_some(item.design),
            Thing::Resource(..) => None,
        };
        self.edit(id).pack.put(thing);
        fresh.into_iter().for_each(|design| self.handle(id, design));
    }

    /// Uses up resources, all or none.
    pub(super) fn consume(&mut self, id: CitizenId, cost: Stock) -> Result<(), Refusal> {
        self.citizen(id).pack.affords(cost)?;
        for (resource, amount) in cost.iter() {
            let thing = self.surrender(id, Goods::Resource(resource, amount))?;
            self.charter.books.destroy(thing);
        }
        Ok(())
    }

    /// Makes as much of a resource in a pack as fits, and says how much.
    pub(super) fn grant(&mut self, id: CitizenId, resource: Resource, amount: u32) -> u32 {
        let amount = amount.min(self.citizen(id).pack.room(resource));
        let thing = self.charter.books.make(resource, amount);
        self.receive(id, thing);
        amount
    }

    /// Makes a new item for a citizen, who gets it when it has room.
    pub(super) fn award(&mut self, id: CitizenId, design: DesignId) {
        if self.citizen(id).mail.items.len() < MAIL {
            let thing = self.charter.books.make_item(design, Item::NEW);
            if self.has_room(id, thing.goods()).is_err() {
                self.note(id, Cue::Gained, format!("{} is yours once your pack has room.", thing.name()));
            }
            self.edit(id).mail.put(thing);
        }
    }

    /// Issues credits, which reach the purse at the citizen's next action or visit.
    pub(super) fn pay(&mut self, id: CitizenId, credits: u32) {
        let credits = credits.min(u32::MAX - self.citizen(id).owed);
        self.edit_unseen(id).owed += credits;
        self.charter.books.issue(credits.into());
    }

    /// Takes credits out of the world.
    pub(super) fn charge(&mut self, actor: &mut Actor<'_>, credits: u32) -> Result<(), Refusal> {
        self.withdraw(actor, credits)?;
        self.charter.books.issue(-i64::from(credits));
        Ok(())
    }

    pub(super) fn withdraw(&mut self, actor: &mut Actor<'_>, credits: u32) -> Result<(), Refusal> {
        let held = *actor.credits;
        *actor.credits = held.checked_sub(credits).ok_or_else(|| Refusal::TooDear(credits - held))?;
        self.charter.books.disburse(-i64::from(credits));
        self.edit(actor.citizen);
        Ok(())
    }

    /// Hands over the credits and items that are due, as far as they fit.
    pub(super) fn pay_out(&mut self, actor: &mut Actor<'_>) {
        let id = actor.citizen;
        let credits = self.citizen(id).owed.min(u32::MAX - *actor.credits);
        if credits > 0 {
            self.edit(id).owed -= credits;
            *actor.credits += credits;
            self.charter.books.disburse(credits.into());
            self.note(id, Cue::Paid, format!("+{credits} credits"));
        }
        while let Some(&item) = self.citizen(id).mail.items.keys().next()
            && self.has_room(id, Goods::Item(item)).is_ok()
            && let Ok(thing) = self.edit(id).mail.take(Goods::Item(item))
        {
            self.note(id, Cue::Gained, format!("+ {}", thing.name()));
            self.receive(id, thing);
        }
    }
}
