//! Any messages to a server and to its client, in well-formed datagrams, while real ones keep a match going.

#![no_main]

use std::sync::LazyLock;
use std::time::Duration;

use beltfire_game::cavern::{Challenge, Tuning, Vote};
use beltfire_game::planets::{self, Destination, Goods, ItemId, Realm};
use beltfire_game::{Axis, Command, Name, PlayerId, Request, Rules, View, Ware, ZoneId};
use beltfire_net::{
    Action, Connection, Contact, Delivery, Event, Inbox, Key, Link, Node, Outbox, Time, Traffic,
};
use beltfire_sync::{Arena, Client, Detail, Netcode, Report, Seat, Server, Venues};
use beltfire_world::Position;
use beltfire_world::belt::{Belt, Surroundings};
use beltfire_world::cavern::Cavern;
use beltfire_world::planet::PlanetId;

const LINK: Link = Link::new(0);
const OTHER: Link = Link::new(1);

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
    /// What the node sent on its other link.
    passing: Vec<Vec<u8>>,
}

impl Tap {
    /// Gives a node these messages, wakes it, and takes what it sends.
    fn exchange(&mut self, node: &mut dyn Node, now: Time, messages: &[Vec<u8>]) -> Vec<Vec<u8>> {
        let (mut sent, mut inbox, mut heard) = (Outbox::default(), Inbox::default(), Vec::new());
        for message in messages {
            _ = self.connection.send(Traffic::Area, Delivery::Unreliable, message);
        }
        self.connection.flush(now, &mut sent);
        datagrams(&sent, LINK)
            .for_each(|bytes| node.handle(now, Event::Datagram { link: LINK, bytes }, &mut self.out));
        node.wake(now, &mut self.out);
        assert!(node.next_wake() > Some(now), "a wake-up leaves nothing due");
        for bytes in datagrams(&self.out, LINK) {
            heard.extend(self.connection.receive(now, bytes, &mut inbox).unwrap().map(<[u8]>::to_vec));
        }
        self.passing.extend(datagrams(&self.out, OTHER).map(<[u8]>::to_vec));
        self.out.clear();
        heard
    }
}

fn datagrams(out: &Outbox, on: Link) -> impl Iterator<Item = &[u8]> {
    out.actions().filter_map(move |action| match action {
        Action::Send { link, bytes, .. } if link == on => Some(bytes),
        _ => None,
    })
}

libfuzzer_sys::fuzz_target!(|input: (u8, Vec<(u8, &[u8])>)| {
    let (is_hall, is_universe, script) = (input.0 % 3 == 1, input.0 % 3 == 2, input.1);
    let contact = Contact { key: Key::from_seed(0), address: ([240, 0, 0, 1], 1).into() };
    let arena = Arena::new(Rules::default(), CENTRE.belt().clone());
    let cavern = Arena::new(Tuning::default().rules(2), Cavern::new(1, 9));
    let venues = Venues::new(cavern.clone(), cavern, 4);
    let server = if is_universe {
        Server::universe(Realm::new(1, 2, Default::default()), arena, venues.clone(), Netcode::default(), 4)
            .saving()
    } else {
        Server::new([arena.clone(), arena], Netcode::default(), 4)
    };
    let mut server = server.hosted(Server::MESSAGES_PER_S);
    if is_hall {
        server.open_hall(ZoneId(0), venues);
    }
    let mate = Contact { key: Key::from_seed(1), ..contact };
    // The second is honest, and gives the first a ship to be told of.
    let [mut client, mut honest] = [0, 2].map(|player| {
        let client = Client::new(contact, ZoneId(0), Netcode::default()).sharing(CENTRE.belt());
        let (mut client, mut command) =
            (client.wishing(PlayerId(player)).named(Name::default()), Command::default());
        (command.fire, command.yaw, command.boost) = (true, Axis::new(1.0), true);
        client.command(command);
        client
    });

    let mut now = Time::ZERO;
    let mut taps = [&mut server as &mut dyn Node, &mut client].map(|node| {
        let mut tap =
            Tap { connection: Connection::new(now, LINK), out: Outbox::default(), passing: Vec::new() };
        node.handle(now, Event::Connected { link: LINK, contact, incoming: false }, &mut tap.out);
        tap
    });
    let (mut down, mut from_honest) = (Vec::new(), Outbox::default());
    server.handle(now, Event::Connected { link: OTHER, contact: mate, incoming: true }, &mut taps[0].out);
    honest.handle(now, Event::Connected { link: OTHER, contact, incoming: false }, &mut from_honest);
    for (choice, bytes) in script.into_iter().take(64) {
        now += Duration::from_millis(u64::from(choice / 4) * 2);
        let point = CENTRE.belt().upgrade_point(0);
        let (chart, respawn) = (Request::Chart(point.cell()), Request::RespawnAt(Some(point)));
        let requests = [
            chart,
            respawn,
            Request::Scores,
            Request::Refit(Default::default()),
            Request::JoinParty(1),
            Request::Buy(Ware::Plating),
            Request::Enter(Challenge::Rated),
            Request::Enter(Challenge::FreeForAll),
            Request::Vote(Vote::NewMap),
            Request::Withdraw,
            Request::Travel(Destination::Belt),
            Request::Travel(Destination::Planet(PlanetId::ALL[usize::from(choice) % PlanetId::ALL.len()])),
            Request::Act(planets::Action::Equip(ItemId(choice.into()))),
            Request::Act(planets::Action::Drop(Goods::Item(ItemId(choice.into())))),
            Request::Act(planets::Action::Give(PlayerId(2), Goods::Item(ItemId(choice.into())))),
        ];
        honest.request(requests[6 + usize::from(choice % 2)].clone());
        requests.get(bytes.len() % 16).into_iter().for_each(|request| client.request(request.clone()));
        // The bytes are a message of their own, or go over the end of a real one.
        let meddle = |messages: &mut Vec<Vec<u8>>| match messages.last_mut().filter(|_| choice & 2 == 0) {
            Some(real) => real.iter_mut().rev().zip(bytes).for_each(|(byte, mask)| *byte ^= mask),
            None => messages.push(bytes.to_vec()),
        };
        (choice & 1 == 0).then(|| meddle(&mut down));
        let mut up = taps[1].exchange(&mut client, now, &down);
        (choice & 1 == 1).then(|| meddle(&mut up));
        honest.wake(now, &mut from_honest);
        for bytes in datagrams(&std::mem::take(&mut from_honest), OTHER) {
            server.handle(now, Event::Datagram { link: OTHER, bytes }, &mut taps[0].out);
        }
        down = taps[0].exchange(&mut server, now, &up);
        for bytes in taps[0].passing.drain(..) {
            honest.handle(now, Event::Datagram { link: OTHER, bytes: &bytes }, &mut from_honest);
        }
        for report in Vec::from_iter(std::iter::from_fn(|| server.poll())) {
            match report {
                Report::Knocked { contact, .. } => {
                    let mut purse = beltfire_game::Purse::default();
                    purse.credits = u32::MAX;
                    server.admit(contact.key);
                    server.endow(contact.key, purse);
                }
                Report::Saving { key, .. } => server.saved(key, choice & 4 == 0),
                Report::Offended { contact, .. } => assert_ne!(contact, mate),
                _ => {}
            }
        }
        if server.is_unsaved() {
            server.cut();
            server.committed(choice & 8 == 0);
        }
        client.view(now, Detail::All, &mut View::default());
    }
    assert_eq!(server.realm().map(|realm| realm.audit().faults).unwrap_or_default(), [""; 0]);
});
