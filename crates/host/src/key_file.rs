//! The secret behind a server's or a pilot's key.
//!
//! The file is text, so that it survives being copied by hand: comment lines, then `beltfire-key 1 SECRET`,
//! where 1 is the format and the secret is 64 hexadecimal digits.

use std::fmt;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use thiserror::Error;

use crate::folders;
use crate::labelled::{self, FORMAT, Unreadable};

const LABEL: &str = "beltfire-key";
const HEADING: &str = "# Keep this file secret, and keep a copy: whoever has it can pass for its owner.";
const MAX_BYTES: usize = 4_096;

/// A secret that is kept in a file which only its owner can read.
pub struct KeyFile {
    secret: [u8; 32],
    is_new: bool,
}

/// A key file cannot be used. It is left as it was.
#[derive(Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum KeyFileError {
    #[error("{}: the key file cannot be read: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("{}: the key file cannot be written: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error(
        "{}: this is not a whole Beltfire key file; put a copy back, or move it away to get a new key, \
         which others will take for someone else's",
        path.display()
    )]
    Damaged { path: PathBuf },
    #[error("{}: the key file is of format {format}, and this Beltfire reads format {FORMAT}", path.display())]
    Newer { path: PathBuf, format: u32 },
}

impl KeyFile {
    /// Reads the file, or makes it and its folder if it is not there. Programs that do so at once get the same key.
    pub fn open(path: &Path) -> Result<Self, KeyFileError> {
        match Self::read(path) {
            Err(KeyFileError::Read { cause, .. }) if cause.kind() == ErrorKind::NotFound => {}
            other => return other,
        }
        match Self::create(path) {
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => Self::read(path),
            other => other.map_err(|cause| KeyFileError::Write { path: path.to_owned(), cause }),
        }
    }

    /// Reads a key file's bytes. `path` is what messages call it.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, KeyFileError> {
        let damaged = || KeyFileError::Damaged { path: path.to_owned() };
        match labelled::parse(bytes, LABEL) {
            Ok(secret) => Ok(Self { secret: secret.try_into().map_err(|_| damaged())?, is_new: false }),
            Err(Unreadable::Newer(format)) => Err(KeyFileError::Newer { path: path.to_owned(), format }),
            Err(Unreadable::Damaged) => Err(damaged()),
        }
    }

    /// The secret.
    pub fn secret(&self) -> [u8; 32] {
        self.secret
    }

    /// Whether the file was made just now.
    pub fn is_new(&self) -> bool {
        self.is_new
    }

    fn read(path: &Path) -> Result<Self, KeyFileError> {
        let bytes = folders::read(path, MAX_BYTES);
        Self::parse(&bytes.map_err(|cause| KeyFileError::Read { path: path.to_owned(), cause })?, path)
    }

    /// The file appears whole or not at all, and a temporary file is its owner's alone from the start.
    fn create(path: &Path) -> io::Result<Self> {
        let (folder, mut secret) = (folders::parent(path), [0; 32]);
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        folders::create_private(folder)?;
        let mut file = NamedTempFile::new_in(folder)?;
        file.write_all(labelled::text(HEADING, LABEL, &secret).as_bytes())?;
        file.as_file().sync_all()?;
        file.persist_noclobber(path)?;
        folders::sync(folder);
        Ok(Self { secret, is_new: true })
    }
}

impl fmt::Debug for KeyFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KeyFile").field("is_new", &self.is_new).finish_non_exhaustive()
    }
}
