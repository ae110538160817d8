//! What waits to be saved, and who waits for that.
//!
//! One batch is with the disk at a time, and whatever happens meanwhile gathers into the next.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc::SyncSender;
use std::time::Duration;

use beltfire_net::{Key, Time};
use beltfire_sync::{Guest, Tally};
use tracing::{error, info};

use crate::Date;
use crate::admin::{Answer, Denial, Reply};
use crate::store::{Changes, Profile, StoreError};

const RETRY_GAP: Duration = Duration::from_secs(2);

/// How a batch fared. One that failed comes back.
pub(super) type Outcome = Result<(), (Changes, StoreError)>;

#[derive(Default)]
struct Waiters {
    /// One for each connection at most.
    pilots: BTreeSet<Key>,
    /// One for each admin connection at most.
    admins: Vec<(SyncSender<Reply>, Answer)>,
}

#[derive(Default)]
pub(super) struct Ledger {
    pub(super) unsaved: Changes,
    /// For each seated pilot, when it was last credited and its tally then.
    stays: BTreeMap<Key, (Time, Tally)>,
    next: Waiters,
    in_flight: Option<Waiters>,
    retry_at: Time,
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
        self.stays.insert(guest.contact.key, (now, guest.tally));
    }

    /// Adds what a pilot has done since the last time to its profile.
    pub(super) fn credit(&mut self, now: Time, date: Date, guest: &Guest) {
        let Some(stay) = self.stays.get_mut(&guest.contact.key) else { return };
        let (since, was) = std::mem::replace(stay, (now, guest.tally));
        let gain = |count: fn(Tally) -> u32| count(guest.tally).saturating_sub(count(was)).into();
        let (kills, deaths, captures) = (gain(|t| t.kills), gain(|t| t.deaths), gain(|t| t.captures));
        let seen = Profile::seen(guest.name.as_str(), date);
        self.unsaved
            .credit(guest.contact.key, Profile { played: now - since, kills, deaths, captures, ..seen });
    }

    pub(super) fn unseat(&mut self, now: Time, date: Date, guest: &Guest) {
        self.credit(now, date, guest);
        self.stays.remove(&guest.contact.key);
    }

    /// Has [`finish`](Self::finish) give this key once what is unsaved now has been to the disk.
    pub(super) fn admit_once_saved(&mut self, key: Key) {
        self.next.pilots.insert(key);
    }

    pub(super) fn answer_once_saved(&mut self, admin: SyncSender<Reply>, answer: Answer) {
        self.next.admins.push((admin, answer));
    }

    pub(super) fn forget(&mut self, key: Key) {
        self.in_flight.iter_mut().chain([&mut self.next]).for_each(|waiters| _ = waiters.pilots.remove(&key));
    }

    /// The next batch, if one is due.
    pub(super) fn poll_batch(&mut self, now: Time) -> Option<Changes> {
        let is_awaited = !self.next.pilots.is_empty() || !self.next.admins.is_empty();
        let is_due = is_awaited || (!self.unsaved.is_empty() && now >= self.retry_at);
        (is_due && self.in_flight.is_none()).then(|| {
            self.in_flight = Some(std::mem::take(&mut self.next));
            std::mem::take(&mut self.unsaved)
        })
    }

    /// Answers the admins who waited for a batch, and gives the pilots. Play goes on even if it failed.
    pub(super) fn finish(&mut self, now: Time, outcome: Outcome) -> BTreeSet<Key> {
        let trouble = outcome.err().map(|(failed, error)| {
            let later = std::mem::replace(&mut self.unsaved, failed);
            self.unsaved.extend(later);
            self.retry_at = now + RETRY_GAP;
            error.to_string()
        });
        match (&self.trouble, &trouble) {
            (None, Some(cause)) => {
                error!("{}; play goes on, and saving is retried", super::log::Plain(cause))
            }
            (Some(_), None) => info!("saving works again, and nothing was lost"),
            _ => {}
        }
        let Waiters { pilots, admins } = self.in_flight.take().unwrap_or_default();
        for (admin, answer) in admins {
            _ = admin
                .try_send(trouble.as_ref().map_or(Ok(answer), |cause| Err(Denial::Unsaved(cause.clone()))));
        }
        self.trouble = trouble;
        pilots
    }
}
