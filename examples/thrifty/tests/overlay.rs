//! The conformance suite, and what is particular to this overlay.

use beltfire_net::{Delivery, Traffic};
use beltfire_net_sim::Config;
use beltfire_net_sim::conformance::{MAIN, RANGE, Swarm, at};

beltfire_net_sim::conformance!(conformance, thrifty::design());

#[test]
fn a_near_neighbour_gets_every_update_and_a_far_one_every_nth() {
    let mut swarm = Swarm::new(&thrifty::design(), Config::new(1));
    swarm.parameters.insert("thrifty.every".into(), 5.0);
    let [sender, near, far] = swarm.gather();
    swarm.place(far, at(RANGE as i64 * 3 / 4));
    swarm.run(2.0);
    for _ in 0..100 {
        swarm.call(sender, |overlay| overlay.update(MAIN, b"state", &mut |_, _| {})).unwrap();
        swarm.run(0.05);
    }
    swarm.run(1.0);
    for (host, count) in [(near, 100), (far, 20)] {
        assert_eq!(swarm.notes(host).multicasts, vec![(MAIN, swarm.key(sender), b"state".to_vec()); count]);
        assert_eq!(swarm.notes(host).directs, []);
    }
    assert!(swarm.sim.node(sender).overlay.counters().contains(&("thrifty.thinned", 80)));
}

#[test]
fn a_direct_message_that_looks_like_an_update_arrives_as_it_was_sent() {
    let mut swarm = Swarm::new(&thrifty::design(), Config::new(1));
    let [sender, receiver] = swarm.gather();
    let (to, payload) = (swarm.key(receiver), [0xf7, 0x1f, 0x79, 0, 1]);
    swarm.call(sender, |overlay| overlay.send(to, Traffic::Area, Delivery::Reliable, &payload)).unwrap();
    swarm.run(1.0);
    assert_eq!(swarm.notes(receiver).directs, [(swarm.key(sender), Some(at(0)), payload.to_vec())]);
}
