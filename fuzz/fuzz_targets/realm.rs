//! Any changes to a stored world's records. One that loads can be counted, played in, saved and loaded again.

#![no_main]

use std::collections::BTreeMap;
use std::sync::LazyLock;

use beltfire_game::Name;
use beltfire_game::planets::{Action, Actor, Realm, Record, Species, Tuning};
use beltfire_world::planet::PlanetId;
use sha2::{Digest, Sha256};

const KEY: [u8; 32] = [1; 32];

/// One of every kind, so that most inputs get past the first check.
static SOUND: LazyLock<Vec<Record>> = LazyLock::new(|| {
    let mut realm = Realm::new(1, 2, Tuning::default());
    realm.settle(20);
    let citizen = realm.arrive(KEY, &Name::default());
    let place = (PlanetId::CAPITAL, realm.planet(PlanetId::CAPITAL).pad());
    Species::ALL.iter().for_each(|&species| realm.slay(Some(citizen), species, place));
    realm.records()
});

/// Gives a changed record the hash that it ends with, which a fuzzer would never find.
fn seal(Record { kind, id, bytes }: &mut Record) {
    if let Some((body, seal)) = bytes.as_mut().and_then(|bytes| bytes.split_last_chunk_mut::<4>()) {
        let hash = Sha256::new().chain_update([*kind]).chain_update(id.to_le_bytes()).chain_update(body);
        seal.copy_from_slice(&hash.finalize()[..4]);
    }
}

libfuzzer_sys::fuzz_target!(|edits: Vec<(u8, u8, u16, &[u8])>| {
    let mut records = SOUND.clone();
    for (which, how, at, bytes) in edits.into_iter().take(16) {
        let index = usize::from(which) % records.len();
        let mut record = records[index].clone();
        let stored = record.bytes.get_or_insert_default();
        let at = usize::from(at) % (stored.len() + 1);
        match how % 4 {
            0 => stored[at..].iter_mut().zip(bytes).for_each(|(byte, mask)| *byte ^= mask),
            1 => _ = stored.splice(at..at + usize::from(at < stored.len()), bytes.iter().copied()),
            2 => record.bytes = Some(bytes.to_vec()).filter(|bytes| !bytes.is_empty()),
            _ => {
                let id = bytes.iter().fold(0, |id, &byte| id << 8 | u64::from(byte));
                let mut copy = Record { kind: how / 4 % 8, id, ..record.clone() };
                seal(&mut copy);
                records.push(copy);
            }
        }
        (how < 240).then(|| seal(&mut record));
        records[index] = record;
    }
    let Ok(mut realm) = Realm::load(Tuning::default(), records.clone()) else { return };
    let was_sound = realm.audit().faults.is_empty();

    let citizen = realm.arrive(KEY, &Name::default());
    let whereabouts = realm.whereabouts(citizen);
    let place =
        Some((whereabouts.planet, whereabouts.feet.unwrap_or(realm.planet(whereabouts.planet).pad())));
    let (credits, health) = (&mut 100, &mut 50.0);
    let (others, is_in_the_way) = (&|_| None, &|_: &_| false);
    realm.visit(Actor { citizen, place, credits, health, others, is_in_the_way });
    for item in realm.dossier(citizen).items.into_keys() {
        _ = realm.act(Actor { citizen, place, credits, health, others, is_in_the_way }, &Action::Equip(item));
    }
    realm.edge(citizen);
    realm.step();

    let saved = records.into_iter().chain(realm.records());
    let latest: BTreeMap<_, _> = saved.map(|record| ((record.kind, record.id), record)).collect();
    let again = Realm::load(Tuning::default(), latest.into_values().filter(|record| record.bytes.is_some()));
    if was_sound {
        assert_eq!(again.expect("what was saved loads").audit(), realm.audit());
    }
});
