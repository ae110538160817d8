//! Why a server fails.

use std::io;
use std::net::SocketAddr;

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
    #[error("{0}; choose another address or port with --listen")]
    Network(#[from] beltfire_net_quic::Error),
    #[error("cannot serve metrics on {0}: {1}")]
    Metrics(SocketAddr, io::Error),
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    #[error("{cause}; the latest changes to {rows} profiles, bans and duels are lost")]
    Unsaved { cause: String, rows: usize },
}

impl ServeError {
    /// Whether a file or a setting is at fault, so that trying again cannot help.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::Store(error) => error.is_bad_input(),
            Self::Key(error) => matches!(error, KeyFileError::Damaged { .. } | KeyFileError::Newer { .. }),
            Self::NoHome(_) | Self::Network(beltfire_net_quic::Error::NoSuchAddress(_)) => true,
            _ => false,
        }
    }
}
