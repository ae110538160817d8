//! The admin's socket on Linux and macOS, which the permissions of its folder guard.

use std::fs::{self, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixListener;
pub(super) use std::os::unix::net::UnixStream as Stream;
use std::path::Path;

use crate::folders;
use crate::listener::{Listener, PATIENCE};

pub(super) fn listen(
    path: &Path,
    serve: impl Fn(Stream) -> io::Result<()> + Send + Sync + 'static,
) -> io::Result<Listener> {
    fs::set_permissions(folders::parent(path), Permissions::from_mode(0o700))?;
    let socket = by_short_path(path, |path| UnixListener::bind(path))?;
    socket.set_nonblocking(true)?;
    let serve = move |stream: Stream| {
        stream.set_nonblocking(false)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_write_timeout(Some(PATIENCE))?;
        serve(stream)
    };
    Listener::start("admin", move || Ok(socket.accept()?.0), serve)
}

pub(super) fn connect(path: &Path) -> io::Result<Stream> {
    by_short_path(path, |path| Stream::connect(path))
}

/// A socket's path holds only about 100 bytes, so a longer one is reached through a link with a short name.
fn by_short_path<T>(path: &Path, open: impl Fn(&Path) -> io::Result<T>) -> io::Result<T> {
    match open(path) {
        Err(error) if error.kind() == ErrorKind::InvalidInput => {
            let scratch = tempfile::tempdir_in("/tmp").or_else(|_| tempfile::tempdir())?;
            let link = scratch.path().join("link");
            symlink(std::path::absolute(folders::parent(path))?, &link)?;
            open(&link.join(path.file_name().unwrap_or_default()))
        }
        other => other,
    }
}
