//! Getting past routers, with `iroh`.
//!
//! `iroh` finds a key at a relay, punches holes, and relays where that fails. Its connections carry this crate's own
//! packets as datagrams, so links keep one set of rules and limits whichever way they go.

mod halves;
mod mapping;
mod server;
mod settings;
mod tunnel;
mod ways;
mod worker;

pub use self::mapping::MappedPort;
pub use self::server::Relay;
pub(crate) use self::tunnel::IrohTunnel;
