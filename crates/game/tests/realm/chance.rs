//! Three people do things at random, sensible and not. After each the realm is audited, saved, and loaded again.

use std::collections::BTreeSet;
use std::mem::discriminant;

use beltfire_game::Words;
use beltfire_game::planets::{
    Action, Character, DesignId, Dossier, Goods, ItemId, LootId, QuestId, Realm, Resource, Species,
};
use beltfire_world::Draw;
use beltfire_world::planet::{Facing, Piece, PieceKind, PlanetId, PropId, SiteKind, Spot, Tile};
use glam::Vec3;

use crate::building::can_be_built;
use crate::world::*;

const ACTIONS: usize = 29;

fn pick<T>(draw: &mut Draw, among: impl IntoIterator<Item = T>) -> Option<T> {
    let mut all: Vec<_> = among.into_iter().collect();
    (!all.is_empty()).then(|| all.swap_remove(draw.below(all.len())))
}

/// An action, and where it would best be done.
fn invent(world: &World, who: usize, draw: &mut Draw) -> (Action, Option<(PlanetId, Vec3)>) {
    let (dossier, realm, other) = (world.dossier(who), &world.realm, draw.below(4));
    let amount = [1, 2, 5, 40, 0, 9999, u32::MAX][draw.below(7)];
    let item = pick(draw, dossier.items.keys().copied())
        .filter(|_| draw.unit() < 0.9)
        .unwrap_or(ItemId(draw.bits() % 99));
    let resource = Resource::ALL[draw.below(6)];
    let goods =
        [Goods::Item(item), Goods::Resource(resource, amount), Goods::Credits(amount)][draw.below(5) / 2];
    let character = Character::ALL[draw.below(5)];
    let post = |character: Character| Some((CAPITAL, character.post(realm.planet(CAPITAL)).unwrap().0));
    let here = world.people[who].place;

    let titles = world.dossier(if draw.unit() < 0.7 { who } else { other % 3 }).titles;
    let tile =
        titles.iter().min_by_key(|it| (it.kind, !it.is_owner)).map_or(Tile::MIDDLE, |title| title.tile);
    let kind = PieceKind::ALL[draw.below(PieceKind::ALL.len())];
    let [x, z, level] = [3, 3, 3].map(|span| draw.below(span) as i8);
    let fresh = spot(x, z + 1, level / 2, kind.slots()[draw.below(kind.slots().len())]);
    let pieces = || realm.buildings(COLONY).get(&tile).into_iter().flat_map(|it| it.iter());
    let built = pick(draw, pieces().map(|it| *it.0)).unwrap_or(fresh);
    let chest = pick(draw, pieces().filter(|it| it.1.kind == PieceKind::Chest).map(|it| *it.0));
    let by = |spot: Spot| Some((COLONY, spot.anchor(&realm.planet(COLONY).site(tile)?) + 2.4));
    let choice = pick(draw, dossier.talk.iter().flat_map(|talk| talk.choices.clone()));

    match draw.below(36) {
        _ if dossier.chest.is_some() && draw.unit() < 0.4 => (Action::Store(goods), here),
        _ if dossier.chest.is_some() && draw.unit() < 0.6 => {
            let stored = pick(draw, dossier.chest.unwrap().items.into_keys().map(Goods::Item));
            (Action::Take(stored.unwrap_or(goods)), here)
        }
        _ if draw.unit() < 0.3 && choice.is_some() => (choice.map(|it| it.action).unwrap(), here),
        0 | 1 => {
            let prop = world.prop(CAPITAL, Resource::ALL[draw.below(4)]);
            let id = if amount == 0 { PropId { tile: Tile { x: 99, z: 0 }, index: 255 } } else { prop.id };
            (Action::Gather(id), Some((CAPITAL, prop.at)))
        }
        2 | 3 => {
            let planet = [CAPITAL, COLONY][draw.below(2)];
            let loot = pick(draw, realm.parcels(planet).values().flat_map(|it| it.loot.iter()));
            (Action::PickUp(loot.map_or(LootId(u64::MAX), |it| *it.0)), loot.map(|it| (planet, it.1.at)))
        }
        4 => (Action::Drop(goods), here),
        5 => (Action::Equip(item), here),
        6 => (Action::Unequip(item), here),
        7 => (Action::Use(item), here),
        8 => (Action::Examine(item), here),
        9 => (Action::Repair(item), here),
        10 | 11 => (Action::Give(player(other), goods), world.people[other % 3].place),
        12 | 13 => (Action::Open(tile, chest.unwrap_or(built)), by(chest.unwrap_or(built))),
        14 => ([Action::Close, Action::Store(goods), Action::Take(goods)][draw.below(3)].clone(), here),
        15 => (Action::Craft(pick(draw, dossier.blueprints.into_keys()).unwrap_or(DesignId(u64::MAX))), here),
        16 => (Action::LookUp(Words::new(["é", "a", "Arva Amber Vest"][draw.below(3)]).unwrap()), here),
        17 | 18 => (Action::Talk(character), post(character)),
        19 => (
            [Action::Ask(draw.bits() as u8), Action::Accept(QuestId(100 + draw.below(16) as u32))]
                [draw.below(2)]
            .clone(),
            post(Character::Steward),
        ),
        20 => (Action::Abandon(pick(draw, dossier.quests).map_or(QuestId(amount), |it| it.id)), here),
        21 => (Action::Buy(draw.below(16) as u32, amount), post(Character::Trader)),
        22 => (Action::Sell(goods), post(Character::Trader)),
        23 => (
            Action::Claim(COLONY, [SiteKind::House, SiteKind::Claim][draw.below(2)]),
            post(Character::Registrar),
        ),
        24 => (
            Action::Release(COLONY, pick(draw, titles).map_or(tile, |it| it.tile)),
            post(Character::Registrar),
        ),
        25 => (Action::Search, pick(draw, realm.planet(COLONY).ruins()).map(|it| (COLONY, it.before(1.0)))),
        26 => (Action::Demolish(tile, built), by(built)),
        27 => (Action::Share(tile, player(other)), by(built)),
        28 => (Action::Unshare(tile, id(other)), by(built)),
        29 => (Action::Rate(tile, draw.below(7) as u8), by(built)),
        _ => (Action::Build(tile, fresh, Piece::new(kind, Facing::ALL[draw.below(4)], 3)), by(fresh)),
    }
}

/// What the server's side of the game does.
fn happen(world: &mut World, who: usize, draw: &mut Draw) {
    let place = world.people[who].place.unwrap_or((COLONY, Vec3::new(80.0, 9.0, 0.0)));
    match draw.below(12) {
        0 | 1 => _ = world.shoot(who, 40),
        2 | 3 => world.realm.slay(Some(id(who)), Species::ALL[draw.below(6)], place),
        4 if draw.unit() < 0.2 => world.realm.fell(id(who), Some(id(draw.below(4))), place),
        5 => world.people[who].health = 50.0 - world.realm.absorb(id(who), 10.0),
        6 => world.realm.fly_with(id(who), draw.unit() < 0.5),
        7 => world.wait(draw.between(0.0, 30.0)),
        _ => world.visit(who),
    }
}

/// Without what only lasts while one is online.
fn lasting(realm: &Realm, who: usize) -> Dossier {
    let mut dossier = realm.dossier(id(who));
    (dossier.notes, dossier.talk, dossier.chest) = Default::default();
    dossier
}

fn assert_saved(world: &World) {
    let (live, loaded) = (&world.realm, load(*world.realm.tuning(), &world.store).unwrap());
    assert_eq!(live.audit(), loaded.audit());
    (0..3).for_each(|who| assert_eq!(lasting(live, who), lasting(&loaded, who)));
    for planet in [CAPITAL, COLONY] {
        let stored = |realm: &Realm| -> Vec<_> {
            let parcels =
                realm.parcels(planet).iter().filter(|(_, it)| it.deed.is_some() || !it.loot.is_empty());
            parcels.map(|(&tile, it)| (tile, it.deed.clone(), it.loot.clone())).collect()
        };
        assert_eq!((live.buildings(planet), stored(live)), (loaded.buildings(planet), stored(&loaded)));
    }
}

/// Takes a step, and checks that whoever could see a difference is among the changes.
fn watch(world: &mut World, step: impl FnOnce(&mut World)) {
    let personal = |world: &World| [ANN, BOB, CAT].map(|who| (world.dossier(who), world.realm.edge(id(who))));
    let land = |world: &World| {
        [CAPITAL, COLONY].map(|it| (it, world.realm.parcels(it).clone(), world.realm.buildings(it).clone()))
    };
    let (people, lands, purses) = (personal(world), land(world), world.people.map(|it| it.credits));
    world.realm.changes();
    step(world);
    let changes = world.realm.changes();
    for (who, (was, is)) in people.into_iter().zip(personal(world)).enumerate() {
        assert!(was == is || changes.citizens.contains(&id(who)), "{was:?} became {is:?}");
        let owned = |it: Dossier| (it.stock, it.items, it.blueprints, it.quests, it.titles);
        let is_revised = is.0.revision > was.0.revision;
        assert!(is_revised || (owned(was.0), purses[who]) == (owned(is.0), world.people[who].credits));
    }
    for ((planet, parcels, buildings), (_, now, built)) in lands.into_iter().zip(land(world)) {
        for tile in parcels.keys().chain(now.keys()) {
            let is_same = parcels.get(tile) == now.get(tile) && buildings.get(tile) == built.get(tile);
            assert!(is_same || changes.tiles.contains(&(planet, *tile)));
        }
    }
}

#[test]
fn nothing_is_lost_or_doubled_whatever_is_done_and_whenever_the_server_dies() {
    let mut done = Vec::new();
    for (seed, knowledge) in crate::knowledge::SETTINGS.into_iter().enumerate() {
        let (mut world, mut draw) =
            (World::with(seed as u64, tuning(|it| it.knowledge = knowledge)), Draw::new(&[seed as u64]));
        [ANN, BOB].into_iter().for_each(|who| world.enrich(who));
        world.save();
        for _ in 0..1500 {
            let (who, committed) = (draw.below(3), world.people);
            let (action, place) = invent(&world, who, &mut draw);
            world.people[who].place =
                if draw.unit() < 0.9 { place } else { world.people[draw.below(3)].place };
            watch(&mut world, |world| match world.act(who, action.clone()) {
                Ok(()) => done.push(discriminant(&action)),
                Err(refusal) => assert!(!world.realm.is_unsaved(), "{action:?} changed something: {refusal}"),
            });
            watch(&mut world, |world| happen(world, who, &mut draw));
            if draw.unit() < 0.02 {
                world.people = committed;
                world.crash();
            }
            world.save();
            world.balance();
            let purses: i64 = world.people.iter().map(|it| i64::from(it.credits)).sum();
            assert_eq!(purses, 2_000_000 + world.realm.audit().credits);
            assert_saved(&world);
        }
        assert!(world.realm.buildings(COLONY).keys().all(|&tile| can_be_built(&world.realm, COLONY, tile)));
    }
    let kinds: BTreeSet<_> = done.iter().map(|kind| format!("{kind:?}")).collect();
    assert_eq!(kinds.len(), ACTIONS, "some kind of action never succeeded: {kinds:?}");
}
