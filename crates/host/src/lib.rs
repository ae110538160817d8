//! Runs matches in real time: the dedicated server, its store and administration, and what joins one.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "this crate is a driver: it reads the clock, and has files and sockets"
)]

mod folders;
mod invite;
mod key_file;
mod online;
mod pilot;
mod status;

pub use folders::{NoHome, pilot_folder, server_folder};
pub use invite::{DEFAULT_PORT, Invite, InviteError, ResolveError, parse_key};
pub use key_file::{KeyFile, KeyFileError};
pub use online::{Boarding, Exit, FindError, Found, Online, OnlineError};
pub use pilot::{PilotError, PilotFolder, Recognition, read_known_servers, read_pilot_name};
pub use status::{Status, UnreadableStatus};
