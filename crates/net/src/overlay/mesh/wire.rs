//! The mesh's messages. Each is a [`Message`] in `postcard`, followed by the game's payload if it has one.
//!
//! Multicasts, direct messages, `Move`, `Check`, `Ping` and `Farewell` can be lost or overtaken. The rest are
//! reliable, and so in order.

use serde::{Deserialize, Serialize};

use super::digest::Digest;
use crate::Contact;
use crate::overlay::{ChannelId, MAX_OBJECT, MAX_RELIABLE_MESSAGE, ObjectId, Presence, Version};

/// A peer that breaks the protocol. Its link is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Violation;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Message {
    /// A payload for whoever has the sender in range.
    Multicast(Fix),
    /// A presence has moved, and no multicast said so.
    Move(Fix),
    /// All about a presence, exactly.
    Place {
        serial: Serial,
        stamp: Stamp,
        presence: Presence,
    },
    Withdraw(Serial),
    /// A payload for the receiver alone.
    Direct,

    Subscribe(ChannelId),
    Unsubscribe(ChannelId),
    /// A payload for a channel.
    Publish(ChannelId),

    /// The sender's part in an object. With a version, the payload is that state.
    Object {
        id: ObjectId,
        watches: bool,
        runs: bool,
        version: Option<Version>,
    },
    /// A payload for an object's coordinator.
    Request(ObjectId),
    /// Versions that the sender holds, in answer to a `Check` that differed.
    Offer(Vec<(ObjectId, Version)>),
    /// Asks for those states.
    Want(Vec<ObjectId>),

    /// The sender has joined, and can coordinate objects.
    Member,
    /// Asks a member for a briefing: its roster and every state.
    Join,
    /// Peers that the sender hears from.
    Roster(Vec<Contact>),
    /// Ends what the sender had to say as the link opened, or in answer to `Join`.
    CaughtUp {
        briefing: bool,
    },
    /// Asks for whatever differs from the sender's roster and states.
    Check {
        roster: Digest,
        states: Digest,
    },
    /// Only asks to be acknowledged.
    Ping,
    /// The sender is leaving, and should not be dialled again.
    Farewell,
}

impl Message {
    /// Replaces the contents of `bytes` with this message.
    pub(super) fn encode(&self, payload: &[u8], bytes: &mut Vec<u8>) {
        bytes.clear();
        // Writing to a `Vec` cannot fail.
        *bytes = postcard::to_extend(self, std::mem::take(bytes)).unwrap_or_default();
        bytes.extend_from_slice(payload);
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<(Self, &[u8]), Violation> {
        let (message, payload) = postcard::take_from_bytes(bytes).map_err(|_| Violation)?;
        let limit = match message {
            Self::Multicast(_) | Self::Direct | Self::Publish(_) | Self::Request(_) => MAX_RELIABLE_MESSAGE,
            Self::Object { version: Some(_), .. } => MAX_OBJECT,
            _ => 0,
        };
        if payload.len() > limit { Err(Violation) } else { Ok((message, payload)) }
    }
}

/// Numbers a peer's presences in the order of their placing. None is used twice, so a late message cannot
/// bring back a presence that was withdrawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Serial(pub u64);

/// Orders the positions that a presence has announced. It wraps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stamp(#[serde(with = "postcard::fixint::le")] u16);

impl Stamp {
    pub(super) fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }

    pub(super) fn is_after(self, other: Self) -> bool {
        self.0.wrapping_sub(other.0).cast_signed() > 0
    }
}

/// Where a presence is, as a cell of a grid whose step is at most 1/128 of its range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fix {
    pub serial: Serial,
    pub stamp: Stamp,
    step_bits: u8,
    cell: [i64; 3],
}

impl Fix {
    pub(super) fn new(serial: Serial, stamp: Stamp, presence: &Presence) -> Self {
        let step_bits = (presence.range / 128).max(1).ilog2() as u8;
        Self { serial, stamp, step_bits, cell: presence.position.map(|axis| axis >> step_bits) }
    }

    /// The middle of the cell.
    pub(super) fn position(&self) -> [i64; 3] {
        let bits = self.step_bits.min(62);
        self.cell.map(|cell| cell << bits | (1 << bits) >> 1)
    }
}
