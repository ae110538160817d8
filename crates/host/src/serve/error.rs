//! Why a server fails.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

use beltfire_assembly::InputError;
use thiserror::Error;

use crate::store::StoreError;
use crate::{KeyFileError, NoHome};

/// Why a server could not start, or could not save as it stopped.
#[derive(Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum ServeError {
    #[error(transparent)]
    NoHome(#[from] NoHome),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Key(#[from] KeyFileError),
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(
        "{}: the world here has the seed {stored}, and not {asked}. Nothing was changed. Leave the seed out to go on \
         with it, or name another folder for a new world",
        folder.display()
    )]
    Seed { folder: PathBuf, stored: u64, asked: u64 },
    #[error("{}: this world is already open in {holder}; close that first", folder.display())]
    OpenTwice { folder: PathBuf, holder: String },
    #[error("cannot draw a secret for a new world: {0}")]
    Secret(String),
    #[error("{0}; choose another address or port with --listen")]
    Network(#[from] beltfire_net_quic::Error),
    #[error("cannot serve metrics on {0}: {1}")]
    Metrics(SocketAddr, io::Error),
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    #[error("{cause}; the latest changes to {rows} rows are lost")]
    Unsaved { cause: String, rows: usize },
}

impl ServeError {
    /// Whether a file or a setting is at fault, so that trying again cannot help.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::Store(error) => error.is_bad_input(),
            Self::Key(error) => matches!(error, KeyFileError::Damaged { .. } | KeyFileError::Newer { .. }),
            Self::Input(_)
            | Self::Seed { .. }
            | Self::NoHome(_)
            | Self::Network(beltfire_net_quic::Error::NoSuchAddress(_)) => true,
            _ => false,
        }
    }
}
