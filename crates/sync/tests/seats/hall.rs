//! A duel server's lobby, queue and rooms.

use beltfire_game::cavern::{Challenge, Rank, Rung, Stakes, Tuning, Vote};
use beltfire_game::{Class, Name, Outfit, PlayerId, Request, Scope, Skill, Weapon, Words, ZoneId};
use beltfire_net::Key;
use beltfire_sync::{Arena, Client, Refusal, Report, Standing, Venues};
use beltfire_world::belt::Belt;
use beltfire_world::cavern::Cavern;

use crate::table::{Setup, Table};

/// So many people in the lobby of a server for eight, whose duels go to one kill.
fn hall(people: usize) -> Table {
    let mut table = Setup::on("server", 0).hosted().in_cavern(1).start();
    let venues =
        Venues::new(table.arena.clone(), Arena::new(Tuning::default().rules(16), Cavern::new(1, 21)), 6);
    assert!(table.host().open_hall(ZoneId(0), venues));
    (0..people).for_each(|index| table.connect(None, |client| client.named(name(index))));
    table.run(1.0, |_| {});
    table
}

/// The first two are in a rated duel, past its countdown.
fn duel(people: usize) -> Table {
    let mut table = hall(people);
    (0..2).for_each(|index| table.seat(index).request(Request::Enter(Challenge::Rated)));
    table.run(5.0, |_| {});
    table
}

fn name(index: usize) -> Name {
    Name::call_sign(PlayerId(index as u32))
}

impl Table {
    /// `None` in the lobby.
    fn stakes(&self, index: usize) -> Option<Stakes> {
        self.view(index).bout.map(|bout| bout.stakes)
    }

    /// Each rated result: the winner, the loser, and whether that was a forfeit.
    fn results(&self) -> Vec<(Key, Key, bool)> {
        let result = |report: &Report| match report {
            Report::Duelled { pilots, is_forfeit, .. } => Some((pilots[0].0, pilots[1].0, *is_forfeit)),
            _ => None,
        };
        self.reports.iter().filter_map(result).collect()
    }

    fn rate(&mut self, index: usize, rating: i32) -> Rank {
        let (key, mut rank) = (self.key(index), Rank::default());
        rank.rating = rating;
        self.host().set_rank(key, rank);
        rank
    }
}

#[test]
fn a_lobby_has_chat_and_the_ladder_but_no_other_ships() {
    let mut table = hall(3);
    let rungs = vec![Rung { name: name(1), rank: table.rate(1, 1_700) }];
    table.host().post_ladder(rungs.clone());
    table.seat(0).request(Request::Say(Scope::Team, Words::new("Anyone?").unwrap()));
    table.press(0, |command| command.fire = true);
    table.run(3.0, |_| {});
    table.ask(1, Request::Refit(Outfit::new(Class::Scout, Weapon::Pulse)));
    assert_eq!(table.view(1).own.health, 20.0, "a ship can be tried at once");
    let view = table.view(1);
    assert_eq!(
        (view.chat[0].speaker.as_ref().map(|it| &it.name), view.ships.len(), view.bolts.len()),
        (Some(&name(0)), 0, 0)
    );
    let hall = view.hall.unwrap();
    assert_eq!((hall.rank.rating, hall.online, &*hall.ladder), (1_700, 3, &rungs));
}

#[test]
fn the_queue_pairs_near_ratings_first_widens_and_then_offers_a_bot() {
    let mut table = hall(5);
    for (index, rating) in [1_500, 1_800, 1_540, 2_050, 4_000].into_iter().enumerate() {
        table.rate(index, rating);
        table.seat(index).request(Request::Enter(Challenge::Rated));
    }
    let zones = |table: &Table| [0, 1, 2, 3, 4].map(|index| table.view(index).zone.0);
    table.run(5.0, |_| {});
    assert_eq!(zones(&table), [2, 0, 2, 0, 0]);
    table.run(3.0, |_| {});
    assert_eq!(zones(&table), [2, 3, 2, 3, 0]);
    assert_eq!(table.view(0).name_of(table.view(2).own.player), Some(&name(2)), "even before they have met");

    let search = |table: &Table| table.view(4).hall.unwrap().search;
    assert_eq!((search(&table).unwrap().offer, table.view(4).hall.unwrap().duelling), (None, 4));
    table.run(13.0, |_| {});
    assert_eq!(search(&table).map(|it| (it.reach, it.offer)), Some((600, Some(Skill::Hard))));
    table.ask(4, Request::Withdraw);
    assert_eq!(search(&table), None);
}

#[test]
fn a_duel_is_reported_once_and_played_again_only_if_both_ask() {
    let mut table = duel(2);
    table.hunt(1, 0);
    assert_eq!(table.results(), [(table.key(1), table.key(0), false)]);
    (0..2).for_each(|index| table.seat(index).request(Request::Vote(Vote::Rematch)));
    table.run(8.0, |_| {});
    assert_eq!((table.view(0).bout.unwrap().number, table.cavern(0).seed()), (1, 1));

    table.hunt(0, 1);
    table.ask(0, Request::Vote(Vote::Rematch));
    table.ask(1, Request::Withdraw);
    table.run(3.0, |_| {});
    assert_eq!([table.stakes(0), table.stakes(1)], [None; 2]);
    assert_eq!(table.results()[1..], [(table.key(0), table.key(1), false)]);
}

#[test]
fn every_way_of_quitting_forfeits() {
    let ways: [fn(&mut Table); 5] = [
        |table| table.seat(0).request(Request::Withdraw),
        |table| table.seat(0).request(Request::MoveTo(ZoneId(1))),
        |table| table.seat(0).leave(),
        |table| table.simulation.crash(table.hosts[0]),
        |table| {
            let key = table.key(0);
            table.host().dismiss(key, Refusal::Kicked(None));
        },
    ];
    for quit in ways {
        let mut table = duel(2);
        quit(&mut table);
        table.until(40.0, |table| table.view(1).bout.unwrap().verdict.is_some());
        let (view, bout) = (table.view(1), table.view(1).bout.unwrap());
        assert!(bout.verdict.is_some_and(|it| it.is_forfeit && it.winner == Some(view.own.player)));
        table.run(31.0, |_| {});
        assert_eq!((table.results(), table.stakes(1)), (vec![(table.key(1), table.key(0), true)], None));
    }
}

#[test]
fn a_pilot_whose_link_broke_comes_back_to_its_duel_and_a_stranger_cannot() {
    let mut table = duel(3);
    let (room, player) = (table.view(0).zone, table.view(0).own.player);
    table.simulation.crash(table.hosts[0]);
    table.run(2.0, |_| {});
    table.connect(Some(0), |client| client);
    table.ask(2, Request::MoveTo(room));
    table.connect_to(room, |client| client);
    table.run(30.0, |_| {});
    assert_eq!((table.view(3).zone, table.view(3).own.player, table.results()), (room, player, vec![]));
    assert_eq!([table.stakes(2), table.stakes(4)], [None; 2]);
}

#[test]
fn a_duel_that_the_server_cuts_short_counts_for_nothing() {
    let ways: [fn(&mut Table); 3] = [
        |table| {
            [0, 1]
                .map(|index| table.key(index))
                .into_iter()
                .for_each(|key| _ = table.host().dismiss(key, Refusal::Closing))
        },
        |table| assert!(table.host().restart(ZoneId(0), Arena::new(Default::default(), Belt::new(1, 1)))),
        |table| (0..2).for_each(|index| table.simulation.crash(table.hosts[index])),
    ];
    for cut in ways {
        let mut table = duel(2);
        cut(&mut table);
        table.run(80.0, |_| {});
        assert_eq!(table.results(), []);
    }
}

#[test]
fn a_bot_is_found_for_a_practice_which_is_unrated_and_whose_room_is_used_again() {
    let mut table = hall(1);
    for round in 1..3 {
        table.ask(0, Request::Enter(Challenge::Bot(Skill::Hard)));
        let vacancies = Vec::from_iter(table.host().vacancies().map(|it| (it.zone, it.bots, it.skill)));
        assert_eq!(vacancies, [(ZoneId(2), 1, Some(Skill::Hard))]);
        table.connect_to(ZoneId(2), Client::as_bot);
        table.run(4.0, |_| {});
        table.hunt(0, round);
        assert!(table.stakes(0) == Some(Stakes::Practice) && table.view(0).bout.unwrap().verdict.is_some());
        table.ask(0, Request::Withdraw);
        assert_eq!((table.host().vacancies().count(), table.results()), (0, vec![]));
        table.seat(round).leave();
        table.run(1.0, |_| {});
    }
}

#[test]
fn people_share_a_free_for_all_and_the_limit_is_over_all_rooms() {
    let mut table = hall(8);
    (0..4).for_each(|index| table.seat(index).request(Request::Enter(Challenge::FreeForAll)));
    table.run(1.0, |_| {});
    table.connect(None, |client| client);
    table.run(1.0, |_| {});
    assert_eq!((table.view(3).bout.unwrap().entrants.len(), table.cavern(3).side()), (4, 21));
    assert_eq!(Vec::from_iter(table.host().vacancies().map(|it| it.bots)), [2]);
    assert!(matches!(table.client(8).standing(), Standing::Refused(Refusal::Full(_))));
}

#[test]
fn leaving_the_queue_just_too_late_forfeits_nothing() {
    let mut duels = 0;
    for frames in 0..24 {
        let mut table = hall(2);
        (0..2).for_each(|index| table.seat(index).request(Request::Enter(Challenge::Rated)));
        table.run((frames as f32 + 0.5) / 60.0, |_| {});
        if table.stakes(0).is_none() {
            table.ask(0, Request::Withdraw);
            assert_eq!(table.results(), []);
            duels += u32::from(table.stakes(0).is_some());
        }
    }
    assert!(duels > 0);
}

#[test]
fn connecting_again_does_not_heal() {
    let mut table = duel(2);
    table.hunt_until(1, 0, |prey| prey.health < 30.0);
    table.run(4.0, |_| {});
    table.simulation.crash(table.hosts[0]);
    table.connect(Some(0), |client| client);
    table.run(1.0, |_| {});
    assert_eq!((table.view(2).own.health, table.stakes(2)), (20.0, Some(Stakes::Rated)));
}

#[test]
fn after_an_outage_the_second_to_come_back_has_its_whole_grace() {
    let mut table = duel(2);
    (0..2).for_each(|index| table.simulation.crash(table.hosts[index]));
    table.run(55.0, |_| {});
    table.connect(Some(0), |client| client);
    table.run(18.0, |_| {});
    table.connect(Some(1), |client| client);
    table.run(25.0, |_| {});
    assert_eq!(([table.stakes(2), table.stakes(3)], table.results()), ([Some(Stakes::Rated); 2], vec![]));
}

#[test]
fn a_duellist_who_comes_back_to_a_belt_is_seated_in_it() {
    let mut table = duel(2);
    let room = table.view(0).zone;
    table.node(0).is_mute = true;
    table.run(12.0, |_| {});
    assert!(table.host().restart(ZoneId(0), Arena::new(Default::default(), Belt::new(1, 1))));
    table.node(0).is_mute = false;
    table.connect_to(room, |client| client);
    table.run(15.0, |_| {});
    assert_eq!([0, 1, 2].map(|index| table.view(index).zone), [ZoneId(0); 3]);
}
