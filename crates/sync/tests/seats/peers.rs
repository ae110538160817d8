//! What peers must do with no server to lean on.

use beltfire_game::Team;
use beltfire_net::overlay::Registry;

use crate::table::{Setup, Table};

fn on_every_overlay(players: u32, test: impl Fn(Setup)) {
    Registry::default().names().for_each(|net| test(Setup::on(net, players)));
}

fn is_held(table: &Table, index: usize) -> bool {
    let view = table.view(index);
    view.standings.held[..2] == [1, 0]
        && view.points.iter().any(|point| point.state.owner == Some(Team::from(0)))
}

#[test]
fn the_point_the_score_and_the_time_outlive_every_peer_that_made_them() {
    on_every_overlay(3, |setup| {
        let mut table = setup.start();
        table.gather(&[0]);
        table.until(10.0, |table| is_held(table, 1));
        (3..5).for_each(|player| table.join(player, None));
        table.run(4.0, |_| {});
        let before = table.view(4);
        for index in 0..4 {
            table.simulation.crash(table.hosts[index]);
            table.run(5.0, |_| {});
        }
        let (after, azure) = (table.view(4), Team::from(0));
        assert!(is_held(&table, 4));
        assert!((after.now.seconds_since(before.now) - 20.0).abs() < 0.1);
        assert!((after.standings.score(azure) - before.standings.score(azure)).abs_diff(20) <= 1);
    });
}

#[test]
fn the_sides_of_a_partition_agree_again() {
    on_every_overlay(4, |setup| {
        let mut table = setup.start();
        table.simulation.partition(&[table.hosts[0], table.hosts[2]]);
        table.gather(&[0]);
        table.until(15.0, |table| is_held(table, 2));
        assert!(!is_held(&table, 1));
        table.simulation.heal();
        table.run(20.0, |_| {});
        assert!((0..4).all(|index| is_held(&table, index)));
    });
}

#[test]
fn peers_agree_on_the_time() {
    on_every_overlay(6, |mut setup| {
        (setup.round_trip_ms, setup.drift_ppm) = (300, 200);
        let mut table = setup.start();
        table.run(40.0, |_| {});
        assert!((1..6).all(|index| table.view(index).now.seconds_since(table.view(0).now).abs() < 0.01));
    });
}
