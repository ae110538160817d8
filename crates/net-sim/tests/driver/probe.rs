//! A node that only records, and a pair of them to experiment on.

use std::time::Duration;

use beltfire_net::{Contact, Event, Link, Node, Outbox, Tally, Time, Traffic};
use beltfire_net_sim::{Access, Conditions, Config, HostConfig, HostId, Latency, Simulation, Transport};

pub(crate) const LINK: Link = Link::new(0);

pub(crate) fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

pub(crate) fn conditions(change: impl FnOnce(&mut Conditions)) -> Conditions {
    let mut conditions = Conditions::default();
    change(&mut conditions);
    conditions
}

#[derive(Debug, Default)]
pub(crate) struct Probe {
    pub events: Vec<(Time, Event<'static>)>,
    /// When each datagram came, and the number that it started with.
    pub datagrams: Vec<(Time, u32)>,
    pub wakes: Vec<Time>,
    pub alarm: Option<Time>,
}

impl Probe {
    pub(crate) fn numbers(&self) -> Vec<u32> {
        self.datagrams.iter().map(|&(_, number)| number).collect()
    }
}

impl Node for Probe {
    fn handle(&mut self, now: Time, event: Event<'_>, _: &mut Outbox) {
        let event = match event {
            Event::Datagram { bytes, .. } => {
                return self.datagrams.push((now, u32::from_le_bytes(*bytes.first_chunk().unwrap())));
            }
            Event::Connected { link, contact, incoming } => Event::Connected { link, contact, incoming },
            Event::Failed { contact } => Event::Failed { contact },
            Event::Closed { link, reason } => Event::Closed { link, reason },
            Event::Budget { link, bytes_per_s } => Event::Budget { link, bytes_per_s },
            _ => unreachable!("{event:?}"),
        };
        self.events.push((now, event));
    }

    fn wake(&mut self, now: Time, _: &mut Outbox) {
        self.wakes.push(now);
        self.alarm = None;
    }

    fn next_wake(&self) -> Option<Time> {
        self.alarm
    }
}

/// Two probes with true clocks and unlimited access, 50 ms apart each way.
pub(crate) struct Pair {
    pub sim: Simulation<Probe>,
    pub a: HostId,
    pub b: HostId,
}

impl Pair {
    pub(crate) fn new(transport: Transport) -> Self {
        Self::of(transport, |_| {}, |_| {})
    }

    fn of(transport: Transport, a: impl FnOnce(&mut HostConfig), b: impl FnOnce(&mut HostConfig)) -> Self {
        let mut config = Config::new(1);
        (config.latency, config.transport) = (Latency::constant(ms(100)), transport);
        let mut sim = Simulation::new(config);
        let (a, b) = (add(&mut sim, a), add(&mut sim, b));
        Self { sim, a, b }
    }

    /// A pair at one second, with a link between them and empty records.
    pub(crate) fn connected(transport: Transport) -> Self {
        Self::new(transport).linked()
    }

    /// The same over UDP, with each host changed.
    pub(crate) fn between(a: impl FnOnce(&mut HostConfig), b: impl FnOnce(&mut HostConfig)) -> Self {
        Self::of(Transport::Udp, a, b).linked()
    }

    fn linked(self) -> Self {
        let mut pair = self;
        pair.dial(pair.a, pair.sim.contact(pair.b));
        pair.sim.run_until(Time::from_secs(1));
        for host in [pair.a, pair.b] {
            *pair.sim.node_mut(host) = Probe::default();
        }
        pair
    }

    pub(crate) fn dial(&mut self, from: HostId, to: Contact) {
        self.sim.with_node(from, |_, _, out| out.connect(to));
    }

    pub(crate) fn send(&mut self, from: HostId, number: u32, size: usize) {
        let mut bytes = number.to_le_bytes().to_vec();
        bytes.resize(size, 0);
        self.sim.with_node(from, |_, _, out| out.send(LINK, &bytes, Tally::of(Traffic::Area, size)));
    }

    /// Sends datagrams numbered from zero from `a`, a millisecond apart, and lets them arrive.
    pub(crate) fn stream(&mut self, count: u32) {
        for number in 0..count {
            self.send(self.a, number, 4);
            self.sim.run_for(ms(1));
        }
        self.sim.run_for(ms(500));
    }

    pub(crate) fn events(&self, host: HostId) -> &[(Time, Event<'static>)] {
        &self.sim.node(host).events
    }
}

pub(crate) fn add(sim: &mut Simulation<Probe>, change: impl FnOnce(&mut HostConfig)) -> HostId {
    let mut config = HostConfig::new(sim.latency().site(0), Access::UNLIMITED);
    config.clock_offset = Some(Duration::ZERO);
    change(&mut config);
    sim.add_host(config, |_| Probe::default())
}
