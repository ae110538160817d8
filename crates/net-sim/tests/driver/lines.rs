//! Bursty loss, and a line's own loss and jitter, against theory.

use beltfire_net::Time;
use beltfire_net_sim::HostConfig;

use crate::probe::{Pair, conditions, ms};

/// A datagram each way in every millisecond, for 400 s.
const COUNT: u32 = 400_000;

/// Whether each datagram was lost, from `a` and from `b`.
fn losses(mut pair: Pair) -> [Vec<bool>; 2] {
    for number in 0..COUNT {
        pair.send(pair.a, number, 4);
        pair.send(pair.b, number, 4);
        pair.sim.run_for(ms(1));
    }
    pair.sim.run_for(ms(500));
    [pair.b, pair.a].map(|receiver| {
        let mut lost = vec![true; COUNT as usize];
        pair.sim.node(receiver).numbers().into_iter().for_each(|number| lost[number as usize] = false);
        lost
    })
}

fn share(lost: impl IntoIterator<Item = bool>) -> f64 {
    lost.into_iter().filter(|&is_lost| is_lost).count() as f64 / f64::from(COUNT)
}

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() < tolerance, "{value} is not {expected} ± {tolerance}");
}

/// A tenth, in spells of 20 ms, makes 2,000 spells. The tolerances are over three standard errors.
#[track_caller]
fn assert_bursty(lost: &[bool]) {
    let spells: Vec<_> = lost.split(|&is_lost| !is_lost).map(<[_]>::len).filter(|&ms| ms > 0).collect();
    assert_near(share(lost.iter().copied()), 0.1, 0.01);
    // A chain that is looked at each millisecond is seen to leave its bad state with the chance
    // 0.9 × (1 − exp(−1 / 18)) = 0.0486. So runs are geometric, with the mean 20.6, and 0.9514⁶⁰ = 5% are over 60.
    assert_near(spells.iter().sum::<usize>() as f64 / spells.len() as f64, 20.6, 1.5);
    assert_near(spells.iter().filter(|&&ms| ms > 60).count() as f64 / spells.len() as f64, 0.05, 0.016);
}

fn bursty(mut pair: Pair) -> [Vec<bool>; 2] {
    pair.sim.set_conditions(conditions(|c| (c.loss, c.loss_burst) = (0.1, ms(20))));
    losses(pair)
}

#[test]
fn between_peers_each_direction_has_its_senders_spells() {
    let [there, back] = bursty(Pair::between(|_| {}, |_| {}));
    assert_bursty(&there);
    assert_bursty(&back);
    assert_near(share(there.iter().zip(back).map(|(&there, back)| there && back)), 0.01, 0.003);
}

#[test]
fn to_a_server_both_directions_have_the_clients_spells() {
    let [up, down] = bursty(Pair::between(|_| {}, |host| host.is_on_backbone = true));
    assert_bursty(&up);
    assert!(up[50..] == down[..down.len() - 50], "what the server sent 50 ms earlier meets the same spell");
}

#[test]
fn a_lines_spells_befall_both_directions() {
    let [up, down] =
        losses(Pair::between(|host| (host.line.loss, host.line.loss_burst) = (0.1, ms(20)), |_| {}));
    assert_bursty(&up);
    assert!(up[50..] == down[..down.len() - 50]);
}

#[test]
fn the_losses_of_both_lines_and_of_the_way_compound() {
    let mut pair = Pair::between(|host| host.line.loss = 0.1, |host| host.line.loss = 0.2);
    pair.sim.set_conditions(conditions(|c| c.loss = 0.05));
    for lost in losses(pair) {
        assert_near(share(lost), 1.0 - 0.9 * 0.8 * 0.95, 0.003);
    }
}

#[test]
fn the_jitters_of_both_lines_add_up() {
    let jitter = |most| move |host: &mut HostConfig| host.line.jitter = ms(most);
    let mut pair = Pair::between(jitter(4), jitter(10));
    for number in 0..2_000 {
        pair.send(pair.a, number, 4);
        // A link that hears nothing closes.
        pair.send(pair.b, number, 4);
        pair.sim.run_for(ms(100));
    }
    let late = |&(at, number): &(Time, u32)| at - Time::from_millis(1_050 + 100 * u64::from(number));
    let late: Vec<_> =
        pair.sim.node(pair.b).datagrams.iter().map(|it| late(it).as_secs_f64() * 1e3).collect();
    assert_near(late.iter().sum::<f64>() / 2_000.0, 7.0, 0.25);
    assert_near(late.into_iter().fold(0.0, f64::max), 13.5, 0.5);
}
