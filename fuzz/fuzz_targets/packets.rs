//! Any packets, from a loopback socket to a host on real sockets that has a link open.

#![no_main]

use std::cell::RefCell;
use std::net::UdpSocket;
use std::time::Duration;

use beltfire_net::{Event, Link, Node, Outbox, Tally, Time};
use beltfire_net_quic::{Config, HostId, Identity, Network};

/// Counts the honest datagrams, and allows nothing else.
struct Listener(u64);

impl Node for Listener {
    fn handle(&mut self, _: Time, event: Event<'_>, _: &mut Outbox) {
        match event {
            Event::Connected { link, .. } => assert_eq!(link, Link::new(0)),
            Event::Datagram { bytes: b"honest", .. } => self.0 += 1,
            Event::Budget { .. } => {}
            _ => panic!("{event:?}"),
        }
    }

    fn wake(&mut self, _: Time, _: &mut Outbox) {}

    fn next_wake(&self) -> Option<Time> {
        None
    }
}

fn linked() -> (Network<Listener>, [HostId; 2], UdpSocket) {
    let mut network = Network::new().unwrap();
    let [server, client] = [1, 2].map(|name| {
        let mut config = Config::new(Identity::from_secret([name; 32]), ([127, 0, 0, 1], 0).into());
        (config.limits.datagrams_per_s, config.limits.handshakes_per_s) = (1_000_000, 10_000);
        network.add_host(config, |_| Listener(0)).unwrap()
    });
    let contact = network.contact(server);
    network.with_node(client, |_, _, out| out.connect(contact));
    while network.links(server).count() == 0 {
        network.run_for(Duration::from_millis(1));
    }
    (network, [server, client], UdpSocket::bind("127.0.0.1:0").unwrap())
}

thread_local! {
    static RIG: RefCell<(Network<Listener>, [HostId; 2], UdpSocket)> = RefCell::new(linked());
}

libfuzzer_sys::fuzz_target!(|script: Vec<(bool, bool, &[u8])>| {
    RIG.with_borrow_mut(|(network, [server, client], socket)| {
        for (is_first, is_for_client, bytes) in script.into_iter().take(16) {
            let mut packet = bytes.to_vec();
            if is_first {
                // The start and the size that a connection's first packet must have.
                packet.splice(..0, [0xc0, 0, 0, 0, 1]);
                packet.resize(packet.len().max(1_200), 0);
            }
            _ = socket
                .send_to(&packet, network.contact(if is_for_client { *client } else { *server }).address);
        }
        let heard = network.node(*server).0;
        while network.node(*server).0 == heard {
            network.with_node(*client, |_, _, out| out.send(Link::new(0), b"honest", Tally::default()));
            network.run_for(Duration::ZERO);
        }
    });
});
