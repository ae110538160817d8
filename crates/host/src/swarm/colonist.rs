//! What a swarm's bot has been told of its affairs in a universe, to hold against the server's store.

use std::collections::BTreeSet;

use beltfire_game::View;
use beltfire_game::planets::{DesignId, Dossier, ItemId, QuestId, Realm, Stock};
use beltfire_net::Key;
use beltfire_world::planet::{PieceKind, PlanetId, Spot, Tile};
use serde::{Deserialize, Serialize};

use crate::log::zone_name;
use crate::parse_key;

/// What one bot knew as its swarm ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Colonist {
    /// Its key.
    pub key: String,
    /// Its planet, or `belt` or `caverns`.
    pub place: String,
    /// All that it received since it connected.
    pub received_bytes: u64,
    /// How many pieces of buildings it knew of, whoever's they were.
    pub pieces_known: usize,
    revision: u64,
    credits: u32,
    holdings: Holdings,
    /// Those that it saw on its own sites.
    pieces: Vec<(PlanetId, Tile, Spot, PieceKind)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Holdings {
    stock: Stock,
    items: Vec<(ItemId, DesignId)>,
    blueprints: BTreeSet<DesignId>,
    quests: Vec<QuestId>,
    quests_done: u32,
    sites: BTreeSet<(PlanetId, Tile)>,
}

impl Holdings {
    fn of(dossier: &Dossier) -> Self {
        let owned = dossier.titles.iter().filter(|title| title.is_owner);
        Self {
            stock: dossier.stock,
            items: dossier.items.iter().map(|(&id, card)| (id, card.design)).collect(),
            blueprints: dossier.blueprints.keys().copied().collect(),
            quests: dossier.quests.iter().map(|quest| quest.id).collect(),
            quests_done: dossier.quests_done,
            sites: owned.map(|title| (title.planet, title.tile)).collect(),
        }
    }

    /// Whether it has kept all that a bot never gives up.
    fn follows(&self, earlier: &Self) -> bool {
        self.quests_done >= earlier.quests_done
            && self.blueprints.is_superset(&earlier.blueprints)
            && self.sites.is_superset(&earlier.sites)
    }
}

impl Colonist {
    /// `None` until it has been sent a dossier.
    pub(crate) fn of(key: Key, view: &View, received_bytes: u64) -> Option<Self> {
        let (dossier, buildings) = (view.dossier.as_ref()?, &view.scenery.buildings);
        let holdings = Holdings::of(dossier);
        let here = holdings.sites.iter().filter(|(planet, _)| planet.index() == usize::from(view.zone.0));
        let pieces = here.flat_map(|&(planet, tile)| {
            let pieces = buildings.get(&tile).into_iter().flat_map(|building| building.iter());
            pieces.map(move |(&spot, piece)| (planet, tile, spot, piece.kind))
        });
        Some(Self {
            key: key.to_string(),
            place: zone_name(view.zone),
            received_bytes,
            pieces_known: buildings.values().map(|building| building.len()).sum(),
            revision: dossier.revision,
            credits: view.purse.credits,
            pieces: pieces.collect(),
            holdings,
        })
    }

    /// Holds it against a stored realm, given the credits of each key. Says whether the store is at the very revision that
    /// the bot was told of, and so was compared in full; or else what is missing.
    pub(crate) fn check(&self, realm: &Realm, credits: impl Fn(Key) -> i64) -> Result<bool, String> {
        let key = parse_key(&self.key).map_err(|_| "its key cannot be read".to_owned())?;
        let stored = realm.dossier(realm.find(*key.as_bytes()).ok_or("it is no citizen")?);
        let (holdings, credits, is_same) =
            (Holdings::of(&stored), credits(key), stored.revision == self.revision);
        let stands = |&(planet, tile, spot, kind): &_| {
            let building = realm.buildings(planet).get(&tile);
            building.and_then(|building| building.get(&spot)).is_some_and(|piece| piece.kind == kind)
        };
        let lost = self.pieces.iter().filter(|piece| !stands(piece)).count();
        if stored.revision < self.revision {
            Err(format!("it was told of revision {}, and the store has {}", self.revision, stored.revision))
        } else if (is_same && holdings != self.holdings) || !holdings.follows(&self.holdings) {
            Err(format!("it was told that it has {:?}, and the store says {holdings:?}", self.holdings))
        } else if is_same && credits != i64::from(self.credits) {
            Err(format!("it was told of {} credits, and the store has {credits}", self.credits))
        } else if lost > 0 {
            Err(format!("{lost} of the {} pieces that it saw on its land are missing", self.pieces.len()))
        } else {
            Ok(is_same)
        }
    }

    pub(crate) fn pieces(&self) -> usize {
        self.pieces.len()
    }
}
