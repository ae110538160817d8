//! What is refused once a chest, a library, a colony or a deed is full.

use beltfire_game::planets::{
    Action, Actor, Category, Character, Chest, CitizenId, Goods, Realm, Refusal, Resource,
};
use beltfire_game::{Name, PlayerId};
use beltfire_world::planet::{PieceKind, PlanetId, SiteKind, Slot};
use glam::Vec3;

use crate::world::*;

/// Acts for any citizen, who has credits enough and everyone else beside it.
fn act(
    realm: &mut Realm,
    citizen: CitizenId,
    place: (PlanetId, Vec3),
    action: Action,
) -> Result<(), Refusal> {
    let (credits, health, is_in_the_way) = (&mut 10_000, &mut 100.0, &|_: &_| false);
    let others = &|player: PlayerId| Some((CitizenId(player.0), place.1));
    realm.act(Actor { citizen, place: Some(place), credits, health, others, is_in_the_way }, &action)
}

fn enrol(realm: &mut Realm, number: usize) -> CitizenId {
    let mut key = [0xee; 32];
    key[..8].copy_from_slice(&(number as u64).to_le_bytes());
    realm.arrive(key, &Name::default())
}

fn at_office(realm: &mut Realm, citizen: CitizenId, action: Action) -> Result<(), Refusal> {
    let post = Character::Registrar.post(realm.planet(CAPITAL)).unwrap().0;
    act(realm, citizen, (CAPITAL, post), action)
}

#[test]
fn a_full_chest_takes_no_more_and_the_pack_keeps_it() {
    let mut world = World::new();
    let (site, chest) = (world.settle(ANN, SiteKind::House), spot(2, 2, 0, Slot::Middle));
    world.hut(ANN, &site);
    world.build(ANN, &site, chest, PieceKind::Chest).unwrap();
    world.fill_pack(ANN);
    let mut store = |goods| {
        world.meet(ANN, Character::Trader);
        _ = world.act(ANN, Action::Buy(Resource::Stone as u32, 9_000));
        world.go(ANN, COLONY, chest.anchor(&site));
        world.act(ANN, Action::Open(site.tile, chest)).unwrap();
        world.act(ANN, Action::Store(goods))
    };
    let outcomes = [9_000, 1_000, 999].map(|amount| store(Goods::Resource(Resource::Stone, amount)));
    assert_eq!(outcomes, [Ok(()), Err(Refusal::ChestFull), Ok(())]);

    let items = world.dossier(ANN).items.into_keys();
    let outcomes: Vec<_> = items.map(|item| world.act(ANN, Action::Store(Goods::Item(item)))).collect();
    assert_eq!(outcomes, [vec![Ok(()); Chest::ROOM], vec![Err(Refusal::ChestFull); 12]].concat());
    assert_eq!(world.dossier(ANN).items.len(), 12);
    world.balance();
}

#[test]
fn a_full_library_takes_no_item_apart() {
    let mut world = World::new();
    world.fill_library(ANN);
    let known = world.dossier(ANN).blueprints;
    assert_eq!(known.len(), 200);
    let item = loop {
        let (item, card) = world.buy(ANN, Category::Tool, 1);
        if !known.contains_key(&card.design) {
            break item;
        }
        world.act(ANN, Action::Sell(Goods::Item(item))).unwrap();
        world.wait(600.0);
    };
    assert_eq!(world.act(ANN, Action::Examine(item)), Err(Refusal::LibraryFull));
    assert!(world.dossier(ANN).items.contains_key(&item));
    world.save();
    world.crash();
}

#[test]
fn a_colony_sells_out_and_a_plot_that_is_given_up_is_for_sale_again() {
    let (mut world, plot) = (World::new(), Action::Claim(COLONY, SiteKind::House));
    let realm = &mut world.realm;
    let plots = realm.planet(COLONY).sites().iter().filter(|site| site.kind == SiteKind::House).count();
    let owners: Vec<_> = (0..plots).map(|number| enrol(realm, number)).collect();
    owners.iter().for_each(|&owner| at_office(realm, owner, plot.clone()).unwrap());
    let taken = realm.audit().credits;
    assert_eq!(at_office(realm, id(ANN), plot.clone()), Err(Refusal::SoldOut));
    assert_eq!(realm.audit().credits, taken);

    at_office(realm, id(BOB), Action::Claim(COLONY, SiteKind::Claim)).unwrap();
    let tile = realm.dossier(owners[5]).titles[0].tile;
    at_office(realm, owners[5], Action::Release(COLONY, tile)).unwrap();
    at_office(realm, id(ANN), plot).unwrap();
    assert_eq!(realm.dossier(id(ANN)).titles[0].tile, tile);
}

#[test]
fn a_site_has_eight_co_owners_and_a_citizen_shares_eight_sites() {
    let mut world = World::new();
    let realm = &mut world.realm;
    let owners: Vec<_> = (0..10).map(|number| enrol(realm, number)).collect();
    owners.iter().for_each(|&it| at_office(realm, it, Action::Claim(COLONY, SiteKind::House)).unwrap());
    let mut share = |owner, with: CitizenId| {
        let tile = realm.dossier(owner).titles.iter().find(|title| title.is_owner).unwrap().tile;
        act(realm, owner, (COLONY, Vec3::ZERO), Action::Share(tile, PlayerId(with.0)))
    };
    let expected = [vec![Ok(()); 8], vec![Err(Refusal::TooManySharers)]].concat();
    assert_eq!(Vec::from_iter(owners[1..].iter().map(|&other| share(owners[0], other))), expected);
    assert_eq!(Vec::from_iter(owners[1..].iter().map(|&owner| share(owner, id(ANN)))), expected);
}
