//! The threads of a simulation.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::{ThreadPool, Yield};

/// As much as a main thread has, so that a node which runs on one thread runs on several.
const STACK_BYTES: usize = 8 << 20;
/// How often in a row a thread looks for work in vain before it sleeps, which takes a few milliseconds.
const PATIENCE: u32 = 5_000;

/// `None` for one thread, or if the system refuses to start any.
pub(crate) fn pool(threads: usize) -> Option<ThreadPool> {
    let build = || rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build().ok();
    (threads > 1).then(build).flatten()
}

/// Runs `work` in the pool while the other threads stand by. It shares out work a thousand times a second, and a thread
/// that went to sleep in between would take longer to wake than its share lasts.
pub(crate) fn keep_awake(pool: &ThreadPool, work: impl FnOnce() + Send) {
    let (work, is_done) = (Mutex::new(Some(work)), AtomicBool::new(false));
    pool.broadcast(|thread| {
        if thread.index() == 0 {
            let work = work.lock().unwrap_or_else(PoisonError::into_inner).take();
            work.into_iter().for_each(|work| work());
            return is_done.store(true, Ordering::Relaxed);
        }
        let mut idle = 0;
        while idle < PATIENCE && !is_done.load(Ordering::Relaxed) {
            idle = if rayon::yield_now() == Some(Yield::Executed) { 0 } else { idle + 1 };
            std::thread::yield_now();
        }
    });
}
