//! Reading the files that settings name.
#![allow(clippy::disallowed_types, reason = "this is where files are read")]

use std::fs::File;
use std::io::Read;
use std::path::Path;

use sha2::{Digest, Sha256};
use thiserror::Error;

use crate::Settings;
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

    /// The same error, with where its key was given in front.
    pub fn at(self, origin: &str) -> Self {
        Self { key: self.key, ..Self::new(origin, &self) }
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

/// The bytes of the file that a key names.
pub(crate) struct Source {
    pub(crate) bytes: Vec<u8>,
    key: &'static str,
    name: String,
}

impl Source {
    /// Reads a file of at most `limit` bytes, from where [`Settings::path`] puts it. `choices` says what the key may
    /// be, for when there is no such file.
    pub(crate) fn read(
        settings: &Settings,
        key: &'static str,
        named: &Path,
        limit: usize,
        choices: &str,
    ) -> Result<Self, InputError> {
        let path = settings.path(key, named);
        let source = Self { bytes: Vec::new(), key, name: path.to_string_lossy().into_owned() };
        if !path.exists() {
            return Err(source.refuse(format!("there is no such file; {choices}")));
        }
        Ok(Self { bytes: read(&path, limit).map_err(|error| error.about(key))?, ..source })
    }

    /// An error that names the file, and is about its key.
    pub(crate) fn refuse(&self, cause: impl ToString) -> InputError {
        InputError::new(&self.name, cause).about(self.key)
    }

    /// The file as an input, with a line that says what was read of it.
    pub(crate) fn input(&self, summary: String) -> Input {
        let sha256 = Sha256::digest(&self.bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        Input { key: self.key.to_owned(), sha256, summary }
    }
}
