//! Coming to a hosted server, talking there, and being sent away.

use std::time::Duration;

use beltfire_game::view::Event;
use beltfire_game::{Name, PlayerId, Request, Rules, Scope, Team, Words, ZoneId};
use beltfire_net::CloseReason;
use beltfire_sync::{Arena, Client, PROTOCOL, Refusal, Report, Standing};
use beltfire_world::belt::Belt;

use crate::table::{Setup, Table, on_every_network};

fn name(text: &str) -> Name {
    Name::new(text).unwrap()
}

fn words(text: &str) -> Words {
    Words::new(text).unwrap()
}

fn chat(table: &Table, index: usize) -> Vec<String> {
    table.view(index).chat.iter().map(|remark| remark.words.to_string()).collect()
}

fn team(table: &Table, index: usize) -> usize {
    table.view(index).own.team.index()
}

/// A lossy hosted server with these pilots in it, who came one after another.
fn hosted(pilots: &[fn(Client) -> Client]) -> Table {
    let mut table = Setup::on("server", 0).lossy().hosted().start();
    for (index, pilot) in pilots.iter().enumerate() {
        table.connect(None, pilot);
        table.until(10.0, |table| table.try_view(index).is_some());
    }
    table.run(1.0, |_| {});
    table
}

#[test]
fn nobody_is_seated_until_the_host_admits_them() {
    let mut table = hosted(&[]);
    table.admits = false;
    table.connect(None, |client| client.named(name("星の子")).with_password("sesame".into()));
    table.run(5.0, |_| {});
    let [Report::Knocked { contact, name, password, is_bot: false, .. }] = &table.reports.clone()[..] else {
        panic!("{:?}", table.reports)
    };
    assert_eq!((name.as_str(), password.as_deref()), ("星の子", Some("sesame")));
    assert_eq!(table.client(0).standing(), Standing::Connecting);

    assert!(table.host().admit(contact.key) && !table.host().admit(contact.key));
    table.until(2.0, |table| table.client(0).standing() == Standing::Seated);
    let ahead = table.view(0).now.seconds_since(table.host().tick());
    assert!((0.0..0.9).contains(&ahead), "the wait was taken for delay: {ahead}");
}

#[test]
fn a_dismissed_pilot_is_told_why_and_stays_away() {
    let mut table = hosted(&[|client| client, |client| client]);
    let (key, why) = (table.key(0), Refusal::Kicked(Some(words("be nice"))));
    assert!(table.host().dismiss(key, why.clone()));
    table.run(15.0, |_| {});
    assert_eq!(table.client(0).standing(), Standing::Refused(&why));
    assert_eq!(table.simulation.links(table.server.unwrap()).count(), 1);
    assert_eq!(table.reported(|report| matches!(report, Report::Left { .. })), 1);
    assert_eq!(table.reported(|report| matches!(report, Report::Knocked { .. })), 2);
}

#[test]
fn leaving_frees_the_seat_at_once() {
    let mut table = hosted(&[|client| client]);
    table.simulation.set_conditions(Default::default());
    table.client(0).leave();
    table.run(0.2, |_| {});
    assert_eq!((table.host().guests().count(), table.client(0).standing()), (0, Standing::Left));
    assert!(matches!(table.reports.last(), Some(Report::Left { reason: CloseReason::Remote, .. })));
}

#[test]
fn another_version_is_told_so_and_reported() {
    let mut table = hosted(&[]);
    // A hello of version 99, in a layout that this version has never seen.
    table.connect_raw(vec![vec![0, 99, 3, 0xff, 0xff, 0xff], vec![0xff; 9]]);
    table.run(5.0, |_| {});
    assert!(matches!(
        table.reports[..],
        [Report::Refused { version: 99, refusal: Refusal::Version(PROTOCOL), .. }]
    ));
    assert_eq!(table.raw(0).heard, [[0, 0, PROTOCOL as u8]], "these bytes are for ever");
    assert!(Refusal::Version(PROTOCOL + 1).to_string().ends_with("update Beltfire"));
}

#[test]
fn a_connection_that_never_says_hello_is_closed() {
    let mut table = hosted(&[]);
    table.connect_raw(Vec::new());
    let links = |table: &Table| table.simulation.links(table.server.unwrap()).count();
    table.until(5.0, |table| links(table) == 1);
    table.until(10.5, |table| links(table) == 0);
}

#[test]
fn pilots_get_the_team_they_ask_for_or_else_the_smallest_and_can_change() {
    let ember = |client: Client| client.on_team(Team::from(1));
    let mut table = hosted(&[ember, ember, |client| client, |client| client.on_team(Team::from(5))]);
    assert_eq!([0, 1, 2, 3].map(|index| team(&table, index)), [1, 1, 0, 0]);

    for (round, wanted) in [0, 1, 0, 1].into_iter().enumerate() {
        table.seat(0).request(Request::JoinTeam(Team::from(wanted)));
        table.run(2.0, |_| {});
        assert_eq!(team(&table, 0), [0, 1, 0, 0][round], "the fourth change in a row must wait");
    }
    assert_eq!(table.told(0, |event| matches!(event, Event::MoveRefused(_))), 1);
    assert_eq!(table.host().guests().count(), 4);
    assert_eq!(table.reported(|report| matches!(report, Report::Moved(_))), 3);
}

#[test]
fn the_hosts_bots_keep_nobody_out_and_people_share_a_squad() {
    let mut table = hosted(&[]);
    (0..10).for_each(|_| table.connect(None, |client| client.as_bot().on_team(Team::from(0))));
    table.run(8.0, |_| {});
    for index in 10..19 {
        table.connect(None, |client| client.on_team(Team::from(0)));
        table.until(10.0, |table| table.client(index).standing() != Standing::Connecting);
        if index == 10 {
            let key = table.key(0);
            table.host().dismiss(key, Refusal::Kicked(None));
        }
    }
    assert_eq!([10, 11].map(|index| table.view(index).own.player.0), [20, 22]);
    assert_eq!(table.client(17).standing(), Standing::Seated);
    assert_eq!(table.client(18).standing(), Standing::Refused(&Refusal::Full(ZoneId(0))));
}

#[test]
fn names_reach_those_nearby_and_a_copied_one_is_numbered() {
    let ada = |client: Client| client.named(name("Ada")).on_team(Team::from(0));
    let copy = |client: Client| client.named(name("ada\u{200b}")).on_team(Team::from(0));
    let mut table = hosted(&[ada, copy, |client| client.named(name("Far away"))]);
    let names = |table: &Table| table.view(0).names.values().map(Name::to_string).collect::<Vec<_>>();
    assert_eq!(names(&table), ["Ada", "ada\u{200b} (2)"]);

    let key = table.key(1);
    table.host().dismiss(key, Refusal::Kicked(None));
    table.connect(None, |client| client.named(name("Grace")).on_team(Team::from(0)));
    table.until(10.0, |table| names(table) == ["Ada", "Grace"]);
}

#[test]
fn chat_reaches_all_the_team_or_the_party_once() {
    on_every_network(9, |setup| {
        let mut table = Setup { capacity: 9, ..setup }.lossy().start();
        table.run(5.0, |_| {});
        for (scope, text) in [(Scope::All, "all"), (Scope::Team, "team"), (Scope::Party, "party")] {
            table.seat(2).request(Request::Say(scope, words(text)));
            table.run(2.0, |_| {});
        }
        assert_eq!(
            [1, 8, 0, 2].map(|index| chat(&table, index).join(" ")),
            ["all", "all team", "all team party", "all team party"]
        );
        let speaker = table.view(1).chat[0].speaker.clone().unwrap();
        assert_eq!((speaker.player, speaker.team), (PlayerId(2), Team::from(0)));
    });
}

#[test]
fn chat_is_limited_and_announcements_come_from_nobody() {
    let mut table = hosted(&[|client| client, |client| client]);
    (1..=7).for_each(|line| table.seat(0).request(Request::Say(Scope::All, words(&line.to_string()))));
    table.run(2.0, |_| {});
    table.host().announce(words("Restart at noon"));
    table.run(2.0, |_| {});
    assert_eq!(chat(&table, 1), ["1", "2", "3", "4", "5", "Restart at noon"]);
    assert_eq!(chat(&table, 0).iter().filter(|line| line.contains("too fast")).count(), 2);
    assert_eq!(table.view(1).chat[5].speaker, None);
    assert_eq!(table.reported(|report| matches!(report, Report::Said { .. })), 5);
}

#[test]
fn a_new_match_keeps_seats_chat_and_time_however_many_there_are() {
    let mut table = hosted(&[|client| client, |client| client, |client| client]);
    table.seat(0).request(Request::Say(Scope::All, words("gg")));
    let (mut rules, mut before) = (Rules::default(), table.view(2).now);
    rules.cruise_speed = 40.0;
    let arena = Arena::new(rules, Belt::new(9, 3));
    // More than an epoch and a life can count.
    for _ in 0..260 {
        table.host().restart(ZoneId(0), arena.clone());
        table.run(0.1, |table| assert!(std::mem::replace(&mut before, table.view(2).now) <= before));
    }
    table.run(3.0, |_| {});
    assert_eq!(table.view(2).standings.epoch, 260);
    assert_eq!(
        table.seat(2).arena().map(|arena| (arena.world.seed(), arena.rules.cruise_speed)),
        Some((9, 40.0))
    );
    assert_eq!((table.view(2).own.player, chat(&table, 2)), (PlayerId(2), vec!["gg".to_owned()]));
    assert!(table.view(2).ships[0].position.distance(table.view(0).own.body.position) < 0.03);
}

#[test]
fn a_match_with_more_teams_keeps_friends_together() {
    let ember = |client: Client| client.on_team(Team::from(1));
    let (mut table, mut rules) = (hosted(&[ember, ember]), Rules::default());
    rules.teams = 3;
    table.host().restart(ZoneId(0), Arena::new(rules, Belt::new(1, 1)));
    table.run(2.0, |_| {});
    assert_eq!([0, 1].map(|index| table.view(index).own.player.0), [1, 4]);
}

#[test]
fn a_dropped_pilot_comes_back_to_its_seat_and_what_it_said_meanwhile_is_sent() {
    let mut table = hosted(&[|client| client, |client| client]);
    table.simulation.freeze(table.server.unwrap(), Duration::from_secs(15));
    table.run(2.0, |_| {});
    table.seat(1).request(Request::Say(Scope::All, words("anyone?")));
    table.until(10.0, |table| table.client(1).standing() == Standing::Reconnecting);
    table.until(20.0, |table| chat(table, 1) == ["anyone?"]);
    assert_eq!((table.view(1).own.player, table.client(1).standing()), (PlayerId(1), Standing::Seated));
}

#[test]
fn a_tally_counts_kills_deaths_and_captures_across_seats() {
    let mut table = Setup::on("server", 2).hosted().start();
    table.gather(&[0, 1]);
    table.until(15.0, |table| {
        table.shoot(0, 1);
        table.view(1).own.wreck.is_some()
    });
    table.press(0, |_| {});
    table.run(9.0, |_| {});
    table.seat(0).request(Request::JoinTeam(Team::from(1)));
    table.until(2.0, |table| team(table, 0) == 1);
    let mut tallies: Vec<_> = table
        .host()
        .guests()
        .map(|guest| (guest.tally.kills, guest.tally.deaths, guest.tally.captures))
        .collect();
    tallies.sort_unstable();
    assert_eq!(tallies, [(0, 1, 0), (1, 0, 1)]);
}
