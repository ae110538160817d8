//! A duel server: its rooms and their bots, and that a rating which a pilot has been told is on the disk.

use beltfire_game::cavern::{Challenge, Hall, Rank};
use beltfire_game::{Request, Skill};
use beltfire_net::Key;
use beltfire_net_sim::HostId;
use beltfire_sync::{Seat, Whereabouts};

use super::purses::view;
use super::rig::{Disk, Rig};
use crate::admin::Order;

const CAVERN: &[&str] = &["mode=cavern"];
/// What Glicko-2 makes of a first duel between two at 1,500 with a deviation of 350.
const FIRST_CHANGE: i32 = 162;

fn ask(rig: &mut Rig, player: HostId, request: Request) {
    rig.net.node_mut(player).client().request(request);
}

fn hall(rig: &mut Rig, player: HostId) -> Hall {
    Hall::clone(&view(rig, player).hall.unwrap())
}

fn stored(rig: &Rig, key: u64) -> Rank {
    rig.store.rank(Key::from_seed(key)).unwrap()
}

/// A person in the lobby, who does nothing by itself.
fn arrive(rig: &mut Rig, key: u64, name: &str) -> HostId {
    let player = rig.join(key, name, 0);
    rig.let_go(player);
    rig.run(1);
    player
}

fn whereabouts(rig: &mut Rig, are_bots: bool) -> Vec<Option<Whereabouts>> {
    let guests = rig.house().server.guests().filter(|guest| guest.is_beyond_limit == are_bots);
    guests.map(|guest| guest.whereabouts).collect()
}

fn meet(rig: &mut Rig, pair: [HostId; 2]) {
    pair.iter().for_each(|&player| ask(rig, player, Request::Enter(Challenge::Rated)));
    for _ in 0..30 {
        rig.run(1);
        if pair.iter().all(|&player| view(rig, player).bout.is_some()) {
            return;
        }
    }
    panic!("they were not paired");
}

/// A duel that the second walks out of. Both end in the lobby.
fn walkover(rig: &mut Rig, [winner, loser]: [HostId; 2]) {
    meet(rig, [winner, loser]);
    for player in [loser, winner] {
        ask(rig, player, Request::Withdraw);
        rig.run(1);
    }
}

#[test]
fn a_duel_that_is_fought_out_changes_both_ratings_for_good() {
    let mut rig = Rig::new(&["mode=cavern", "cavern.kills=1", "cavern.size=9"]);
    let (bo, ada) = (arrive(&mut rig, 2, "Bo"), rig.join(1, "Ada", 0));
    ask(&mut rig, bo, Request::Enter(Challenge::Rated));
    for seconds in 0.. {
        assert!(seconds < 300, "Ada's bot did not shoot Bo down");
        rig.run(1);
        if hall(&mut rig, bo).rank.change.is_some() {
            break;
        }
    }
    let [won, lost] = [ada, bo].map(|player| hall(&mut rig, player).rank);
    assert_eq!(
        (won.rating, won.change, won.place, won.wins),
        (1_500 + FIRST_CHANGE, Some(FIRST_CHANGE), Some(1), 1)
    );
    assert_eq!((lost.rating, lost.place, lost.wins, lost.losses), (1_500 - FIRST_CHANGE, Some(2), 0, 1));

    let mut rig = rig.crash(CAVERN);
    let ada = arrive(&mut rig, 1, "Ada L.");
    let Hall { rank, ladder, .. } = hall(&mut rig, ada);
    assert_eq!((rank.rating, rank.change, rank.place), (won.rating, None, Some(1)));
    let ladder = Vec::from_iter(ladder.iter().map(|rung| (rung.name.as_str(), rung.rank.rating)));
    assert_eq!(ladder, [("Ada L.", won.rating), ("Bo", lost.rating)]);
}

#[test]
fn a_duel_that_runs_out_of_time_level_is_a_draw() {
    let mut rig = Rig::new(&["mode=cavern", "cavern.time_limit=1s"]);
    let pair = [arrive(&mut rig, 1, "Ada"), arrive(&mut rig, 2, "Bo")];
    meet(&mut rig, pair);
    rig.run(5);
    for rank in pair.map(|player| hall(&mut rig, player).rank) {
        assert_eq!((rank.rating, rank.place, rank.wins, rank.losses, rank.draws), (1_500, Some(1), 0, 0, 1));
    }
}

#[test]
fn results_wait_for_a_failing_disk_and_then_count_once_each() {
    let ranks = [Disk::Works, Disk::Hangs, Disk::IsFull].map(|disk| {
        let mut rig = Rig::new(CAVERN);
        let [ada, bo] = [arrive(&mut rig, 1, "Ada"), arrive(&mut rig, 2, "Bo")];
        rig.disk = disk;
        [[ada, bo], [ada, bo], [bo, ada]].into_iter().for_each(|pair| walkover(&mut rig, pair));
        assert_eq!(hall(&mut rig, ada).rank == Rank::default(), disk != Disk::Works);
        rig.disk = Disk::Works;
        rig.run(3);
        let ranks = [ada, bo].map(|player| hall(&mut rig, player).rank);
        assert_eq!(ranks.map(|rank| rank.rating), [1, 2].map(|key| stored(&rig, key).rating));
        ranks
    });
    assert_eq!(ranks[0].map(|rank| (rank.wins, rank.losses)), [(2, 1), (1, 2)]);
    assert_eq!([ranks[1], ranks[2]], [ranks[0]; 2]);
}

#[test]
fn a_pilot_who_quits_and_is_back_before_the_commit_learns_of_its_loss() {
    for disk in [Disk::Hangs, Disk::IsFull] {
        let mut rig = Rig::new(CAVERN);
        let [ada, bo] = [arrive(&mut rig, 1, "Ada"), arrive(&mut rig, 2, "Bo")];
        meet(&mut rig, [ada, bo]);
        rig.disk = disk;
        rig.leave(bo);
        rig.run(1);
        let again = arrive(&mut rig, 2, "Bo");
        rig.disk = Disk::Works;
        rig.run(3);
        let ranks = [ada, again].map(|player| hall(&mut rig, player).rank);
        let expected = [(1_500 + FIRST_CHANGE, 1), (1_500 - FIRST_CHANGE, 1)];
        assert_eq!(ranks.map(|rank| (rank.rating, rank.wins + rank.losses)), expected);
    }
}

#[test]
fn a_place_moves_when_others_pass_it() {
    let mut rig = Rig::new(CAVERN);
    let [ada, bo, cy, di] = [1, 2, 3, 4].map(|key| arrive(&mut rig, key, "Pilot"));
    walkover(&mut rig, [ada, bo]);
    assert_eq!([ada, bo, cy].map(|player| hall(&mut rig, player).rank.place), [Some(1), Some(2), None]);
    walkover(&mut rig, [cy, di]);
    assert_eq!([ada, bo, cy, di].map(|player| hall(&mut rig, player).rank.place), [1, 3, 1, 3].map(Some));
    assert_eq!(hall(&mut rig, bo).rank.change, Some(-FIRST_CHANGE));
}

#[test]
fn bots_come_to_those_who_ask_and_leave_with_them_unrated() {
    let mut rig = Rig::new(CAVERN);
    let [ada, bo, cy] = [1, 2, 3].map(|key| arrive(&mut rig, key, "Pilot"));
    assert_eq!(whereabouts(&mut rig, true), []);
    let steps = [
        (ada, Request::Enter(Challenge::Bot(Skill::Hard)), [1, 0]),
        (bo, Request::Enter(Challenge::FreeForAll), [1, 5]),
        (cy, Request::Enter(Challenge::FreeForAll), [1, 4]),
        (ada, Request::Withdraw, [0, 4]),
        (bo, Request::Withdraw, [0, 5]),
        (cy, Request::Withdraw, [0, 0]),
    ];
    for (player, request, expected) in steps {
        ask(&mut rig, player, request);
        rig.run(4);
        let bots = whereabouts(&mut rig, true);
        let count = |room| bots.iter().filter(|&&at| at == Some(room)).count();
        assert_eq!([Whereabouts::Practice, Whereabouts::FreeForAll].map(count), expected);
        assert_eq!(bots.len(), expected[0] + expected[1]);
    }
    assert_eq!((hall(&mut rig, ada).rank, rig.store.ladder(9).unwrap()), (Rank::default(), Vec::new()));
}

#[test]
fn a_change_of_mode_or_a_shutdown_voids_a_duel_and_keeps_the_ladder() {
    let mut rig = Rig::new(CAVERN);
    let [ada, bo, cy] = [1, 2, 3].map(|key| arrive(&mut rig, key, "Pilot"));
    walkover(&mut rig, [ada, bo]);
    ask(&mut rig, cy, Request::Enter(Challenge::FreeForAll));
    meet(&mut rig, [ada, bo]);
    for (mode, at, bots) in [("mode=belt", None, 21), ("mode=cavern", Some(Whereabouts::Lobby), 0)] {
        assert!(rig.order(Order::Match(vec![mode.to_owned()])).try_recv().unwrap().is_ok());
        rig.run(1);
        assert_eq!((whereabouts(&mut rig, false), whereabouts(&mut rig, true).len()), (vec![at; 3], bots));
    }
    let Hall { rank, ladder, .. } = hall(&mut rig, ada);
    assert_eq!((rank.wins, rank.losses, ladder.len()), (1, 0, 2));

    meet(&mut rig, [ada, bo]);
    rig.close();
    rig.run(2);
    assert_eq!([1, 2].map(|key| stored(&rig, key)).map(|rank| rank.wins + rank.losses + rank.draws), [1, 1]);
}
