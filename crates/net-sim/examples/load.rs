//! A load with no game in it, for timing the simulator and the library: `load star|mesh PEERS SECONDS THREADS`.
//!
//! In a star, each client wakes 60 times a second and sends on every second wake-up, and the server sends each
//! client 400 bytes 20 times a second. In a mesh, each peer moves 60 times a second and multicasts 20 times.

use std::process::ExitCode;
use std::time::Duration;

use beltfire_net::overlay::{Overlay, OverlayConfig, Presence, PresenceId, Registry, Status};
use beltfire_net::{Connection, Contact, Delivery, Event, Inbox, Node, Outbox, Time, Traffic};
use beltfire_net_sim::{Access, Config, HostConfig, Simulation};

const TICK: Duration = Duration::from_micros(16_667);

/// The server of a star, or with a contact to dial one of its clients.
#[derive(Default)]
struct Star {
    dial: Option<Contact>,
    connections: Vec<Option<Connection>>,
    inbox: Inbox,
    /// It sends that many bytes on every so many ticks.
    rhythm: (usize, usize),
    ticks: usize,
    next_tick: Time,
}

impl Node for Star {
    fn handle(&mut self, now: Time, event: Event<'_>, _: &mut Outbox) {
        match event {
            Event::Connected { link, .. } => {
                self.connections.resize_with(self.connections.len().max(link.index() + 1), || None);
                self.connections[link.index()] = Some(Connection::new(now, link));
            }
            Event::Closed { link, .. } => self.connections[link.index()] = None,
            Event::Datagram { link, bytes } => {
                let connection = self.connections[link.index()].as_mut().expect("the link is open");
                connection.receive(now, bytes, &mut self.inbox).expect("the peer is correct");
            }
            _ => {}
        }
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        self.dial.take().into_iter().for_each(|server| out.connect(server));
        (self.ticks, self.next_tick) = (self.ticks + 1, now + TICK);
        let (size, period) = self.rhythm;
        for connection in self.connections.iter_mut().flatten().filter(|_| self.ticks.is_multiple_of(period))
        {
            connection.send(Traffic::Area, Delivery::Unreliable, &[0; 400][..size]).expect("there is room");
            connection.flush(now, out);
        }
    }

    fn next_wake(&self) -> Option<Time> {
        Some(self.next_tick)
    }
}

struct Peer {
    overlay: Box<dyn Overlay>,
    presence: Presence,
    buffer: Vec<u8>,
    ticks: usize,
    next_tick: Time,
}

impl Node for Peer {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        self.overlay.handle(now, event, out);
        while self.overlay.poll(&mut self.buffer).is_some() {}
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        self.overlay.wake(now, out);
        if now >= self.next_tick {
            (self.ticks, self.next_tick) = (self.ticks + 1, now + TICK);
            self.presence.position[1] += 2_000;
            self.overlay.place(self.presence).expect("there is room");
            if self.ticks.is_multiple_of(3) {
                self.overlay
                    .multicast(self.presence.id, Delivery::Unreliable, &[0; 30])
                    .expect("there is room");
                self.overlay.flush(now, out);
            }
        }
        while self.overlay.poll(&mut self.buffer).is_some() {}
    }

    fn next_wake(&self) -> Option<Time> {
        Some(self.overlay.next_wake().unwrap_or(Time::MAX).min(self.next_tick))
    }
}

fn star(config: Config, clients: usize, end: Time) {
    let mut sim = Simulation::new(config);
    let sites: Vec<_> = (0..clients).map(|player| sim.latency().site(player)).collect();
    let centre = HostConfig::new(sim.latency().central_site(&sites), Access::UNLIMITED);
    let server = sim.add_host(centre, |_| Star { rhythm: (400, 3), ..Star::default() });
    for site in sites {
        let client = Star { dial: Some(sim.contact(server)), rhythm: (20, 2), ..Star::default() };
        sim.add_host(HostConfig::new(site, Access::default()), |_| client);
        sim.run_for(Duration::from_micros(100));
    }
    sim.run_until(end);
    report(&sim);
}

fn mesh(config: Config, peers: usize, end: Time) {
    let (mut sim, registry, mut founder) = (Simulation::new(config), Registry::default(), None);
    for number in 0..peers {
        sim.add_host(HostConfig::new(sim.latency().site(number), Access::default()), |contact| {
            let config = OverlayConfig::simulated(contact, founder, 1);
            founder.get_or_insert(contact);
            let overlay = registry.create("mesh", &config).expect("mesh is built in");
            let position = [number as i64 * 100_000, 0, 0];
            let presence = Presence { id: PresenceId(0), team: 0, position, range: 1_000_000 };
            Peer { overlay, presence, buffer: Vec::new(), ticks: 0, next_tick: Time::ZERO }
        });
        sim.run_for(Duration::from_micros(250));
    }
    let is_ready = |peer: &Peer| {
        peer.overlay.status() == Status::Joined && peer.overlay.linked_peers().len() + 1 == peers
    };
    while sim.now() < end && !sim.hosts().all(|host| is_ready(sim.node(host))) {
        sim.run_for(Duration::from_millis(100));
    }
    println!("joining took {:.1?}", sim.now() - Time::ZERO);
    sim.run_until(end);
    report(&sim);
}

fn report<N: Node>(sim: &Simulation<N>) {
    let datagrams: u64 = sim.hosts().map(|host| sim.counters(host).datagrams_sent).sum();
    let bytes: u64 = sim.hosts().map(|host| sim.counters(host).up.total()).sum();
    println!("{datagrams} datagrams, {bytes} bytes");
}

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let numbers: Result<Vec<usize>, _> = words.iter().skip(1).map(|word| word.parse()).collect();
    let (Some(shape @ ("star" | "mesh")), Ok(&[peers, seconds, threads])) =
        (words.first().map(String::as_str), numbers.as_deref())
    else {
        eprintln!("usage: load star|mesh PEERS SECONDS THREADS");
        return ExitCode::from(2);
    };
    let mut config = Config::new(1);
    config.threads = threads;
    (if shape == "star" { star } else { mesh })(config, peers, Time::from_secs(seconds as u64));
    ExitCode::SUCCESS
}
