//! Runs matches in real time: the dedicated server, its store and administration, and what joins one.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "this crate is a driver: it reads the clock, and has files and sockets"
)]

pub mod admin;
mod bans;
mod browse;
mod config;
mod date;
mod folders;
mod invite;
mod key_file;
mod lan;
mod listener;
mod online;
mod pilot;
mod serve;
mod status;
pub mod store;
mod swarm;

pub use browse::{Listing, ListingError, look_up, search_lan};
pub use config::{MatchConfig, Password, ServerConfig};
pub use date::{Date, Roughly};
pub use folders::{NoHome, config_folder, pilot_folder, server_folder};
pub use invite::{DEFAULT_PORT, Invite, InviteError, ResolveError, parse_key};
pub use key_file::{KeyFile, KeyFileError};
pub use lan::LanError;
pub use online::{Boarding, FindError, Found, Online, OnlineError};
pub use pilot::{KeptFile, PilotError, PilotFolder, Recognition, read_known_servers, read_pilot_name};
pub use serve::{Dedicated, ServeError};
pub use status::{Status, UnreadableStatus};
pub use swarm::{Swarm, SwarmConfig, SwarmError, SwarmPhase, SwarmProgress, SwarmReport};
