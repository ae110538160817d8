//! The stack among peers that say anything at all.

use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::Topic;
use super::seal::{Seal, Seals, Subject};
use super::store::Item;
use super::wire::{Care, Errand, Landmark, Message, encode};
use crate::overlay::{
    ChannelId, ObjectId, Overlay, OverlayConfig, OverlayEvent, Presence, PresenceId, Record, Registry,
    Version,
};
use crate::{
    Action, CloseReason, Connection, Contact, Delivery, Event, Key, Link, Outbox, Signer, Time, Traffic,
};

const HERE: Presence = Presence { id: PresenceId(1), team: 0, position: [0; 3], range: 100 };
const CHANNEL: ChannelId = ChannelId(1);
const OBJECT: ObjectId = ObjectId(1);
/// The two strangers that have links, and the peer under test.
const HONEST: usize = 0;
const CHEAT: usize = 1;
const ME: usize = 2;
/// Kinds of speech.
const MOVE: u8 = 0;
const GONE: u8 = 3;

fn contact(number: usize) -> Contact {
    Contact { key: Key::from_seed(number as u64), address: ([240, 0, 0, number as u8], 1).into() }
}

fn seals(number: usize) -> Seals {
    Seals::new(Signer::simulated(contact(number).key), u32::MAX - 2)
}

fn bytes_of(message: &Message, payload: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    encode(message, &mut bytes);
    [&bytes, payload].concat()
}

/// Speech with a card and an exact position, of the sender's own presence or of `owner`'s.
fn speech(kind: u8, owner: Option<usize>, sequence: u16, presence: Presence) -> Vec<u8> {
    let head = (0x94 | kind << 5, presence.id.0 as u32, 0_u8, sequence.to_le_bytes());
    let card = (owner.map(contact), [0_u8; 2], presence.id, presence.team, presence.range);
    let mut bytes = Vec::new();
    encode(&(head, card, presence.position), &mut bytes);
    bytes
}

fn at(x: i64) -> Presence {
    Presence { position: [x, 0, 0], ..HERE }
}

/// An overlay with links to two strangers, which send what they are given and acknowledge nothing.
struct Rig {
    overlay: Box<dyn Overlay>,
    strangers: [Connection; 2],
    now: Time,
    closures: usize,
}

impl Rig {
    fn new(name: &str, bootstrap: Option<Contact>) -> Self {
        let config = OverlayConfig::simulated(contact(ME), bootstrap, 1);
        let mut overlay = Registry::default().create(name, &config).unwrap();
        overlay.place(HERE).and(overlay.subscribe(CHANNEL)).and(overlay.watch(OBJECT)).unwrap();
        let strangers = [0, 1].map(|index| Connection::new(Time::ZERO, Link::new(index)));
        let mut rig = Self { overlay, strangers, now: Time::ZERO, closures: 0 };
        [HONEST, CHEAT].into_iter().for_each(|stranger| rig.connect(stranger));
        rig
    }

    fn connect(&mut self, stranger: usize) {
        let link = self.strangers[stranger].link();
        self.strangers[stranger] = Connection::new(self.now, link);
        let connected = Event::Connected { link, contact: contact(stranger), incoming: true };
        self.overlay.handle(self.now, connected, &mut Outbox::default());
    }

    fn say(&mut self, stranger: usize, message: &[u8]) {
        let (mut sent, mut out) = (Outbox::default(), Outbox::default());
        self.strangers[stranger].send(Traffic::Upkeep, Delivery::Unreliable, message).unwrap();
        self.strangers[stranger].flush(self.now, &mut sent);
        for action in sent.actions() {
            let Action::Send { link, bytes, .. } = action else { continue };
            self.overlay.handle(self.now, Event::Datagram { link, bytes }, &mut out);
        }
        self.overlay.wake(self.now, &mut out);
        for action in out.actions() {
            let Action::Close(link) = action else { continue };
            self.closures += 1;
            let closed = Event::Closed { link, reason: CloseReason::Local };
            self.overlay.handle(self.now, closed, &mut Outbox::default());
            self.connect(link.index());
        }
    }

    /// Has the cheat pass on an errand that ends at the peer under test.
    fn route(&mut self, errand: Errand, payload: &[u8]) {
        let message = Message::Routed { key: contact(ME).key.digest(), hops: 1, errand };
        self.say(CHEAT, &bytes_of(&message, payload));
    }

    /// The signed messages that the game has been given since the last call, each with its sender.
    fn messages(&mut self) -> Vec<(Key, Vec<u8>)> {
        let (mut messages, mut buffer) = (Vec::new(), Vec::new());
        while let Some(event) = self.overlay.poll(&mut buffer) {
            if let OverlayEvent::Published { peer, payload, .. }
            | OverlayEvent::Request { peer, payload, .. }
            | OverlayEvent::Direct { peer, payload, .. } = event
            {
                messages.push((peer, payload.to_vec()));
            }
        }
        messages
    }

    fn seen(&self) -> Vec<Presence> {
        self.overlay.neighbours(HERE.id).iter().map(|neighbour| neighbour.presence).collect()
    }
}

fn rigs() -> impl Iterator<Item = Rig> {
    let rigs: Vec<_> = Registry::default().names().map(|name| Rig::new(name, None)).collect();
    rigs.into_iter()
}

#[test]
fn a_forwarder_cannot_forge_alter_redirect_or_replay_a_signed_message() {
    let direct = |seal| Errand::Direct { traffic: Traffic::Area, care: Care::SURELY, presence: None, seal };
    type Wrap = fn(Seal) -> Errand;
    let cases: [(_, _, Wrap); 3] = [
        (Subject::Publication(CHANNEL), Subject::Publication(ChannelId(2)), |seal| {
            Errand::Publish(CHANNEL, seal)
        }),
        (Subject::Request(OBJECT), Subject::Request(ObjectId(2)), |seal| Errand::Request(OBJECT, seal)),
        (Subject::Direct(contact(ME).key, None), Subject::Direct(contact(CHEAT).key, None), direct),
    ];
    for mut rig in rigs() {
        let (mut honest, author) = (seals(HONEST), contact(HONEST).key);
        for (subject, elsewhere, errand) in cases {
            let genuine = honest.seal(subject, b"yes");
            rig.route(errand(seals(CHEAT).stamp(subject, b"yes").of(author)), b"yes");
            rig.route(errand(genuine), b"no");
            rig.route(errand(honest.seal(elsewhere, b"yes")), b"yes");
            assert_eq!(rig.messages(), []);
            rig.route(errand(genuine), b"yes");
            rig.route(errand(genuine), b"yes");
            assert_eq!(rig.messages(), [(author, b"yes".to_vec())]);
        }
    }
}

#[test]
fn an_overtaken_publication_is_dropped_even_as_seals_wrap() {
    let (mut rig, mut honest) = (Rig::new("psense", None), seals(HONEST));
    let sealed = [0, 1, 2, 3, 4].map(|number| honest.seal(Subject::Publication(CHANNEL), &[number]));
    for number in [0, 3, 1, 2, 4] {
        rig.route(Errand::Publish(CHANNEL, sealed[usize::from(number)]), &[number]);
    }
    assert_eq!(Vec::from_iter(rig.messages().into_iter().map(|(_, payload)| payload[0])), [0, 3, 4]);
}

#[test]
fn a_record_is_stored_only_under_the_key_that_signed_it() {
    let mut rig = Rig::new("simmud", None);
    let [honest, cheat] = [HONEST, CHEAT].map(|number| Signer::simulated(contact(number).key));
    let genuine = Record::sign(&honest, 1, b"300 credits").unwrap();
    for record in [&genuine, &Record::sign(&cheat, 2, b"no credits").unwrap()] {
        rig.say(CHEAT, &bytes_of(&Message::State(Item::Record(honest.key())), record.as_bytes()));
    }
    rig.overlay.fetch(honest.key()).unwrap();
    let (mut fetched, mut buffer) = (None, Vec::new());
    while let Some(event) = rig.overlay.poll(&mut buffer) {
        if let OverlayEvent::Fetched { record, .. } = event {
            fetched = record.map(<[u8]>::to_vec);
        }
    }
    assert_eq!(fetched.as_deref(), Some(genuine.as_bytes()));
}

#[test]
fn hints_cannot_hide_a_presence_whose_own_peer_speaks() {
    for (kind, lead) in [(GONE, 1), (GONE, 60), (GONE, 20_000), (MOVE, 60), (MOVE, 20_000)] {
        for mut rig in rigs() {
            for sequence in 0..10 {
                rig.say(CHEAT, &speech(kind, Some(HONEST), sequence + lead, at(5_000)));
                let presence = at(sequence.into());
                rig.say(HONEST, &speech(MOVE, None, sequence, presence));
                assert!(sequence == 0 || rig.seen() == [presence], "kind {kind}, lead {lead}, at {sequence}");
            }
        }
    }
}

#[test]
fn a_late_message_does_not_bring_a_withdrawn_presence_back() {
    for mut rig in rigs() {
        rig.say(HONEST, &speech(MOVE, None, 1, at(1)));
        rig.say(HONEST, &speech(GONE, None, 4, at(4)));
        rig.say(HONEST, &speech(MOVE, None, 2, at(2)));
        rig.say(CHEAT, &speech(MOVE, Some(HONEST), 3, at(3)));
        assert_eq!(rig.seen(), []);
    }
}

#[test]
fn positions_keep_their_order_as_sequence_numbers_wrap() {
    for mut rig in rigs() {
        for x in 0..12 {
            let sequence = 65_524_u16.wrapping_add(2 * x as u16);
            rig.say(HONEST, &speech(MOVE, None, sequence, at(x)));
            rig.say(HONEST, &speech(MOVE, None, sequence.wrapping_sub(1), at(-1)));
            assert_eq!(rig.seen(), [at(x)]);
        }
    }
}

#[test]
fn one_peers_presences_are_bounded_and_leave_room_for_others() {
    let mut rig = Rig::new("mesh", None);
    (0..1_000).for_each(|id| rig.say(CHEAT, &speech(MOVE, None, 0, Presence { id: PresenceId(id), ..HERE })));
    rig.say(HONEST, &speech(MOVE, None, 0, HERE));
    assert_eq!(rig.seen().len(), 512 + 1);
}

#[test]
fn a_peer_that_talks_but_never_acknowledges_is_cut_off() {
    let mut rig = Rig::new("von", None);
    for half_second in 0..94 {
        assert!(rig.closures == 0 || half_second > 90);
        rig.now = Time::ZERO + Duration::from_millis(500) * half_second;
        [HONEST, CHEAT]
            .into_iter()
            .for_each(|stranger| rig.say(stranger, &bytes_of(&Message::Ping(Landmark::Unknown), &[])));
    }
    assert_eq!(rig.closures, 2);
}

/// A well-formed message, with numbers from the ends of their ranges.
fn message() -> impl Strategy<Value = Vec<u8>> {
    let number = select(&[0, 1, 2, 3, 1 << 63, u64::MAX >> 1, u64::MAX][..]);
    (0..24_usize, [number.clone(), number.clone(), number]).prop_map(|(kind, [a, b, c])| {
        let presence = Presence { id: PresenceId(a), team: 0, position: [b.cast_signed(); 3], range: c };
        let (item, version, other) =
            (Item::Object(ObjectId(a)), Version { writes: b, writer: c }, contact(a as usize));
        let topics =
            [Topic::Channel(ChannelId(a)), Topic::Object(ObjectId(a)), Topic::Region([a.cast_signed(); 2])];
        let (topic, landmark) =
            (topics[b as usize % 3], Landmark::Solid([b as i32, (c >> 32) as i32, c as i32]));
        let routed = |errand| Message::Routed { key: b, hops: c as u8, errand };
        let messages = [
            Message::Ping(landmark),
            Message::Bundle([b as i64, c as i64, i64::MAX], (b % 3) as u8),
            Message::Member(landmark),
            Message::Ask(vec![b as u32; a as usize % 3]),
            Message::Contacts(vec![other, contact(b as usize)]),
            Message::Join,
            Message::Welcome(vec![other]),
            routed(Errand::Join { sponsor: a, is_check: a % 2 == 0 }),
            routed(Errand::Find { asker: a, digits: c as u8, incumbent: None }),
            routed(Errand::Found(other)),
            routed(Errand::Get { item, asker: c, held: None }),
            Message::Graft(topic, Some(version)),
            Message::Prune(topic),
            Message::Head(topic, other, Some(version)),
            Message::Descend(topic, other),
            Message::Offer(vec![(item, version)]),
            Message::Want(vec![item]),
            Message::Claim(item, Some(version)),
            Message::Yield(item, Some(version)),
            Message::Who(a as u32),
        ];
        let spoken =
            || speech(kind as u8 % 2 * GONE, (kind > 21).then_some(c as usize % 4), b as u16, presence);
        messages.get(kind).map_or_else(spoken, |message| bytes_of(message, &[]))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_messages_cause_a_panic_or_outlast_their_senders(
        name in select(Vec::from_iter(Registry::default().names().map(str::to_owned))),
        is_founder: bool,
        script in vec((0..2_usize, prop_oneof![9 => message(), 1 => vec(any::<u8>(), 0..40)], 0..600_u64), 0..80),
    ) {
        let mut rig = Rig::new(&name, (!is_founder).then(|| contact(HONEST)));
        for (stranger, bytes, pause_ms) in script {
            rig.now += Duration::from_millis(pause_ms);
            rig.say(stranger, &bytes);
            let _ = rig.overlay.write(OBJECT, b"state");
        }
        for _ in 0..20 {
            rig.now += Duration::from_millis(250);
            [HONEST, CHEAT].into_iter().for_each(|stranger| rig.say(stranger, &bytes_of(&Message::Farewell, &[])));
        }
        prop_assert_eq!(rig.seen(), []);
        prop_assert!(!is_founder || rig.overlay.write(OBJECT, b"mine").is_ok());
    }
}
