//! One program at a time in a data folder.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{process, thread};

use super::StoreError;
use super::error::cannot;
use crate::{Date, folders};

pub(crate) const LOCK_FILE: &str = "lock";
/// An admin command, or a server that is stopping, lets go within moments.
const TRIES: u32 = 20;
const GAP: Duration = Duration::from_millis(50);
const MAX_FOLDERS: u32 = 1_000;

/// A data folder that no other program has. The system frees it however the program ends.
#[derive(Debug)]
pub struct Lock {
    folder: PathBuf,
    _file: File,
}

impl Lock {
    /// Takes a folder, making it if need be. `holder`, such as `a server`, is what others are told has it.
    pub fn take(folder: &Path, holder: &str) -> Result<Self, StoreError> {
        Self::try_for(folder, holder, TRIES)
    }

    /// Takes the first of the folders `1`, `2` and so on that is free.
    pub(crate) fn first_free(folders: &Path, holder: &str) -> Result<Self, StoreError> {
        let mut locks =
            (1..MAX_FOLDERS).map(|number| Self::try_for(&folders.join(number.to_string()), holder, 1));
        let free = locks.find(|lock| !matches!(lock, Err(StoreError::InUse { .. })));
        free.unwrap_or_else(|| Self::take(&folders.join(MAX_FOLDERS.to_string()), holder))
    }

    fn try_for(folder: &Path, holder: &str, tries: u32) -> Result<Self, StoreError> {
        if folder.is_file() {
            return Err(StoreError::NotAFolder { folder: folder.to_owned() });
        }
        folders::create_private(folder).map_err(cannot("make the data folder", folder))?;
        let path = folder.join(LOCK_FILE);
        let file = folders::private_file().truncate(false).open(&path);
        let mut file = file.map_err(cannot("write in the data folder", folder))?;
        for left in (0..tries).rev() {
            match file.try_lock() {
                Ok(()) => {
                    // The note is only for messages, so a full disk may refuse it.
                    let note = format!("{holder} (process {}, since {})\n", process::id(), Date::now());
                    _ = file.set_len(0).and_then(|()| file.write_all(note.as_bytes()));
                    return Ok(Self { folder: folder.to_owned(), _file: file });
                }
                Err(TryLockError::WouldBlock) => thread::sleep(GAP * left.min(1)),
                Err(TryLockError::Error(cause)) => return Err(cannot("lock it", &path)(cause)),
            }
        }
        let note = fs::read_to_string(&path).unwrap_or_default();
        let holder = note.lines().next().unwrap_or("another Beltfire").chars().take(100).collect();
        Err(StoreError::InUse { folder: folder.to_owned(), holder })
    }

    /// The folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }
}
