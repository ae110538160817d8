//! What the tests need of a driver.

use std::time::Duration;

use beltfire_net::{Contact, Key, Link, Outbox, Time};
use beltfire_net_quic::{self as quic, Identity, Network};
use beltfire_net_sim::{self as sim, Access, HostConfig, Latency, Simulation};

use crate::probe::{self, Probe};

const STEP: Duration = Duration::from_millis(2);
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) trait Driver: Sized {
    type Host: Copy;

    fn start() -> Self;
    /// Adds a host at a new address. The same name gives the same key.
    fn add(&mut self, name: u8) -> Self::Host;
    fn crash(&mut self, host: Self::Host);
    fn run(&mut self, duration: Duration);
    fn contact(&self, host: Self::Host) -> Contact;
    fn probe(&self, host: Self::Host) -> &Probe;
    fn act<R>(&mut self, host: Self::Host, action: impl FnOnce(&mut Probe, Time, &mut Outbox) -> R) -> R;
    /// How many of a host's datagrams the driver would not take.
    fn refused(&self, host: Self::Host) -> u64;
    /// The wire bytes that a host has sent, unless it has crashed.
    fn sent(&self, host: Self::Host) -> Option<u64>;

    #[track_caller]
    fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..PATIENCE.as_millis() / STEP.as_millis() {
            if is_done(self) {
                return;
            }
            self.run(STEP);
        }
        panic!("it never happened");
    }

    #[track_caller]
    fn until_events(&mut self, host: Self::Host, count: usize) {
        self.until(|driver| driver.probe(host).events.len() >= count);
    }

    /// Runs on, for anything to happen that shouldn't.
    fn settle(&mut self) {
        (0..100).for_each(|_| self.run(STEP));
    }

    fn dial(&mut self, from: Self::Host, to: Self::Host) {
        let contact = self.contact(to);
        self.act(from, |_, _, out| out.connect(contact));
    }

    /// Opens a link, and waits until both ends know.
    fn link(&mut self, from: Self::Host, to: Self::Host) {
        let before = [from, to].map(|host| self.probe(host).events.len());
        self.dial(from, to);
        self.until_events(from, before[0] + 1);
        self.until_events(to, before[1] + 1);
    }

    fn send(&mut self, from: Self::Host, link: Link, number: u32) {
        self.act(from, |_, _, out| probe::send(out, link, number, 4));
    }

    /// Two hosts with a link between them and no events on record.
    fn linked_pair() -> (Self, Self::Host, Self::Host) {
        let mut driver = Self::start();
        let (a, b) = (driver.add(1), driver.add(2));
        driver.link(a, b);
        driver.settle();
        for host in [a, b] {
            driver.act(host, |probe, _, _| (probe.events, probe.times) = Default::default());
        }
        (driver, a, b)
    }
}

impl Driver for Simulation<Probe> {
    type Host = sim::HostId;

    fn start() -> Self {
        let mut config = sim::Config::new(1);
        config.latency = Latency::constant(Duration::from_millis(10));
        Self::new(config)
    }

    fn add(&mut self, name: u8) -> Self::Host {
        let mut config = HostConfig::new(self.latency().site(0), Access::UNLIMITED);
        config.key = Some(Key::from_seed(name.into()));
        self.add_host(config, |_| Probe::default())
    }

    fn crash(&mut self, host: Self::Host) {
        self.crash(host);
    }

    fn run(&mut self, duration: Duration) {
        self.run_for(duration);
    }

    fn contact(&self, host: Self::Host) -> Contact {
        self.contact(host)
    }

    fn probe(&self, host: Self::Host) -> &Probe {
        self.node(host)
    }

    fn act<R>(&mut self, host: Self::Host, action: impl FnOnce(&mut Probe, Time, &mut Outbox) -> R) -> R {
        self.with_node(host, action)
    }

    fn refused(&self, host: Self::Host) -> u64 {
        self.counters(host).refused
    }

    fn sent(&self, host: Self::Host) -> Option<u64> {
        self.is_alive(host).then(|| self.counters(host).up.total())
    }
}

impl Driver for Network<Probe> {
    type Host = quic::HostId;

    fn start() -> Self {
        Self::new().unwrap()
    }

    fn add(&mut self, name: u8) -> Self::Host {
        let config = quic::Config::new(Identity::from_secret([name; 32]), ([127, 0, 0, 1], 0).into());
        self.add_host(config, |_| Probe::default()).unwrap()
    }

    fn crash(&mut self, host: Self::Host) {
        self.crash(host);
    }

    fn run(&mut self, duration: Duration) {
        self.run_for(duration);
    }

    fn contact(&self, host: Self::Host) -> Contact {
        self.contact(host)
    }

    fn probe(&self, host: Self::Host) -> &Probe {
        self.node(host)
    }

    fn act<R>(&mut self, host: Self::Host, action: impl FnOnce(&mut Probe, Time, &mut Outbox) -> R) -> R {
        self.with_node(host, action)
    }

    fn refused(&self, host: Self::Host) -> u64 {
        self.counters(host).dropped.refused
    }

    fn sent(&self, host: Self::Host) -> Option<u64> {
        self.hosts().any(|live| live == host).then(|| self.counters(host).up.total())
    }
}
