//! What must hold of each peer throughout, and of all of them once things have settled.

use std::collections::BTreeSet;
use std::time::Duration;

use beltfire_net::overlay::Status;
use beltfire_net::{IDLE_TIMEOUT, Key, Time};

use super::traffic::Kind;
use super::{OBJECTS, STEP, Storm, TRANSIT};
use crate::HostId;

/// The longest that a peer which has gone stays anyone's neighbour.
const MOURNING: Duration = Duration::from_secs(8);

impl Storm {
    /// The order of most events is checked as they are noted.
    pub(super) fn check_peer(&self, host: HostId) {
        let (life, notes, now) = (&self.lives[&host], self.swarm.notes(host), self.now());
        let (overlay, statuses) = (&self.swarm.sim.node(host).overlay, &notes.statuses);
        assert_eq!(overlay.status(), statuses.last().copied().unwrap_or(Status::Joining), "of {host:?}");
        assert!(statuses.is_sorted_by(|a, b| a != b && *a != Status::Left), "{host:?} was told {statuses:?}");
        for (&object, (version, state)) in &notes.watched {
            let sent = self.entry(state).1;
            assert_eq!((sent.kind, sent.version), (Kind::State(object), Some(*version)), "seen by {host:?}");
        }
        if life.ended.is_some() {
            return;
        }

        self.swarm.seen_by(host);
        let is_gone_for = |peer: &Key, time: Duration| {
            let ended =
                self.swarm.sim.host_of(peer).map_or(Some(Time::ZERO), |other| self.lives[&other].ended);
            ended.is_some_and(|ended| ended.max(life.woke) + time < now)
        };
        for (_, peer, _) in &notes.in_range {
            assert!(
                !is_gone_for(peer, MOURNING),
                "at {now:?}, {host:?} still sees {:?}",
                self.swarm.sim.host_of(peer)
            );
        }
        let peers = overlay.linked_peers();
        let links = BTreeSet::from_iter(self.swarm.sim.links(host).map(|other| self.swarm.key(other)));
        assert_eq!(BTreeSet::from_iter(&peers).len(), peers.len(), "{host:?} names a link twice");
        assert!(peers.iter().all(|peer| links.contains(peer)), "{host:?} names a link that it lacks");
        assert!(
            !links.iter().any(|peer| is_gone_for(peer, IDLE_TIMEOUT + TRANSIT)),
            "{host:?} keeps a dead link"
        );
        let is_spoke = self.settled.is_some() && self.swarm.hub().is_some_and(|hub| host != hub);
        assert!(
            !is_spoke || links.len() == 1,
            "at {now:?}, the spoke {host:?} has links to {:?}",
            Vec::from_iter(self.swarm.sim.links(host))
        );
    }

    pub(super) fn check_agreement(&self, since: Time) {
        let (players, now) = (self.swarm.players(), self.now());
        assert_eq!(self.swarm.members(), self.living(), "at {now:?}, not all have joined");
        self.swarm.assert_interest_sets_are_true();
        for object in OBJECTS {
            let coordinator = self.swarm.key(self.swarm.coordinator(object));
            let versions = players.iter().map(|&host| self.swarm.notes(host).watched.get(&object));
            let (oldest, newest) = (versions.clone().min().flatten(), versions.max().flatten());
            let is_on_its_way = |(_, state): &(_, Vec<u8>)| now < self.entry(state).1.at + TRANSIT;
            assert!(
                oldest == newest || newest.is_some_and(is_on_its_way),
                "{object:?}: {oldest:?}, {newest:?}"
            );
            // A write that was made a while ago has reached every watcher, or a later one has.
            let is_due = |sent: &&super::Sent| sent.at >= since && sent.at + TRANSIT <= now;
            let due = self.ledger.iter().rev().filter(is_due).find(|sent| sent.kind == Kind::State(object));
            assert!(
                oldest.map(|&(version, _)| version) >= due.and_then(|sent| sent.version),
                "{due:?} is lost"
            );
            for &host in &players {
                assert_eq!(
                    self.swarm.sim.node(host).overlay.coordinator(object),
                    Some(coordinator),
                    "to {host:?}"
                );
            }
        }
        let recent =
            self.ledger.iter().enumerate().rev().take_while(|(_, sent)| sent.at + TRANSIT + STEP > now);
        for (index, sent) in recent.filter(|(_, sent)| sent.at >= since && sent.at + TRANSIT <= now) {
            for host in &sent.audience {
                assert!(self.lives[host].ears.heard.contains(&index), "{host:?} never heard {sent:?}");
            }
        }
    }
}
