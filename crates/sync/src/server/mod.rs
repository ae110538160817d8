//! The `server` network: an authority that trusts only commands, and clients that predict their own ships.
//!
//! A client runs ahead of the server by as long as its commands take to get there, and sends a checksum of what
//! it predicted with them. The server sends the ship's whole state only while the two disagree.

mod bullets;
mod client;
mod commands;
mod host;
mod inputs;
mod points;
mod prediction;
mod protocol;
mod seats;
mod session;
mod snapshot;
mod zone;

pub use client::Client;
pub use host::Server;
pub use protocol::Refusal;
