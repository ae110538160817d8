//! The thread that waits for the disk, so that the tick never does.

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tracing::{error, info};

use super::ledger::{Batch, Outcome};
use crate::ServerConfig;
use crate::log::Plain;
use crate::store::{Store, StoreError};

const BACKUP_RETRY_GAP: Duration = Duration::from_secs(300);
const TIDY_GAP: Duration = Duration::from_secs(600);

/// The store, as the threads other than the tick's share it.
pub(super) struct Shelf {
    store: Mutex<Store>,
    backups_kept: usize,
}

impl Shelf {
    pub(super) fn new(store: Store, config: &ServerConfig) -> Arc<Self> {
        Arc::new(Self { store: Mutex::new(store), backups_kept: config.backups_kept as usize })
    }

    pub(super) fn store(&self) -> MutexGuard<'_, Store> {
        // A transaction that a panic cut short was rolled back.
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn back_up(&self) -> Result<PathBuf, StoreError> {
        let made = self.store().back_up(self.backups_kept);
        match &made {
            Ok(path) => info!("backed up to {}", Plain(&path.to_string_lossy())),
            Err(cause) => error!("{}", Plain(&cause.to_string())),
        }
        made
    }
}

/// It takes one batch at a time.
pub(super) struct Scribe {
    batches: SyncSender<Batch>,
    outcomes: Receiver<Outcome>,
    thread: JoinHandle<()>,
}

impl Scribe {
    pub(super) fn start(shelf: Arc<Shelf>, backup_every: Option<Duration>) -> io::Result<Self> {
        let ((batches, inbox), (outbox, outcomes)) = (sync_channel(1), sync_channel(1));
        let work = move || work(&shelf, backup_every, &inbox, &outbox);
        Ok(Self { batches, outcomes, thread: thread::Builder::new().name("store".into()).spawn(work)? })
    }

    /// Hands over a batch. The last one's outcome must have been taken.
    pub(super) fn save(&self, batch: Batch) {
        _ = self.batches.try_send(batch);
    }

    pub(super) fn poll(&self) -> Option<Outcome> {
        self.outcomes.try_recv().ok()
    }

    /// Like [`wait`](Self::wait), for that long at most.
    pub(super) fn wait_for(&self, patience: Duration) -> Option<Outcome> {
        self.outcomes.recv_timeout(patience).ok()
    }

    /// Waits for the outcome of the batch that it has.
    pub(super) fn wait(&self) -> Option<Outcome> {
        self.outcomes.recv().ok()
    }

    /// Waits for the last backup.
    pub(super) fn stop(self) {
        drop(self.batches);
        _ = self.thread.join();
    }
}

fn work(shelf: &Shelf, every: Option<Duration>, batches: &Receiver<Batch>, outcomes: &SyncSender<Outcome>) {
    let age = shelf.store().backup_age();
    let mut backup_at =
        Instant::now() + every.zip(age).map_or(Duration::ZERO, |(every, age)| every.saturating_sub(age));
    let mut tidy_at = Instant::now() + TIDY_GAP;
    // An earlier run may have been killed between a change and a backup, so the first one that falls due is made.
    let (mut has_changed, mut is_first) = (false, true);
    loop {
        if let Some(every) = every.filter(|_| (has_changed || is_first) && Instant::now() >= backup_at) {
            let is_made = shelf.back_up().is_ok();
            (has_changed, is_first) = (has_changed && !is_made, is_first && !is_made);
            backup_at = Instant::now() + if is_made { every } else { every.min(BACKUP_RETRY_GAP) };
        }
        if Instant::now() >= tidy_at {
            // What stops this stops saving too, which is reported.
            (_, tidy_at) = (shelf.store().tidy(), Instant::now() + TIDY_GAP);
        }
        match batches.recv_timeout(Duration::from_secs(1)) {
            Ok(batch) => {
                let saved = shelf.store().commit(&batch.changes);
                has_changed |= saved.is_ok() && !batch.changes.is_empty();
                let outcome = batch.conclude(saved, &shelf.store());
                _ = outcomes.send(outcome);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    if has_changed && every.is_some() {
        _ = shelf.back_up();
    }
}
