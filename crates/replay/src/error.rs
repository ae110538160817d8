//! Why a replay cannot be read or written.

use std::io;

use crate::VERSION;

/// What went wrong. The message follows the file's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It does not begin as a replay does.
    #[error("it is not a Beltfire replay")]
    NotAReplay,
    /// It is of this version of the format.
    #[error("it is a replay of format {0}, and this version of Beltfire reads format {VERSION}")]
    Version(u16),
    /// It ends before its first chunk does.
    #[error("it was cut short before its first whole chunk, so it has nothing to show")]
    Empty,
    /// The block that starts at this byte fails its checksum, or makes no sense.
    #[error("it is damaged at byte {0}")]
    Damaged(u64),
    /// A frame holds more than the format allows, or there are more chunks.
    #[error("the match is larger or longer than a replay can hold")]
    TooLarge,
    /// A frame is not later than the one before.
    #[error("its frames are out of order")]
    OutOfOrder,
    /// The file failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}
