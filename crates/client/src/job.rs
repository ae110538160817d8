//! Work that would hold up a frame, done on a thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

/// Dropping it does not wait: it sets the flag that the work was given, and the result is thrown away.
#[derive(Debug)]
pub(crate) struct Job<T> {
    thread: Option<JoinHandle<T>>,
    is_unwanted: Arc<AtomicBool>,
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(work: impl FnOnce(&AtomicBool) -> T + Send + 'static) -> Self {
        let is_unwanted = Arc::<AtomicBool>::default();
        let flag = is_unwanted.clone();
        Self { thread: Some(thread::spawn(move || work(&flag))), is_unwanted }
    }
}

impl<T> Job<T> {
    /// The result, once.
    pub(crate) fn poll(&mut self) -> Option<T> {
        if self.thread.as_ref()?.is_finished() { self.wait() } else { None }
    }

    pub(crate) fn wait(&mut self) -> Option<T> {
        Some(self.thread.take()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }

    pub(crate) fn cancel(&self) {
        self.is_unwanted.store(true, Ordering::Relaxed);
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}
