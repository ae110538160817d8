//! What only the `server` network does.

use std::time::Duration;

use beltfire_game::view::Event;
use beltfire_game::{Axis, PlayerId, Request, ZoneId};
use beltfire_net::Traffic;
use beltfire_world::Draw;

use crate::table::{Setup, Table};

fn wiggle(table: &mut Table, index: usize, draw: &mut Draw) {
    let [yaw, pitch] = [(); 2].map(|()| Axis::new(draw.between(-1.0, 1.0)));
    table.press(index, |command| (command.thrust, command.yaw, command.pitch) = (Axis::new(0.2), yaw, pitch));
}

/// The bytes about ships that the first player is sent in some seconds of flying.
fn area_bytes(table: &mut Table, seconds: f32) -> u64 {
    let (mut draw, read) =
        (Draw::new(&[1]), |table: &Table| table.simulation.counters(table.hosts[0]).down[Traffic::Area]);
    let before = read(table);
    table.run(seconds, |table| wiggle(table, 0, &mut draw));
    read(table) - before
}

#[test]
fn a_good_link_needs_no_corrections_and_a_bad_one_is_put_right() {
    let mut table = Setup::on("server", 1).start();
    assert_eq!(area_bytes(&mut table, 5.0), 0);

    let mut conditions = beltfire_net_sim::Conditions::default();
    conditions.loss = 0.6;
    table.simulation.set_conditions(conditions);
    assert!(area_bytes(&mut table, 5.0) > 0);
    table.simulation.set_conditions(Default::default());
    table.join(2, None);
    table.press(0, |_| {});
    table.run(20.0, |_| {});
    assert!(table.view(1).ships[0].position.distance(table.view(0).own.body.position) < 0.05);
}

#[test]
fn a_correction_is_blended_in() {
    let mut setup = Setup::on("server", 1);
    setup.conditions.loss = 0.3;
    let (mut table, mut draw) = (setup.start(), Draw::new(&[2]));
    table.until(10.0, |table| table.try_view(0).is_some());
    let mut before = table.view(0).own.body.position;
    table.run(10.0, |table| {
        wiggle(table, 0, &mut draw);
        let position = table.view(0).own.body.position;
        assert!(std::mem::replace(&mut before, position).within(position, 0.6), "16 m/s is 0.27 m a frame");
    });
}

#[test]
fn a_pilot_moves_between_zones_on_one_connection() {
    let mut table = Setup::on("server", 3).lossy().start();
    let has_arrived = |table: &Table, zone| table.told(2, |event| *event == Event::Arrived(ZoneId(zone)));
    table.seat(2).request(Request::MoveTo(ZoneId(7)));
    table.until(2.0, |table| table.told(2, |event| *event == Event::MoveRefused(ZoneId(7))) == 1);
    assert_eq!(table.view(2).zone, ZoneId(0));

    table.seat(2).request(Request::MoveTo(ZoneId(1)));
    table.until(2.0, |table| has_arrived(table, 1) == 1);
    table.press(2, |command| command.thrust = Axis::new(1.0));
    table.run(2.5, |table| assert!(table.view(2).ships.is_empty(), "news of the old zone leaked"));
    let view = table.view(2);
    assert_eq!(
        (view.zone, view.standings.total, view.own.body.velocity.length().round()),
        (ZoneId(1), 3, 40.0)
    );
    assert_eq!(table.seat(2).arena().map(|arena| arena.world.seed()), Some(2));
    assert!(table.view(0).ships.is_empty());

    table.seat(2).request(Request::MoveTo(ZoneId(0)));
    table.until(3.0, |table| has_arrived(table, 0) == 2 && table.view(0).ship(PlayerId(2)).is_some());
    assert_eq!(table.simulation.links(table.server.unwrap()).count(), 3);
}

#[test]
fn a_seat_is_kept_for_a_minute_and_losing_it_is_no_refused_move() {
    let mut table = Setup::on("server", 8).start();
    table.run(60.0, |_| {});
    table.simulation.freeze(table.hosts[0], Duration::from_secs(80));
    table.run(20.0, |_| {});
    table.join(0, None);
    table.run(55.0, |_| {});
    table.join(0, None);
    table.run(20.0, |_| {});
    assert_eq!([8, 9].map(|index| table.try_view(index).is_some()), [false, true]);
    assert_eq!(table.told(0, |event| matches!(event, Event::MoveRefused(_))), 0);
}

#[test]
fn a_full_zone_seats_nobody_more() {
    let table = Setup::on("server", 9).start();
    assert_eq!((0..9).filter(|&index| table.try_view(index).is_some()).count(), 8);
}
