//! Credits: what a pilot has been told is on the disk, and nothing is paid for that was not had.

use beltfire_game::view::Event;
use beltfire_game::{Denial, Purse, Request, View, Ware};
use beltfire_net::Key;
use beltfire_net_sim::HostId;
use beltfire_sync::{Detail, Seat};

use super::rig::{Disk, Rig};
use crate::Date;
use crate::store::{Changes, Profile};

pub(super) fn view(rig: &mut Rig, player: HostId) -> View {
    let (now, mut view) = (rig.net.local_time(player), View::default());
    assert!(rig.net.node_mut(player).client().view(now, Detail::All, &mut view));
    view
}

fn stored(rig: &Rig) -> u32 {
    rig.store.purse(Key::from_seed(1)).unwrap().credits
}

/// A pilot with 120 credits in its profile, who does nothing by itself, asks for nanites while the disk is so.
fn buying(disk: Disk) -> (Rig, HostId) {
    let (mut rig, mut changes, mut purse) =
        (Rig::new(&["bots=0", "save_every=1s"]), Changes::default(), Purse::default());
    purse.credits = 120;
    changes
        .credit(Key::from_seed(1), Profile { purse: Some(purse), ..Profile::seen("Ada", Date::default()) });
    rig.store.commit(&changes).unwrap();
    let ada = rig.join(1, "Ada", 0);
    rig.let_go(ada);
    rig.run(1);
    rig.disk = disk;
    (0..2).for_each(|_| rig.net.node_mut(ada).client().request(Request::Buy(Ware::Nanites)));
    rig.run(2);
    (rig, ada)
}

#[test]
fn a_purchase_is_confirmed_once_it_is_saved_and_is_there_at_the_next_visit() {
    let (mut rig, ada) = buying(Disk::Hangs);
    let waiting = view(&mut rig, ada);
    assert!(waiting.purse.credits == 120 && !waiting.own.perks.has(Ware::Nanites));
    rig.disk = Disk::Works;
    rig.run(10);
    assert_eq!((view(&mut rig, ada).purse.credits, stored(&rig)), (20, 20));

    rig.leave(ada);
    rig.run(30);
    let again = rig.join(1, "Ada", 0);
    rig.run(1);
    let View { purse, own, .. } = view(&mut rig, again);
    assert!(
        purse.credits == 20 && own.perks.has(Ware::Nanites) && (288..=291).contains(&purse.nanites_s),
        "{purse:?}"
    );
}

#[test]
fn a_purchase_that_cannot_be_saved_costs_nothing() {
    let (mut rig, ada) = buying(Disk::IsFull);
    assert!(
        view(&mut rig, ada).events.iter().any(|happening| happening.event == Event::Denied(Denial::Unsaved))
    );
    rig.disk = Disk::Works;
    for _ in 0..5 {
        rig.run(1);
        assert_eq!((view(&mut rig, ada).purse.credits, stored(&rig)), (120, 120));
    }
}

#[test]
fn a_pilot_who_leaves_before_a_purchase_is_confirmed_keeps_its_credits() {
    let (mut rig, ada) = buying(Disk::Hangs);
    rig.leave(ada);
    rig.run(1);
    let again = rig.join(1, "Ada", 0);
    rig.let_go(again);
    rig.run(1);
    rig.disk = Disk::Works;
    rig.run(2);
    assert_eq!((view(&mut rig, again).purse.credits, stored(&rig)), (120, 120));
}

#[test]
fn pay_is_shown_only_once_it_is_saved_and_none_is_lost_to_a_full_disk() {
    let mut rig = Rig::new(&["bots=0"]);
    let ada = rig.join(1, "Ada", 0);
    rig.run(1);
    rig.disk = Disk::IsFull;
    rig.run(35);
    assert!(rig.house().people().all(|ada| ada.tally.captures == 1));
    assert_eq!(view(&mut rig, ada).purse.credits, 0);
    rig.let_go(ada);
    rig.disk = Disk::Works;
    rig.run(3);
    assert_eq!((view(&mut rig, ada).purse.credits, stored(&rig)), (Purse::CAPTURE, Purse::CAPTURE));
}
