//! What a player is told of an item, under each setting.

use beltfire_game::planets::{Action, Card, Category, Character, Dossier, Goods, Knowledge, Rarity, Stat};
use beltfire_world::planet::{PieceKind, SiteKind, Slot};

use crate::world::*;

pub(crate) const SETTINGS: [Knowledge; 4] =
    [Knowledge::Names, Knowledge::FirstUse, Knowledge::Secrets, Knowledge::Growth];

/// Whether rarity and condition show, how many stats do, and whether more is hidden.
fn shown(card: &Card) -> (bool, bool, usize, bool) {
    (card.rarity.is_some(), card.condition.is_some(), card.stats.len(), card.has_unknowns)
}

fn cards(dossier: Dossier) -> Vec<Card> {
    let blueprints = dossier.blueprints.into_values().map(|it| it.card);
    let offers = dossier.talk.into_iter().flat_map(|talk| talk.offers).filter_map(|offer| offer.card);
    let stored = dossier.chest.into_iter().flat_map(|chest| chest.items.into_values());
    dossier.items.into_values().chain(blueprints).chain(offers).chain(stored).collect()
}

#[test]
fn each_setting_shows_its_share_of_a_common_pistol_as_it_is_used() {
    let nothing = (false, false, 0, true);
    let (half, all) = ((true, true, 1, true), (true, true, 2, false));
    let expected = [[nothing; 3], [nothing, all, all], [half; 3], [(false, true, 0, true), half, all]];
    for (knowledge, expected) in SETTINGS.into_iter().zip(expected) {
        let mut world = World::with(7, tuning(|it| it.knowledge = knowledge));
        let seen = [0, 1, 100].map(|hits| {
            world.shoot(ANN, hits);
            shown(&world.item(ANN, Category::Pistol).1)
        });
        assert_eq!(seen, expected, "{knowledge:?}");
        // What Ann has learnt does not go with the pistol.
        world.act(ANN, Action::Give(player(BOB), world.pistol(ANN))).unwrap();
        let pistols = world.dossier(BOB).items.into_values().filter(|card| card.category == Category::Pistol);
        assert_eq!(pistols.map(|card| shown(&card)).collect::<Vec<_>>(), [expected[0]; 2], "{knowledge:?}");
    }
}

#[test]
fn only_growth_improves_an_item_with_use() {
    for knowledge in SETTINGS {
        let mut world = World::with(7, tuning(|it| it.knowledge = knowledge));
        world.enrich(ANN);
        let (first, pistol) = (world.shoot(ANN, 1), world.item(ANN, Category::Pistol).0);
        for _ in 0..25 {
            world.shoot(ANN, 100);
            world.act(ANN, Action::Repair(pistol)).unwrap();
        }
        let (card, last) = (world.item(ANN, Category::Pistol).1, world.shoot(ANN, 1));
        let mastery = if knowledge == Knowledge::Growth { 20 } else { 0 };
        assert_eq!(card.mastery, mastery);
        assert!((last / first - 1.0 - f32::from(mastery) / 100.0).abs() < 1e-4);
        assert!(card.stats.first().is_none_or(|&stat| stat == (Stat::Damage, last)));
    }
}

#[test]
fn unused_items_keep_their_secrets_in_packs_chests_offers_blueprints_and_notes() {
    for knowledge in SETTINGS {
        let mut world = World::with(7, tuning(|it| it.knowledge = knowledge));
        let (site, chest) = (world.settle(ANN, SiteKind::House), spot(2, 2, 0, Slot::Middle));
        world.hut(ANN, &site);
        world.build(ANN, &site, chest, PieceKind::Chest).unwrap();
        let (armour, _) = world.buy(ANN, Category::Armour, 2);
        world.act(ANN, Action::Examine(armour)).unwrap();
        let in_town = world.dossier(ANN);
        world.go(ANN, COLONY, chest.anchor(&site));
        world.act(ANN, Action::Open(site.tile, chest)).unwrap();
        world.act(ANN, Action::Store(Goods::Item(world.item(ANN, Category::Medicine).0))).unwrap();
        let at_home = world.dossier(ANN);
        assert!(in_town.talk.is_some() && at_home.chest.as_ref().is_some_and(|it| it.items.len() == 1));
        for note in in_town.notes.values().chain(at_home.notes.values()) {
            assert!(Rarity::ALL.iter().all(|rarity| !note.text.contains(rarity.name())), "{}", note.text);
        }
        let studied = in_town.blueprints.clone();
        for card in cards(in_town).into_iter().chain(cards(at_home)) {
            let (rarity, _, stats, has_unknowns) = shown(&card);
            let expected = match knowledge {
                Knowledge::Names => (false, 0),
                Knowledge::Secrets => (true, if card.rarity == Some(Rarity::Common) { 1 } else { 2 }),
                _ => (studied.contains_key(&card.design), 0),
            };
            assert_eq!(((rarity, stats), has_unknowns), (expected, true), "{knowledge:?}: {card:?}");
        }
    }
}

#[test]
fn prices_and_costs_go_by_category_where_rarity_is_hidden() {
    let (mut terms, mut rarities) = (Vec::new(), Vec::new());
    for secret in 0..12 {
        let mut world = World::with(secret, tuning(|it| it.knowledge = Knowledge::Names));
        world.enrich(ANN);
        let (armour, card) = world.buy(ANN, Category::Armour, 2);
        world.act(ANN, Action::Examine(armour)).unwrap();
        let (dossier, armour) = (world.dossier(ANN), world.item(ANN, Category::Armour).0);
        terms.push((
            world.people[ANN].credits,
            dossier.talk.unwrap().bids[&armour],
            dossier.blueprints[&card.design].cost,
        ));
        world.save();
        let frank = load(tuning(|it| it.knowledge = Knowledge::Secrets), &world.store).unwrap();
        rarities.push(frank.dossier(id(ANN)).items[&armour].rarity);
    }
    terms.dedup();
    rarities.dedup();
    assert!(terms.len() == 1 && rarities.len() > 1, "{terms:?} for {rarities:?}");
}

#[test]
fn the_same_seed_with_another_secret_has_other_items() {
    let shelf = |secret| {
        let mut world = World::with(secret, tuning(|it| it.knowledge = Knowledge::Secrets));
        world.meet(ANN, Character::Trader);
        cards(world.dossier(ANN))
    };
    assert_eq!(shelf(1), shelf(1));
    assert!(shelf(1).iter().zip(shelf(2)).all(|(a, b)| a.name != b.name && a.stats != b.stats));
}
