//! What anyone can see of a tile: who owns it, what is built and dropped on it, and what has been gathered bare.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use beltfire_world::planet::{Buildings, Tile};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Category, CitizenId, Look, Resource};
use crate::PlayerId;

/// All that differs from the seed on one tile, but for its building.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Parcel {
    /// Who owns its site.
    pub deed: Option<Deed>,
    /// What lies on it.
    pub loot: BTreeMap<LootId, Loot>,
    /// The props that have nothing to give for now, by index.
    pub bare: BTreeSet<u8>,
}

/// Who owns a site.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Deed {
    /// The owner, with its name.
    pub owner: (CitizenId, String),
    /// The co-owners.
    pub sharers: Vec<(CitizenId, String)>,
    /// The mean of its ratings, or 0.
    pub stars: f32,
    /// How many there are.
    pub ratings: u32,
}

impl Deed {
    /// Whether someone may build, open and mine here.
    pub fn admits(&self, citizen: CitizenId) -> bool {
        self.owner.0 == citizen || self.sharers.iter().any(|sharer| sharer.0 == citizen)
    }
}

/// Names something that lies on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LootId(pub u64);

/// Something that lies on the ground: an item, or else some of a resource.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Loot {
    /// The ground or floor under it.
    pub at: Vec3,
    /// The item's name and category.
    pub item: Option<(String, Category)>,
    /// The resource and its amount.
    pub resource: Option<(Resource, u32)>,
}

/// What a player on a planet knows of its surroundings, besides where everyone is. Clones are cheap.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scenery {
    /// The tiles within [`Self::REACH`] that differ from the seed.
    pub parcels: Arc<BTreeMap<Tile, Arc<Parcel>>>,
    /// The buildings on them. One that has not changed keeps its address.
    pub buildings: Buildings,
    /// The people and creatures that have come near. One may be in a view a moment before it is here.
    pub looks: Arc<BTreeMap<PlayerId, Look>>,
}

impl Scenery {
    /// A player is told of the tiles within so many of its own.
    pub const REACH: i8 = 3;
}
