//! Keeps the players' views in step.
//!
//! A [`Seat`] is one player's place in a match. A [`Client`] is a seat at a [`Server`], which decides everything
//! from commands alone. A [`Peer`] is a seat that owns its ship, over any overlay. All three are network nodes.

mod bits;
mod clock;
mod garrison;
mod journal;
mod netcode;
mod notice;
mod owner;
mod picture;
mod seat;
mod server;
mod state;
mod thrift;
mod trail;
mod vitals;
mod whereabouts;
mod wire;

pub use journal::{Fact, Journal, Witness};
pub use netcode::{LagCompensation, Netcode, Smoothing};
pub use owner::{Peer, PeerStatus};
pub use seat::{Arena, Detail, Seat};
#[cfg(feature = "bench")]
#[doc(hidden)]
pub use server::bench;
pub use server::{
    Client, Cut, Guest, Offence, PROTOCOL, Refusal, Report, Server, Standing, Vacancy, Venues, Whereabouts,
};
pub use vitals::Vitals;
