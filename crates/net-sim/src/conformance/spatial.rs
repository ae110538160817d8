//! Interest sets, multicasts and direct messages.

use std::time::Duration;

use beltfire_net::overlay::{MAX_MESSAGE, MAX_RELIABLE_MESSAGE, OverlayError, Presence, PresenceId};
use beltfire_net::{Delivery, Traffic};

use super::{MAIN, RANGE, Swarm, at};

pub(super) fn interest_sets_follow_geometry_anywhere_in_the_world(swarm: Swarm) {
    for origin in [0, i64::MAX - 100_000, i64::MIN] {
        let mut swarm = swarm.anew();
        let hosts = swarm.gather::<12>();
        for layout in 1..4 {
            let presences = hosts.map(|host| {
                let n = (host.index() as i64 + 1) * layout;
                let position = [n * 7_919 % 20_000, n * 4_243 % 15_000, n * 613 % 3_000].map(|x| origin + x);
                Presence { position, range: RANGE - 2_000 * (n as u64 % 3), ..at(0) }
            });
            hosts.iter().zip(presences).for_each(|(&host, presence)| swarm.place(host, presence));
            swarm.run(3.0);
            for (host, observer) in hosts.into_iter().zip(presences) {
                let in_range = |other: &Presence| {
                    let squares = (0..3).map(|axis| (other.position[axis] - observer.position[axis]).pow(2));
                    squares.sum::<i64>() as u64 <= observer.range.pow(2)
                };
                let expected = hosts.into_iter().zip(presences).filter(|(o, at)| *o != host && in_range(at));
                assert_eq!(swarm.seen_by(host), expected.map(|(o, _)| o).collect::<Vec<_>>(), "by {host:?}");
            }
        }
    }
}

pub(super) fn a_passer_by_enters_once_leaves_once_and_is_known_closely_between(mut swarm: Swarm) {
    let [observer, passer] = swarm.gather();
    swarm.place(passer, at(-15_000));
    swarm.run(2.0);
    let entries = swarm.notes(observer).entries;
    for x in (-15_000..15_000).step_by(25) {
        swarm.place(passer, Presence { team: 3, ..at(x) });
        swarm.run(0.05);
        let seen = swarm.sim.node(observer).overlay.neighbours(MAIN);
        assert!(if seen.is_empty() { x.abs() > 9_500 } else { x.abs() < 10_500 }, "at {x}");
        assert!(
            seen.iter().all(|seen| seen.presence.team == 3 && (seen.presence.position[0] - x).abs() < 500)
        );
    }
    assert_eq!(swarm.notes(observer).entries, entries + 1);
}

pub(super) fn a_multicast_reaches_those_that_have_the_sender_in_their_range(mut swarm: Swarm) {
    let [sender, near, far, far_sighted] = swarm.gather();
    swarm.place(far, at(15_000));
    swarm.place(far_sighted, Presence { range: 2 * RANGE, ..at(-15_000) });
    swarm.run(2.0);
    let payload = vec![9; MAX_MESSAGE];
    swarm.call(sender, |overlay| overlay.multicast(MAIN, Delivery::Unreliable, &payload)).unwrap();
    swarm.run(1.0);
    for (host, copies) in [(sender, 0), (near, 1), (far, 0), (far_sighted, 1)] {
        assert_eq!(swarm.notes(host).multicasts, vec![(MAIN, swarm.key(sender), payload.clone()); copies]);
    }
}

pub(super) fn a_multicast_is_heard_where_it_was_sent_though_its_sender_is_gone_before_the_flush(
    mut swarm: Swarm,
) {
    let [sender, witness, elsewhere] = swarm.gather();
    swarm.place(elsewhere, at(900_000));
    swarm.run(2.0);
    swarm.spoil(0.3);
    for number in 0..40 {
        let id = PresenceId(100 + u64::from(number));
        swarm.place(sender, Presence { id, ..at(0) });
        swarm.run(0.3);
        let deadline = Delivery::Until(swarm.sim.local_time(sender) + Duration::from_secs(5));
        for delivery in [deadline, Delivery::Reliable] {
            swarm.call(sender, |overlay| overlay.multicast(id, delivery, &[number])).unwrap();
        }
        match number % 2 {
            0 => swarm.place(sender, Presence { id, ..at(900_000) }),
            _ => swarm.call(sender, |overlay| overlay.withdraw(id)),
        }
    }
    swarm.run(10.0);
    let mut heard: Vec<_> = swarm.notes(witness).multicasts.iter().map(|(.., payload)| payload[0]).collect();
    heard.sort_unstable();
    assert!(heard.into_iter().eq((0..40).flat_map(|number| [number; 2])));
    assert_eq!(swarm.notes(elsewhere).multicasts, []);
    assert_eq!(swarm.notes(witness).in_range.len(), 1);
}

pub(super) fn a_further_presence_sees_and_speaks_where_it_is(mut swarm: Swarm) {
    let [keeper, home, visitor] = swarm.gather();
    let outpost = Presence { id: PresenceId(1), ..at(500_000) };
    swarm.place(keeper, outpost);
    swarm.place(visitor, at(501_000));
    swarm.run(2.0);
    swarm.call(keeper, |overlay| overlay.multicast(outpost.id, Delivery::Reliable, b"halt")).unwrap();
    swarm.call(visitor, |overlay| overlay.multicast(MAIN, Delivery::Reliable, b"friend")).unwrap();
    swarm.run(1.0);
    assert_eq!(swarm.notes(visitor).multicasts, [(MAIN, swarm.key(keeper), b"halt".into())]);
    assert_eq!(swarm.notes(keeper).multicasts, [(outpost.id, swarm.key(visitor), b"friend".into())]);
    assert_eq!(swarm.notes(home).multicasts, []);

    swarm.call(keeper, |overlay| overlay.multicast(outpost.id, Delivery::Unreliable, b"bye")).unwrap();
    swarm.call(keeper, |overlay| overlay.withdraw(outpost.id));
    swarm.run(1.0);
    assert_eq!(swarm.notes(visitor).multicasts.len(), 2);
    assert!(swarm.notes(visitor).in_range.is_empty());
    assert_eq!(swarm.sim.node(keeper).overlay.neighbours(outpost.id), []);
}

pub(super) fn a_peers_own_presences_see_and_hear_each_other(mut swarm: Swarm) {
    let [host] = swarm.gather();
    let (key, other) = (swarm.key(host), PresenceId(1));
    swarm.place(host, Presence { id: other, ..at(100) });
    swarm.call(host, |overlay| overlay.multicast(other, Delivery::Unreliable, b"hello")).unwrap();
    swarm.run(1.0);
    assert_eq!(swarm.notes(host).in_range, [(MAIN, key, other), (other, key, MAIN)].into());
    assert_eq!(swarm.notes(host).multicasts, [(MAIN, key, b"hello".into())]);
    swarm.call(host, |overlay| overlay.withdraw(other));
    assert_eq!(swarm.notes(host).in_range, [(other, key, MAIN)].into());
}

pub(super) fn a_direct_message_names_its_sender_and_counts_as_the_game_says(mut swarm: Swarm) {
    let [sender, receiver, bystander] = swarm.gather();
    let payload = vec![5; MAX_RELIABLE_MESSAGE];
    for to in [receiver, sender] {
        let key = swarm.key(to);
        swarm.call(sender, |overlay| overlay.send(key, Traffic::Team, Delivery::Reliable, &payload)).unwrap();
        swarm.run(3.0);
        assert_eq!(
            swarm.notes(to).directs,
            [(swarm.key(sender), Some(at(sender.index() as i64)), payload.clone())]
        );
    }
    assert_eq!(swarm.notes(bystander).directs, []);
    assert!((60_000..75_000).contains(&swarm.sim.counters(sender).up[Traffic::Team]));
}

pub(super) fn each_delivery_mode_keeps_its_promise_under_loss_even_from_a_brand_new_presence(
    mut swarm: Swarm,
) {
    let [sender, receiver] = swarm.gather();
    swarm.spoil(0.2);
    for number in 0..100 {
        let deadline = Delivery::Until(swarm.sim.local_time(sender) + Duration::from_secs(5));
        let id = PresenceId(100 + u64::from(number));
        swarm.place(sender, Presence { id, ..at(0) });
        for (mode, delivery) in (0..).zip([Delivery::Reliable, deadline, Delivery::Unreliable]) {
            swarm.call(sender, |overlay| overlay.multicast(id, delivery, &[mode, number])).unwrap();
        }
        swarm.run(0.1);
    }
    swarm.run(10.0);
    let [reliable, mut timely, mut unreliable] = [0, 1, 2].map(|mode| {
        let payloads = swarm.notes(receiver).multicasts.iter().map(|(.., payload)| payload);
        payloads.filter(|payload| payload[0] == mode).map(|payload| payload[1]).collect::<Vec<_>>()
    });
    timely.sort_unstable();
    unreliable.sort_unstable();
    assert!(reliable.into_iter().eq(0..100) && timely.into_iter().eq(0..100));
    assert!(unreliable.len() >= 35 && unreliable.is_sorted_by(|a, b| a < b));
}

pub(super) fn impossible_calls_are_refused(mut swarm: Swarm) {
    let [host, _] = swarm.gather();
    swarm.call(host, |overlay| {
        let too_large = OverlayError::TooLarge { size: MAX_MESSAGE + 1, limit: MAX_MESSAGE };
        assert_eq!(overlay.multicast(MAIN, Delivery::Unreliable, &[0; MAX_MESSAGE + 1]), Err(too_large));
        let unknown = overlay.multicast(PresenceId(1), Delivery::Unreliable, b"");
        assert_eq!(unknown, Err(OverlayError::UnknownPresence));
        let mut placings = (100..100_000).map(|n| Presence { id: PresenceId(n), ..at(n as i64 * 100_000) });
        assert_eq!(placings.find_map(|presence| overlay.place(presence).err()), Some(OverlayError::Full));
    });
}
