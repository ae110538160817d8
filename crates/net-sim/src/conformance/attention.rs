//! Updates, guidance, details and hints.

use std::collections::BTreeMap;
use std::time::Duration;

use beltfire_net::overlay::{Form, Subject};
use beltfire_net::{Delivery, Key};

use super::{MAIN, Swarm};
use crate::HostId;

/// The first byte of a payload. The second is the round in which it was sent.
const STATE: u8 = 0;
const GUIDANCE: u8 = 1;
const DETAIL: u8 = 2;
const UNRELIABLE: u8 = 3;
const TIMELY: u8 = 4;
const RELIABLE: u8 = 5;

/// The one that a player attends to, unless it is given more.
fn favourite(hosts: &[HostId], index: usize) -> HostId {
    hosts[(index + 1) % hosts.len()]
}

/// One round of 50 ms, in which each player says what it attends to and sends an update and a detail.
fn play_round(swarm: &mut Swarm, hosts: &[HostId], round: u8) {
    for (index, &host) in hosts.iter().enumerate() {
        let favourite = swarm.key(favourite(hosts, index));
        swarm.call(host, |overlay| {
            overlay.attend(MAIN, &mut |neighbour| if neighbour.peer == favourite { 1.0 } else { 0.01 });
            overlay
                .update(MAIN, &[STATE, round], &mut |_, guidance| guidance.extend([GUIDANCE, round]))
                .unwrap();
            overlay.detail(MAIN, Delivery::Unreliable, &[DETAIL, round]).unwrap();
        });
    }
    swarm.run(0.05);
}

/// The rounds of the payloads of those kinds that one player has heard from another, in order.
fn rounds_heard(swarm: &Swarm, host: HostId, from: HostId, kinds: &[u8]) -> Vec<u8> {
    let heard = swarm.notes(host).multicasts.iter();
    let heard = heard.filter(|(_, peer, payload)| *peer == swarm.key(from) && kinds.contains(&payload[0]));
    let mut rounds: Vec<_> = heard.map(|(.., payload)| payload[1]).collect();
    rounds.sort_unstable();
    rounds
}

pub(super) fn an_attended_neighbour_is_heard_in_every_update_and_detail(mut swarm: Swarm) {
    let mut hosts = swarm.gather::<12>();
    for _ in 0..2 {
        (0..140).for_each(|round| play_round(&mut swarm, &hosts, round));
        swarm.run(1.0);
        for (index, &host) in hosts.iter().enumerate() {
            for kind in [STATE, DETAIL] {
                let mut rounds = rounds_heard(&swarm, host, favourite(&hosts, index), &[kind]);
                rounds.retain(|&round| round >= 40);
                assert_eq!(rounds, Vec::from_iter(40..140), "kind {kind}, heard by {host:?}");
            }
            swarm.sim.node_mut(host).notes.multicasts.clear();
        }
        // Everyone's attention moves to another.
        hosts.reverse();
    }
}

pub(super) fn everyone_in_range_is_heard_of_at_least_every_one_and_a_half_seconds(mut swarm: Swarm) {
    let hosts = swarm.gather::<12>();
    let mut last_heard = BTreeMap::<(HostId, Key), u8>::new();
    for round in 0..200 {
        play_round(&mut swarm, &hosts, round);
        for host in hosts {
            let heard = std::mem::take(&mut swarm.sim.node_mut(host).notes.multicasts);
            let news = heard.into_iter().filter(|(.., payload)| [STATE, GUIDANCE].contains(&payload[0]));
            last_heard.extend(news.map(|(_, peer, _)| ((host, peer), round)));
            for other in hosts.into_iter().filter(|&other| other != host) {
                // The first has half a second more, for its way.
                let last = last_heard.get(&(host, swarm.key(other))).copied().unwrap_or(10);
                assert!(round <= last + 30, "{host:?} has not heard of {other:?} since round {last}");
            }
        }
    }
}

/// A subject whose last state is void whenever its number has changed.
struct Numbered(u8);

impl Subject for Numbered {
    fn write(&mut self, _: Form, bytes: &mut Vec<u8>) {
        bytes.extend([STATE, self.0]);
    }

    fn drift(&mut self, sent: &[u8], _: Form, _: Duration) -> f32 {
        if sent == [STATE, self.0] { 0.0 } else { f32::INFINITY }
    }
}

pub(super) fn an_offered_state_that_is_void_is_replaced_at_once(mut swarm: Swarm) {
    let [sender, hearer] = swarm.gather();
    for number in 0..12 {
        for _ in 0..7 {
            swarm.call(hearer, |overlay| overlay.attend(MAIN, &mut |_| 1.0));
            swarm.call(sender, |overlay| overlay.offer(MAIN, &mut Numbered(number))).unwrap();
            swarm.run(0.05);
        }
        let newest = rounds_heard(&swarm, hearer, sender, &[STATE]).pop();
        assert!(number < 3 || newest == Some(number), "{newest:?} in place of {number}");
    }
}

pub(super) fn only_unreliable_multicasts_updates_and_details_are_ever_hints(mut swarm: Swarm) {
    // An uplink that is said to be too narrow for the crowd makes overlays forward.
    swarm.ensure_hub();
    let wide = swarm.gather::<8>();
    swarm.uplink = Some(12_000);
    let hosts = [wide, swarm.gather()].concat();
    for round in 0..100 {
        for &host in hosts.iter().filter(|_| round % 20 == 19) {
            let timely = Delivery::Until(swarm.sim.local_time(host) + Duration::from_secs(2));
            for (kind, delivery) in
                [(UNRELIABLE, Delivery::Unreliable), (TIMELY, timely), (RELIABLE, Delivery::Reliable)]
            {
                swarm.call(host, |overlay| overlay.multicast(MAIN, delivery, &[kind, round])).unwrap();
            }
        }
        play_round(&mut swarm, &hosts, round);
    }
    swarm.run(3.0);
    for &host in &hosts {
        for (sender, forwarder, payload) in &swarm.notes(host).hints {
            assert!(payload[0] <= UNRELIABLE, "kind {} came as a hint", payload[0]);
            assert!(
                ![*sender, swarm.key(host)].contains(forwarder) && swarm.sim.host_of(forwarder).is_some()
            );
        }
        for &other in hosts.iter().filter(|&&other| other != host) {
            for kind in [TIMELY, RELIABLE] {
                assert_eq!(rounds_heard(&swarm, host, other, &[kind]), [19, 39, 59, 79, 99], "kind {kind}");
            }
            for kind in [STATE, GUIDANCE, DETAIL, UNRELIABLE] {
                let rounds = rounds_heard(&swarm, host, other, &[kind]);
                assert!(rounds.is_sorted_by(|a, b| a < b), "kind {kind} was heard twice: {rounds:?}");
            }
        }
    }
}
