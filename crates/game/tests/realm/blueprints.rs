//! Each way to a blueprint.

use beltfire_game::Words;
use beltfire_game::planets::{Action, Category, Character, Cue, Goods, Knowledge, Rarity, Refusal, Species};

use crate::world::*;

fn hits_to_learn(world: &mut World, category: Category) -> u32 {
    let (item, card) = world.item(ANN, category);
    world.act(ANN, Action::Equip(item)).unwrap();
    let mut hits = 1..300;
    let learnt = hits.find(|_| {
        world.shoot(ANN, 1);
        world.dossier(ANN).blueprints.contains_key(&card.design)
    });
    learnt.unwrap_or(u32::MAX)
}

#[test]
fn use_unlocks_a_blueprint_at_the_rate_of_learning_and_for_its_user_alone() {
    let hits = [1.0, 2.0, 0.0].map(|learning| {
        let mut world = World::with(7, tuning(|it| it.learning = learning));
        let hits = hits_to_learn(&mut world, Category::Pistol);
        let design = world.item(BOB, Category::Pistol).1.design;
        assert_eq!(world.act(BOB, Action::Craft(design)), Err(Refusal::Undiscovered));
        hits
    });
    assert_eq!(hits, [14, 7, u32::MAX]);
}

#[test]
fn rarer_designs_take_longer() {
    let mut times: Vec<_> = (0..10)
        .map(|secret| {
            let mut world = World::with(secret, tuning(|it| it.knowledge = Knowledge::Secrets));
            world.enrich(ANN);
            let (armour, card) = world.buy(ANN, Category::Armour, 1);
            world.act(ANN, Action::Equip(armour)).unwrap();
            let blows = (1..).find(|_| {
                world.realm.absorb(id(ANN), 1.0);
                !world.dossier(ANN).blueprints.is_empty()
            });
            (card.rarity.unwrap(), blows.unwrap())
        })
        .collect();
    times.sort();
    times.dedup();
    let [(Rarity::Common, sooner), (Rarity::Uncommon, later)] = times[..] else { panic!("{times:?}") };
    assert!(2 * sooner < later);
}

#[test]
fn dropping_and_picking_up_teaches_nothing() {
    let mut world = World::new();
    for _ in 0..50 {
        world.act(ANN, Action::Drop(world.pistol(ANN))).unwrap();
        world.act(ANN, Action::PickUp(world.loot(CAPITAL)[0])).unwrap();
    }
    assert!(world.dossier(ANN).blueprints.is_empty());
}

#[test]
fn examining_takes_apart_an_unrepaired_item_in_good_condition() {
    let mut world = World::with(7, tuning(|it| it.learning = 0.0));
    let (pistol, _) = world.item(ANN, Category::Pistol);
    assert_eq!(world.act(ANN, Action::Examine(pistol)), Err(Refusal::TooWorn));
    world.enrich(ANN);
    world.act(ANN, Action::Repair(pistol)).unwrap();
    assert_eq!(world.act(ANN, Action::Examine(pistol)), Err(Refusal::Patched));
    let (armour, bought) = world.buy(ANN, Category::Armour, 1);
    world.act(ANN, Action::Examine(armour)).unwrap();
    let before = world.dossier(ANN);
    assert!(!before.items.contains_key(&armour));

    world.act(ANN, Action::Craft(bought.design)).unwrap();
    let (after, (made, new)) = (world.dossier(ANN), world.item(ANN, Category::Armour));
    assert_eq!((new.name, new.condition), (bought.name, Some(100)));
    let cost = before.blueprints[&bought.design].cost;
    assert!(before.stock.iter().all(|(resource, amount)| after.stock[resource] == amount - cost[resource]));
    assert_eq!(world.act(ANN, Action::Examine(made)), Err(Refusal::AlreadyKnown));
    world.balance();
}

#[test]
fn the_smith_draws_the_weapon_that_one_favours() {
    let mut world = World::with(7, tuning(|it| it.learning = 0.0));
    world.enrich(ANN);
    world.shoot(ANN, 30);
    world.meet(ANN, Character::Smith);
    assert!(world.dossier(ANN).blueprints.is_empty());
    let (blade, _) = world.buy(ANN, Category::Blade, 1);
    world.act(ANN, Action::Equip(blade)).unwrap();
    world.shoot(ANN, 30);
    (0..3).for_each(|_| world.meet(ANN, Character::Smith));
    let gifts: Vec<_> =
        world.dossier(ANN).blueprints.into_values().map(|it| (it.card.category, it.card.rarity)).collect();
    assert_eq!(gifts, [(Category::Blade, Some(Rarity::Uncommon))]);
}

#[test]
fn the_ranger_rewards_wardens_but_not_poachers_or_killers() {
    let mut world = World::new();
    for who in [ANN, BOB, CAT] {
        (0..6).for_each(|_| world.slay(who, Species::Skitter));
    }
    (0..30).for_each(|_| world.slay(BOB, Species::Grazer));
    (0..2).for_each(|_| world.realm.fell(id(BOB), Some(id(CAT)), world.people[BOB].place.unwrap()));
    for (who, gifts, words) in [(ANN, 1, "safer"), (BOB, 0, "graze"), (CAT, 0, "killed people")] {
        world.meet(who, Character::Ranger);
        assert_eq!(world.dossier(who).blueprints.len(), gifts);
        assert!(world.dossier(who).talk.unwrap().text.contains(words));
    }
}

#[test]
fn not_discovered_differs_from_not_existing_and_comes_with_a_hint() {
    let mut world = World::new();
    world.meet(ANN, Character::Trader);
    let on_sale = world.dossier(ANN).talk.unwrap().offers.swap_remove(1).card.unwrap().name;
    let (pistol, (medicine, known)) =
        (world.item(ANN, Category::Pistol).1.name, world.item(ANN, Category::Medicine));
    world.act(ANN, Action::Examine(medicine)).unwrap();
    world.act(BOB, Action::Drop(world.pistol(BOB))).unwrap();
    world.act(CAT, Action::Drop(Goods::Item(world.item(CAT, Category::Medicine).0))).unwrap();
    for (who, name, opening, hint) in [
        (ANN, known.name.as_str(), "You have", ""),
        (ANN, &pistol.to_uppercase(), "Not discovered", "keep using it"),
        (ANN, &on_sale, "Not discovered", "Trader"),
        (BOB, &pistol, "Not discovered", "Creatures on Concord"),
        (ANN, "Zellyn Winter Tender", "Not discovered", "Ruins"),
        (ANN, "rifle", "Rifle is a category", "Trader"),
        (ANN, "Zellyn Winter Spoon", "No such design", ""),
    ] {
        world.act(who, Action::LookUp(Words::new(name).unwrap())).unwrap();
        let (cue, text) = world.last_note(who);
        assert!(cue == Cue::Answer && text.starts_with(opening) && text.contains(hint), "{name}: {text}");
    }
}
