mod rig;

use beltfire_game::{Class, Signal, SignalKind, Spread, Upgrade, Ware, Weapon};

use self::rig::Rig;
use super::*;
use crate::fixture::PAGES;
use crate::ui::{Gesture, Way};

#[test]
fn every_panel_fits_at_any_scale() {
    for page in PAGES {
        let mut rig = Rig::new(page);
        (rig.rules.teams, rig.view.purse.credits) = (if page[0] < 1000.0 { 8 } else { 2 }, 123_456);
        let check = |rig: &mut Rig| {
            rig.easel.check_layout();
            assert!(
                rig.room.is_open()
                    && rig.kit.widgets().all(|(widget, _)| rig.easel.page.contains_rect(widget.rect))
            );
        };
        check(rig.key(Action::Signals));
        rig.key(Action::Map);
        TITLES.into_iter().for_each(|tab| check(rig.click(tab)));
        assert!(
            rig.easel.texts().iter().any(|(text, _)| text.starts_with("0W")),
            "the pilot is last, and still shown"
        );
        rig.click("Hangar");
        assert!(
            Class::ALL
                .iter()
                .map(|it| it.blurb())
                .chain(Weapon::BELT.iter().map(|it| it.blurb()))
                .all(|blurb| rig.easel.says(blurb.rsplit(' ').next().unwrap()))
        );
        check(rig.die(0).key(Action::Hangar));
        check(rig.end());
    }
}

#[test]
fn a_teleport_is_offered_only_between_open_points() {
    let (mut rig, [_, b, _]) = Rig::holding(&[0, 1]);
    assert_eq!(rig.key(Action::Map).click("Point C").click("Teleport").click("Respawn here").requests(), []);
    assert!(rig.easel.says("not your team's"));
    assert_eq!(
        rig.click("Point B").click("Respawn here").click("Teleport").requests(),
        [Request::RespawnAt(Some(b)), Request::Teleport(b)]
    );
    assert!(!rig.room.is_open());
    assert_eq!(
        rig.key(Action::Map).gestures(&[Gesture::Confirm]).requests(),
        [Request::Teleport(b)],
        "it opens on a way out"
    );
}

#[test]
fn a_message_is_about_the_place_that_is_meant() {
    let (mut rig, _) = Rig::holding(&[0]);
    let (signal, c) = (|kind, at| [Request::Signal(Signal { kind, at })], rig.view.points[2].position);
    assert_eq!(
        rig.key(Action::Map).click("Point C").click("Assist capture").requests(),
        signal(SignalKind::Capture, c)
    );
    assert_eq!(rig.key(Action::SignalEnemy).requests(), signal(SignalKind::Enemy, c));
    rig.key(Action::Map).view.ships.truncate(2);
    let (enemy, a) = (rig.view.ships[0].position, rig.view.points[0].position);
    assert_eq!(rig.key(Action::SignalEnemy).requests(), signal(SignalKind::Enemy, enemy));
    let by_pad = rig.key(Action::Signals).gestures(&[Gesture::Go(Way::Right), Gesture::Confirm]);
    assert_eq!(by_pad.requests(), signal(SignalKind::Defend, a));
    assert!(!rig.room.is_open());
}

#[test]
fn a_click_on_the_map_chooses_a_spot_and_a_drag_pans() {
    let (mut rig, _) = Rig::holding(&[]);
    let before = rig.key(Action::Map).find("Point A").unwrap();
    rig.pointer = before + vec2(0.0, 150.0);
    rig.wait(2).gestures(&[Gesture::Press]).pointer.x += 40.0;
    rig.wait(1).gestures(&[Gesture::Release]);
    assert!(
        rig.find("Point A").unwrap().distance(before + vec2(40.0, 0.0)) < 0.1
            && !rig.easel.says("Open space")
    );
    let requests = rig.gestures(&[Gesture::Press, Gesture::Release]).click("Help needed").requests();
    assert!(
        matches!(requests[..], [Request::Signal(Signal { at, .. })] if at.metres()[0].abs() < 1.0 && at.metres()[2] > 200.0)
    );
}

#[test]
fn a_pilot_who_does_nothing_starts_at_the_open_point_nearest_the_fight() {
    let (mut rig, [a, ..]) = Rig::holding(&[0, 1, 2]);
    rig.view.points[2].state.contested = true;
    rig.view.own.respawn_at = Some(rig.view.points[2].id);
    rig.view.own.body.position = rig.view.points[1].position;
    assert_eq!(rig.die(0).wait(30).requests(), [Request::RespawnAt(Some(a))]);
    assert!(rig.find("Point B").is_some() && rig.find("Point C").is_none());
}

#[test]
fn a_choice_holds_the_ship_until_the_launch_and_stands_at_the_next_death() {
    let (mut rig, [_, b, _]) = Rig::holding(&[0, 1]);
    rig.die(0).requests();
    assert_eq!(rig.click("Point B").wait(100).requests(), [Request::Hold, Request::RespawnAt(Some(b))]);
    assert_eq!(rig.click("Launch").requests(), [Request::Launch]);
    (rig.view.own.wreck, rig.view.own.respawn_at) = (None, Some(b));
    assert_eq!(rig.wait(1).die(0).requests(), []);
}

#[test]
fn a_stray_nudge_holds_the_ship_only_for_a_moment() {
    let (mut rig, _) = Rig::holding(&[]);
    rig.pointer = rig.die(0).find("Launch").unwrap();
    assert_eq!(rig.wait(40).requests(), [Request::Hold, Request::Launch]);
}

#[test]
fn the_hangar_changes_the_outfit_within_the_teams_marks() {
    let (mut rig, _) = Rig::holding(&[]);
    rig.view.standings.held[0] = 2;
    rig.key(Action::Hangar)
        .click("Gunship")
        .click("Lance")
        .click("Boost −")
        .click("Damage +")
        .click("Damage +");
    let outfit = rig.desk.preferences.outfit;
    assert_eq!((outfit.class, outfit.weapon), (Class::Gunship, Weapon::Lance));
    assert_eq!(
        Upgrade::ALL.iter().map(|&it| outfit.spread.marks(2)[it]).collect::<Vec<_>>(),
        [2, 0, 2, 1, 0, 1, 0]
    );
    assert_eq!(rig.click("Default spread").desk.preferences.outfit.spread, Spread::default());
}

#[test]
fn a_waiting_outfit_is_asked_for_again_at_an_open_point() {
    let (mut rig, _) = Rig::holding(&[]);
    rig.desk.preferences.outfit.class = Class::Scout;
    rig.view.own.next_outfit = rig.desk.preferences.outfit;
    assert_eq!(rig.wait(30).requests(), []);
    rig.view.points[0].state.owner = Some(0.into());
    assert_eq!(rig.wait(20).requests(), [Request::Refit(rig.view.own.next_outfit)]);
}

#[test]
fn the_scores_are_fetched_for_a_mate_with_no_name() {
    let asks = [2, 900].map(|player| {
        let (mut rig, _) = Rig::holding(&[]);
        rig.view.party.mates[0].player.0 = player;
        rig.wait(1).orders.requests.contains(&Request::Scores)
    });
    assert_eq!(asks, [false, true]);
}

#[test]
fn the_shop_sells_only_what_can_be_had_and_says_why() {
    let (mut rig, _) = Rig::holding(&[]);
    rig.view.purse.credits = Ware::Afterburner.price() - 1;
    assert_eq!(
        rig.key(Action::Shop).click("Afterburner").click("Plating").requests(),
        [Request::Buy(Ware::Plating)]
    );
    assert!(rig.easel.says("1 more needed"));
    rig.view.purse.credits = 1000;
    assert!(rig.click("Defence platform").requests().is_empty() && rig.easel.says("Fly to one of"));
}

#[test]
fn a_party_is_joined_from_the_list_or_by_its_number() {
    let (mut rig, _) = Rig::holding(&[]);
    assert_eq!(
        rig.key(Action::Map).click("Party").click("Party 2").click("Join").requests(),
        [Request::JoinParty(1)]
    );
    rig.click("Party no.").gestures(&[Gesture::SelectAll, Gesture::Text("40".into())]);
    assert_eq!(rig.click("Join").click("+").click("Join").requests(), [39, 40].map(Request::JoinParty));
}

#[test]
fn the_end_is_shown_once_and_waits_for_the_pilot() {
    let (mut rig, _) = Rig::holding(&[]);
    assert!(rig.key(Action::Shop).end().wait(300).room.holds_match() && rig.easel.says("DEFEAT"));
    assert!(!rig.gestures(&[Gesture::Confirm]).wait(5).room.is_open() && !rig.orders.leave);
}
