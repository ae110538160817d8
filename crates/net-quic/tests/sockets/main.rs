//! What only real sockets have: addresses, limits, queries and hostile packets. All of it is on the loopback.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "these tests run in real time")]

mod addresses;
mod garbage;
mod limits;
mod paths;
#[path = "../common/probe.rs"]
mod probe;
mod queries;
#[path = "../common/relay.rs"]
mod relay;
mod rig;
