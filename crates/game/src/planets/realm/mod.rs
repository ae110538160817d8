//! All that lasts on the planets: who has, knows and owns what.
//!
//! A change takes effect in memory at once. [`Realm::records`] gives all that has changed, which a host saves in one
//! transaction, and players are told only after that. So a crash goes back to a whole state that nobody knew was passed.
#![allow(unused_variables, clippy::todo)]

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use beltfire_world::planet::{Buildings, Planet, PlanetId, Tile};
use glam::Vec3;

use super::{Action, CitizenId, Dossier, Look, Parcel, Refusal, Species, Stock, Tuning};
use crate::{Name, PlayerId, Weapon};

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
    /// Whether a person, the actor included, stands in the way of a piece with this solid.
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

/// A kind of [`Record`]. Its number is stored, so it never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum RecordKind {
    /// The seed, the secret, the counters and the totals. There is one.
    Charter = 0,
    /// One citizen.
    Citizen = 1,
    /// One site's deed, ratings and chests.
    Plot = 2,
    /// One site's pieces.
    Building = 3,
    /// Something on the ground.
    Loot = 4,
}

/// A part of a realm, as it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The number of its [`RecordKind`].
    pub kind: u8,
    /// Which of that kind it is. It is below 2⁶³.
    pub id: u64,
    /// Its bytes, which begin with their format's version; `None` if it is no more.
    pub bytes: Option<Vec<u8>>,
}

/// Why stored records are no realm.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LoadError(String);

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

/// The planets of one universe, and all that has been done on them.
#[derive(Debug)]
pub struct Realm {}

impl Realm {
    /// A new one. The seed fixes the planets, which clients are told; the seed and the secret fix the items.
    pub fn new(seed: u64, secret: u64, tuning: Tuning) -> Self {
        todo!()
    }

    /// The one that left these records, in any order.
    pub fn load(tuning: Tuning, records: impl IntoIterator<Item = Record>) -> Result<Self, LoadError> {
        todo!()
    }

    /// Has citizens who never come build at least so many pieces, on the sites nearest the colonies' pads but for every
    /// other one, for a benchmark or a scenario.
    pub fn settle(&mut self, pieces: usize) {
        todo!()
    }

    /// Its settings.
    pub fn tuning(&self) -> &Tuning {
        todo!()
    }

    /// One of its planets.
    pub fn planet(&self, id: PlanetId) -> &Planet {
        todo!()
    }

    /// The citizen with a key, who is enrolled if it is new. It is online until it [departs](Self::depart).
    pub fn arrive(&mut self, key: [u8; 32], name: &Name) -> CitizenId {
        todo!()
    }

    /// Notes that a citizen has gone offline.
    pub fn depart(&mut self, citizen: CitizenId) {
        todo!()
    }

    /// The citizen with a key, if there is one.
    pub fn find(&self, key: [u8; 32]) -> Option<CitizenId> {
        todo!()
    }

    /// Where a citizen was last. A newcomer is at the capital's pad.
    pub fn whereabouts(&self, citizen: CitizenId) -> Whereabouts {
        todo!()
    }

    /// Saves where a citizen is. The server calls it now and then, and when the citizen travels or leaves.
    pub fn locate(&mut self, citizen: CitizenId, whereabouts: Whereabouts) {
        todo!()
    }

    /// Where the feet of a citizen who has died on a planet stand again: on its house plot there, or with `None` the pad.
    pub fn home(&self, citizen: CitizenId, planet: PlanetId) -> Option<Vec3> {
        todo!()
    }

    /// Does what is asked, or nothing. A refusal is also noted in the dossier.
    pub fn act(&mut self, actor: Actor<'_>, action: &Action) -> Result<(), Refusal> {
        todo!()
    }

    /// Notes a refusal of the server's own in a dossier.
    pub fn refuse(&mut self, citizen: CitizenId, refusal: Refusal) {
        todo!()
    }

    /// Call it a few times a second for each citizen who is online. It pays what is owed, moves quests on, and closes
    /// what has been walked away from.
    pub fn visit(&mut self, actor: Actor<'_>) {
        todo!()
    }

    /// Lets a tick pass.
    pub fn step(&mut self) {
        todo!()
    }

    /// What a citizen's equipment does. It changes only when the citizen is among the [`changes`](Self::changes).
    pub fn edge(&self, citizen: CitizenId) -> Edge {
        todo!()
    }

    /// A citizen's shot or blow with that weapon has landed on a creature, or with `None` on a person. Gives its damage,
    /// and the health that the attacker gets back.
    pub fn strike(&mut self, citizen: CitizenId, weapon: Weapon, victim: Option<Species>) -> (f32, f32) {
        todo!()
    }

    /// A citizen on foot has been hit for so much. Gives what gets through its armour.
    pub fn absorb(&mut self, citizen: CitizenId, damage: f32) -> f32 {
        todo!()
    }

    /// A citizen's ship has hit another in the belt, or else been hit, which is a use of its fitted parts.
    pub fn fly_with(&mut self, citizen: CitizenId, is_shooter: bool) {
        todo!()
    }

    /// A creature has been killed with its feet there. It drops its loot.
    pub fn slay(&mut self, killer: Option<CitizenId>, species: Species, place: (PlanetId, Vec3)) {
        todo!()
    }

    /// A citizen has been killed with its feet there. It drops some of its resources.
    pub fn fell(&mut self, victim: CitizenId, killer: Option<CitizenId>, place: (PlanetId, Vec3)) {
        todo!()
    }

    /// What a citizen may know of its own affairs.
    pub fn dossier(&self, citizen: CitizenId) -> Dossier {
        todo!()
    }

    /// A planet's tiles that differ from the seed. One that has not changed keeps its address.
    pub fn parcels(&self, planet: PlanetId) -> &BTreeMap<Tile, Arc<Parcel>> {
        todo!()
    }

    /// A planet's buildings. Likewise, and so does the whole.
    pub fn buildings(&self, planet: PlanetId) -> &Buildings {
        todo!()
    }

    /// What players should be told afresh, since the last call.
    pub fn changes(&mut self) -> Changes {
        todo!()
    }

    /// Whether there are [`records`](Self::records) to save.
    pub fn is_unsaved(&self) -> bool {
        todo!()
    }

    /// The records that have changed since the last call. They must be saved all together or not at all.
    pub fn records(&mut self) -> Vec<Record> {
        todo!()
    }

    /// Like [`records`](Self::records), for a realm that nobody saves.
    pub fn skip_records(&mut self) {
        todo!()
    }

    /// Counts everything.
    pub fn audit(&self) -> Audit {
        todo!()
    }
}
