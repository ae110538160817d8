//! What a server's snapshots must survive, and how they share out a narrow link.

use std::time::Duration;

use beltfire_game::{Axis, Direction, PlayerId};
use beltfire_net_sim::{Access, Conditions};

use crate::table::{Setup, Table};

fn circle(table: &mut Table, index: usize) {
    table.press(index, |command| {
        (command.thrust, command.yaw, command.pitch) = (Axis(100), Axis(127), Axis(40))
    });
}

/// Stops a ship, and checks that the first pilot has it exactly.
#[track_caller]
fn assert_agrees(table: &mut Table, index: usize) {
    table.press(index, |_| {});
    table.run(20.0, |_| {});
    let own = table.view(index).own;
    let shown = *table.view(0).ship(own.player).expect("it is in sight");
    assert!(shown.position.distance(own.body.position) < 0.05);
    assert!(shown.pose.angle_between(own.body.pose()).to_degrees() < 0.5);
}

fn age_ms(table: &Table, player: u32) -> f32 {
    let view = table.view(0);
    view.ship(PlayerId(player)).map_or(f32::INFINITY, |ship| view.now.seconds_since(ship.newest) * 1e3)
}

#[test]
fn both_ends_decode_the_same_when_only_acknowledgements_are_lost() {
    let mut table = Setup::on("server", 3).lossy().start();
    circle(&mut table, 2);
    for seconds in [0.3, 0.7, 3.0] {
        table.node(0).is_mute = true;
        table.run(seconds, |table| assert!(age_ms(table, 2) < 400.0));
        table.node(0).is_mute = false;
        table.run(1.0, |_| {});
    }
    assert_agrees(&mut table, 2);
}

#[test]
fn play_goes_on_past_the_wrap_of_every_counter_and_a_resting_ship_stays_put() {
    let mut setup = Setup::on("server", 5).lossy();
    (setup.netcode.send_rate, setup.netcode.command_rate, setup.rules.match_length) = (60, 60, None);
    (setup.rules.shot_energy, setup.rules.fire_rate) = (0.0, 30.0);
    let mut table = setup.start();
    [1, 3].into_iter().for_each(|index| table.simulation.crash(table.hosts[index]));
    let resting = table.view(0).ship(PlayerId(4)).unwrap().position;
    table.press(2, |command| (command.yaw, command.fire) = (Axis(127), true));
    // Datagrams are numbered with 15 bits and notices with 16, which this passes.
    for _ in 0..38 * 6 {
        table.simulation.run_for(Duration::from_secs(10));
        assert!(age_ms(&table, 2) < 400.0 && table.view(0).bolts.len() > 5);
        assert_eq!(table.view(0).ship(PlayerId(4)).map(|ship| ship.position), Some(resting));
    }
    assert_agrees(&mut table, 2);
}

/// Everyone circles where it starts, all in sight of each other.
fn crowd(players: u32, change: impl FnOnce(&mut Setup)) -> Table {
    let mut setup = Setup { capacity: players + 1, ..Setup::on("server", players) };
    (setup.rules.vision, setup.rules.weapon_range, setup.rules.shot_damage) = (2000.0, 2000.0, 0.0);
    setup.rules.shot_energy = 0.0;
    change(&mut setup);
    let mut table = setup.start();
    (1..players as usize).for_each(|index| circle(&mut table, index));
    table
}

#[test]
fn a_pilot_joins_amid_ten_thousand_bullets() {
    let mut table = crowd(30, |setup| (setup.rules.fire_rate, setup.rules.bullet_speed) = (30.0, 100.0));
    (0..30).for_each(|index| {
        table.press(index, |command| {
            (command.pitch, command.fire, command.aim) = (Axis(9), true, Direction::new(glam::Vec3::Y))
        })
    });
    table.simulation.run_for(Duration::from_secs(14));
    table.join(30, None);
    table.simulation.run_for(Duration::from_secs(2));
    assert!(table.view(30).ships.len() >= 15 && table.view(30).bolts.len() > 100);
}

fn run(table: &mut Table, seconds: f32) {
    table.simulation.run_for(Duration::from_secs_f32(seconds));
}

/// The bytes a second that the first pilot gets over three seconds, and the mean age of its freshest ship.
fn rate_and_age(table: &mut Table) -> (u64, f32) {
    let (before, mut ages) = (table.vitals(0).bytes_down, 0.0);
    for _ in 0..100 {
        run(table, 0.03);
        let view = table.view(0);
        ages += view.now.seconds_since(view.ships.iter().map(|ship| ship.newest).max().unwrap());
    }
    ((table.vitals(0).bytes_down - before) / 3, ages * 10.0)
}

#[test]
fn a_narrow_link_is_filled_but_not_queued_and_what_matters_stays_fresh() {
    for (narrow, queue_ms) in [(7_000, 3_000), (14_000, 250), (7_000, 20)] {
        let mut table = crowd(120, |_| {});
        let (wide, fresh) = rate_and_age(&mut table);
        assert!(wide > 17_000 && table.view(0).ships.len() > 100, "{wide} bytes a second");

        let mut access = Access::limited(1_000_000, narrow);
        access.queue = Duration::from_millis(queue_ms);
        table.simulation.set_access(table.hosts[0], access);
        run(&mut table, 6.0);
        let (rate, age) = rate_and_age(&mut table);
        assert!(rate > narrow * 7 / 10 && age < fresh + 100.0, "{rate} of {narrow}, {age} ms for {fresh}");
        let view = table.view(0);
        let mut ships = view.ships.clone();
        ships.sort_by_key(|ship| ship.position.distance(view.own.body.position) as u32);
        assert!(ships.len() > 90 && ships[..3].iter().all(|ship| age_ms(&table, ship.player.0) < 400.0));

        table.simulation.set_access(table.hosts[0], Access::default());
        run(&mut table, 2.0);
        assert!(table.view(0).ships.iter().all(|ship| age_ms(&table, ship.player.0) < 400.0));
    }
}

#[test]
fn loss_jitter_and_a_longer_path_are_not_taken_for_a_narrow_link() {
    let mut table = crowd(80, |_| {});
    let (wide, _) = rate_and_age(&mut table);
    let mut conditions = Conditions::default();
    for (loss, jitter_ms, extra_ms) in [(0.1, 0, 0), (0.0, 0, 100), (0.0, 60, 0)] {
        let [jitter, extra] = [jitter_ms, extra_ms].map(Duration::from_millis);
        (conditions.loss, conditions.jitter, conditions.extra_delay) = (loss, jitter, extra);
        table.simulation.set_conditions(conditions);
        run(&mut table, 4.0);
        let (rate, _) = rate_and_age(&mut table);
        assert!(rate > wide * 8 / 10, "{rate} of {wide} with {conditions:?}");
    }
}

#[test]
fn fire_that_does_not_fit_the_budget_is_still_shown() {
    let mut table = crowd(40, |setup| setup.netcode.max_rate = 6_000);
    (1..40).for_each(|index| table.press(index, |command| command.fire = true));
    table.simulation.run_for(Duration::from_secs(3));
    let before = table.vitals(0).bytes_down;
    let mut shooters = std::collections::BTreeSet::new();
    table.run(2.0, |table| shooters.extend(table.view(0).bolts.iter().map(|bolt| bolt.shooter)));
    assert_eq!(shooters.len(), table.view(0).ships.len());
    assert!(shooters.len() > 30 && table.vitals(0).bytes_down - before < 2 * 6_300);
}

#[test]
fn the_vitals_are_those_of_the_link() {
    let mut table = Setup::on("server", 3).start();
    table.run(3.0, |_| {});
    let (good, counters) = (table.vitals(0), table.simulation.counters(table.hosts[0]));
    assert!(good.rtt.unwrap().as_millis().abs_diff(100) <= 2, "{good:?}");
    assert!((good.loss_up, good.loss_down, good.corrections) == (0.0, 0.0, 0), "{good:?}");
    assert!((0.0..0.06).contains(&good.buffer) && (0.0..0.04).contains(&good.lead), "{good:?}");
    // The driver counts its handshake and its own acknowledgements too.
    assert!((0.7..=1.0).contains(&(good.bytes_down as f32 / counters.down.total() as f32)), "{good:?}");

    let mut conditions = Conditions::default();
    conditions.loss = 0.5;
    table.simulation.set_conditions(conditions);
    let mut yaw = 0i8;
    table.run(12.0, |table| {
        yaw = yaw.wrapping_add(7);
        table.press(0, |command| command.yaw = Axis(yaw));
    });
    let bad = table.vitals(0);
    assert!(
        [bad.loss_up, bad.loss_down].iter().all(|loss| (0.35..0.65).contains(loss)) && bad.corrections > 0
    );
}
