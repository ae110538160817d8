//! A seed fixes every result, however the work is divided.

use beltfire_net::{Contact, Event, Link, Node, Outbox, Tally, Time, Traffic};
use beltfire_net_sim::{Access, Config, Counters, HostConfig, Latency, Simulation, Trace};

use crate::probe::{conditions, ms};

/// Folds all that it hears into its state, which decides all that it does, so any difference spreads.
struct Gossip {
    state: u64,
    known: Vec<Contact>,
    links: Vec<Link>,
    next: Time,
}

impl Node for Gossip {
    fn handle(&mut self, now: Time, event: Event<'_>, _: &mut Outbox) {
        let heard = format!("{now:?} {event:?}");
        self.state = heard
            .bytes()
            .fold(self.state, |state, byte| (state ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        match event {
            Event::Connected { link, .. } => self.links.push(link),
            Event::Closed { link, .. } => self.links.retain(|&open| open != link),
            _ => {}
        }
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let draw = (self.state >> 33) as usize;
        self.links
            .iter()
            .for_each(|&link| out.send(link, &self.state.to_le_bytes(), Tally::of(Traffic::Area, 8)));
        match draw % 8 {
            0 if !self.known.is_empty() => out.connect(self.known[draw / 8 % self.known.len()]),
            1 if self.links.len() > 5 => out.close(self.links[0]),
            _ => {}
        }
        self.next = now + ms(10 + draw as u64 % 40);
    }

    fn next_wake(&self) -> Option<Time> {
        Some(self.next)
    }
}

fn run(seed: u64, threads: usize, step_ms: u64, is_rough: bool) -> Vec<(u64, Counters)> {
    let mut config = Config::new(seed);
    config.threads = threads;
    config.conditions =
        conditions(|c| (c.loss, c.duplication, c.reordering, c.jitter) = (0.05, 0.05, 0.05, ms(10)));
    config.conditions.loss_burst = ms(if is_rough { 30 } else { 0 });
    let mut sim = Simulation::new(config);
    for second in 0..4 {
        for _ in 0..8 {
            let known = sim.hosts().map(|host| sim.contact(host)).collect();
            let mut host =
                HostConfig::new(sim.latency().site(sim.hosts().len()), Access::limited(18_000, 18_000));
            host.drift_ppm = 100 * second;
            if is_rough && sim.hosts().len() % 3 > 0 {
                let trace = Trace::parse(b"3\n3\n40\n41\n300").ok();
                (host.line.up_trace, host.line.down_trace) = (trace.clone(), trace);
                (host.line.loss, host.line.loss_burst, host.line.jitter) = (0.05, ms(50), ms(5));
            }
            sim.add_host(host, |_| Gossip { state: 0, known, links: Vec::new(), next: Time::ZERO });
        }
        (0..1_000 / step_ms).for_each(|_| sim.run_for(ms(step_ms)));
        let hosts: Vec<_> = sim.hosts().collect();
        match second {
            0 => sim.freeze(hosts[1], ms(300)),
            1 => sim.partition(&hosts[..5]),
            _ => sim.crash(hosts[second as usize]),
        }
    }
    sim.hosts().map(|host| (sim.node(host).state, *sim.counters(host))).collect()
}

#[test]
fn threads_and_step_size_change_nothing() {
    for is_rough in [false, true] {
        let reference = run(1, 1, 1_000, is_rough);
        assert!(reference.iter().map(|(_, counters)| counters.datagrams_received).sum::<u64>() > 2_000);
        for (threads, step_ms) in [(1, 1), (2, 1_000), (3, 25)] {
            assert_eq!(
                run(1, threads, step_ms, is_rough),
                reference,
                "{threads} threads, steps of {step_ms} ms"
            );
        }
        assert_ne!(run(2, 1, 1_000, is_rough), reference);
    }
}

/// How a star of hosts is run.
#[derive(Clone, Copy, Debug)]
struct Way {
    has_spokes: bool,
    threads: usize,
    /// Whether it is watched as it runs, or stopped for each look.
    is_watched: bool,
}

/// Each host's state every 7 ms, and its counters, in a star whose hosts know the middle one alone.
fn star(latency: Latency, hosts: usize, way: Way) -> Vec<(Vec<(u64, Time)>, Counters)> {
    let mut config = Config::new(3);
    (config.threads, config.latency) = (way.threads, latency);
    config.conditions =
        conditions(|c| (c.loss, c.duplication, c.reordering, c.jitter) = (0.05, 0.05, 0.05, ms(10)));
    let (mut sim, gossip) =
        (Simulation::new(config), |known| Gossip { state: 0, known, links: Vec::new(), next: Time::ZERO });
    let hub = sim.add_host(HostConfig::server(sim.latency().site(0)), |_| gossip(Vec::new()));
    for index in 1..hosts {
        let mut host = HostConfig::new(sim.latency().site(index), Access::limited(18_000, 6_000));
        (host.hub, host.drift_ppm) =
            (Some(hub).filter(|_| way.has_spokes && index % 7 > 0), 100 * index as i32);
        let known = vec![sim.contact(hub)];
        sim.add_host(host, |_| gossip(known));
    }
    let (mut seen, all) = (vec![Vec::new(); hosts], Vec::from_iter(sim.hosts()));
    for round in 0..6 {
        let (times, end) =
            (Vec::from_iter((0..40).map(|step| sim.now() + ms(7 * step))), sim.now() + ms(273 + round));
        if way.is_watched {
            sim.run_watched(end, &times, &mut seen, |seen, glance| {
                assert_eq!(glance.index, seen.len() % 40);
                seen.push((glance.node.state, glance.now));
            });
        } else {
            for time in times {
                sim.run_until(time);
                sim.survey(&mut seen, |seen, _, node, now| seen.push((node.state, now)));
            }
            sim.run_until(end);
        }
        match round {
            1 => sim.freeze(all[1], ms(400)),
            2 => sim.crash(all[2]),
            3 => sim.freeze(hub, ms(100)),
            _ => sim.with_node(all[3], |node, _, out| node.links.iter().for_each(|&link| out.close(link))),
        }
    }
    seen.into_iter().zip(all.iter().map(|&host| *sim.counters(host))).collect()
}

#[test]
fn spokes_that_run_ahead_and_looks_along_the_way_change_nothing() {
    for (latency, hosts) in
        [(Latency::geographic(3), 260), (Latency::constant(ms(4)), 20), (Latency::constant(ms(90)), 20)]
    {
        let reference =
            star(latency.clone(), hosts, Way { has_spokes: false, threads: 1, is_watched: false });
        assert!(reference[0].1.datagrams_received > 200);
        for (has_spokes, threads, is_watched) in
            [(true, 1, true), (true, 3, true), (true, 2, false), (false, 2, true)]
        {
            let way = Way { has_spokes, threads, is_watched };
            assert!(star(latency.clone(), hosts, way) == reference, "{way:?} with {hosts} hosts");
        }
    }
}
