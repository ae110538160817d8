//! A mesh among peers that say anything at all.

use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::channels::MAX_CHANNELS;
use super::digest::Digest;
use super::space::MAX_PRESENCES;
use super::store::MAX_OBJECTS;
use super::wire::{Fix, Serial, Stamp};
use super::*;
use crate::overlay::{Channels, ObjectId, Objects, OverlayError, Presence, PresenceId, Spatial, Version};
use crate::{Action, CloseReason, Connection, Contact};

const LINK: Link = Link::new(0);
const HERE: Presence = Presence { id: PresenceId(1), team: 0, position: [0; 3], range: 1_000 };

fn contact(number: u64) -> Contact {
    Contact { key: Key::from_seed(number), address: ([240, 0, 0, number as u8], 1).into() }
}

/// A mesh with one link, to a stranger that sends what it is given and acknowledges nothing.
struct Rig {
    mesh: Mesh,
    stranger: Connection,
    now: Time,
    closures: usize,
}

impl Rig {
    fn new(bootstrap: Option<Contact>) -> Self {
        let mut mesh = Mesh::new(&OverlayConfig::simulated(contact(0), bootstrap, 1));
        mesh.place(HERE).and(mesh.subscribe(ChannelId(1))).and(mesh.watch(ObjectId(1))).unwrap();
        let mut rig =
            Self { mesh, stranger: Connection::new(Time::ZERO, LINK), now: Time::ZERO, closures: 0 };
        rig.connect();
        rig
    }

    fn connect(&mut self) {
        self.stranger = Connection::new(self.now, LINK);
        let connected = Event::Connected { link: LINK, contact: contact(1), incoming: true };
        self.mesh.handle(self.now, connected, &mut Outbox::default());
    }

    fn say(&mut self, message: &Message) {
        let mut bytes = Vec::new();
        message.encode(&[], &mut bytes);
        self.say_bytes(&bytes);
    }

    fn say_bytes(&mut self, message: &[u8]) {
        let (mut sent, mut out) = (Outbox::default(), Outbox::default());
        self.stranger.send(Traffic::Upkeep, Delivery::Unreliable, message).unwrap();
        self.stranger.flush(self.now, &mut sent);
        for action in sent.actions() {
            let Action::Send { bytes, .. } = action else { continue };
            self.mesh.handle(self.now, Event::Datagram { link: LINK, bytes }, &mut out);
        }
        self.mesh.wake(self.now, &mut out);
        if out.actions().any(|action| action == Action::Close(LINK)) {
            self.closures += 1;
            self.mesh.handle(self.now, Event::Closed { link: LINK, reason: CloseReason::Local }, &mut out);
            self.connect();
        }
    }
}

#[test]
fn a_peer_that_exceeds_a_bound_is_cut_off() {
    let subscribe = |n| Message::Subscribe(ChannelId(n));
    let place = |n| {
        let presence = Presence { id: PresenceId(n), ..HERE };
        Message::Place { serial: Serial(n + 1), stamp: Stamp::default(), presence }
    };
    for (bound, message) in [(MAX_CHANNELS, subscribe as fn(u64) -> Message), (MAX_PRESENCES, place)] {
        let mut rig = Rig::new(None);
        (0..bound as u64).for_each(|n| rig.say(&message(n)));
        assert_eq!(rig.closures, 0);
        rig.say(&message(bound as u64));
        assert_eq!((rig.closures, rig.mesh.neighbours(HERE.id)), (1, vec![]));
    }
}

#[test]
fn objects_that_only_a_lost_peer_watched_take_no_room() {
    let mut rig = Rig::new(None);
    for id in (0..2 * MAX_OBJECTS as u64).map(ObjectId) {
        rig.say(&Message::Object { id, watches: true, runs: false, version: None });
    }
    assert_eq!(rig.mesh.watch(ObjectId(u64::MAX)), Err(OverlayError::Full));
    rig.say(&Message::Farewell);
    assert_eq!(rig.mesh.watch(ObjectId(u64::MAX)), Ok(()));
}

#[test]
fn a_peer_that_talks_but_never_acknowledges_is_cut_off() {
    let mut rig = Rig::new(None);
    for second in 0..12 {
        assert_eq!(rig.closures, 0);
        rig.now = Time::from_secs(second);
        rig.say(&Message::Ping);
    }
    assert_eq!(rig.closures, 1);
}

#[test]
fn positions_keep_their_order_as_stamps_wrap() {
    let mut rig = Rig::new(None);
    let (serial, mut stamp) = (Serial(1), (0..65_530).fold(Stamp::default(), |stamp, _| stamp.next()));
    let at = |x| Presence { position: [x, 0, 0], range: 0, ..HERE };
    rig.say(&Message::Place { serial, stamp, presence: at(0) });
    for x in 1..12 {
        let late = Fix::new(serial, stamp, &at(-1));
        stamp = stamp.next();
        rig.say(&Message::Move(Fix::new(serial, stamp, &at(x))));
        rig.say(&Message::Move(late));
        assert_eq!(rig.mesh.neighbours(HERE.id)[0].presence, at(x));
    }
}

/// A well-formed message, with numbers from the ends of their ranges.
fn message() -> impl Strategy<Value = Vec<u8>> {
    let number = select(&[0, 1, 2, 3, 1 << 63, u64::MAX >> 1, u64::MAX][..]);
    (0..18usize, [number.clone(), number.clone(), number], any::<[bool; 2]>()).prop_map(
        |(kind, [a, b, c], flags)| {
            let presence = Presence { id: PresenceId(a), team: 0, position: [b.cast_signed(); 3], range: c };
            let (serial, stamp) = (Serial(a), (0..b % 4).fold(Stamp::default(), |stamp, _| stamp.next()));
            let (id, version, [watches, runs]) = (ObjectId(a), Version { writes: b, writer: c }, flags);
            let messages = [
                Message::Multicast(Fix::new(serial, stamp, &presence)),
                Message::Move(Fix::new(serial, stamp, &presence)),
                Message::Place { serial, stamp, presence },
                Message::Withdraw(serial),
                Message::Direct,
                Message::Subscribe(ChannelId(a)),
                Message::Unsubscribe(ChannelId(a)),
                Message::Publish(ChannelId(a)),
                Message::Object { id, watches, runs, version: (c > 0).then_some(version) },
                Message::Request(id),
                Message::Offer(vec![(id, version)]),
                Message::Want(vec![id]),
                Message::Member,
                Message::Join,
                Message::Roster(vec![contact(a), contact(b)]),
                Message::CaughtUp { briefing: runs },
                Message::Check { roster: Digest::default(), states: Digest::of([(a, b)].into_iter()) },
                Message::Ping,
            ];
            let mut bytes = Vec::new();
            messages[kind].encode(&[], &mut bytes);
            bytes
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_messages_cause_a_panic_or_outlast_their_sender(
        is_founder: bool,
        script in vec((prop_oneof![9 => message(), 1 => vec(any::<u8>(), 0..40)], 0..600u64), 0..80),
    ) {
        let mut rig = Rig::new((!is_founder).then(|| contact(1)));
        for (bytes, pause_ms) in script {
            rig.now += Duration::from_millis(pause_ms);
            rig.say_bytes(&bytes);
            let _ = rig.mesh.write(ObjectId(1), b"state");
        }
        rig.say(&Message::Farewell);
        prop_assert_eq!(rig.mesh.neighbours(HERE.id), []);
        prop_assert_eq!(rig.mesh.write(ObjectId(1), b"mine").is_ok(), rig.mesh.status() == Status::Joined);
    }
}
