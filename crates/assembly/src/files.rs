//! Reading the files that settings name.
#![allow(clippy::disallowed_types, reason = "this is where files are read")]

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use beltfire_net_sim::{Matrix, MatrixError, Unit};
use sha2::{Digest, Sha256};
use thiserror::Error;

use crate::keys::{Keys, Origins, printable};

const MAX_SETTINGS_BYTES: usize = 1 << 20;

/// Something that the user gave cannot be used. The message names the file, line or flag, and the cause.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{origin}: {cause}")]
pub struct InputError {
    origin: String,
    cause: String,
    pub(crate) key: Option<&'static str>,
}

impl InputError {
    /// An error about `origin`, such as a file or a flag.
    pub fn new(origin: &str, cause: impl ToString) -> Self {
        Self { origin: printable(origin), cause: printable(&cause.to_string()), key: None }
    }

    /// The same error, marked as being about a key's value, so that [`Origins`] can say where that was given.
    pub fn about(self, key: &'static str) -> Self {
        Self { key: Some(key), ..self }
    }

    /// The key that it is [about](Self::about).
    pub fn key(&self) -> Option<&str> {
        self.key
    }
}

/// Reads a file, or a pipe, of at most `limit` bytes, which is a whole number of MiB.
fn read(path: &Path, limit: usize) -> Result<Vec<u8>, InputError> {
    let (name, mut bytes) = (path.to_string_lossy(), Vec::new());
    let read = File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    match read {
        Ok(size) if size > limit => {
            Err(InputError::new(&name, format!("the file is larger than {} MiB", limit >> 20)))
        }
        Ok(_) => Ok(bytes),
        Err(error) => Err(InputError::new(&name, format!("the file cannot be read: {error}"))),
    }
}

impl<T> Keys<T> {
    /// Sets every key that a TOML file of up to 1 MiB gives.
    pub fn read_file(&self, target: &mut T, path: &Path) -> Result<Origins, InputError> {
        self.read_toml(target, &read(path, MAX_SETTINGS_BYTES)?, &path.to_string_lossy())
    }
}

/// A file that a match has read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    /// The key that named it.
    pub key: String,
    /// Its SHA-256, in hexadecimal.
    pub sha256: String,
    /// What was read of it, as a line for the user.
    pub summary: String,
}

/// A latency matrix, and which file it was.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MatrixFile {
    /// The round trips.
    pub matrix: Arc<Matrix>,
    /// The SHA-256 of the file, in hexadecimal.
    pub sha256: String,
}

impl MatrixFile {
    pub(crate) fn read(path: &Path, unit: Option<Unit>) -> Result<Self, InputError> {
        let name = path.to_string_lossy();
        if !path.exists() {
            let cause = "there is no such file; a latency is a matrix file, a round trip such as `80ms`, or `geographic`";
            return Err(InputError::new(&name, cause));
        }
        let bytes = read(path, Matrix::MAX_BYTES)?;
        let matrix = Matrix::parse(&bytes, unit).map_err(|error| match error {
            MatrixError::UnitNeeded { likely, .. } => {
                InputError::new(&name, format!("{error} (--latency-unit {likely})"))
            }
            _ => InputError::new(&name, error),
        })?;
        let sha256 = Sha256::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        Ok(Self { matrix: matrix.into(), sha256 })
    }
}
