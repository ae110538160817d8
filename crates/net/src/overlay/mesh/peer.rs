//! One linked peer, and all that is known of it.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::sightings::Sightings;
use crate::overlay::{ChannelId, ObjectId};
use crate::{Connection, Contact, Delivery, IDLE_TIMEOUT, Link, Time, Traffic};

/// A live peer sends every second, so after this long it is prodded, lest a few losses look like a crash.
pub(super) const QUIET: Duration = Duration::from_millis(1_300);
/// After this long a peer is treated as gone, though its link stays until the driver gives it up.
pub(super) const SILENT: Duration = Duration::from_secs(3);
/// Bulk that can wait is queued only while the reliable backlog is under this.
const BULK_BYTES: usize = 32 * 1_024;

/// How a link is ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// A reliable message could not be sent. A new link starts from a clean slate.
    Reset,
    /// The peer has left, or has broken the protocol.
    ForGood,
}

#[derive(Debug)]
pub(super) struct Peer {
    pub contact: Contact,
    pub digest: u64,
    pub connection: Connection,
    pub ending: Option<Ending>,
    pub is_silent: bool,
    pub is_member: bool,
    /// Whether it has said all that it had to as the link opened.
    pub has_greeted: bool,
    pub presences: Sightings,
    pub channels: BTreeSet<ChannelId>,
    /// The objects that it is yet to be told of, and whether with their state. However often one changes, it
    /// takes one place here.
    pub owed: BTreeMap<ObjectId, bool>,
    /// The `CaughtUp` that follows what is owed, and whether it ends a briefing.
    pub owed_end: Option<bool>,
    /// How far the reliable stream had been acknowledged when it last moved, and when that was.
    progress: (u16, Time),
}

impl Peer {
    pub(super) fn new(now: Time, link: Link, contact: Contact) -> Self {
        Self {
            contact,
            digest: contact.key.digest(),
            connection: Connection::new(now, link),
            ending: None,
            is_silent: false,
            is_member: false,
            has_greeted: false,
            presences: Sightings::default(),
            channels: BTreeSet::new(),
            owed: BTreeMap::new(),
            owed_end: Some(false),
            progress: (0, now),
        }
    }

    pub(super) fn link(&self) -> Link {
        self.connection.link()
    }

    /// Whether it can be asked for a briefing or be given an object.
    pub(super) fn is_active_member(&self) -> bool {
        self.is_member && !self.is_silent
    }

    pub(super) fn has_room_for_bulk(&self) -> bool {
        self.connection.backlog() < BULK_BYTES
    }

    pub(super) fn owe(&mut self, object: ObjectId, with_state: bool) {
        *self.owed.entry(object).or_default() |= with_state;
    }

    /// Queues a message and says whether it fitted. The two ends would disagree for good if a reliable one
    /// went missing, so that resets the link.
    pub(super) fn queue(&mut self, traffic: Traffic, delivery: Delivery, bytes: &[u8]) -> bool {
        let fitted = self.connection.send(traffic, delivery, bytes).is_ok();
        if !fitted && delivery == Delivery::Reliable {
            self.ending.get_or_insert(Ending::Reset);
        }
        fitted
    }

    /// Resets the link if the peer has stopped acknowledging, so that it cannot hold up messages to the others.
    pub(super) fn check_progress(&mut self, now: Time) {
        let acknowledged = self.connection.reliable_progress();
        if self.connection.backlog() == 0 || acknowledged != self.progress.0 {
            self.progress = (acknowledged, now);
        } else if now - self.progress.1 > IDLE_TIMEOUT {
            self.ending.get_or_insert(Ending::Reset);
        }
    }
}
