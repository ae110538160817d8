//! The overlays of `beltfire-net` on real sockets, as a C library that a game loop polls.
//!
//! `include/beltfire.h` is generated from this crate. A peer is a number and not a pointer, so one that is stale or made up
//! gives an error code. So do a null pointer, a length over a limit and a panic.

mod channels;
mod codes;
mod event;
mod guard;
mod objects;
mod peer;
mod session;
mod settings;
mod space;
mod types;

pub use channels::*;
pub use codes::*;
pub use event::*;
pub use guard::beltfire_last_error;
pub use objects::*;
pub use peer::*;
pub use space::*;
pub use types::*;

#[cfg(test)]
mod tests;
