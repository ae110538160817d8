//! A server with planets: what its players are told is on the disk, and its belt and caverns have bots when needed.

use beltfire_game::cavern::Challenge;
use beltfire_game::planets::{Destination, Tuning};
use beltfire_game::{Request, Skill};
use beltfire_net::Key;
use beltfire_net_sim::HostId;
use beltfire_sync::Seat;
use beltfire_world::planet::PlanetId;

use super::purses::view;
use super::rig::{Disk, Rig};
use crate::Colonist;
use crate::admin::{Audit, Books, Order};

const PLANETS: &[&str] = &["mode=planets", "bots=6"];

fn colony() -> (Rig, Vec<HostId>) {
    let mut rig = Rig::new(PLANETS);
    let players = (1..=4).map(|key| rig.join(key, "Ada", 0)).collect();
    (rig, players)
}

fn told(rig: &mut Rig, players: &[HostId]) -> Vec<Colonist> {
    let colonist = |&player| Colonist::of(rig.net.contact(player).key, &view(rig, player), 0).unwrap();
    players.iter().map(colonist).collect()
}

#[track_caller]
fn check(rig: &Rig, told: &[Colonist]) -> Audit {
    let audit = Books::read(&rig.store).unwrap().audit(told);
    assert!(audit.faults.is_empty() && audit.credits_in_purses == audit.credits_in_books, "{audit:#?}");
    audit
}

fn bots_in(rig: &mut Rig, place: impl Fn(u16) -> bool) -> usize {
    rig.house().server.guests().filter(|guest| guest.is_beyond_limit && place(guest.zone.0)).count()
}

#[test]
fn the_store_is_whole_and_has_all_that_was_told_however_the_disk_fares() {
    let (mut rig, players) = colony();
    rig.run(2);
    let (early, mut compared) = (Books::read(&rig.store).unwrap(), 0);
    for second in 0..90 {
        rig.disk = [Disk::Works, Disk::Hangs, Disk::Works, Disk::IsFull, Disk::Works][second / 3 % 5];
        rig.run(1);
        let told = told(&mut rig, &players);
        compared += check(&rig, &told).bots_up_to_date;
    }
    assert!(compared > 100, "{compared}");
    let told = told(&mut rig, &players);
    assert_eq!(early.audit(&told).faults.len(), 4, "a store that has gone back is found out");

    let before = check(&rig, &told);
    assert!(before.credits_in_books > 0 && before.citizens == 4, "{before:?}");
    let mut rig = rig.crash(PLANETS);
    let again: Vec<_> = (1..=4).map(|key| rig.join(key, "Ada", 0)).collect();
    again.iter().for_each(|&player| rig.let_go(player));
    rig.run(2);
    let purses: u32 = again.iter().map(|&player| view(&mut rig, player).purse.credits).sum();
    assert_eq!((check(&rig, &told).citizens, i64::from(purses)), (4, check(&rig, &[]).credits_in_books));
}

#[test]
fn all_that_failed_to_be_saved_goes_with_the_next_batch() {
    let (mut rig, players) = colony();
    rig.run(20);
    rig.disk = Disk::IsFull;
    rig.run(5);
    players.iter().for_each(|&player| rig.leave(player));
    rig.run(5);
    rig.disk = Disk::Works;
    rig.run(3);
    let (stored, live) =
        (rig.store.realm(Tuning::default()).unwrap().unwrap(), rig.house().server.realm().unwrap());
    assert_eq!(stored.audit(), live.audit());
    for key in (1..=4).map(|key| *Key::from_seed(key).as_bytes()) {
        let citizen = live.find(key).unwrap();
        assert_eq!(stored.whereabouts(citizen), live.whereabouts(citizen));
    }
    check(&rig, &[]);
}

#[test]
fn the_belt_has_bots_only_while_someone_is_in_it_and_none_is_a_citizen() {
    let (mut rig, belt) = (Rig::new(PLANETS), Destination::Belt.zone());
    let ada = rig.join(1, "Ada", 0);
    rig.let_go(ada);
    rig.run(2);
    assert_eq!(view(&mut rig, ada).zone, Destination::Planet(PlanetId::CAPITAL).zone());
    assert_eq!(bots_in(&mut rig, |_| true), 0);

    rig.net.node_mut(ada).client().request(Request::Travel(Destination::Belt));
    rig.run(2);
    assert_eq!((view(&mut rig, ada).zone, bots_in(&mut rig, |zone| zone == belt.0)), (belt, 5));
    rig.leave(ada);
    rig.run(2);
    assert_eq!((bots_in(&mut rig, |_| true), check(&rig, &[]).citizens), (0, 1));
}

#[test]
fn a_bot_can_be_duelled_and_a_new_match_leaves_the_planets_alone() {
    let mut rig = Rig::new(PLANETS);
    let (ada, bo) = (rig.join(1, "Ada", 0), rig.join_in(Destination::Caverns.zone(), 2, "Bo", 0));
    [ada, bo].into_iter().for_each(|player| rig.let_go(player));
    rig.run(2);
    rig.net.node_mut(bo).client().request(Request::Enter(Challenge::Bot(Skill::Easy)));
    rig.run(2);
    assert_eq!(bots_in(&mut rig, |zone| zone > Destination::Caverns.zone().0), 1);

    let mut order = |key: &str| rig.order(Order::Match(vec![key.to_owned()])).recv().unwrap();
    for (key, cause) in
        [("mode=belt", "restart it"), ("planets.bounty=2", "restart it"), ("seed=2", "keeps its seed")]
    {
        assert!(order(key).unwrap_err().to_string().contains(cause), "{key}");
    }
    order("teams=3").unwrap();
    rig.run(2);
    assert_eq!([ada, bo].map(|player| view(&mut rig, player).zone.0), [0, Destination::Caverns.zone().0]);
    let belt = &rig.house().server.arena(Destination::Belt.zone()).unwrap().rules;
    assert!(belt.teams == 3 && belt.gates);
    assert!(Rig::new(&[]).order(Order::Match(vec!["mode=planets".to_owned()])).recv().unwrap().is_err());
}
