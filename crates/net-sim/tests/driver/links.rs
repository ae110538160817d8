//! Opening, closing and losing links.

use beltfire_net::{CloseReason, Contact, Event, Key, Link, Time};
use beltfire_net_sim::{Access, Transport};

use crate::probe::{LINK, Pair, add, conditions, ms};

fn closed(at_ms: u64, reason: CloseReason) -> (Time, Event<'static>) {
    (Time::from_millis(at_ms), Event::Closed { link: LINK, reason })
}

#[test]
fn connecting_takes_one_round_trip() {
    for transport in [Transport::Quic, Transport::Udp] {
        let mut pair = Pair::new(transport);
        let (a, b) = (pair.sim.contact(pair.a), pair.sim.contact(pair.b));
        pair.dial(pair.a, b);
        pair.dial(pair.a, b);
        pair.sim.run_for(ms(500));
        pair.dial(pair.a, b);
        pair.sim.run_for(ms(500));
        let connected = |at, contact, incoming| {
            (Time::from_millis(at), Event::Connected { link: LINK, contact, incoming })
        };
        assert_eq!(pair.events(pair.b), [connected(50, a, true)]);
        assert_eq!(pair.events(pair.a), [connected(100, b, false)]);
        assert!(pair.sim.links(pair.a).eq([pair.b]));
    }
}

#[test]
fn a_lost_hello_or_welcome_is_retried() {
    for outage_from in [0, 40] {
        let mut pair = Pair::new(Transport::Quic);
        pair.sim.set_conditions(conditions(|c| c.loss = if outage_from == 0 { 1.0 } else { 0.0 }));
        pair.dial(pair.a, pair.sim.contact(pair.b));
        pair.sim.run_for(ms(outage_from));
        pair.sim.set_conditions(conditions(|c| c.loss = 1.0));
        pair.sim.run_until(Time::from_millis(500));
        pair.sim.set_conditions(conditions(|_| {}));
        pair.sim.run_for(ms(3_000));
        assert!(
            matches!(pair.events(pair.a), [(at, Event::Connected { .. })] if *at == Time::from_millis(1_100))
        );
        assert!(matches!(pair.events(pair.b), [(_, Event::Connected { .. })]));
    }
}

#[test]
fn simultaneous_open_gives_one_link() {
    for stagger in [0, 20, 49, 50] {
        let mut pair = Pair::new(Transport::Quic);
        pair.dial(pair.a, pair.sim.contact(pair.b));
        pair.sim.run_for(ms(stagger));
        pair.dial(pair.b, pair.sim.contact(pair.a));
        pair.sim.run_for(ms(2_000));
        pair.send(pair.a, 1, 4);
        pair.send(pair.b, 2, 4);
        pair.sim.run_for(ms(100));
        for (host, heard) in [(pair.a, 2), (pair.b, 1)] {
            assert!(matches!(pair.events(host), [(_, Event::Connected { .. })]));
            assert_eq!(pair.sim.node(host).numbers(), [heard]);
        }
    }
}

#[test]
fn dialling_nobody_fails_after_ten_seconds() {
    let mut pair = Pair::new(Transport::Quic);
    let impostor = Contact { key: Key::from_seed(7), ..pair.sim.contact(pair.b) };
    let mut contacts = [impostor, pair.sim.contact(pair.a)];
    contacts.sort();
    contacts.iter().for_each(|&contact| pair.dial(pair.a, contact));
    pair.sim.run_for(ms(30_000));
    assert_eq!(pair.events(pair.a), contacts.map(|contact| (Time::from_secs(10), Event::Failed { contact })));
    assert_eq!(pair.events(pair.b), []);
}

#[test]
fn closing_tells_both_ends_after_the_last_datagram() {
    let mut pair = Pair::connected(Transport::Quic);
    pair.send(pair.a, 1, 4);
    pair.sim.with_node(pair.a, |_, _, out| out.close(LINK));
    pair.send(pair.a, 2, 4);
    pair.sim.run_for(ms(20_000));
    assert_eq!(pair.events(pair.a), [closed(1_000, CloseReason::Local)]);
    assert_eq!(pair.events(pair.b), [closed(1_050, CloseReason::Remote)]);
    assert_eq!(pair.sim.node(pair.b).numbers(), [1]);
    assert_eq!(pair.sim.counters(pair.a).refused, 1);
}

#[test]
fn datagrams_of_an_old_link_never_reach_its_successor() {
    let mut pair = Pair::connected(Transport::Quic);
    pair.sim.with_node(pair.a, |_, _, out| out.close(LINK));
    pair.dial(pair.a, pair.sim.contact(pair.b));
    pair.sim.set_conditions(conditions(|c| c.extra_delay = ms(500)));
    pair.send(pair.b, 1, 4);
    pair.sim.set_conditions(conditions(|_| {}));
    pair.sim.run_for(ms(1_000));
    pair.send(pair.b, 2, 4);
    pair.sim.run_for(ms(1_000));
    assert_eq!(pair.sim.node(pair.a).numbers(), [2]);
}

#[test]
fn a_crashed_host_times_out() {
    let mut pair = Pair::connected(Transport::Udp);
    pair.send(pair.b, 1, 4);
    pair.sim.crash(pair.b);
    pair.send(pair.a, 2, 4);
    pair.sim.run_for(ms(30_000));
    assert_eq!(pair.events(pair.a), [closed(11_050, CloseReason::TimedOut)]);
    assert_eq!(pair.sim.node(pair.b).datagrams, []);
    assert_eq!(pair.sim.links(pair.b).count(), 0);
}

#[test]
fn the_same_key_rejoining_replaces_its_link() {
    let mut pair = Pair::connected(Transport::Quic);
    let key = pair.sim.contact(pair.a).key;
    pair.sim.crash(pair.a);
    let reborn = add(&mut pair.sim, |host| host.key = Some(key));
    pair.dial(reborn, pair.sim.contact(pair.b));
    pair.sim.run_for(ms(200));
    let connected =
        Event::Connected { link: Link::new(1), contact: pair.sim.contact(reborn), incoming: true };
    assert_eq!(
        pair.events(pair.b),
        [closed(1_050, CloseReason::Replaced), (Time::from_millis(1_050), connected)]
    );
    assert_eq!(pair.sim.host_of(&key), Some(reborn));
}

#[test]
fn a_partition_loses_packets_and_a_half_open_link_is_reset() {
    let mut pair = Pair::connected(Transport::Quic);
    pair.sim.partition(&[pair.a]);
    pair.send(pair.b, 1, 4);
    pair.sim.with_node(pair.a, |_, _, out| out.close(LINK));
    pair.sim.run_for(ms(1_000));
    assert_eq!((pair.sim.counters(pair.a).lost, pair.sim.counters(pair.b).lost), (1, 1));
    pair.sim.heal();
    pair.send(pair.b, 2, 4);
    pair.sim.run_for(ms(1_000));
    assert_eq!(pair.events(pair.b), [closed(2_100, CloseReason::Remote)]);
}

#[test]
fn budgets_follow_the_narrower_access_link() {
    let mut pair = Pair::connected(Transport::Udp);
    pair.sim.set_access(pair.a, Access::limited(1_000, 5_000));
    pair.sim.set_access(pair.b, Access::limited(9_000, 2_000));
    pair.sim.run_for(ms(1));
    let budget = |bytes_per_s| [(Time::from_secs(1), Event::Budget { link: LINK, bytes_per_s })];
    assert_eq!(pair.events(pair.a), budget(1_000));
    assert_eq!(pair.events(pair.b), budget(5_000));
}

#[test]
fn a_spoke_has_links_with_its_hub_alone() {
    let mut pair = Pair::new(Transport::Udp);
    let (hub, other) = (pair.a, pair.b);
    let spoke = crate::probe::add(&mut pair.sim, |host| host.hub = Some(hub));
    for (from, to) in [(other, spoke), (spoke, other), (spoke, hub)] {
        pair.dial(from, pair.sim.contact(to));
    }
    pair.sim.run_for(ms(11_000));
    assert_eq!(Vec::from_iter(pair.sim.links(other)), []);
    let events = Vec::from_iter(pair.events(spoke).iter().map(|&(_, event)| event));
    assert!(matches!(events[0], Event::Connected { contact, .. } if contact == pair.sim.contact(hub)));
    assert!(events.contains(&Event::Failed { contact: pair.sim.contact(other) }));
}
