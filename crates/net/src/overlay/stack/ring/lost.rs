//! Members whose links were lost. They are dialled again, so that partitions heal: one link across is enough, since
//! the ring's repair spreads the rest.

use std::time::Duration;

use crate::overlay::stack::links::Links;
use crate::{Contact, Key, Time};

const MAX_LOST: usize = 128;
const MAX_AT_ONCE: usize = 3;
/// Dials start apart, so that their retries do not fall together.
const STAGGER: Duration = Duration::from_millis(1_300);
/// A contact is tried this often without a pause, then with one between tries, and after about an hour forgotten.
const EAGER_TRIES: u8 = 6;
const PAUSE: Duration = Duration::from_secs(20);
const MAX_TRIES: u8 = 120;
/// Contacts that were lost within this time of one that is back are likely to be back too.
const TOGETHER: Duration = Duration::from_secs(8);

#[derive(Debug)]
struct Entry {
    contact: Contact,
    lost: Time,
    failures: u8,
    due: Time,
    is_dialling: bool,
    is_promising: bool,
}

#[derive(Debug)]
pub(super) struct Lost {
    is_on: bool,
    entries: Vec<Entry>,
    next_dial: Time,
}

impl Lost {
    pub(super) fn new(is_on: bool) -> Self {
        Self { is_on, entries: Vec::new(), next_dial: Time::ZERO }
    }

    pub(super) fn add(&mut self, contact: Contact, now: Time) {
        self.forget(&contact.key);
        if self.entries.len() >= MAX_LOST {
            self.entries.remove(0);
        }
        let entry =
            Entry { contact, lost: now, failures: 0, due: now, is_dialling: false, is_promising: false };
        self.entries.extend(self.is_on.then_some(entry));
    }

    pub(super) fn forget(&mut self, key: &Key) {
        self.entries.retain(|entry| entry.contact.key != *key);
    }

    /// Notes that a member is there, and says whether that is the first sign of a partition's end.
    pub(super) fn find(&mut self, key: &Key, now: Time) -> bool {
        let Some(index) = self.entries.iter().position(|entry| entry.contact.key == *key) else {
            return false;
        };
        let found = self.entries.remove(index);
        if found.is_promising {
            return false;
        }
        for entry in self
            .entries
            .iter_mut()
            .filter(|entry| (entry.lost - found.lost).max(found.lost - entry.lost) < TOGETHER)
        {
            (entry.is_promising, entry.due) = (true, now);
        }
        true
    }

    pub(super) fn fail(&mut self, key: &Key, now: Time) {
        if let Some(entry) = self.entries.iter_mut().find(|entry| entry.contact.key == *key) {
            (entry.is_dialling, entry.is_promising, entry.failures) = (false, false, entry.failures + 1);
            entry.due = if entry.failures < EAGER_TRIES { now } else { now + PAUSE };
        }
        self.entries.retain(|entry| entry.failures < MAX_TRIES);
    }

    /// Dials all that are promising. Of the rest it takes those that have failed least, and of them the most recent.
    pub(super) fn retry(&mut self, links: &mut Links) {
        let now = links.now;
        for entry in &mut self.entries {
            entry.is_dialling &= links.find(&entry.contact.key).is_some();
            if entry.is_promising && !entry.is_dialling {
                entry.is_dialling = links.open(entry.contact).is_some();
            }
        }
        if now < self.next_dial
            || self.entries.iter().filter(|entry| entry.is_dialling).count() >= MAX_AT_ONCE
        {
            return;
        }
        let due = self.entries.iter_mut().rev().filter(|entry| !entry.is_dialling && entry.due <= now);
        if let Some(entry) = due.min_by_key(|entry| entry.failures) {
            (entry.is_dialling, self.next_dial) = (links.open(entry.contact).is_some(), now + STAGGER);
        }
    }
}
