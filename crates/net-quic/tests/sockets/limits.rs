//! The limits on links, handshakes and datagrams.

use beltfire_net::{CloseReason, Event};
use beltfire_net_quic::Failure;

use crate::probe::LINK;
use crate::rig::{Rig, config};

const HERE: &str = "127.0.0.1:0";
#[cfg(target_os = "linux")]
const THERE: &str = "127.0.0.2:0";

#[test]
fn a_full_host_says_so_until_a_link_closes() {
    let mut rig = Rig::new(|limits| limits.connections = 2);
    let [first, _] = [1, 2].map(|name| rig.join(name, HERE).unwrap());
    assert_eq!(rig.join(3, HERE), Err(Failure::Full));
    assert_eq!((rig.dropped().full, rig.net.node(rig.server).events.len()), (1, 2));
    rig.net.remove_host(first);
    rig.until(|rig| rig.net.links(rig.server).count() == 1);
    let third = rig.join(3, HERE).unwrap();
    rig.exchange(third);
}

#[test]
fn of_many_that_dial_at_once_only_those_who_fit_are_told_that_they_are_in() {
    let mut rig = Rig::new(|limits| limits.connections = 3);
    let hosts = Vec::from_iter((1..=8).map(|name| rig.dial(config(name, HERE), rig.address())));
    let outcomes = Vec::from_iter(hosts.into_iter().map(|host| rig.outcome(host).err()));
    assert_eq!(outcomes, [vec![None; 3], vec![Some(Failure::Full); 5]].concat());
}

#[test]
#[cfg(target_os = "linux")]
fn a_crowded_address_keeps_out_no_other() {
    let mut rig = Rig::new(|limits| (limits.per_address, limits.exempts_loopback) = (2, false));
    assert_eq!([1, 2, 3].map(|name| rig.join(name, HERE).err()), [None, None, Some(Failure::Crowded)]);
    assert!(rig.join(4, THERE).is_ok());
    assert_eq!(rig.dropped().crowded, 1);
}

#[test]
fn loopback_is_exempt_from_the_limit_on_an_address() {
    let mut rig = Rig::new(|limits| limits.per_address = 1);
    assert!((1..=20).all(|name| rig.join(name, HERE).is_ok()));
}

#[test]
fn a_key_takes_its_own_place_over_at_any_limit_and_the_old_end_is_told_why() {
    let mut rig =
        Rig::new(|limits| (limits.connections, limits.per_address, limits.exempts_loopback) = (1, 1, false));
    let [old, new] = [1, 1].map(|name| rig.join(name, HERE).unwrap());
    rig.exchange(new);
    rig.until(|rig| rig.net.node(old).open.is_empty());
    assert_eq!(
        rig.net.node(rig.server).events[1],
        Event::Closed { link: LINK, reason: CloseReason::Replaced }
    );
    assert_eq!([old, new].map(|host| rig.net.last_failure(host)), [Some(Failure::Elsewhere), None]);
}

#[test]
fn handshakes_that_are_never_finished_cost_their_address_nothing() {
    let mut rig =
        Rig::new(|limits| (limits.connections, limits.per_address, limits.exempts_loopback) = (1, 1, false));
    for name in 1..=8 {
        let host = rig.dial(config(name, HERE), rig.address());
        rig.net.crash(host);
    }
    rig.until(|rig| rig.net.counters(rig.server).handshakes == 8);
    assert!(rig.join(9, HERE).is_ok());
}

#[test]
#[cfg(target_os = "linux")]
fn one_address_cannot_use_up_the_handshakes() {
    // Four may come unproven, and two more from each address.
    let mut rig = Rig::new(|limits| (limits.handshakes_per_s, limits.exempts_loopback) = (16, false));
    let mut rush = Vec::from_iter((1..=16).map(|name| rig.dial(config(name, HERE), rig.address())));
    let other = rig.dial(config(99, THERE), rig.address());
    assert!(rig.outcome(other).is_ok());
    rush.retain(|&host| rig.outcome(host) == Err(Failure::Busy));
    assert!(!rush.is_empty() && rig.net.counters(rig.server).retries > 0);
    assert_eq!(rig.dropped().busy, rush.len() as u64);
}

#[test]
fn a_flood_over_one_link_is_cut_to_its_rate_and_costs_another_nothing() {
    let mut rig = Rig::new(|limits| limits.datagrams_per_s = 50);
    let [flooder, honest] = [1, 2].map(|name| rig.join(name, HERE).unwrap());
    for round in 0..20 {
        (0..40).for_each(|_| rig.send(flooder, LINK, u32::MAX, 100));
        rig.send(honest, LINK, round, 100);
        rig.until(|rig| rig.net.node(rig.server).numbers().contains(&round));
    }
    let seconds = rig.net.local_time(rig.server).as_micros() as f64 / 1e6;
    let passed = rig.net.node(rig.server).datagrams.len() - 20;
    assert!(passed as f64 <= 50.0 * (1.0 + seconds), "{passed} in {seconds} s");
    assert!(rig.dropped().flood > 0);
}

#[test]
fn a_host_that_accepts_nothing_begins_no_handshake() {
    let mut closed = config(0, HERE);
    closed.accepts = false;
    let mut rig = Rig::serving(closed);
    let host = rig.dial(config(1, HERE), rig.address());
    rig.until(|rig| rig.dropped().garbage > 0);
    assert_eq!((rig.net.counters(rig.server).handshakes, rig.net.node(host).open.len()), (0, 0));
}

#[test]
fn links_open_only_within_a_realm_and_queries_ignore_it() {
    for own in [0, 0xbe17] {
        let in_realm = |name, realm| {
            let mut config = crate::rig::config(name, "127.0.0.1:0");
            config.realm = realm;
            config
        };
        let mut rig = Rig::serving(in_realm(0, own));
        for (name, realm) in [(1, 0), (2, 0xbe17), (3, u64::MAX)] {
            let host = rig.dial(in_realm(name, realm), rig.address());
            assert_eq!(rig.outcome(host), if realm == own { Ok(host) } else { Err(Failure::OtherRealm) });
        }
        assert_eq!(rig.query(rig.address()).unwrap().key, rig.net.contact(rig.server).key);
    }
}
