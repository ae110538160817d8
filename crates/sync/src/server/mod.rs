//! The `server` network: an authority that trusts only commands, and clients that predict their own ships.
//!
//! A client runs ahead of the server by as long as its commands take to get there, and sends a checksum of what
//! it predicted with them. The server sends the ship's whole state only while the two disagree.

mod account;
#[cfg(feature = "bench")]
pub mod bench;
mod bouts;
mod bullets;
mod cavern;
mod client;
mod commands;
mod compensation;
mod conduct;
mod crew;
mod flying;
mod ghost;
mod hall;
mod host;
mod inputs;
mod lobby;
mod muster;
mod pace;
mod parties;
mod planet;
mod points;
mod prediction;
mod protocol;
mod refusal;
mod report;
mod requests;
mod seats;
mod session;
mod snapshot;
mod strategy;
mod talk;
mod treasury;
mod universe;
mod visitor;
mod zone;

pub use client::{Client, Standing};
pub(crate) use conduct::Allowance;
pub use conduct::Offence;
pub use hall::{Vacancy, Venues, Whereabouts};
pub use host::Server;
pub use protocol::PROTOCOL;
pub use refusal::Refusal;
pub use report::{Guest, Report};
pub use universe::Cut;
