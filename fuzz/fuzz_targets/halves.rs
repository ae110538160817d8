//! Any datagrams from a tunnel. Whatever they leave behind, a packet that follows must still cross.

#![no_main]

#[path = "../../crates/net-quic/src/relays/halves.rs"]
mod halves;

libfuzzer_sys::fuzz_target!(|datagrams: Vec<Vec<u8>>| {
    let mut joiner = halves::Joiner::default();
    datagrams.into_iter().for_each(|datagram| _ = joiner.take(datagram.into()));
    // The first may meet a stray half with its own number.
    let packet = [0xc0; 1_200];
    let mut cross = |number| halves::split(&packet, number).filter_map(|half| joiner.take(half)).last();
    cross(0);
    assert_eq!(cross(1).as_deref(), Some(&packet[..]));
});
