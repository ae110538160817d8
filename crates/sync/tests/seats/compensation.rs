//! The policies of lag compensation, and the ways of showing other ships.

use std::time::Duration;

use beltfire_game::view::Event;
use beltfire_game::{Axis, PlayerId};
use beltfire_sync::{LagCompensation, Smoothing};

use crate::table::{Setup, Table};

fn hits(table: &Table, index: usize) -> usize {
    table.told(index, |event| matches!(event, Event::Hit { .. }))
}

#[test]
fn rewind_lets_a_distant_shooter_hit_what_it_sees() {
    let hits = |policy, smoothing| {
        let mut setup = Setup::on("server", 2);
        (setup.round_trip_ms, setup.netcode.lag_compensation, setup.netcode.smoothing) =
            (240, policy, smoothing);
        (setup.rules.shot_damage, setup.rules.shot_energy, setup.rules.bullet_speed) = (0.0, 0.0, 3000.0);
        let mut table = setup.start();
        table.gather(&[0, 1]);
        table.press(1, |command| (command.thrust, command.pitch) = (Axis::new(0.8), Axis::new(1.0)));
        table.run(3.0, |table| table.shoot(0, 1));
        let before = hits(&table, 0);
        table.run(5.0, |table| table.shoot(0, 1));
        hits(&table, 0) - before
    };
    // It fires 30 shots, and in the 350 ms that it sees late the target moves over two hit radii.
    assert!(hits(LagCompensation::Rewind, Smoothing::Interpolate) >= 29);
    assert!(hits(LagCompensation::Rewind, Smoothing::Off) >= 29);
    assert!(hits(LagCompensation::None, Smoothing::Interpolate) <= 12);
}

#[test]
fn shots_that_a_pilot_fired_before_it_knew_of_its_death_count_only_under_rewind() {
    let late_hits = |policy| {
        let mut setup = Setup::on("server", 2);
        (setup.round_trip_ms, setup.netcode.lag_compensation) = (300, policy);
        (setup.rules.fire_rate, setup.rules.shot_damage, setup.rules.bullet_speed) = (10.0, 150.0, 3000.0);
        let mut table = setup.start();
        table.gather(&[0, 1]);
        table.run(3.0, |table| [0, 1].into_iter().for_each(|index| table.face(index, 1 - index as u32)));
        // The second pilot fires 200 ms after the first, by when it is dead but cannot know it.
        table.run(0.2, |table| table.shoot(0, 1));
        table.run(1.0, |table| table.shoot(1, 0));
        table.told(0, |event| matches!(event, Event::Destroyed { victim: PlayerId(0), .. }))
    };
    assert_eq!([LagCompensation::Rewind, LagCompensation::None].map(late_hits), [1, 0]);
}

/// Players 0, 2 and 4, who are in sight of each other, with round trips of 100, 75 and 250 ms.
fn unequal(change: impl FnOnce(&mut Setup)) -> Table {
    let mut setup = Setup::on("server", 0);
    setup.round_trips_ms = vec![100, 75, 250];
    change(&mut setup);
    let mut table = setup.start();
    [0, 2, 4].into_iter().for_each(|player| table.join(player, None));
    table.run(20.0, |_| {});
    table
}

#[test]
fn extrapolation_runs_ahead_by_half_the_sum_of_both_round_trips() {
    let mut table = unequal(|setup| setup.netcode.smoothing = Smoothing::Extrapolate);
    let mut least = [f32::INFINITY; 2];
    table.run(1.0, |table| {
        for (least, ship) in least.iter_mut().zip(table.view(0).ships) {
            *least = least.min(ship.shown.seconds_since(ship.newest) * 1e3);
        }
    });
    // A client is also a tick ahead for the gap between its datagrams, and leads are in whole ticks.
    for (least, expected) in least.into_iter().zip([87.5, 175.0]) {
        assert!((least - 16.7 - expected).abs() < 20.0, "{least} for {expected}");
    }
}

#[test]
fn a_wrong_guess_is_blended_away() {
    let mut table = unequal(|setup| setup.netcode.smoothing = Smoothing::Extrapolate);
    let (mut before, mut frame) = (table.view(0).ships[1].position, 0);
    table.run(6.0, |table| {
        frame += 1;
        table.press(2, |command| command.strafe = Axis(if frame / 40 % 2 == 0 { 127 } else { -127 }));
        let position = table.view(0).ships[1].position;
        assert!(std::mem::replace(&mut before, position).within(position, 1.8), "52 m/s is 0.87 m a frame");
    });
}

#[test]
fn under_a_shared_delay_every_screen_shows_a_command_after_the_same_time() {
    let mut table = unequal(|setup| setup.netcode.lag_compensation = LagCompensation::SharedDelay);
    assert!((0..3).all(|index| (table.view(index).delay - 0.161).abs() < 0.003));
    let shown = [0, 1, 2].map(|index| table.view(index).ships[0].shown);
    assert!(shown.iter().all(|other| other.seconds_since(shown[0]).abs() < 0.005), "{shown:?}");

    table.press(1, |command| command.thrust = Axis(127));
    let mut first_moved = [None; 3];
    for ms in 0..400 {
        table.simulation.run_for(Duration::from_millis(1));
        let speed = |index| match table.view(index) {
            view if index == 1 => view.own.body.velocity.length(),
            view => view.ship(PlayerId(2)).unwrap().velocity.length(),
        };
        (0..3)
            .filter(|&index| speed(index) > 12.0)
            .for_each(|index| _ = first_moved[index].get_or_insert(ms));
    }
    // A ship takes 50 ms to reach that speed, and a command waits for the next tick.
    let [other, own, slow] = first_moved.map(|ms| ms.unwrap() - 161 - 50);
    assert!((-3..20).contains(&own) && (own - 3..own + 25).contains(&other), "{own}, {other}");
    assert!((own + 40..own + 100).contains(&slow), "its snapshots are 45 ms late: {slow}");

    // The slow pilot's guess keeps up with a ship that flies straight.
    table.run(1.5, |_| {});
    let own = table.view(1).own.body.position;
    assert!(
        [0, 2].iter().all(|&index| table.view(index).ship(PlayerId(2)).unwrap().position.within(own, 1.0))
    );
}

#[test]
fn a_changing_shared_delay_never_turns_time_back() {
    let mut table = unequal(|setup| setup.netcode.lag_compensation = LagCompensation::SharedDelay);
    table.press(0, |command| (command.thrust, command.pitch) = (Axis(127), Axis(127)));
    table.simulation.crash(table.hosts[2]);
    table.run(2.0, |_| {});
    let mut before = table.view(0);
    table.run(16.0, |table| {
        let view = table.view(0);
        assert!(view.now > before.now && view.ships[0].shown > before.ships[0].shown);
        let speed = view.own.body.position.distance(before.own.body.position) * 60.0;
        assert!((0.85..1.15).contains(&(speed / view.own.body.velocity.length())), "{speed}");
        before = view;
    });
    assert!((table.view(0).delay - 0.088).abs() < 0.003, "that of 100 and 75 ms");
}
