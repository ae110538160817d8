//! One peer that has a link, or is being dialled.

use std::time::Duration;

use crate::overlay::stack::TICK;
use crate::overlay::stack::space::Aliases;
use crate::overlay::stack::wire::Landmark;
use crate::{Connection, Contact, Link, Time};

/// How long a peer that is watched closely, or loosely, may be quiet before it is pinged.
const CLOSE: Duration = Duration::from_secs(1);
const LOOSE: Duration = Duration::from_secs(3);
/// A peer that answers no ping for this long, beyond its round trip, is treated as gone. Its link stays until the
/// driver gives it up.
const SILENT: Duration = Duration::from_secs(2);
/// A link that neither end has needed for this long is closed. Keeping it costs nothing, and a new one a handshake.
const LINGER: Duration = Duration::from_secs(8);
/// A peer that is still heard, but has acknowledged no reliable message for this long, is given up. A link that is only
/// choked is worth keeping, since a handshake would fare worse on it.
const STALLED: Duration = Duration::from_secs(45);
/// How long a need lasts unless it is renewed: a little over two ticks.
const NEED: Duration = Duration::from_millis(600);

/// A link that loses more than this share is lossy.
const LOSSY: f32 = 0.05;

/// Names a peer for as long as it has one link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::overlay) struct PeerId {
    pub(super) slot: u32,
    pub(super) serial: u32,
}

/// How soon a peer's crash has to be noticed: in 3 s, or in 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::overlay) enum Watch {
    Close,
    Loose,
}

/// How a link ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::overlay) enum Ending {
    /// It was not needed, or a new one replaces it.
    Idle,
    /// It never opened.
    Unanswered,
    /// It timed out, or a reliable message could not be sent.
    Lost,
    /// The peer has left, or has broken the protocol.
    ForGood,
}

/// What a link needs at a tick.
pub(super) enum Need {
    Nothing,
    Ping,
    Silence,
    End(Ending),
}

/// A peer has a hundred of these, and allocators round a larger size up by a quarter.
const _: () = assert!(size_of::<Peer>() <= 512);

#[derive(Debug)]
pub(in crate::overlay) struct Peer {
    pub id: PeerId,
    pub contact: Contact,
    /// Its place in the ring.
    pub place: u64,
    pub(in crate::overlay::stack) is_member: bool,
    pub(in crate::overlay::stack) aliases: Aliases,
    pub(in crate::overlay::stack) landmark: (Landmark, Time),
    has_link: bool,
    pub(super) connection: Connection,
    pub(super) is_silent: bool,
    /// Whether it is in the list of links with something to send, and in that of those that must not wait.
    pub(super) is_busy: bool,
    pub(super) is_urgent: bool,
    /// Its turn at the next flush, lowest first.
    pub(super) turn: u8,
    /// When this peer last needed the link, until when it watches it closely, and when the other end last used it.
    pub(super) needed: Time,
    pub(super) watched_until: Time,
    pub(super) used: Time,
    /// The first and the latest of the pings that have had no answer.
    pub(super) pings: Option<(Time, Time)>,
    /// How far the reliable stream had been acknowledged when it last moved, and when that was.
    progress: u16,
    progressed: Time,
}

impl Peer {
    pub(super) fn new(id: PeerId, contact: Contact, now: Time) -> Self {
        Self {
            id,
            contact,
            place: contact.key.digest(),
            is_member: false,
            aliases: Aliases::default(),
            landmark: (Landmark::Unknown, now),
            has_link: false,
            connection: Connection::unattached(),
            is_silent: false,
            is_busy: false,
            is_urgent: false,
            turn: 0,
            needed: now,
            watched_until: Time::ZERO,
            used: now,
            pings: None,
            progress: 0,
            progressed: now,
        }
    }

    pub(super) fn attach(&mut self, link: Link, contact: Contact, now: Time) {
        (self.has_link, self.contact, self.used, self.progressed) = (true, contact, now, now);
        self.connection.attach(now, link);
    }

    pub(super) fn link(&self) -> Option<Link> {
        self.has_link.then(|| self.connection.link())
    }

    /// Keeps its link open and watched until the next tick.
    pub(super) fn hold(&mut self, now: Time, watch: Watch) {
        self.needed = now;
        if watch == Watch::Close {
            self.watched_until = now + NEED;
        }
    }

    pub(in crate::overlay::stack) fn is_open(&self) -> bool {
        self.has_link
    }

    pub(in crate::overlay) fn is_live(&self) -> bool {
        self.has_link && !self.is_silent
    }

    /// Whether it is fit to recommend to others.
    pub(in crate::overlay) fn is_responsive(&self) -> bool {
        self.is_live() && self.pings.is_none_or(|(first, latest)| first == latest)
    }

    /// Whether two pings in a row have gone unanswered, which is about half the way to silence.
    pub(in crate::overlay::stack) fn is_doubted(&self) -> bool {
        let round_trip = || self.connection.rtt().unwrap_or_default();
        self.pings.is_some_and(|(first, latest)| latest - first >= round_trip() + TICK)
    }

    pub(in crate::overlay) fn round_trip(&self) -> Option<Duration> {
        self.connection.rtt()
    }

    pub(in crate::overlay) fn least_round_trip(&self) -> Option<Duration> {
        self.connection.least_rtt()
    }

    /// By how much the latest round trip was over the least, if it was measured after `since`.
    pub(in crate::overlay) fn queueing(&self, since: Time) -> Option<Duration> {
        let latest = self.connection.latest_rtt().filter(|_| self.connection.last_timed() > since)?;
        Some(latest.saturating_sub(self.least_round_trip()?))
    }

    /// Asks for the memory of its queues.
    pub(in crate::overlay) fn prefetch(&self, step: u8) {
        self.connection.prefetch(step);
    }

    pub(in crate::overlay) fn is_lossy(&self) -> bool {
        self.connection.loss().max(self.connection.incoming_loss()) > LOSSY
    }

    /// The number of the next datagram that it will be sent.
    pub(in crate::overlay) fn next_datagram(&self) -> u64 {
        self.connection.sent().0 + 1
    }

    pub(in crate::overlay) fn has_arrived(&self, datagram: u64) -> bool {
        self.connection.has_arrived(datagram)
    }

    pub(in crate::overlay) fn last_heard(&self) -> Time {
        self.connection.last_heard()
    }

    /// Whether a datagram has come since the last one left.
    pub(in crate::overlay) fn has_unanswered(&self) -> bool {
        self.connection.last_heard() > self.connection.last_sent()
    }

    /// Whether something is waiting to be sent, or a datagram is about to be needed for an acknowledgement.
    pub(in crate::overlay) fn has_cargo(&self, now: Time) -> bool {
        self.connection.next_flush() <= now + TICK / 8 || self.connection.room(now) < Connection::MAX_MESSAGE
    }

    pub(in crate::overlay::stack) fn backlog(&self) -> usize {
        self.connection.backlog()
    }

    /// A ping waits `delay` for this peer's own uplink.
    pub(super) fn need(&mut self, now: Time, listening_since: Time, delay: Duration) -> Need {
        let acknowledged = self.connection.reliable_progress();
        if self.connection.backlog() == 0 || acknowledged != self.progress {
            (self.progress, self.progressed) = (acknowledged, now);
        } else if now - self.progressed.max(listening_since) > STALLED {
            return Need::End(Ending::Lost);
        }
        if let Some((first, latest)) = self.pings {
            let round_trip = self.connection.rtt().unwrap_or_default().min(SILENT / 2);
            let gap = if self.is_silent { CLOSE / 2 } else { round_trip * u32::from(first == latest) };
            return match now - first.max(listening_since) {
                waited if waited >= SILENT + round_trip.max(delay) && !self.is_silent => Need::Silence,
                _ if now - latest >= gap.max(delay) => Need::Ping,
                _ => Need::Nothing,
            };
        }
        let is_awaited = self.connection.backlog() > 0 || now < self.watched_until;
        let quiet = now - self.connection.last_heard();
        if is_awaited && quiet >= CLOSE || now - self.needed < NEED && quiet >= LOOSE {
            Need::Ping
        } else if now - self.needed.max(self.used) >= LINGER && self.connection.backlog() == 0 {
            Need::End(Ending::Idle)
        } else {
            Need::Nothing
        }
    }
}
