//! A thread with an async runtime of its own, so that no caller needs one.

use std::io;
use std::sync::mpsc::sync_channel;
use std::thread::{self, JoinHandle};

use tokio::runtime::Builder;
use tokio::sync::watch;

use crate::Error;

pub(super) struct Worker {
    order: watch::Sender<bool>,
    thread: Option<JoinHandle<()>>,
}

/// The worker's end of that.
pub(super) struct Stop(watch::Receiver<bool>);

impl Stop {
    /// Waits to be stopped, and says whether to take leave first.
    pub(super) async fn wait(mut self) -> bool {
        self.0.wait_for(|&is_finishing| is_finishing).await.is_ok()
    }
}

impl Worker {
    /// Runs `open` on a new thread, and waits for it. It gives what the caller gets, and the work that goes on.
    pub(super) fn start<T: Send + 'static, W: Future<Output = ()>>(
        name: &str,
        open: impl AsyncFnOnce(Stop) -> Result<(T, W), Error> + Send + 'static,
    ) -> Result<(Self, T), Error> {
        let ((order, stop), (sender, opened)) = (watch::channel(false), sync_channel(1));
        let runtime = Builder::new_current_thread().enable_all().build().map_err(Error::Poll)?;
        let run = move || {
            runtime.block_on(async {
                match open(Stop(stop)).await {
                    Ok((value, work)) => {
                        _ = sender.send(Ok(value));
                        work.await;
                    }
                    Err(error) => _ = sender.send(Err(error)),
                }
            });
            runtime.shutdown_background();
        };
        let thread = thread::Builder::new().name(name.to_owned()).spawn(run).map_err(Error::Poll)?;
        let worker = Self { order, thread: Some(thread) };
        Ok((worker, opened.recv().map_err(|_| Error::Poll(io::Error::other("its thread failed")))??))
    }

    pub(super) fn finish(&self) {
        self.order.send_replace(true);
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // Losing the sender is what stops one that is not finishing.
        self.order = watch::channel(false).0;
        self.thread.take().map(JoinHandle::join);
    }
}
