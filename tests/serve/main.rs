//! `serve`, `peer`, `admin` and `servers`, as a host sees them: through the binary, on loopback or in namespaces of their own.
#![cfg(unix)]
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "these tests run in real time")]

mod duels;
mod harness;
#[cfg(target_os = "linux")]
mod isolated;
mod peers;
mod planets;
mod players;
mod playing;
mod recording;
mod relays;
mod storing;
