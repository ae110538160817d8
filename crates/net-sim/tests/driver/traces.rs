//! Mahimahi traces: their files, and the links that follow them.

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use beltfire_net::{Event, Time};
use beltfire_net_sim::{Access, HostConfig, Trace, Transport};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::probe::{LINK, Pair, add, ms};

/// Four chances in 100 ms: 60,000 bytes a second.
const FILE: &str = "10\n10\n40\n100\n";
const UDP_HEADERS: usize = 28;

fn trace(file: &str) -> Option<Trace> {
    Some(Trace::parse(file.as_bytes()).unwrap_or_else(|error| panic!("{error}, in {file:?}")))
}

fn sending(file: &str, queue: Duration) -> Pair {
    let line = |host: &mut HostConfig| {
        (host.line.up_trace, host.line.trace_offset, host.access.queue) = (trace(file), Some(ms(0)), queue);
    };
    Pair::between(line, |_| {})
}

/// Sends packets of these sizes on the wire at these times after the first second. Gives when each that arrived did so,
/// less the 50 ms of the way.
fn passed(pair: &mut Pair, packets: &[(u64, usize)]) -> Vec<u64> {
    for (&(at, size), number) in packets.iter().zip(0..) {
        pair.sim.run_until(Time::from_millis(1_000 + at));
        pair.send(pair.a, number, size - UDP_HEADERS);
    }
    pair.sim.run_for(ms(5_000));
    pair.sim.node(pair.b).datagrams.iter().map(|(at, _)| at.as_micros() / 1_000 - 1_050).collect()
}

#[test]
fn packets_share_a_chance_and_span_two_and_what_is_unused_is_lost() {
    // The first three fill the two chances at 10, and the fourth takes 100 bytes of the one at 40. The fifth has just
    // missed the rest of that. The sixth meets the second loop.
    let packets = [(0, 1_000), (0, 1_000), (5, 1_000), (5, 100), (40, 100), (101, 100)];
    assert_eq!(passed(&mut sending(FILE, ms(250)), &packets), [10, 10, 10, 40, 100, 110]);
}

#[test]
fn a_downlink_follows_its_trace_from_its_offset() {
    let line = |host: &mut HostConfig| {
        (host.line.down_trace, host.line.trace_offset) = (trace(FILE), Some(ms(1_025)))
    };
    // It reaches the downlink at 1,050 ms, which is 75 ms into a loop, and waits 25.
    assert_eq!(passed(&mut Pair::between(|_| {}, line), &[(0, 100)]), [25]);
}

#[test]
fn a_saturated_link_passes_the_mean_rate() {
    let mut pair = sending(FILE, ms(250));
    let times = passed(&mut pair, &Vec::from_iter((0..3_000).map(|at| (at, 1_000))));
    assert_eq!(times.iter().filter(|&at| (1_001..=3_000).contains(at)).count(), 120);
    assert_eq!(pair.sim.counters(pair.a).dropped_up as usize, 3_000 - times.len());
}

#[test]
fn the_queue_is_of_bytes_so_it_holds_packets_through_a_silence() {
    // 15,000 bytes a second, so 200 ms is 3,000 bytes. The fifth finds 4,000 waiting.
    let mut pair = sending(&"2000\n".repeat(20), ms(200));
    assert_eq!(passed(&mut pair, &[(0, 1_000); 6]), [1_000; 4]);
    assert_eq!(pair.sim.counters(pair.a).dropped_up, 2);
}

#[test]
fn nodes_are_told_the_mean_until_a_rate_replaces_the_trace() {
    let mut pair = Pair::new(Transport::Udp);
    pair.a = add(&mut pair.sim, |host| host.line.up_trace = trace(FILE));
    pair.dial(pair.a, pair.sim.contact(pair.b));
    pair.sim.run_for(ms(500));
    pair.sim.set_access(pair.a, Access::limited(1_000, 1_000));
    pair.sim.run_for(ms(500));
    let budgets = pair.events(pair.a).iter().map(|(_, event)| *event).skip(1);
    assert!(budgets.eq([60_000, 1_000].map(|bytes_per_s| Event::Budget { link: LINK, bytes_per_s })));
}

#[test]
fn each_stream_starts_at_an_offset_of_its_own() {
    let wait = |stream| {
        let line =
            |host: &mut HostConfig| (host.line.up_trace, host.line.stream) = (trace("1000"), Some(stream));
        passed(&mut Pair::between(line, |_| {}), &[(0, 100)])[0]
    };
    let waits = Vec::from_iter((0..200).map(wait));
    // Uniform over a second: the mean of 200 is 500 ± 20.
    assert!((440..560).contains(&(waits.iter().sum::<u64>() / 200)), "{waits:?}");
    assert!(BTreeSet::from_iter(&waits).len() > 160);
    assert_eq!(wait(7), waits[7]);
}

#[test]
fn a_file_is_read_however_it_was_saved() {
    let plain = trace("0\n48\n998\n1250\n1250\n");
    assert_eq!(plain.as_ref().unwrap().to_string(), "1.2 s long, mean 48.0 kbit/s, longest gap 950 ms");
    for file in [
        "\u{feff}LTE, driving\r\n\r\ntime (ms)\r\n0\r\n48\r\n998\r\n1250\r\n1250",
        "# a comment\r0\r48\r998\r1250\r1250\rEnd of the drive",
        "0;;\n48,0;;\n998,0;;\n;;\n1.250,0;;\n1250,0;;",
        "0.0\n4.8e1\n 998 \n\"1,250\"\n1 250\n",
    ] {
        assert_eq!(trace(file), plain, "{file:?}");
    }
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    for (file, cause) in [
        ("", "no time after 0"),
        ("0\n0", "no time after 0"),
        ("5\n\n7\n6", "line 4: 6 comes after 7"),
        ("0.048\n0.057", "line 1: `0.048` is not a time in whole milliseconds"),
        ("1.250\n2.500", "line 1: the mark in `1.250` could be for decimals or thousands"),
        ("5\nsix\n7", "line 2: `six` is not a time"),
        ("NaN\n7", "line 1: `NaN` is not a time"),
        ("5\n#REF!", "line 2: `#REF!` is not a time"),
        ("-5\n7", "line 1: `-5` is not a time"),
        ("0 10 20\n10 0 30", "line 1: `0 10 20` is not a time"),
        ("1700000000000", "line 1: `1700000000000` ms is over a week"),
    ] {
        let message = Trace::parse(file.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

/// `mm-link`, a millisecond at a time: each chance serves the queue, and then that millisecond's packets join it.
fn step_by_step(chances: &[u64], packets: &[(u64, usize)]) -> Vec<u64> {
    let length = chances[chances.len() - 1];
    let mut chances = (0..).flat_map(|round| chances.iter().map(move |at| round * length + at)).peekable();
    let (mut queue, mut passed) = (VecDeque::new(), Vec::new());
    for now in 0..6_000 {
        while chances.next_if_eq(&now).is_some() {
            let mut room = 1_500;
            while let Some(size) = queue.pop_front_if(|size| *size <= room) {
                room -= size;
                passed.push(now - 1_000);
            }
            queue.front_mut().into_iter().for_each(|size| *size -= room);
        }
        queue.extend(packets.iter().filter(|packet| packet.0 + 1_000 == now).map(|packet| packet.1));
    }
    passed
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 300, ..Default::default() })]

    #[test]
    fn a_link_agrees_with_a_queue_that_is_served_chance_by_chance(
        mut chances in prop::collection::vec(0..30u64, 0..8),
        mut packets in prop::collection::vec((0..100u64, 32..1_100usize), 1..40),
    ) {
        chances.push(7);
        chances.sort_unstable();
        packets.sort_by_key(|packet| packet.0);
        let file: String = chances.iter().map(|at| format!("{at}\n")).collect();
        prop_assert_eq!(passed(&mut sending(&file, ms(5_000)), &packets), step_by_step(&chances, &packets));
    }

    #[test]
    fn garbage_gives_a_trace_or_an_error(
        scraps in prop::collection::vec(select(&["\n", "\n", "0", "7", "999", ",", ".", "-", "e", " ", "é", "\x1b", "\0"][..]), 0..12),
    ) {
        match Trace::parse(scraps.concat().as_bytes()) {
            Ok(trace) => prop_assert!(trace.bytes_per_s() > 0 && trace.longest_gap() <= trace.length()),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
