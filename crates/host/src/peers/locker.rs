//! What a peer keeps from one match to the next. A thread of its own writes it, so the network never waits for a disk.

use std::path::Path;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use beltfire_net::Signer;
use beltfire_net::overlay::Record;

use super::known::KnownMatch;
use super::{KnownMatches, PeerError, profile};
use crate::PilotError;
use crate::store::Lock;

/// How long after a failure a write is tried again.
const RETRY: Duration = Duration::from_secs(5);

/// Only the latest of each waits.
#[derive(Default)]
struct Tray {
    profile: Option<Record>,
    seen: Option<KnownMatch>,
    is_fresh: bool,
    is_closed: bool,
    trouble: Option<String>,
}

#[derive(Default)]
struct Desk(Mutex<Tray>, Condvar);

impl Desk {
    fn tray(&self) -> MutexGuard<'_, Tray> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn hand_in(&self, change: impl FnOnce(&mut Tray)) {
        let mut tray = self.tray();
        change(&mut tray);
        tray.is_fresh = true;
        self.1.notify_one();
    }
}

/// While it is open no other program has the folder, so a key is in one match at a time.
pub(super) struct Locker {
    desk: Arc<Desk>,
    clerk: Option<JoinHandle<()>>,
}

impl Locker {
    /// Gives the profile too, if one is kept.
    pub(super) fn open(lock: Lock, signer: Signer) -> Result<(Self, Option<Record>), PeerError> {
        let kept = profile::load(&lock.folder().join(profile::FILE), &signer)?;
        let desk = Arc::<Desk>::default();
        let clerks = desk.clone();
        let clerk = thread::Builder::new().name("locker".into());
        let clerk = clerk.spawn(move || write(&clerks, lock.folder(), &signer)).map_err(PeerError::Thread)?;
        Ok((Self { desk, clerk: Some(clerk) }, kept))
    }

    pub(super) fn keep(&self, profile: Record) {
        self.desk.hand_in(|tray| tray.profile = Some(profile));
    }

    pub(super) fn remember(&self, seen: KnownMatch) {
        self.desk.hand_in(|tray| tray.seen = Some(seen));
    }

    /// Why something is not saved, while that is so.
    pub(super) fn trouble(&self) -> Option<String> {
        self.desk.tray().trouble.clone()
    }

    /// Waits for the last writes, and frees the folder.
    pub(super) fn close(&mut self) {
        self.desk.hand_in(|tray| tray.is_closed = true);
        self.clerk.take().map(JoinHandle::join);
    }
}

impl Drop for Locker {
    fn drop(&mut self) {
        self.close();
    }
}

fn write(desk: &Desk, folder: &Path, signer: &Signer) {
    let (mut profile, mut seen) = (None, None);
    loop {
        let waited = desk.1.wait_timeout_while(desk.tray(), RETRY, |tray| !tray.is_fresh);
        let mut tray = waited.unwrap_or_else(PoisonError::into_inner).0;
        let is_last = tray.is_closed;
        (profile, seen, tray.is_fresh) = (tray.profile.take().or(profile), tray.seen.take().or(seen), false);
        drop(tray);
        let troubles = [
            attempt(&mut profile, |record| profile::save(&folder.join(profile::FILE), record, signer)),
            attempt(&mut seen, |seen| remember(folder, seen)),
        ];
        desk.tray().trouble = troubles.into_iter().flatten().next();
        if is_last {
            return;
        }
    }
}

/// What cannot be saved stays, and the cause is given.
fn attempt<T>(waiting: &mut Option<T>, save: impl FnOnce(&T) -> Result<(), PilotError>) -> Option<String> {
    let trouble = save(waiting.as_ref()?).err().map(|why| why.to_string());
    waiting.take_if(|_| trouble.is_none());
    trouble
}

fn remember(folder: &Path, seen: &KnownMatch) -> Result<(), PilotError> {
    let file = KnownMatches::file(folder);
    let before = file.read()?;
    let mut after = before.clone();
    after.note(seen.clone());
    file.change(&before, &after)
}
