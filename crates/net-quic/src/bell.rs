//! How other threads get a network's attention. A poll has room for only one waker, which they share.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crate::HostId;

#[derive(Debug)]
pub(crate) struct Bell {
    waker: mio::Waker,
    ends_run: AtomicBool,
    /// Hosts whose tunnels have packets.
    called: Mutex<Vec<HostId>>,
}

impl Bell {
    pub(crate) fn new(waker: mio::Waker) -> Arc<Self> {
        Arc::new(Self { waker, ends_run: AtomicBool::new(false), called: Mutex::default() })
    }

    pub(crate) fn call(&self, host: HostId) {
        self.called.lock().unwrap_or_else(PoisonError::into_inner).push(host);
        self.waker.wake().ok();
    }

    /// Whether a [`Waker`] has been used, and who has been called, since the last time.
    pub(crate) fn answer(&self) -> (bool, Vec<HostId>) {
        let called = std::mem::take(&mut *self.called.lock().unwrap_or_else(PoisonError::into_inner));
        (self.ends_run.swap(false, Ordering::AcqRel), called)
    }
}

/// Makes [`Network::run_for`](crate::Network::run_for) return early, from any thread.
#[derive(Clone, Debug)]
pub struct Waker(pub(crate) Arc<Bell>);

impl Waker {
    /// Ends the run that is under way, or else the next one.
    pub fn wake(&self) {
        self.0.ends_run.store(true, Ordering::Release);
        self.0.waker.wake().ok();
    }
}
