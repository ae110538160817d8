//! What a player keeps from one match to the next: a key, a name, and the keys of the servers visited.

mod file;
mod kept;
mod name;
mod servers;

use std::io;
use std::path::{Path, PathBuf};

use beltfire_assembly::InputError;
use beltfire_game::Name;
use beltfire_net::Key;
use thiserror::Error;

use self::file::Sheet;
pub use self::kept::KeptFile;
pub use self::name::read_pilot_name;
pub use self::servers::{Recognition, read_known_servers};
use crate::{Invite, KeyFile, KeyFileError};

/// A pilot's folder. Any number of programs can use one at once.
#[derive(Debug)]
pub struct PilotFolder {
    folder: PathBuf,
    key: KeyFile,
    name: Name,
}

/// One of a pilot's files cannot be used. It is left as it was.
#[derive(Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum PilotError {
    #[error(transparent)]
    Key(#[from] KeyFileError),
    #[error(transparent)]
    Setting(#[from] InputError),
    #[error("{}: the file cannot be read: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("{}: the file cannot be written: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{}, line {line}: {cause}; mend the file, or move it away to start afresh", path.display())]
    Damaged { path: PathBuf, line: usize, cause: String },
    #[error("{}: the file is of format {format}, and this Beltfire reads format {}", path.display(), file::FORMAT)]
    Newer { path: PathBuf, format: i64 },
}

impl PilotFolder {
    /// Opens the folder, and makes what it lacks. A name that is given is kept for next time.
    pub fn open(folder: &Path, name: Option<Name>) -> Result<Self, PilotError> {
        let key = KeyFile::open(&folder.join("pilot.key"))?;
        let name = Sheet::update(&folder.join("pilot.toml"), name::BLANK, |sheet| {
            let kept = name::get(sheet)?;
            let name = name.clone().or(kept.clone()).unwrap_or_else(name::invent);
            if kept.as_ref() != Some(&name) {
                name::set(sheet, &name);
            }
            Ok(name)
        })?;
        Ok(Self { folder: folder.to_owned(), key, name })
    }

    /// What others see.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// The pilot's key.
    pub fn key(&self) -> &KeyFile {
        &self.key
    }

    /// The file of known servers.
    pub fn servers_file(&self) -> PathBuf {
        self.folder.join("servers.toml")
    }

    /// Compares the key that answered at an address with the one that did before, and keeps it if none did.
    pub fn recognise(&self, server: &Invite, key: Key) -> Result<Recognition, PilotError> {
        Sheet::update(&self.servers_file(), servers::BLANK, |sheet| {
            Ok(match servers::get(sheet)?.get(&server.address()) {
                Some(&known) if known == key => Recognition::Known,
                Some(&known) => Recognition::Changed(known),
                None => {
                    servers::set(sheet, server, key);
                    Recognition::New
                }
            })
        })
    }

    /// Keeps this key for an address, in place of any other.
    pub fn accept(&self, server: &Invite, key: Key) -> Result<(), PilotError> {
        Sheet::update(&self.servers_file(), servers::BLANK, |sheet| {
            servers::get(sheet).map(|_| servers::set(sheet, server, key))
        })
    }
}

#[cfg(test)]
mod tests;
