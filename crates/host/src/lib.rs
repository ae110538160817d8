//! Runs matches in real time: the dedicated server, its store and administration, peers, and what joins either.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "this crate is a driver: it reads the clock, and has files and sockets"
)]

pub mod admin;
mod bans;
mod berth;
mod bots;
mod browse;
mod config;
mod date;
mod folders;
mod frontage;
mod invite;
mod invites;
mod key_file;
mod knock;
mod labelled;
mod lan;
mod listener;
mod log;
mod online;
mod open_files;
mod peers;
mod pilot;
mod serve;
mod status;
pub mod store;
mod swarm;

pub use browse::{Listing, ListingError, look_up, search_lan};
pub use config::forms::relay_form;
pub use config::{MatchConfig, Password, ServerConfig};
pub use date::{Date, Roughly};
pub use folders::{NoHome, config_folder, pilot_folder, server_folder, world_folder};
pub use invite::{DEFAULT_PORT, DEFAULT_RELAY_PORT, Invite, InviteError, ResolveError, parse_key};
pub use key_file::{KeyFile, KeyFileError};
pub use lan::LanError;
pub use online::{Boarding, FindError, Found, Online, OnlineError};
pub use peers::{Charter, KnownMatches, Outpost, PeerConfig, PeerError, Terms, TermsError, read_profile};
pub use pilot::{KeptFile, PilotError, PilotFolder, Recognition, read_known_servers, read_pilot_name};
pub use serve::{Dedicated, Homeworld, ServeError};
pub use status::{Status, UnreadableStatus};
pub use swarm::{Colonist, Swarm, SwarmConfig, SwarmError, SwarmPhase, SwarmProgress, SwarmReport};

const VERSION: &str = env!("CARGO_PKG_VERSION");
