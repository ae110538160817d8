//! Networking for real-time games, free of I/O.
//!
//! A peer-to-peer game starts [`Peer`]s on a [`Driver`], and polls them from its loop. `beltfire-net-sim` has a
//! driver in virtual time, and `beltfire-net-quic` one on sockets. Each peer is part of an
//! [`Overlay`](overlay::Overlay), which offers spatial multicast, channels and replicated objects.
//!
//! ```
//! use std::time::Duration;
//!
//! use beltfire_net::overlay::{OverlayError, OverlayEvent, Presence};
//! use beltfire_net::{Driver, Key};
//!
//! fn frame(driver: &mut dyn Driver, me: Key, body: Presence) -> Result<(), OverlayError> {
//!     let (peer, mut buffer) = (driver.peer(me), Vec::new());
//!     while let Some(event) = peer.poll(&mut buffer) {
//!         if let OverlayEvent::Multicast { from, payload, .. } = event {
//!             println!("{:.8} at {:?} says {payload:?}", from.peer, from.presence.position);
//!         }
//!     }
//!     peer.place(body)?;
//!     peer.update(body.id, b"my state", &mut |_, _| {})?;
//!     driver.run_frame(Duration::from_millis(50));
//!     Ok(())
//! }
//! ```
//!
//! Under that, and for a client and a server:
//!
//! - A [`Node`] is a state machine. A driver hands it the time and [`Event`]s, and carries out what it puts in an
//!   [`Outbox`], so the same node runs in a simulator and on sockets.
//! - A [`Connection`] turns one link's datagrams into messages with a choice of [`Delivery`].

mod connection;
mod driver;
mod forecast;
mod identity;
mod node;
mod outbox;
pub mod overlay;
mod signer;
mod time;
mod traffic;

pub use connection::{Connection, Delivery, Inbox, Malformed, Messages, Receipt, SendError};
pub use driver::{Driver, Peer, PeerConfig, StartError};
pub use forecast::Forecast;
pub use identity::{Contact, Key, household, is_behind_relay};
pub use node::{CloseReason, Event, IDLE_TIMEOUT, Link, Node};
pub use outbox::{Action, MAX_PAYLOAD, Outbox};
pub use signer::{Scheme, Signature, Signer};
pub use time::Time;
pub use traffic::{Tally, Traffic};
