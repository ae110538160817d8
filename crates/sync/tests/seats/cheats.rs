//! Clients that cheat gain nothing and are reported, and honest ones on dreadful links never are.

use std::time::Duration;

use beltfire_game::view::Event;
use beltfire_game::{Axis, Direction, PlayerId, Request, Team};
use beltfire_net::Traffic;
use beltfire_net_sim::Conditions;
use beltfire_sync::{Offence, Report};

use crate::table::{Setup, Table};

fn offences(table: &Table) -> Vec<Offence> {
    let offence =
        |report: &Report| if let Report::Offended { offence, .. } = report { Some(*offence) } else { None };
    table.reports.iter().filter_map(offence).collect()
}

/// The hello of an honest client with no name.
fn hello() -> Vec<u8> {
    vec![0, beltfire_sync::PROTOCOL as u8, 5, 0, 0, 0, 0, 0]
}

#[test]
fn a_fast_clock_moves_and_fires_no_faster_and_is_reported() {
    let mut setup = Setup::on("server", 3).hosted();
    setup.rules.shot_energy = 0.0;
    let mut table = setup.start();
    table.press(2, |command| (command.thrust, command.pitch, command.fire) = (Axis(127), Axis(127), true));
    table.run(2.0, |_| {});
    table.node(2).hurry = (table.simulation.local_time(table.hosts[2]), 3);
    table.run(20.0, |table| {
        let view = table.view(0);
        assert!(view.ships[0].velocity.length() < 81.0);
        assert!(view.bolts.len() <= 7, "six a second, which fly for 1.17 s");
    });
    assert!(
        offences(&table).len() >= 3 && offences(&table).iter().all(|&offence| offence == Offence::Speeding)
    );
}

#[test]
fn no_command_turns_a_ship_faster_than_the_rules_or_fires_behind_it() {
    let mut table = Setup::on("server", 3).start();
    let behind = Direction::new(-table.view(2).own.body.forward());
    table.press(2, |command| (command.aim, command.fire) = (behind, true));
    table.until(1.0, |table| !table.view(0).bolts.is_empty());
    let cosine = table.view(0).bolts[0].direction.dot(table.view(2).own.body.forward());
    assert!((cosine - 0.342).abs() < 0.001, "the guns' arc is 70°");

    table.press(2, |command| (command.yaw, command.pitch) = (Axis(i8::MIN), Axis(i8::MIN)));
    let nose = |table: &Table| table.view(0).ships[0].pose * glam::Vec3::NEG_Z;
    let (mut before, mut turned) = (nose(&table), 0.0);
    table.run(5.0, |table| {
        turned += std::mem::replace(&mut before, nose(table)).distance(before).to_degrees()
    });
    assert!((360.0..5.0 * 80.0).contains(&turned), "{turned}");
}

#[test]
fn nothing_is_sent_of_an_enemy_far_out_of_range() {
    let mut table = Setup::on("server", 2).hosted().start();
    table.press(1, |command| (command.thrust, command.yaw, command.fire) = (Axis(127), Axis(127), true));
    table.run(5.0, |_| {});
    assert_eq!(table.simulation.counters(table.hosts[0]).down[Traffic::Area], 0);
    assert_eq!(table.view(0).name_of(PlayerId(1)), None);
}

#[test]
fn garbage_is_reported_once_a_second_and_a_flood_costs_the_others_nothing() {
    let mut table = Setup::on("server", 3).hosted().start();
    table.press(2, |command| (command.thrust, command.yaw) = (Axis(100), Axis(127)));
    table.connect_raw([hello()].into_iter().chain(vec![vec![9; 40]; 300]).collect());
    table.run(3.5, |_| {});
    assert_eq!(offences(&table), [Offence::Garbage; 3]);

    // Five thousand requests a second to say "a" to all.
    table.reports.clear();
    table.connect_raw([hello()].into_iter().chain(vec![vec![2, 3, 0, 1, b'a']; 20_000]).collect());
    table.raw(4).per_tick = 50;
    let before = table.vitals(0).bytes_down;
    table.run(4.0, |table| assert!(table.view(0).now.seconds_since(table.view(0).ships[0].newest) < 0.2));
    assert!(
        offences(&table).len() >= 3 && offences(&table).iter().all(|&offence| offence == Offence::Flooding)
    );
    assert!((5..=7).contains(&table.view(0).chat.len()));
    assert!(table.vitals(0).bytes_down - before < 4 * 2_500);
}

#[test]
fn a_lag_switch_rewinds_no_further_than_the_limit() {
    // The shooter sits on its snapshots, so that it aims at the past.
    let hits = |held_ms| {
        let mut setup = Setup::on("server", 2);
        setup.round_trip_ms = 20;
        (setup.rules.shot_damage, setup.rules.shot_energy, setup.rules.bullet_speed) = (0.0, 0.0, 3000.0);
        let mut table = setup.start();
        table.gather(&[0, 1]);
        table.node(0).hold = Duration::from_millis(held_ms);
        table.press(1, |command| (command.thrust, command.pitch) = (Axis::new(0.8), Axis::new(1.0)));
        table.run(8.0, |table| table.shoot(0, 1));
        let count = |table: &Table| table.told(1, |event| matches!(event, Event::Hit { .. }));
        let before = count(&table);
        table.run(5.0, |table| table.shoot(0, 1));
        count(&table) - before
    };
    let [within, beyond] = [200, 700].map(hits);
    assert!(within >= 29 && beyond <= 12, "{within} and {beyond}");
}

#[test]
fn leaving_under_fire_is_a_death() {
    let escapes: [fn(&mut Table); 3] = [
        |table| table.client(1).leave(),
        |table| table.seat(1).request(Request::JoinTeam(Team::from(0))),
        |table| table.join(1, Some(1)),
    ];
    for (escape, pause) in escapes.into_iter().map(|escape| (escape, 0.5)).chain([(escapes[0], 4.0)]) {
        let mut table = Setup::on("server", 2).start();
        table.gather(&[0, 1]);
        table.until(5.0, |table| {
            table.shoot(0, 1);
            table.told(1, |event| matches!(event, Event::Hit { .. })) > 0
        });
        table.press(0, |_| {});
        table.run(pause, |_| {});
        escape(&mut table);
        table.run(1.0, |_| {});
        let kills =
            table.told(0, |event| matches!(event, Event::Destroyed { killer: Some(PlayerId(0)), .. }));
        assert_eq!(kills, usize::from(pause < 3.0));
    }
}

#[test]
fn seats_cannot_be_hoarded_by_connecting_twice() {
    let mut table = Setup::on("server", 8).start();
    (0..8).for_each(|index| table.connect_raw_as(index));
    table.run(4.0, |_| {});
    table.connect(None, |client| client);
    table.until(1.0, |table| table.try_view(16).is_some());
}

#[test]
fn an_honest_client_is_never_reported() {
    let mut setup = Setup::on("server", 3).lossy().hosted();
    (setup.drift_ppm, setup.netcode.command_rate) = (200, 60);
    let mut table = setup.start();
    table.press(0, |command| (command.thrust, command.yaw, command.fire) = (Axis(127), Axis(127), true));
    for (host, seconds) in [(table.hosts[0], 9), (table.server.unwrap(), 9), (table.server.unwrap(), 3)] {
        table.simulation.freeze(host, Duration::from_secs(seconds));
        table.run(12.0, |_| {});
    }
    for delay_ms in [3_000, 0, 1_500, 4_000, 0] {
        let mut conditions = Conditions::default();
        (conditions.extra_delay, conditions.loss) = (Duration::from_millis(delay_ms), 0.3);
        table.simulation.set_conditions(conditions);
        table.run(20.0, |_| {});
    }
    assert_eq!(offences(&table), []);
}
