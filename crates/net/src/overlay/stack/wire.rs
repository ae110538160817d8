//! The stack's messages. Each is a [`Message`] in `postcard`, followed by a payload if it has one. One whose first
//! byte is 128 or more is [`Speech`](super::Speech) instead.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::seal::Seal;
use super::store::Item;
use super::trees::Topic;
use crate::overlay::{
    ChannelId, MAX_MESSAGE, MAX_RELIABLE_MESSAGE, ObjectId, OverlayError, Presence, Version,
};
use crate::{Contact, Delivery, Time, Traffic};

/// A peer that breaks the protocol. Its link is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::overlay) struct Violation;

/// Roughly where a peer's main presence is, in sixteenths of the overlay's scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Landmark {
    Unknown,
    /// In the plane.
    Flat([i32; 2]),
    /// The same, and then the height.
    Solid([i32; 3]),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Message {
    /// Asks for a `Pong`, and says that the sender needs the link.
    Ping(Landmark),
    Pong(Landmark),
    /// The sender has joined, and routes.
    Member(Landmark),
    /// The sender is leaving, and should not be dialled again.
    Farewell,

    /// Asks for members that belong among the sender's leaves. It lists the top halves of those that it has.
    Ask(Vec<u32>),
    Contacts(Vec<Contact>),
    /// Asks a member to look up the sender's place in the ring.
    Join,
    /// The answer: the members around that place.
    Welcome(Vec<Contact>),
    /// For the peer nearest a key.
    Routed {
        #[serde(with = "postcard::fixint::le")]
        key: u64,
        hops: u8,
        errand: Errand,
    },

    /// Makes the sender a child in a tree. For an object, it says what version the sender holds.
    Graft(Topic, Option<Version>),
    Prune(Topic),
    /// Tells a child the root of its tree, and for an object the version that it should come to hold.
    Head(Topic, Contact, Option<Version>),
    /// Asks a child to move under one of its siblings.
    Descend(Topic, Contact),
    /// A publication, on its way down.
    Published(ChannelId, Seal),

    /// The payload is a signed state.
    State(Item),
    /// Versions that the sender holds.
    Offer(Vec<(Item, Version)>),
    /// Asks for those states.
    Want(Vec<Item>),
    /// The sender is now the nearest to an item, and holds that version.
    Claim(Item, Option<Version>),
    /// The answer: the sender does not run it, and holds that version.
    Yield(Item, Option<Version>),

    /// A payload for the receiver alone, and the sender's main presence.
    Direct(Option<Presence>),
    /// The sender has been given speech under a handle that it does not know.
    Who(u32),
    /// The payload is one of the topology's own messages.
    Topology,
    /// The payload is hints of so many bytes each, from around that cell.
    Bundle([i64; 3], u8),
}

/// What a routed message is for. Peers are named by their places in the ring.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Errand {
    /// The key is a newcomer's place. The answer goes back through its sponsor.
    Join {
        sponsor: u64,
        /// Whether the asker is a member already, and only checks that it is known at its place.
        is_check: bool,
    },
    Welcome {
        newcomer: u64,
        contacts: Vec<Contact>,
    },
    /// Asks for the member nearest the key that shares so many digits with it, unless that is `incumbent`.
    Find {
        asker: u64,
        digits: u8,
        incumbent: Option<u64>,
    },
    Found(Contact),
    Publish(ChannelId, Seal),
    Request(ObjectId, Seal),
    /// Asks for an item, if it is later than that version. The payload may be a signed state to store first.
    Get {
        item: Item,
        asker: u64,
        held: Option<Version>,
    },
    /// The payload is the signed state, if there is a later one.
    Got(Item),
    /// The payload is a signed state that a witness holds.
    Put(Item),
    Direct {
        traffic: Traffic,
        care: Care,
        presence: Option<Presence>,
        seal: Seal,
    },
}

impl Errand {
    /// Whether the key names the one peer that it is for.
    pub(super) fn is_personal(&self) -> bool {
        matches!(self, Self::Welcome { .. } | Self::Found(_) | Self::Got(_) | Self::Direct { .. })
    }

    pub(super) fn carriage(&self) -> (Traffic, Care) {
        match *self {
            Self::Join { .. } | Self::Welcome { .. } => (Traffic::Upkeep, Care::SURELY),
            Self::Find { .. } | Self::Found(_) => (Traffic::Upkeep, Care::ONCE),
            Self::Publish(..) => (Traffic::Team, Care::SURELY),
            Self::Request(..) | Self::Get { .. } | Self::Got(_) | Self::Put(_) => {
                (Traffic::Object, Care::SURELY)
            }
            Self::Direct { traffic, care, .. } => (traffic, care),
        }
    }
}

impl Message {
    /// What it counts as and how it is sent, unless the game chooses.
    pub(super) fn carriage(&self) -> (Traffic, Care) {
        use Message as M;
        match self {
            M::Routed { errand, .. } => errand.carriage(),
            M::Graft(topic, _) | M::Prune(topic) | M::Head(topic, ..) | M::Descend(topic, _) => {
                (topic.traffic(), Care::SURELY)
            }
            M::Published(..) => (Traffic::Team, Care::SURELY),
            M::State(_) | M::Offer(_) | M::Want(_) | M::Claim(..) | M::Yield(..) => {
                (Traffic::Object, Care::SURELY)
            }
            M::Ping(_) | M::Pong(_) | M::Farewell | M::Who(_) | M::Ask(_) => (Traffic::Upkeep, Care::ONCE),
            _ => (Traffic::Upkeep, Care::SURELY),
        }
    }
}

/// A [`Delivery`] in a form that a forwarder can follow: 0, a deadline in quarters of a second, or 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::overlay) struct Care(u8);

impl Care {
    const STEP: Duration = Duration::from_millis(250);
    pub(in crate::overlay) const ONCE: Self = Self(0);
    /// Until it is acknowledged, for two seconds.
    pub(in crate::overlay) const AWHILE: Self = Self(8);
    pub(in crate::overlay) const SURELY: Self = Self(u8::MAX);

    /// The care that a message of the game's asks for, if it is not too long for that.
    pub(super) fn of(delivery: Delivery, payload: &[u8], now: Time) -> Result<Self, OverlayError> {
        let care = match delivery {
            Delivery::Unreliable => Self::ONCE,
            Delivery::Until(end) => {
                Self((end - now).as_micros().div_ceil(Self::STEP.as_micros()).clamp(1, 254) as u8)
            }
            Delivery::Reliable => Self::SURELY,
        };
        OverlayError::check_size(
            payload,
            if care == Self::SURELY { MAX_RELIABLE_MESSAGE } else { MAX_MESSAGE },
        )?;
        Ok(care)
    }

    pub(super) fn delivery(self, now: Time) -> Delivery {
        match self {
            Self::ONCE => Delivery::Unreliable,
            Self::SURELY => Delivery::Reliable,
            Self(steps) => Delivery::Until(now + Self::STEP * steps.into()),
        }
    }
}

/// Adds a value to the end of `bytes`.
pub(super) fn encode(value: &impl Serialize, bytes: &mut Vec<u8>) {
    // Writing to a `Vec` cannot fail.
    *bytes = postcard::to_extend(value, std::mem::take(bytes)).unwrap_or_default();
}

/// Takes a value off the front of `bytes`.
pub(super) fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, Violation> {
    let value;
    (value, *bytes) = postcard::take_from_bytes(bytes).map_err(|_| Violation)?;
    Ok(value)
}

/// Reads a value that is all of `bytes`.
pub(in crate::overlay) fn decode<T: DeserializeOwned>(mut bytes: &[u8]) -> Result<T, Violation> {
    take(&mut bytes).ok().filter(|_| bytes.is_empty()).ok_or(Violation)
}
