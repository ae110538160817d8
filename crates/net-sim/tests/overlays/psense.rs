//! What `psense` promises beyond the interfaces.

use beltfire_net::Traffic;

use crate::{add_talker, counter, heard, spot, swarm, uploads};

/// What a peer with room for a third of its neighbours sends, and the fewest of its 100 updates that any of them gets.
fn over_budget(hops: f64) -> (u64, usize) {
    let mut swarm = swarm("psense", &[("psense.hops", hops)]);
    let mut hosts = Vec::from_iter((0..12).map(|x| add_talker(&mut swarm, spot(x, 0))));
    swarm.uplink = Some(12_000);
    let narrow = add_talker(&mut swarm, spot(0, 5));
    hosts.push(narrow);
    swarm.run(6.0);
    let upload = uploads(&mut swarm, &hosts, 5)[12];
    assert!(counter(&swarm, narrow, "psense.dropped") > 500);
    (upload, hosts[..12].iter().map(|&host| heard(&swarm, host, narrow)).min().unwrap())
}

#[test]
fn a_peer_keeps_to_its_budget_and_others_forward_what_it_drops() {
    let (upload, fewest) = over_budget(3.0);
    // The transport's own acknowledgements come on top.
    assert!((11_000..15_000).contains(&upload) && fewest >= 95, "{upload} B/s, {fewest} heard");
    assert!(over_budget(1.0).1 < 50);
}

#[test]
fn with_nobody_in_range_a_peer_sends_only_to_the_nearest_in_each_sector() {
    let mut swarm = swarm("psense", &[("psense.sectors", 4.0)]);
    let centre = add_talker(&mut swarm, spot(0, 0));
    for ring in 1..=5 {
        for (x, z) in [(1, 1), (-1, 1), (-1, -1), (1, -1)] {
            add_talker(&mut swarm, spot(x * ring * 200, z * ring * 200));
        }
    }
    swarm.run(10.0);
    let before = swarm.sim.counters(centre).up[Traffic::Area];
    swarm.run(5.0);
    // An update is 30 bytes of the game's, 69 of the datagram's and about 20 of its own.
    let copies = (swarm.sim.counters(centre).up[Traffic::Area] - before) as f64 / 100.0 / 119.0;
    assert!((3.0..5.0).contains(&copies), "{copies}");
    assert_eq!(swarm.seen_by(centre), []);
}

#[test]
fn sensors_alone_bring_a_traveller_every_neighbour_on_its_way() {
    crate::assert_traveller_meets_all(swarm("psense", &[("search.period", 0.0)]));
}
