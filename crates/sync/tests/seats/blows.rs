//! What a shot or a blow on foot reaches, and who is spared.

use beltfire_game::planets::{
    Action, Actor, Category, Character, Destination, Look, Realm, Resource, Species, Temper,
};
use beltfire_game::view::Event;
use beltfire_game::{Axis, Direction, Name, Weapon};
use beltfire_sync::{LagCompensation, Smoothing};
use beltfire_world::planet::{Facing, Piece, PieceKind, PlanetId, Site, SiteKind, Slot, Spot, flat};
use glam::Vec3;

use crate::foot::{COLONY, equip};
use crate::planets::{fire, hits, in_the_wild};
use crate::table::{Setup, Table};

const FLOOR: Spot = Spot { x: 5, z: 5, level: 0, slot: Slot::Floor };

fn deaths(table: &Table, index: usize) -> usize {
    table.told(index, |event| matches!(event, Event::Destroyed { .. }))
}

/// Gives the first who will connect a scattergun, some timber, and a claim with one foundation.
fn stake(realm: &mut Realm) {
    let key = Setup::on_foot(1, |_| {}).start().key(0);
    let citizen = realm.arrive(*key.as_bytes(), &Name::default());
    equip(realm, citizen, Category::Scattergun);
    let site = realm.planet(COLONY).sites().into_iter().find(|site| site.kind == SiteKind::Claim).unwrap();
    let by = |it: Character| (PlanetId::CAPITAL, it.post(realm.planet(PlanetId::CAPITAL)).unwrap().0);
    let foundation = Piece::new(PieceKind::Foundation, Facing::North, 0);
    for (place, action) in [
        (by(Character::Trader), Action::Buy(Resource::Timber as u32, 4)),
        (by(Character::Trader), Action::Buy(Resource::Stone as u32, 6)),
        (by(Character::Registrar), Action::Claim(COLONY, SiteKind::Claim)),
        ((COLONY, site.centre()), Action::Build(site.tile, FLOOR, foundation)),
    ] {
        let (credits, health, others, is_in_the_way) = (&mut 2_000, &mut 100.0, &|_| None, &|_: &_| false);
        let actor = Actor { citizen, place: Some(place), credits, health, others, is_in_the_way };
        realm.act(actor, &action).unwrap();
    }
}

/// The owner of a claim and a stranger, so many metres south and north of the northern edge of its foundation.
fn at_the_edge([south, north]: [f32; 2]) -> (Table, Site, Spot) {
    let mut setup = Setup::on_foot(2, |_| {});
    setup.history = stake;
    let mut table = setup.start();
    assert!((0..2).all(|index| table.travel(index, Destination::Planet(COLONY))));
    let (site, edge) =
        (table.planet(0).site(table.dossier(0).titles[0].tile).unwrap(), FLOOR.edge(Facing::North));
    for (index, metres) in [south, -north].into_iter().enumerate() {
        table.stand(index, edge.anchor(&site) + Vec3::Z * metres);
    }
    (table, site, edge)
}

fn build_wall(table: &mut Table, site: &Site, edge: Spot) -> bool {
    table.act(0, Action::Build(site.tile, edge, Piece::new(PieceKind::Wall, Facing::North, 0)));
    table.view(0).scenery.buildings[&site.tile].contains_key(&edge)
}

#[test]
fn neither_a_burst_nor_a_blow_reaches_through_a_wall() {
    let (mut table, site, edge) = at_the_edge([1.3, 0.7]);
    let gun = *table.dossier(0).items.iter().find(|it| it.1.category == Category::Scattergun).unwrap().0;
    let attack = |table: &mut Table| {
        [(Action::Equip(gun), Weapon::Scattergun), (Action::Unequip(gun), Weapon::Melee)].map(
            |(action, weapon)| {
                table.act(0, action);
                assert_eq!(table.view(0).own.weapon, weapon);
                fire(table, 0.3, |_| {})
            },
        )
    };
    assert_eq!(attack(&mut table), [1, 1]);
    assert!(build_wall(&mut table, &site, edge));
    assert_eq!(attack(&mut table), [0, 0]);
}

#[test]
fn a_stranger_cannot_stop_a_wall_by_standing_there_and_is_pushed_aside() {
    let (mut table, site, edge) = at_the_edge([2.0, 0.2]);
    let solid = Piece::new(PieceKind::Wall, Facing::North, 0).solids(edge, &site).next().unwrap();
    assert!(table.view(1).own.body.is_in(&solid));
    assert!(build_wall(&mut table, &site, edge));
    assert!(!table.view(1).own.body.is_in(&solid));
}

#[test]
fn fists_reach_an_arms_length_and_kill() {
    let mut table = in_the_wild(Setup::on_foot(2, |_| {}));
    let pistol = *table.dossier(0).items.keys().next().unwrap();
    table.act(0, Action::Unequip(pistol));
    let victim = table.view(1).own.body.feet();
    table.stand(0, victim - Vec3::X * 4.5);
    assert_eq!(fire(&mut table, 2.0, |_| {}), 0);
    table.stand(0, victim - Vec3::X * 2.5);
    // 8 a blow and 1.8 blows a second, against 100 health that mends by 0.8 a second.
    assert_eq!((fire(&mut table, 10.0, |_| {}), deaths(&table, 0)), (14, 1));
}

#[test]
fn a_fierce_creature_hurts_a_person_by_its_species_blow() {
    let mut table = Setup::on_foot(1, |tuning| tuning.creatures = 12.0).start();
    table.walk(0, Vec3::Z * 70.0, 1.0);
    let mut biter = None;
    table.until(90.0, |table| {
        let view = table.view(0);
        let fierce = view.creatures.iter().filter_map(|it| match view.scenery.looks.get(&it.player)? {
            Look::Creature(species) if species.temper() == Temper::Fierce => {
                Some((it.position - view.own.body.position, *species))
            }
            _ => None,
        });
        if let Some((way, species)) = fierce.min_by(|a, b| a.0.length().total_cmp(&b.0.length())) {
            let thrust = Axis::new((way.length() - 8.0).max(0.0));
            table.press(0, |it| {
                (it.aim, it.thrust, it.strafe) = (Direction::new(way), thrust, Axis::new(0.1))
            });
            biter = Some(species);
        }
        view.own.health < 100.0
    });
    let (own, blow) = (table.view(0).own, biter.map(Species::damage).unwrap());
    assert!((100.0 - own.health - blow).abs() < 0.2, "{} left by a {biter:?}", own.health);
    table.run(0.5, |_| {});
    let is_bite = |event: &Event| matches!(*event, Event::Hit { shooter, victim, .. } if Species::owns(shooter) && victim == own.player);
    assert!(table.told(0, is_bite) > 0);
}

#[test]
fn leaving_under_fire_costs_a_life_unless_one_has_reached_a_sanctuary() {
    let deaths_after = |running: f32| {
        let mut table = in_the_wild(Setup::on_foot(2, |_| {}));
        let planet = table.planet(0);
        let out = planet.sites()[0].centre().with_y(0.0).normalize();
        table.walk(0, out * (planet.haven() + 9.0), 0.5);
        table.walk(1, out * (planet.haven() + 3.0), 0.5);
        assert!(fire(&mut table, 0.2, |_| {}) > 0);
        table.press(1, |it| (it.aim, it.thrust, it.boost) = (Direction::new(-out), Axis::new(1.0), true));
        table.run(running, |_| {});
        let is_safe = flat(table.view(1).own.body.feet()).length() < planet.haven();
        table.seat(1).leave();
        table.run(1.0, |_| {});
        (is_safe, deaths(&table, 0))
    };
    assert_eq!([0.0, 0.9].map(deaths_after), [(false, 1), (true, 0)]);
}

#[test]
fn one_who_cannot_be_hurt_after_connecting_hurts_nobody() {
    let mut table = in_the_wild(Setup::on_foot(2, |_| {}));
    table.seat(0).leave();
    table.run(1.0, |_| {});
    table.connect(Some(0), |client| client);
    table.until(2.0, |table| table.try_view(2).is_some_and(|view| !view.ships.is_empty()));
    let shoot = |table: &mut Table| table.aim_at(2, &table.view(2).ships[0]);
    table.until(4.0, |table| {
        shoot(table);
        !table.view(2).own.invulnerable
    });
    assert!(table.view(2).own.energy < 80.0 && hits(&table, 2) == 0 && table.view(1).own.health == 100.0);
    table.run(1.0, shoot);
    assert!(hits(&table, 2) > 0);
}

#[test]
fn a_shared_delay_and_extrapolation_each_show_a_walker_where_it_is_and_let_a_slow_link_hit_it() {
    use {LagCompensation as Policy, Smoothing::*};
    let outcome = |(policy, smoothing)| {
        let mut setup = Setup::on_foot(2, |_| {});
        (setup.round_trip_ms, setup.netcode.lag_compensation, setup.netcode.smoothing) =
            (200, policy, smoothing);
        let mut table = setup.start();
        for index in 0..2 {
            assert!(table.travel(index, Destination::Planet(COLONY)));
            let centre = table.planet(index).sites()[0].centre();
            table.walk(index, centre + Vec3::new(10.0 * index as f32 - 5.0, 0.0, -6.0), 2.0);
        }
        let corrections = table.vitals(1).corrections;
        table.press(1, |it| (it.aim, it.thrust) = (Direction::new(Vec3::Z), Axis::new(1.0)));
        table.run(1.2, |_| {});
        let behind = table.view(0).ships[0].position.distance(table.view(1).own.body.position);
        let hits = fire(&mut table, 1.3, |_| {});
        assert_eq!(table.vitals(1).corrections, corrections);
        (behind < 0.4, hits)
    };
    let settings =
        [(Policy::SharedDelay, Interpolate), (Policy::None, Extrapolate), (Policy::None, Interpolate)];
    assert_eq!(settings.map(outcome), [(true, 5), (true, 5), (false, 0)]);
}
