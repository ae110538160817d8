//! All that lasts on the planets: who has, knows and owns what.
//!
//! A change takes effect in memory at once. [`Realm::records`] gives all that has changed, which a host saves in one
//! transaction, and players are told only after that. So a crash goes back to a whole state that nobody knew was passed.

mod act;
mod books;
mod chests;
mod citizen;
mod construct;
mod craft;
mod design;
mod fate;
mod gather;
mod gear;
mod hoard;
mod honours;
mod jobs;
mod knowledge;
mod land;
mod litter;
mod logbook;
mod lookup;
mod names;
mod offers;
mod opening;
mod patrons;
mod records;
mod report;
mod ruins;
mod settle;
mod talk;
mod trader;
mod wealth;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use beltfire_world::Draw;
use beltfire_world::planet::{Buildings, Planet, PlanetId, Tile};
pub use books::Audit;
use glam::Vec3;
pub use records::{LoadError, Record, RecordKind};

use self::books::Books;
use self::citizen::Citizen;
use self::fate::{Fate, Purpose};
use super::{CitizenId, Look, LootId, Parcel, Tuning};
use crate::{PlayerId, Weapon};

/// A tile of a planet.
type Address = (PlanetId, Tile);

/// Where a citizen is on the planets, or was last.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Whereabouts {
    /// Which planet.
    pub planet: PlanetId,
    /// Its feet; `None` for that planet's pad.
    pub feet: Option<Vec3>,
    /// Of 100.
    pub health: f32,
}

/// A citizen who is online, as its server knows it at this instant.
pub struct Actor<'a> {
    /// Who.
    pub citizen: CitizenId,
    /// Its planet and its feet; `None` in the belt or a cavern, where it can only see to its own pack.
    pub place: Option<(PlanetId, Vec3)>,
    /// Its credits, which the realm may change.
    pub credits: &'a mut u32,
    /// Its health, of 100, which the realm may raise.
    pub health: &'a mut f32,
    /// The citizen that a player on the same planet is, and its feet.
    pub others: &'a dyn Fn(PlayerId) -> Option<(CitizenId, Vec3)>,
    /// Whether the actor stands in the way of a piece with this solid. Anyone else is pushed aside, or a stranger could
    /// hold a door open, or keep a wall from being built, from the safety of the owner's own plot.
    pub is_in_the_way: &'a dyn Fn(&beltfire_world::planet::Solid) -> bool,
}

/// What a citizen's equipment does, secrets and all.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edge {
    /// What it attacks with on foot.
    pub weapon: Weapon,
    /// How others see it.
    pub look: Look,
    /// The health that it regains each second on foot.
    pub mending: f32,
    /// What its ship's damage is multiplied by in the belt.
    pub firepower: f32,
    /// What the damage to its ship is multiplied by.
    pub exposure: f32,
    /// The health that its ship regains each second.
    pub repair: f32,
}

/// What players should be told afresh.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Changes {
    /// Those whose dossiers may differ.
    pub citizens: BTreeSet<CitizenId>,
    /// The tiles whose parcels or buildings may.
    pub tiles: BTreeSet<(PlanetId, Tile)>,
}

/// The planets of one universe, and all that has been done on them.
#[derive(Debug)]
pub struct Realm {
    tuning: Tuning,
    charter: Charter,
    /// By [`CitizenId`].
    citizens: Vec<Citizen>,
    plots: BTreeMap<Address, land::Plot>,
    /// By [`PlanetId::index`], as are the planets and the parcels.
    buildings: [Buildings; 5],
    litter: BTreeMap<LootId, litter::Litter>,

    // The rest follows from the above, or may be forgotten.
    planets: [Planet; 5],
    parcels: [BTreeMap<Tile, Arc<Parcel>>; 5],
    keys: BTreeMap<[u8; 32], CitizenId>,
    online: BTreeSet<CitizenId>,
    harvest: gather::Harvest,
    shelf: Vec<trader::Ware>,
    /// The sites with the best buildings, best first.
    honoured: Vec<Address>,
    notes_written: u64,
    changes: Changes,
    unsaved: BTreeSet<records::Key>,
}

/// What belongs to the whole realm. It is saved along with any other record.
#[derive(Debug, serde::Serialize, serde::Deserialize)]
struct Charter {
    fate: Fate,
    /// The ticks for which it has run, over all restarts.
    clock: i64,
    rolls: u64,
    loot_dropped: u64,
    books: Books,
}

impl Realm {
    /// A new one. The seed fixes the planets, which clients are told; the seed and the secret fix the items.
    pub fn new(seed: u64, secret: u64, tuning: Tuning) -> Self {
        let fate = Fate { seed, secret };
        let charter = Charter { fate, clock: 0, rolls: 0, loot_dropped: 0, books: Books::default() };
        let mut realm = Self::chartered(charter, tuning);
        realm.unsaved.insert(records::Key::Charter);
        realm
    }

    fn chartered(charter: Charter, tuning: Tuning) -> Self {
        Self {
            tuning,
            citizens: Vec::new(),
            plots: BTreeMap::new(),
            buildings: Default::default(),
            litter: BTreeMap::new(),
            planets: PlanetId::ALL.map(|id| Planet::new(charter.fate.seed, id)),
            parcels: Default::default(),
            keys: BTreeMap::new(),
            online: BTreeSet::new(),
            harvest: gather::Harvest::default(),
            shelf: trader::shelf(&charter),
            honoured: Vec::new(),
            notes_written: 0,
            changes: Changes::default(),
            unsaved: BTreeSet::new(),
            charter,
        }
    }

    /// Its settings.
    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// One of its planets.
    pub fn planet(&self, id: PlanetId) -> &Planet {
        &self.planets[id.index()]
    }

    /// Lets a tick pass.
    pub fn step(&mut self) {
        self.charter.clock += 1;
        self.sweep();
        self.regrow();
        self.restock();
        self.award_prizes();
    }

    /// A planet's tiles that differ from the seed. One that has not changed keeps its address.
    pub fn parcels(&self, planet: PlanetId) -> &BTreeMap<Tile, Arc<Parcel>> {
        &self.parcels[planet.index()]
    }

    /// A planet's buildings. Likewise, and so does the whole.
    pub fn buildings(&self, planet: PlanetId) -> &Buildings {
        &self.buildings[planet.index()]
    }

    /// What players should be told afresh, since the last call.
    pub fn changes(&mut self) -> Changes {
        std::mem::take(&mut self.changes)
    }

    /// Chance for one event.
    fn roll(&mut self) -> Draw {
        self.charter.rolls = self.charter.rolls.wrapping_add(1);
        self.charter.fate.draw(Purpose::Event, [self.charter.rolls, 0])
    }

    fn parcel(&self, (planet, tile): Address) -> Option<&Parcel> {
        self.parcels(planet).get(&tile).map(Arc::as_ref)
    }

    fn edit_parcel(&mut self, (planet, tile): Address, change: impl FnOnce(&mut Parcel)) {
        let parcels = &mut self.parcels[planet.index()];
        let parcel = Arc::make_mut(parcels.entry(tile).or_default());
        change(parcel);
        if *parcel == Parcel::default() {
            parcels.remove(&tile);
        }
        self.changes.tiles.insert((planet, tile));
    }
}
