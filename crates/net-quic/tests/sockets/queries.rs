//! Asking a host for its key and status.

use std::time::Duration;

use beltfire_net_quic::{Error, Failure, MAX_STATUS, query};

use crate::relay;
use crate::rig::Rig;

#[test]
fn even_a_full_host_gives_its_key_and_status_without_its_node_knowing() {
    let mut rig = Rig::new(|limits| limits.connections = 0);
    rig.relay.impair(0.0, Duration::from_millis(40));
    rig.net.set_status(rig.server, &[7; MAX_STATUS]).unwrap();
    assert!(matches!(rig.net.set_status(rig.server, &[8; MAX_STATUS + 1]), Err(Error::StatusTooLong(1_001))));
    let answer = rig.query(rig.relay.address()).unwrap();
    assert_eq!((answer.key, answer.status), (rig.net.contact(rig.server).key, vec![7; MAX_STATUS]));
    assert!(answer.rtt >= Duration::from_millis(40));
    assert!(rig.net.counters(rig.server).queries > 0 && rig.net.node(rig.server).events.is_empty());
}

#[test]
fn a_query_outlasts_the_loss_of_its_answer() {
    let mut rig = Rig::new(|_| {});
    rig.net.set_status(rig.server, b"here").unwrap();
    let address = rig.relay.address();
    let asker = std::thread::spawn(move || query(address, crate::rig::PATIENCE));
    rig.until(|rig| {
        rig.net.run_for(Duration::ZERO);
        rig.relay.down.loss = f64::from(u8::from(rig.relay.up.seen.len() >= 2));
        rig.net.counters(rig.server).queries > 0
    });
    rig.step();
    rig.relay.down.loss = 0.0;
    rig.until(|_| asker.is_finished());
    assert_eq!(asker.join().unwrap().unwrap().status, b"here");
}

#[test]
fn a_forged_address_never_gets_the_status_or_more_than_quics_threefold() {
    // The reply to a forged source never reaches the asker.
    let mut rig = Rig::new(|_| {});
    rig.net.set_status(rig.server, &[7; MAX_STATUS]).unwrap();
    rig.relay.down.loss = 1.0;
    let address = rig.relay.address();
    let asker = std::thread::spawn(move || query(address, Duration::from_millis(1_500)));
    rig.until(|rig| asker.is_finished() && !rig.relay.down.seen.is_empty());
    let counters = rig.net.counters(rig.server);
    assert!(counters.queries == 0 && counters.up.total() <= 3 * counters.down);
}

#[test]
fn silence_is_explained() {
    let socket = relay::socket();
    let error = query(socket.local_addr().unwrap(), Duration::from_millis(50)).unwrap_err();
    assert!(matches!(error, Error::Query { failure: Failure::NoAnswer, .. }));
    assert!(error.to_string().contains("UDP port"));
}
