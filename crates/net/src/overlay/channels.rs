//! Publish and subscribe: messages to a group, wherever its members are.

use serde::{Deserialize, Serialize};

use super::OverlayError;

/// A channel. Games may number channels themselves, which is shorter on the wire, or name them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ChannelId(pub u64);

impl ChannelId {
    /// The channel with that name: its 64-bit FNV-1a hash.
    pub fn named(name: &str) -> Self {
        Self(
            name.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
                (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
            }),
        )
    }
}

/// Messages by group. They count as [`Traffic::Team`](crate::Traffic::Team).
pub trait Channels {
    /// Starts receiving a channel, once the news has reached its publishers.
    fn subscribe(&mut self, channel: ChannelId) -> Result<(), OverlayError>;

    /// Stops receiving a channel, at once.
    fn unsubscribe(&mut self, channel: ChannelId);

    /// Sends reliably, and in this peer's order, to every subscriber: to this peer too, if it is one.
    ///
    /// What is on its way when a route fails or changes may be lost. Nothing comes twice or out of order,
    /// but what a peer sent before it was restarted may come after what it has sent since.
    fn publish(&mut self, channel: ChannelId, payload: &[u8]) -> Result<(), OverlayError>;
}
