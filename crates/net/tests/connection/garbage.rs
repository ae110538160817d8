//! Datagrams that no correct peer sends.

use beltfire_net::{Connection, Delivery, Inbox, Link, Malformed, Time, Traffic};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::pair::{ROUND, datagrams, seeded};

fn connection() -> Connection {
    Connection::new(Time::ZERO, Link::new(0))
}

#[test]
fn a_datagram_that_is_cut_short_changes_nothing() {
    let (mut sender, mut receiver, mut inbox) = (connection(), connection(), Inbox::default());
    sender.send(Traffic::Area, Delivery::Reliable, b"first").unwrap();
    sender.send(Traffic::Area, Delivery::Reliable, b"second").unwrap();
    let whole = datagrams(&mut sender, Time::ZERO).0.concat();
    let cut = &whole[..whole.len() - 1];
    assert_eq!(receiver.receive(Time::ZERO, cut, &mut inbox).err(), Some(Malformed::Truncated));
    assert_eq!(receiver.receive(Time::ZERO, &whole, &mut inbox).unwrap().count(), 2);
}

#[test]
fn an_acknowledgement_of_nothing_and_an_oversized_datagram_are_refused() {
    let error = |bytes: &[u8]| connection().receive(Time::ZERO, bytes, &mut Inbox::default()).err();
    assert_eq!(error(&[3, 0, 10, 0, 0]), Some(Malformed::AcknowledgesUnsent));
    assert_eq!(error(&[0; 1_101]), Some(Malformed::OverLimit));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn random_bytes_cause_no_panic(script in vec(vec(prop_oneof![0..8u8, any::<u8>()], 0..24), 0..60)) {
        let (mut connection, mut inbox, mut now) = (connection(), Inbox::default(), Time::ZERO);
        for bytes in script {
            connection.send(Traffic::Area, Delivery::Reliable, &bytes).unwrap();
            datagrams(&mut connection, now);
            now += ROUND;
            let _ = connection.receive(now, &bytes, &mut inbox);
        }
    }

    #[test]
    fn damage_to_a_conversation_causes_no_panic(script in vec((any::<Index>(), prop_oneof![Just(0), any::<u8>()]), 0..80)) {
        let (mut ends, mut inbox, mut now) = ([connection(), connection()], Inbox::default(), Time::ZERO);
        for (place, damage) in script {
            now += ROUND;
            for delivery in [Delivery::Reliable, Delivery::Until(now + ROUND * 5), Delivery::Unreliable] {
                ends[0].send(Traffic::Area, delivery, &[damage]).unwrap();
            }
            for mut bytes in datagrams(&mut ends[0], now).0 {
                *place.get_mut(&mut bytes) ^= damage;
                let _ = ends[1].receive(now, &bytes, &mut inbox);
            }
            ends.swap(0, 1);
        }
    }
}
