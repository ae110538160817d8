//! Paths that lose, stall and move, and hosts that come and go.

use std::time::Duration;

use beltfire_net::{CloseReason, Contact, Event, MAX_PAYLOAD, Time, Traffic};
use beltfire_net_quic::HostId;
use beltfire_net_sim::Transport;
use rand::SeedableRng;

use crate::probe::{LINK, Probe};
use crate::relay::{self, Relay};
use crate::rig::{PATIENCE, Rig, config};

const REMOTE: Event<'_> = Event::Closed { link: LINK, reason: CloseReason::Remote };

impl Rig {
    fn pause(&mut self, millis: u64) {
        let until = self.net.local_time(self.server) + Duration::from_millis(millis);
        self.until(|rig| rig.net.local_time(rig.server) >= until);
    }
}

#[test]
fn random_loss_on_a_long_path_holds_nothing_back() {
    let mut rig = Rig::new(|_| {});
    let client = rig.join_by_relay(1);
    rig.relay.impair(0.1, Duration::from_millis(300));
    let before = rig.relay.down.seen.len();
    for number in 0..80 {
        (0..2).for_each(|_| rig.send(rig.server, LINK, number, 750));
        rig.send(client, LINK, number, 24);
        rig.pause(50);
    }
    rig.until(|rig| rig.relay.down.seen[before..].iter().filter(|packet| packet.len() > 750).count() == 160);
    assert_eq!(rig.dropped().stale, 0);
}

#[test]
fn a_bottleneck_gives_a_budget_and_what_overflows_is_the_oldest() {
    let mut rig = Rig::new(|_| {});
    let client = rig.join_by_relay(1);
    rig.relay.down.bytes_per_s = Some(60_000);
    rig.until(|rig| {
        (0..8).for_each(|_| rig.send(rig.server, LINK, 0, MAX_PAYLOAD));
        rig.pause(30);
        rig.net.node(rig.server).budgets.last().is_some_and(|&budget| budget <= 60_000)
    });
    rig.relay.down.bytes_per_s = None;
    (1..=200).for_each(|number| rig.send(rig.server, LINK, number, MAX_PAYLOAD));
    assert!(rig.dropped().stale >= 100);
    // It need not all arrive, but nothing from the start of the burst may have kept its place.
    rig.pause(600);
    assert!(!rig.net.node(client).numbers().iter().any(|number| (50..100).contains(number)));
}

#[test]
fn after_an_outage_the_first_datagram_goes_through_with_no_backlog() {
    let mut rig = Rig::new(|_| {});
    let client = rig.join_by_relay(1);
    rig.relay.impair(1.0, Duration::ZERO);
    for _ in 0..100 {
        rig.send(rig.server, LINK, 0, MAX_PAYLOAD);
        rig.pause(5);
    }
    rig.relay.impair(0.0, Duration::ZERO);
    rig.send(rig.server, LINK, 1, MAX_PAYLOAD);
    rig.until(|rig| !rig.net.node(client).datagrams.is_empty());
    assert_eq!(rig.net.node(client).numbers(), [1]);
}

#[test]
fn dials_that_cross_on_a_lossy_path_give_one_link() {
    let mut rig = Rig::new(|_| {});
    // Each pair has its own stagger, in steps of a tenth of the round trip, and its own losses.
    let mut pairs = Vec::from_iter((0..24).map(|pair: u8| {
        let hosts = [1, 2].map(|end| {
            rig.net.add_host(config(2 * pair + end, "127.0.0.1:0"), |_| Probe::default()).unwrap()
        });
        let relays = [1, 0].map(|other| {
            let mut relay = Relay::to(rig.net.contact(hosts[other]).address);
            relay.impair(0.1, Duration::from_millis(40));
            relay.random = SeedableRng::seed_from_u64(2 * u64::from(pair) + other as u64);
            relay
        });
        (hosts, relays, Some(Time::from_millis(4 * u64::from(pair))))
    }));
    let dial = |rig: &mut Rig, [from, to]: [HostId; 2], relay: &Relay| {
        let contact = Contact { address: relay.address(), ..rig.net.contact(to) };
        rig.net.with_node(from, |_, _, out| out.connect(contact));
    };
    pairs.iter().for_each(|(hosts, relays, _)| dial(&mut rig, *hosts, &relays[0]));
    rig.until(|rig| {
        for ([a, b], relays, second) in &mut pairs {
            if second.take_if(|at| *at <= rig.net.local_time(*b)).is_some() {
                dial(rig, [*b, *a], &relays[1]);
            }
            relays.iter_mut().for_each(Relay::step);
            [*a, *b].into_iter().for_each(|host| rig.send(host, LINK, 0, 4));
        }
        rig.net.run_for(Duration::from_millis(4));
        pairs.iter().flat_map(|(hosts, ..)| hosts).all(|&host| rig.net.node(host).datagrams.len() > 100)
    });
    for &host in pairs.iter().flat_map(|(hosts, ..)| hosts) {
        let events = &rig.net.node(host).events;
        assert!(matches!(events[..], [Event::Connected { .. }]), "{events:?}");
    }
}

#[test]
fn a_link_follows_a_client_whose_port_changes() {
    let mut rig = Rig::new(|_| {});
    let client = rig.join_by_relay(1);
    rig.exchange(client);
    rig.pause(50);
    rig.relay.back = relay::socket();
    rig.exchange(client);
    assert_eq!(rig.net.node(rig.server).events.len(), 1);
}

#[test]
fn a_restarted_server_resets_its_old_links() {
    let mut rig = Rig::new(|_| {});
    let (client, address) = (rig.join(1, "127.0.0.1:0").unwrap(), rig.address());
    rig.exchange(client);
    rig.net.crash(rig.server);
    rig.server = rig.net.add_host(config(0, &address.to_string()), |_| Probe::default()).unwrap();
    rig.until(|rig| {
        rig.send(client, LINK, 0, 4);
        rig.net.node(client).open.is_empty()
    });
    assert_eq!(rig.net.node(client).events[1], REMOTE);
}

#[test]
fn a_lost_goodbye_is_made_good_by_the_next_datagram() {
    let mut rig = Rig::new(|_| {});
    let client = rig.join_by_relay(1);
    rig.exchange(client);
    rig.relay.down.loss = 1.0;
    rig.net.with_node(rig.server, |_, _, out| out.close(LINK));
    rig.pause(20);
    rig.relay.down.loss = 0.0;
    rig.until(|rig| {
        rig.send(client, LINK, 0, 4);
        rig.net.node(client).open.is_empty()
    });
    assert_eq!(rig.net.node(client).events[1], REMOTE);
}

#[test]
fn a_shutdown_sends_the_last_words_and_then_tells_everyone() {
    let mut rig = Rig::new(|_| {});
    let mut other = Rig::serving(config(1, "127.0.0.1:0"));
    let (client, server) = (other.server, rig.net.contact(rig.server));
    other.net.with_node(client, |_, _, out| out.connect(server));
    rig.until(|rig| {
        other.step();
        rig.net.links(rig.server).count() == 1
    });
    rig.send(rig.server, LINK, 9, 4);
    rig.net.shutdown();
    assert_eq!(rig.net.node(rig.server).events[1], Event::Closed { link: LINK, reason: CloseReason::Local });
    drop(rig);
    other.until(|other| other.net.node(client).open.is_empty());
    assert_eq!((other.net.node(client).numbers(), other.net.node(client).events[1]), (vec![9], REMOTE));
}

#[test]
fn a_waker_ends_a_run_from_another_thread() {
    let mut rig = Rig::new(|_| {});
    let (waker, (done, is_done)) = (rig.net.waker(), std::sync::mpsc::channel());
    std::thread::spawn(move || {
        rig.net.run_for(Duration::MAX);
        done.send(()).unwrap();
    });
    waker.wake();
    is_done.recv_timeout(PATIENCE).unwrap();
}

#[test]
fn the_counters_match_the_wire_and_the_simulator_is_close() {
    let mut rig = Rig::new(|_| {});
    let client = rig.join_by_relay(1);
    for number in 0..100 {
        rig.send(client, LINK, number, 100);
        rig.send(rig.server, LINK, number, 100);
        rig.pause(2);
    }
    let wire = |rig: &Rig| rig.relay.up.seen.iter().map(|packet| packet.len() as u64 + 28).sum::<u64>();
    rig.until(|rig| {
        rig.net.counters(client).up.total() == wire(rig) && rig.net.counters(rig.server).down == wire(rig)
    });
    let headers = rig.net.counters(client).up[Traffic::Area] as usize / 100 - 100;
    assert!(headers.abs_diff(Transport::Quic.header_bytes()) <= 5, "{headers}");
}

#[test]
fn a_path_that_fails_one_way_times_out_at_both_ends() {
    let mut rig = Rig::new(|_| {});
    let client = rig.join_by_relay(1);
    rig.exchange(client);
    rig.relay.down.loss = 1.0;
    rig.until(|rig| {
        rig.send(client, LINK, 0, 4);
        rig.pause(100);
        rig.net.node(rig.server).open.is_empty()
    });
    let timed_out = Event::Closed { link: LINK, reason: CloseReason::TimedOut };
    assert_eq!([client, rig.server].map(|host| rig.net.node(host).events[1]), [timed_out; 2]);
}
