//! Putting a peer on a socket, and taking it off.

use std::time::{Duration, Instant};

use beltfire_net::Node;
use beltfire_net_quic::{Config, Error, HostId, Identity, Network};
use beltfire_sync::Peer;

use super::{Route, Terms};

/// A newcomer dials some 50 peers at once, and a machine with many bots dials one peer as often.
const HANDSHAKES_PER_S: u32 = 2_048;
/// How long the last messages of one that leaves get to arrive.
const FAREWELL: Duration = Duration::from_millis(300);

impl Terms {
    /// Adds a host that accepts links as well as dialling them. `outfit` makes its node from its peer.
    pub(crate) fn launch<N: Node>(
        &self,
        network: &mut Network<N>,
        (identity, route): (&Identity, Route),
        max_per_address: u32,
        outfit: impl Fn(Peer) -> N,
    ) -> Result<HostId, Error> {
        let mut config = Config::new(identity.clone(), route.listen);
        (config.limits.per_address, config.limits.handshakes_per_s) =
            (max_per_address as usize, HANDSHAKES_PER_S);
        (config.realm, config.relay, config.maps_port) =
            (self.charter.fingerprint, route.relay, route.maps_port);
        let build = |contact| {
            let (signer, seed) = (identity.signer(), getrandom::u64().unwrap_or_default());
            let mut overlay = self.settings.overlay_config(contact, signer.clone(), route.entry, seed);
            if self.is_hub(route) {
                overlay.uplink = None;
            }
            outfit(Peer::new(self.design.create(&overlay), signer, self.arena.clone(), self.settings.netcode))
        };
        match network.add_host(config.clone(), build) {
            Err(Error::PortTaken(_)) if route.takes_any_port => {
                config.listen.set_port(0);
                network.add_host(config, build)
            }
            added => added,
        }
    }

    pub(super) fn is_hub(&self, route: Route) -> bool {
        self.design.has_hub && route.entry.is_none()
    }
}

/// Has every peer of a network leave, and closes its links once the others have had time to hear of that.
pub(crate) fn depart<N: Node>(network: &mut Network<N>, leave: impl Fn(&mut N)) {
    network.hosts().for_each(|host| leave(network.node_mut(host)));
    let started = Instant::now();
    while started.elapsed() < FAREWELL && network.hosts().any(|host| network.links(host).next().is_some()) {
        network.run_for(FAREWELL / 30);
    }
    network.run_for(Duration::ZERO);
    network.shutdown();
}
