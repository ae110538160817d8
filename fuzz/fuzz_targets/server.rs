//! Any messages to a server and to its client, in well-formed datagrams, while real ones keep a match going.

#![no_main]

use std::sync::LazyLock;
use std::time::Duration;

use beltfire_game::{Axis, Command, Rules, View, ZoneId};
use beltfire_net::{
    Action, Connection, Contact, Delivery, Event, Inbox, Key, Link, Node, Outbox, Time, Traffic,
};
use beltfire_sync::{Arena, Client, Detail, Netcode, Seat, Server};
use beltfire_world::Position;
use beltfire_world::belt::{Belt, Surroundings};

const LINK: Link = Link::new(0);

/// Held, so that the cells are made only once.
static CENTRE: LazyLock<Surroundings> = LazyLock::new(|| {
    let mut around = Surroundings::new(&Belt::new(1, 1));
    around.follow(Position::ORIGIN);
    around
});

/// Stands in for the other end of one node's link.
struct Tap {
    connection: Connection,
    out: Outbox,
}

impl Tap {
    /// Gives a node these messages, wakes it, and takes what it sends.
    fn exchange(&mut self, node: &mut dyn Node, now: Time, messages: &[Vec<u8>]) -> Vec<Vec<u8>> {
        let (mut sent, mut inbox, mut heard) = (Outbox::default(), Inbox::default(), Vec::new());
        for message in messages {
            _ = self.connection.send(Traffic::Area, Delivery::Unreliable, message);
        }
        self.connection.flush(now, &mut sent);
        datagrams(&sent)
            .for_each(|bytes| node.handle(now, Event::Datagram { link: LINK, bytes }, &mut self.out));
        node.wake(now, &mut self.out);
        assert!(node.next_wake() > Some(now), "a wake-up leaves nothing due");
        for bytes in datagrams(&self.out) {
            heard.extend(self.connection.receive(now, bytes, &mut inbox).unwrap().map(<[u8]>::to_vec));
        }
        self.out.clear();
        heard
    }
}

fn datagrams(out: &Outbox) -> impl Iterator<Item = &[u8]> {
    out.actions()
        .filter_map(|action| if let Action::Send { bytes, .. } = action { Some(bytes) } else { None })
}

libfuzzer_sys::fuzz_target!(|script: Vec<(u8, &[u8])>| {
    let contact = Contact { key: Key::from_seed(0), address: ([240, 0, 0, 1], 1).into() };
    let arena = Arena::new(Rules::default(), CENTRE.belt().clone());
    let mut server = Server::new([arena.clone(), arena], Netcode::default(), 4);
    let mut client = Client::new(contact, ZoneId(0), Netcode::default()).sharing(CENTRE.belt());
    let mut command = Command::default();
    (command.fire, command.yaw) = (true, Axis::new(1.0));
    client.command(command);

    let mut now = Time::ZERO;
    let mut taps = [&mut server as &mut dyn Node, &mut client].map(|node| {
        let mut tap = Tap { connection: Connection::new(now, LINK), out: Outbox::default() };
        node.handle(now, Event::Connected { link: LINK, contact, incoming: false }, &mut tap.out);
        tap
    });
    let mut down = Vec::new();
    for (choice, bytes) in script.into_iter().take(64) {
        now += Duration::from_millis(u64::from(choice / 4) * 2);
        // The bytes are a message of their own, or go over the end of a real one.
        let meddle = |messages: &mut Vec<Vec<u8>>| match messages.last_mut().filter(|_| choice & 2 == 0) {
            Some(real) => real.iter_mut().rev().zip(bytes).for_each(|(byte, mask)| *byte ^= mask),
            None => messages.push(bytes.to_vec()),
        };
        (choice & 1 == 0).then(|| meddle(&mut down));
        let mut up = taps[1].exchange(&mut client, now, &down);
        (choice & 1 == 1).then(|| meddle(&mut up));
        down = taps[0].exchange(&mut server, now, &up);
        client.view(now, Detail::All, &mut View::default());
    }
});
