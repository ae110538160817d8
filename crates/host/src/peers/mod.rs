//! Matches with no server.
//!
//! Any peer tells a newcomer its match's `charter`, from which the newcomer works out the `terms` and its `route` in.
//! `peering` then runs the peer, for a window or for an `outpost`, with a `crew` of bots beside it. The `locker` keeps
//! the pilot's `profile` and the `known` matches.

mod charter;
mod config;
mod crew;
mod entry;
mod known;
mod launch;
mod locker;
mod outpost;
mod overflow;
mod peering;
mod profile;
mod route;
mod terms;

use std::io;

use beltfire_assembly::InputError;
use thiserror::Error;

pub use self::charter::Charter;
pub use self::config::PeerConfig;
pub(crate) use self::entry::offer;
pub(crate) use self::known::KnownMatch;
pub use self::known::KnownMatches;
pub(crate) use self::launch::depart;
pub use self::outpost::Outpost;
pub(crate) use self::overflow::Overflow;
pub(crate) use self::peering::{Aboard, Peering};
pub use self::profile::read_profile;
pub(crate) use self::route::{Route, seen_from};
pub use self::terms::{Terms, TermsError};
use crate::store::StoreError;
use crate::{FindError, NoHome, PilotError};

/// Why a peer could not start, or could not go on.
#[derive(Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum PeerError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    NoHome(#[from] NoHome),
    #[error(transparent)]
    Folder(#[from] StoreError),
    #[error(
        "this pilot is already in a peer-to-peer match, in {0}; leave that one, or be another pilot with \
         `beltfire join --data FOLDER`"
    )]
    Elsewhere(String),
    #[error(transparent)]
    File(#[from] PilotError),
    #[error(transparent)]
    Find(#[from] FindError),
    #[error(transparent)]
    Terms(#[from] TermsError),
    #[error(transparent)]
    Network(#[from] beltfire_net_quic::Error),
    #[error("the relay {0}; choose another address or port with --offer-relay")]
    Relay(beltfire_net_quic::Error),
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    #[error("{0}")]
    Over(String),
}

impl PeerError {
    /// Whether a file or a setting is at fault, so that trying again cannot help.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::Folder(error) => error.is_bad_input(),
            Self::File(error) => error.is_bad_input(),
            Self::Input(_)
            | Self::NoHome(_)
            | Self::Find(FindError::Resolve(_))
            | Self::Terms(TermsError::Server)
            | Self::Relay(beltfire_net_quic::Error::NoSuchAddress(_))
            | Self::Network(beltfire_net_quic::Error::NoSuchAddress(_)) => true,
            _ => false,
        }
    }
}
