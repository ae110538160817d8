//! Datagrams on a clear path.

use beltfire_net::{Link, MAX_PAYLOAD, Tally};

use crate::driver::Driver;
use crate::probe::{self, LINK};

crate::on_both_drivers![
    every_size_up_to_the_limit_arrives_unaltered,
    a_burst_of_full_datagrams_passes_from_the_first_moment,
    what_cannot_be_sent_is_refused,
    each_datagram_names_the_link_of_its_sender,
];

fn every_size_up_to_the_limit_arrives_unaltered<D: Driver>() {
    let (mut net, a, b) = D::linked_pair();
    for (count, size) in (1..).zip([0, 1, 63, 64, MAX_PAYLOAD - 1, MAX_PAYLOAD]) {
        let bytes = Vec::from_iter((0..size).map(|index| (index * 7) as u8));
        for (from, to) in [(a, b), (b, a)] {
            net.act(from, |_, _, out| out.send(LINK, &bytes, Tally::default()));
            net.until(|net| net.probe(to).datagrams.len() == count);
            assert_eq!(net.probe(to).datagrams[count - 1].1, bytes);
        }
    }
}

fn a_burst_of_full_datagrams_passes_from_the_first_moment<D: Driver>() {
    let mut net = D::start();
    let (a, b) = (net.add(1), net.add(2));
    net.link(a, b);
    net.act(b, |_, _, out| (0..40).for_each(|number| probe::send(out, LINK, number, MAX_PAYLOAD)));
    net.until(|net| net.probe(a).datagrams.len() == 40);
    assert_eq!(net.probe(a).numbers(), Vec::from_iter(0..40));
    assert!(net.probe(b).budgets.is_empty());
}

fn what_cannot_be_sent_is_refused<D: Driver>() {
    let (mut net, a, b) = D::linked_pair();
    net.act(a, |_, _, out| probe::send(out, LINK, 1, MAX_PAYLOAD + 1));
    net.send(a, Link::new(u32::MAX), 2);
    net.send(a, LINK, 3);
    net.until(|net| !net.probe(b).datagrams.is_empty());
    assert_eq!((net.probe(b).numbers(), net.refused(a)), (vec![3], 2));
}

fn each_datagram_names_the_link_of_its_sender<D: Driver>() {
    let mut net = D::start();
    let hub = net.add(100);
    let spokes = Vec::from_iter((0..8).map(|name| net.add(name)));
    spokes.iter().for_each(|&spoke| net.link(spoke, hub));
    (0..8).rev().for_each(|index| net.send(spokes[index], LINK, index as u32));
    net.until(|net| net.probe(hub).datagrams.len() == 8);
    assert!(net.probe(hub).datagrams.iter().all(|(link, bytes)| link.index() == usize::from(bytes[0])));
}
