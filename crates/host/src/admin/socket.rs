//! The admin's way in: a local socket, in a folder that only the data folder's owner can open.

use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

#[cfg(not(unix))]
use super::loopback::{Stream, connect, listen};
use super::message::{MAX_ORDER_BYTES, Reply, line};
#[cfg(unix)]
use super::unix::{Stream, connect, listen};
use super::{Answer, Denial, Order};
use crate::folders;
use crate::listener::{Listener, read_request};
use crate::store::Lock;

const FOLDER: &str = "admin";
const FILE: &str = "socket";
const MAX_REPLY_BYTES: u64 = 64 << 20;
/// A backup or an audit of a large store takes a while. Other orders take a tick, or one commit.
const BACKUP_TIME: Duration = Duration::from_secs(60);
const REPLY_TIME: Duration = Duration::from_secs(10);

/// Takes orders until it is dropped.
pub(crate) struct Socket {
    path: PathBuf,
    _listener: Listener,
}

impl Socket {
    /// Whoever has the lock knows that any socket already there is a dead server's.
    pub(crate) fn open(
        lock: &Lock,
        obey: impl Fn(Order) -> Reply + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let (folder, path) = (lock.folder().join(FOLDER), lock.folder().join(FOLDER).join(FILE));
        folders::create_private(&folder)?;
        _ = std::fs::remove_file(&path);
        let serve = move |mut stream: Stream| {
            let order = read_request(&stream, MAX_ORDER_BYTES, |bytes| bytes.ends_with(b"\n"))?;
            stream.write_all(&line(&Order::decode(&order).and_then(&obey)))
        };
        Ok(Self { _listener: listen(&path, serve)?, path })
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        _ = std::fs::remove_file(&self.path);
    }
}

/// Gives an order to the folder's server, if one is running.
pub(super) fn ask(data: &Path, order: &Order) -> Option<Reply> {
    let patience = if matches!(order, Order::Backup | Order::Audit) { BACKUP_TIME } else { REPLY_TIME };
    let (order, failed) = (order.encode(), |cause| Denial::Failed(format!("{}: {cause}", data.display())));
    if order.len() > MAX_ORDER_BYTES {
        return Some(Err(Denial::Input(format!("the command is longer than {} KiB", MAX_ORDER_BYTES >> 10))));
    }
    let mut stream = match connect(&data.join(FOLDER).join(FILE)) {
        Ok(stream) => stream,
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            return Some(Err(failed("permission denied; run this as the user that runs the server")));
        }
        Err(_) => return None,
    };
    let mut reply = Vec::new();
    let asked = stream.set_read_timeout(Some(patience)).and_then(|()| stream.write_all(&order));
    Some(match asked.and_then(|()| stream.take(MAX_REPLY_BYTES).read_to_end(&mut reply)) {
        Ok(_) if reply.ends_with(b"\n") => Answer::decode(&reply),
        _ => Err(failed("the server stopped or did not answer, so this may or may not have been done")),
    })
}
