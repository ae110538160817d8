//! The backups in a data folder. They are numbered, so a clock that jumps cannot put them out of order.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::error::cannot;
use super::{StoreError, file};
use crate::{Date, folders};

const FOLDER: &str = "backups";
/// Ends the name of a backup from before a migration, which is never rotated away.
const KEPT: &str = "-before-upgrade.sqlite";

/// The backups with their numbers, newest first.
pub(super) fn list(folder: &Path) -> Vec<(u64, PathBuf)> {
    let number = |path: &Path| {
        let name = path.file_name()?.to_str()?.strip_prefix("store-")?.strip_suffix(".sqlite")?;
        name.split_once('-')?.0.parse::<u32>().ok().map(u64::from)
    };
    let paths = fs::read_dir(folder.join(FOLDER)).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut backups: Vec<_> = paths.filter_map(|path| Some((number(&path)?, path))).collect();
    backups.sort_by(|a, b| b.cmp(a));
    backups
}

/// The newest backup that passes the checks, of a version up to `known`.
pub(super) fn newest_sound(folder: &Path, known: usize) -> Option<PathBuf> {
    let is_sound = |path: &PathBuf| file::inspect(path).is_ok_and(|(_, version)| version <= known);
    list(folder).into_iter().map(|(_, path)| path).find(is_sound)
}

/// Writes a backup. With `keep`, the oldest beyond that many are then removed; without, it stays for good.
pub(super) fn make(db: &Connection, folder: &Path, keep: Option<usize>) -> Result<PathBuf, StoreError> {
    let number = list(folder).first().map_or(1, |newest| newest.0 + 1);
    let (date, ending) = (Date::now().to_string().replace([':', '-'], ""), keep.map_or(KEPT, |_| ".sqlite"));
    let backups = folder.join(FOLDER);
    let path = backups.join(format!("store-{number:06}-{date}{ending}"));
    folders::create_private(&backups).map_err(cannot("make the folder", &backups))?;
    file::copy(db, &path).map_err(cannot("write a backup", &backups))?;
    let rotating = list(folder).into_iter().filter(|(_, path)| !path.to_string_lossy().ends_with(KEPT));
    rotating.skip(keep.unwrap_or(usize::MAX).max(1)).for_each(|(_, old)| _ = fs::remove_file(old));
    Ok(path)
}
