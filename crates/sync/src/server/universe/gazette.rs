//! What a client has been told of its citizen's affairs and surroundings. It outlasts a change of zone.

use std::collections::BTreeMap;
use std::sync::Arc;

use beltfire_game::View;
use beltfire_game::planets::{Dossier, Note, Refusal, Scenery};
use beltfire_world::World;
use beltfire_world::planet::{Buildings, Piece, PlanetId};

use super::bulletin::{Entry, swap_parts};
use crate::wire;

/// Far more than an honest server sends: bytes in a bulletin, tiles, and things in any other one list.
const MAX_BYTES: usize = 4 << 20;
const MAX_TILES: usize = 128;
const MAX_THINGS: usize = 8_192;
/// The notes that are kept.
const MAX_NOTES: u64 = 32;

#[derive(Debug, Default)]
pub(in crate::server) struct Gazette {
    dossier: Option<Arc<Dossier>>,
    planet: Option<PlanetId>,
    scenery: Scenery,
    /// The parts of a bulletin so far.
    parts: Vec<u8>,
    /// Notes are numbered here, so that their serials rise through the client's own and through a new connection.
    newest: u64,
}

impl Gazette {
    /// Drops the start of a bulletin that a broken link will not finish.
    pub(in crate::server) fn interrupt(&mut self) {
        self.parts.clear();
    }

    pub(in crate::server) fn read(&mut self, part: &[u8], is_last: bool) {
        if self.parts.len() < MAX_BYTES {
            self.parts.extend_from_slice(part);
        }
        if is_last {
            wire::each(&std::mem::take(&mut self.parts)).for_each(|entry| self.enter(entry));
        }
    }

    /// The buildings, if they are of this world.
    pub(in crate::server) fn buildings(&self, world: &World) -> Option<&Buildings> {
        (Some(world.planet()?.id()) == self.planet).then_some(&self.scenery.buildings)
    }

    pub(in crate::server) fn fill(&self, world: &World, view: &mut View) {
        view.dossier.clone_from(&self.dossier);
        if let Some(buildings) = self.buildings(world) {
            (view.scenery.parcels, view.scenery.buildings) =
                (self.scenery.parcels.clone(), buildings.clone());
        } else if !view.scenery.parcels.is_empty() || !view.scenery.buildings.is_empty() {
            (view.scenery.parcels, view.scenery.buildings) = Default::default();
        }
    }

    fn enter(&mut self, entry: Entry) {
        let Scenery { parcels, buildings, .. } = &mut self.scenery;
        match entry {
            Entry::Begin => {
                *self = Self { dossier: Some(Arc::default()), newest: self.newest, ..Self::default() }
            }
            Entry::Planet(planet) => (self.planet, self.scenery) = (planet, Scenery::default()),
            Entry::Parcel(tile, parcel) => put(Arc::make_mut(parcels), tile, parcel.map(Arc::new), MAX_TILES),
            Entry::Pieces(tile, pieces) => {
                let buildings = Arc::make_mut(buildings);
                let mut building = buildings.remove(&tile).unwrap_or_default();
                for (spot, mut piece) in pieces {
                    piece.iter_mut().for_each(|piece| piece.paint %= Piece::PAINTS);
                    put(Arc::make_mut(&mut building), spot, piece, MAX_THINGS);
                }
                put(buildings, tile, Some(building).filter(|building| !building.is_empty()), MAX_TILES);
            }
            Entry::Forget(tile) => {
                parcels.contains_key(&tile).then(|| Arc::make_mut(parcels).remove(&tile));
                buildings.contains_key(&tile).then(|| Arc::make_mut(buildings).remove(&tile));
            }
            entry => _ = self.file(entry),
        }
    }

    fn file(&mut self, entry: Entry) -> Option<()> {
        let dossier = Arc::make_mut(self.dossier.as_mut()?);
        match entry {
            Entry::Rest(mut rest) => {
                swap_parts(dossier, &mut rest);
                *dossier = *rest;
            }
            Entry::Item(id, card) => put(&mut dossier.items, id, card, MAX_THINGS),
            Entry::Blueprint(id, blueprint) => put(&mut dossier.blueprints, id, blueprint, MAX_THINGS),
            Entry::Note(note) => self.note(note),
            Entry::Unsaved => self.note(Note::refusal(Refusal::Unsaved)),
            Entry::Quests(quests) => dossier.quests = quests,
            Entry::Talk(talk) => dossier.talk = talk,
            Entry::Honours(honours) => dossier.honours = honours,
            _ => {}
        }
        Some(())
    }

    fn note(&mut self, note: Note) {
        if let Some(dossier) = self.dossier.as_mut().map(Arc::make_mut) {
            self.newest += 1;
            dossier.notes.insert(self.newest, note);
            dossier.notes.remove(&self.newest.wrapping_sub(MAX_NOTES));
        }
    }
}

/// Sets or removes a value, unless that would make more than `most`.
fn put<K: Ord, V>(map: &mut BTreeMap<K, V>, key: K, value: Option<V>, most: usize) {
    map.remove(&key);
    map.extend(value.filter(|_| map.len() < most).map(|value| (key, value)));
}
