//! Where pieces can stand, and how they come down.

use beltfire_game::planets::{Action, Realm, Refusal, Resource, Stock, Tuning, cost_of, may_build};
use beltfire_world::Draw;
use beltfire_world::planet::PieceKind::{Chest, Door, Floor, Foundation, Light, Roof, Stairs, Wall};
use beltfire_world::planet::{Building, Facing, PieceKind, PlanetId, Site, SiteKind, Slot, Spot, Tile};

use crate::world::*;

/// The slow oracle: whether a building could be put up from nothing, piece by piece, by the rules.
pub(crate) fn can_be_built(realm: &Realm, planet: PlanetId, tile: Tile) -> bool {
    let (site, deed) = (realm.planet(planet).site(tile), realm.parcels(planet)[&tile].deed.as_ref());
    let purse =
        (deed.unwrap().owner.0, Stock::of(&Resource::ALL.iter().map(|&it| (it, 99)).collect::<Vec<_>>()));
    let (mut left, mut built) = (Building::clone(&realm.buildings(planet)[&tile]), Building::new());
    loop {
        let count = left.len();
        left.retain(|&spot, piece| {
            piece.is_open = false;
            let fits = may_build((site.as_ref(), deed, Some(&built)), purse, (spot, *piece)).is_ok();
            built.extend(fits.then_some((spot, *piece)));
            !fits
        });
        if left.len() == count {
            return count == 0;
        }
    }
}

#[test]
fn each_refusal_has_its_reason() {
    let mut world = World::new();
    let (claim, site) = (world.settle(ANN, SiteKind::Claim), world.settle(ANN, SiteKind::House));
    world.hut(ANN, &site);
    world.build(ANN, &site, spot(3, 2, 0, Slot::Floor), Foundation).unwrap();
    world.build(ANN, &site, spot(3, 2, 0, Slot::Middle), Stairs).unwrap();
    for (at, kind, refusal) in [
        (spot(6, 2, 0, Slot::Floor), Foundation, Refusal::OverBorder),
        (spot(2, -1, 0, Slot::Floor), Foundation, Refusal::OverBorder),
        (spot(6, 2, 0, Slot::North), Wall, Refusal::OverBorder),
        (spot(2, 2, -1, Slot::Floor), Foundation, Refusal::OverBorder),
        (spot(127, -128, 127, Slot::West), Wall, Refusal::OverBorder),
        (spot(2, 2, 3, Slot::West), Wall, Refusal::TooHigh),
        (spot(2, 2, 4, Slot::Floor), Roof, Refusal::TooHigh),
        (spot(2, 2, 0, Slot::Middle), Wall, Refusal::Misfit),
        (spot(2, 2, 0, Slot::North), Door, Refusal::Occupied),
        (spot(1, 2, 1, Slot::Floor), Foundation, Refusal::GroundOnly),
        (spot(0, 0, 0, Slot::Floor), Floor, Refusal::NeedsFoundation),
        (spot(0, 0, 0, Slot::North), Wall, Refusal::NeedsFooting),
        (spot(0, 0, 1, Slot::Floor), Roof, Refusal::NeedsWall),
        (spot(0, 0, 0, Slot::Corner), Light, Refusal::NeedsFloor),
        (spot(2, 2, 1, Slot::Middle), Chest, Refusal::NeedsFloor),
        (spot(3, 2, 1, Slot::Floor), Floor, Refusal::Stairwell),
        (spot(2, 2, 0, Slot::Middle), Stairs, Refusal::Stairwell),
    ] {
        assert_eq!(world.build(ANN, &site, at, kind), Err(refusal), "{kind:?} at {at:?}");
    }
    let corner = spot(0, 0, 0, Slot::Floor);
    assert_eq!(world.build(ANN, &claim, corner, Foundation), Err(Refusal::OnDeposits));
    assert_eq!(world.build(BOB, &site, corner, Foundation), Err(Refusal::NotYours));
    let free = world.realm.planet(COLONY).sites()[30];
    assert_eq!(world.build(ANN, &free, corner, Foundation), Err(Refusal::Unclaimed));
    assert_eq!(
        world.act(ANN, Action::Build(Tile { x: 127, z: -128 }, corner, piece(Foundation))),
        Err(Refusal::NoSite)
    );
    assert_eq!(world.act(ANN, Action::Build(site.tile, corner, piece(Foundation))), Err(Refusal::TooFar));

    let (edge, mut painted, mut ajar) = (spot(3, 2, 0, Slot::North), piece(Wall), piece(Door));
    (painted.paint, ajar.is_open) = (200, true);
    world.go(ANN, COLONY, edge.anchor(&site));
    assert_eq!(world.act(ANN, Action::Build(site.tile, edge, piece(Wall))), Err(Refusal::InTheWay));
    world.go(BOB, COLONY, edge.anchor(&site));
    for forged in [painted, ajar] {
        assert_eq!(world.act(ANN, Action::Build(site.tile, edge, forged)), Err(Refusal::Misfit));
    }
    world.act(ANN, Action::Share(site.tile, player(BOB))).unwrap();
    assert_eq!(world.build(BOB, &site, corner, Foundation), Err(Refusal::Short(Resource::Stone, 6)));
    world.go(ANN, CAPITAL, site.centre());
    assert_eq!(world.act(ANN, Action::Build(site.tile, corner, piece(Foundation))), Err(Refusal::NoSite));
    world.people[ANN].place = None;
    assert_eq!(world.act(ANN, Action::Build(site.tile, corner, piece(Foundation))), Err(Refusal::Aloft));
}

#[test]
fn a_hut_takes_under_a_dozen_loads() {
    let costs = [Foundation, Wall, Wall, Wall, Door, Roof].into_iter().flat_map(|kind| cost_of(kind).iter());
    let total = Stock::of(&costs.collect::<Vec<_>>());
    assert!(total.iter().all(|(it, _)| matches!(it, Resource::Timber | Resource::Stone | Resource::Fibre)));
    assert!(total.iter().map(|(_, amount)| amount.div_ceil(3)).sum::<u32>() < 12);
}

fn assert_inside(site: &Site, building: &Building) {
    let solids = building.iter().flat_map(|(&spot, piece)| piece.solids(spot, site));
    solids.for_each(|solid| assert!(site.holds(solid.low) && site.holds(solid.high), "{solid:?}"));
}

#[test]
fn whatever_is_built_stays_inside_never_hangs_and_comes_down_for_a_full_refund() {
    let (mut world, mut draw) = (World::new(), Draw::new(&[5]));
    let site = world.settle(ANN, SiteKind::House);
    world.enrich(ANN);
    let before = world.dossier(ANN).stock;
    for _ in 0..5000 {
        let kind = PieceKind::ALL[draw.below(PieceKind::ALL.len())];
        let [x, z, level] = [5, 5, 5].map(|span| draw.below(span) as i8);
        _ = world.build(
            ANN,
            &site,
            spot(x + 3, z - 1, level, kind.slots()[draw.below(kind.slots().len())]),
            kind,
        );
    }
    let (whole, mut refused) = (world.realm.buildings(COLONY)[&site.tile].clone(), 0);
    assert!(whole.len() > 120 && whole.keys().any(|spot| spot.level == 3));
    assert_inside(&site, &whole);
    for _ in 0..20_000 {
        let Some(building) = world.realm.buildings(COLONY).get(&site.tile) else { break };
        let spot: Spot = *building.keys().nth(draw.below(building.len())).unwrap();
        let is_last = building.len() == 1;
        world.go(ANN, COLONY, spot.anchor(&site));
        match world.act(ANN, Action::Demolish(site.tile, spot)) {
            Ok(()) => assert!(is_last || can_be_built(&world.realm, COLONY, site.tile)),
            Err(Refusal::Bearing) => refused += 1,
            Err(other) => panic!("{other}"),
        }
    }
    assert!(refused > 20 && world.realm.buildings(COLONY).is_empty());
    assert_eq!(world.dossier(ANN).stock, before);
    world.balance();
}

#[test]
fn a_door_opens_for_owners_and_does_not_close_on_the_one_who_shuts_it() {
    let mut world = World::new();
    let (site, door) = (world.settle(ANN, SiteKind::House), spot(2, 2, 0, Slot::Floor).edge(Facing::South));
    world.hut(ANN, &site);
    [ANN, BOB].into_iter().for_each(|who| world.go(who, COLONY, door.anchor(&site)));
    assert_eq!(world.act(BOB, Action::Open(site.tile, door)), Err(Refusal::NotYours));
    assert_eq!(world.act(BOB, Action::Demolish(site.tile, door)), Err(Refusal::NotYours));
    world.act(ANN, Action::Open(site.tile, door)).unwrap();
    assert_eq!(world.act(ANN, Action::Open(site.tile, door)), Err(Refusal::InTheWay));
    assert!(world.realm.buildings(COLONY)[&site.tile][&door].is_open);
    assert_eq!(
        world.act(ANN, Action::Open(site.tile, spot(2, 2, 0, Slot::Floor))),
        Err(Refusal::NotOpenable)
    );
}

#[test]
fn settlers_build_a_hundred_thousand_lawful_pieces_and_leave_room() {
    let mut realm = Realm::new(3, 0, Tuning::default());
    realm.settle(100_000);
    let audit = realm.audit();
    assert!((100_000..102_000).contains(&audit.pieces) && audit.faults.is_empty(), "{audit:?}");
    for planet in PlanetId::ALL.into_iter().skip(1) {
        let (buildings, sites) = (realm.buildings(planet), realm.planet(planet).sites());
        assert!(sites.iter().step_by(2).all(|site| !buildings.contains_key(&site.tile)));
        for site in sites.iter().skip(1).step_by(2).take(10) {
            let building = &buildings[&site.tile];
            assert!(can_be_built(&realm, planet, site.tile));
            assert!(
                [Door, Roof, Chest, Light].iter().all(|&kind| building.values().any(|it| it.kind == kind))
            );
            assert_inside(site, building);
        }
    }
    assert_eq!(Realm::load(Tuning::default(), realm.records()).unwrap().audit(), audit);
}
