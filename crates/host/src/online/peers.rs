//! A person's seat among peers, which is also a way in for others.

use std::sync::atomic::{AtomicBool, Ordering};

use beltfire_assembly::{Link, Pilot};
use beltfire_net_quic::Identity;
use beltfire_sync::Peer;

use super::{Boarding, Found, Online, OnlineError};
use crate::peers::{Aboard, Peering, offer};
use crate::store::{Lock, StoreError};
use crate::{PeerConfig, PeerError, PilotFolder};

impl Boarding {
    pub(super) fn peer_config(&self) -> PeerConfig {
        PeerConfig { listen: self.listen, ..PeerConfig::default() }
    }
}

impl Online {
    /// Founds a peer-to-peer match, and takes a seat in it.
    pub fn found(pilot: &PilotFolder, config: &PeerConfig, boarding: &Boarding) -> Result<Self, OnlineError> {
        Self::among_peers(pilot, config, None, boarding)
    }

    pub(super) fn among_peers(
        pilot: &PilotFolder,
        config: &PeerConfig,
        found: Option<&Found>,
        boarding: &Boarding,
    ) -> Result<Self, OnlineError> {
        let lock = Lock::take(&pilot.peers_folder(), "another game").map_err(|error| match error {
            StoreError::InUse { holder, .. } => PeerError::Elsewhere(holder),
            error => error.into(),
        })?;
        let outfit = |peer: Peer| {
            let peer = boarding.team.into_iter().fold(peer.named(pilot.name().clone()), Peer::on_team);
            (if boarding.pilot == Pilot::Bot { peer.as_bot() } else { peer }, boarding.autopilot())
        };
        let identity = Identity::from_secret(pilot.key().secret());
        let aboard = Aboard {
            identity,
            lock,
            relay: offer(config)?,
            smoothing: boarding.netcode.smoothing,
            has_ship: true,
            outfit: &outfit,
        };
        let peering = Peering::open(aboard, config, found, &boarding.registry)?;
        show(&peering, Ok(()));
        let (shared, waker) = (peering.network.node(peering.host).clone(), peering.network.waker());
        let name = found.map_or(config.name.clone(), Found::name);
        Self::start(shared, name, waker, move |is_leaving| run(peering, is_leaving))
    }
}

fn run(mut peering: Peering, is_leaving: &AtomicBool) {
    while !is_leaving.load(Ordering::Relaxed) {
        let outcome = peering.step();
        if !show(&peering, outcome) {
            break;
        }
    }
    // The window has told of any trouble with saving already, and may be gone by now.
    _ = peering.leave();
}

/// Tells the window how things stand, and says whether they go on.
fn show(peering: &Peering, outcome: Result<(), String>) -> bool {
    let (counters, peers) = (peering.network.counters(peering.host), peering.peers());
    let mut cockpit = peering.network.node(peering.host).lock();
    cockpit.relayed = peering.relayed_links();
    let link = match cockpit.berth.arena() {
        None => Link::Connecting,
        Some(_) if peering.has_lost_hub() => Link::Reconnecting,
        Some(_) => Link::Seated,
    };
    (cockpit.peers, cockpit.ending) =
        (Some((peers, link, (counters.up.total(), counters.down))), outcome.err());
    cockpit.ending.is_none()
}
