//! The crate's tests that need no socket.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "these tests have files")]

mod config;
mod homeworld;
mod invite;
mod key_file;
mod status;
mod store;
mod world;
