//! A peer's way out: its overlay, with messages encoded on the way, and its journal.
//!
//! An overlay refuses a message only when it has no route or no room. Then the message is as good as lost on
//! the way, which every part of the protocol has to survive anyway.

use beltfire_net::overlay::{ChannelId, ObjectId, Overlay};
use beltfire_net::{Delivery, Key, Traffic};
use serde::Serialize;

use super::protocol::{Direct, MATCH, Nearby, Published, Role, TimeRequest, ToReferee};
use crate::{Journal, wire};

pub(super) struct Io {
    pub(super) overlay: Box<dyn Overlay>,
    pub(super) journal: Journal,
    /// Set by a message that measures time, and so must not wait for the next regular flush.
    pub(super) is_urgent: bool,
    message: Vec<u8>,
}

impl Io {
    pub(super) fn new(overlay: Box<dyn Overlay>) -> Self {
        Self { overlay, journal: Journal::default(), is_urgent: false, message: Vec::new() }
    }

    pub(super) fn multicast(&mut self, from: Role, delivery: Delivery, message: &Nearby) {
        _ = self.overlay.multicast(from.id(), delivery, wire::encode(&mut self.message, message));
    }

    pub(super) fn send(&mut self, to: Key, traffic: Traffic, delivery: Delivery, message: &Direct) {
        self.is_urgent |= matches!(message, Direct::Time { .. });
        _ = self.overlay.send(to, traffic, delivery, wire::encode(&mut self.message, message));
    }

    pub(super) fn ask_time(&mut self, request: &TimeRequest) {
        self.is_urgent |= self.request(MATCH, &ToReferee::Time(*request));
    }

    /// Says whether it could be sent.
    pub(super) fn request(&mut self, object: ObjectId, request: &impl Serialize) -> bool {
        self.overlay.request(object, wire::encode(&mut self.message, request)).is_ok()
    }

    pub(super) fn publish(&mut self, channel: ChannelId, message: &Published) {
        _ = self.overlay.publish(channel, wire::encode(&mut self.message, message));
    }

    pub(super) fn write(&mut self, object: ObjectId, state: &impl Serialize) {
        _ = self.overlay.write(object, wire::encode(&mut self.message, state));
    }
}
