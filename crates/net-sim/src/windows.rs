//! Runs shards side by side. Nothing sent in a window shorter than [`MIN_DELAY`] arrives within it, so shards
//! run a window independently, and swap their mail between windows.
//!
//! A window holds about a millisecond of work, which is about as long as a sleeping thread takes to wake. So
//! helpers stay awake for the whole of a run, and yield their core while they wait. The caller's thread never
//! waits for one to turn up: it runs every shard that nobody has begun.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use beltfire_net::{Node, Time};

use crate::MIN_DELAY;
use crate::internet::Internet;
use crate::shard::Shard;

/// About a millisecond's worth.
const SPINS: u32 = 30_000;

struct Shared<'a, N> {
    shards: Vec<Mutex<&'a mut Shard<N>>>,
    internet: &'a Internet,
    /// The last microsecond of the open window. It changes only while the caller's thread holds every shard.
    last: AtomicU64,
    /// Counts windows, to tell the helpers of a new one.
    opened: AtomicU64,
    is_over: AtomicBool,
}

/// Runs every event up to and including `end`.
pub(crate) fn run<N: Node>(shards: &mut [Shard<N>], internet: &Internet, end: Time, threads: usize) {
    let shards = shards.iter_mut().map(Mutex::new).collect();
    let (last, opened, is_over) = Default::default();
    let shared = &Shared { shards, internet, last, opened, is_over };
    if !shared.open_window(end) {
        return;
    }
    thread::scope(|scope| {
        let _dismissal = Dismissal(&shared.is_over);
        for helper in 1..threads {
            _ = thread::Builder::new()
                .spawn_scoped(scope, move || shared.help(helper * shared.shards.len() / threads));
        }
        loop {
            shared.work(0);
            if !shared.open_window(end) {
                return;
            }
        }
    });
}

/// Ends the helpers, also when a node panics.
struct Dismissal<'a>(&'a AtomicBool);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Release);
    }
}

impl<N: Node> Shared<'_, N> {
    /// Waits for the open window to be finished, and opens the next, unless nothing more happens by `end`.
    fn open_window(&self, end: Time) -> bool {
        let mut shards: Vec<_> = self.shards.iter().map(wait_for).collect();
        for index in 0..shards.len() {
            let (mut mail, mask) = (std::mem::take(&mut shards[index].mail), shards.len() - 1);
            mail.drain(|envelope, payload| {
                shards[envelope.to.index() & mask].queue.insert(envelope, payload)
            });
            shards[index].mail = mail;
        }
        let first =
            shards.iter().filter_map(|shard| shard.queue.next_time()).min().filter(|&first| first <= end);
        let Some(first) = first else { return false };
        self.last
            .store(end.min(first + (MIN_DELAY - Duration::from_micros(1))).as_micros(), Ordering::Release);
        drop(shards);
        self.opened.fetch_add(1, Ordering::Release);
        true
    }

    fn help(&self, first: usize) {
        let mut done = None;
        while !self.is_over.load(Ordering::Acquire) {
            let opened = self.opened.load(Ordering::Acquire);
            if done.replace(opened) == Some(opened) {
                thread::yield_now();
            } else {
                self.work(first);
            }
        }
    }

    /// Runs the shards that no other thread is running. Whoever holds one runs it to the window's end, so none
    /// is missed. Each thread starts with the same ones every time, which keeps them in its core's cache.
    fn work(&self, first: usize) {
        for shard in self.shards[first..].iter().chain(self.shards[..first].iter().rev()) {
            if let Ok(mut shard) = shard.try_lock() {
                shard.run_through(Time::from_micros(self.last.load(Ordering::Acquire)), self.internet);
            }
        }
    }
}

/// A helper that is running finishes its shard sooner than a thread wakes. One that has lost its core does not.
fn wait_for<T>(shard: &Mutex<T>) -> MutexGuard<'_, T> {
    let soon = (0..SPINS).find_map(|_| shard.try_lock().inspect_err(|_| std::hint::spin_loop()).ok());
    soon.unwrap_or_else(|| shard.lock().expect("a node panicked on another thread"))
}
