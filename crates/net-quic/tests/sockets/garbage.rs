//! Packets that no honest host sends.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::probe::LINK;
use crate::relay;
use crate::rig::{PATIENCE, Rig, config};

#[test]
fn garbage_is_counted_and_gets_no_reply() {
    let (mut rig, mut random, socket) = (Rig::new(|_| {}), ChaCha8Rng::seed_from_u64(1), relay::socket());
    let client = rig.join(1, "127.0.0.1:0").unwrap();
    for (count, size) in (1..=600).zip([1, 5, 40, 1_200, 1_501, 9_000].into_iter().cycle()) {
        let mut packet = vec![0; size];
        random.fill_bytes(&mut packet);
        socket.send_to(&packet, rig.address()).unwrap();
        if count % 12 == 0 {
            rig.until(|rig| rig.dropped().garbage + rig.dropped().oversized == count);
        }
    }
    rig.exchange(client);
    assert_eq!((rig.dropped().oversized, rig.net.node(rig.server).events.len()), (200, 1));
    assert!(socket.recv(&mut [0; 2_048]).is_err());
}

#[test]
fn what_is_seen_on_the_path_cannot_be_read_replayed_or_altered() {
    let (mut rig, mut random) = (Rig::new(|_| {}), ChaCha8Rng::seed_from_u64(2));
    let client = rig.join_by_relay(1);
    (0..10).for_each(|number| rig.send(client, LINK, number, 200));
    rig.until(|rig| rig.net.node(rig.server).datagrams.len() == 10);
    let (seen, key) = (rig.relay.up.seen.clone(), rig.net.contact(client).key);
    for packet in &seen {
        assert!(!packet.windows(8).any(|bytes| bytes == [0xa5; 8] || bytes == &key.as_bytes()[..8]));
        rig.relay.back.send_to(packet, rig.address()).unwrap();
        for _ in 0..20 {
            let mut altered = packet.clone();
            altered[random.random_range(0..packet.len())] ^= 1 << random.random_range(0..8);
            altered.truncate(random.random_range(1..2 * packet.len()));
            rig.relay.back.send_to(&altered, rig.address()).unwrap();
        }
        rig.step();
    }
    rig.exchange(client);
    let server = rig.net.node(rig.server);
    assert!(server.numbers().into_iter().filter(|&number| number != u32::MAX).eq(0..10));
    assert_eq!(server.events.len(), 1);
}

#[test]
fn a_flood_of_first_packets_stops_neither_wake_ups_nor_joins() {
    let mut rig = Rig::new(|limits| limits.handshakes_per_s = 16);
    rig.relay.up.loss = 1.0;
    let source = rig.dial(config(1, "127.0.0.1:0"), rig.relay.address());
    rig.until(|rig| !rig.relay.up.seen.is_empty());
    rig.net.crash(source);
    let (mut packet, address, is_over) =
        (rig.relay.up.seen[0].clone(), rig.address(), AtomicBool::new(false));
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let (socket, started) = (relay::socket(), Instant::now());
            for count in (0u32..5_000_000)
                .take_while(|_| !is_over.load(Ordering::Relaxed) && started.elapsed() < PATIENCE)
            {
                // Each names a new connection.
                packet[6..10].copy_from_slice(&count.to_le_bytes());
                socket.send_to(&packet, address).ok();
            }
        });
        rig.until(|rig| rig.dropped().flood > 0);
        for _ in 0..10 {
            rig.net.with_node(rig.server, |probe, now, _| probe.alarm = Some(now + Duration::from_millis(2)));
            rig.until(|rig| rig.net.node(rig.server).alarm.is_none());
        }
        let client = rig.join(2, "127.0.0.1:0").unwrap();
        rig.exchange(client);
        is_over.store(true, Ordering::Relaxed);
    });
}
