//! What `flock` promises beyond the interfaces.

use std::time::Duration;

use beltfire_net::overlay::{Design, Form, Neighbour, Presence, Subject};
use beltfire_net::{Delivery, Key};
use beltfire_net_sim::HostId;
use beltfire_net_sim::conformance::{self, MAIN, RANGE, Swarm, at};

use crate::{add_talker, assert_traveller_meets_all, counter, design, heard, spot, swarm, uploads};

/// A gauge, whose hearers take it to stay where it was. A state is its form and its reading.
struct Gauge {
    reading: u8,
    keen: Option<Key>,
}

const NEAR: u8 = 0;
const GUIDANCE: u8 = 1;
const SKETCH: u8 = 2;

impl Subject for Gauge {
    fn write(&mut self, form: Form, bytes: &mut Vec<u8>) {
        let form = match form {
            Form::Guidance(_) => GUIDANCE,
            Form::Sketch(_) => SKETCH,
            _ => NEAR,
        };
        bytes.extend([form, self.reading]);
    }

    fn drift(&mut self, sent: &[u8], _: Form, _: Duration) -> f32 {
        sent.get(1).map_or(f32::INFINITY, |sent| f32::from(sent.abs_diff(self.reading)) * 20.0)
    }

    fn concern(&mut self, neighbour: &Neighbour) -> f32 {
        if self.keen.is_none_or(|keen| keen == neighbour.peer) { 1.0 } else { 0.0 }
    }
}

/// Has some players offer a gauge in each of so many rounds of 50 ms, and keeps only what was heard in them.
fn play(swarm: &mut Swarm, hosts: &[HostId], rounds: u8, gauge: impl Fn(u8) -> Gauge) {
    uploads(swarm, &swarm.members(), 0);
    for round in 0..rounds {
        for &host in hosts {
            swarm.call(host, |overlay| overlay.offer(MAIN, &mut gauge(round))).unwrap();
        }
        swarm.run(0.05);
    }
}

fn states(swarm: &Swarm, host: HostId, from: HostId) -> Vec<[u8; 2]> {
    let heard = swarm.notes(host).multicasts.iter().filter(|heard| heard.1 == swarm.key(from));
    heard.map(|heard| [heard.2[0], heard.2[1]]).collect()
}

#[test]
fn a_state_goes_when_it_has_changed_and_only_to_those_who_care() {
    let mut swarm = swarm("flock", &[]);
    let [sender, keen, idle] = swarm.gather();
    let key = Some(swarm.key(keen));
    play(&mut swarm, &[sender], 20, |_| Gauge { reading: 0, keen: key });
    play(&mut swarm, &[sender], 100, |_| Gauge { reading: 0, keen: key });
    assert_eq!([keen, idle].map(|host| states(&swarm, host, sender).len()), [10, 5]);

    play(&mut swarm, &[sender], 100, |round| Gauge { reading: round / 3 * 3, keen: key });
    let readings = Vec::from_iter(states(&swarm, keen, sender).into_iter().filter(|state| state[1] > 0));
    assert_eq!(readings[..32], Vec::from_iter((1..33).map(|step| [NEAR, 3 * step])));
    assert_eq!(Vec::from_iter(states(&swarm, idle, sender).iter().map(|state| state[0])), [GUIDANCE; 5]);
}

#[test]
fn a_traveller_meets_all() {
    assert_traveller_meets_all(swarm("flock", &[]));
}

#[test]
fn a_column_of_players_is_not_taken_for_a_crowd_and_a_climber_meets_each() {
    let mut swarm = swarm("flock", &[("search.period", 0.0)]);
    let storey = |height: i64| Presence { position: [0, height * RANGE as i64 / 100, 0], ..at(0) };
    let tower = Vec::from_iter((0..12).map(|n| add_talker(&mut swarm, storey(n * 150))));
    let climber = add_talker(&mut swarm, storey(-50));
    swarm.run(10.0);
    let before = counter(&swarm, tower[5], "flock.forwarded");
    for height in (-50..1_600).step_by(5) {
        swarm.place(climber, storey(height));
        swarm.run(0.1);
        for (&host, n) in tower.iter().zip(0..).filter(|(_, n)| (n * 150 - height).abs() < 70) {
            assert!(swarm.seen_by(climber).contains(&host), "at {height}, it has not found {n}");
        }
    }
    // Each storey speaks to the two beside it, and at a tie's low rate. Twelve at 20 a second would be 24 kB/s.
    assert!(uploads(&mut swarm, &tower, 4)[5] < 4_000);
    assert_eq!(counter(&swarm, tower[5], "flock.forwarded"), before);
}

/// A crowd of 100, which has settled.
fn crowd() -> (Swarm, [HostId; 100]) {
    let mut swarm = swarm("flock", &[("flock.crowd", 24.0), ("flock.crowd_rate", 100.0)]);
    let hosts = swarm.gather();
    play(&mut swarm, &hosts, 100, |_| Gauge { reading: 0, keen: None });
    (swarm, hosts)
}

#[test]
fn a_crowd_hears_everyone_through_few_carriers_and_whom_it_attends_to_directly() {
    let (mut swarm, hosts) = crowd();
    let (fan, star) =
        (hosts[0], hosts[1..].iter().copied().find(|&host| !is_linked(&swarm, hosts[0], host)).unwrap());
    let (key, before) = (swarm.key(star), counter(&swarm, star, "flock.shared"));
    let mut direct = 0;
    for second in 0..5 {
        for round in 0..4 {
            swarm.call(fan, |overlay| overlay.attend(MAIN, &mut |other| f32::from(other.peer == key)));
            play_on(&mut swarm, &hosts, second * 4 + round);
        }
        direct = states(&swarm, fan, star).iter().filter(|state| state[0] == GUIDANCE).count();
    }
    assert!(direct >= 9, "{direct} states came directly");
    // A hundred make eight columns, each with one carrier.
    assert_eq!(counter(&swarm, star, "flock.shared") - before, 8 * 5);
    assert!(swarm.notes(star).hints.len() > 8 * swarm.notes(star).multicasts.len() / 10);
    for (host, other) in
        hosts.iter().flat_map(|&host| hosts.map(|other| (host, other))).filter(|(a, b)| a != b)
    {
        assert!(heard(&swarm, host, other) >= 9, "{host:?} has not heard {other:?} each second");
    }
}

fn is_linked(swarm: &Swarm, host: HostId, other: HostId) -> bool {
    swarm.sim.node(host).overlay.linked_peers().contains(&swarm.key(other))
}

/// A quarter of a second more, in which what was heard is kept.
fn play_on(swarm: &mut Swarm, hosts: &[HostId], reading: u8) {
    for _ in 0..5 {
        for &host in hosts {
            swarm.call(host, |overlay| overlay.offer(MAIN, &mut Gauge { reading, keen: None })).unwrap();
        }
        swarm.run(0.05);
    }
}

#[test]
fn a_crowd_outlives_a_third_of_its_carriers_and_passes_deaths_on_signed() {
    let (mut swarm, hosts) = crowd();
    hosts.iter().step_by(3).for_each(|&host| swarm.sim.crash(host));
    let players = swarm.players();
    play(&mut swarm, &players, 70, |_| Gauge { reading: 0, keen: None });
    play(&mut swarm, &players, 0, |_| Gauge { reading: 0, keen: None });
    let (sender, deadline) = (players[0], swarm.sim.local_time(players[0]) + Duration::from_secs(1));
    swarm.call(sender, |overlay| overlay.multicast(MAIN, Delivery::Until(deadline), &[9, 9])).unwrap();
    (0..6).for_each(|_| play_on(&mut swarm, &players, 0));
    for &host in &players[1..] {
        assert_eq!(states(&swarm, host, sender).iter().filter(|&&state| state == [9, 9]).count(), 1);
        assert!(swarm.notes(host).hints.iter().all(|hint| hint.2 != [9, 9]));
        assert!(players.iter().all(|&other| other == host || heard(&swarm, host, other) > 0));
    }
}

/// What a player with a narrow uplink sends among 20 others, and the fewest of its 100 updates that any gets.
fn weakling(has_help: bool) -> (u64, usize) {
    let mut swarm = swarm("flock", &[("flock.help", f64::from(has_help))]);
    let others = swarm.gather::<20>();
    swarm.uplink = Some(12_000);
    let weakling = swarm.add();
    swarm.place(weakling, spot(1, 1));
    let mut before = 0;
    for round in 0..260 {
        if round == 160 {
            uploads(&mut swarm, &others, 0);
            before = swarm.sim.counters(weakling).up.total();
        }
        swarm.call(weakling, |overlay| overlay.update(MAIN, &[0; 20], &mut |_, _| {})).unwrap();
        swarm.run(0.05);
    }
    let fewest = others.iter().map(|&host| heard(&swarm, host, weakling)).min().unwrap();
    ((swarm.sim.counters(weakling).up.total() - before) / 5, fewest)
}

#[test]
fn a_narrow_uplink_is_kept_within_and_a_neighbour_makes_up_for_it() {
    let [(upload, fewest), (upload_alone, fewest_alone)] = [true, false].map(weakling);
    assert!(upload <= 12_000 && fewest >= 95, "{upload} B/s, {fewest} heard");
    assert!(upload_alone <= 12_000 && fewest_alone < 30, "{upload_alone} B/s, {fewest_alone} heard");
}

#[test]
fn the_storms_invariants_hold_when_any_four_make_a_crowd() {
    let flock = design("flock");
    let crowded = Design::new("crowded", "", move |config| {
        let mut config = config.clone();
        config.parameters.insert("flock.crowd".to_owned(), 4.0);
        flock.create(&config)
    });
    (1..=2).for_each(|seed| conformance::storm(&crowded, seed));
}

/// In this storm, a carrier's reliable stream waits out a partition while the speaker leaves.
#[test]
fn an_event_that_was_long_on_its_way_brings_back_no_ghost() {
    conformance::storm(&design("flock"), 92);
}
