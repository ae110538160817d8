//! What has become of a world of planets, and whether anything in it was lost or doubled.

use std::collections::BTreeMap;

use beltfire_assembly::War;
use beltfire_game::planets::{Audit, Destination};
use beltfire_world::planet::PlanetId;
use serde::Serialize;

/// A fault that lasts may be worded anew at each check, so only the first few are kept.
const MAX_FAULTS: usize = 20;

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Colony {
    /// How many times everything was counted.
    pub(crate) checks: u32,
    /// What any of those found.
    pub(crate) faults: Vec<String>,
    pub(crate) citizens: usize,
    pub(crate) items: usize,
    pub(crate) pieces: usize,
    pub(crate) resources: BTreeMap<String, u32>,
    pub(crate) credits_in_purses: u64,
    pub(crate) credits_in_books: i64,
    /// These three are of all who have played, together.
    pub(crate) quests_done: u64,
    pub(crate) blueprints: usize,
    pub(crate) sites: usize,
    /// How many players are on each planet.
    pub(crate) players: BTreeMap<&'static str, usize>,
    /// Whether anyone has been where credits are earned outside the books.
    #[serde(skip)]
    has_flown: bool,
}

impl Colony {
    /// Counts everything afresh.
    pub(crate) fn check(&mut self, war: &War) {
        let Some(server) = war.centres.first().and_then(|&host| war.simulation.node(host).as_server()) else {
            return;
        };
        let Some(realm) = server.realm() else { return };
        self.players = PlanetId::ALL.into_iter().map(|planet| (planet.name(), 0)).collect();
        for guest in server.guests() {
            match PlanetId::ALL.into_iter().find(|&planet| Destination::Planet(planet).zone() == guest.zone) {
                Some(planet) => *self.players.entry(planet.name()).or_default() += 1,
                None => self.has_flown = true,
            }
        }
        self.enter(realm.audit(), server.credits());

        let citizen = |&host| realm.find(*war.simulation.contact(host).key.as_bytes());
        (self.quests_done, self.blueprints, self.sites) = Default::default();
        for dossier in war.players.iter().filter_map(citizen).map(|citizen| realm.dossier(citizen)) {
            self.quests_done += u64::from(dossier.quests_done);
            self.blueprints += dossier.blueprints.len();
            self.sites += dossier.titles.iter().filter(|title| title.is_owner).count();
        }
    }

    fn enter(&mut self, audit: Audit, in_purses: u64) {
        let Audit { faults, credits, citizens, items, pieces, stock, .. } = audit;
        let is_balanced = self.has_flown || u64::try_from(credits) == Ok(in_purses);
        let imbalance =
            (!is_balanced).then(|| format!("Purses hold {in_purses} credits, and the books say {credits}."));
        for fault in faults.into_iter().chain(imbalance) {
            if self.faults.len() < MAX_FAULTS && !self.faults.contains(&fault) {
                self.faults.push(fault);
            }
        }
        self.checks += 1;
        (self.citizens, self.items, self.pieces) = (citizens, items, pieces);
        (self.credits_in_purses, self.credits_in_books) = (in_purses, credits);
        self.resources =
            stock.iter().map(|(resource, amount)| (resource.name().to_lowercase(), amount)).collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_at_any_check_stays_in_the_results() {
        let (mut colony, mut audit) = (Colony::default(), Audit::default());
        audit.credits = 40;
        colony.enter(audit.clone(), 40);
        assert!(colony.faults.is_empty());
        colony.enter(audit.clone(), 41);
        audit.faults.push("An item is in two places.".to_owned());
        (0..2).for_each(|_| colony.enter(audit.clone(), 40));
        audit.faults.clear();
        colony.enter(audit, 40);
        assert_eq!(
            colony.faults,
            ["Purses hold 41 credits, and the books say 40.", "An item is in two places."]
        );
    }
}
