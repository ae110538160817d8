//! Any messages, from two linked peers, to each overlay in the registry.
//!
//! They travel in well-formed datagrams, so that they reach the overlay's own parser.

#![no_main]

use std::time::Duration;

use beltfire_net::overlay::{ChannelId, ObjectId, Overlay, OverlayConfig, Presence, PresenceId, Registry};
use beltfire_net::{
    Action, CloseReason, Connection, Contact, Delivery, Event, Key, Link, Outbox, Time, Traffic,
};

const HERE: Presence = Presence { id: PresenceId(1), team: 0, position: [0; 3], range: 1_000 };
const OBJECT: ObjectId = ObjectId(1);

fn contact(number: usize) -> Contact {
    Contact { key: Key::from_seed(number as u64), address: ([240, 0, 0, number as u8], 1).into() }
}

fn connect(overlay: &mut dyn Overlay, now: Time, link: Link) -> Connection {
    let connected = Event::Connected { link, contact: contact(link.index()), incoming: true };
    overlay.handle(now, connected, &mut Outbox::default());
    Connection::new(now, link)
}

fn play(overlay: &mut dyn Overlay, script: &[(u8, &[u8])]) {
    let (mut now, mut buffer) = (Time::ZERO, Vec::new());
    overlay.place(HERE).and(overlay.subscribe(ChannelId(1))).and(overlay.watch(OBJECT)).unwrap();
    let mut strangers = [0, 1].map(|index| connect(overlay, now, Link::new(index)));
    for &(choice, message) in script {
        now += Duration::from_millis(u64::from(choice / 2) * 32);
        let stranger = &mut strangers[usize::from(choice % 2)];
        let (mut sent, mut out) = (Outbox::default(), Outbox::default());
        let _ = stranger.send(Traffic::Upkeep, Delivery::Unreliable, message);
        stranger.flush(now, &mut sent);
        for action in sent.actions() {
            let Action::Send { link, bytes, .. } = action else { continue };
            overlay.handle(now, Event::Datagram { link, bytes }, &mut out);
        }

        let _ = (overlay.write(OBJECT, b"state"), overlay.request(OBJECT, b"request"));
        overlay.wake(now, &mut out);
        assert!(overlay.next_wake() > Some(now), "a wake-up leaves nothing due");
        while overlay.poll(&mut buffer).is_some() {}

        for action in out.actions() {
            let Action::Close(link) = action else { continue };
            overlay.handle(now, Event::Closed { link, reason: CloseReason::Local }, &mut Outbox::default());
            strangers[link.index()] = connect(overlay, now, link);
        }
    }
    overlay.leave(now, &mut Outbox::default());
    assert_eq!(overlay.neighbours(HERE.id), []);
}

libfuzzer_sys::fuzz_target!(|input: (bool, Vec<(u8, &[u8])>)| {
    let (is_newcomer, script) = input;
    let (registry, config) =
        (Registry::default(), OverlayConfig::simulated(contact(2), is_newcomer.then(|| contact(0)), 1));
    for name in registry.names() {
        play(&mut *registry.create(name, &config).unwrap(), &script);
    }
});
