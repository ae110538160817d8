//! What is stored, what is refused, and what an audit finds.

use beltfire_game::planets::{
    Action, Category, Character, Goods, Knowledge, RecordKind, Resource, Species, Stat, Tuning, Whereabouts,
};
use beltfire_world::planet::{PieceKind, SiteKind, Slot};

use crate::world::*;

const CITIZEN: u8 = RecordKind::Citizen as u8;

/// Written by format 1, from `lived_in`. It must load for ever, so it is never written again.
const FORMAT_1: &str = include_str!("format-1.hex");

/// It has something in every kind of record.
fn lived_in() -> World {
    let mut world = World::new();
    world.meet(ANN, Character::Steward);
    (0..3).for_each(|_| world.gather(ANN, Resource::Timber));
    world.shoot(ANN, 20);
    world.slay(ANN, Species::Tusker);
    world.act(ANN, Action::Craft(world.item(ANN, Category::Pistol).1.design)).unwrap();
    let (site, chest) = (world.settle(ANN, SiteKind::House), spot(2, 2, 0, Slot::Middle));
    world.hut(ANN, &site);
    world.build(ANN, &site, chest, PieceKind::Chest).unwrap();
    world.act(ANN, Action::Open(site.tile, chest)).unwrap();
    world.act(ANN, Action::Store(world.pistol(ANN))).unwrap();
    [BOB, CAT].into_iter().for_each(|who| world.go(who, COLONY, site.centre()));
    world.act(ANN, Action::Share(site.tile, player(BOB))).unwrap();
    world.act(ANN, Action::Give(player(BOB), Goods::Credits(9))).unwrap();
    world.act(CAT, Action::Rate(site.tile, 4)).unwrap();
    let ruin = world.realm.planet(COLONY).ruins().next().unwrap().before(1.0);
    world.go(ANN, COLONY, ruin);
    world.act(ANN, Action::Search).unwrap();
    world.meet(ANN, Character::Steward);
    let choices = world.dossier(ANN).talk.unwrap().choices;
    choices.into_iter().take(4).for_each(|choice| world.act(ANN, choice.action).unwrap());
    world.save();
    world
}

#[test]
fn a_store_of_format_1_loads_and_its_citizen_is_written_back_byte_for_byte() {
    let record = |line: &str| {
        let [kind, id, hex] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let bytes = (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap());
        ((kind.parse().unwrap(), id.parse().unwrap()), bytes.collect())
    };
    let stored: Store = FORMAT_1.lines().map(record).collect();
    let mut world = World::with(0, tuning(|it| it.knowledge = Knowledge::Secrets));
    world.store = stored.clone();
    world.crash();
    world.balance();
    let (dossier, pistol) = (world.dossier(ANN), world.item(ANN, Category::Pistol).1);
    assert_eq!((dossier.quests_done, dossier.quests.len(), world.realm.audit().pieces), (9, 6, 7));
    // What a stored design is called and does is as much a part of the format.
    assert_eq!(
        (pistol.name.as_str(), Stat::Damage.show(pistol.stats[0].1)),
        ("Arvard Iron Stinger", "11.0".into())
    );

    let home = world.realm.whereabouts(id(ANN));
    for health in [1.0, home.health] {
        world.realm.locate(id(ANN), Whereabouts { health, ..home });
    }
    assert!(world.realm.is_unsaved());
    world.save();
    assert_eq!(world.store, stored);
}

#[test]
fn only_what_has_changed_is_saved_or_told() {
    let mut world = lived_in();
    [ANN, BOB, CAT].into_iter().for_each(|who| world.visit(who));
    world.save();
    world.realm.changes();
    world.wait(5.0);
    [ANN, BOB, CAT].into_iter().for_each(|who| world.visit(who));
    let changes = world.realm.changes();
    assert!(changes.citizens.is_empty() && changes.tiles.is_empty() && world.realm.records().is_empty());
    let buildings = world.realm.buildings(COLONY).clone();
    world.act(BOB, Action::Give(player(CAT), world.pistol(BOB))).unwrap();
    let saved: Vec<_> = world.realm.records().into_iter().map(|it| (it.kind, it.id)).collect();
    assert_eq!(saved, [(RecordKind::Charter as u8, 0), (CITIZEN, 1), (CITIZEN, 2)]);
    assert!(std::sync::Arc::ptr_eq(&buildings, world.realm.buildings(COLONY)));
}

#[test]
fn any_damage_to_a_record_is_refused_by_name() {
    let store = lived_in().store;
    let error = |change: &dyn Fn(&mut Store)| {
        let mut store = store.clone();
        change(&mut store);
        load(Tuning::default(), &store).unwrap_err().to_string()
    };
    for (key, bytes) in &store {
        for at in (1..bytes.len()).step_by(1 + bytes.len() / 25) {
            assert!(error(&|store| store.get_mut(key).unwrap()[at] ^= 1 << (at % 8)).ends_with("is damaged"));
            assert!(error(&|store| store.get_mut(key).unwrap().truncate(at - 1)).ends_with("is damaged"));
        }
    }
    let newer = error(&|store| store.get_mut(&(CITIZEN, 1)).unwrap()[0] = 2);
    assert!(newer.starts_with("the record of citizen 1 has format 2, from a newer game"), "{newer}");
    assert_eq!(error(&|store| _ = store.remove(&(CITIZEN, 1))), "the record of citizen 1 is missing");
    assert_eq!(error(&|store| store.clear()), "the record of the planets' charter is missing");
    assert!(error(&|store| _ = store.insert((9, 0), vec![1])).contains("kind 9"));
    assert!(
        error(&|store| _ = store.insert((CITIZEN, 2), store[&(CITIZEN, 1)].clone())).ends_with("is damaged")
    );
    for kind in [RecordKind::Plot, RecordKind::Building] {
        assert!(error(&|store| store.retain(|key, _| key.0 != kind as u8)).contains("does not agree"));
    }
}

#[test]
fn an_audit_catches_a_transaction_of_which_half_was_saved() {
    let mut world = World::new();
    world.enrich(ANN);
    world.people[BOB].place = world.people[ANN].place;
    for (goods, doubled, lost) in [
        (world.pistol(ANN), "Item 1 is in two places.", "There are 5 items, and should be 6."),
        (
            Goods::Resource(Resource::Ore, 20),
            "There is 520 Ore, and should be 500.",
            "There is 480 Ore, and should be 500.",
        ),
    ] {
        world.save();
        let before = world.store.clone();
        world.act(ANN, Action::Give(player(BOB), goods)).unwrap();
        world.save();
        for (stale, fault) in [(ANN, doubled), (BOB, lost)] {
            let (mut torn, key) = (world.store.clone(), (CITIZEN, stale as u64));
            torn.insert(key, before[&key].clone());
            assert_eq!(load(Tuning::default(), &torn).unwrap().audit().faults, [fault]);
        }
    }
    let before = world.store.clone();
    world.act(ANN, Action::Give(player(BOB), Goods::Credits(30))).unwrap();
    world.save();
    world.store.insert((CITIZEN, 1), before[&(CITIZEN, 1)].clone());
    world.crash();
    assert_eq!(world.realm.audit().faults, ["0 credits are owed, and 30 should be."]);
}
