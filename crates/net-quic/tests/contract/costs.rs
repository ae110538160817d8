//! What peers do to links all day costs on real sockets what the simulator charges.

use std::time::Duration;

use beltfire_net::{Event, IDLE_TIMEOUT};
use beltfire_net_quic::Network;
use beltfire_net_sim::Simulation;

use crate::driver::Driver;
use crate::probe::{LINK, Probe};

/// Enough that a packet which a busy machine sends twice makes little difference.
const PAIRS: u8 = 16;

/// Adds pairs of hosts, lets `prepare` and then `act` work on them, and returns the bytes that each pair sent for
/// the latter.
fn cost<D: Driver>(prepare: fn(&mut D, &[[D::Host; 2]]), act: fn(&mut D, &[[D::Host; 2]])) -> u64 {
    let mut driver = D::start();
    let pairs = Vec::from_iter((0..PAIRS).map(|pair| [0, 1].map(|end| driver.add(2 * pair + end))));
    let [before, after] = [prepare, act].map(|step| {
        step(&mut driver, &pairs);
        driver.run(Duration::from_millis(600));
        Vec::from_iter(pairs.iter().flatten().map(|&host| driver.sent(host)))
    });
    before.into_iter().zip(after).filter_map(|(before, after)| Some(after? - before?)).sum::<u64>()
        / u64::from(PAIRS)
}

/// Makes a test that holds the cost of one step, after another, to within a share of the simulator's.
macro_rules! costs {
    ($($name:ident: $prepare:ident then $act:ident, within $percent:literal%;)*) => {$(
        #[test]
        fn $name() {
            let (simulated, real) = (cost::<Simulation<Probe>>($prepare, $act), cost::<Network<Probe>>($prepare, $act));
            println!("{simulated} bytes simulated, {real} real");
            assert!(simulated > 0 && real.abs_diff(simulated) * 100 <= simulated * $percent);
        }
    )*};
}

costs! {
    opening: nothing then open, within 10%;
    opening_from_both_ends_at_once: nothing then cross, within 15%;
    closing: open then close, within 15%;
    dialling_just_after_closing: open then close_and_dial, within 10%;
    a_light_link: open then trickle, within 15%;
    dialling_the_dead: nothing then dial_the_dead, within 15%;
    sending_to_the_dead: open then send_to_the_dead, within 15%;
}

fn nothing<D: Driver>(_: &mut D, _: &[[D::Host; 2]]) {}

fn open<D: Driver>(driver: &mut D, pairs: &[[D::Host; 2]]) {
    pairs.iter().for_each(|&[a, b]| driver.link(a, b));
}

fn cross<D: Driver>(driver: &mut D, pairs: &[[D::Host; 2]]) {
    for &[a, b] in pairs {
        driver.dial(a, b);
        driver.link(b, a);
    }
}

fn close<D: Driver>(driver: &mut D, pairs: &[[D::Host; 2]]) {
    pairs.iter().for_each(|&[a, _]| driver.act(a, |_, _, out| out.close(LINK)));
}

fn close_and_dial<D: Driver>(driver: &mut D, pairs: &[[D::Host; 2]]) {
    for pair @ &[a, b] in pairs {
        close(driver, &[*pair]);
        driver.dial(a, b);
        driver.until(|driver| pair.iter().all(|&host| driver.probe(host).events.len() == 3));
    }
}

/// A heartbeat each way, out of step, so that each is acknowledged on its own.
fn trickle<D: Driver>(driver: &mut D, pairs: &[[D::Host; 2]]) {
    for beat in 0..8 {
        pairs.iter().for_each(|pair| driver.send(pair[beat % 2], LINK, 0));
        driver.run(Duration::from_millis(500));
    }
}

fn dial_the_dead<D: Driver>(driver: &mut D, pairs: &[[D::Host; 2]]) {
    for &[a, b] in pairs {
        driver.dial(a, b);
        driver.crash(b);
    }
    driver.run(IDLE_TIMEOUT);
    driver.until(|driver| {
        pairs.iter().all(|&[a, _]| matches!(driver.probe(a).events[..], [Event::Failed { .. }]))
    });
}

/// Twenty datagrams a second, for as long as an overlay takes to notice.
fn send_to_the_dead<D: Driver>(driver: &mut D, pairs: &[[D::Host; 2]]) {
    pairs.iter().for_each(|&[_, b]| driver.crash(b));
    for _ in 0..60 {
        pairs.iter().for_each(|&[a, _]| driver.send(a, LINK, 0));
        driver.run(Duration::from_millis(50));
    }
    close(driver, pairs);
}
