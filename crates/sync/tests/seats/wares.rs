//! Credits, the shop and defence platforms, on every network.

use beltfire_game::belt::Platform;
use beltfire_game::view::Event;
use beltfire_game::{Denial, PlayerId, Purse, Request, Upgrade, Ware};

use crate::table::{Setup, Table, on_every_network};

fn with_credits(mut setup: Setup, credits: u32) -> Table {
    (setup.credits, setup.rules.capture_time) = (credits, 1.0);
    setup.start()
}

fn platforms(table: &Table, index: usize) -> Vec<Platform> {
    table.view(index).point_state(table.belt().upgrade_point(0)).unwrap().platforms().copied().collect()
}

/// Player 0 has set a platform down at the point.
fn guarded(setup: Setup) -> Table {
    let mut table = with_credits(setup, 400);
    assert_eq!(table.ask(0, Request::Buy(Ware::Platform)), Some(Denial::Away));
    table.capture(0, 0);
    table.seat(0).request(Request::Buy(Ware::Platform));
    table.until(2.0, |table| table.told(0, |event| *event == Event::Bought(Ware::Platform)) == 1);
    table.run(0.5, |_| {});
    assert_eq!(table.view(0).may_buy(Ware::Platform), Err(Denial::NoRoom));
    assert_eq!(table.ask(0, Request::Buy(Ware::Platform)), Some(Denial::NoRoom));
    assert_eq!((table.view(0).purse.credits, platforms(&table, 1).len()), (400 + 50 - 150, 1));
    table
}

#[test]
fn kills_and_captures_pay_for_wares_that_last_a_life_or_a_time() {
    on_every_network(2, |setup| {
        let mut table = with_credits(setup.lossy(), 90);
        assert_eq!(table.ask(0, Request::Buy(Ware::Nanites)), Some(Denial::TooDear));
        table.capture(0, 0);
        table.gather(&[0, 1]);
        table.kill(0, 1);
        table.run(1.0, |_| {});
        assert_eq!(
            [0, 1].map(|index| table.view(index).purse.credits),
            [90 + Purse::CAPTURE + Purse::KILL, 90]
        );

        assert_eq!(
            [Ware::Plating, Ware::Plating, Ware::Nanites].map(|ware| table.ask(0, Request::Buy(ware))),
            [None, Some(Denial::Owned), None]
        );
        let view = table.view(0);
        assert_eq!((view.purse.credits, view.own.full.round()), (15, 130.0));

        table.gather(&[0, 1]);
        table.kill(1, 0);
        let (own, left) = (table.view(0).own, table.view(0).purse.seconds_left(Ware::Nanites));
        assert!(
            !own.perks.has(Ware::Plating)
                && own.marks[Upgrade::Regeneration] == 5
                && (200..295).contains(&left)
        );
        table.run(f32::from(left) + 2.0, |_| {});
        assert!(!table.view(0).own.perks.has(Ware::Nanites));
    });
}

#[test]
fn a_platform_burns_enemies_and_not_friends_until_it_expires() {
    on_every_network(3, |setup| {
        let mut table = guarded(setup);
        table.gather(&[1, 2]);
        let (before, enemy) = (table.view(1).own.health, Some(PlayerId(1)));
        table.run(2.0, |_| {});
        assert!((before - table.view(1).own.health - 2.0 * Platform::BURN).abs() < 0.5);
        assert_eq!((platforms(&table, 2)[0].target, table.view(2).own.health), (enemy, 100.0));
        table.until(15.0, |table| {
            table.told(0, |event| matches!(event, Event::Destroyed { killer: Some(PlayerId(0)), .. })) == 1
        });
        table.run(1.0, |_| {});
        assert_eq!(table.view(0).purse.credits, 300 + Purse::KILL);

        // It outlasts its owner, who among peers may have been running it.
        if !table.has_hub() {
            table.simulation.crash(table.hosts[0]);
        }
        let left = -table.view(2).now.seconds_since(platforms(&table, 2)[0].expires);
        table.run(left - 1.0, |_| {});
        assert_eq!(platforms(&table, 2).len(), 1);
        table.run(2.0, |_| {});
        assert!(
            platforms(&table, 2).is_empty()
                && table.told(2, |event| matches!(event, Event::PlatformLost { .. })) == 0
        );
    });
}

#[test]
fn a_platform_can_be_shot_down() {
    on_every_network(2, |mut setup| {
        setup.rules.shot_damage = 50.0;
        let mut table = guarded(setup);
        let position = platforms(&table, 0)[0].position(table.point());
        table.press(0, |command| command.thrust = beltfire_game::Axis::new(-1.0));
        table.run(1.0, |_| {});
        table.press(0, |_| {});
        table.gather(&[1]);
        table.until(5.0, |table| {
            let body = table.view(1).own.body;
            table.press(1, |command| {
                beltfire_game::aim::lock(command, body.attitude, position - body.position);
                command.fire = true;
            });
            platforms(table, 0).is_empty()
        });
        assert!(table.told(1, |event| matches!(event, Event::PlatformHit { .. })) > 0);
        assert_eq!(
            table.told(
                0,
                |event| matches!(event, Event::PlatformLost { position: at, .. } if *at == position)
            ),
            1
        );
    });
}

#[test]
fn a_platforms_kills_do_not_pay_the_next_pilot_in_its_buyers_seat() {
    let mut table = guarded(Setup::on("server", 2));
    table.client(0).leave();
    table.run(1.0, |_| {});
    table.join(0, None);
    table.gather(&[1]);
    table.until(20.0, |table| table.view(1).own.wreck.is_some());
    table.run(1.0, |_| {});
    assert_eq!((table.view(2).own.player, table.view(2).purse.credits), (PlayerId(0), 0));
}

#[test]
fn a_platform_is_paid_for_though_its_buyer_teleports_away_at_once() {
    on_every_network(2, |mut setup| {
        setup.points = 3;
        let mut table = with_credits(setup, 50);
        [1, 2].into_iter().for_each(|rank| table.capture(0, rank));
        let far = table.belt().upgrade_point(1);
        table.ask(0, Request::Chart(far.cell()));
        table.seat(0).request(Request::Buy(Ware::Platform));
        assert_eq!(table.ask(0, Request::Teleport(far)), None);
        table.run(15.0, |_| {});
        assert_eq!(
            (table.view(0).purse.credits, table.told(0, |event| *event == Event::Bought(Ware::Platform))),
            (0, 1)
        );
    });
}
