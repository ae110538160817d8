//! The count of all that has been made and destroyed, and the check of it against what exists.
//!
//! A transfer never touches the books, so one that loses or doubles something shows in an audit.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Realm;
use super::hoard::{Item, Thing};
use crate::planets::{DesignId, ItemId, Resource, Stock, cost_of};

/// What a realm holds, against what its books say that it should.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// What is wrong, a sentence each: an item that is in two places or none, or resources that do not add up.
    pub faults: Vec<String>,
    /// The credits that it has put into purses, less those that it has taken. With no pay from the belt, all purses add
    /// up to this.
    pub credits: i64,
    /// How many citizens there are.
    pub citizens: usize,
    /// How many items.
    pub items: usize,
    /// How many pieces of buildings.
    pub pieces: usize,
    /// The resources in packs, in chests and on the ground.
    pub stock: Stock,
}

/// The sums wrap, which keeps them comparable whatever a store held.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Books {
    /// It is also the newest item's id.
    items_made: u64,
    items_destroyed: u64,
    /// Of the items that should exist. It shows one that has taken another's place.
    sum_of_ids: u64,
    /// What should exist of each, counting what is built into pieces.
    resources: [u64; 6],
    /// Rewards, prizes and sales, less purchases.
    credits_issued: i64,
    /// What has gone into purses, less what has come out. The rest of what was issued is owed.
    credits_in_purses: i64,
}

impl Books {
    pub(super) fn make_item(&mut self, design: DesignId, condition: u32) -> Thing {
        self.items_made = self.items_made.wrapping_add(1);
        self.sum_of_ids = self.sum_of_ids.wrapping_add(self.items_made);
        Thing::Item(ItemId(self.items_made), Item { design, condition, is_handled: false, is_patched: false })
    }

    pub(super) fn make(&mut self, resource: Resource, amount: u32) -> Thing {
        let total = &mut self.resources[resource as usize];
        *total = total.wrapping_add(amount.into());
        Thing::Resource(resource, amount)
    }

    pub(super) fn destroy(&mut self, thing: Thing) {
        match thing {
            Thing::Item(id, _) => {
                self.items_destroyed = self.items_destroyed.wrapping_add(1);
                self.sum_of_ids = self.sum_of_ids.wrapping_sub(id.0);
            }
            Thing::Resource(resource, amount) => {
                let total = &mut self.resources[resource as usize];
                *total = total.wrapping_sub(amount.into());
            }
        }
    }

    pub(super) fn issue(&mut self, credits: i64) {
        self.credits_issued = self.credits_issued.wrapping_add(credits);
    }

    pub(super) fn disburse(&mut self, credits: i64) {
        self.credits_in_purses = self.credits_in_purses.wrapping_add(credits);
    }
}

impl Realm {
    /// Counts everything.
    pub fn audit(&self) -> Audit {
        let books = &self.charter.books;
        let mut audit =
            Audit { credits: books.credits_in_purses, citizens: self.citizens.len(), ..Audit::default() };
        let (mut ids, mut loose) = (Vec::new(), [0u64; 6]);
        let packs = self.citizens.iter().flat_map(|citizen| [&citizen.pack, &citizen.mail]);
        for hoard in packs.chain(self.plots.values().flat_map(|plot| plot.chests.values())) {
            ids.extend(hoard.items.keys());
            hoard.stock.iter().for_each(|(resource, amount)| loose[resource as usize] += u64::from(amount));
        }
        for litter in self.litter.values() {
            match litter.thing {
                Thing::Item(id, _) => ids.push(id),
                Thing::Resource(resource, amount) => loose[resource as usize] += u64::from(amount),
            }
        }
        let mut found = loose;
        for piece in self.buildings.iter().flat_map(|all| all.values()).flat_map(|building| building.values())
        {
            audit.pieces += 1;
            cost_of(piece.kind)
                .iter()
                .for_each(|(resource, amount)| found[resource as usize] += u64::from(amount));
        }
        audit.items = ids.len();
        audit.faults = books.faults_of(&ids);
        for &resource in Resource::ALL {
            let (found, booked) = (found[resource as usize], books.resources[resource as usize]);
            audit.stock[resource] = loose[resource as usize].try_into().unwrap_or(u32::MAX);
            if found != booked {
                audit.faults.push(format!("There is {found} {}, and should be {booked}.", resource.name()));
            }
        }
        let owed: i64 = self.citizens.iter().map(|citizen| i64::from(citizen.owed)).sum();
        let booked = books.credits_issued.wrapping_sub(books.credits_in_purses);
        if owed != booked {
            audit.faults.push(format!("{owed} credits are owed, and {booked} should be."));
        }
        audit
    }
}

impl Books {
    fn faults_of(&self, ids: &[ItemId]) -> Vec<String> {
        let (mut faults, mut seen) = (Vec::new(), BTreeSet::new());
        for &ItemId(id) in ids {
            if !seen.insert(id) {
                faults.push(format!("Item {id} is in two places."));
            } else if id > self.items_made {
                faults.push(format!("Item {id} was never made."));
            }
        }
        let booked = self.items_made.wrapping_sub(self.items_destroyed);
        if seen.len() as u64 != booked {
            faults.push(format!("There are {} items, and should be {booked}.", seen.len()));
        } else if seen.into_iter().fold(0, u64::wrapping_add) != self.sum_of_ids {
            faults.push("An item is missing, and one that was destroyed is back.".into());
        }
        faults
    }
}
