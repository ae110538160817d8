//! Drives [`Node`](beltfire_net::Node)s in real time over QUIC.
//!
//! A [`Network`] holds hosts, each with a node, an [`Identity`] and a UDP socket, and runs them on the calling
//! thread. Links are encrypted, and both ends prove their keys. [`query`] asks any address for its key and status.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "a driver owns the clock and the sockets"
)]

mod agenda;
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
mod session;
mod socket;
mod tls;
mod transport;

pub use config::{Config, Limits};
pub use counters::{Counters, Dropped};
pub use error::{Error, Failure};
pub use identity::Identity;
pub use network::{HostId, Network, Waker};
pub use query::{Answer, MAX_STATUS, query};

/// Compiles and runs the manual's example.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/real-sockets.md")]
struct Manual;
