//! What peers must do with no server to lean on.

use beltfire_game::view::Event;
use beltfire_game::{Axis, Denial, Name, PlayerId, Purse, Request, Scope, Team, Ware, Words};
use beltfire_net::overlay::Registry;

use crate::table::{Setup, Table};

fn on_every_overlay(players: u32, test: impl Fn(Setup)) {
    for net in Registry::default().names() {
        println!("on {net}");
        test(Setup::on(net, players));
    }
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
            if index > 0 || !table.has_hub() {
                table.simulation.crash(table.hosts[index]);
            }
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
fn a_capture_on_one_side_of_a_partition_outweighs_any_other_change_on_the_other() {
    let mut table = Setup::on("von", 4).start();
    table.simulation.partition(&[table.hosts[0], table.hosts[1]]);
    // A contest is written again every few seconds.
    table.gather(&[2, 3]);
    table.capture(0, 0);
    table.run(90.0, |_| {});
    assert!(is_held(&table, 1) && !is_held(&table, 2));
    table.simulation.heal();
    table.run(30.0, |_| {});
    assert!((0..4).all(|index| is_held(&table, index)));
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

#[test]
fn newcomers_who_come_at_once_get_seats_in_even_teams_and_names_of_their_own() {
    on_every_overlay(0, |setup| {
        let (mut table, name) = (setup.lossy().start(), Name::new("Ada").unwrap());
        table.join_peers(None, |peer| peer.shipless());
        (0..20).for_each(|_| table.join_peers(None, |peer| peer.named(name.clone())));
        table.run(10.0, |_| {});
        table.join_peers(None, |peer| peer.on_team(Team::from(1)).as_bot());
        table.run(8.0, |_| {});
        let mut players = Vec::from_iter((1..22).map(|index| table.view(index).own.player));
        players.sort();
        players.dedup();
        let (heads, bots) = table.peer(3).heads().unwrap();
        assert_eq!((players.len(), heads[0] + heads[1], bots), (21, 21, 1));
        assert!(heads[0].abs_diff(heads[1]) <= 3 && table.view(21).own.team == Team::from(1), "{heads:?}");

        table.seat(7).request(Request::Say(Scope::All, Words::new("Hello").unwrap()));
        table.run(3.0, |_| {});
        let (speaker, own) = (table.view(21).chat[0].speaker.clone().unwrap(), table.view(7));
        assert_eq!((speaker.player, &speaker.name), (own.own.player, &own.names[&own.own.player]));
        let names = Vec::from_iter(own.names.values());
        assert!(names.iter().all(|a| names.iter().filter(|b| a.looks_like(b)).count() == 1), "{names:?}");
    });
}

#[test]
fn a_pilot_who_leaves_vanishes_at_once_and_comes_back_to_its_seat_and_its_profile() {
    on_every_overlay(4, |mut setup| {
        setup.credits = 500;
        let mut table = setup.start();
        assert_eq!(table.ask(2, Request::Buy(Ware::Nanites)), None);
        let purse = table.view(2).purse;
        table.seat(2).leave();
        table.run(0.4, |_| {});
        assert!(table.view(0).ship(PlayerId(2)).is_none());
        let copy = table.peer(2).profile().unwrap().clone();
        table.simulation.crash(table.hosts[2]);
        table.run(5.0, |_| {});
        assert_eq!(table.peer(0).heads().unwrap().0[..2], [1, 2]);

        // It has only its key, and a stranger has its copy.
        table.join_peers(Some(2), |peer| peer);
        table.join_peers(None, |peer| peer.with_profile(copy.clone()));
        table.run(2.0, |_| {});
        let (back, left) = (table.view(4), purse.seconds_left(Ware::Nanites));
        assert_eq!((back.own.player, back.purse.credits), (PlayerId(2), 500 - Ware::Nanites.price()));
        assert!(back.own.perks.has(Ware::Nanites), "{:?}", back.purse);
        assert!(left - back.purse.seconds_left(Ware::Nanites) <= 5, "{left} {:?}", back.purse);
        assert_eq!(table.view(5).purse, Purse::default());
    });
}

#[test]
fn a_pilots_own_copy_carries_its_profile_into_another_match() {
    let mut setup = Setup::on("von", 2);
    setup.credits = 321;
    let copy = setup.start().peer(1).profile().unwrap().clone();
    // The simulator deals the same keys again.
    let mut table = Setup::on("psense", 1).start();
    table.join_peers(None, |peer| peer.with_profile(copy));
    table.run(6.0, |_| {});
    assert_eq!(table.view(1).purse.credits, 321);
}

#[test]
fn a_party_sends_its_fifth_guest_home() {
    on_every_overlay(10, |setup| {
        let mut table = setup.start();
        [0, 2, 4, 6, 8].into_iter().for_each(|index| _ = table.ask(index, Request::JoinParty(7)));
        table.run(5.0, |_| {});
        let party = |index| (table.view(index).party.number, table.view(index).party.mates.len());
        assert_eq!([0, 2, 4, 6, 8].map(party), [(7, 3), (7, 3), (7, 3), (7, 3), (1, 0)]);
        assert_eq!(table.told(8, |event| *event == Event::Denied(Denial::PartyFull)), 1);
    });
}

#[test]
fn a_platform_pays_its_owner_however_far_away_that_is() {
    on_every_overlay(2, |mut setup| {
        (setup.points, setup.credits, setup.rules.capture_time) = (3, 150, 1.0);
        let mut table = setup.start();
        table.capture(0, 1);
        table.seat(0).request(Request::Buy(Ware::Platform));
        table.gather_at(2, &[0]);
        table.run(3.0, |_| {});
        let before = table.view(0).purse.credits;
        table.gather_at(1, &[1]);
        table.until(20.0, |table| table.view(1).own.wreck.is_some());
        table.run(1.5, |_| {});
        assert_eq!(table.view(0).purse.credits - before, Purse::KILL);
    });
}

#[test]
fn a_crowd_beyond_the_attention_set_is_shown_as_doppelgangers_that_keep_near_their_ships() {
    let mut setup = Setup::on("donnybrook", 12);
    (setup.rules.bases, setup.rules.shot_damage) = (false, 0.0);
    let mut table = setup.start();
    for index in 1..12 {
        table.press(index, |command| {
            (command.thrust, command.yaw, command.fire) = (Axis::new(0.5), Axis::new(0.6), true)
        });
    }
    table.run(2.0, |_| {});
    let (mut fresh, mut looks, mut worst, mut shooters) = (0, 0, 0f32, Vec::new());
    table.run(5.0, |table| {
        let view = table.view(0);
        assert_eq!(view.ships.len(), 11);
        for ship in &view.ships {
            let truth = table.view(ship.player.0 as usize).own.body.position;
            worst = worst.max(ship.position.distance(truth));
            fresh += usize::from(view.now.seconds_since(ship.newest) < 0.15);
        }
        shooters.extend(view.bolts.iter().map(|bolt| bolt.shooter));
        looks += 1;
    });
    let attended = fresh as f32 / looks as f32;
    assert!((4.5..6.5).contains(&attended) && worst < 25.0, "{attended} {worst}");
    assert!((1..12).all(|player| shooters.contains(&PlayerId(player))));
}
