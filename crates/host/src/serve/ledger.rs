//! What waits to be saved, and who waits for that.
//!
//! One batch is with the disk at a time, and whatever happens meanwhile gathers into the next.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc::SyncSender;
use std::time::Duration;

use beltfire_game::belt::Score;
use beltfire_game::cavern::Rank;
use beltfire_game::{Name, Purse};
use beltfire_net::{Key, Time};
use beltfire_sync::{Guest, Server};
use tracing::{error, info};

use super::ranks::Standings;
use crate::Date;
use crate::admin::{Answer, Denial, Reply};
use crate::store::{Changes, Profile, Rated, Store, StoreError};

const RETRY_GAP: Duration = Duration::from_secs(2);
/// Changes to the world gather for this long, so that a busy one does not keep the disk at work.
const CUT_GAP: Duration = Duration::from_millis(40);

/// What the disk is asked to do at once.
pub(super) struct Batch {
    pub(super) changes: Changes,
    /// Whose purses and records to read afterwards.
    arriving: Vec<Key>,
}

impl Batch {
    /// The outcome, given how the commit went.
    pub(super) fn conclude(self, commit: Result<Vec<Rated>, StoreError>, store: &Store) -> Outcome {
        let read = |key| Some((key, (store.purse(key).ok()?, store.rank(key).ok()?)));
        Outcome {
            kept: self.arriving.into_iter().filter_map(read).collect(),
            commit: commit.map_err(|error| (self.changes, error)),
            standings: Standings::read(store),
        }
    }
}

/// How a batch fared.
pub(super) struct Outcome {
    /// One that failed comes back.
    commit: Result<Vec<Rated>, (Changes, StoreError)>,
    kept: BTreeMap<Key, (Purse, Rank)>,
    standings: Standings,
}

/// Who waited for a batch.
pub(super) struct Settled {
    /// Pilots to admit, each with its purse and record unless those could not be read.
    pub(super) arriving: Vec<(Key, Option<(Purse, Rank)>)>,
    /// Pilots whose purses were in it.
    pub(super) paying: BTreeSet<Key>,
    /// The duels that it saved.
    pub(super) rated: Vec<Rated>,
    pub(super) standings: Standings,
    pub(super) is_saved: bool,
}

#[derive(Default)]
struct Waiters {
    /// One for each connection at most.
    pilots: BTreeSet<Key>,
    /// Likewise.
    paying: BTreeSet<Key>,
    /// One for each admin connection at most.
    admins: Vec<(SyncSender<Reply>, Answer)>,
}

#[derive(Default)]
pub(super) struct Ledger {
    pub(super) unsaved: Changes,
    /// For each seated pilot, when it was last credited and its tally then, and its name.
    stays: BTreeMap<Key, (Time, Score, Name)>,
    next: Waiters,
    in_flight: Option<Waiters>,
    retry_at: Time,
    cut_at: Time,
    trouble: Option<String>,
}

impl Ledger {
    /// Why the last save failed, if it did.
    pub(super) fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    /// Whether a batch is with the disk.
    pub(super) fn is_saving(&self) -> bool {
        self.in_flight.is_some()
    }

    pub(super) fn seat(&mut self, now: Time, guest: &Guest) {
        self.stays.insert(guest.contact.key, (now, guest.tally, guest.name.clone()));
    }

    /// Adds what a pilot has done since the last time to its profile.
    pub(super) fn credit(&mut self, now: Time, date: Date, guest: &Guest) {
        let Some(stay) = self.stays.get_mut(&guest.contact.key) else { return };
        let (since, was, _) = std::mem::replace(stay, (now, guest.tally, guest.name.clone()));
        let gain = guest.tally.since(was);
        let [kills, deaths, captures] = [gain.kills, gain.deaths, gain.captures].map(u64::from);
        let seen = Profile::seen(guest.name.as_str(), date);
        self.unsaved
            .credit(guest.contact.key, Profile { played: now - since, kills, deaths, captures, ..seen });
    }

    pub(super) fn unseat(&mut self, now: Time, date: Date, guest: &Guest) {
        self.credit(now, date, guest);
        self.save_purse(date, guest.contact.key, guest.purse);
        self.stays.remove(&guest.contact.key);
    }

    /// Has [`finish`](Self::finish) give this key once the purse has been to the disk.
    pub(super) fn confirm_once_saved(&mut self, date: Date, key: Key, purse: Purse) {
        self.save_purse(date, key, purse);
        self.next.paying.insert(key);
    }

    fn save_purse(&mut self, date: Date, key: Key, purse: Purse) {
        if let Some((.., name)) = self.stays.get(&key) {
            self.unsaved.credit(key, Profile { purse: Some(purse), ..Profile::seen(name.as_str(), date) });
        }
    }

    /// Has [`finish`](Self::finish) give this key once what is unsaved now has been to the disk.
    pub(super) fn admit_once_saved(&mut self, key: Key) {
        self.next.pilots.insert(key);
    }

    pub(super) fn answer_once_saved(&mut self, admin: SyncSender<Reply>, answer: Answer) {
        self.next.admins.push((admin, answer));
    }

    pub(super) fn forget(&mut self, key: Key) {
        for waiters in self.in_flight.iter_mut().chain([&mut self.next]) {
            waiters.pilots.remove(&key);
            waiters.paying.remove(&key);
        }
    }

    /// The next batch, if one is due. The server's reports must all have been taken in.
    pub(super) fn poll_batch(&mut self, now: Time, server: &mut Server) -> Option<Batch> {
        let is_awaited = !self.next.pilots.is_empty() || !self.next.admins.is_empty();
        let has_changes = !self.unsaved.is_empty() || (now >= self.cut_at && server.is_unsaved());
        let is_due = is_awaited || (has_changes && now >= self.retry_at);
        (is_due && self.in_flight.is_none()).then(|| {
            self.cut_at = now + CUT_GAP;
            self.take_batch(server)
        })
    }

    /// All that is unsaved. Purses and the world always go together, so that no crash parts a price from its goods.
    pub(super) fn take_batch(&mut self, server: &mut Server) -> Batch {
        if server.realm().is_some() {
            let cut = server.cut();
            cut.records.into_iter().for_each(|record| self.unsaved.keep(record));
            cut.purses.into_iter().for_each(|(key, purse)| self.unsaved.endow(key, purse));
        }
        let waiters = self.in_flight.insert(std::mem::take(&mut self.next));
        Batch {
            changes: std::mem::take(&mut self.unsaved),
            arriving: waiters.pilots.iter().copied().collect(),
        }
    }

    /// Answers the admins who waited for a batch, and gives the pilots. Play goes on even if it failed.
    pub(super) fn finish(&mut self, now: Time, Outcome { commit, kept, standings }: Outcome) -> Settled {
        let (rated, trouble) = match commit {
            Ok(rated) => (rated, None),
            Err((failed, error)) => {
                let later = std::mem::replace(&mut self.unsaved, failed);
                self.unsaved.extend(later);
                self.retry_at = now + RETRY_GAP;
                (Vec::new(), Some(error.to_string()))
            }
        };
        match (&self.trouble, &trouble) {
            (None, Some(cause)) => {
                error!("{}; play goes on, and saving is retried", crate::log::Plain(cause))
            }
            (Some(_), None) => info!("saving works again, and nothing was lost"),
            _ => {}
        }
        let Waiters { pilots, paying, admins } = self.in_flight.take().unwrap_or_default();
        for (admin, answer) in admins {
            _ = admin
                .try_send(trouble.as_ref().map_or(Ok(answer), |cause| Err(Denial::Unsaved(cause.clone()))));
        }
        self.trouble = trouble;
        let own = |key| kept.get(&key).map(|&(purse, rank)| (self.unsaved.purse(key).unwrap_or(purse), rank));
        Settled {
            arriving: pilots.into_iter().map(|key| (key, own(key))).collect(),
            paying,
            rated,
            standings,
            is_saved: self.trouble.is_none(),
        }
    }
}
