//! Walking, fighting and creatures, over a network.

use beltfire_game::planets::{Destination, Look, Resource, Species};
use beltfire_game::view::Event;
use beltfire_game::{Axis, Direction, PlayerId, Request};
use beltfire_sync::LagCompensation;
use beltfire_world::Draw;
use beltfire_world::planet::{PlanetId, flat};
use glam::Vec3;

use crate::foot::COLONY;
use crate::table::{Setup, Table};

pub(crate) fn hits(table: &Table, index: usize) -> usize {
    table.told(index, |event| matches!(event, Event::Hit { .. }))
}

pub(crate) fn fire(table: &mut Table, seconds: f32, mut frame: impl FnMut(&mut Table)) -> usize {
    let before = hits(table, 0);
    table.run(seconds, |table| {
        table.view(0).ships.first().into_iter().for_each(|target| table.aim_at(0, target));
        frame(table);
    });
    table.press(0, |_| {});
    table.run(1.0, |_| {});
    hits(table, 0) - before
}

/// Two people 10 m apart on a free site of a colony, which is level and no sanctuary.
pub(crate) fn in_the_wild(setup: Setup) -> Table {
    let mut table = setup.start();
    for index in 0..2 {
        assert!(table.travel(index, Destination::Planet(COLONY)));
        let centre = table.planet(index).sites()[0].centre();
        table.walk(index, centre + Vec3::X * (10.0 * index as f32 - 5.0), 0.5);
    }
    table
}

#[test]
fn a_walk_is_predicted_exactly_and_shown_smoothly_on_a_bad_link() {
    let mut table = Setup::on_foot(2, |_| {}).start();
    let (before, mut draw, mut frame) = (table.vitals(0).corrections, Draw::new(&[1]), 0);
    table.run(20.0, |table| {
        frame += 1;
        if frame % 40 == 0 {
            let (aim, lift) = (Direction::new(draw.direction()), Axis::new(draw.between(-1.0, 0.5)));
            table.press(0, |it| (it.aim, it.thrust, it.boost, it.lift) = (aim, Axis::new(1.0), true, lift));
        }
    });
    assert_eq!(table.vitals(0).corrections, before);

    let mut table = Setup::on_foot(2, |_| {}).lossy().start();
    table.press(0, |it| (it.aim, it.thrust) = (Direction::new(Vec3::new(0.01, 0.0, 1.0)), Axis::new(1.0)));
    table.run(1.0, |_| {});
    let mut last = table.view(1).ships[0].position;
    table.run(3.0, |table| {
        let shown = table.view(1).ships[0].position;
        let speed = flat(shown - std::mem::replace(&mut last, shown)).length() * 60.0;
        assert!((2.5..10.0).contains(&speed), "{speed} m/s, for a walk of 5");
    });
    let view = table.view(1);
    assert_eq!(view.scenery.looks.get(&view.ships[0].player), table.dossier(0).look.as_ref());
}

#[test]
fn rewind_lets_a_slow_link_hit_a_runner() {
    let hits = |policy| {
        let mut setup = Setup::on_foot(2, |_| {});
        (setup.round_trip_ms, setup.netcode.lag_compensation) = (200, policy);
        let mut table = in_the_wild(setup);
        table.press(1, |it| (it.aim, it.thrust) = (Direction::new(Vec3::Z), Axis::new(1.0)));
        table.run(0.8, |_| {});
        fire(&mut table, 1.3, |_| {})
    };
    // Five shots, and in the 300 ms that it sees late the target walks nearly three times its own radius.
    assert_eq!([LagCompensation::Rewind, LagCompensation::None].map(hits), [5, 0]);
}

#[test]
fn people_are_safe_on_the_capital_and_at_a_pad_and_are_killed_in_the_wild() {
    let mut table = Setup::on_foot(2, |_| {}).start();
    let outside = Vec3::Z * 68.0;
    (0..2).for_each(|index| table.walk(index, outside + Vec3::X * (4.0 * index as f32), 0.5));
    assert_eq!(fire(&mut table, 2.0, |_| {}), 0);

    let mut table = in_the_wild(Setup::on_foot(2, |_| {}));
    table.harvest(1, Resource::Stone, 4);
    let (planet, had) = (table.planet(0), table.dossier(1).stock[Resource::Stone]);
    table.walk(1, planet.sites()[0].centre(), 0.5);
    table.until(40.0, |table| {
        table.view(0).ships.first().into_iter().for_each(|target| table.aim_at(0, target));
        table.view(1).own.wreck.is_some()
    });
    table.press(0, |_| {});
    table.run(8.0, |_| {});
    let (own, view) = (table.view(1).own, table.view(0));
    assert!(own.wreck.is_none() && own.health == 100.0 && own.body.feet().distance(planet.pad()) < 5.0);
    let dropped: u32 = view
        .scenery
        .parcels
        .values()
        .flat_map(|it| it.loot.values())
        .filter_map(|it| it.resource)
        .map(|it| it.1)
        .sum();
    assert!(dropped > 0 && dropped + table.dossier(1).stock[Resource::Stone] == had);

    let toward = planet.sites()[0].centre().with_y(0.0).normalize();
    table.walk(0, toward * (planet.haven() + 3.0), 0.5);
    assert_eq!(fire(&mut table, 2.0, |_| {}), 0, "into a sanctuary");
    assert_eq!(table.host().realm().unwrap().audit().faults, [""; 0]);
}

#[test]
fn creatures_come_near_people_can_be_killed_for_loot_and_go_when_everyone_has() {
    let mut table = Setup::on_foot(1, |tuning| tuning.creatures = 12.0).start();
    table.run(30.0, |table| {
        assert!(
            table.view(0).creatures.iter().all(|it| flat(it.position.place()).length() > 62.0),
            "one is in town"
        );
    });
    let view = table.view(0);
    assert!(view.ships.is_empty() && view.creatures.len() >= 8, "{}", view.creatures.len());
    let is_grazer = |id: &PlayerId| view.scenery.looks[id] == Look::Creature(Species::Grazer);
    let prey = view
        .creatures
        .iter()
        .filter(|it| is_grazer(&it.player))
        .max_by_key(|it| it.position.units()[2])
        .unwrap()
        .player;
    table.walk(0, Vec3::Z * 66.0, 1.0);
    table.until(90.0, |table| {
        let view = table.view(0);
        if let Some(target) = view.creatures.iter().find(|it| it.player == prey) {
            table.aim_at(0, target);
            let (mut command, distance) =
                (table.seat(0).controls(), target.position.distance(view.own.body.position));
            (command.thrust, command.strafe) = (Axis::new(distance - 6.0), Axis::new(0.15));
            (command.boost, command.fire) = (distance > 12.0, distance < 12.0);
            table.seat(0).command(command);
        }
        table.told(0, |event| matches!(event, Event::Destroyed { victim, .. } if *victim == prey)) > 0
    });
    table.press(0, |_| {});
    table.run(1.0, |_| {});
    let view = table.view(0);
    assert!(view.creatures.iter().all(|it| it.player != prey));
    assert!(view.scenery.parcels.values().any(|parcel| !parcel.loot.is_empty()));

    let pad = table.planet(0).pad();
    table.walk(0, Vec3::Z * 66.0, 2.0);
    table.walk(0, pad, 3.0);
    assert!(table.travel(0, Destination::Planet(COLONY)));
    table.seat(0).request(Request::Travel(Destination::Planet(PlanetId::CAPITAL)));
    table.until(1.0, |table| table.view(0).zone.0 == 0);
    table.run(0.4, |_| {});
    assert!(table.view(0).creatures.len() <= 2, "those that were there have gone");
}

#[test]
fn a_house_plot_stops_harm_both_ways_at_its_border() {
    let mut setup = Setup::on_foot(2, |_| {});
    setup.history = |realm| realm.settle(2_000);
    let mut table = setup.start();
    assert!((0..2).all(|index| table.travel(index, Destination::Planet(COLONY))));
    let (planet, scenery) = (table.planet(0), table.view(0).scenery);
    let site = planet.sites().into_iter().find(|site| scenery.shelters(&planet, site.centre())).unwrap();
    let (inside, outside) = (site.gate() - Vec3::Z * 0.3, site.gate() + Vec3::Z * 0.9);
    let mut hits_between = |places: [Vec3; 2]| {
        (0..2).for_each(|index| table.walk(index, places[index] + Vec3::X * (3.0 * index as f32), 0.15));
        assert_eq!(
            [0, 1].map(|index| site.holds(table.view(index).own.body.feet())),
            places.map(|it| it == inside)
        );
        fire(&mut table, 1.0, |_| {})
    };
    assert_eq!([[outside; 2], [outside, inside], [inside, outside]].map(&mut hits_between), [4, 0, 0]);
}
