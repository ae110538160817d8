//! Joining, and links as they open and close.
//!
//! A newcomer asks the first member that it meets, its *sponsor*, for a briefing. It dials everyone on the
//! roster, and becomes a member when they have all greeted it. By then it knows every object's state and
//! coordinator.

use std::time::Duration;

use super::Mesh;
use super::peer::{Ending, Peer};
use super::peers::MAX_PEERS;
use super::wire::Message;
use crate::overlay::{OverlayEvent, Status};
use crate::{Contact, IDLE_TIMEOUT, Link, Outbox, Time};

/// How long a briefed newcomer waits for peers that may have crashed.
const STRAGGLERS: Duration = Duration::from_millis(2_500);
/// How long a newcomer that has lost its last link waits before it starts again.
const SECOND_TRY: Duration = Duration::from_secs(2);

/// How far a peer has got with joining.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entry {
    Alone,
    /// Since then it has had links, but none to a member.
    AmongNewcomers(Time),
    Asking(Link),
    Briefed(Time),
    Done,
}

impl Mesh {
    pub(super) fn set_status(&mut self, status: Status) {
        if std::mem::replace(&mut self.status, status) == status {
            return;
        }
        self.events.push(OverlayEvent::Status(status));
        if matches!(status, Status::Joined | Status::Left) {
            self.entry = Entry::Done;
            let member = (status == Status::Joined).then(|| self.key.digest());
            self.store.set_member(member, &mut self.peers, &mut self.events);
        }
    }

    /// Takes the next step of joining, if it can be taken.
    pub(super) fn advance_entry(&mut self, now: Time, out: &mut Outbox) {
        let has_joined = match self.entry {
            Entry::Done => false,
            Entry::Asking(link) if self.peers.get(link).is_some_and(Peer::is_active_member) => false,
            Entry::Briefed(at) => {
                now >= at + STRAGGLERS
                    || !self.dialler.is_busy() && self.peers.heard().all(|peer| peer.has_greeted)
            }
            _ if let Some(sponsor) = self.find_sponsor() => {
                self.entry = Entry::Asking(sponsor);
                self.peers.tell(sponsor, &Message::Join);
                self.flush_link(now, sponsor, out);
                false
            }
            _ if self.peers.heard().next().is_none() => {
                self.entry = Entry::Alone;
                false
            }
            // Peers that only have each other as bootstrap contacts found an overlay together.
            Entry::AmongNewcomers(since) => now >= since + IDLE_TIMEOUT,
            Entry::Alone | Entry::Asking(_) => {
                self.entry = Entry::AmongNewcomers(now);
                false
            }
        };
        if has_joined {
            self.peers.tell_all(&Message::Member);
            self.set_status(Status::Joined);
        }
    }

    fn find_sponsor(&self) -> Option<Link> {
        self.peers.iter().find(|peer| peer.is_active_member()).map(Peer::link)
    }

    /// Answers a `Join`.
    pub(super) fn brief(&mut self, link: Link) {
        let roster = self.peers.heard().filter(|peer| peer.link() != link).map(|peer| peer.contact).collect();
        self.peers.tell(link, &Message::Roster(roster));
        if let Some(peer) = self.peers.get_mut(link) {
            self.store.brief(peer);
        }
    }

    /// Opens a link by telling the other end all that it needs to know of this peer.
    pub(super) fn admit(&mut self, now: Time, link: Link, contact: Contact, out: &mut Outbox) {
        self.dialler.connected(&contact.key);
        let is_welcome =
            self.status != Status::Left && self.peers.len() < MAX_PEERS && contact.key != self.key;
        let mut peer = Peer::new(now, link, contact);
        if is_welcome {
            self.store.greet(&mut peer);
        }
        self.peers.insert(peer);
        if !is_welcome {
            return self.part_with(now, link, out);
        }
        if self.status == Status::Joined {
            self.peers.tell(link, &Message::Member);
        }
        self.space.greet(link, &mut self.peers);
        self.channels.iter().for_each(|&channel| self.peers.tell(link, &Message::Subscribe(channel)));
        self.flush_link(now, link, out);
        self.gossip.hurry(now);
    }

    /// Sends what is queued, says farewell and closes a link.
    pub(super) fn part_with(&mut self, now: Time, link: Link, out: &mut Outbox) {
        self.peers.tell(link, &Message::Farewell);
        self.flush_link(now, link, out);
        self.end_link(now, link, Ending::ForGood, out);
    }

    pub(super) fn end_link(&mut self, now: Time, link: Link, ending: Ending, out: &mut Outbox) {
        if self.peers.get(link).is_some() {
            out.close(link);
            self.drop_peer(now, link, ending);
        }
    }

    /// Forgets the peer on a link that has closed.
    pub(super) fn drop_peer(&mut self, now: Time, link: Link, ending: Ending) {
        let Some(mut peer) = self.peers.remove(link) else { return };
        peer.is_silent = true;
        self.space.review_peer(&mut peer, &mut self.events);
        self.store.review_peer(link, &mut self.peers, &mut self.events);
        if self.entry == Entry::Asking(link) {
            self.entry = Entry::Alone;
        }
        if ending == Ending::Reset {
            self.dialler.lose(now, peer.contact);
        }
        if self.entry != Entry::Done && self.peers.len() == 0 {
            self.set_status(Status::Unreachable);
            self.dialler.seek_bootstrap(now + SECOND_TRY);
        }
    }

    pub(super) fn set_silent(&mut self, link: Link, is_silent: bool) {
        if let Some(peer) = self.peers.get_mut(link).filter(|peer| peer.is_silent != is_silent) {
            peer.is_silent = is_silent;
            self.space.review_peer(peer, &mut self.events);
            self.store.review_peer(link, &mut self.peers, &mut self.events);
        }
    }
}
