//! Owning, sharing and rating sites.

use beltfire_game::Name;
use beltfire_game::planets::{Action, Character, Goods, Refusal, Resource, Species};
use beltfire_world::planet::{PieceKind, SiteKind, Slot};

use crate::world::*;

#[test]
fn the_office_grants_one_plot_and_ever_dearer_claims() {
    let mut world = World::new();
    let (plot, claim) = (Action::Claim(COLONY, SiteKind::House), Action::Claim(COLONY, SiteKind::Claim));
    assert_eq!(world.act(ANN, plot.clone()), Err(Refusal::Away(Character::Registrar)));
    world.meet(ANN, Character::Registrar);
    assert_eq!(world.act(ANN, plot.clone()), Err(Refusal::TooDear(100)));
    assert_eq!(world.act(ANN, Action::Claim(CAPITAL, SiteKind::House)), Err(Refusal::Capital));
    world.people[ANN].credits = 20_000;
    for (action, price) in [(&plot, 100), (&claim, 1500), (&claim, 3000), (&claim, 4500), (&claim, 6000)] {
        let before = world.people[ANN].credits;
        world.act(ANN, action.clone()).unwrap();
        assert_eq!(before - world.people[ANN].credits, price);
    }
    assert_eq!(
        [plot, claim].map(|it| world.act(ANN, it)),
        [Err(Refusal::OnePlot), Err(Refusal::TooManyClaims)]
    );

    let house =
        world.dossier(ANN).titles.into_iter().find(|title| title.kind == SiteKind::House).unwrap().tile;
    let neighbour = world.settle(BOB, SiteKind::House);
    assert!(neighbour.tile != house && world.realm.home(id(BOB), COLONY) == Some(neighbour.gate()));
    world.hut(BOB, &neighbour);
    world.meet(BOB, Character::Registrar);
    assert_eq!(world.act(BOB, Action::Release(COLONY, neighbour.tile)), Err(Refusal::NotEmpty));
    assert_eq!(world.act(BOB, Action::Release(COLONY, house)), Err(Refusal::NotYours));
    world.act(ANN, Action::Release(COLONY, house)).unwrap();
    assert_eq!((world.people[ANN].credits, world.realm.home(id(ANN), COLONY)), (4950, None));
    assert_eq!(world.settle(CAT, SiteKind::House).tile, house);
}

#[test]
fn a_claim_keeps_its_deposits_and_what_lies_on_it_for_its_owners() {
    let mut world = World::new();
    let site = world.settle(ANN, SiteKind::Claim);
    let ore = world.realm.planet(COLONY).ground(site.tile).unwrap().props()[0];
    [ANN, BOB].into_iter().for_each(|who| world.go(who, COLONY, ore.at + glam::Vec3::Z * 2.0));
    world.slay(BOB, Species::Grazer);
    let actions =
        [Action::Gather(ore.id), Action::PickUp(world.loot(COLONY)[0]), Action::Drop(world.pistol(BOB))];
    assert_eq!(actions.clone().map(|it| world.act(BOB, it)), [Err(Refusal::NotYours); 3]);
    world.act(ANN, Action::Share(site.tile, player(BOB))).unwrap();
    assert_eq!(actions.map(|it| world.act(BOB, it)), [Ok(()); 3]);
    assert_eq!(world.dossier(BOB).stock[Resource::Ore], 4);
}

#[test]
fn only_the_owner_names_co_owners_and_one_struck_off_is_shut_out_at_once() {
    let mut world = World::new();
    let (site, chest) = (world.settle(ANN, SiteKind::House), spot(2, 2, 0, Slot::Middle));
    world.hut(ANN, &site);
    world.build(ANN, &site, chest, PieceKind::Chest).unwrap();
    let share = |who| Action::Share(site.tile, player(who));
    assert_eq!(world.act(ANN, share(BOB)), Err(Refusal::Nobody));
    [ANN, BOB, CAT].into_iter().for_each(|who| world.go(who, COLONY, chest.anchor(&site)));
    world.act(ANN, share(BOB)).unwrap();
    assert_eq!(
        [ANN, BOB].map(|who| world.act(who, share(BOB))),
        [Err(Refusal::AlreadyShared), Err(Refusal::OwnerOnly)]
    );
    assert_eq!(world.act(BOB, Action::Unshare(site.tile, id(ANN))), Err(Refusal::OwnerOnly));

    world.realm.arrive([BOB as u8; 32], &Name::new("Robert").unwrap());
    let deed = world.realm.parcels(COLONY)[&site.tile].deed.clone().unwrap();
    assert_eq!(deed.sharers, [(id(BOB), "Robert".into())]);
    let stone = Goods::Resource(Resource::Stone, 10);
    [ANN, BOB].into_iter().for_each(|who| world.act(who, Action::Open(site.tile, chest)).unwrap());
    world.act(ANN, Action::Store(stone)).unwrap();
    assert_eq!(world.dossier(BOB).chest.unwrap().stock[Resource::Stone], 10);
    world.act(ANN, Action::Unshare(site.tile, id(BOB))).unwrap();
    assert_eq!(
        (world.act(BOB, Action::Take(stone)), world.dossier(BOB).titles),
        (Err(Refusal::NoChest), Vec::new())
    );
}

#[test]
fn visitors_rate_and_the_best_owners_are_paid_even_when_away() {
    let mut world = World::new();
    let sites = [ANN, BOB].map(|who| world.settle(who, SiteKind::House));
    let rate = |who: usize, stars| Action::Rate(sites[who].tile, stars);
    world.go(CAT, COLONY, sites[ANN].gate());
    assert_eq!(world.act(CAT, rate(ANN, 3)), Err(Refusal::Unbuilt));
    [ANN, BOB].into_iter().for_each(|who| world.hut(who, &sites[who]));
    assert_eq!([0, 6].map(|stars| world.act(CAT, rate(ANN, stars))), [Err(Refusal::Stars); 2]);
    assert_eq!(world.act(CAT, rate(BOB, 3)), Err(Refusal::NotVisiting));
    assert_eq!(world.act(ANN, rate(ANN, 5)), Err(Refusal::OwnBuilding));
    [5, 5, 2].into_iter().for_each(|stars| world.act(CAT, rate(ANN, stars)).unwrap());
    for (who, stars) in [(CAT, 5), (ANN, 4)] {
        world.go(who, COLONY, sites[BOB].gate());
        world.act(who, rate(BOB, stars)).unwrap();
    }
    assert!(world.dossier(CAT).honours.is_empty());
    world.meet(CAT, Character::Steward);
    let honours = world.dossier(CAT).honours;
    let list: Vec<_> = honours.iter().map(|it| (it.owner.as_str(), it.stars, it.ratings)).collect();
    assert_eq!(list, [("Bob", 4.5, 2), ("Ann", 2.0, 1)]);

    world.realm.depart(id(BOB));
    world.wait(30.0 * 60.0);
    world.save();
    world.crash();
    let before = world.people[BOB].credits;
    world.visit(BOB);
    assert_eq!(world.people[BOB].credits - before, 2 * honours[0].prize);

    // The stars were for the building, and go with it.
    world.go(BOB, COLONY, sites[BOB].centre());
    world.act(BOB, Action::Demolish(sites[BOB].tile, spot(2, 2, 1, Slot::Floor))).unwrap();
    assert_eq!(world.dossier(CAT).honours.len(), 1);
    world.balance();
}

#[test]
fn an_owner_cannot_strike_a_bad_rating_by_sharing_with_whoever_gave_it() {
    let mut world = World::new();
    let site = world.settle(ANN, SiteKind::House);
    world.hut(ANN, &site);
    world.go(BOB, COLONY, site.gate());
    world.act(BOB, Action::Rate(site.tile, 1)).unwrap();
    world.act(ANN, Action::Share(site.tile, player(BOB))).unwrap();
    world.act(ANN, Action::Unshare(site.tile, id(BOB))).unwrap();
    let deed = world.realm.parcels(COLONY)[&site.tile].deed.clone().unwrap();
    assert_eq!((deed.stars, deed.ratings), (1.0, 1));
}
