//! Coming and going.

use beltfire_net::overlay::{OverlayConfig, Registry, Status};
use beltfire_net::{Contact, Key, Time};
use beltfire_net_sim::{Config, Transport};

use crate::swarm::{Swarm, at, check};

#[test]
fn a_founder_is_a_member_at_once_and_a_newcomer_soon() {
    check(|mut swarm| {
        let [founder, newcomer] = [swarm.add(), swarm.add()];
        assert_eq!(swarm.members(), [founder]);
        swarm.run(2.0);
        for host in [founder, newcomer] {
            assert_eq!(swarm.notes(host).statuses, [Status::Joined]);
        }
        assert_eq!(swarm.sim.node(newcomer).overlay.linked_peers(), [swarm.key(founder)]);
    });
}

#[test]
fn an_unreachable_bootstrap_contact_is_reported_and_tried_again() {
    check(|mut swarm| {
        let founder = swarm.add();
        swarm.sim.partition(&[founder]);
        let newcomer = swarm.add();
        swarm.run(25.0);
        assert_eq!(swarm.notes(newcomer).statuses, [Status::Unreachable]);
        swarm.sim.heal();
        swarm.run(8.0);
        assert_eq!(swarm.notes(newcomer).statuses, [Status::Unreachable, Status::Joined]);
    });
}

#[test]
fn peers_that_start_together_each_knowing_only_the_one_before_all_meet() {
    check(|mut swarm| {
        let mut bootstrap = None;
        for x in 0..24 {
            let host = swarm.add_with(bootstrap, None);
            swarm.place(host, at(x));
            bootstrap = Some(swarm.sim.contact(host));
        }
        swarm.run(10.0);
        assert_eq!(swarm.members().len(), 24);
        swarm.assert_all_see_each_other();
    });
}

#[test]
fn a_peer_that_leaves_is_missed_at_once_and_the_rest_go_on_without_their_founder() {
    check(|mut swarm| {
        let [founder, ..] = swarm.gather::<5>();
        swarm.leave(founder);
        swarm.run(0.5);
        assert_eq!(swarm.notes(founder).statuses, [Status::Joined, Status::Left]);
        swarm.assert_all_see_each_other();

        let sent = swarm.sim.counters(founder).up;
        swarm.gather::<1>();
        swarm.assert_all_see_each_other();
        assert_eq!((swarm.sim.counters(founder).up, swarm.sim.links(founder).count()), (sent, 0));
    });
}

#[test]
fn queued_messages_leave_without_a_flush() {
    check(|mut swarm| {
        let hosts = [swarm.add(), swarm.add(), swarm.add()];
        for host in hosts {
            swarm.sim.node_mut(host).next_round = Time::MAX;
            swarm.place(host, at(0));
        }
        swarm.run(5.0);
        swarm.place(hosts[0], at(1_000_000));
        swarm.run(2.0);
        assert_eq!(swarm.seen_by(hosts[1]), [hosts[2]]);
    });
}

#[test]
fn byte_counts_match_the_drivers() {
    check(|swarm| {
        let mut config = Config::new(1);
        config.transport = Transport::Udp;
        let mut swarm = Swarm::new(&swarm.name, config);
        for host in swarm.gather::<4>() {
            let (counters, bytes) = (swarm.sim.counters(host), swarm.sim.node(host).overlay.bytes());
            assert_eq!(bytes.sent + 28 * counters.datagrams_sent, counters.up.total());
            assert_eq!(bytes.received + 28 * counters.datagrams_received, counters.down.total());
        }
    });
}

#[test]
fn an_unknown_name_is_answered_with_the_known_ones() {
    let contact = Contact { key: Key::from_seed(1), address: ([240, 0, 0, 1], 1).into() };
    let error =
        Registry::default().create("mash", &OverlayConfig::simulated(contact, None, 1)).err().unwrap();
    assert!(error.to_string().contains("`mash`") && error.known.contains(&"mesh".to_owned()));
}
