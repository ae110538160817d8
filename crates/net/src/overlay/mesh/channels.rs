//! Channels: every peer knows every subscription, and a publisher sends straight to each subscriber.

use super::Mesh;
use super::peer::Peer;
use super::peers::Audience;
use super::wire::Message;
use crate::overlay::{ChannelId, Channels, OverlayError, OverlayEvent};
use crate::{Delivery, Traffic};

pub(super) const MAX_CHANNELS: usize = 1_024;

impl Channels for Mesh {
    fn subscribe(&mut self, channel: ChannelId) -> Result<(), OverlayError> {
        if self.channels.contains(&channel) {
            return Ok(());
        }
        if self.channels.len() >= MAX_CHANNELS {
            return Err(OverlayError::Full);
        }
        self.channels.insert(channel);
        self.peers.tell_all(&Message::Subscribe(channel));
        Ok(())
    }

    fn unsubscribe(&mut self, channel: ChannelId) {
        if self.channels.remove(&channel) {
            self.peers.tell_all(&Message::Unsubscribe(channel));
        }
    }

    fn publish(&mut self, channel: ChannelId, payload: &[u8]) -> Result<(), OverlayError> {
        let subscribers = Audience::Those(&|peer: &Peer| peer.channels.contains(&channel));
        self.peers.send(
            subscribers,
            (Traffic::Team, Delivery::Reliable),
            &Message::Publish(channel),
            payload,
        )?;
        if self.channels.contains(&channel) {
            self.events.push(OverlayEvent::Published { channel, peer: self.key, payload });
        }
        Ok(())
    }
}
