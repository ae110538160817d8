//! `sweep` and `compare`, Ctrl-C, and the check of memory, as a script sees them.
#![cfg(target_os = "linux")]
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "these tests drive the binary")]

mod compare;
mod desk;
mod memory;
mod signals;
mod sweep;
