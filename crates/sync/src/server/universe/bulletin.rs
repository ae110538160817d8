//! How a citizen's dossier and surroundings travel: as the differences from what its client holds.
//!
//! A bulletin is a run of entries, sent reliably in parts. A client takes in all of one at once, so it never shows half
//! of a transfer.

use std::collections::BTreeMap;

use beltfire_game::planets::{Blueprint, Card, DesignId, Dossier, Honour, ItemId, Note, Parcel, Quest, Talk};
use beltfire_world::planet::{Piece, PlanetId, Spot, Tile};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Entry {
    /// The first on a connection. The client forgets all that it held.
    Begin,
    /// All of the dossier but the parts that have entries of their own.
    Rest(Box<Dossier>),
    Item(ItemId, Option<Card>),
    Blueprint(DesignId, Option<Blueprint>),
    Note(Note),
    Quests(Vec<Quest>),
    Talk(Option<Talk>),
    Honours(Vec<Honour>),
    /// The tiles from here on are of this planet, and the client forgets those that it held.
    Planet(Option<PlanetId>),
    Parcel(Tile, Option<Parcel>),
    Pieces(Tile, Vec<(Spot, Option<Piece>)>),
    /// The tile is out of range.
    Forget(Tile),
    /// An action was refused since the store is failing, which no dossier can say until it works again.
    Unsaved,
}

/// Swaps the parts of two dossiers that have entries of their own.
pub(super) fn swap_parts(one: &mut Dossier, other: &mut Dossier) {
    use std::mem::swap;
    swap(&mut one.items, &mut other.items);
    swap(&mut one.blueprints, &mut other.blueprints);
    swap(&mut one.notes, &mut other.notes);
    swap(&mut one.quests, &mut other.quests);
    swap(&mut one.talk, &mut other.talk);
    swap(&mut one.honours, &mut other.honours);
}

/// Adds the entries that turn the dossier `held` into `now`, which it then is.
pub(super) fn revise(held: &mut Dossier, mut now: Dossier, entries: &mut Vec<Entry>) {
    entries.extend(differences(&held.items, &now.items).map(|(id, card)| Entry::Item(id, card)));
    entries
        .extend(differences(&held.blueprints, &now.blueprints).map(|(id, plan)| Entry::Blueprint(id, plan)));
    entries.extend(differences(&held.notes, &now.notes).filter_map(|(_, note)| note.map(Entry::Note)));
    entries.extend((held.quests != now.quests).then(|| Entry::Quests(now.quests.clone())));
    entries.extend((held.talk != now.talk).then(|| Entry::Talk(now.talk.clone())));
    entries.extend((held.honours != now.honours).then(|| Entry::Honours(now.honours.clone())));
    let mut parts = Dossier::default();
    swap_parts(held, &mut Dossier::default());
    swap_parts(&mut now, &mut parts);
    entries.extend((*held != now).then(|| Entry::Rest(Box::new(now.clone()))));
    swap_parts(&mut now, &mut parts);
    *held = now;
}

/// The keys that have gone, and then those whose values are new.
pub(super) fn differences<'a, K: Ord + Copy, V: PartialEq + Clone>(
    was: &'a BTreeMap<K, V>,
    now: &'a BTreeMap<K, V>,
) -> impl Iterator<Item = (K, Option<V>)> + 'a {
    let gone = was.keys().filter(|key| !now.contains_key(key)).map(|&key| (key, None));
    let changed = now.iter().filter(|(key, value)| was.get(key) != Some(value));
    gone.chain(changed.map(|(&key, value)| (key, Some(value.clone()))))
}
