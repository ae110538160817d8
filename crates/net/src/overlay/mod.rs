//! Peer-to-peer overlays: three interfaces, one for each kind of game traffic, over any topology.
//!
//! A peer's own [`Node`] wraps an [`Overlay`] and forwards `handle`, `wake` and `next_wake` to it. After each
//! call it drains [`poll`](Overlay::poll), and at its send rate it calls [`flush`](Overlay::flush). Games pick
//! an overlay by name from a [`Registry`].

mod channels;
mod config;
mod donnybrook;
mod event;
mod flock;
mod mesh;
mod objects;
mod parameter;
mod psense;
mod record;
mod registry;
mod relay;
mod simmud;
mod spatial;
mod stack;
mod subject;
mod von;

use std::time::Duration;

use thiserror::Error;

pub use self::channels::{ChannelId, Channels};
pub use self::config::OverlayConfig;
pub use self::event::{EventQueue, OverlayEvent};
pub use self::objects::{ObjectId, Objects, Version};
pub use self::parameter::{Parameter, Quantity};
pub use self::record::{Record, RecordError};
pub use self::registry::{Design, Registry, UnknownOverlay};
pub use self::spatial::{Neighbour, Presence, PresenceId, Spatial};
pub use self::subject::{Form, Subject};
use crate::{Key, Node, Outbox, Time};

/// The longest payload that every overlay carries without [`Delivery::Reliable`](crate::Delivery::Reliable).
pub const MAX_MESSAGE: usize = 800;
/// The longest reliable payload, publication or request.
pub const MAX_RELIABLE_MESSAGE: usize = 60_000;
/// The longest state of an object.
pub const MAX_OBJECT: usize = 4_096;

/// One peer's part in an overlay.
pub trait Overlay: Node + Spatial + Channels + Objects {
    /// Takes the oldest event. Its payload is copied into `buffer`, which leaves the overlay free to be
    /// called while the event is handled.
    fn poll<'a>(&mut self, buffer: &'a mut Vec<u8>) -> Option<OverlayEvent<'a>>;

    /// Sends what has been queued, in as few datagrams as it can. Without a flush, messages leave when the
    /// overlay next has something of its own to send.
    fn flush(&mut self, now: Time, out: &mut Outbox);

    /// Sends what is queued and leaves for good, so that the others need not wait for a timeout.
    fn leave(&mut self, now: Time, out: &mut Outbox);

    /// How this peer stands.
    fn status(&self) -> Status;

    /// The peers that this one has a link to.
    fn linked_peers(&self) -> Vec<Key>;

    /// The shortest round trip that has been measured on the link to a peer, if the overlay measures that.
    fn least_round_trip(&self, _peer: Key) -> Option<Duration> {
        None
    }

    /// Running totals that are particular to this kind of overlay, under names such as `psense.forwarded`. The
    /// laboratory sums them over the peers.
    fn counters(&self) -> Vec<(&'static str, u64)> {
        Vec::new()
    }

    /// The payload bytes of all datagrams so far.
    fn bytes(&self) -> ByteCounts;
}

/// How a peer stands with its overlay. Each change is an [`OverlayEvent::Status`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It is reaching its bootstrap contact and learning of the others.
    Joining,
    /// It is a member. A peer with no bootstrap contact founds an overlay, and is one at once.
    Joined,
    /// The bootstrap contact did not answer. The peer keeps trying.
    Unreachable,
    /// It has called [`Overlay::leave`].
    Left,
}

/// Bytes of datagram payload, without the transport's headers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ByteCounts {
    /// By this peer.
    pub sent: u64,
    /// By this peer.
    pub received: u64,
}

/// Why an overlay refused a call.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum OverlayError {
    /// The payload is over [`MAX_MESSAGE`], [`MAX_RELIABLE_MESSAGE`] or [`MAX_OBJECT`].
    #[error("a payload of {size} bytes exceeds the limit of {limit}")]
    TooLarge {
        /// The payload's length.
        size: usize,
        /// The greatest length allowed.
        limit: usize,
    },
    /// This peer has not placed that presence.
    #[error("this peer has no such presence")]
    UnknownPresence,
    /// The overlay has no way to that peer, or to that object's coordinator.
    #[error("there is no route to that peer")]
    NoRoute,
    /// Only an object's coordinator may write it.
    #[error("this peer does not coordinate that object")]
    NotCoordinator,
    /// A bound on presences, subscriptions, objects or queued messages has been reached.
    #[error("the overlay has no room for more")]
    Full,
}

impl OverlayError {
    fn check_size(payload: &[u8], limit: usize) -> Result<(), Self> {
        if payload.len() > limit { Err(Self::TooLarge { size: payload.len(), limit }) } else { Ok(()) }
    }
}
