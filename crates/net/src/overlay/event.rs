//! What an overlay tells the game.

use std::collections::VecDeque;

use super::{ChannelId, Neighbour, ObjectId, Presence, PresenceId, Status, Version};
use crate::Key;

/// Something that happened in an overlay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OverlayEvent<'a> {
    /// The peer's status changed. The first of these is the result of connecting.
    Status(Status),
    /// A presence came into the range of one of this peer's.
    Entered {
        /// This peer's presence.
        observer: PresenceId,
        /// The newcomer.
        neighbour: Neighbour,
    },
    /// A presence went out of range, was withdrawn, or was lost with its peer.
    Left {
        /// This peer's presence.
        observer: PresenceId,
        /// The one that left.
        neighbour: Neighbour,
    },
    /// A multicast was heard. There is one event for each of this peer's presences that has the sender in range.
    Multicast {
        /// This peer's presence.
        observer: PresenceId,
        /// The sender, where it was as it sent this.
        from: Neighbour,
        /// The peer that passed it on, if it is a *hint*: forwarded and unsigned, so that only this peer vouches
        /// for it. Only unreliable multicasts, updates and details can be hints. The sender's own copy may
        /// still follow.
        forwarder: Option<Key>,
        /// The message.
        payload: &'a [u8],
    },
    /// A message was sent to this peer alone.
    Direct {
        /// The sender.
        peer: Key,
        /// The sender's main presence, if it has one.
        presence: Option<Presence>,
        /// The message.
        payload: &'a [u8],
    },
    /// A message was published on a channel that this peer subscribes to.
    Published {
        /// The channel.
        channel: ChannelId,
        /// The publisher.
        peer: Key,
        /// The message.
        payload: &'a [u8],
    },
    /// The answer to `retrieve`.
    Retrieved {
        /// The object.
        object: ObjectId,
        /// Its state, or `None` if nothing is stored and the game's default applies.
        state: Option<&'a [u8]>,
    },
    /// The answer to `fetch`.
    Fetched {
        /// Whose record was asked for.
        owner: Key,
        /// The bytes of the latest [`Record`](super::Record) that is stored, if there is one.
        record: Option<&'a [u8]>,
    },
    /// A watched object has a newer state. A coordinator also gets this, watching or not, when a state from
    /// elsewhere supersedes its own.
    Changed {
        /// The object.
        object: ObjectId,
        /// The new version.
        version: Version,
        /// The new state.
        state: &'a [u8],
    },
    /// This peer now coordinates an object, and should run it.
    Coordinating {
        /// The object.
        object: ObjectId,
        /// The state to go on from, or `None` if nothing is stored.
        state: Option<&'a [u8]>,
    },
    /// This peer no longer coordinates an object.
    Released {
        /// The object.
        object: ObjectId,
    },
    /// A peer sent a request to an object that this one coordinates.
    Request {
        /// The object.
        object: ObjectId,
        /// The sender.
        peer: Key,
        /// The request.
        payload: &'a [u8],
    },
}

impl<'a> OverlayEvent<'a> {
    /// The same event with other bytes, and the bytes that it had.
    fn swap_bytes<'b>(self, bytes: &'b [u8]) -> (OverlayEvent<'b>, &'a [u8]) {
        use OverlayEvent as E;
        match self {
            E::Status(status) => (E::Status(status), &[]),
            E::Entered { observer, neighbour } => (E::Entered { observer, neighbour }, &[]),
            E::Left { observer, neighbour } => (E::Left { observer, neighbour }, &[]),
            E::Released { object } => (E::Released { object }, &[]),
            E::Multicast { observer, from, forwarder, payload } => {
                (E::Multicast { observer, from, forwarder, payload: bytes }, payload)
            }
            E::Direct { peer, presence, payload } => (E::Direct { peer, presence, payload: bytes }, payload),
            E::Published { channel, peer, payload } => {
                (E::Published { channel, peer, payload: bytes }, payload)
            }
            E::Request { object, peer, payload } => (E::Request { object, peer, payload: bytes }, payload),
            E::Changed { object, version, state } => (E::Changed { object, version, state: bytes }, state),
            E::Retrieved { object, state } => {
                (E::Retrieved { object, state: state.map(|_| bytes) }, state.unwrap_or_default())
            }
            E::Fetched { owner, record } => {
                (E::Fetched { owner, record: record.map(|_| bytes) }, record.unwrap_or_default())
            }
            E::Coordinating { object, state } => {
                (E::Coordinating { object, state: state.map(|_| bytes) }, state.unwrap_or_default())
            }
        }
    }
}

/// Events that wait to be polled, for implementers of [`Overlay`](super::Overlay).
///
/// It holds 65,536 events or 16 MiB of payload, and drops the oldest beyond that. A game that polls after each
/// call never gets there.
#[derive(Debug, Default)]
pub struct EventQueue {
    events: VecDeque<(OverlayEvent<'static>, usize)>,
    bytes: VecDeque<u8>,
}

impl EventQueue {
    const MAX_EVENTS: usize = 1 << 16;
    const MAX_BYTES: usize = 16 << 20;

    /// Adds a copy of an event.
    pub fn push(&mut self, event: OverlayEvent<'_>) {
        let (event, bytes) = event.swap_bytes(&[]);
        while (self.events.len() >= Self::MAX_EVENTS || self.bytes.len() + bytes.len() > Self::MAX_BYTES)
            && let Some((_, length)) = self.events.pop_front()
        {
            self.bytes.drain(..length);
        }
        self.bytes.extend(bytes);
        self.events.push_back((event, bytes.len()));
    }

    pub(crate) fn prefetch(&self) {
        crate::Forecast::fetch_end(self.events.as_slices().0);
        crate::Forecast::fetch_end(self.bytes.as_slices().0);
    }

    /// Takes the oldest event, copying its payload into `buffer`.
    pub fn pop<'a>(&mut self, buffer: &'a mut Vec<u8>) -> Option<OverlayEvent<'a>> {
        let (event, length) = self.events.pop_front()?;
        let (front, back) = self.bytes.as_slices();
        let in_front = length.min(front.len());
        buffer.clear();
        buffer.extend_from_slice(&front[..in_front]);
        buffer.extend_from_slice(&back[..length - in_front]);
        self.bytes.drain(..length);
        if self.events.is_empty() {
            // The next event then goes where the last did, and not round the whole ring.
            self.events.clear();
            self.bytes.clear();
        }
        Some(event.swap_bytes(buffer).0)
    }
}
