//! A server's profiles, ratings, bans and world of planets, in SQLite.
//!
//! A store is checked before anything is written to it, and every file that takes a name is already whole. So a
//! store that is empty or missing was damaged from outside, and is never silently made afresh.

mod backups;
mod error;
mod file;
mod ladder;
mod lock;
mod migrate;
mod rating;
mod records;
mod restore;
mod rows;
mod world;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use beltfire_game::Purse;
use beltfire_game::cavern::Rank;
use beltfire_game::planets::{Realm, Tuning};
use beltfire_net::Key;
pub use error::StoreError;
use error::cannot;
use file::Flaw;
#[cfg(unix)]
pub(crate) use lock::LOCK_FILE;
pub use lock::Lock;
use migrate::MIGRATIONS;
pub(crate) use rating::Places;
pub use records::{Ban, Changes, Duel, Place, Profile, Rated, Target};
pub use restore::{Restored, Source, restore};
use rusqlite::Connection;

const FILE: &str = "store.sqlite";

/// An open store. Its calls wait for the disk, so a server makes them on a thread of their own.
#[derive(Debug)]
pub struct Store {
    db: Connection,
    path: PathBuf,
    places: Places,
    /// It is last so that it outlasts the connection.
    lock: Lock,
}

impl Store {
    /// The version of the schema.
    pub const VERSION: usize = MIGRATIONS.len();

    /// Whether a folder has a store, or ever had one.
    pub fn is_in(folder: &Path) -> bool {
        let path = folder.join(FILE);
        path.exists() || file::beside(&path, "-wal").exists() || !backups::list(folder).is_empty()
    }

    /// Opens the folder's store, or makes its first. One of an earlier version is backed up and then upgraded.
    pub fn open(lock: Lock) -> Result<Self, StoreError> {
        Self::open_with(lock, MIGRATIONS)
    }

    fn open_with(lock: Lock, migrations: &[&str]) -> Result<Self, StoreError> {
        let (folder, known) = (lock.folder(), migrations.len());
        let path = folder.join(FILE);
        if !Self::is_in(folder) {
            migrate::create(&path, migrations).map_err(cannot("make the store", &path))?;
        }
        let (mut db, found) = file::inspect(&path).map_err(|flaw| explain(flaw, &path))?;
        if found > known {
            return Err(StoreError::Newer { path, found, known });
        }
        file::trust(&db).map_err(cannot("open the store", &path))?;
        if found < known {
            backups::make(&db, folder, None)?;
            migrate::upgrade(&mut db, found, migrations).map_err(cannot("upgrade the store", &path))?;
        }
        let places = ladder::places(&db).map_err(|error| explain(error.into(), &path))?;
        Ok(Self { db, path, places, lock })
    }

    /// The lock on its folder.
    pub fn lock(&self) -> &Lock {
        &self.lock
    }

    /// Every ban, oldest first, with those that have ended.
    pub fn bans(&self) -> Result<Vec<Ban>, StoreError> {
        rows::bans(&self.db).map_err(|error| explain(error.into(), &self.path))
    }

    /// The profiles with that name, or with a key that starts so: the `most` that were seen last.
    pub fn profiles(&self, typed: &str, most: usize) -> Result<Vec<(Key, Profile)>, StoreError> {
        rows::profiles(&self.db, typed, most).map_err(cannot("read the store", &self.path))
    }

    /// A pilot's purse, which is empty if it has no profile.
    pub fn purse(&self, key: Key) -> Result<Purse, StoreError> {
        rows::purse(&self.db, key).map_err(cannot("read the store", &self.path))
    }

    /// A pilot's record in rated duels, which is a newcomer's if it has fought none.
    pub fn rank(&self, key: Key) -> Result<Rank, StoreError> {
        ladder::rank(&self.db, key, &self.places).map_err(cannot("read the store", &self.path))
    }

    /// The `most` pilots with the best ratings, best first, with their names.
    pub fn ladder(&self, most: usize) -> Result<Vec<(Key, String, Rank)>, StoreError> {
        ladder::best(&self.db, most, &self.places).map_err(cannot("read the store", &self.path))
    }

    /// Whether it holds a world of planets.
    pub fn has_world(&self) -> Result<bool, StoreError> {
        let found = self.db.query_one("SELECT EXISTS (SELECT 1 FROM records)", [], |row| row.get(0));
        found.map_err(cannot("read the store", &self.path))
    }

    /// Its world of planets, if it has one.
    pub fn realm(&self, tuning: Tuning) -> Result<Option<Realm>, StoreError> {
        let records = world::read(&self.db).map_err(|error| explain(error.into(), &self.path))?;
        let harm =
            |cause| explain(Flaw::Harmed(format!("holds a world that cannot be read ({cause})")), &self.path);
        (!records.is_empty()).then(|| Realm::load(tuning, records).map_err(harm)).transpose()
    }

    /// The credits of everyone who has any.
    pub(crate) fn credits(&self) -> Result<BTreeMap<Key, i64>, StoreError> {
        world::credits(&self.db).map_err(cannot("read the store", &self.path))
    }

    pub(crate) fn places(&self) -> &Places {
        &self.places
    }

    /// Makes all of the changes or none. If it succeeds, they are on the disk, and it gives what came of the duels.
    pub fn commit(&mut self, changes: &Changes) -> Result<Vec<Rated>, StoreError> {
        rows::commit(&mut self.db, changes, &mut self.places).map_err(cannot("save", &self.path))
    }

    /// Writes and checks a backup, and then removes the oldest beyond `keep`.
    pub fn back_up(&mut self, keep: usize) -> Result<PathBuf, StoreError> {
        backups::make(&self.db, self.lock.folder(), Some(keep))
    }

    /// How old the newest backup is, if there is one.
    pub fn backup_age(&self) -> Option<Duration> {
        backups::list(self.lock.folder()).first()?.1.metadata().ok()?.modified().ok()?.elapsed().ok()
    }

    /// Bounds the profiles that strangers can leave. A store with a world keeps all, since each is a citizen's.
    pub fn tidy(&mut self) -> Result<(), StoreError> {
        let places = rows::forget_passers_by(&self.db).and_then(|_| ladder::places(&self.db));
        self.places = places.map_err(cannot("tidy the store", &self.path))?;
        Ok(())
    }
}

fn explain(flaw: Flaw, path: &Path) -> StoreError {
    match flaw {
        Flaw::Unreadable(cause) => cannot("open the store", path)(cause),
        harm => {
            let backup = backups::newest_sound(crate::folders::parent(path), Store::VERSION);
            StoreError::Damaged { path: path.to_owned(), harm: harm.to_string(), backup }
        }
    }
}
