//! The contacts that have no link: those newly heard of, and those lost, which are retried so that partitions
//! heal. One link across is enough for that, since rosters then spread the rest.

use std::collections::BTreeMap;
use std::time::Duration;

use super::peers::MAX_PEERS;
use crate::{Contact, Key, Outbox, Time};

/// Handshakes are padded, so dialling a whole roster at once would overflow a home's uplink.
const BURST: usize = 12;
const BURST_GAP: Duration = Duration::from_millis(25);
const MAX_RETRIES_AT_ONCE: usize = 4;
/// A lost contact is tried this often without a pause, then with one between tries, and at last forgotten.
const EAGER_TRIES: u8 = 6;
const PAUSE: Duration = Duration::from_secs(30);
const MAX_TRIES: u8 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Origin {
    /// Only a roster has named it. It gets one try, unless a roster names it again.
    Hearsay,
    /// It had a link.
    Lost,
    /// It is tried until it answers.
    Bootstrap,
}

#[derive(Debug)]
struct Entry {
    contact: Contact,
    origin: Origin,
    /// Whether there is fresh reason to think that it is there.
    is_promising: bool,
    is_dialling: bool,
    failures: u8,
    due: Time,
}

#[derive(Debug)]
pub(super) struct Dialler {
    bootstrap: Option<Contact>,
    entries: BTreeMap<Key, Entry>,
    /// When promising contacts are next dialled.
    pub next_burst: Time,
}

impl Dialler {
    pub(super) fn new(bootstrap: Option<Contact>) -> Self {
        let mut dialler = Self { bootstrap, entries: BTreeMap::new(), next_burst: Time::MAX };
        dialler.seek_bootstrap(Time::ZERO);
        dialler
    }

    pub(super) fn seek_bootstrap(&mut self, at: Time) {
        if let Some(contact) = self.bootstrap {
            self.add(at, contact, Origin::Bootstrap);
            self.next_burst = self.next_burst.min(at);
        }
    }

    /// Notes a contact that a roster names.
    pub(super) fn hear_of(&mut self, now: Time, contact: Contact) {
        match self.entries.get_mut(&contact.key) {
            Some(entry) if entry.origin == Origin::Bootstrap => {}
            Some(entry) => (entry.contact, entry.is_promising) = (contact, true),
            None => self.add(now, contact, Origin::Hearsay),
        }
        if self.next_burst == Time::MAX {
            self.next_burst = now;
        }
    }

    pub(super) fn lose(&mut self, now: Time, contact: Contact) {
        self.add(now, contact, Origin::Lost);
    }

    pub(super) fn connected(&mut self, key: &Key) {
        self.entries.remove(key);
    }

    pub(super) fn failed(&mut self, now: Time, contact: Contact) {
        let Some(entry) = self.entries.get_mut(&contact.key) else { return };
        entry.is_dialling = false;
        if entry.origin == Origin::Bootstrap || entry.contact != contact {
            self.next_burst = self.next_burst.min(now + BURST_GAP);
            return;
        }
        entry.is_promising = false;
        entry.failures += 1;
        entry.due = if entry.failures < EAGER_TRIES { now } else { now + PAUSE };
        if entry.origin == Origin::Hearsay || entry.failures >= MAX_TRIES {
            self.entries.remove(&contact.key);
        }
    }

    /// Whether a contact that should be there has yet to answer.
    pub(super) fn is_busy(&self) -> bool {
        self.entries.values().any(|entry| entry.is_promising)
    }

    /// Dials some of the promising contacts.
    pub(super) fn burst(&mut self, now: Time, out: &mut Outbox) {
        let waiting = self.entries.values_mut().filter(|entry| entry.is_promising && !entry.is_dialling);
        self.next_burst = Time::MAX;
        for entry in waiting.take(BURST) {
            entry.dial(out);
            self.next_burst = now + BURST_GAP;
        }
    }

    /// Dials lost contacts: those that have failed least, and of them the most recent.
    pub(super) fn retry(&mut self, now: Time, out: &mut Outbox) {
        let under_way =
            self.entries.values().filter(|entry| entry.is_dialling && !entry.is_promising).count();
        for _ in under_way..MAX_RETRIES_AT_ONCE {
            let due = self.entries.values_mut().filter(|entry| !entry.is_dialling && !entry.is_promising);
            let best =
                due.filter(|entry| entry.due <= now).min_by_key(|entry| (entry.failures, now - entry.due));
            let Some(entry) = best else { return };
            entry.dial(out);
        }
    }

    fn add(&mut self, now: Time, contact: Contact, origin: Origin) {
        if self.entries.len() >= MAX_PEERS {
            let idle = self.entries.values().filter(|entry| !entry.is_dialling && !entry.is_promising);
            let Some(worst) = idle.max_by_key(|entry| entry.failures) else { return };
            let worst = worst.contact.key;
            self.entries.remove(&worst);
        }
        let is_promising = origin != Origin::Lost;
        let entry = Entry { contact, origin, is_promising, is_dialling: false, failures: 0, due: now };
        self.entries.insert(contact.key, entry);
    }
}

impl Entry {
    fn dial(&mut self, out: &mut Outbox) {
        self.is_dialling = true;
        out.connect(self.contact);
    }
}
