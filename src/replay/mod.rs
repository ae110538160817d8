//! `beltfire replay`, and the window of `sim --watch`.
#![allow(clippy::disallowed_types, reason = "this is where a replay is opened")]

mod info;
#[cfg(feature = "client")]
mod viewing;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use beltfire_assembly::InputError;
use beltfire_replay::Reader;
use clap::Args;
#[cfg(feature = "client")]
pub(crate) use viewing::Desktop;

use crate::failure::Failure;

#[derive(Args)]
pub(crate) struct Replay {
    /// A replay, from `sim --record` or `serve --record`, or a folder of results that has one
    file: PathBuf,
    /// Check the whole file and print what is in it; this needs no display
    #[arg(long)]
    info: bool,
    #[cfg(feature = "client")]
    #[command(flatten)]
    viewing: viewing::Viewing,
}

impl Replay {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let path =
            if self.file.is_dir() { self.file.join(beltfire_assembly::REPLAY_FILE) } else { self.file };
        let (reader, bytes) = open(&path)?;
        if self.info {
            return info::print(&path, reader, bytes);
        }
        #[cfg(feature = "client")]
        return self.viewing.show(&path, reader);
        #[cfg(not(feature = "client"))]
        Err(Failure::other("this build has no window; add --info, or build without --no-default-features"))
    }
}

fn blame(path: &Path, cause: impl ToString) -> InputError {
    InputError::new(&path.to_string_lossy(), cause.to_string())
}

/// Gives its size too.
fn open(path: &Path) -> Result<(Reader<File>, u64), InputError> {
    let unreadable = |cause| blame(path, format!("it cannot be read: {cause}"));
    // Opening a pipe would wait for a writer.
    let found = fs::metadata(path).map_err(unreadable)?;
    if !found.is_file() {
        return Err(blame(path, "it is not a plain file, which a replay must be"));
    }
    let reader = Reader::open(File::open(path).map_err(unreadable)?).map_err(|cause| blame(path, cause))?;
    Ok((reader, found.len()))
}
