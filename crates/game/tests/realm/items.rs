//! Items and resources changing hands, wearing out, and doing their jobs.

use beltfire_game::Weapon;
use beltfire_game::planets::{
    Action, Category, Character, Dossier, Goods, Knowledge, Refusal, Resource, Species, Stat,
};
use beltfire_world::planet::{PieceKind, SiteKind, Slot};
use glam::Vec3;

use crate::world::*;

fn stat(world: &World, category: Category, stat: Stat) -> f32 {
    world.item(ANN, category).1.stats.iter().find(|it| it.0 == stat).unwrap().1
}

#[test]
fn of_two_who_grab_one_item_one_gets_it() {
    let mut world = World::new();
    let pistol = world.pistol(ANN);
    world.act(ANN, Action::Drop(pistol)).unwrap();
    assert_eq!(world.realm.edge(id(ANN)).weapon, Weapon::Melee);
    let [loot] = world.loot(CAPITAL)[..] else { panic!("one thing was dropped") };
    assert_eq!([BOB, CAT].map(|who| world.act(who, Action::PickUp(loot))), [Ok(()), Err(Refusal::Gone)]);
    assert_eq!([ANN, BOB, CAT].map(|who| world.dossier(who).items.len()), [1, 3, 2]);
    world.balance();
}

#[test]
fn a_crash_before_or_after_each_step_of_a_transfer_leaves_the_item_in_one_place() {
    let mut world = World::new();
    let Goods::Item(pistol) = world.pistol(ANN) else { unreachable!() };
    let holders = |world: &World| {
        let people = [ANN, BOB, CAT].map(|who| world.dossier(who).items.contains_key(&pistol));
        (people, world.loot(CAPITAL).len())
    };
    let goods = Goods::Item(pistol);
    world.save();
    for step in 0..3 {
        let (who, action, after) = match step {
            0 => (ANN, Action::Give(player(BOB), goods), ([false, true, false], 0)),
            1 => (BOB, Action::Drop(goods), ([false; 3], 1)),
            _ => (CAT, Action::PickUp(world.loot(CAPITAL)[0]), ([false, false, true], 0)),
        };
        let before = holders(&world);
        world.act(who, action.clone()).unwrap();
        world.crash();
        assert_eq!(holders(&world), before);
        world.act(who, action).unwrap();
        world.save();
        world.crash();
        assert_eq!(holders(&world), after);
        world.balance();
    }
}

#[test]
fn a_chest_demolished_while_open_gives_up_its_contents_once() {
    let mut world = World::new();
    let (site, chest) = (world.settle(ANN, SiteKind::House), spot(2, 2, 0, Slot::Middle));
    world.hut(ANN, &site);
    world.build(ANN, &site, chest, PieceKind::Chest).unwrap();
    world.go(BOB, COLONY, chest.anchor(&site));
    assert_eq!(world.act(BOB, Action::Open(site.tile, chest)), Err(Refusal::NotYours));
    world.act(ANN, Action::Share(site.tile, player(BOB))).unwrap();
    world.act(BOB, Action::Open(site.tile, chest)).unwrap();
    let pistol = world.pistol(BOB);
    world.act(BOB, Action::Store(pistol)).unwrap();

    world.fill_pack(ANN);
    world.go(ANN, COLONY, chest.anchor(&site));
    assert_eq!(world.act(ANN, Action::Demolish(site.tile, chest)), Err(Refusal::ChestNotEmpty));
    world.act(ANN, Action::Drop(Goods::Item(world.item(ANN, Category::Medicine).0))).unwrap();
    world.realm.changes();
    world.act(ANN, Action::Demolish(site.tile, chest)).unwrap();
    assert!(world.realm.changes().citizens.contains(&id(BOB)) && world.dossier(BOB).chest.is_none());
    assert!(world.dossier(ANN).items.keys().any(|&item| Goods::Item(item) == pistol));

    // Nor is a new chest on the same spot still open.
    world.build(ANN, &site, chest, PieceKind::Chest).unwrap();
    assert_eq!(world.act(BOB, Action::Take(pistol)), Err(Refusal::NoChest));
    world.balance();
}

#[test]
fn a_gift_needs_a_near_taker_with_room_and_an_amount_that_exists() {
    let mut world = World::new();
    world.enrich(BOB);
    world.fill_pack(BOB);
    let (pistol, timber) = (world.pistol(ANN), |amount| Goods::Resource(Resource::Timber, amount));
    assert_eq!(world.act(ANN, Action::Give(player(BOB), pistol)), Err(Refusal::TooFar));
    world.people[ANN].place = world.people[BOB].place;
    for (to, goods, refusal) in [
        (BOB, pistol, Refusal::TheirPackFull),
        (ANN, pistol, Refusal::Nobody),
        (9, pistol, Refusal::Nobody),
        (BOB, world.pistol(CAT), Refusal::NotCarried),
        (BOB, timber(0), Refusal::NoAmount),
        (BOB, timber(u32::MAX), Refusal::Short(Resource::Timber, u32::MAX)),
        (BOB, Goods::Credits(5), Refusal::TooDear(5)),
    ] {
        assert_eq!(world.act(ANN, Action::Give(player(to), goods)), Err(refusal));
    }
    world.act(BOB, Action::Give(player(ANN), Goods::Credits(70))).unwrap();
    world.save();
    world.crash();
    world.visit(ANN);
    world.visit(ANN);
    assert_eq!(world.people[ANN].credits, 70);
    world.balance();
}

#[test]
fn gathering_allows_jitter_but_no_more_speed_and_props_fill_again() {
    let mut world = World::new();
    let tree = world.prop(CAPITAL, Resource::Timber);
    assert_eq!(world.act(ANN, Action::Gather(tree.id)), Err(Refusal::TooFar));
    world.go(ANN, CAPITAL, tree.at + Vec3::X);
    // Loads are due at 0, 0.6, 1.2 and so on, and may be a third of a second early.
    for (gap, outcome) in
        [(0.0, Ok(())), (0.3, Ok(())), (0.3, Err(Refusal::TooFast)), (0.3, Ok(())), (0.6, Ok(()))]
    {
        world.wait(gap);
        assert_eq!(world.act(ANN, Action::Gather(tree.id)), outcome);
    }
    world.gather(ANN, Resource::Timber);
    assert_eq!(world.dossier(ANN).stock[Resource::Timber], 5 * 3);
    world.wait(179.0);
    assert!(world.realm.parcels(CAPITAL)[&tree.id.tile].bare.contains(&tree.id.index));
    assert_eq!(world.act(ANN, Action::Gather(tree.id)), Err(Refusal::Bare));
    world.wait(1.0);
    assert!(world.realm.parcels(CAPITAL).is_empty());
    world.act(ANN, Action::Gather(tree.id)).unwrap();
}

#[test]
fn litter_is_bounded_and_expires() {
    let mut world = World::new();
    world.enrich(ANN);
    world.go(ANN, CAPITAL, Vec3::new(0.0, 9.0, 10.0));
    let drops = (0..100).map(|_| world.act(ANN, Action::Drop(Goods::Resource(Resource::Stone, 1))));
    assert_eq!(drops.skip_while(Result::is_ok).collect::<Vec<_>>(), [Err(Refusal::Littered); 76]);
    (0..100).for_each(|_| world.slay(ANN, Species::Tusker));
    assert_eq!(world.loot(CAPITAL).len(), 40);
    world.balance();
    world.wait(299.0);
    world.save();
    assert_eq!(world.loot(CAPITAL).len(), 40);
    world.wait(1.0);
    world.save();
    world.crash();
    assert!(world.realm.parcels(CAPITAL).is_empty());
    world.balance();
}

#[test]
fn the_fallen_drop_a_quarter_of_their_resources_and_no_item() {
    let mut world = World::new();
    world.enrich(ANN);
    let (before, place) = (world.dossier(ANN), world.people[ANN].place.unwrap());
    world.realm.fell(id(ANN), Some(id(BOB)), place);
    assert_eq!((world.dossier(ANN).stock[Resource::Ore], world.dossier(ANN).items), (375, before.items));
    world.people[BOB].place = Some(place);
    world.loot(CAPITAL).into_iter().for_each(|loot| world.act(BOB, Action::PickUp(loot)).unwrap());
    assert_eq!(world.dossier(BOB).stock[Resource::Ore], 125);
    world.balance();
}

#[test]
fn a_weapon_hits_for_its_damage_wears_breaks_and_is_repaired() {
    let mut world = World::with(7, tuning(|it| it.knowledge = Knowledge::FirstUse));
    let first = world.shoot(ANN, 1);
    assert_eq!(first, stat(&world, Category::Pistol, Stat::Damage));
    let (pistol, uses) =
        (world.item(ANN, Category::Pistol).0, stat(&world, Category::Pistol, Stat::Durability));
    let (mut hits, mut last) = (1.0, first);
    while world.realm.edge(id(ANN)).weapon == Weapon::Pistol {
        (hits, last) = (hits + 1.0, world.shoot(ANN, 1));
    }
    assert!((hits - 0.6 * uses).abs() < 2.0, "{hits} hits of {uses}");
    assert!((last / first - 0.75).abs() < 0.01);
    assert_eq!(world.realm.strike(id(ANN), Weapon::Melee, None), (8.0, 0.0));
    assert_eq!(world.act(ANN, Action::Equip(pistol)), Err(Refusal::Broken));
    assert_eq!(world.act(ANN, Action::Repair(pistol)), Err(Refusal::Short(Resource::Timber, 2)));
    world.enrich(ANN);
    world.act(ANN, Action::Repair(pistol)).unwrap();
    assert_eq!(world.act(ANN, Action::Repair(pistol)), Err(Refusal::Sound));
    world.act(ANN, Action::Equip(pistol)).unwrap();
    assert_eq!(world.shoot(ANN, 1), first);
}

#[test]
fn armour_tools_medicine_and_ship_parts_do_what_their_cards_say() {
    let mut world = World::with(7, tuning(|it| (it.knowledge, it.bounty) = (Knowledge::Secrets, 100.0)));
    world.enrich(ANN);
    let wear = |world: &mut World, category, which| {
        let (item, _) = world.buy(ANN, category, 1);
        world
            .dossier(ANN)
            .items
            .into_keys()
            .for_each(|other| world.act(ANN, Action::Unequip(other)).unwrap());
        world.act(ANN, Action::Equip(item)).unwrap();
        stat(world, category, which)
    };
    let guard = wear(&mut world, Category::Armour, Stat::Guard);
    assert!((world.realm.absorb(id(ANN), 100.0) - (100.0 - guard)).abs() < 0.01);
    let more = wear(&mut world, Category::Tool, Stat::Yield);
    world.gather(ANN, Resource::Stone);
    assert!((world.dossier(ANN).stock[Resource::Stone] as f32 - 500.0 - 3.0 * (100.0 + more)).abs() <= 1.0);
    let firepower = wear(&mut world, Category::Cannon, Stat::Firepower);
    assert_eq!(world.realm.edge(id(ANN)).firepower, 1.0 + firepower / 100.0);
    (0..100).for_each(|_| world.realm.fly_with(id(ANN), true));
    assert!(world.item(ANN, Category::Cannon).1.condition < Some(100));
    let repair = wear(&mut world, Category::Drone, Stat::Mending);
    assert_eq!(
        (world.realm.edge(id(ANN)).repair, world.realm.edge(id(ANN)).firepower < 1.05),
        (repair, true)
    );

    let (medicine, healing) =
        (world.item(ANN, Category::Medicine).0, stat(&world, Category::Medicine, Stat::Healing));
    assert_eq!(world.act(ANN, Action::Use(medicine)), Err(Refusal::Unhurt));
    let rest = world.realm.edge(id(ANN)).mending;
    world.people[ANN].health = 10.0;
    world.act(ANN, Action::Use(medicine)).unwrap();
    assert_eq!(world.people[ANN].health, 10.0 + healing);
    assert!(world.realm.edge(id(ANN)).mending > rest);
    assert_eq!(world.act(ANN, Action::Use(medicine)), Err(Refusal::NotCarried));
    world.wait(20.0);
    world.visit(ANN);
    assert_eq!(world.realm.edge(id(ANN)).mending, rest);
}

#[test]
fn no_round_of_buying_crafting_and_selling_makes_credits() {
    for &knowledge in &crate::knowledge::SETTINGS {
        let mut world = World::with(3, tuning(|it| it.knowledge = knowledge));
        world.enrich(ANN);
        for _ in 0..8 {
            world.meet(ANN, Character::Trader);
            let talk = world.dossier(ANN).talk.unwrap();
            let ask = |resource| talk.offers.iter().find(|it| it.resource == Some(resource)).unwrap().price;
            assert!(Resource::ALL.iter().all(|&it| talk.rates[it] < ask(it)));
            for (offer, card) in talk.offers.iter().filter_map(|it| Some((it, it.card.as_ref()?))) {
                // With the blueprint, its rarity is known, and the bid is at its highest.
                world.act(ANN, Action::Buy(offer.number, 2)).unwrap();
                _ = world.act(ANN, Action::Examine(world.item(ANN, card.category).0));
                let (item, dossier) = (world.item(ANN, card.category).0, world.dossier(ANN));
                let materials =
                    dossier.blueprints[&card.design].cost.iter().map(|(it, amount)| ask(it) * amount);
                let (bid, before) = (dossier.talk.unwrap().bids[&item], world.people[ANN].credits);
                assert!(bid < offer.price.min(materials.sum()));
                world.act(ANN, Action::Sell(Goods::Item(item))).unwrap();
                assert_eq!(world.people[ANN].credits, before + bid);
            }
            let stale = talk.offers[0].number;
            assert_eq!(world.act(ANN, Action::Buy(stale, u32::MAX)), Err(Refusal::PackFull));
            world.wait(600.0);
            assert_eq!(world.act(ANN, Action::Buy(stale, 1)), Err(Refusal::NotOffered));
            world
                .dossier(ANN)
                .items
                .into_keys()
                .for_each(|it| world.act(ANN, Action::Sell(Goods::Item(it))).unwrap());
        }
        world.fill_pack(ANN);
        assert_eq!(world.dossier(ANN).items.len(), Dossier::PACK);
        world.balance();
    }
}

#[test]
fn finds_repeat_often_and_yet_keep_being_new() {
    let (mut world, mut names) = (World::new(), Vec::new());
    while names.len() < 300 {
        world.slay(ANN, Species::Prowler);
        let loot = world.realm.parcels(CAPITAL).values().flat_map(|parcel| parcel.loot.values());
        names.extend(loot.filter_map(|loot| loot.item.clone()));
        world.wait(300.0);
    }
    names.sort();
    names.dedup();
    assert!((60..150).contains(&names.len()), "{} designs in 300 finds", names.len());
}
