//! Against a bare server on loopback.

use std::net::{Ipv4Addr, UdpSocket};
use std::sync::Mutex;

use beltfire_game::{Axis, Command, Rules};
use beltfire_net::{Connection, Delivery, Event, Node, Outbox, Time, Traffic};
use beltfire_sync::{PROTOCOL, Server};
use beltfire_world::belt::Belt;
use tempfile::TempDir;

use beltfire_net_quic::Config;

use super::*;
use crate::{Invite, Status};

struct Table<N = Server> {
    network: Network<N>,
    host: HostId,
    folder: TempDir,
}

impl Table {
    fn new() -> Self {
        Self::with(Server::new([Arena::new(Rules::default(), Belt::new(1, 3))], Netcode::default(), 4))
    }
}

impl<N: Node> Table<N> {
    fn with(server: N) -> Self {
        let mut network = Network::new().unwrap();
        let config = Config::new(Identity::generate(), (Ipv4Addr::LOCALHOST, 0).into());
        let host = network.add_host(config, |_| server).unwrap();
        network.set_status(host, &Status::default().encode()).unwrap();
        Self { network, host, folder: tempfile::tempdir().unwrap() }
    }

    fn until(&mut self, what: &str, mut is_so: impl FnMut(&Self) -> bool) {
        let started = Instant::now();
        while !is_so(self) {
            assert!(started.elapsed() < Duration::from_secs(120), "timed out waiting for {what}");
            self.network.run_for(Duration::from_millis(5));
        }
    }

    /// Looks for the server at a silent address too.
    fn find(&mut self) -> Found {
        let (silent, contact) =
            (UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap(), self.network.contact(self.host));
        let addresses = [silent.local_addr().unwrap(), contact.address].map(Into::into);
        let search = thread::spawn(move || Found::among(&Invite::from(contact), &addresses, None));
        self.until("an answer", |_| search.is_finished());
        search.join().unwrap().unwrap()
    }

    fn join(&mut self) -> Online {
        let (pilot, found) = (PilotFolder::open(self.folder.path(), None).unwrap(), self.find());
        let online = Online::join(&pilot, &found, Boarding::default()).unwrap();
        self.until("a verdict", |_| online.link() != Link::Connecting);
        online
    }
}

fn view(online: &Online) -> View {
    let mut view = View::default();
    online.view(&mut view).unwrap();
    view
}

#[test]
fn a_trigger_that_is_pulled_for_one_answer_of_the_helm_fires() {
    let (mut table, tap) = (Table::new(), Arc::new(AtomicBool::new(false)));
    let (mut online, finger, energy) = (table.join(), tap.clone(), Arc::new(Mutex::new(Vec::new())));
    let gauge = energy.clone();
    online.steer_with(Box::new(move |view, _| {
        let mut command = Command::default();
        command.fire = finger.swap(false, Ordering::Relaxed);
        gauge.lock().unwrap().push(view.own.energy);
        command
    }));
    for _ in 0..5 {
        table.until("a full gun", |_| view(&online).own.energy == 100.0);
        energy.lock().unwrap().clear();
        online.advance(Duration::ZERO);
        tap.store(true, Ordering::Relaxed);
        table.until("a shot", |_| {
            online.advance(Duration::ZERO);
            energy.lock().unwrap().iter().any(|&energy| energy < 100.0)
        });
    }
}

#[test]
fn the_helm_steers_between_frames_and_is_let_go_of_when_they_stop() {
    let mut table = Table::new();
    let mut online = table.join();
    online.steer_with(Box::new(|_, _| {
        let mut command = Command::default();
        command.thrust = Axis::new(1.0);
        command
    }));
    table.until("thrust", |_| {
        online.advance(Duration::ZERO);
        view(&online).own.body.velocity.length() > 40.0
    });
    table.until("slack controls", |_| online.cockpit().berth.controls() == Command::default());
    assert_eq!(online.link(), Link::Seated);
    table.until("thrust again", |_| {
        online.advance(Duration::ZERO);
        online.cockpit().berth.controls() != Command::default()
    });
}

#[test]
fn a_second_game_of_one_pilot_ends_the_first_for_good() {
    let mut table = Table::new();
    let (first, second) = (table.join(), table.join());
    table.until("the first to end", |_| first.link() == Link::Over(super::ELSEWHERE.into()));
    table.until("its thread to end", |_| first.thread.as_ref().unwrap().is_finished());
    assert_eq!(second.link(), Link::Seated);
}

#[test]
fn leaving_closes_the_link_with_no_wait_for_silence() {
    let mut table = Table::new();
    drop(table.join());
    // The goodbye is already in the server's socket.
    (0..10).for_each(|_| table.network.run_for(Duration::from_millis(5)));
    assert_eq!(table.network.node(table.host).guests().count(), 0);
}

/// A server of the next version, which shares only its refusal with this one.
struct Newer(Option<Connection>);

impl Node for Newer {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        if let Event::Datagram { link, .. } = event {
            let connection = self.0.get_or_insert_with(|| Connection::new(now, link));
            let refusal = postcard::to_allocvec(&(0u8, Refusal::Version(PROTOCOL + 1))).unwrap();
            connection.send(Traffic::Upkeep, Delivery::Reliable, &refusal).unwrap();
            connection.flush(now, out);
        }
    }

    fn wake(&mut self, _: Time, _: &mut Outbox) {}

    fn next_wake(&self) -> Option<Time> {
        None
    }
}

#[test]
fn a_server_of_another_version_gets_the_hello_and_the_pilot_is_told_to_update() {
    let Link::Over(reason) = Table::with(Newer(None)).join().link() else { panic!("it was not refused") };
    let told = [format!("version {}", PROTOCOL + 1), format!("game {PROTOCOL}"), "update Beltfire".into()];
    assert!(told.iter().all(|part| reason.contains(part)), "{reason}");
}
