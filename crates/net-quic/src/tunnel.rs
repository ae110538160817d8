//! What a socket needs of a way past routers. `relays` has the one that there is.

use std::net::SocketAddr;

use beltfire_net::Key;
use bytes::Bytes;

use crate::{Config, Error};

/// What the tunnel's own QUIC adds to a packet: a short header, a frame's header and a tag.
pub(crate) const OVERHEAD: usize = 30;

/// Carries whole packets, unreliably, to and from the addresses of [`Contact::behind_relay`](beltfire_net::Contact::behind_relay).
pub(crate) trait Tunnel: Send {
    /// Says that packets for this key's address are coming.
    fn expect(&self, key: Key);

    fn send(&self, to: SocketAddr, packet: &[u8]);

    /// After `None`, the next packet to come rings.
    fn receive(&self) -> Option<(SocketAddr, Bytes)>;

    /// Whether the relay is linked to it, so that others can find it.
    fn is_online(&self) -> bool;

    /// Whether packets to that address go through the relay.
    fn is_relayed(&self, to: SocketAddr) -> bool;

    /// Begins to send off its last packets. Dropping it then waits for that, and otherwise tells nobody.
    fn finish(&self);
}

/// Called from the tunnel's thread when packets wait.
pub(crate) type Ring = Box<dyn Fn() + Send + Sync>;

#[cfg(feature = "relays")]
pub(crate) fn open(config: &Config, relay: SocketAddr, ring: Ring) -> Result<Box<dyn Tunnel>, Error> {
    Ok(Box::new(crate::relays::IrohTunnel::open(config, relay, ring)?))
}

#[cfg(not(feature = "relays"))]
pub(crate) fn open(_: &Config, _: SocketAddr, _: Ring) -> Result<Box<dyn Tunnel>, Error> {
    Err(Error::Relay("this build has no relays; turn on the feature `relays` of beltfire-net-quic".into()))
}
