//! Repair: now and then a peer compares its roster and its states with those of another, picked at random.
//!
//! This finds peers that joined at the same moment through different sponsors, the far side of a partition
//! that has healed, and writes that reached only some peers before their coordinator crashed.

use std::time::Duration;

use super::Mesh;
use super::digest::Digest;
use super::membership::Entry;
use super::peer::Peer;
use super::wire::Message;
use crate::identity::mix;
use crate::{Link, Time};

const PERIOD: Duration = Duration::from_secs(1);
/// An answer can be long, so a peer gives no more than this many in a tick.
const ANSWERS_PER_TICK: u8 = 3;

#[derive(Debug)]
pub(super) struct Gossip {
    random: u64,
    due: Time,
    answers_left: u8,
}

impl Gossip {
    pub(super) fn new(seed: u64) -> Self {
        Self { random: seed, due: Time::ZERO, answers_left: ANSWERS_PER_TICK }
    }

    /// Brings the next check forward, since where there is one new link there may be more.
    pub(super) fn hurry(&mut self, now: Time) {
        self.due = self.due.min(now);
    }
}

impl Mesh {
    pub(super) fn gossip(&mut self, now: Time) {
        self.gossip.answers_left = ANSWERS_PER_TICK;
        if now < self.gossip.due || matches!(self.entry, Entry::Asking(_)) {
            return;
        }
        self.gossip.due = now + PERIOD;
        self.gossip.random = mix(self.gossip.random);
        let pick = self.gossip.random % self.peers.heard().count().max(1) as u64;
        let Some(link) = self.peers.heard().nth(pick as usize).map(Peer::link) else { return };
        self.peers.tell(link, &Message::Check { roster: self.roster_digest(), states: self.store.digest() });
    }

    pub(super) fn answer_check(&mut self, link: Link, roster: &Digest, states: &Digest) {
        if self.gossip.answers_left == 0 || !self.peers.get(link).is_some_and(Peer::has_room_for_bulk) {
            return;
        }
        self.gossip.answers_left -= 1;
        let ours = self.roster_digest();
        let in_doubt =
            self.peers.heard().filter(|peer| peer.link() != link && ours.differs_at(roster, peer.digest));
        let contacts: Vec<_> = in_doubt.map(|peer| peer.contact).collect();
        if !contacts.is_empty() {
            self.peers.tell(link, &Message::Roster(contacts));
        }
        self.store.offer(link, states, &mut self.peers);
    }

    fn roster_digest(&self) -> Digest {
        let digests = self.peers.heard().map(|peer| peer.digest).chain([self.key.digest()]);
        Digest::of(digests.map(|digest| (digest, digest)))
    }
}
