//! Sizes and bounds.

use beltfire_net::{Connection, Delivery, Link, SendError, Time, Traffic};

use crate::pair::datagrams;

const MODES: [Delivery; 3] = [Delivery::Unreliable, Delivery::Until(Time::MAX), Delivery::Reliable];

fn connection() -> Connection {
    Connection::new(Time::ZERO, Link::new(0))
}

#[test]
fn a_message_over_the_limit_is_refused() {
    let limits = [Connection::MAX_MESSAGE, Connection::MAX_MESSAGE, Connection::MAX_RELIABLE_MESSAGE];
    for (delivery, limit) in MODES.into_iter().zip(limits) {
        let send = |size| connection().send(Traffic::Area, delivery, &vec![0; size]);
        assert_eq!(
            (send(limit), send(limit + 1)),
            (Ok(()), Err(SendError::TooLarge { size: limit + 1, limit }))
        );
    }
}

#[test]
fn every_queue_fills_up_even_with_empty_messages() {
    for (delivery, size) in MODES.into_iter().flat_map(|delivery| [(delivery, 0), (delivery, 1_000)]) {
        let (mut connection, message) = (connection(), vec![0; size]);
        let error = (0..100_000).find_map(|_| connection.send(Traffic::Area, delivery, &message).err());
        assert_eq!(error, Some(SendError::Full));
    }
}

#[test]
fn a_message_that_takes_the_room_left_shares_the_datagram() {
    let mut connection = connection();
    MODES.iter().for_each(|&delivery| connection.send(Traffic::Area, delivery, &[0; 100]).unwrap());
    let room = connection.room(Time::ZERO);
    connection.send(Traffic::Area, Delivery::Reliable, &vec![0; room]).unwrap();
    assert!(room > 750 && datagrams(&mut connection, Time::ZERO).0.len() == 1);
}

#[test]
fn an_idle_connection_sends_two_bytes_a_second() {
    let mut connection = connection();
    assert_eq!(datagrams(&mut connection, Time::from_millis(999)), (vec![], None));
    assert_eq!(connection.next_flush(), Time::from_secs(1));
    assert_eq!(datagrams(&mut connection, Time::from_secs(1)).0.concat().len(), 2);
}
