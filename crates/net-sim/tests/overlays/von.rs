//! What `von` promises beyond the interfaces.

use beltfire_net::Traffic;

use crate::{add_talker, assert_traveller_meets_all, spot, swarm};

#[test]
fn notices_alone_bring_a_traveller_every_neighbour_on_its_way() {
    assert_traveller_meets_all(swarm("von", &[("search.period", 0.0)]));
}

#[test]
fn they_do_so_under_loss_too() {
    let mut swarm = swarm("von", &[("search.period", 0.0)]);
    swarm.spoil(0.05);
    assert_traveller_meets_all(swarm);
}

#[test]
fn with_nobody_in_range_a_peer_sends_its_position_to_those_that_enclose_it_and_no_payload() {
    let mut swarm = swarm("von", &[]);
    // Cells of a triangular lattice have six sides.
    let lattice = (0..49).map(|n| spot(n % 7 * 400 + n / 7 * 200, n / 7 * 346));
    let centre = Vec::from_iter(lattice.map(|presence| add_talker(&mut swarm, presence)))[24];
    swarm.sim.node_mut(centre).chatter = Some(vec![0; 800]);
    swarm.run(12.0);
    let before = *swarm.sim.counters(centre);
    swarm.run(5.0);
    let after = swarm.sim.counters(centre);
    // Six get 100 messages each, of some 80 bytes with the headers.
    let bytes = after.up[Traffic::Area] - before.up[Traffic::Area];
    assert!((600 * 70..600 * 100).contains(&bytes), "{bytes}");
}
