//! Drives [`Node`](beltfire_net::Node)s in real time over QUIC.
//!
//! A [`Network`] holds hosts, each with a node, an [`Identity`] and a UDP socket, and runs them on the calling
//! thread. Links are encrypted, and both ends prove their keys. [`query`] asks any address for its key and status.
//!
//! With the feature `relays`, hosts behind routers reach each other too: see [`Config::relay`].
//!
//! For a peer-to-peer game it is a [`Driver`](beltfire_net::Driver):
//!
//! ```
//! use std::time::Duration;
//!
//! use beltfire_net::overlay::{Registry, Status};
//! use beltfire_net::{Driver, PeerConfig};
//!
//! let mut network = beltfire_net_quic::Network::new()?;
//! let mut config = PeerConfig::new(Registry::default().design("mesh")?, 1_000);
//! let founder = network.start(&config)?;
//! config.bootstrap = Some(founder.address);
//! let guest = network.start(&config)?;
//! while network.peer(guest.key).status() == Status::Joining {
//!     network.run_frame(Duration::from_millis(16));
//! }
//! assert_eq!(network.peer(guest.key).linked_peers(), [founder.key]);
//! network.leave(guest.key);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "a driver owns the clock and the sockets"
)]

mod agenda;
mod bell;
mod bucket;
mod config;
mod counters;
mod driver;
mod endpoint;
mod error;
mod gate;
mod host;
mod identity;
mod network;
mod query;
#[cfg(feature = "relays")]
mod relays;
mod session;
mod socket;
mod tls;
mod transport;
mod tunnel;

pub use bell::Waker;
pub use config::{Config, Limits};
pub use counters::{Counters, Dropped};
pub use error::{Error, Failure};
pub use identity::Identity;
pub use network::{HostId, Network};
pub use query::{Answer, MAX_STATUS, query, query_via};
#[cfg(feature = "relays")]
pub use relays::{MappedPort, Relay};

/// Compiles and runs the manual's example.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/real-sockets.md")]
struct Manual;

/// Compiles and runs the tutorial's programs.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/tutorial.md")]
struct Tutorial;
