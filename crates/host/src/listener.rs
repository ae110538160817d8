//! Serves a few short connections at a time, away from the tick.

use std::io::{self, ErrorKind, Read};
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// Any more wait in the system's queue.
const MAX_CONNECTIONS: usize = 8;
/// No portable way ends a blocking `accept`, so it is polled.
const POLL_GAP: Duration = Duration::from_millis(20);
/// How long a connection has to make its request, and each write has to go out.
pub(crate) const PATIENCE: Duration = Duration::from_secs(2);

/// A thread that accepts connections. Dropping it waits for those that are being served.
pub(crate) struct Listener {
    stop: SyncSender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Listener {
    /// `accept` must not block. Each connection is served on a thread of its own.
    pub(crate) fn start<S: Send + 'static>(
        name: &str,
        accept: impl Fn() -> io::Result<S> + Send + 'static,
        serve: impl Fn(S) -> io::Result<()> + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let ((stop, stopped), serve) = (sync_channel(1), Arc::new(serve));
        let thread = thread::Builder::new().name(name.to_owned()).spawn(move || {
            let mut serving: Vec<JoinHandle<_>> = Vec::new();
            while stopped.recv_timeout(POLL_GAP) == Err(RecvTimeoutError::Timeout) {
                serving.retain(|thread| !thread.is_finished());
                while serving.len() < MAX_CONNECTIONS
                    && let Ok(stream) = accept()
                {
                    let serve = serve.clone();
                    serving.extend(thread::Builder::new().spawn(move || serve(stream)));
                }
            }
            serving.into_iter().for_each(|thread| _ = thread.join());
        })?;
        Ok(Self { stop, thread: Some(thread) })
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        _ = self.stop.send(());
        _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Reads until `is_whole`, and gives up past `most` bytes or [`PATIENCE`]. The stream needs a timeout of its own.
pub(crate) fn read_request(
    mut stream: impl Read,
    most: usize,
    is_whole: impl Fn(&[u8]) -> bool,
) -> io::Result<Vec<u8>> {
    let (started, mut request, mut chunk) = (Instant::now(), Vec::new(), [0; 1_024]);
    while !is_whole(&request) {
        let read = stream.read(&mut chunk)?;
        if read == 0 || request.len() + read > most || started.elapsed() > PATIENCE {
            return Err(ErrorKind::InvalidData.into());
        }
        request.extend_from_slice(&chunk[..read]);
    }
    Ok(request)
}
