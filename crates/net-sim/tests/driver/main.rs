//! The simulator as a node sees it.

mod delivery;
mod determinism;
mod latency;
mod links;
mod probe;
mod time;
mod wire_costs;
