//! The contract between a node and its driver.

use std::time::Duration;

use crate::{Contact, Forecast, Outbox, Time};

/// How long a link may stay silent, or a connection attempt unanswered, before the driver gives it up.
pub const IDLE_TIMEOUT: Duration = Duration::from_secs(10);

/// One of a node's open links: a small index that suits a `Vec`.
///
/// It is valid from [`Event::Connected`] to [`Event::Closed`], after which the driver reuses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Link(u32);

impl Link {
    /// The link in that slot. Drivers hand out the lowest free one.
    pub const fn new(index: u32) -> Self {
        Self(index)
    }

    /// The slot, which never exceeds the greatest number of links that the node has had at once.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Why a link closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CloseReason {
    /// This node asked for it.
    Local,
    /// The other end asked for it.
    Remote,
    /// Nothing arrived, at this end or the other, for [`IDLE_TIMEOUT`].
    TimedOut,
    /// The same key has connected afresh; its [`Event::Connected`] comes next.
    Replaced,
}

/// What a driver tells a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A link is open. A node has at most one to each key, even if both ends connect at once.
    Connected {
        /// The new link.
        link: Link,
        /// The other end.
        contact: Contact,
        /// Whether the other end's attempt opened it, not this node's.
        incoming: bool,
    },
    /// An attempt to connect was not answered.
    Failed {
        /// Who was tried.
        contact: Contact,
    },
    /// A link is gone. Each `Connected` is followed by one of these, also when this node closes the link.
    Closed {
        /// The link, which is no longer valid.
        link: Link,
        /// Why it closed.
        reason: CloseReason,
    },
    /// A datagram arrived. Datagrams may be lost, duplicated and reordered, but not altered.
    Datagram {
        /// The link that it came over, and so who sent it.
        link: Link,
        /// Its payload.
        bytes: &'a [u8],
    },
    /// The driver's estimate of what a link can carry. Until the first one, no limit is known.
    Budget {
        /// The link.
        link: Link,
        /// Wire bytes a second, from this node to the other.
        bytes_per_s: u64,
    },
}

/// Anything on the network: a state machine that touches no socket and reads no clock.
///
/// `now` never decreases from one call to the next.
pub trait Node: Send {
    /// Reacts to something from the network.
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox);

    /// Does whatever is due. The driver calls this once at the start, and then at [`next_wake`] or as soon
    /// after it as it can.
    ///
    /// [`next_wake`]: Node::next_wake
    fn wake(&mut self, now: Time, out: &mut Outbox);

    /// When the node next wants waking; a time in the past means at once. The driver asks after every call,
    /// so this should be cheap.
    fn next_wake(&self) -> Option<Time>;

    /// Asks for the memory that a coming call will read, with [`Forecast::fetch`]. It is only for speed: among
    /// thousands of nodes, each is out of the cache by its turn. A driver need not call it.
    fn prefetch(&self, _forecast: Forecast) {}
}

impl<N: Node + ?Sized> Node for Box<N> {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        (**self).handle(now, event, out);
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        (**self).wake(now, out);
    }

    fn next_wake(&self) -> Option<Time> {
        (**self).next_wake()
    }

    fn prefetch(&self, forecast: Forecast) {
        (**self).prefetch(forecast);
    }
}
