//! Networking for real-time games, free of I/O.
//!
//! A [`Node`] is a state machine. A *driver* hands it the time and [`Event`]s, and carries out what it puts
//! in an [`Outbox`], so the same node runs in a simulator and on sockets.
//!
//! - A [`Connection`] turns one link's datagrams into messages with a choice of [`Delivery`].
//! - An [`Overlay`](overlay::Overlay) connects many peers and offers spatial multicast, channels and
//!   replicated objects.

mod connection;
mod driver;
mod identity;
mod node;
mod outbox;
pub mod overlay;
mod signer;
mod time;
mod traffic;

pub use connection::{Connection, Delivery, Inbox, Malformed, Messages, Receipt, SendError};
pub use driver::{Driver, Peer, PeerConfig, StartError};
pub use identity::{Contact, Key, household};
pub use node::{CloseReason, Event, IDLE_TIMEOUT, Link, Node};
pub use outbox::{Action, MAX_PAYLOAD, Outbox};
pub use signer::{Scheme, Signature, Signer};
pub use time::Time;
pub use traffic::{Tally, Traffic};
