//! A peer's way out: its overlay, with messages encoded on the way, and its journal.
//!
//! An overlay refuses a message only when it has no route or no room. Then the message is as good as lost on
//! the way, which every part of the protocol has to survive anyway.

use std::collections::BTreeMap;
use std::time::Duration;

use beltfire_game::PlayerId;
use beltfire_net::overlay::{ChannelId, Overlay, Version};
use beltfire_net::{Delivery, Key, Time, Traffic};
use serde::Serialize;

use super::beacon::Nearby;
use super::names::{Object, Role};
use super::protocol::{Direct, Published};
use crate::notice::Notice;
use crate::{Journal, wire};

const MAX_LETTERS: usize = 256;
const LETTER_LIFE: Duration = Duration::from_secs(3);

/// A message for a player, whose key has yet to be looked up.
pub(super) struct Letter {
    pub(super) to: PlayerId,
    pub(super) expires: Time,
    pub(super) message: Direct,
}

pub(super) struct Io {
    pub(super) key: Key,
    pub(super) overlay: Box<dyn Overlay>,
    pub(super) journal: Journal,
    /// Set by what must not wait for the next regular flush: a message that measures time, or a capture.
    pub(super) is_urgent: bool,
    pub(super) letters: Vec<Letter>,
    /// How many of the peer's parts watch each object.
    watchers: BTreeMap<Object, u8>,
    message: Vec<u8>,
}

impl Io {
    pub(super) fn new(overlay: Box<dyn Overlay>, key: Key) -> Self {
        let (journal, letters, watchers, message) = Default::default();
        Self { key, overlay, journal, is_urgent: false, letters, watchers, message }
    }

    /// Everyone in range hears of a ship's end, and those who attend to it of its shots and hits.
    pub(super) fn announce(&mut self, now: Time, notice: Notice) {
        let (from, delivery) = (Role::Ship(notice.subject()).id(), Notice::delivery(now));
        let bytes = Nearby::Notice(notice).encode(&mut self.message);
        _ = match notice {
            Notice::Launched(..) | Notice::Hit { .. } => self.overlay.detail(from, delivery, bytes),
            _ => self.overlay.multicast(from, delivery, bytes),
        };
    }

    pub(super) fn send(&mut self, to: Key, delivery: Delivery, message: &Direct) {
        let traffic = match message {
            Direct::Claim(_) | Direct::Notice(_) => Traffic::Area,
            Direct::WhatTime(_) | Direct::Time(_) => Traffic::Upkeep,
            Direct::Board(_) | Direct::Offer(..) => Traffic::Object,
        };
        self.is_urgent |= traffic == Traffic::Upkeep;
        _ = self.overlay.send(to, traffic, delivery, wire::encode(&mut self.message, message));
    }

    pub(super) fn post(&mut self, now: Time, to: PlayerId, message: Direct) {
        if self.letters.len() < MAX_LETTERS {
            self.letters.push(Letter { to, expires: now + LETTER_LIFE, message });
        }
    }

    /// Says whether it could be sent.
    pub(super) fn request(&mut self, object: Object, request: &impl Serialize) -> bool {
        self.overlay.request(object.id(), wire::encode(&mut self.message, request)).is_ok()
    }

    pub(super) fn publish(&mut self, channel: ChannelId, message: &Published) {
        _ = self.overlay.publish(channel, wire::encode(&mut self.message, message));
    }

    pub(super) fn write(&mut self, object: Object, state: &impl Serialize) -> Option<Version> {
        self.write_ranked(object, 0, state)
    }

    pub(super) fn write_ranked(
        &mut self,
        object: Object,
        rank: u64,
        state: &impl Serialize,
    ) -> Option<Version> {
        self.overlay.write_ranked(object.id(), rank, wire::encode(&mut self.message, state)).ok()
    }

    /// Says whether it could be asked for.
    pub(super) fn retrieve(&mut self, object: Object) -> bool {
        self.overlay.retrieve(object.id()).is_ok()
    }

    /// Says whether there was room. If so, it lasts until a matching [`Self::unwatch`].
    pub(super) fn watch(&mut self, object: Object) -> bool {
        let is_watched = self.watches(object) || self.overlay.watch(object.id()).is_ok();
        if is_watched {
            *self.watchers.entry(object).or_default() += 1;
        }
        is_watched
    }

    pub(super) fn watches(&self, object: Object) -> bool {
        self.watchers.contains_key(&object)
    }

    pub(super) fn unwatch(&mut self, object: Object) {
        match self.watchers.remove(&object) {
            Some(count @ 2..) => _ = self.watchers.insert(object, count - 1),
            _ => self.overlay.unwatch(object.id()),
        }
    }

    /// The match's coordinator, as far as this peer knows.
    pub(super) fn referee(&self) -> Option<Key> {
        self.overlay.coordinator(Object::Match.id())
    }
}
