//! Respawns, teleports, the map, parties and scores, which work alike on every network.

use beltfire_game::view::Event;
use beltfire_game::{
    Class, Denial, Outfit, PlayerId, Request, Signal, SignalKind, Spread, Team, Upgrade, Ware, Weapon,
};
use beltfire_world::belt::Cell;

use crate::table::{Setup, Table, on_every_network};

/// Player 0 holds points 1 and 0, and is at the second.
fn holding_two(mut setup: Setup) -> Table {
    (setup.points, setup.rules.capture_time) = (3, 1.0);
    let mut table = setup.start();
    table.capture(0, 1);
    table.capture(0, 0);
    table
}

fn is_at(table: &Table, index: usize, rank: u32) -> bool {
    let belt = table.belt();
    table.view(index).own.body.position.within(belt.position_of(belt.upgrade_point(rank)), 120.0)
}

#[test]
fn a_dead_pilot_chooses_an_open_point_and_when_to_launch() {
    on_every_network(2, |setup| {
        let mut table = holding_two(setup.lossy());
        let [here, there, neutral] = [0, 1, 2].map(|rank| table.belt().upgrade_point(rank));
        table.gather(&[0, 1]);
        table.kill(1, 0);
        assert_eq!(table.ask(0, Request::Hold), None);
        table.ask(0, Request::Chart(here.cell()));
        for closed in [here, neutral] {
            assert_eq!(table.ask(0, Request::RespawnAt(Some(closed))), Some(Denial::Closed));
        }
        assert_eq!(table.ask(0, Request::RespawnAt(Some(there))), None);
        table.run(10.0, |_| {});
        assert!(is_at(&table, 0, 1) && table.view(0).own.wreck.is_some());

        // An enemy comes, so the waiting ship is sent to its base.
        table.gather_at(1, &[1]);
        assert!(!is_at(&table, 0, 1));
        assert_eq!(table.view(1).point_state(there).unwrap().owner, Some(Team::from(1)));
        table.ask(0, Request::Launch);
        assert!(table.view(0).own.wreck.is_none());
    });
}

#[test]
fn the_choice_of_a_point_stands_for_later_ships_however_far_away_they_die() {
    on_every_network(2, |setup| {
        let mut table = holding_two(setup);
        assert_eq!(table.ask(0, Request::RespawnAt(Some(table.belt().upgrade_point(1)))), None);
        assert!(is_at(&table, 0, 0));
        table.gather_at(2, &[0, 1]);
        assert!(table.view(0).points.iter().all(|point| point.id != table.belt().upgrade_point(1)));
        table.kill(1, 0);
        assert!(is_at(&table, 0, 1));
    });
}

#[test]
fn a_teleport_goes_between_open_points_and_leaves_no_ghost() {
    on_every_network(3, |setup| {
        let mut table = holding_two(setup.lossy());
        let [here, there, neutral] = [0, 1, 2].map(|rank| table.belt().upgrade_point(rank));
        let refuse = |table: &mut Table, index, point, why| {
            assert_eq!(table.view(index).may_teleport(point), Err(why));
            assert_eq!(table.ask(index, Request::Teleport(point)), Some(why));
        };
        refuse(&mut table, 2, there, Denial::Away);
        refuse(&mut table, 0, here, Denial::AlreadyThere);
        refuse(&mut table, 0, neutral, Denial::Closed);
        table.gather(&[0, 2]);

        assert_eq!(table.ask(0, Request::Teleport(there)), None);
        assert!(is_at(&table, 0, 1) && !table.view(0).own.invulnerable);
        assert!(table.view(2).ship(PlayerId(0)).is_none());
        assert_eq!(table.told(2, |event| matches!(event, Event::Jumped { player: PlayerId(0), .. })), 1);
        refuse(&mut table, 0, here, Denial::Recharging);

        table.gather(&[1]);
        refuse(&mut table, 0, here, Denial::Closed);
        refuse(&mut table, 2, there, Denial::Besieged);
    });
}

#[test]
fn a_chart_tells_of_one_region_however_far_away() {
    on_every_network(2, |mut setup| {
        (setup.points, setup.rules.capture_time) = (121, 1.0);
        let mut table = setup.start();
        table.capture(0, 0);
        let [held, far] = [0, 120].map(|rank| table.belt().upgrade_point(rank));
        assert_eq!(table.view(1).point_state(far), None);
        table.ask(1, Request::Chart(far.cell()));
        let view = table.view(1);
        assert_eq!((view.atlas.len(), view.point_state(far)), (9, Some(Default::default())));
        table.ask(1, Request::Chart(held.cell()));
        table.ask(1, Request::Chart(Cell { x: i32::MAX, z: i32::MIN }));
        assert_eq!((table.view(1).atlas.len(), table.view(1).atlas[&held].owner), (34, Some(Team::from(0))));
    });
}

#[test]
fn an_outfit_is_flown_and_seen_and_changes_only_where_it_is_safe() {
    on_every_network(2, |setup| {
        let mut table = holding_two(setup);
        let mut heavy = Outfit::new(Class::Gunship, Weapon::Lance);
        heavy.spread = Spread::evenly(&[Upgrade::Damage]);
        table.ask(0, Request::Refit(heavy));
        table.gather(&[0, 1]);
        assert_eq!(table.view(1).ship(PlayerId(0)).unwrap().class, Class::Gunship);
        let before = table.view(1).own.health;
        table.until(3.0, |table| {
            table.shoot(0, 1);
            table.view(1).own.health < before
        });
        table.press(0, |_| {});
        let damage = Weapon::Lance.gun(&table.arena.rules).damage;
        assert!((before - table.view(1).own.health - damage).abs() < 0.1);

        // The point is contested now. The next ship has the team's two levels, all in damage.
        heavy.class = Class::Scout;
        table.ask(0, Request::Refit(heavy));
        assert_eq!(table.view(0).own.outfit.class, Class::Gunship);
        table.kill(1, 0);
        let own = table.view(0).own;
        assert_eq!((own.outfit, own.marks[Upgrade::Damage], own.gun.damage), (heavy, 6, 1.3 * damage));
    });
}

#[test]
fn a_party_knows_where_its_members_are_and_can_be_joined() {
    on_every_network(9, |mut setup| {
        (setup.capacity, setup.points) = (9, 9);
        let mut table = setup.start();
        let mates = |table: &Table, index| {
            Vec::from_iter(table.view(index).party.mates.iter().map(|mate| mate.player.0))
        };
        assert_eq!((mates(&table, 0), mates(&table, 8)), (vec![2, 4, 6], vec![]));

        assert_eq!(table.ask(2, Request::JoinParty(1)), None);
        table.run(4.0, |_| {});
        assert_eq!((mates(&table, 0), mates(&table, 2), mates(&table, 8)), (vec![4, 6], vec![8], vec![2]));
        assert!(table.view(8).party.mates[0].position.within(table.view(2).own.body.position, 7.0));

        let signal = Signal { kind: SignalKind::Enemy, at: table.point() };
        table.ask(2, Request::Signal(signal));
        let marks = |index| {
            Vec::from_iter(
                table.view(index).waypoints.iter().map(|waypoint| (waypoint.from.0, waypoint.signal)),
            )
        };
        assert_eq!([0, 2, 8].map(marks), [vec![], vec![(2, signal)], vec![(2, signal)]]);
        table.run(20.0, |_| {});
        assert!(table.view(8).waypoints.is_empty());
    });
}

#[test]
fn a_servers_party_takes_four_guests() {
    let mut setup = Setup::on("server", 10);
    setup.capacity = 10;
    let mut table = setup.start();
    let answers = [0, 2, 4, 6, 8].map(|index| table.ask(index, Request::JoinParty(7)));
    assert_eq!(answers, [None, None, None, None, Some(Denial::PartyFull)]);
    table.client(0).leave();
    table.run(1.0, |_| {});
    assert_eq!(table.ask(8, Request::JoinParty(7)), None);
}

#[test]
fn everyone_gets_the_same_scoreboard_and_the_same_outcome() {
    on_every_network(3, |mut setup| {
        (setup.rules.capture_time, setup.rules.match_length) = (1.0, Some(90));
        let mut table = setup.start();
        table.capture(0, 0);
        table.gather(&[0, 1]);
        table.kill(0, 1);
        table.run(2.0, |_| {});
        table.ask(2, Request::Scores);
        let board = table.view(2).board;
        let rows =
            board.iter().map(|row| [row.player.0, row.score.kills, row.score.deaths, row.score.captures]);
        assert_eq!(Vec::from_iter(rows), [[0, 1, 0, 1], [2, 0, 0, 0], [1, 0, 1, 0]]);

        table.until(90.0, |table| table.view(1).outcome.is_some());
        table.run(3.0, |_| {});
        let outcome = table.view(1).outcome.unwrap();
        assert_eq!((outcome.winner, &outcome.rows, outcome.scores[1]), (Some(Team::from(0)), &board, 0));
        assert!((60..90).contains(&outcome.scores[0]));
        assert_eq!(table.view(0).outcome, Some(outcome));
        table.ask(0, Request::Scores);
        assert!(
            table.view(0).board.len() == 3 && table.view(0).board.iter().all(|row| row.score.merit() == 0)
        );
    });
}

#[test]
fn a_ship_that_is_firing_is_not_refitted_and_a_waiting_one_sets_no_platform_down() {
    on_every_network(2, |mut setup| {
        setup.credits = 500;
        let (mut table, scout) = (holding_two(setup), Outfit::new(Class::Scout, Weapon::Flak));
        table.press(0, |command| command.fire = true);
        table.run(0.5, |_| {});
        table.ask(0, Request::Refit(scout));
        assert_eq!((table.view(0).own.outfit, table.view(0).own.next_outfit), (Outfit::default(), scout));

        table.ask(0, Request::RespawnAt(Some(table.belt().upgrade_point(1))));
        table.gather(&[0, 1]);
        table.kill(1, 0);
        table.ask(0, Request::Hold);
        assert!(is_at(&table, 0, 1) && table.view(0).may_buy(Ware::Platform) == Err(Denial::Away));
        assert_eq!(table.ask(0, Request::Buy(Ware::Platform)), Some(Denial::Away));
    });
}

#[test]
fn a_pilot_whose_link_broke_has_its_party_and_its_score_again() {
    let mut table = holding_two(Setup::on("server", 1));
    table.ask(0, Request::JoinParty(5));
    table.simulation.crash(table.hosts[0]);
    table.join(0, Some(0));
    table.run(2.0, |_| {});
    table.ask(1, Request::Scores);
    let view = table.view(1);
    assert_eq!((view.party.number, view.board[0].party, view.board[0].score.captures), (5, 5, 2));
}
