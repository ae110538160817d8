//! Drives [`Node`](beltfire_net::Node)s in virtual time over modelled links.
//!
//! A [`Simulation`] holds hosts, each with a node, a clock, a [`Site`] in a [`Latency`] model and an [`Access`]
//! link, whose [`Line`] may follow a [`Trace`] or lose packets in bursts. The same seed and the same calls give the
//! same result, on any number of threads.
//!
//! For a peer-to-peer game it is a [`Driver`](beltfire_net::Driver). The [`conformance`](mod@conformance) suite
//! tests an overlay in it.
//!
//! ```
//! use std::time::Duration;
//!
//! use beltfire_net::overlay::{Registry, Status};
//! use beltfire_net::{Driver, PeerConfig};
//! use beltfire_net_sim::{Config, Latency, Simulation};
//!
//! let mut links = Config::new(1);
//! (links.latency, links.conditions.loss) = (Latency::constant(Duration::from_millis(80)), 0.02);
//! let mut sim = Simulation::new(links);
//! let mut config = PeerConfig::new(Registry::default().design("mesh")?, 1_000);
//! config.bootstrap = Some(sim.start(&config)?.address);
//! let guest = sim.start(&config)?;
//! sim.run_frame(Duration::from_secs(10));
//! assert_eq!(sim.peer(guest.key).status(), Status::Joined);
//! sim.hosts().for_each(|host| println!("{} bytes sent", sim.counters(host).up.total()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod calendar;
mod clock;
mod config;
pub mod conformance;
mod counters;
mod crew;
mod depot;
mod driver;
mod endpoint;
mod host;
mod internet;
mod latency;
mod line;
mod matrix;
mod packet;
mod random;
mod shaper;
mod simulation;
mod spells;
mod spokes;
pub mod text;
mod trace;
mod watch;
mod windows;
mod worker;

pub use config::{Access, Conditions, Config, HostConfig, Transport};
pub use counters::Counters;
pub use internet::HostId;
pub use latency::{Latency, MIN_DELAY, Site};
pub use line::Line;
pub use matrix::{Matrix, MatrixError, MatrixSummary, Unit, UnknownUnit};
pub use simulation::Simulation;
pub use trace::{Trace, TraceError};
pub use watch::Glance;

/// Compiles and runs the manual's example.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/network-library.md")]
struct Manual;
