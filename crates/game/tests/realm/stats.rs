//! The stats that only rarer weapons have.

use beltfire_game::planets::{Action, Character, Goods, ItemId, Knowledge, Species, Stat};

use crate::world::*;

/// Arms Ann with a new weapon that has one extra stat, and gives it, its damage, and that stat as a share.
fn armed_with(extra: Stat) -> (World, ItemId, f32, f32) {
    let mut world = World::with(7, tuning(|it| it.knowledge = Knowledge::FirstUse));
    world.enrich(ANN);
    for _ in 0..100 {
        world.wait(600.0);
        world.meet(ANN, Character::Trader);
        let offers = world.dossier(ANN).talk.unwrap().offers;
        let category = offers[3].card.as_ref().unwrap().category;
        world.act(ANN, Action::Buy(offers[3].number, 1)).unwrap();
        let weapon = world.item(ANN, category).0;
        world.act(ANN, Action::Equip(weapon)).unwrap();
        world.shoot(ANN, 1);
        if let [(Stat::Damage, damage), _, (stat, percent)] = world.item(ANN, category).1.stats[..]
            && stat == extra
        {
            return (world, weapon, damage, percent / 100.0);
        }
        world.act(ANN, Action::Sell(Goods::Item(weapon))).unwrap();
    }
    panic!("the Trader never had a weapon with {extra:?}");
}

fn strike(world: &mut World, victim: Option<Species>) -> (f32, f32) {
    world.realm.strike(id(ANN), world.realm.edge(id(ANN)).weapon, victim)
}

#[test]
fn critical_doubles_that_share_of_hits() {
    let (mut world, weapon, damage, chance) = armed_with(Stat::Critical);
    let mut doubled = 0;
    for _ in 0..40 {
        for _ in 0..50 {
            let dealt = strike(&mut world, None).0;
            assert!(dealt == damage || dealt == 2.0 * damage, "{dealt} for {damage}");
            doubled += u32::from(dealt > damage);
        }
        world.act(ANN, Action::Repair(weapon)).unwrap();
    }
    // Three standard deviations of 2,000 hits.
    let spread = 3.0 * (2000.0 * chance * (1.0 - chance)).sqrt();
    assert!((doubled as f32 - 2000.0 * chance).abs() < spread, "{doubled} at {chance}");
}

#[test]
fn leech_gives_back_that_share_of_the_damage() {
    let (mut world, _, damage, share) = armed_with(Stat::Leech);
    assert_eq!(strike(&mut world, None), (damage, damage * share));
}

#[test]
fn hunting_adds_to_the_damage_to_creatures_alone() {
    let (mut world, _, damage, more) = armed_with(Stat::Hunting);
    assert_eq!(strike(&mut world, Some(Species::Tusker)), (damage * (1.0 + more), 0.0));
    assert_eq!(strike(&mut world, None), (damage, 0.0));
}
