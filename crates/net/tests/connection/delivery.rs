//! What each delivery mode promises, and what a connection learns of its path.

use std::time::Duration;

use beltfire_net::{Connection, Delivery};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::pair::{Pair, ROUND, seeded};

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn loss_duplication_and_reordering_break_no_promise(
        fates in vec(vec(1..8u32, 0..3), 50..400),
        script in vec((0..3u8, 2..3_000usize), 1..100),
    ) {
        let mut fates = fates.into_iter();
        let mut pair = Pair::new(move |_| fates.next().unwrap_or(vec![1]));
        let mut sent = [vec![], vec![], vec![]];
        for (number, (mode, size)) in (0..).zip(script) {
            let mut message = vec![mode, number];
            message.resize(if mode == 0 { size } else { 2 + size % 300 }, number);
            let modes = [Delivery::Reliable, Delivery::Until(pair.now + ROUND * 2_000), Delivery::Unreliable];
            pair.send(modes[usize::from(mode)], &message);
            sent[usize::from(mode)].push(message);
            pair.round();
        }
        pair.rounds(2_000);
        let [reliable, mut timely, mut unreliable] =
            [0, 1, 2].map(|mode| pair.received.iter().filter(|m| m[0] == mode).cloned().collect::<Vec<_>>());
        timely.sort();
        unreliable.sort();
        prop_assert_eq!((&reliable, &timely, pair.sender.backlog()), (&sent[0], &sent[1], 0));
        prop_assert!(unreliable.is_sorted_by(|a, b| a < b) && unreliable.iter().all(|m| sent[2].contains(m)));
    }
}

#[test]
fn every_counter_wraps_unnoticed() {
    let mut count = 0;
    let mut pair = Pair::new(move |_| {
        count += 1;
        if count % 11 == 0 { vec![] } else { vec![1, 3] }
    });
    for number in 0..70_000u32 {
        pair.send(Delivery::Reliable, &number.to_le_bytes());
        pair.send(Delivery::Until(pair.now + ROUND * 100), b"!");
        pair.round();
    }
    pair.rounds(100);
    let numbers = pair.received.iter().filter_map(|message| message.first_chunk().copied());
    assert!(numbers.map(u32::from_le_bytes).eq(0..70_000));
    assert_eq!(pair.received.len(), 2 * 70_000);
}

#[test]
fn lost_acknowledgements_cause_no_second_delivery() {
    let mut pair = Pair::new(|is_forth| if is_forth { vec![1] } else { vec![] });
    pair.send(Delivery::Reliable, b"once");
    pair.send(Delivery::Until(pair.now + ROUND * 100), b"only");
    pair.rounds(100);
    assert_eq!(pair.sender.backlog(), 4);
    pair.path = Box::new(|_| vec![1]);
    pair.rounds(100);
    assert_eq!((pair.sender.backlog(), pair.received), (0, vec![b"once".to_vec(), b"only".to_vec()]));
}

#[test]
fn after_an_outage_only_reliable_messages_are_still_sent() {
    let mut pair = Pair::new(|_| vec![]);
    pair.send(Delivery::Unreliable, b"state");
    pair.send(Delivery::Until(pair.now + ROUND * 10), b"shot");
    pair.send(Delivery::Reliable, &[7; Connection::MAX_RELIABLE_MESSAGE]);
    pair.rounds(20);
    pair.path = Box::new(|_| vec![1]);
    pair.rounds(60);
    assert_eq!(pair.received, [[7; Connection::MAX_RELIABLE_MESSAGE]]);
}

#[test]
fn receipts_tell_which_flushes_arrived() {
    let mut arrives = [true, false, true].into_iter();
    let mut pair =
        Pair::new(move |is_forth| if !is_forth || arrives.next() != Some(false) { vec![1] } else { vec![] });
    let receipts = [(); 3].map(|()| {
        pair.send(Delivery::Unreliable, b"state");
        pair.round().unwrap()
    });
    pair.rounds(30);
    assert_eq!(receipts.map(|receipt| pair.sender.is_acknowledged(receipt)), [true, false, true]);
}

#[test]
fn round_trip_and_loss_are_measured() {
    let mut count = 0;
    let mut pair = Pair::new(move |is_forth| {
        count += u32::from(is_forth);
        if is_forth && count % 4 == 0 { vec![] } else { vec![2] }
    });
    for _ in 0..600 {
        pair.send(Delivery::Unreliable, b"state");
        pair.round();
    }
    assert_eq!(pair.sender.rtt(), Some(Duration::from_millis(200)));
    assert!((pair.sender.loss() - 0.25).abs() < 0.02, "{}", pair.sender.loss());
}
