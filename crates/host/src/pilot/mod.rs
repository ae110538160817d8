//! What a player keeps from one match to the next: a key, a name, the keys of the servers visited, and a
//! folder for peer-to-peer matches.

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
use crate::{Found, Invite, KeyFile, KeyFileError, KnownMatches};

const PEERS_FOLDER: &str = "peers";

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
    #[error(
        "{}: {cause}; put a copy back, or move the file away to go on with whatever profile a match's peers hold",
        path.display()
    )]
    Profile { path: PathBuf, cause: String },
}

impl PilotError {
    /// Whether a file's contents are at fault, so that trying again cannot help.
    pub fn is_bad_input(&self) -> bool {
        let is_io = matches!(self, Self::Read { .. } | Self::Write { .. });
        !is_io && !matches!(self, Self::Key(KeyFileError::Read { .. } | KeyFileError::Write { .. }))
    }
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

    /// The folder of what is kept of peer-to-peer matches.
    pub(crate) fn peers_folder(&self) -> PathBuf {
        self.folder.join(PEERS_FOLDER)
    }

    /// The peer-to-peer matches that the pilot has been in.
    pub fn known_matches(&self) -> KnownMatches {
        Self::known_matches_in(&self.folder)
    }

    /// The same for the pilot of a folder, which is not made if there is none.
    pub fn known_matches_in(folder: &Path) -> KnownMatches {
        KnownMatches::read(&folder.join(PEERS_FOLDER))
    }

    /// [`recognise`](Self::recognise) for whatever was found at an address. Peers come and go, so the key of one is
    /// not kept. But one that answers in the place of a known server has a changed key like any other.
    pub fn recognise_found(&self, invite: &Invite, found: &Found) -> Result<Recognition, PilotError> {
        let key = found.contact.key;
        if invite.key_at_relay().is_some() {
            // The key is its address there, so no other can answer.
            return Ok(Recognition::Known);
        } else if found.status.peers.is_none() {
            return self.recognise(invite, key);
        }
        let known = Sheet::update(&self.servers_file(), servers::BLANK, |sheet| servers::get(sheet))?;
        let other = known.get(&invite.address()).filter(|&&known| known != key && !found.is_stand_in);
        Ok(other.map_or(Recognition::Known, |&known| Recognition::Changed(known)))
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
