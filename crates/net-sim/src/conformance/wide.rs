//! Sixty-four peers that mostly do not see each other, so that routes have several hops.

use beltfire_net::overlay::{ChannelId, MAX_OBJECT, ObjectId, Presence};
use beltfire_net::{Delivery, Traffic};

use super::world::World;
use super::{MAIN, Swarm, at};
use crate::HostId;

const PLAYERS: usize = 64;

fn settle(swarm: &mut Swarm) -> (World, Vec<HostId>) {
    World::settle(swarm, PLAYERS, 1)
}

/// Eight objects and as many channels, each with eight players of its own.
fn groups(hosts: &[HostId]) -> impl Iterator<Item = (ObjectId, ChannelId, &[HostId])> {
    (0..).zip(hosts.chunks(8)).map(|(number, group)| (ObjectId(number), ChannelId(number), group))
}

/// Has each group watch its object, which is written once, and subscribe to its channel.
fn form_groups(swarm: &mut Swarm, hosts: &[HostId]) {
    for (object, channel, group) in groups(hosts) {
        for &host in group {
            swarm.watch(host, object);
            swarm.call(host, |overlay| overlay.subscribe(channel)).unwrap();
        }
    }
    swarm.run(3.0);
    for (object, ..) in groups(hosts) {
        swarm.write(swarm.coordinator(object), object, &[object.0 as u8; 100]);
    }
    swarm.run(2.0);
}

/// Checks that the live members of each group agree on its object, and hear what one of them publishes.
#[track_caller]
fn assert_groups_work(swarm: &mut Swarm, hosts: &[HostId]) {
    let players = swarm.players();
    let live = |group: &[HostId]| Vec::from_iter(group.iter().copied().filter(|host| players.contains(host)));
    for (_, channel, group) in groups(hosts) {
        for number in 0..20 {
            swarm.call(live(group)[0], |overlay| overlay.publish(channel, &[number])).unwrap();
        }
    }
    swarm.run(3.0);
    for (object, channel, group) in groups(hosts) {
        let (coordinator, state) = (swarm.coordinator(object), [object.0 as u8; 100]);
        assert_eq!(swarm.notes(coordinator).running[&object].as_deref(), Some(&state[..]));
        let published = Vec::from_iter((0..20).map(|n| (channel, swarm.key(live(group)[0]), vec![n])));
        for host in live(group) {
            assert_eq!(swarm.sim.node(host).overlay.coordinator(object), Some(swarm.key(coordinator)));
            assert_eq!(swarm.watched(host, object), Some(&state[..]));
            assert_eq!(swarm.notes(host).publications, published, "heard by {host:?}");
        }
    }
}

pub(super) fn a_teleport_finds_its_new_neighbours_within_two_seconds(mut swarm: Swarm) {
    let (mut world, hosts) = settle(&mut swarm);
    swarm.assert_interest_sets_are_true();
    for _ in 0..8 {
        let (host, landing) = (world.pick(&hosts), world.anywhere());
        swarm.place(host, landing);
        swarm.run(2.0);
        for other in swarm.truly_near(host, &hosts, 98) {
            assert!(swarm.seen_by(host).contains(&other), "{host:?} has not found {other:?}");
            assert!(swarm.seen_by(other).contains(&host), "{other:?} has not noticed {host:?}");
        }
    }
    swarm.run(2.0);
    swarm.assert_interest_sets_are_true();
}

pub(super) fn moving_peers_keep_recall_and_precision(mut swarm: Swarm) {
    /// In a tenth of a second: 8% of the range a second.
    const STEP: i64 = 80;
    let (mut world, hosts) = settle(&mut swarm);
    let mut goals = Vec::from_iter(hosts.iter().map(|_| world.anywhere().position));
    let (mut near, mut seen, mut both) = (0, 0, 0);
    for _ in 0..150 {
        for (&host, goal) in hosts.iter().zip(&mut goals) {
            let from = swarm.main(host).position;
            let distance = (0..3).map(|axis| (goal[axis] - from[axis]).pow(2)).sum::<i64>().isqrt().max(STEP);
            let position = [0, 1, 2].map(|axis| from[axis] + (goal[axis] - from[axis]) * STEP / distance);
            if distance == STEP {
                *goal = world.anywhere().position;
            }
            swarm.place(host, Presence { position, ..at(0) });
            swarm.call(host, |overlay| overlay.update(MAIN, &[0; 20], &mut |_, _| {})).unwrap();
        }
        swarm.run(0.1);
        for &host in &hosts {
            let (truth, view) = (swarm.truly_near(host, &hosts, 100), swarm.seen_by(host));
            both += truth.iter().filter(|other| view.contains(other)).count();
            (near, seen) = (near + truth.len(), seen + view.len());
        }
    }
    let (recall, precision) = (both as f64 / near as f64, both as f64 / seen as f64);
    assert!(recall >= 0.95 && precision >= 0.95, "recall {recall:.3}, precision {precision:.3}");
}

pub(super) fn channels_and_objects_work_over_several_hops(mut swarm: Swarm) {
    let (_, hosts) = settle(&mut swarm);
    form_groups(&mut swarm, &hosts);
    assert_groups_work(&mut swarm, &hosts);
    for (&host, (object, ..)) in hosts.iter().rev().zip(groups(&hosts).collect::<Vec<_>>().iter().cycle()) {
        swarm.call(host, |overlay| overlay.retrieve(*object)).unwrap();
    }
    swarm.run(3.0);
    for host in hosts {
        let [(object, state)] = &swarm.notes(host).retrieved[..] else { panic!("{host:?} lacks one answer") };
        assert_eq!(*state, Some(vec![object.0 as u8; 100]));
    }
}

pub(super) fn records_are_found_over_several_hops(mut swarm: Swarm) {
    let (_, hosts) = settle(&mut swarm);
    let records = Vec::from_iter(hosts[..3].iter().map(|&owner| swarm.deposit(owner, 1, b"300 credits")));
    swarm.run(3.0);
    for record in &records {
        swarm.assert_fetch(&hosts, record.owner(), Some(record));
    }
}

pub(super) fn a_distant_requester_or_publisher_can_be_answered(mut swarm: Swarm) {
    let (_, hosts) = settle(&mut swarm);
    form_groups(&mut swarm, &hosts);
    let mut answers = Vec::new();
    for (object, channel, group) in groups(&hosts) {
        swarm.call(group[0], |overlay| overlay.request(object, b"may I?")).unwrap();
        swarm.call(group[1], |overlay| overlay.publish(channel, b"anyone?")).unwrap();
        answers.extend([(swarm.coordinator(object), group[0]), (group[2], group[1])]);
    }
    swarm.run(2.0);
    for &(from, to) in &answers {
        let to = swarm.key(to);
        swarm.call(from, |overlay| overlay.send(to, Traffic::Team, Delivery::Reliable, &[1; 3_000])).unwrap();
    }
    swarm.run(3.0);
    for (from, to) in answers {
        assert_eq!(swarm.notes(to).directs, [(swarm.key(from), swarm.sim.node(from).main, vec![1; 3_000])]);
    }
}

pub(super) fn a_witness_restores_a_state_whose_holders_all_crashed_at_once(mut swarm: Swarm) {
    const FLAG: ObjectId = ObjectId(42);
    let (mut world, hosts) = settle(&mut swarm);
    let witness = hosts[PLAYERS / 2];
    swarm.watch(witness, FLAG);
    swarm.run(3.0);
    let coordinator = swarm.coordinator(FLAG);
    swarm.write(coordinator, FLAG, &[1; MAX_OBJECT]);
    swarm.run(3.0);
    for host in swarm.members().into_iter().filter(|&host| host != witness) {
        if swarm.hub() == Some(host) {
            swarm.restart(host, None);
        } else if host == coordinator || swarm.sim.counters(host).down[Traffic::Object] >= MAX_OBJECT as u64 {
            swarm.sim.crash(host);
        }
    }
    swarm.run(12.0);
    assert_eq!(swarm.notes(swarm.coordinator(FLAG)).running[&FLAG], Some(vec![1; MAX_OBJECT]));
    let newcomer = world.add(&mut swarm);
    swarm.call(newcomer, |overlay| overlay.retrieve(FLAG)).unwrap();
    swarm.run(8.0);
    assert_eq!(swarm.notes(newcomer).retrieved, [(FLAG, Some(vec![1; MAX_OBJECT]))]);
}

pub(super) fn all_is_well_ten_seconds_after_a_third_crash_at_once(mut swarm: Swarm) {
    let (_, hosts) = settle(&mut swarm);
    form_groups(&mut swarm, &hosts);
    hosts.iter().step_by(3).for_each(|&host| swarm.sim.crash(host));
    swarm.run(10.0);
    swarm.assert_interest_sets_are_true();
    assert_groups_work(&mut swarm, &hosts);
}

pub(super) fn all_is_well_ten_seconds_after_a_partition_of_twenty(mut swarm: Swarm) {
    let (_, hosts) = settle(&mut swarm);
    form_groups(&mut swarm, &hosts);
    swarm.sim.partition(&Vec::from_iter(hosts.iter().copied().step_by(2)));
    swarm.run(20.0);
    swarm.sim.heal();
    swarm.run(10.0);
    assert_eq!(swarm.players(), hosts);
    swarm.assert_interest_sets_are_true();
    assert_groups_work(&mut swarm, &hosts);
}
