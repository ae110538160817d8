//! Counts a stored world, to show that nothing in it was lost or doubled.

use std::collections::BTreeMap;

use beltfire_game::planets::{Realm, Tuning};
use beltfire_net::Key;
use beltfire_world::planet::PlanetId;
use serde::{Deserialize, Serialize};

use super::{Denial, SHORT_KEY};
use crate::Colonist;
use crate::store::Store;

/// What a stored world holds, and what is wrong with it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub struct Audit {
    /// A sentence each.
    pub faults: Vec<String>,
    pub seed: u64,
    pub citizens: usize,
    pub items: usize,
    pub pieces: usize,
    /// In packs, in chests and on the ground, by name.
    pub resources: BTreeMap<String, u32>,
    /// What all purses add up to.
    pub credits_in_purses: i64,
    /// What the planets have paid, less what they have taken. The rest was earned or spent in the belt and the caverns.
    pub credits_in_books: i64,
    /// How many of a swarm's bots it was held against.
    pub bots_checked: usize,
    /// How many of those had been told of their latest saved change, so that all they have was compared.
    pub bots_up_to_date: usize,
    /// The pieces that they had seen on their land.
    pub pieces_checked: usize,
}

/// A world and its purses, as one commit left them.
pub(crate) struct Books {
    realm: Realm,
    credits: BTreeMap<Key, i64>,
}

impl Books {
    pub(crate) fn read(store: &Store) -> Result<Self, Denial> {
        let none =
            || Denial::Input(format!("{}: it holds no world of planets", store.lock().folder().display()));
        Ok(Self { realm: store.realm(Tuning::default())?.ok_or_else(none)?, credits: store.credits()? })
    }

    pub(crate) fn audit(&self, told: &[Colonist]) -> Audit {
        let counted = self.realm.audit();
        let resources =
            counted.stock.iter().map(|(resource, amount)| (resource.name().to_lowercase(), amount));
        let mut audit = Audit {
            faults: counted.faults,
            seed: self.realm.planet(PlanetId::CAPITAL).seed(),
            citizens: counted.citizens,
            items: counted.items,
            pieces: counted.pieces,
            resources: resources.collect(),
            credits_in_purses: self.credits.values().fold(0, |sum, &credits| sum.saturating_add(credits)),
            credits_in_books: counted.credits,
            bots_checked: told.len(),
            bots_up_to_date: 0,
            pieces_checked: told.iter().map(Colonist::pieces).sum(),
        };
        for bot in told {
            match bot.check(&self.realm, |key| self.credits.get(&key).copied().unwrap_or_default()) {
                Ok(is_up_to_date) => audit.bots_up_to_date += usize::from(is_up_to_date),
                Err(fault) => audit.faults.push(format!("The bot {:.SHORT_KEY$}: {fault}.", bot.key)),
            }
        }
        audit
    }
}
