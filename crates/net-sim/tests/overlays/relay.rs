//! What `relay` promises beyond the interfaces.

use crate::{add_talker, counter, heard, spot, swarm, uploads};

#[test]
fn a_spoke_sends_one_copy_and_the_hub_forwards_only_to_those_in_range() {
    let mut swarm = swarm("relay", &[]);
    let hub = swarm.add();
    // Ten together, and ten that are each alone.
    let hosts =
        Vec::from_iter((0..20).map(|n| add_talker(&mut swarm, spot(if n < 10 { n } else { n * 300 }, 0))));
    swarm.run(5.0);
    let before = counter(&swarm, hub, "relay.forwarded");
    let uploads = uploads(&mut swarm, &hosts, 5);
    assert!(uploads.iter().all(|upload| (20 * 100..20 * 125).contains(upload)), "{uploads:?}");
    assert_eq!(counter(&swarm, hub, "relay.forwarded") - before, 10 * 9 * 100);
    assert!((99..=101).contains(&heard(&swarm, hosts[0], hosts[9])));
    assert!(hosts.iter().all(|&host| swarm.sim.links(host).eq([hub])));
}

#[test]
fn a_newcomer_that_knows_only_a_spoke_is_pointed_to_the_hub() {
    let mut swarm = swarm("relay", &[]);
    let [spoke] = swarm.gather();
    let newcomer = swarm.add_with(Some(swarm.sim.contact(spoke)), None);
    swarm.place(newcomer, spot(0, 0));
    swarm.run(12.0);
    swarm.assert_all_see_each_other();
    assert_eq!(Vec::from_iter(swarm.sim.links(newcomer)), [swarm.hub().unwrap()]);
}
