//! What happens to datagrams on the way.

use beltfire_net::Time;
use beltfire_net_sim::{Access, Conditions, Transport};

use crate::probe::{Pair, conditions, ms};

const COUNT: u32 = 4_000;

fn streamed(change: impl FnOnce(&mut Conditions)) -> Pair {
    let mut pair = Pair::connected(Transport::Udp);
    pair.sim.set_conditions(conditions(change));
    pair.stream(COUNT);
    pair
}

fn delays_ms(pair: &Pair) -> Vec<u128> {
    let delay = |&(at, number): &(Time, u32)| (at - Time::from_millis(1_000 + u64::from(number))).as_millis();
    pair.sim.node(pair.b).datagrams.iter().map(delay).collect()
}

#[test]
fn extra_delay_adds_to_the_latency() {
    assert_eq!(delays_ms(&streamed(|c| c.extra_delay = ms(7))), [57; COUNT as usize]);
}

#[test]
fn jitter_varies_the_delay_but_keeps_the_order() {
    let pair = streamed(|c| c.jitter = ms(20));
    assert!(pair.sim.node(pair.b).numbers().into_iter().eq(0..COUNT));
    let delays = delays_ms(&pair);
    assert!(delays.iter().all(|delay| (50..=70).contains(delay)));
    assert!(delays.iter().any(|&delay| delay < 62) && delays.iter().any(|&delay| delay > 68));
}

// At a chance of 10%, 4,000 trials give 400 ± 19.
const TENTH: std::ops::Range<usize> = 330..470;

#[test]
fn loss_takes_its_share() {
    let pair = streamed(|c| c.loss = 0.1);
    let lost = COUNT as usize - pair.sim.node(pair.b).datagrams.len();
    assert!(TENTH.contains(&lost), "{lost}");
    assert_eq!(pair.sim.counters(pair.a).lost, lost as u64);
}

#[test]
fn duplication_adds_its_share() {
    let pair = streamed(|c| c.duplication = 0.1);
    assert!(TENTH.contains(&(pair.sim.node(pair.b).datagrams.len() - COUNT as usize)));
}

#[test]
fn reordering_holds_back_its_share_and_loses_none() {
    let pair = streamed(|c| c.reordering = 0.1);
    assert!(TENTH.contains(&delays_ms(&pair).iter().filter(|&&delay| delay > 50).count()));
    let mut numbers = pair.sim.node(pair.b).numbers();
    assert!(!numbers.is_sorted());
    numbers.sort_unstable();
    assert!(numbers.into_iter().eq(0..COUNT));
}

#[test]
fn access_links_pace_a_burst_and_drop_what_overflows() {
    for is_uplink in [true, false] {
        let mut pair = Pair::connected(Transport::Udp);
        pair.sim.set_access(if is_uplink { pair.a } else { pair.b }, Access::limited(10_000, 10_000));
        // Each takes 100 ms, and the fourth would wait 300 ms for a queue of 250.
        (0..5).for_each(|number| pair.send(pair.a, number, 1_000 - 28));
        pair.sim.run_for(ms(2_000));
        let expected =
            [(1_150, 0), (1_250, 1), (1_350, 2)].map(|(at, number)| (Time::from_millis(at), number));
        assert_eq!(pair.sim.node(pair.b).datagrams, expected);
        let dropped = (pair.sim.counters(pair.a).dropped_up, pair.sim.counters(pair.b).dropped_down);
        assert_eq!(dropped, if is_uplink { (2, 0) } else { (0, 2) });
    }
}

#[test]
fn a_frozen_host_gets_what_its_socket_held_when_it_thaws() {
    let mut pair = Pair::connected(Transport::Udp);
    pair.sim.node_mut(pair.b).alarm = Some(Time::from_millis(1_010));
    pair.sim.run_for(ms(0));
    pair.sim.freeze(pair.b, ms(500));
    pair.stream(300);
    let thaw = Time::from_millis(1_500);
    assert_eq!(pair.sim.node(pair.b).datagrams, (0..256).map(|number| (thaw, number)).collect::<Vec<_>>());
    assert_eq!(pair.sim.node(pair.b).wakes, [thaw]);
    assert_eq!(pair.sim.counters(pair.b).dropped_down, 44);
}
