//! Why the game cannot be shown.

use std::io;
use std::path::{Path, PathBuf};

/// Why the game cannot be shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no desktop to open a window on.
    #[error(
        "there is no display to open a window on ({0}); \
         `beltfire sim` needs none, nor do `play` and `join` with `--screenshot FILE`"
    )]
    NoDisplay(String),
    /// There is a desktop, but the window would not open or was lost.
    #[error("the window failed: {0}")]
    Window(String),
    /// Nothing can be drawn, or not at this size.
    #[error(transparent)]
    Graphics(#[from] beltfire_render::Error),
    /// A screenshot or the telemetry could not be saved.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The pilot never got a seat, so there was nothing to take a picture of.
    #[error("the pilot could not join the match: the network loses or delays too much")]
    NotJoined,
    /// An online match ended for the pilot, for this reason.
    #[error("{0}")]
    Over(String),
}

impl Error {
    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Write { path: path.to_owned(), cause }
    }
}
