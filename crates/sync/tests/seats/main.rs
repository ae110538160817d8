//! Seats on the simulated network. `conformance` runs against every network, and the rest against the one named.

mod conformance;
mod garbage;
mod host;
mod peers;
mod server;
mod table;
