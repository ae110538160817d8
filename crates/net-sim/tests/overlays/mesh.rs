//! What `mesh` promises beyond the interfaces.

use beltfire_net::overlay::{ChannelId, ObjectId};
use beltfire_net::{Delivery, Traffic};
use beltfire_net_sim::conformance::{MAIN, Swarm, at};

fn mesh() -> Swarm {
    crate::swarm("mesh", &[])
}

#[test]
fn a_crowd_that_arrives_at_once_is_fully_linked_within_seconds() {
    let mut swarm = mesh();
    let hosts = swarm.gather::<100>();
    assert!(hosts.iter().all(|&host| swarm.sim.links(host).count() == 99));
    swarm.assert_all_see_each_other();
}

#[test]
fn upload_is_one_datagram_a_round_to_each_peer_in_range_or_not() {
    for peers in [4, 16] {
        let mut swarm = mesh();
        for number in 0..peers {
            crate::add_talker(&mut swarm, at(number as i64 * 100_000));
        }
        swarm.run(5.0);
        let host = swarm.members()[1];
        let before = *swarm.sim.counters(host);
        swarm.run(10.0);
        let after = swarm.sim.counters(host);
        let datagrams = 10 * 20 * (peers - 1);
        // The ring asks a leaf about its own every two seconds.
        assert!((datagrams..=datagrams + 10).contains(&(after.datagrams_sent - before.datagrams_sent)));
        // QUIC takes 62 bytes, the connection 7, and the multicast's own header about 9 for these positions.
        let rest = after.up.total() - before.up.total() - datagrams * (62 + 7 + 9 + 30);
        assert!(rest < 10 * 200, "{rest}");
        assert!(after.up[Traffic::Upkeep] - before.up[Traffic::Upkeep] < 10 * 250);
        assert_eq!(swarm.notes(host).multicasts, []);
    }
}

#[test]
fn all_that_is_due_to_a_peer_shares_a_datagram() {
    let mut swarm = mesh();
    let [sender, receiver] = swarm.gather();
    let (channel, to) = (ChannelId(1), swarm.key(receiver));
    swarm.call(receiver, |overlay| overlay.subscribe(channel)).unwrap();
    swarm.run(1.0);
    let before = *swarm.sim.counters(sender);
    swarm.sim.with_node(sender, |peer, now, out| {
        peer.overlay.multicast(MAIN, Delivery::Unreliable, b"state").unwrap();
        peer.overlay.send(to, Traffic::Area, Delivery::Reliable, b"hit").unwrap();
        peer.overlay.publish(channel, b"regroup").unwrap();
        peer.overlay.watch(ObjectId(1)).unwrap();
        peer.overlay.flush(now, out);
    });
    let after = swarm.sim.counters(sender);
    assert_eq!(after.datagrams_sent, before.datagrams_sent + 1);
    assert!(
        [Traffic::Area, Traffic::Team, Traffic::Object].iter().all(|&kind| after.up[kind] > before.up[kind])
    );
}

#[test]
fn objects_spread_over_the_peers_and_a_departure_moves_only_its_own() {
    let mut swarm = mesh();
    let hosts = swarm.gather::<4>();
    let coordinators = |swarm: &Swarm| (0..400).map(|id| swarm.coordinator(ObjectId(id))).collect::<Vec<_>>();
    (0..400).for_each(|id| swarm.watch(hosts[0], ObjectId(id)));
    swarm.run(2.0);
    let before = coordinators(&swarm);
    assert!(hosts.iter().all(|&host| (20..250).contains(&swarm.notes(host).running.len())));
    swarm.leave(hosts[3]);
    swarm.run(1.0);
    assert!(
        before.iter().zip(coordinators(&swarm)).all(|(&before, after)| before == after || before == hosts[3])
    );
}

#[test]
fn peers_that_only_know_each_other_found_an_overlay_together() {
    let contacts = {
        let mut twin = mesh();
        [twin.add(), twin.add()].map(|host| twin.sim.contact(host))
    };
    let mut swarm = mesh();
    let hosts = [1, 0].map(|other| swarm.add_with(Some(contacts[other]), None));
    swarm.run(12.0);
    assert_eq!(swarm.members(), hosts);
}
