//! Who the realm knows.

use std::collections::{BTreeMap, BTreeSet};

use beltfire_world::planet::{PlanetId, Spot};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::hoard::Hoard;
use super::jobs::Job;
use super::knowledge::Lore;
use super::records::Key;
use super::ruins::Trail;
use super::{Address, Realm, Whereabouts};
use crate::Name;
use crate::planets::{CitizenId, Cue, DesignId, ItemId, Note, Species, Talk};

/// The most notes that are kept for one citizen.
const NOTES: usize = 16;
const CITIZENS: usize = 250_000;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Citizen {
    /// A settler has none.
    pub(super) key: Option<[u8; 32]>,
    pub(super) name: Name,
    pub(super) revision: u64,
    pub(super) whereabouts: Whereabouts,
    /// Where it was at its last visit, which quests go by; `None` in space.
    pub(super) planet: Option<PlanetId>,
    pub(super) pack: Hoard,
    /// Items that it has earned and has had no room for.
    pub(super) mail: Hoard,
    /// Items of the pack, by [`place_of`](super::gear::place_of).
    pub(super) equipped: [Option<ItemId>; 6],
    /// The credits that its purse is to get.
    pub(super) owed: u32,
    pub(super) lore: BTreeMap<DesignId, Lore>,
    pub(super) blueprints: BTreeSet<DesignId>,
    pub(super) tally: Tally,
    /// How many steps of the opening chain are done.
    pub(super) lesson: u8,
    pub(super) jobs: Vec<Job>,
    pub(super) trails: BTreeMap<PlanetId, Trail>,
    /// The ruins that it has emptied.
    pub(super) searched: BTreeSet<(PlanetId, u8)>,
    /// The sites that it owns or shares, as the plots have it.
    #[serde(skip)]
    pub(super) sites: BTreeSet<Address>,
    #[serde(skip)]
    pub(super) session: Session,
}

/// What a citizen has done, which quests and characters go by.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub(super) has_reported: bool,
    pub(super) has_crafted: bool,
    pub(super) has_crafted_part: bool,
    pub(super) has_traded: bool,
    pub(super) gathered: u32,
    /// Creatures that would never have fought back, and the others.
    pub(super) harmless_slain: u32,
    pub(super) dangerous_slain: u32,
    pub(super) people_slain: u32,
    /// By category of weapon.
    pub(super) practice: [u32; 4],
    /// From the Smith and from the Ranger.
    pub(super) gifts: [u8; 2],
    pub(super) jobs_taken: u32,
    pub(super) jobs_done: u32,
    pub(super) quests_done: u32,
}

/// What lasts only while a citizen is online.
#[derive(Debug, Default)]
pub(super) struct Session {
    /// Without the trader's prices.
    pub(super) talk: Option<Talk>,
    pub(super) chest: Option<(Address, Spot)>,
    pub(super) notes: BTreeMap<u64, Note>,
    pub(super) next_load: i64,
    /// Its feet at its last visit.
    pub(super) feet: Vec3,
    /// The kind of creature that it last hit, and when.
    pub(super) quarry: Option<(Species, i64)>,
    /// A medicine that is at work, and until when.
    pub(super) dose: Option<(DesignId, i64)>,
}

pub(super) fn count(counter: &mut u32, more: u32) {
    *counter = counter.saturating_add(more);
}

impl Realm {
    /// The citizen with a key, who is enrolled if it is new. It is online until it [departs](Self::depart).
    pub fn arrive(&mut self, key: [u8; 32], name: &Name) -> CitizenId {
        let id = self.find(key).unwrap_or_else(|| {
            let id = self.enrol(Some(key), name.clone());
            self.outfit_newcomer(id);
            id
        });
        if self.citizen(id).name != *name {
            self.edit(id).name = name.clone();
            self.citizen(id).sites.clone().into_iter().for_each(|address| self.publish_deed(address));
            self.rank();
        }
        self.online.insert(id);
        self.changes.citizens.insert(id);
        id
    }

    /// Whether a key may [arrive](Self::arrive). Citizens are never forgotten, so beyond a quarter of a million no more are enrolled.
    pub fn admits(&self, key: [u8; 32]) -> bool {
        self.keys.len() < CITIZENS || self.keys.contains_key(&key)
    }

    /// Notes that a citizen has gone offline.
    pub fn depart(&mut self, citizen: CitizenId) {
        if self.online.remove(&citizen) {
            let session = &mut self.citizens[citizen.0 as usize].session;
            *session = Session { next_load: session.next_load, ..Session::default() };
        }
    }

    /// The citizen with a key, if there is one.
    pub fn find(&self, key: [u8; 32]) -> Option<CitizenId> {
        self.keys.get(&key).copied()
    }

    /// Where a citizen was last. A newcomer is at the capital's pad.
    pub fn whereabouts(&self, citizen: CitizenId) -> Whereabouts {
        self.citizens.get(citizen.0 as usize).map_or(NEWCOMER, |it| it.whereabouts)
    }

    /// Saves where a citizen is. The server calls it now and then, and when the citizen travels or leaves.
    pub fn locate(&mut self, citizen: CitizenId, whereabouts: Whereabouts) {
        if self.knows(citizen) && whereabouts.is_valid() && self.citizen(citizen).whereabouts != whereabouts {
            self.edit_unseen(citizen).whereabouts = whereabouts;
        }
    }

    pub(super) fn enrol(&mut self, key: Option<[u8; 32]>, name: Name) -> CitizenId {
        let id = CitizenId(self.citizens.len() as u32);
        self.citizens.push(Citizen {
            key,
            name,
            revision: 0,
            whereabouts: NEWCOMER,
            planet: Some(PlanetId::CAPITAL),
            pack: Hoard::default(),
            mail: Hoard::default(),
            equipped: [None; 6],
            owed: 0,
            lore: BTreeMap::new(),
            blueprints: BTreeSet::new(),
            tally: Tally::default(),
            lesson: 0,
            jobs: Vec::new(),
            trails: BTreeMap::new(),
            searched: BTreeSet::new(),
            sites: BTreeSet::new(),
            session: Session::default(),
        });
        self.keys.extend(key.map(|key| (key, id)));
        self.unsaved.insert(Key::Citizen(id));
        id
    }

    /// Every public function asks this first, so that the others may index.
    pub(super) fn knows(&self, id: CitizenId) -> bool {
        (id.0 as usize) < self.citizens.len()
    }

    pub(super) fn citizen(&self, id: CitizenId) -> &Citizen {
        &self.citizens[id.0 as usize]
    }

    /// For a change that is saved and told.
    pub(super) fn edit(&mut self, id: CitizenId) -> &mut Citizen {
        self.changes.citizens.insert(id);
        let citizen = self.edit_unseen(id);
        citizen.revision = citizen.revision.wrapping_add(1);
        citizen
    }

    /// For one that is saved, and that no dossier shows.
    pub(super) fn edit_unseen(&mut self, id: CitizenId) -> &mut Citizen {
        self.unsaved.insert(Key::Citizen(id));
        &mut self.citizens[id.0 as usize]
    }

    /// For one that is told, and not saved.
    pub(super) fn session(&mut self, id: CitizenId) -> &mut Session {
        self.changes.citizens.insert(id);
        &mut self.citizens[id.0 as usize].session
    }

    /// Has all who are online, and of whom something holds, told afresh.
    pub(super) fn refresh(&mut self, is_affected: impl Fn(&Citizen) -> bool) {
        let affected = self.online.iter().filter(|id| is_affected(&self.citizens[id.0 as usize]));
        self.changes.citizens.extend(affected);
    }

    pub(super) fn note(&mut self, id: CitizenId, cue: Cue, text: impl Into<String>) {
        if self.online.contains(&id) {
            self.notes_written += 1;
            let serial = self.notes_written;
            let notes = &mut self.session(id).notes;
            notes.insert(serial, Note { cue, text: text.into() });
            if notes.len() > NOTES {
                notes.pop_first();
            }
        }
    }
}

const NEWCOMER: Whereabouts = Whereabouts { planet: PlanetId::CAPITAL, feet: None, health: 100.0 };

impl Whereabouts {
    pub(super) fn is_valid(&self) -> bool {
        self.health.is_finite() && self.feet.is_none_or(is_on_island)
    }
}

/// Whether a place is one that anything could be at.
pub(super) fn is_on_island(place: Vec3) -> bool {
    place.length() < 2.0 * beltfire_world::planet::Planet::RADIUS
}
