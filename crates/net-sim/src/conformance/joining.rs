//! Coming and going.

use crate::{Config, Transport};
use beltfire_net::Time;
use beltfire_net::overlay::Status;

use super::{Swarm, at};

pub(super) fn a_founder_is_a_member_at_once_and_a_newcomer_soon(mut swarm: Swarm) {
    let [founder, newcomer] = [swarm.add(), swarm.add()];
    assert_eq!(swarm.members(), [founder]);
    swarm.run(2.0);
    for host in [founder, newcomer] {
        assert_eq!(swarm.notes(host).statuses, [Status::Joined]);
    }
    assert_eq!(swarm.sim.node(newcomer).overlay.linked_peers(), [swarm.key(founder)]);
}

pub(super) fn an_unreachable_bootstrap_contact_is_reported_and_tried_again(mut swarm: Swarm) {
    let founder = swarm.add();
    swarm.sim.partition(&[founder]);
    let newcomer = swarm.add();
    swarm.run(25.0);
    assert_eq!(swarm.notes(newcomer).statuses, [Status::Unreachable]);
    swarm.sim.heal();
    swarm.run(8.0);
    assert_eq!(swarm.notes(newcomer).statuses, [Status::Unreachable, Status::Joined]);
}

pub(super) fn peers_that_start_together_each_knowing_only_the_one_before_all_meet(mut swarm: Swarm) {
    let mut bootstrap = None;
    for x in 0..24 {
        let host = swarm.add_with(bootstrap, None);
        swarm.place(host, at(x));
        bootstrap = Some(swarm.sim.contact(host));
    }
    swarm.run(10.0);
    assert_eq!(swarm.members().len(), 24);
    swarm.assert_all_see_each_other();
}

pub(super) fn a_peer_that_leaves_is_missed_at_once_and_the_rest_go_on_without_it(mut swarm: Swarm) {
    let [eldest, ..] = swarm.gather::<5>();
    swarm.leave(eldest);
    swarm.run(1.0);
    assert_eq!(swarm.notes(eldest).statuses, [Status::Joined, Status::Left]);
    swarm.assert_all_see_each_other();

    swarm.run(2.0);
    let sent = swarm.sim.node(eldest).overlay.bytes().sent;
    swarm.gather::<1>();
    swarm.assert_all_see_each_other();
    assert_eq!((swarm.sim.node(eldest).overlay.bytes().sent, swarm.sim.links(eldest).count()), (sent, 0));
}

pub(super) fn linked_peers_are_among_the_drivers_links(mut swarm: Swarm) {
    for host in swarm.gather::<8>() {
        let links: Vec<_> = swarm.sim.links(host).map(|other| swarm.key(other)).collect();
        let peers = swarm.sim.node(host).overlay.linked_peers();
        assert!(!peers.is_empty() && peers.iter().all(|peer| links.contains(peer)), "{peers:?} of {links:?}");
        assert!(swarm.hub().is_none_or(|hub| links == [swarm.key(hub)]), "a spoke links only to its hub");
    }
}

pub(super) fn queued_messages_leave_without_a_flush(mut swarm: Swarm) {
    let hosts = [swarm.add(), swarm.add(), swarm.add()];
    for host in hosts {
        swarm.sim.node_mut(host).next_round = Time::MAX;
        swarm.place(host, at(0));
    }
    swarm.run(5.0);
    swarm.place(hosts[0], at(1_000_000));
    swarm.run(3.0);
    assert_eq!(swarm.seen_by(hosts[1]), [hosts[2]]);
}

pub(super) fn byte_counts_match_the_drivers(swarm: Swarm) {
    let mut config = Config::new(1);
    config.transport = Transport::Udp;
    let mut swarm = Swarm::new(&swarm.design, config);
    for host in swarm.gather::<4>() {
        let (counters, bytes) = (swarm.sim.counters(host), swarm.sim.node(host).overlay.bytes());
        assert_eq!(bytes.sent + 28 * counters.datagrams_sent, counters.up.total());
        assert_eq!(bytes.received + 28 * counters.datagrams_received, counters.down.total());
    }
}
