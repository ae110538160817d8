//! Checking a database file without changing it, and writing one whole or not at all.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, ErrorCode, OpenFlags};
use thiserror::Error;

use super::{Store, world};
use crate::folders;

/// `BELF`, which marks a database as a Beltfire store.
pub(super) const APPLICATION_ID: i32 = 0x4245_4c46;
/// SQLite's files are made of whole pages, which are multiples of this.
const SECTOR_BYTES: u64 = 512;
const BUSY_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Debug, Error)]
pub(super) enum Flaw {
    #[error("the file is missing")]
    Missing,
    #[error("the file {0}")]
    Harmed(String),
    /// It may well be sound.
    #[error("{0}")]
    Unreadable(String),
}

impl From<rusqlite::Error> for Flaw {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) | None => {
                Self::Harmed(format!("is cut short or damaged ({error})"))
            }
            Some(_) => Self::Unreadable(error.to_string()),
        }
    }
}

impl From<std::io::Error> for Flaw {
    fn from(error: std::io::Error) -> Self {
        if error.kind() == ErrorKind::NotFound { Self::Missing } else { Self::Unreadable(error.to_string()) }
    }
}

/// The file that SQLite keeps beside `path` under that ending, such as `-wal`.
pub(super) fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

/// Opens a sound store and gives its version. Until [`trust`], closing it writes nothing.
pub(super) fn inspect(path: &Path) -> Result<(Connection, usize), Flaw> {
    // SQLite would take an empty file for a new database, and delete its log.
    match fs::metadata(path)?.len() {
        0 => return Err(Flaw::Harmed("is empty".to_owned())),
        size if size % SECTOR_BYTES != 0 => {
            return Err(Flaw::Harmed(format!("is cut short or damaged (it has {size} bytes)")));
        }
        _ => {}
    }
    let db = connect(path, "NORMAL").or_else(|error| match error.sqlite_error_code() {
        // On a full disk there is no room for the index that lets other programs read along.
        Some(ErrorCode::SystemIoFailure | ErrorCode::DiskFull) => connect(path, "EXCLUSIVE"),
        _ => Err(error),
    })?;
    if db.pragma_query_one::<i32>(None, "application_id")? != APPLICATION_ID {
        return Err(Flaw::Harmed("is not a Beltfire store".to_owned()));
    }
    let verdict: String = db.query_one("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    if verdict != "ok" {
        let verdict = verdict.lines().last().unwrap_or_default();
        return Err(Flaw::Harmed(format!("is cut short or damaged ({verdict})")));
    }
    let version: usize = db.pragma_query_one(None, "user_version")?;
    // A newer store may keep its records otherwise.
    if (world::SINCE..=Store::VERSION).contains(&version)
        && let Some((kind, id)) = world::find_damage(&db)?
    {
        return Err(Flaw::Harmed(format!("has a damaged record (kind {kind}, id {id})")));
    }
    Ok((db, version))
}

fn open(path: &Path) -> Result<Connection, rusqlite::Error> {
    // A relative path that starts with `file:` would be read as a URI.
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    Connection::open_with_flags(Path::new(".").join(path), flags)
}

fn connect(path: &Path, locking: &str) -> Result<Connection, rusqlite::Error> {
    let db = open(path)?;
    db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    db.busy_timeout(BUSY_TIMEOUT)?;
    db.pragma_update(None, "locking_mode", locking)?;
    db.pragma_query_one::<i32>(None, "schema_version")?;
    Ok(db)
}

/// Readies a store for writing: a commit is on the disk when it returns, and the log stays small.
pub(super) fn trust(db: &Connection) -> Result<(), rusqlite::Error> {
    db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    db.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
         PRAGMA wal_autocheckpoint = 200; PRAGMA temp_store = MEMORY;",
    )
}

/// Has `fill` make a database, checks it, and only then gives it its name.
pub(super) fn write(
    path: &Path,
    fill: impl FnOnce(&mut Connection) -> Result<(), rusqlite::Error>,
) -> Result<(), Flaw> {
    // The folder's lock makes one name enough, so what a crash leaves is replaced the next time.
    let draft = path.with_file_name("unfinished.tmp");
    let written = (|| {
        let file = folders::private_file().truncate(true).open(&draft)?;
        let mut db = open(&draft)?;
        db.execute_batch("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = MEMORY")?;
        fill(&mut db)?;
        // A copy takes the mode of its original, and has to be one file.
        db.execute_batch("PRAGMA journal_mode = MEMORY")?;
        db.close().map_err(|(_, error)| error)?;
        file.sync_all()?;
        drop((file, inspect(&draft)?));
        fs::rename(&draft, path)?;
        folders::sync(folders::parent(path));
        Ok(())
    })();
    written.inspect_err(|_| _ = fs::remove_file(&draft))
}

/// Writes a checked copy of a database.
pub(super) fn copy(from: &Connection, path: &Path) -> Result<(), Flaw> {
    write(path, |to| rusqlite::backup::Backup::new(from, to)?.run_to_completion(i32::MAX, BUSY_TIMEOUT, None))
}
