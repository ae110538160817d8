//! Seats on the simulated network. `conformance` runs against every network, and the rest against the one named.

mod blows;
mod caverns;
mod cheats;
mod compensation;
mod conformance;
mod foot;
mod garbage;
mod hall;
mod host;
mod lobby;
mod peers;
mod planets;
mod server;
mod snapshots;
mod strategy;
mod table;
mod universe;
mod wares;
