//! Things, and the packs and chests that hold them.
//!
//! An [`Item`] cannot be cloned: it is made by the [books](super::books), moved from place to place, and given back to them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::planets::carpentry::Condition;
use crate::planets::{DesignId, Goods, ItemId, Refusal, Resource, Stock};

/// The most of one resource in a pack or a chest.
pub(super) const HEAP: u32 = 9999;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Item {
    pub(super) design: DesignId,
    /// From 0, broken, to [`Self::NEW`].
    pub(super) condition: u32,
    /// Whether anyone has held it. Only the first learns by that, so passing it to and fro teaches nothing.
    pub(super) is_handled: bool,
    /// Whether it has been repaired, which spoils it for examining. Otherwise nothing would be worth learning by use.
    pub(super) is_patched: bool,
}

impl Item {
    pub(super) const NEW: u32 = 1_000_000;

    /// Rounded up, so that only a broken one has 0.
    pub(super) fn percent(&self) -> u8 {
        self.condition.div_ceil(Self::NEW / 100) as u8
    }
}

/// Something on its way, or on the ground.
#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Thing {
    Item(ItemId, Item),
    Resource(Resource, u32),
}

impl Thing {
    pub(super) fn goods(&self) -> Goods {
        match *self {
            Self::Item(id, _) => Goods::Item(id),
            Self::Resource(resource, amount) => Goods::Resource(resource, amount),
        }
    }

    pub(super) fn name(&self) -> String {
        match self {
            Self::Item(_, item) => item.design.name(),
            Self::Resource(resource, amount) => format!("{amount} {}", resource.name()),
        }
    }
}

/// What is in a pack or a chest.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Hoard {
    pub(super) stock: Stock,
    pub(super) items: BTreeMap<ItemId, Item>,
}

impl Hoard {
    /// Whether some goods are here to be taken.
    pub(super) fn holds(&self, goods: Goods) -> Result<(), Refusal> {
        match goods {
            Goods::Item(id) => self.items.contains_key(&id).or_refuse(Refusal::NotCarried),
            Goods::Resource(_, 0) => Err(Refusal::NoAmount),
            Goods::Resource(resource, amount) => self.affords(Stock::of(&[(resource, amount)])),
            Goods::Credits(_) => Err(Refusal::OnlyGiven),
        }
    }

    pub(super) fn affords(&self, cost: Stock) -> Result<(), Refusal> {
        self.stock.lacks(cost).map_or(Ok(()), |(resource, more)| Err(Refusal::Short(resource, more)))
    }

    /// How much more of a resource fits.
    pub(super) fn room(&self, resource: Resource) -> u32 {
        HEAP.saturating_sub(self.stock[resource])
    }

    /// Whether some goods fit, where there is room for so many items.
    pub(super) fn fits(&self, goods: Goods, most_items: usize) -> bool {
        match goods {
            Goods::Resource(resource, amount) => amount <= self.room(resource),
            _ => self.items.len() < most_items,
        }
    }

    pub(super) fn take(&mut self, goods: Goods) -> Result<Thing, Refusal> {
        self.holds(goods)?;
        match goods {
            Goods::Item(id) => self.items.remove(&id).map(|item| Thing::Item(id, item)).ok_or(Refusal::Gone),
            Goods::Resource(resource, amount) => {
                self.stock[resource] -= amount;
                Ok(Thing::Resource(resource, amount))
            }
            Goods::Credits(_) => Err(Refusal::OnlyGiven),
        }
    }

    /// The caller has seen that it [fits](Self::fits).
    pub(super) fn put(&mut self, thing: Thing) {
        match thing {
            Thing::Item(id, item) => drop(self.items.insert(id, item)),
            Thing::Resource(resource, amount) => self.stock[resource] += amount,
        }
    }

    pub(super) fn into_things(self) -> impl Iterator<Item = Thing> {
        let resources = self.stock.iter().map(|(resource, amount)| Thing::Resource(resource, amount));
        resources.chain(self.items.into_iter().map(|(id, item)| Thing::Item(id, item)))
    }

    /// Whether a stored one is within the bounds.
    pub(super) fn is_valid(&self, most_items: usize) -> bool {
        self.items.len() <= most_items
            && self.stock.iter().all(|(_, amount)| amount <= HEAP)
            && self.items.values().all(|item| item.condition <= Item::NEW)
    }
}

/// Such as "4 Timber, 3 Ore".
pub(super) fn list(stock: Stock) -> String {
    let parts: Vec<_> =
        stock.iter().map(|(resource, amount)| format!("{amount} {}", resource.name())).collect();
    parts.join(", ")
}
