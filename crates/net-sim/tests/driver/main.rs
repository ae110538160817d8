//! The simulator as a node sees it, to the microsecond. What it shares with the real driver is tested in
//! `beltfire-net-quic`, on both.

mod delivery;
mod determinism;
mod latency;
mod lines;
mod links;
mod probe;
mod time;
mod traces;
mod wire_costs;
