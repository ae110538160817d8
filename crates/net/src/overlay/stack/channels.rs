//! Channels: a publication is signed, routed to the root of the channel's tree, and handed down from there.

use super::seal::{Seal, Subject};
use super::wire::{Care, Errand, Message};
use super::{Core, Hop, PeerId, Stack, Topic, Topology};
use crate::Delivery;
use crate::overlay::{ChannelId, Channels, OverlayError, OverlayEvent};

impl<T: Topology> Channels for Stack<T> {
    fn subscribe(&mut self, channel: ChannelId) -> Result<(), OverlayError> {
        self.core.join_tree(Topic::Channel(channel))
    }

    fn unsubscribe(&mut self, channel: ChannelId) {
        self.core.leave_tree(Topic::Channel(channel));
    }

    fn publish(&mut self, channel: ChannelId, payload: &[u8]) -> Result<(), OverlayError> {
        let (core, topic) = (&mut self.core, Topic::Channel(channel));
        let care = Care::of(Delivery::Reliable, payload, core.now())?;
        if core.next_hop(topic.key()) == Hop::Here {
            core.links.check_room(core.trees.children(topic), care)?;
        }
        let seal = core.seals.seal(Subject::Publication(channel), payload);
        core.dispatch(topic.key(), Errand::Publish(channel, seal), payload)?;
        if core.trees.is_joined(topic) {
            core.events.push(OverlayEvent::Published { channel, peer: core.me.key, payload });
        }
        Ok(())
    }
}

impl Core {
    /// Takes in a publication from this peer's parent, or as the root.
    pub(super) fn hand_down(&mut self, from: Option<PeerId>, channel: ChannelId, seal: Seal, payload: &[u8]) {
        let topic = Topic::Channel(channel);
        let is_wanted = self.trees.is_joined(topic) && seal.origin != self.me.key;
        // Peers that only forward leave the checking to the root and the subscribers.
        if (is_wanted || from.is_none())
            && !self.seals.is_genuine(&seal, Subject::Publication(channel), payload)
        {
            return;
        }
        if is_wanted && self.seals.is_next(&seal, channel) {
            self.events.push(OverlayEvent::Published { channel, peer: seal.origin, payload });
        }
        if from.is_none_or(|from| self.trees.is_above(from, topic)) {
            let message = Message::Published(channel, seal);
            for child in self.trees.children(topic) {
                self.links.pass(child, &message, payload);
            }
        }
    }
}
