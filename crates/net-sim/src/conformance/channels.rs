//! Publish and subscribe.

use beltfire_net::Traffic;
use beltfire_net::overlay::{ChannelId, OverlayError};

use super::{Swarm, at};

const RED: ChannelId = ChannelId(1);
const BLUE: ChannelId = ChannelId(2);

pub(super) fn subscribers_anywhere_get_each_publishers_messages_in_order_despite_loss(mut swarm: Swarm) {
    let [member, distant, outsider, rival] = swarm.gather();
    swarm.place(distant, at(1 << 40));
    for (host, channel) in [(member, RED), (distant, RED), (rival, BLUE)] {
        swarm.call(host, |overlay| overlay.subscribe(channel)).unwrap();
    }
    swarm.run(3.0);
    swarm.spoil(0.2);
    for number in 0..50 {
        for host in [member, outsider] {
            swarm.call(host, |overlay| overlay.publish(RED, &[number; 300])).unwrap();
        }
        swarm.run(0.05);
    }
    swarm.run(10.0);
    for (host, publisher) in [(member, member), (member, outsider), (distant, member), (distant, outsider)] {
        let heard =
            swarm.notes(host).publications.iter().filter(|(_, peer, _)| *peer == swarm.key(publisher));
        assert!(heard.cloned().eq((0..50).map(|number| (RED, swarm.key(publisher), vec![number; 300]))));
    }
    assert!([outsider, rival].iter().all(|&host| swarm.notes(host).publications.is_empty()));
    let received = swarm.sim.counters(distant).down;
    assert!(received[Traffic::Team] > 2 * 50 * 300 && received[Traffic::Object] == 0);
}

pub(super) fn a_subscription_may_precede_joining_and_ends_at_once(mut swarm: Swarm) {
    let [publisher] = swarm.gather();
    let subscriber = swarm.add();
    swarm.call(subscriber, |overlay| overlay.subscribe(RED)).unwrap();
    swarm.run(3.0);
    swarm.call(publisher, |overlay| overlay.publish(RED, b"heard")).unwrap();
    swarm.run(1.0);
    swarm.call(publisher, |overlay| overlay.publish(RED, b"on its way")).unwrap();
    swarm.call(subscriber, |overlay| overlay.unsubscribe(RED));
    swarm.run(1.0);
    assert_eq!(swarm.notes(subscriber).publications, [(RED, swarm.key(publisher), b"heard".into())]);
}

pub(super) fn a_flood_is_refused_and_what_was_accepted_arrives(swarm: Swarm) {
    for size in [1, 50_000] {
        let mut swarm = swarm.anew();
        let [publisher, subscriber] = swarm.gather();
        swarm.call(subscriber, |overlay| overlay.subscribe(RED)).unwrap();
        swarm.run(2.0);
        let refusal = swarm.call(publisher, |overlay| {
            (0..100_000).find_map(|sent| Some((sent, overlay.publish(RED, &vec![0; size]).err()?)))
        });
        swarm.run(20.0);
        assert_eq!(refusal, Some((swarm.notes(subscriber).publications.len(), OverlayError::Full)));
    }
}
