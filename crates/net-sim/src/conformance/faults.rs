//! Crashes, stalls, partitions and bad links.

use std::time::Duration;

use beltfire_net::overlay::ObjectId;

use super::{Swarm, at};

const FLAG: ObjectId = ObjectId(42);

pub(super) fn a_crashed_coordinator_is_missed_and_replaced_within_five_seconds(mut swarm: Swarm) {
    swarm.gather::<6>().iter().for_each(|&host| swarm.watch(host, FLAG));
    swarm.run(2.0);
    let first = swarm.coordinator(FLAG);
    swarm.write(first, FLAG, b"red");
    swarm.run(1.0);
    swarm.sim.crash(swarm.mortal(first));
    swarm.run(5.0);
    swarm.assert_all_see_each_other();
    assert_eq!(swarm.notes(swarm.coordinator(FLAG)).running[&FLAG], Some(b"red".into()));
}

pub(super) fn a_write_that_reached_only_some_before_the_crash_reaches_all(mut swarm: Swarm) {
    swarm.gather::<6>().iter().for_each(|&host| swarm.watch(host, FLAG));
    swarm.run(2.0);
    let writer = swarm.coordinator(FLAG);
    let witness = swarm.members().into_iter().find(|&host| host != writer).unwrap();
    swarm.sim.partition(&[writer, witness]);
    swarm.write(writer, FLAG, b"red");
    swarm.run(0.5);
    if swarm.hub().is_none() {
        swarm.sim.crash(writer);
    }
    swarm.sim.heal();
    swarm.run(10.0);
    assert!(swarm.players().iter().all(|&host| swarm.watched(host, FLAG) == Some(b"red")));
}

pub(super) fn a_crashed_peer_restarts_at_its_old_address(mut swarm: Swarm) {
    let [founder, victim, ..] = swarm.gather::<5>();
    swarm.restart(victim, Some(swarm.sim.contact(founder)));
    swarm.place(victim, at(0));
    swarm.run(3.0);
    assert_eq!(swarm.players().len(), 5);
    swarm.assert_all_see_each_other();
}

pub(super) fn a_crashed_peer_rejoins_at_once_under_its_old_key(mut swarm: Swarm) {
    let [founder, victim, ..] = swarm.gather::<5>();
    swarm.sim.crash(victim);
    let reborn = swarm.add_with(Some(swarm.sim.contact(founder)), Some(swarm.key(victim)));
    swarm.place(reborn, at(0));
    swarm.run(3.0);
    assert_eq!(swarm.players().len(), 5);
    swarm.assert_all_see_each_other();
}

pub(super) fn a_partition_of_any_length_heals_and_the_greater_version_wins(swarm: Swarm) {
    for seconds in [1.0, 20.0, 300.0] {
        let mut swarm = swarm.anew();
        let hosts = swarm.gather::<8>();
        hosts.iter().for_each(|&host| swarm.watch(host, FLAG));
        swarm.run(2.0);
        let old = swarm.coordinator(FLAG);
        let others: Vec<_> = hosts.into_iter().filter(|&host| host != old).take(4).collect();
        swarm.sim.partition(&others);
        swarm.run(5.0);
        let new = swarm.coordinators(FLAG).into_iter().find(|&host| host != old);
        assert_eq!(
            new.is_some(),
            swarm.hub().is_none(),
            "each side has a coordinator, unless it takes a hub"
        );
        swarm.write(old, FLAG, b"once");
        swarm.write(new.unwrap_or(old), FLAG, b"once");
        swarm.write(new.unwrap_or(old), FLAG, b"twice");
        swarm.run(seconds);
        for host in hosts {
            let is_stranded = swarm.hub().is_some() && others.contains(&host);
            assert_eq!(swarm.seen_by(host).len(), if is_stranded { 0 } else { 3 }, "seen by {host:?}");
        }

        swarm.sim.heal();
        swarm.run(if seconds < 60.0 { 10.0 } else { 40.0 });
        swarm.assert_all_see_each_other();
        assert_eq!(swarm.notes(swarm.coordinator(FLAG)).running[&FLAG], Some(b"twice".into()));
        assert!(hosts.iter().all(|&host| swarm.watched(host, FLAG) == Some(b"twice")));
    }
}

pub(super) fn a_ranked_write_outweighs_the_other_sides_many(mut swarm: Swarm) {
    let hosts = swarm.gather::<6>();
    hosts.iter().for_each(|&host| swarm.watch(host, FLAG));
    swarm.run(2.0);
    let old = swarm.coordinator(FLAG);
    swarm.sim.partition(&Vec::from_iter(hosts.into_iter().filter(|&host| host != old).take(3)));
    swarm.run(5.0);
    let new = swarm.coordinators(FLAG).into_iter().find(|&host| host != old).unwrap_or(old);
    (0..20).for_each(|_| swarm.write(new, FLAG, b"often"));
    let writes =
        [100, 7].map(|rank| swarm.call(old, |it| it.write_ranked(FLAG, rank, b"ranked")).unwrap().writes);
    assert_eq!(writes, [100, 101]);
    swarm.sim.heal();
    swarm.run(10.0);
    assert!(hosts.iter().all(|&host| swarm.watched(host, FLAG) == Some(b"ranked")));
}

pub(super) fn a_peer_that_stalls_catches_up_or_rejoins(swarm: Swarm) {
    for (stall_ms, recovery_s) in [(100, 0.0), (5_000, 2.0), (20_000, 5.0)] {
        let mut swarm = swarm.anew();
        let [_, sleeper, ..] = swarm.gather::<4>();
        swarm.watch(sleeper, FLAG);
        swarm.run(1.0);
        swarm.sim.freeze(sleeper, Duration::from_millis(stall_ms));
        swarm.run(stall_ms as f64 / 1e3 + recovery_s);
        swarm.assert_all_see_each_other();
        swarm.coordinator(FLAG);
    }
}

pub(super) fn heavy_loss_is_not_mistaken_for_a_crash(mut swarm: Swarm) {
    let hosts = swarm.gather::<8>();
    swarm.spoil(0.2);
    swarm.run(120.0);
    assert!(hosts.iter().all(|&host| swarm.notes(host).entries == 7));
    swarm.assert_all_see_each_other();
}
