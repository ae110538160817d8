//! What each transport charges.

use beltfire_net::{Tally, Traffic};
use beltfire_net_sim::Transport;

use crate::probe::{LINK, Pair, ms};

#[test]
fn udp_charges_28_bytes_and_nothing_else() {
    let mut pair = Pair::connected(Transport::Udp);
    pair.stream(100);
    let (a, b) = (pair.sim.counters(pair.a), pair.sim.counters(pair.b));
    assert_eq!((a.up, a.datagrams_sent), (Tally::of(Traffic::Area, 100 * (4 + 28)), 100));
    assert_eq!((b.down, b.datagrams_received), (a.up, 100));
    assert_eq!((b.up.total(), b.datagrams_sent), (0, 0));
}

#[test]
fn quic_charges_a_padded_handshake_and_its_acknowledgements() {
    let pair = Pair::connected(Transport::Quic);
    assert_eq!(pair.sim.counters(pair.a).up, Tally::of(Traffic::Upkeep, 2 * 1_228 + 62));
    assert_eq!(pair.sim.counters(pair.b).up, Tally::of(Traffic::Upkeep, 1_228 + 62));
}

#[test]
fn quic_acknowledges_every_tenth_packet_of_a_one_way_stream_and_the_tail() {
    let mut pair = Pair::connected(Transport::Quic);
    pair.stream(105);
    assert_eq!(pair.sim.counters(pair.a).up[Traffic::Area], 105 * (4 + 62));
    assert_eq!(pair.sim.counters(pair.b).up, Tally::of(Traffic::Upkeep, 1_228 + 62 + 11 * 62));
}

#[test]
fn quic_acknowledgements_ride_free_on_regular_traffic() {
    let mut pair = Pair::connected(Transport::Quic);
    for number in 0..40 {
        pair.send(pair.a, number, 4);
        pair.send(pair.b, number, 4);
        pair.sim.run_for(ms(100));
    }
    assert_eq!(pair.sim.counters(pair.b).up[Traffic::Upkeep], 1_228 + 62);
}

#[test]
fn headers_are_shared_among_kinds_in_proportion() {
    let mut pair = Pair::connected(Transport::Udp);
    let mut tally = Tally::of(Traffic::Area, 75);
    tally[Traffic::Team] = 25;
    pair.sim.with_node(pair.a, |_, _, out| out.send(LINK, &[0; 100], tally));
    let up = pair.sim.counters(pair.a).up;
    assert_eq!((up[Traffic::Area], up[Traffic::Team], up.total()), (96, 32, 128));
}
