//! What `simmud` promises beyond the interfaces.

use beltfire_net::Traffic;

use crate::{add_talker, heard, spot, swarm, uploads};

/// The most that any of 30 players in one region sends, once each hears all the others.
fn busiest(children: f64) -> u64 {
    let mut swarm = swarm("simmud", &[("simmud.children", children)]);
    let hosts = Vec::from_iter((0..30).map(|n| add_talker(&mut swarm, spot(30 + n, 50))));
    swarm.run(8.0);
    let uploads = uploads(&mut swarm, &hosts, 2);
    for &host in &hosts {
        assert!(hosts.iter().all(|&other| other == host || heard(&swarm, host, other) >= 36));
    }
    uploads.into_iter().max().unwrap()
}

#[test]
fn a_limit_on_children_spreads_a_crowded_regions_load() {
    let [limited, unlimited] = [4.0, 0.0].map(busiest);
    assert!(limited * 3 < unlimited, "{limited} and {unlimited}");
}

#[test]
fn a_region_is_joined_within_the_range_and_left_at_one_and_a_half() {
    // The speaker's region ends at 100.
    let mut swarm = swarm("simmud", &[]);
    let (speaker, listener) = (add_talker(&mut swarm, spot(50, 50)), swarm.add());
    swarm.sim.node_mut(speaker).chatter = Some(vec![0; 800]);
    (0..6).for_each(|_| _ = swarm.add());
    swarm.run(4.0);
    let mut is_sent_it_at = |x| {
        swarm.place(listener, spot(x, 50));
        swarm.run(1.0);
        let before = swarm.sim.counters(listener).down[Traffic::Area];
        swarm.run(1.0);
        swarm.sim.counters(listener).down[Traffic::Area] - before > 10 * 800
    };
    assert_eq!([230, 190, 230, 260].map(&mut is_sent_it_at), [false, true, true, false]);
}

#[test]
fn a_region_goes_round_a_crashed_peer_before_it_counts_as_gone() {
    for victim in 0..8 {
        let mut swarm = swarm("simmud", &[("simmud.children", 2.0)]);
        let mut hosts = Vec::from_iter((0..8).map(|n| add_talker(&mut swarm, spot(30 + n, 50))));
        swarm.run(6.0);
        swarm.sim.crash(hosts.remove(victim));
        swarm.run(2.2);
        uploads(&mut swarm, &hosts, 1);
        for (&host, &other) in hosts.iter().flat_map(|host| hosts.iter().map(move |other| (host, other))) {
            let heard = heard(&swarm, host, other);
            assert!(host == other || heard >= 14, "without {victim}, {host:?} heard {heard} of {other:?}");
        }
    }
}
