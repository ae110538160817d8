//! A realm as it is stored.
//!
//! A record is its format's version, the postcard encoding of one part, and four bytes of a hash of all that with its
//! kind and id. Changing any stored type needs a new [`VERSION`], and a way to read the old one.

use std::sync::Arc;

use beltfire_world::planet::{Building, PieceKind, PlanetId, Tile};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use super::citizen::{Citizen, is_on_island};
use super::gear::place_of;
use super::hoard::{HEAP, Item, Thing};
use super::land::{Plot, SHARERS};
use super::litter::Litter;
use super::{Address, Charter, Realm, honours, jobs, knowledge, wealth};
use crate::planets::carpentry::fits;
use crate::planets::{Chest, CitizenId, Dossier, LootId, Tuning};

const VERSION: u8 = 1;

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

/// Names a record. Each comes after those that it refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    Charter,
    Citizen(CitizenId),
    Plot(Address),
    Building(Address),
    Loot(LootId),
}

impl Key {
    fn numbers(self) -> (u8, u64) {
        let number =
            |(planet, tile): Address| u32::from_be_bytes([0, planet.into(), tile.x as u8, tile.z as u8]);
        match self {
            Self::Charter => (RecordKind::Charter as u8, 0),
            Self::Citizen(id) => (RecordKind::Citizen as u8, id.0.into()),
            Self::Plot(address) => (RecordKind::Plot as u8, number(address).into()),
            Self::Building(address) => (RecordKind::Building as u8, number(address).into()),
            Self::Loot(id) => (RecordKind::Loot as u8, id.0),
        }
    }

    fn of(record: &Record) -> Option<Self> {
        let [.., planet, x, z] = record.id.to_be_bytes();
        let address = (PlanetId::from(planet), Tile { x: x as i8, z: z as i8 });
        let (citizen, loot) = (Self::Citizen(CitizenId(record.id as u32)), Self::Loot(LootId(record.id)));
        let keys = [Self::Charter, citizen, Self::Plot(address), Self::Building(address), loot];
        keys.into_iter().find(|key| key.numbers() == (record.kind, record.id))
    }

    fn seal(self, body: &[u8]) -> [u8; 4] {
        let (kind, id) = self.numbers();
        let hash =
            Sha256::new().chain_update([kind]).chain_update(id.to_le_bytes()).chain_update(body).finalize();
        std::array::from_fn(|index| hash[index])
    }

    fn write(self, part: Option<&impl Serialize>) -> Record {
        let bytes = part.map(|part| {
            let mut bytes =
                postcard::to_extend(part, vec![VERSION]).expect("a vector takes any of these types");
            bytes.extend(self.seal(&bytes));
            bytes
        });
        let (kind, id) = self.numbers();
        Record { kind, id, bytes }
    }

    fn read<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, LoadError> {
        if let Some(version) = bytes.first().filter(|&&version| version > VERSION) {
            return Err(self.fault(&format!(
                "has format {version}, from a newer game; this one reads format {VERSION}"
            )));
        }
        let sealed = bytes.split_last_chunk().filter(|&(body, seal)| self.seal(body) == *seal);
        let part =
            sealed.and_then(|(body, _)| postcard::take_from_bytes(body.strip_prefix(&[VERSION])?).ok());
        part.filter(|(_, rest)| rest.is_empty()).map(|(part, _)| part).ok_or_else(|| self.fault("is damaged"))
    }

    fn check(self, is_possible: bool) -> Result<(), LoadError> {
        is_possible
            .then_some(())
            .ok_or_else(|| self.fault("does not agree with the rules or with the other records"))
    }

    fn fault(self, what: &str) -> LoadError {
        let site = |(planet, tile): Address| format!("at {}, {} on {}", tile.x, tile.z, planet.name());
        let name = match self {
            Self::Charter => "the planets' charter".into(),
            Self::Citizen(id) => format!("citizen {}", id.0),
            Self::Plot(address) => format!("the plot {}", site(address)),
            Self::Building(address) => format!("the building {}", site(address)),
            Self::Loot(id) => format!("dropped thing {}", id.0),
        };
        LoadError(format!("the record of {name} {what}"))
    }
}

impl Realm {
    /// The one that left these records, in any order. It checks that they can be run, and [`audit`](Self::audit) that
    /// they add up.
    pub fn load(tuning: Tuning, records: impl IntoIterator<Item = Record>) -> Result<Self, LoadError> {
        let mut parts = std::collections::BTreeMap::new();
        for record in records {
            let unknown = || {
                LoadError(format!(
                    "record {} of kind {} is damaged, or from a newer game",
                    record.id, record.kind
                ))
            };
            let key = Key::of(&record).ok_or_else(unknown)?;
            if record.bytes.is_some_and(|bytes| parts.insert(key, bytes).is_some()) {
                return Err(key.fault("is there twice"));
            }
        }
        let charter = parts.remove(&Key::Charter).ok_or_else(|| Key::Charter.fault("is missing"))?;
        let charter: Charter = Key::Charter.read(&charter)?;
        Key::Charter.check((0..1 << 60).contains(&charter.clock) && charter.loot_dropped < 1 << 60)?;
        let mut realm = Self::chartered(charter, tuning);
        for (key, bytes) in parts {
            key.check(match key {
                Key::Charter => false,
                Key::Citizen(id) if id.0 as usize != realm.citizens.len() => {
                    return Err(Key::Citizen(CitizenId(realm.citizens.len() as u32)).fault("is missing"));
                }
                Key::Citizen(id) => realm.restore_citizen(id, key.read(&bytes)?),
                Key::Plot(address) => realm.restore_plot(address, key.read(&bytes)?),
                Key::Building(address) => realm.restore_building(address, key.read(&bytes)?),
                Key::Loot(id) => realm.restore_litter(id, key.read(&bytes)?),
            })?;
        }
        for (&address, plot) in &realm.plots {
            let pieces = realm.building(address).into_iter().flatten();
            let chests = pieces.filter(|(_, piece)| piece.kind == PieceKind::Chest).map(|(spot, _)| spot);
            Key::Plot(address).check(chests.eq(plot.chests.keys()))?;
        }
        realm.rank();
        realm.changes();
        Ok(realm)
    }

    /// Whether there are [`records`](Self::records) to save.
    pub fn is_unsaved(&self) -> bool {
        !self.unsaved.is_empty()
    }

    /// The records that have changed since the last call. They must be saved all together or not at all.
    pub fn records(&mut self) -> Vec<Record> {
        if self.is_unsaved() {
            self.unsaved.insert(Key::Charter);
        }
        let keys = std::mem::take(&mut self.unsaved).into_iter();
        keys.map(|key| match key {
            Key::Charter => key.write(Some(&self.charter)),
            Key::Citizen(id) => key.write(Some(self.citizen(id))),
            Key::Plot(address) => key.write(self.plots.get(&address)),
            Key::Building(address) => key.write(self.building(address)),
            Key::Loot(id) => key.write(self.litter.get(&id)),
        })
        .collect()
    }

    /// Like [`records`](Self::records), for a realm that nobody saves.
    pub fn skip_records(&mut self) {
        self.unsaved.clear();
    }

    fn restore_citizen(&mut self, id: CitizenId, citizen: Citizen) -> bool {
        let is_in_place =
            |place| citizen.gear(place).is_some_and(|item| place_of(item.design.category()) == Some(place));
        let is_possible = citizen.pack.is_valid(Dossier::PACK)
            && citizen.mail.is_valid(wealth::MAIL)
            && citizen.whereabouts.is_valid()
            && citizen.equipped.iter().enumerate().all(|(place, item)| item.is_none() || is_in_place(place))
            && citizen.lore.len() <= knowledge::LORE
            && citizen.blueprints.len() <= knowledge::LIBRARY
            && citizen.jobs.len() <= jobs::KINDS.len()
            && citizen.key.is_none_or(|key| self.keys.insert(key, id).is_none());
        self.citizens.push(citizen);
        is_possible
    }

    fn restore_plot(&mut self, address: Address, plot: Plot) -> bool {
        let is_possible = self.planet(address.0).site(address.1).is_some()
            && plot.sharers.len() <= SHARERS
            && plot.ratings.len() <= honours::RATINGS
            && plot.chests.values().all(|chest| chest.is_valid(Chest::ROOM))
            && plot
                .members()
                .all(|id| self.citizens.get_mut(id.0 as usize).is_some_and(|it| it.sites.insert(address)));
        if is_possible {
            self.plots.insert(address, plot);
            self.publish_deed(address);
        }
        is_possible
    }

    fn restore_building(&mut self, address: Address, building: Building) -> bool {
        let site = self.planet(address.0).site(address.1).filter(|_| self.plots.contains_key(&address));
        let is_possible =
            site.is_some_and(|site| building.iter().all(|(&spot, &piece)| fits(&site, spot, piece).is_ok()));
        Arc::make_mut(&mut self.buildings[address.0.index()]).insert(address.1, Arc::new(building));
        is_possible
    }

    fn restore_litter(&mut self, id: LootId, litter: Litter) -> bool {
        let is_whole = match &litter.thing {
            Thing::Item(_, item) => item.condition <= Item::NEW,
            Thing::Resource(_, amount) => *amount <= HEAP,
        };
        let is_possible =
            is_whole && is_on_island(litter.at) && litter.since >= 0 && id.0 <= self.charter.loot_dropped;
        self.lay(id, litter);
        is_possible
    }
}
