//! Where data is kept when no folder is named.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use tempfile::NamedTempFile;
use thiserror::Error;

/// The user has no home folder to keep data in.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("there is no home folder to keep data in; name a folder with --data")]
pub struct NoHome;

/// A server's default data folder: on Linux, `~/.local/share/beltfire/server`.
pub fn server_folder() -> Result<PathBuf, NoHome> {
    own("server")
}

/// A pilot's default data folder: on Linux, `~/.local/share/beltfire/pilot`.
pub fn pilot_folder() -> Result<PathBuf, NoHome> {
    own("pilot")
}

/// The folder of the planets that are played offline: on Linux, `~/.local/share/beltfire/world`.
pub fn world_folder() -> Result<PathBuf, NoHome> {
    own("world")
}

/// Where peers with no window have their data folders: on Linux, `~/.local/share/beltfire/peer`.
pub(crate) fn peers_folder() -> Result<PathBuf, NoHome> {
    own("peer")
}

/// The folder of the game's settings: on Linux, `~/.config/beltfire`.
pub fn config_folder() -> Result<PathBuf, NoHome> {
    Ok(ProjectDirs::from("", "", "Beltfire").ok_or(NoHome)?.config_dir().to_owned())
}

fn own(name: &str) -> Result<PathBuf, NoHome> {
    Ok(ProjectDirs::from("", "", "Beltfire").ok_or(NoHome)?.data_local_dir().join(name))
}

/// Makes a folder, and those above it, that only the owner can open. One that exists is left as it is.
pub(crate) fn create_private(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// The folder that a file is in.
pub(crate) fn parent(file: &Path) -> &Path {
    file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes a new name in a folder outlast a power cut, where the system and the file system can.
pub(crate) fn sync(folder: &Path) {
    _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// Opens a file to write. If that makes it, only its owner can read it.
pub(crate) fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true);
    options
}

/// The start of a file, up to `most` bytes.
pub(crate) fn read(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most as u64).read_to_end(&mut bytes).map(|_| bytes)
}

/// Writes a file whole or not at all. A link to it stays a link.
pub(crate) fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let mut file = NamedTempFile::new_in(parent(&path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    sync(parent(&path));
    Ok(())
}
