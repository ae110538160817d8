//! Clocks and wake-ups.

use std::time::Duration;

use beltfire_net::{Event, Node, Outbox, Time};
use beltfire_net_sim::{Access, Config, HostConfig, Latency, Simulation, Transport};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::probe::{Pair, add, conditions, ms};

#[test]
fn each_host_has_its_own_clock() {
    let mut sim = Simulation::new(Config::new(1));
    let [a, b] = [(); 2].map(|()| add(&mut sim, |host| host.clock_offset = None));
    let fast = add(&mut sim, |host| host.drift_ppm = 200);
    let start = sim.local_time(a);
    sim.run_for(ms(100_000));
    assert_ne!(sim.local_time(a), sim.local_time(b));
    assert_eq!(sim.local_time(a) - start, ms(100_000));
    assert_eq!(sim.local_time(fast), Time::from_millis(100_020));
}

#[test]
fn an_alarm_can_be_moved_either_way() {
    let mut sim = Simulation::new(Config::new(1));
    let host = add(&mut sim, |_| {});
    for (until, alarm) in [(0, 500), (100, 200), (300, 400), (350, 900)] {
        sim.run_until(Time::from_millis(until));
        sim.node_mut(host).alarm = Some(Time::from_millis(alarm));
    }
    sim.run_until(Time::from_secs(5));
    assert_eq!(sim.node(host).wakes, [0, 200, 900].map(Time::from_millis));
}

#[test]
fn a_node_that_is_always_due_cannot_stop_time() {
    struct Restless(u32);
    impl Node for Restless {
        fn handle(&mut self, _: Time, _: Event<'_>, _: &mut Outbox) {}
        fn wake(&mut self, _: Time, _: &mut Outbox) {
            self.0 += 1;
        }
        fn next_wake(&self) -> Option<Time> {
            Some(Time::ZERO)
        }
    }
    let mut sim = Simulation::new(Config::new(1));
    let host = sim.add_host(HostConfig::new(sim.latency().site(0), Access::UNLIMITED), |_| Restless(0));
    sim.run_for(ms(1));
    assert_eq!(sim.node(host).0, 1_001);
}

#[test]
fn an_idle_simulation_runs_to_the_end_of_time() {
    let mut sim = Simulation::new(Config::new(1));
    let host = add(&mut sim, |host| host.drift_ppm = 200);
    sim.run_until(Time::MAX);
    assert_eq!(sim.node(host).wakes, [Time::ZERO]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 64, ..Default::default() })]

    #[test]
    fn a_drifting_clock_wakes_its_node_on_time(drift_ppm in -100_000..=100_000, wait_us in 2..10_000_000_000u64) {
        let mut sim = Simulation::new(Config::new(1));
        let host = add(&mut sim, |host| (host.drift_ppm, host.clock_offset) = (drift_ppm, None));
        sim.run_until(Time::ZERO);
        let alarm = sim.local_time(host) + Duration::from_micros(wait_us);
        sim.node_mut(host).alarm = Some(alarm);
        sim.run_until(sim.true_time(host, alarm));
        // A fast clock skips some microseconds.
        prop_assert!(matches!(sim.node(host).wakes[..], [_, at] if at >= alarm && (at - alarm).as_micros() <= 1));
    }
}

#[test]
fn a_packet_that_is_many_windows_away_arrives_on_the_microsecond() {
    // The least delay makes the shortest windows, of which 512 are a lap.
    let arrival = |extra_ms| {
        let mut config = Config::new(1);
        (config.latency, config.transport) = (Latency::constant(Duration::ZERO), Transport::Udp);
        let mut sim = Simulation::new(config);
        let [a, b] = [(); 2].map(|()| add(&mut sim, |host| host.access = Access::UNLIMITED));
        let (to, mut pair) = (sim.contact(b), Pair { sim, a, b });
        pair.dial(a, to);
        pair.sim.run_until(Time::from_secs(1));
        pair.sim.set_conditions(conditions(|it| it.extra_delay = ms(extra_ms)));
        pair.send(a, 1, 20);
        pair.sim.set_conditions(conditions(|_| {}));
        for number in 2..600 {
            pair.send(b, number, 20);
            pair.sim.run_for(Duration::from_micros(7_100));
        }
        pair.sim.node(b).datagrams.clone()
    };
    for extra_ms in [0, 1_022, 1_024, 3_500] {
        assert_eq!(arrival(extra_ms), [(Time::from_millis(1_002 + extra_ms), 1)]);
    }
}

#[test]
fn a_survey_shows_each_node_its_own_note_and_time() {
    let mut config = Config::new(1);
    config.threads = 3;
    let mut sim = Simulation::new(config);
    (0..200).for_each(|_| _ = add(&mut sim, |host| host.clock_offset = None));
    sim.run_for(ms(5));
    let mut notes = vec![None; 150];
    sim.survey(&mut notes, |note, host, node, now| *note = Some((host, node.wakes[0], now)));
    let expected = sim.hosts().map(|host| Some((host, sim.local_time(host) - ms(5), sim.local_time(host))));
    assert_eq!(notes, Vec::from_iter(expected.take(150)));
}
