//! Moving between the parts of a universe, what a client is sent of the realm, and when.

use std::collections::BTreeMap;

use beltfire_game::planets::{
    Action, Category, Character, Cue, Destination, Exit, Goods, Realm, Record, Refusal as Denied, Resource,
    Scenery,
};
use beltfire_game::view::Event;
use beltfire_game::{Axis, Name, Request, Rules, aim};
use beltfire_net::Key;
use beltfire_sync::{Refusal, Standing};
use beltfire_world::Draw;
use beltfire_world::belt::GateKind;
use beltfire_world::planet::{PlanetId, SiteKind, Tile};
use glam::Vec3;

use crate::foot::{COLONY, equip};
use crate::table::{Setup, Table};

/// Flies to the nearest gate of a kind, by way of a place above the belt.
fn fly_to(table: &mut Table, kind: GateKind) {
    let (arena, from) = (table.seat(0).arena().unwrap().clone(), table.view(0).own.body.position);
    let gates = arena.world.belt().unwrap().gates_near(from, 3_000.0).filter(|gate| gate.kind == kind);
    let gate = gates.min_by(|a, b| a.position.distance(from).total_cmp(&b.position.distance(from))).unwrap();
    let mut is_descending = false;
    table.until(120.0, |table| {
        let body = table.view(0).own.body;
        let offset = gate.position + gate.outward * 40.0 - body.position;
        is_descending |= offset.with_y(0.0).length() < 150.0;
        table.press(0, |command| {
            aim::steer(command, body.attitude, if is_descending { offset } else { offset + Vec3::Y * 600.0 });
            command.thrust = Axis::new(offset.length() / 250.0);
        });
        offset.length() < 60.0
    });
    table.press(0, |_| {});
}

#[test]
fn a_pilot_goes_everywhere_on_one_link_with_one_wallet_but_only_by_the_exits() {
    let mut setup = Setup::on_foot(1, |_| {});
    setup.credits = 77;
    let mut table = setup.start();
    let items = table.dossier(0).items;
    table.seat(0).request(Request::MoveTo(Destination::Belt.zone()));
    assert!(!table.travel(0, Destination::Caverns) && table.view(0).zone.0 == 0);
    table.walk(0, Vec3::Z * 15.0, 1.0);
    assert!(!table.travel(0, Destination::Belt));
    assert_eq!(table.told(0, |event| matches!(event, Event::MoveRefused(_))), 3);
    table.walk(0, Vec3::Z * 34.0, 2.0);
    assert!(table.travel(0, Destination::Belt));
    assert!(!table.travel(0, Destination::Caverns));
    fly_to(&mut table, GateKind::Mouth);
    assert!(!table.travel(0, Destination::Planet(COLONY)) && table.travel(0, Destination::Caverns));
    let (view, arena) = (table.view(0), table.seat(0).arena().unwrap().clone());
    assert_eq!(Exit::at(view.own.body.position, &arena.rules, &arena.world), Some(Exit::Lobby));
    assert_eq!(view.hall.unwrap().online, 1);
    assert!(table.travel(0, Destination::Belt));
    fly_to(&mut table, GateKind::Station);
    assert!(table.travel(0, Destination::Planet(COLONY)));
    let view = table.view(0);
    assert_eq!((view.purse.credits, table.dossier(0).items, view.hall), (77, items, None));
}

#[test]
fn a_citizen_comes_back_where_it_was_and_a_universe_has_one_limit() {
    let mut setup = Setup::on_foot(2, |_| {});
    setup.capacity = 2;
    let mut table = setup.start();
    assert!(table.travel(0, Destination::Planet(COLONY)));
    table.walk(0, Vec3::X * 15.0, 1.0);
    let (feet, dossier) = (table.view(0).own.body.feet(), table.dossier(0));
    table.connect_to(Destination::Belt.zone(), |client| client);
    table.run(1.0, |_| {});
    assert!(matches!(table.client(2).standing(), Standing::Refused(Refusal::Full(_))));
    table.seat(0).leave();
    table.run(1.0, |_| {});
    table.connect(Some(0), |client| client);
    table.run(2.0, |_| {});
    let view = table.view(3);
    assert!(view.zone == Destination::Planet(COLONY).zone() && view.own.body.feet().distance(feet) < 0.01);
    assert_eq!(table.dossier(3).items, dossier.items);
}

#[test]
fn a_client_holds_exactly_the_buildings_near_it_on_a_bad_link() {
    let mut setup = Setup::on_foot(1, |_| {}).lossy();
    setup.history = |realm| realm.settle(20_000);
    let mut table = setup.start();
    assert!(table.travel(0, Destination::Planet(COLONY)));
    for goal in [Vec3::ZERO, Vec3::X * 190.0] {
        table.walk(0, goal, 6.0);
        table.run(3.0, |_| {});
        let (view, all) = (table.view(0), table.host().realm().unwrap().buildings(COLONY).clone());
        let steps = |tile: &Tile| tile.steps_to(Tile::of(view.own.body.feet())) as i8;
        assert!(view.scenery.buildings.len() > 2 && view.scenery.buildings.len() < all.len());
        assert!(
            view.scenery
                .buildings
                .iter()
                .all(|(tile, held)| steps(tile) <= Scenery::REACH + 1 && *held == all[tile])
        );
        assert!(
            all.keys().all(|tile| steps(tile) > Scenery::REACH || view.scenery.buildings.contains_key(tile))
        );
    }
    let (planet, home) = (table.planet(0), Destination::Planet(COLONY));
    assert!(!table.travel(0, home), "only from a site is one fetched to the pad");
    let feet = table.view(0).own.body.feet();
    let gates =
        Vec::from_iter(table.view(0).scenery.buildings.keys().map(|&tile| planet.site(tile).unwrap().gate()));
    table.walk(
        0,
        gates.into_iter().min_by(|a, b| a.distance(feet).total_cmp(&b.distance(feet))).unwrap()
            - Vec3::Z * 0.4,
        0.3,
    );
    assert!(table.travel(0, home) && table.view(0).own.body.feet().distance(planet.pad()) < 5.0);
}

/// What a host has saved.
#[derive(Default)]
struct Disk {
    records: BTreeMap<(u8, u64), Vec<u8>>,
    credits: BTreeMap<Key, u32>,
}

impl Disk {
    /// Saves a cut, and does not say so yet.
    fn save(&mut self, table: &mut Table) {
        let cut = table.host().cut();
        for Record { kind, id, bytes } in cut.records {
            self.records.remove(&(kind, id));
            self.records.extend(bytes.map(|bytes| ((kind, id), bytes)));
        }
        self.credits.extend(cut.purses.into_iter().map(|(key, purse)| (key, purse.credits)));
    }

    fn commit(&mut self, table: &mut Table) {
        self.save(table);
        table.host().committed(true);
        table.run(0.5, |_| {});
    }

    fn realm(&self, table: &mut Table) -> Realm {
        let records =
            self.records.iter().map(|(&(kind, id), bytes)| Record { kind, id, bytes: Some(bytes.clone()) });
        Realm::load(*table.host().realm().unwrap().tuning(), records).unwrap()
    }
}

#[test]
fn a_player_hears_of_a_purchase_only_once_it_is_saved_with_its_price() {
    let mut setup = Setup::on_foot(1, |_| {});
    (setup.credits, setup.is_saved) = (500, true);
    let (mut table, mut disk) = (setup.start(), Disk::default());
    assert_eq!(table.view(0).dossier, None);
    let post = Character::Registrar.post(&table.planet(0)).unwrap().0;
    table.walk(0, Vec3::Z * 10.0, 1.0);
    table.walk(0, post, 2.0);
    table.act(0, Action::Talk(Character::Registrar));
    disk.commit(&mut table);
    let told = |table: &Table| (table.view(0).purse.credits, table.dossier(0).titles.len());
    let had = told(&table).0;

    table.act(0, Action::Claim(COLONY, SiteKind::House));
    assert!(table.host().is_unsaved() && told(&table) == (had, 0));
    disk.save(&mut table);
    table.host().committed(false);
    let medicine = *table.dossier(0).items.keys().last().unwrap();
    table.act(0, Action::Drop(Goods::Item(medicine)));
    assert_eq!(told(&table), (had, 0));
    assert_eq!(table.dossier(0).notes.values().last().unwrap().cue, Cue::Refused(Denied::Unsaved));

    disk.commit(&mut table);
    let (key, realm) = (table.key(0), disk.realm(&mut table));
    let stored = realm.dossier(realm.find(*key.as_bytes()).unwrap());
    assert_eq!([told(&table), (disk.credits[&key], stored.titles.len())], [(had - 100, 1); 2]);
    assert!(stored.items.contains_key(&medicine) && !table.host().is_unsaved());
}

#[test]
fn of_two_who_grab_one_item_in_the_same_tick_one_gets_it() {
    let mut table = Setup::on_foot(2, |_| {}).start();
    (0..2).for_each(|index| table.walk(index, Vec3::Z * 20.0, 1.0));
    let item = *table.dossier(0).items.keys().last().unwrap();
    table.act(0, Action::Drop(Goods::Item(item)));
    let loot = *table.view(1).scenery.parcels[&Tile::MIDDLE].loot.keys().next().unwrap();
    (0..2).for_each(|index| table.seat(index).request(Request::Act(Action::PickUp(loot))));
    table.run(1.0, |_| {});
    assert_eq!((0..2).filter(|&index| table.dossier(index).items.contains_key(&item)).count(), 1);
    assert!(table.view(1).scenery.parcels.values().all(|parcel| parcel.loot.is_empty()));
}

#[test]
fn damaged_datagrams_harm_nothing_in_a_universe() {
    for seed in 0..6 {
        let mut setup = Setup::on_foot(3, |tuning| tuning.creatures = 8.0);
        setup.history = |realm| realm.settle(2_000);
        let mut table = setup.start();
        for &host in table.hosts.clone().iter().chain(&table.server) {
            table.simulation.node_mut(host).damage = Some(Draw::new(&[seed]));
        }
        let mut draw = Draw::new(&[seed, 1]);
        table.run(8.0, |table| {
            let index = draw.below(30);
            let requests = [
                Request::Travel(Destination::Planet(PlanetId::ALL[draw.below(5)])),
                Request::Act(Action::Drop(Goods::Resource(Resource::Ore, draw.bits() as u32))),
                Request::Act(Action::Search),
            ];
            (index < 3).then(|| table.seat(index).request(requests[draw.below(3)].clone()));
            table.press(index % 3, |command| (command.fire, command.lift) = (true, Axis::new(1.0)));
            assert!(table.view(index % 3).own.body.is_valid());
        });
        assert_eq!(table.host().realm().unwrap().audit().faults, [""; 0]);
    }
}

/// Gives the first who will connect a ship's cannon, and the second its plating.
fn fit_parts(realm: &mut Realm) {
    let table = Setup::on_foot(2, |_| {}).start();
    for (index, category) in [Category::Cannon, Category::Plating].into_iter().enumerate() {
        let citizen = realm.arrive(*table.key(index).as_bytes(), &Name::default());
        equip(realm, citizen, category);
    }
}

#[test]
fn fitted_parts_change_what_a_hit_takes_in_the_belt() {
    let mut setup = Setup::on_foot(2, |_| {});
    setup.history = fit_parts;
    let mut table = setup.start();
    assert!(table.travel(0, Destination::Belt) && table.travel(1, Destination::Belt));
    table.gather(&[0, 1]);
    table.until(200.0, |table| table.view(1).own.health == 100.0);
    table.run(3.0, |table| table.face(0, 1));
    let keys = [0, 1].map(|index| *table.key(index).as_bytes());
    let realm = table.host().realm().unwrap();
    let [gunner, target] = keys.map(|key| realm.edge(realm.find(key).unwrap()));
    assert!(gunner.firepower > 1.05 && target.exposure < 0.95, "{gunner:?} {target:?}");

    let had = table.view(1).own.health;
    table.run(0.1, |table| table.shoot(0, 1));
    table.press(0, |_| {});
    table.until(2.0, |table| table.view(1).own.health < had);
    let (taken, plain) = (had - table.view(1).own.health, Rules::default().shot_damage);
    assert!(
        (taken - plain * gunner.firepower * target.exposure).abs() < 0.05 && (taken - plain).abs() > 0.06,
        "{taken} by {gunner:?} on {target:?}"
    );
}
