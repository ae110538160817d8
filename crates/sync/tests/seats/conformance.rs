//! What every seat must do, whatever the network.

use std::time::Duration;

use beltfire_game::view::Event;
use beltfire_game::{Axis, PlayerId, Request, Signal, SignalKind, Team, ZoneId};
use beltfire_net_sim::{Access, Conditions};

use crate::table::{Table, on_every_network};

fn circle(table: &mut Table, index: usize) {
    table.press(index, |command| (command.thrust, command.yaw) = (Axis::new(0.8), Axis::new(1.0)));
}

fn age_ms(table: &Table, observer: usize, target: usize) -> Option<f32> {
    let (view, target) = (table.view(observer), table.view(target));
    view.ship(target.own.player).map(|ship| target.now.seconds_since(ship.newest) * 1e3)
}

#[test]
fn the_controls_answer_within_two_ticks_on_a_slow_link() {
    on_every_network(2, |mut setup| {
        setup.round_trip_ms = 400;
        let mut table = setup.start();
        table.until(5.0, |table| table.try_view(1).is_some());
        table.press(1, |command| (command.thrust, command.fire) = (Axis::new(1.0), true));
        table.run(0.051, |_| {});
        let view = table.view(1);
        assert!(view.own.body.velocity.length() > 4.0);
        assert_eq!(view.bolts.iter().filter(|bolt| bolt.shooter == PlayerId(1)).count(), 1);
        assert_eq!(table.told(1, |event| *event == Event::Arrived(ZoneId(0))), 1);
    });
}

#[test]
fn a_seat_knows_who_is_near_and_nobody_else() {
    on_every_network(3, |setup| {
        let table = setup.start();
        let players = |index| table.view(index).ships.iter().map(|ship| ship.player.0).collect::<Vec<_>>();
        assert_eq!([0, 1, 2].map(players), [vec![2], vec![], vec![0]]);
        let (shown, own) = (table.view(0).ships[0], table.view(2).own);
        assert!(shown.position.distance(own.body.position) < 0.03);
        assert_eq!((shown.team, shown.life, shown.health), (own.team, own.life, 1.0));
    });
}

#[test]
fn a_resting_ship_is_drawn_still() {
    on_every_network(3, |setup| {
        let mut table = setup.lossy().start();
        let first = table.view(0).ships[0];
        table.run(2.0, |table| {
            let ship = table.view(0).ships[0];
            assert!(ship.position == first.position && ship.pose.abs_diff_eq(first.pose, 1e-6));
        });
    });
}

#[test]
fn motion_is_smooth_and_time_runs_forward_through_drift_and_a_jump_in_delay() {
    on_every_network(3, |mut setup| {
        setup.drift_ppm = 100;
        let mut table = setup.start();
        circle(&mut table, 2);
        table.run(2.0, |_| {});
        let mut before = table.view(0);
        for extra_ms in [0, 50, 0] {
            let mut conditions = Conditions::default();
            conditions.extra_delay = Duration::from_millis(extra_ms);
            table.simulation.set_conditions(conditions);
            table.run(5.0, |table| {
                let view = table.view(0);
                let (ship, was) = (view.ships[0], before.ships[0]);
                assert!(view.now > before.now && ship.shown > was.shown);
                let speed = ship.position.distance(was.position) * 60.0 / ship.velocity.length();
                assert!((0.5..2.0).contains(&speed), "{speed}");
                before = view;
            });
        }
    });
}

#[test]
fn twenty_hits_kill_and_the_victim_watches_its_wreck_and_its_new_site() {
    on_every_network(4, |setup| {
        let mut table = setup.lossy().start();
        table.gather(&[0, 1]);
        let (old, is_hit) =
            (table.view(1).own, |event: &Event| matches!(event, Event::Hit { victim: PlayerId(1), .. }));
        let is_kill = |event: &Event| {
            matches!(event, Event::Destroyed { victim: PlayerId(1), killer: Some(PlayerId(0)), .. })
        };
        table.until(15.0, |table| {
            table.shoot(0, 1);
            table.told(0, is_kill) > 0
        });
        table.press(0, |_| {});
        table.run(1.0, |table| assert!(table.view(0).ship(PlayerId(1)).is_none(), "a ghost"));

        let view = table.view(1);
        assert_eq!([0, 1].map(|index| table.told(index, is_kill)), [1, 1]);
        assert_eq!([0, 1].map(|index| table.told(index, is_hit)), [(old.health / 5.0).ceil() as usize; 2]);
        assert_eq!((view.own.life, view.own.invulnerable), (old.life.next(), true));
        assert_eq!(view.own.health, view.own.full);
        assert!(view.own.wreck.is_some_and(|wreck| wreck.position.within(old.body.position, 5.0)));
        assert_eq!(view.ships.iter().map(|ship| ship.player.0).collect::<Vec<_>>(), [0, 3]);
        table.run(3.0, |_| {});
        assert_eq!(table.view(1).ships.iter().map(|ship| ship.player.0).collect::<Vec<_>>(), [3]);
    });
}

#[test]
fn holding_the_point_wins_the_match_and_the_next_one_starts() {
    on_every_network(2, |mut setup| {
        setup.rules.match_length = Some(45);
        let (mut table, ember) = (setup.lossy().start(), Team::from(1));
        let site = table.view(1).own.body.position;
        table.gather(&[1]);
        table
            .until(10.0, |table| [0, 1].iter().all(|&index| table.view(index).standings.held[..2] == [0, 1]));
        table.run(1.0, |_| {});
        let owner =
            |table: &Table, index| table.view(index).points.iter().find_map(|point| point.state.owner);
        for index in [0, 1] {
            assert_eq!(owner(&table, index), Some(ember));
            assert_eq!(
                table.told(index, |event| matches!(event, Event::Captured { team, .. } if *team == ember)),
                1
            );
        }
        table.until(45.0, |table| table.view(1).standings.epoch == 1);
        table.run(1.5, |_| {});
        for index in [0, 1] {
            assert_eq!(table.told(index, |event| *event == Event::MatchEnded { winner: Some(ember) }), 1);
            assert_eq!((owner(&table, index), table.view(index).standings.held[1]), (None, 0));
        }
        assert!(table.view(1).own.body.position.within(site, 300.0));
    });
}

#[test]
fn a_signal_reaches_the_squad_once_and_nobody_else() {
    on_every_network(5, |setup| {
        let mut table = setup.lossy().start();
        table.run(3.0, |_| {});
        let signal =
            Signal { kind: SignalKind::Help, at: table.belt().position_of(table.belt().upgrade_point(0)) };
        table.seat(2).request(Request::Signal(signal));
        table.run(2.0, |_| {});
        let heard =
            |index| table.told(index, |event| *event == Event::Signalled { from: PlayerId(2), signal });
        assert_eq!([0, 1, 2, 3, 4].map(heard), [1, 0, 0, 0, 1]);
    });
}

#[test]
fn a_frozen_seat_catches_up_with_no_fast_forward() {
    on_every_network(3, |setup| {
        for (frozen_s, allowed_s) in [(0.1, 0.3), (5.0, 1.0), (20.0, 4.0)] {
            let mut table = setup.clone().start();
            [0, 2].into_iter().for_each(|index| circle(&mut table, index));
            table.simulation.freeze(table.hosts[2], Duration::from_secs_f32(frozen_s));
            table.run(frozen_s + allowed_s, |_| {});
            table.run(1.0, |table| {
                assert!(table.view(0).now.seconds_since(table.view(2).now).abs() < 0.2, "after {frozen_s} s");
                for age in [age_ms(table, 0, 2), age_ms(table, 2, 0)] {
                    assert!(age.is_some_and(|ms| ms < 300.0), "{age:?} after {frozen_s} s");
                }
            });
        }
    });
}

#[test]
fn state_is_fresh_within_two_seconds_of_a_cut_in_bandwidth() {
    on_every_network(3, |setup| {
        let mut table = setup.start();
        circle(&mut table, 0);
        table.simulation.set_access(table.hosts[2], Access::limited(500, 500));
        table.run(30.0, |_| {});
        table.simulation.set_access(table.hosts[2], Access::default());
        // The cut lasts until the packet that was on the line has left, which takes a handshake's 2.5 s.

        let sent = |table: &Table| table.simulation.counters(table.hosts[2]).datagrams_sent;
        let before = sent(&table);
        table.until(2.5, |table| sent(table) > before);
        table.run(2.0, |_| {});
        let (view, target) = (table.view(2), table.view(0));
        assert!(age_ms(&table, 2, 0).is_some_and(|ms| ms < 250.0));
        let behind = target.now.seconds_since(view.ships[0].shown);
        assert!(behind < 0.5, "the buffer is still {behind} s long");
    });
}

#[test]
fn a_crashed_seat_vanishes_and_is_let_back_in() {
    on_every_network(5, |setup| {
        let mut table = setup.start();
        [2, 4].into_iter().for_each(|index| table.simulation.crash(table.hosts[index]));
        table.join(2, Some(2));
        table.run(13.0, |_| {});
        assert_eq!(table.view(5).own.player, PlayerId(2));
        let players = |index| table.view(index).ships.iter().map(|ship| ship.player.0).collect::<Vec<_>>();
        assert_eq!([0, 5].map(players), [[2], [0]]);
        assert_eq!(table.view(0).ships[0].life, table.view(5).own.life);
    });
}
