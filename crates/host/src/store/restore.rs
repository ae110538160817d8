//! Going back to a backup.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::error::cannot;
use super::migrate::{self, MIGRATIONS};
use super::{FILE, Lock, StoreError, backups, file};
use crate::{Date, folders};

/// What to put in a store's place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// The newest backup that is sound.
    Newest,
    /// That backup.
    File(PathBuf),
    /// A store with nothing in it.
    Empty,
}

/// What [`restore`] did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Restored {
    /// The backup that was used.
    pub from: Option<PathBuf>,
    /// The folder that the store which was there has been moved to.
    pub set_aside: Option<PathBuf>,
}

/// Replaces a folder's store. Whatever was there is moved aside, never deleted.
pub fn restore(lock: &Lock, source: Source) -> Result<Restored, StoreError> {
    let (folder, known) = (lock.folder(), MIGRATIONS.len());
    let (path, ready) = (folder.join(FILE), folder.join("restored.tmp"));
    let none = || StoreError::NoBackup { folder: folder.to_owned() };
    let from = match source {
        Source::Newest => Some(backups::newest_sound(folder, known).ok_or_else(none)?),
        Source::File(name) => {
            let listed = backups::list(folder).into_iter().find(|(_, path)| path.ends_with(&name));
            Some(listed.filter(|_| !name.exists()).map_or(name, |(_, path)| path))
        }
        Source::Empty => None,
    };
    match &from {
        Some(backup) => {
            let bad = |harm| StoreError::BadBackup { path: backup.clone(), harm };
            let (db, version) = file::inspect(backup).map_err(|flaw| bad(flaw.to_string()))?;
            if version > known {
                return Err(bad("a newer Beltfire wrote it".to_owned()));
            }
            file::copy(&db, &ready)
        }
        None => migrate::create(&ready, MIGRATIONS),
    }
    .map_err(cannot("write the store", &path))?;
    let set_aside = set_aside(&path).map_err(cannot("move it aside", &path))?;
    fs::rename(&ready, &path).map_err(cannot("write the store", &path))?;
    folders::sync(folder);
    Ok(Restored { from, set_aside })
}

/// The store goes first: if this is cut short, it is missing, which is noticed, and not merely without its log.
fn set_aside(path: &Path) -> std::io::Result<Option<PathBuf>> {
    let parts = ["", "-wal", "-shm", "-journal"].map(|ending| file::beside(path, ending));
    if !parts.iter().any(|part| part.exists()) {
        return Ok(None);
    }
    let prefix = format!("replaced-{}-", Date::now().to_string().replace([':', '-'], ""));
    let aside = tempfile::Builder::new().prefix(&prefix).tempdir_in(folders::parent(path))?.keep();
    for part in parts.iter().filter(|part| part.exists()) {
        fs::rename(part, aside.join(part.file_name().unwrap_or_default()))?;
    }
    Ok(Some(aside))
}
