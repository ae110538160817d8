//! Drives [`Node`](beltfire_net::Node)s in virtual time over modelled links.
//!
//! A [`Simulation`] holds hosts, each with a node, a clock, a [`Site`] in a [`Latency`] model and an [`Access`]
//! link. The same seed and the same calls give the same result, on any number of threads.

mod agenda;
mod clock;
mod config;
pub mod conformance;
mod counters;
mod driver;
mod endpoint;
mod host;
mod internet;
mod latency;
mod matrix;
mod packet;
mod queue;
mod random;
mod shaper;
mod shard;
mod simulation;
mod windows;

pub use config::{Access, Conditions, Config, HostConfig, Transport};
pub use counters::Counters;
pub use internet::HostId;
pub use latency::{Latency, MIN_DELAY, Site};
pub use matrix::{Matrix, MatrixError, MatrixSummary, Unit, UnknownUnit};
pub use simulation::Simulation;

/// Compiles and runs the manual's example.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/network-library.md")]
struct Manual;
