//! One object, and the choice of its coordinator.
//!
//! The member whose key hashes highest with the object's id is its *heir* (rendezvous hashing), so a join or a
//! departure moves only that peer's objects. The heir starts once no peer that it hears from says that it runs
//! the object. A coordinator steps down in the same message as its last state, so a handover loses no write.

use std::collections::BTreeSet;

use super::peer::Peer;
use super::peers::Peers;
use super::wire::Message;
use crate::Link;
use crate::identity::mix;
use crate::overlay::{EventQueue, ObjectId, OverlayEvent, Version};

#[derive(Debug)]
pub(super) struct Object {
    id: ObjectId,
    pub state: Option<(Version, Vec<u8>)>,
    /// Whether this peer does.
    pub watches: bool,
    pub runs: bool,
    /// The other peers that say they do.
    watchers: BTreeSet<Link>,
    runners: BTreeSet<Link>,
    /// The highest of the other members, with its rank.
    rival: Option<(u64, Link)>,
}

impl Object {
    pub(super) fn new(id: ObjectId, peers: &Peers) -> Self {
        let (watchers, runners) = Default::default();
        let mut object =
            Self { id, state: None, watches: false, runs: false, watchers, runners, rival: None };
        object.rival = object.highest(peers.iter());
        object
    }

    pub(super) fn version(&self) -> Option<Version> {
        self.state.as_ref().map(|&(version, _)| version)
    }

    pub(super) fn bytes(&self) -> Option<&[u8]> {
        self.state.as_ref().map(|(_, bytes)| &bytes[..])
    }

    /// Whether there is nothing to remember.
    pub(super) fn is_blank(&self) -> bool {
        self.state.is_none()
            && !self.watches
            && !self.runs
            && self.watchers.is_empty()
            && self.runners.is_empty()
    }

    /// Notes what another peer says of its own part.
    pub(super) fn set_part(&mut self, link: Link, watches: bool, runs: bool) {
        for (links, is_in) in [(&mut self.watchers, watches), (&mut self.runners, runs)] {
            if is_in {
                links.insert(link)
            } else {
                links.remove(&link)
            };
        }
    }

    /// Notes that the peer on a link has become an active member, or is one no more.
    pub(super) fn reconsider(&mut self, link: Link, peers: &Peers) {
        self.rival = match self.rival {
            Some((_, rival)) if rival == link => self.highest(peers.iter()),
            rival => rival.max(self.highest(peers.get(link).into_iter())),
        };
    }

    /// The other peer that runs this object, or else is about to.
    pub(super) fn other_coordinator(&self, peers: &Peers) -> Option<Link> {
        self.runner(peers).or(self.rival.map(|(_, link)| link))
    }

    /// Takes up or lays down the role. `member` is this peer's digest, if it is one.
    pub(super) fn review(&mut self, member: Option<u64>, peers: &mut Peers, events: &mut EventQueue) {
        let is_heard = |link: &Link| peers.get(*link).is_some_and(|peer| !peer.is_silent);
        let is_heir =
            member.is_some_and(|digest| self.rival.is_none_or(|(rank, _)| self.rank(digest) > rank));
        let should_run = is_heir
            && (self.watches || self.watchers.iter().any(is_heard))
            && (self.runs || self.runner(peers).is_none());
        if should_run != self.runs {
            self.runs = should_run;
            events.push(match should_run {
                true => OverlayEvent::Coordinating { object: self.id, state: self.bytes() },
                false => OverlayEvent::Released { object: self.id },
            });
            peers.iter_mut().for_each(|peer| peer.owe(self.id, true));
        }
    }

    /// This peer's part, as a message and its payload.
    pub(super) fn describe(&self, with_state: bool) -> (Message, &[u8]) {
        let Self { id, watches, runs, .. } = *self;
        let (version, bytes) = if with_state { (self.version(), self.bytes()) } else { (None, None) };
        (Message::Object { id, watches, runs, version }, bytes.unwrap_or_default())
    }

    fn runner(&self, peers: &Peers) -> Option<Link> {
        self.highest(self.runners.iter().filter_map(|&link| peers.get(link))).map(|(_, link)| link)
    }

    fn highest<'a>(&self, peers: impl Iterator<Item = &'a Peer>) -> Option<(u64, Link)> {
        peers.filter(|peer| peer.is_active_member()).map(|peer| (self.rank(peer.digest), peer.link())).max()
    }

    fn rank(&self, digest: u64) -> u64 {
        mix(digest ^ mix(self.id.0))
    }
}
