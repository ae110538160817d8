//! Any payloads to a peer that is in a match, by each of the ways that an overlay offers.

#![no_main]

use std::time::Duration;

use beltfire_game::belt::spawn_site;
use beltfire_game::cavern::Tuning;
use beltfire_game::{Life, PlayerId, Rules, View};
use beltfire_net::overlay::{ChannelId, ObjectId, Overlay, OverlayConfig, Presence, PresenceId, Registry};
use beltfire_net::{Delivery, Event, Node, Outbox, Signer, Time, Traffic};
use beltfire_net_sim::{Access, Config, HostConfig, Latency, Simulation};
use beltfire_sync::{Arena, Detail, Netcode, Peer, Seat};
use beltfire_world::belt::{Belt, Surroundings};
use beltfire_world::cavern::Cavern;

/// The objects of the match, the one upgrade point, the roll's first page and a bout, and the presence of player 1's ship.
const OBJECTS: [ObjectId; 4] = [ObjectId(1), ObjectId(0), ObjectId(2), ObjectId(3)];
/// Asks for player 1's seat, with no name, so that what the stranger says is heeded.
const SIT: [u8; 4] = [0, 1, 0, 0];
const SHIP: PresenceId = PresenceId(4);

thread_local! {
    /// Held, so that the cells are made only once.
    static AROUND: Surroundings = {
        let mut around = Surroundings::new(&Belt::new(1, 1));
        around.follow(spawn_site(PlayerId(0), Life(0), &Rules::default(), around.belt()).position);
        around
    };
}

enum Host {
    Peer(Box<Peer>),
    Stranger(Box<dyn Overlay>),
}

impl Host {
    fn node(&mut self) -> &mut dyn Node {
        match self {
            Self::Peer(peer) => peer.as_mut(),
            Self::Stranger(overlay) => overlay.as_mut(),
        }
    }
}

impl Node for Host {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        self.node().handle(now, event, out);
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        self.node().wake(now, out);
    }

    fn next_wake(&self) -> Option<Time> {
        match self {
            Self::Peer(peer) => peer.next_wake(),
            Self::Stranger(overlay) => overlay.next_wake(),
        }
    }
}

libfuzzer_sys::fuzz_target!(|input: (u8, Vec<(u8, &[u8])>)| {
    // The seed decides the keys, and so who coordinates what.
    let (seed, script) = input;
    let arena = Arena::new(Rules::default(), AROUND.with(|around| around.belt().clone()));
    let position =
        spawn_site(PlayerId(0), Life(0), &arena.rules, arena.world.belt().unwrap()).position.units();
    let (arena, position) = match seed % 2 {
        0 => (arena, position),
        _ => (Arena::new(Tuning::default().rules(2), Cavern::new(1, 9)), [0; 3]),
    };
    let mut config = Config::new(seed.into());
    config.latency = Latency::constant(Duration::ZERO);
    let mut simulation = Simulation::new(config);
    let host = HostConfig::new(simulation.latency().site(0), Access::UNLIMITED);
    let mesh = |contact, entry| {
        Registry::default().create("mesh", &OverlayConfig::simulated(contact, entry, 1)).unwrap()
    };
    let peer = simulation.add_host(host.clone(), |contact| {
        let peer = Peer::new(mesh(contact, None), Signer::simulated(contact.key), arena, Netcode::default());
        Host::Peer(Box::new(peer.wishing(PlayerId(0))))
    });
    let entry = simulation.contact(peer);
    let stranger = simulation.add_host(host, |contact| {
        let mut overlay = mesh(contact, Some(entry));
        overlay.place(Presence { id: SHIP, team: 1, position, range: 1 << 20 }).unwrap();
        OBJECTS.into_iter().for_each(|object| overlay.watch(object).unwrap());
        Host::Stranger(overlay)
    });
    simulation.run_for(Duration::from_millis(300));
    simulation.with_node(stranger, |host, now, out| {
        let Host::Stranger(overlay) = host else { return };
        _ = overlay.request(OBJECTS[2], &SIT);
        overlay.flush(now, out);
    });

    for (choice, payload) in script.into_iter().take(64) {
        simulation.with_node(stranger, |host, now, out| {
            let Host::Stranger(overlay) = host else { return };
            let which = usize::from(choice / 8 % 4);
            _ = match choice % 8 {
                0 | 1 => overlay.multicast(SHIP, Delivery::Unreliable, payload),
                2 => overlay.send(entry.key, Traffic::Area, Delivery::Unreliable, payload),
                3 | 4 => overlay.publish(ChannelId(1 + which as u64), payload),
                5 => overlay.request(OBJECTS[which], payload),
                _ => overlay.write(OBJECTS[which], payload).map(drop),
            };
            overlay.flush(now, out);
        });
        simulation.run_for(Duration::from_millis(4 + u64::from(choice / 16) * 8));
        if let Host::Peer(seat) = simulation.node(peer) {
            seat.view(simulation.local_time(peer), Detail::All, &mut View::default());
        }
    }
});
