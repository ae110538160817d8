//! Wake-ups.

use std::time::Duration;

use beltfire_net::Time;

use crate::driver::Driver;
use crate::probe::LINK;

crate::on_both_drivers![
    a_node_is_woken_at_the_start_and_then_no_sooner_than_it_asks,
    a_node_that_is_always_due_holds_up_nothing,
];

fn a_node_is_woken_at_the_start_and_then_no_sooner_than_it_asks<D: Driver>() {
    let mut net = D::start();
    let host = net.add(1);
    net.settle();
    assert_eq!(net.probe(host).wakes.len(), 1);
    net.act(host, |probe, _, _| probe.alarm = Some(Time::MAX));
    net.settle();
    let alarm = net.act(host, |probe, now, _| *probe.alarm.insert(now + Duration::from_micros(30_500)));
    net.until(|net| net.probe(host).wakes.len() > 1);
    net.settle();
    assert!(matches!(net.probe(host).wakes[..], [_, at] if at >= alarm));
}

fn a_node_that_is_always_due_holds_up_nothing<D: Driver>() {
    let (mut net, a, b) = D::linked_pair();
    net.act(a, |probe, _, _| probe.is_restless = true);
    net.act(b, |probe, now, _| probe.alarm = Some(now + Duration::from_millis(5)));
    net.send(b, LINK, 1);
    net.until(|net| {
        net.probe(a).numbers() == [1] && net.probe(b).wakes.len() == 2 && net.probe(a).wakes.len() > 9
    });
}
