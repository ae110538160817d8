//! What a server remembers of one citizen's client, and the bulletins that wait for it.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use beltfire_game::Purse;
use beltfire_game::planets::{Changes, CitizenId, Dossier, Parcel, Realm, Scenery};
use beltfire_world::planet::{Building, PlanetId, Tile};
use glam::Vec3;

use super::bulletin::{self, Entry};
use crate::server::planet::Papers;
use crate::server::protocol::ToClient;
use crate::server::visitor::{TALK_BACKLOG, Visitor};
use crate::wire;

/// A bulletin leaves in parts of so many bytes, while the link's queue leaves room for talk.
const PART: usize = TALK_BACKLOG / 4;
/// Nothing more is composed while so many bytes wait. The client then catches up in one step.
const MAX_WAITING: usize = 256 * 1_024;

/// A tile, as the client holds it.
#[derive(Debug, Default)]
struct Held {
    parcel: Option<Arc<Parcel>>,
    building: Option<Arc<Building>>,
}

#[derive(Debug)]
pub(in crate::server) struct Resident {
    pub(super) citizen: CitizenId,
    /// Its purse as of the last cut.
    pub(super) saved: Purse,
    pub(super) is_owed_excuse: bool,
    /// What its client will hold once all that waits has arrived; `None` before the first bulletin.
    dossier: Option<Dossier>,
    here: Option<(PlanetId, Tile)>,
    tiles: BTreeMap<Tile, Held>,
    /// Whether changes have passed that nothing was composed for.
    is_behind: bool,
    /// Oldest first. The first `released` are of saved changes, and `sent` bytes of the very first have left.
    waiting: VecDeque<Vec<u8>>,
    released: usize,
    sent: usize,
}

impl Resident {
    pub(super) fn new(citizen: CitizenId, saved: Purse) -> Self {
        let (is_owed_excuse, dossier, here, tiles, waiting, released, sent) = Default::default();
        Self {
            citizen,
            saved,
            is_owed_excuse,
            dossier,
            here,
            tiles,
            is_behind: true,
            waiting,
            released,
            sent,
        }
    }

    pub(super) fn papers(&self, realm: &Realm, planet: Option<PlanetId>) -> Papers {
        let home = planet.and_then(|planet| realm.home(self.citizen, planet));
        Papers { citizen: self.citizen, edge: realm.edge(self.citizen), home }
    }

    /// Adds a bulletin, if there is any news for a citizen with its feet there.
    pub(super) fn compose(&mut self, realm: &Realm, place: Option<(PlanetId, Vec3)>, changes: &Changes) {
        if self.waiting.iter().map(Vec::len).sum::<usize>() > MAX_WAITING {
            self.is_behind = true;
            return;
        }
        let (was_behind, mut entries) = (std::mem::take(&mut self.is_behind), Vec::new());
        let here = place.map(|(planet, feet)| (planet, Tile::of(feet)));
        let was = std::mem::replace(&mut self.here, here);
        let has_travelled = was.map(|was| was.0) != here.map(|here| here.0);
        if was_behind || has_travelled || changes.citizens.contains(&self.citizen) {
            entries.extend(self.dossier.is_none().then_some(Entry::Begin));
            bulletin::revise(self.dossier.get_or_insert_default(), realm.dossier(self.citizen), &mut entries);
        }
        if has_travelled {
            self.tiles.clear();
            entries.push(Entry::Planet(here.map(|here| here.0)));
        }
        if let Some((planet, centre)) = here {
            // A tile is kept one step beyond where it is first sent, so that pacing along an edge costs nothing.
            let is_kept = |tile: &Tile| tile.steps_to(centre) <= Scenery::REACH as u8 + 1;
            let is_near = |tile: &Tile| tile.steps_to(centre) <= Scenery::REACH as u8;
            let mut due = Vec::new();
            if was_behind || was != here {
                entries.extend(
                    self.tiles.extract_if(.., |tile, _| !is_kept(tile)).map(|(tile, _)| Entry::Forget(tile)),
                );
                due.extend(centre.around(Scenery::REACH + 1));
            } else {
                due.extend(
                    changes.tiles.iter().filter(|changed| changed.0 == planet).map(|changed| changed.1),
                );
            }
            due.retain(|tile| is_near(tile) || self.tiles.contains_key(tile));
            due.into_iter().for_each(|tile| self.survey(realm, (planet, tile), &mut entries));
        }
        if !entries.is_empty() {
            let mut bytes = Vec::new();
            entries.iter().for_each(|entry| wire::append(&mut bytes, entry));
            self.waiting.push_back(bytes);
        }
    }

    fn survey(&mut self, realm: &Realm, (planet, tile): (PlanetId, Tile), entries: &mut Vec<Entry>) {
        let (parcel, building) = (realm.parcels(planet).get(&tile), realm.buildings(planet).get(&tile));
        let held = self.tiles.entry(tile).or_default();
        if held.parcel.as_ref() != parcel {
            entries.push(Entry::Parcel(tile, parcel.map(|parcel| Parcel::clone(parcel))));
        }
        if held.building.as_ref().map(Arc::as_ptr) != building.map(Arc::as_ptr) {
            let none = Building::new();
            let [was, now] =
                [held.building.as_ref(), building].map(|building| building.map_or(&none, Arc::as_ref));
            entries.push(Entry::Pieces(tile, bulletin::differences(was, now).collect()));
        }
        *held = Held { parcel: parcel.cloned(), building: building.cloned() };
    }

    /// Lets all that has been composed leave.
    pub(super) fn release(&mut self) {
        self.released = self.waiting.len();
    }

    /// The next part to send, and whether it ends its bulletin.
    fn next_part(&mut self) -> Option<(Vec<u8>, bool)> {
        if self.released == 0 {
            let excuse = || (wire::encode(&mut Vec::new(), &Entry::Unsaved).to_vec(), true);
            return std::mem::take(&mut self.is_owed_excuse).then(excuse);
        }
        let rest = &self.waiting.front()?[self.sent..];
        let (part, is_last) = (rest[..rest.len().min(PART)].to_vec(), rest.len() <= PART);
        self.sent += part.len();
        if is_last {
            self.waiting.pop_front();
            (self.released, self.sent) = (self.released - 1, 0);
        }
        Some((part, is_last))
    }
}

impl Visitor {
    /// Sends as much of the released bulletins as its link has room for.
    pub(super) fn deliver(&mut self) -> Option<()> {
        while self.connection.backlog() < TALK_BACKLOG / 2 {
            let (part, is_last) = self.resident.as_mut()?.next_part()?;
            self.answer(&ToClient::Bulletin(&part, is_last));
        }
        Some(())
    }
}
