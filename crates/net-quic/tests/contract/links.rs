//! Opening, closing and losing links.

use std::time::Duration;

use beltfire_net::{CloseReason, Contact, Event, IDLE_TIMEOUT, Key, Link};

use crate::driver::Driver;
use crate::probe::{self, LINK};

crate::on_both_drivers![
    a_dial_opens_one_link_however_often_it_is_asked_for,
    both_ends_dialling_at_once_get_one_link,
    links_take_the_lowest_free_index,
    closing_tells_both_ends_after_the_last_datagram,
    a_closed_link_can_be_dialled_again_at_once,
    the_same_key_rejoining_replaces_its_link,
    a_dialled_host_that_restarts_and_dials_back_replaces_its_link,
    silence_ends_links_and_dials_but_traffic_keeps_a_link,
];

fn closed(link: Link, reason: CloseReason) -> Event<'static> {
    Event::Closed { link, reason }
}

fn a_dial_opens_one_link_however_often_it_is_asked_for<D: Driver>() {
    let mut net = D::start();
    let (a, b) = (net.add(1), net.add(2));
    net.dial(a, b);
    net.link(a, b);
    net.dial(a, b);
    net.dial(b, a);
    net.settle();
    assert_eq!(
        net.probe(a).events,
        [Event::Connected { link: LINK, contact: net.contact(b), incoming: false }]
    );
    assert_eq!(
        net.probe(b).events,
        [Event::Connected { link: LINK, contact: net.contact(a), incoming: true }]
    );
}

fn both_ends_dialling_at_once_get_one_link<D: Driver>() {
    for (steps, names) in (0..4).flat_map(|steps| [(steps, [1, 2]), (steps, [2, 1])]) {
        let mut net = D::start();
        let [a, b] = names.map(|name| net.add(name));
        net.dial(a, b);
        (0..steps).for_each(|_| net.run(Duration::ZERO));
        net.dial(b, a);
        // Each sends from the moment that it has a link, and nothing may be lost to the tie-break.
        let mut sent = [0; 2];
        for _ in 0..30_000 {
            for (host, sent) in [a, b].into_iter().zip(&mut sent) {
                if *sent < 20 && !net.probe(host).open.is_empty() {
                    net.send(host, LINK, *sent);
                    *sent += 1;
                }
            }
            net.run(Duration::from_micros(100));
            if sent == [20; 2] {
                break;
            }
        }
        net.until(|net| [a, b].iter().all(|&host| net.probe(host).datagrams.len() == 20));
        net.settle();
        for host in [a, b] {
            assert!(matches!(net.probe(host).events[..], [Event::Connected { link: LINK, .. }]));
        }
    }
}

fn links_take_the_lowest_free_index<D: Driver>() {
    let mut net = D::start();
    let [hub, spokes @ ..] = [0, 1, 2, 3, 4, 5].map(|name| net.add(name));
    spokes[..3].iter().for_each(|&spoke| net.link(spoke, hub));
    net.act(hub, |_, _, out| [2, 0].into_iter().for_each(|index| out.close(Link::new(index))));
    spokes[3..].iter().for_each(|&spoke| net.link(hub, spoke));
    let opened = net.probe(hub).events.iter().filter_map(|event| match event {
        Event::Connected { link, .. } => Some(link.index()),
        _ => None,
    });
    assert_eq!(opened.collect::<Vec<_>>(), [0, 1, 2, 0, 2]);
}

fn closing_tells_both_ends_after_the_last_datagram<D: Driver>() {
    let (mut net, a, b) = D::linked_pair();
    net.act(a, |_, _, out| {
        (0..20).for_each(|number| probe::send(out, LINK, number, 1_000));
        out.close(LINK);
        probe::send(out, LINK, 20, 4);
        out.close(LINK);
    });
    net.until_events(b, 1);
    net.settle();
    assert_eq!(net.probe(a).events, [closed(LINK, CloseReason::Local)]);
    assert_eq!(net.probe(b).events, [closed(LINK, CloseReason::Remote)]);
    assert_eq!(net.probe(b).numbers(), Vec::from_iter(0..20));
    assert_eq!(net.refused(a), 1);
}

fn a_closed_link_can_be_dialled_again_at_once<D: Driver>() {
    let (mut net, a, b) = D::linked_pair();
    net.act(a, |_, _, out| out.close(LINK));
    net.dial(a, b);
    net.send(b, LINK, 1);
    net.until_events(a, 2);
    net.until_events(b, 2);
    net.send(b, LINK, 2);
    net.until(|net| !net.probe(a).datagrams.is_empty());
    assert_eq!(net.probe(a).numbers(), [2], "the old link's datagram must not reach its successor");
}

fn rejoin<D: Driver>(net: &mut D, survivor: D::Host, victim: D::Host, name: u8) {
    net.crash(victim);
    let reborn = net.add(name);
    net.link(reborn, survivor);
    let (link, contact) = (Link::new(1), net.contact(reborn));
    let expected = [closed(LINK, CloseReason::Replaced), Event::Connected { link, contact, incoming: true }];
    assert_eq!(net.probe(survivor).events, expected);
    net.send(survivor, link, 7);
    net.until(|net| net.probe(reborn).numbers() == [7]);
}

fn the_same_key_rejoining_replaces_its_link<D: Driver>() {
    let (mut net, a, b) = D::linked_pair();
    rejoin(&mut net, b, a, 1);
}

fn a_dialled_host_that_restarts_and_dials_back_replaces_its_link<D: Driver>() {
    let (mut net, a, b) = D::linked_pair();
    rejoin(&mut net, a, b, 2);
}

/// One test, so that real sockets wait out the timeout only once.
fn silence_ends_links_and_dials_but_traffic_keeps_a_link<D: Driver>() {
    let (mut net, a, b) = D::linked_pair();
    let [talker, listener, dialler, dead] = [3, 4, 5, 6].map(|name| net.add(name));
    net.link(talker, listener);
    let impostor = Contact { key: Key::from_seed(99), ..net.contact(listener) };
    let nobodies = [impostor, net.contact(dialler), net.contact(dead)];
    net.crash(dead);
    let last_word = net.act(a, |_, now, _| now);
    net.send(b, LINK, 1);
    net.until(|net| net.probe(a).numbers() == [1]);
    net.crash(b);
    net.act(dialler, |_, _, out| nobodies.iter().for_each(|&contact| out.connect(contact)));
    for number in 0..600 {
        if !net.probe(a).events.is_empty() && net.probe(dialler).events.len() == 3 {
            break;
        }
        net.send(talker, LINK, number);
        net.send(a, LINK, number);
        net.run(Duration::from_millis(100));
    }
    net.settle();
    assert_eq!(net.probe(a).events, [closed(LINK, CloseReason::TimedOut)]);
    assert!(net.probe(a).times[0] - last_word >= IDLE_TIMEOUT);
    assert_eq!(net.probe(dialler).events.len(), 3);
    assert!(nobodies.iter().all(|&contact| net.probe(dialler).events.contains(&Event::Failed { contact })));
    assert_eq!([talker, listener].map(|host| net.probe(host).events.len()), [1, 1]);
}
