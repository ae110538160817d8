//! The server's policy and bots, in virtual time.

mod duels;
mod purses;
mod recording;
mod rig;
mod universe;

use std::time::Duration;

use beltfire_game::{TICK_RATE, Words};
use beltfire_net::Key;
use beltfire_sync::Seat;
use rig::{Disk, Rig};

use crate::admin::{Answer, Denial, Order};

fn bots(rig: &mut Rig) -> Vec<usize> {
    let house = rig.house();
    let count =
        |team| house.server.guests().filter(|guest| guest.is_beyond_limit && guest.team == team).count();
    house.rules().all_teams().map(count).collect()
}

fn ban(who: &str, seconds: Option<u64>, with_address: bool) -> Order {
    Order::Ban { who: who.to_owned(), reason: Words::new("rude").ok(), seconds, with_address }
}

#[test]
fn bots_make_way_level_the_teams_and_come_back() {
    let mut rig = Rig::new(&["bots=6", "max_players=5"]);
    rig.run(1);
    assert_eq!(bots(&mut rig), [3, 3]);
    assert!(rig.house().server.guests().all(|bot| bot.is_bot && bot.name.as_str().starts_with("[bot] ")));

    let mut people = Vec::new();
    for expected in [[2, 3], [1, 3], [0, 3], [0, 4], [0, 5]] {
        people.push(rig.join(people.len() as u64, "Ada", 0));
        rig.run(1);
        assert_eq!(bots(&mut rig), expected);
    }
    assert!(people.iter().all(|&person| rig.standing(person) == "seated"));
    let sixth = rig.join(9, "Bo", 1);
    rig.run(1);
    assert_eq!(rig.standing(sixth), "the server is full");

    people.into_iter().for_each(|person| rig.leave(person));
    rig.run(1);
    assert_eq!(bots(&mut rig), [3, 3]);
}

#[test]
fn a_new_match_keeps_its_people_and_refits_its_bots() {
    let mut rig = Rig::new(&["bots=0"]);
    let ada = rig.join(1, "Ada", 0);
    rig.run(1);
    assert_eq!(bots(&mut rig), [0, 0]);
    for (changes, expected) in [("bots=9 teams=3", &[2, 3, 3][..]), ("teams=2 bots=4 seed=7", &[1, 2])] {
        let reply = rig.order(Order::Match(changes.split(' ').map(String::from).collect()));
        rig.run(1);
        assert!(reply.try_recv().unwrap().is_ok());
        assert_eq!((bots(&mut rig), rig.standing(ada)), (expected.to_vec(), "seated".to_owned()));
    }
    for refused in ["max_players=1", "send_rate=5", "teams=9"] {
        let reply = rig.order(Order::Match(vec!["seed=8".to_owned(), refused.to_owned()]));
        assert!(matches!(reply.try_recv().unwrap(), Err(Denial::Input(_))));
    }
    assert_eq!(rig.house().seed(), 7);
}

#[test]
fn the_next_match_has_a_belt_for_the_crowd() {
    let mut rig = Rig::new(&["bots=0", "match_length=2s"]);
    let first = (0..20).map(|key| rig.join(key, "Ada", 0)).collect::<Vec<_>>()[0];
    // The result is on the screen for 8 s first.
    let points = [9, 2].map(|seconds| {
        rig.run(seconds);
        rig.net.node_mut(first).client().arena().unwrap().world.upgrade_points()
    });
    assert_eq!(points, [3, 5]);
}

#[test]
fn bots_fight_and_a_profile_gets_all_that_its_pilot_did_once() {
    let mut rig = Rig::new(&["bots=16", "bot_skill=hard", "save_every=7s"]);
    let ada = rig.join(1, "Ada", 0);
    let mut seconds = 0;
    while rig.house().people().all(|ada| ada.tally.deaths == 0) {
        assert!(seconds < 600, "no bot shot Ada down");
        rig.run(1);
        seconds += 1;
    }
    assert!(rig.house().server.guests().any(|bot| bot.tally.kills > 0));
    let played =
        |rig: &Rig| rig.store.profiles("ada", 9).unwrap().remove(0).1.played.as_secs_f64().round() as i64;
    assert!((seconds - 8..=seconds).contains(&played(&rig)));

    rig.order(Order::Match(Vec::new()));
    rig.run(2);
    rig.leave(ada);
    rig.run(1);
    let profiles = rig.store.profiles("", 9).unwrap();
    assert_eq!((profiles.len(), profiles[0].0, profiles[0].1.deaths), (1, Key::from_seed(1), 1));
    assert_eq!(played(&rig), seconds + 2);
}

#[test]
fn nothing_is_confirmed_while_the_disk_hangs_and_the_match_goes_on() {
    let mut rig = Rig::new(&["bots=2"]);
    let (ada, rude) = (rig.join(1, "Ada", 0), rig.join(2, "Rude", 1));
    rig.run(1);
    rig.disk = Disk::Hangs;
    let (tick, late, reply) =
        (rig.house().server.tick(), rig.join(3, "Late", 0), rig.order(ban("rude", None, false)));
    rig.run(5);
    assert!(rig.house().server.tick() - tick >= 5 * TICK_RATE - 1 && reply.try_recv().is_err());
    let standings = [ada, rude, late].map(|player| rig.standing(player));
    assert_eq!(standings, ["seated", "you are banned from this server: rude", "connecting"]);

    rig.disk = Disk::Works;
    rig.run(1);
    assert!(matches!(reply.try_recv().unwrap(), Ok(Answer::Done(done)) if done.starts_with("Banned `Rude`")));
    assert_eq!((rig.standing(late), rig.store.bans().unwrap().len()), ("seated".to_owned(), 1));
}

#[test]
fn on_a_full_disk_play_goes_on_and_everything_is_saved_later() {
    let mut rig = Rig::new(&["bots=0", "save_every=1s"]);
    rig.disk = Disk::IsFull;
    let (ada, reply) = (rig.join(1, "Ada", 0), rig.order(ban("192.0.2.1", None, false)));
    rig.run(10);
    assert!(matches!(reply.try_recv().unwrap(), Err(Denial::Unsaved(_))));
    assert_eq!(
        (rig.standing(ada), rig.warden.ledger.trouble()),
        ("seated".to_owned(), Some("store: cannot save: full"))
    );
    rig.leave(ada);
    rig.run(1);

    rig.disk = Disk::Works;
    rig.run(3);
    let played = rig.store.profiles("Ada", 9).unwrap()[0].1.played;
    assert!(played.abs_diff(Duration::from_secs(10)) < Duration::from_millis(300), "{played:?}");
    assert_eq!((rig.store.bans().unwrap().len(), rig.warden.ledger.trouble()), (1, None));
}

#[test]
fn a_ban_follows_the_key_and_not_the_name_until_it_ends() {
    let mut rig = Rig::new(&["bots=0"]);
    let rude = rig.join(1, "Rude", 0);
    rig.run(1);
    rig.leave(rude);
    rig.run(1);
    rig.order(ban("Rude", Some(10), false));
    let (renamed, namesake) = (rig.join(1, "admin", 0), rig.join(2, "Rude", 0));
    rig.run(9);
    assert_eq!(rig.standing(renamed), "you are banned from this server for another 9 seconds: rude");
    assert_eq!(rig.standing(namesake), "seated");
    rig.run(1);
    let again = rig.join(1, "Rude", 0);
    rig.run(1);
    assert_eq!(rig.standing(again), "seated");
}

#[test]
fn an_address_is_banned_and_unbanned_with_its_player() {
    let mut rig = Rig::new(&["bots=0"]);
    let rude = rig.join(1, "Rude", 0);
    rig.run(1);
    let neighbour = beltfire_net::Contact { key: Key::from_seed(2), ..rig.net.contact(rude) };
    for (order, is_banned, rows) in
        [(ban("#0", None, true), true, 2), (Order::Unban { who: "rude".into() }, false, 0)]
    {
        rig.order(order);
        rig.run(1);
        assert_eq!(rig.warden.bans.against(neighbour, rig.warden.date).is_some(), is_banned);
        assert_eq!(rig.store.bans().unwrap().len(), rows);
    }
    let absent = rig.order(ban("Rude", None, true)).try_recv().unwrap().unwrap_err();
    assert!(absent.to_string().contains("is not playing"), "{absent}");
}

#[test]
fn people_who_join_full_squads_of_bots_share_a_party_with_some() {
    let mut rig = Rig::new(&["bots=16"]);
    rig.run(1);
    let people = [1, 2].map(|key| rig.join(key, "Ada", 0));
    rig.run(6);
    let [first, second] = people.map(|person| purses::view(&mut rig, person));
    assert!(
        first.party.mates.len() > 1 && first.party.mates.iter().any(|mate| mate.player == second.own.player)
    );
}
