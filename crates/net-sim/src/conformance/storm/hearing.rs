//! Checking what each peer has heard against the ledger.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use beltfire_net::overlay::{ChannelId, Record};
use beltfire_net::{Key, Signer};

use super::traffic::{Kind, Sent};
use super::weather::channel_of;
use super::{Storm, TRANSIT};
use crate::HostId;

/// What one peer has heard, by index in the ledger.
#[derive(Default)]
pub(super) struct Ears {
    pub heard: BTreeSet<usize>,
    /// A hint proves nothing, so the sender's own copy may follow it.
    hinted: BTreeSet<usize>,
    last_publications: BTreeMap<(ChannelId, Key), usize>,
}

impl Storm {
    /// The entry that a payload stands for.
    #[track_caller]
    pub(super) fn entry(&self, payload: &[u8]) -> (usize, &Sent) {
        let index = payload.try_into().map_or(usize::MAX, |bytes| u32::from_le_bytes(bytes) as usize);
        (index, self.ledger.get(index).unwrap_or_else(|| panic!("{payload:?} was never sent")))
    }

    /// Takes the messages out of a peer's notes, and checks each.
    pub(super) fn check_hearing(&mut self, host: HostId) {
        let notes = &mut self.swarm.sim.node_mut(host).notes;
        let (mut multicasts, hints, directs) =
            (take(&mut notes.multicasts), take(&mut notes.hints), take(&mut notes.directs));
        let (publications, requests) = (take(&mut notes.publications), take(&mut notes.requests));
        let (retrieved, fetched) = (take(&mut notes.retrieved), take(&mut notes.fetched));
        for (peer, _, payload) in hints {
            let (index, sent) = self.entry(&payload);
            let hint = Kind::Multicast { may_be_hint: true };
            assert_eq!((sent.kind, self.swarm.key(sent.by)), (hint, peer), "{host:?} got {sent:?} as a hint");
            let ears = &mut self.life(host).ears;
            let is_new = ears.hinted.insert(index) && !ears.heard.contains(&index);
            assert!(is_new, "{host:?} got {:?} as a hint, having heard it", self.ledger[index]);
            let copy = multicasts.iter().position(|(.., other)| *other == payload);
            multicasts.remove(copy.expect("a hint is a multicast"));
        }
        for (_, peer, payload) in multicasts {
            let may_be_hint = self.entry(&payload).1.kind == Kind::Multicast { may_be_hint: true };
            self.hear(host, peer, Kind::Multicast { may_be_hint }, &payload);
        }
        for (peer, _, payload) in directs {
            self.hear(host, peer, Kind::Direct(host), &payload);
        }
        for (channel, peer, payload) in publications {
            assert_eq!(channel, channel_of(host), "{host:?} does not subscribe to it");
            let index = self.hear(host, peer, Kind::Publication(channel), &payload);
            let before = self.life(host).ears.last_publications.insert((channel, peer), index);
            // Nothing orders one run of a publisher against another.
            let began = self.lives[&self.ledger[index].by].began;
            let is_of_this_run = |index: usize| self.ledger[index].at >= began;
            let before = before.filter(|&before| is_of_this_run(before) == is_of_this_run(index));
            assert!(before < Some(index), "{host:?} heard {:?} out of order", self.ledger[index]);
        }
        for (object, peer, payload) in requests {
            let index = self.hear(host, peer, Kind::Request(object), &payload);
            assert_eq!(self.ledger[index].hearings, 1, "two coordinators got {:?}", self.ledger[index]);
        }
        for (object, state) in retrieved {
            assert!(state.is_none_or(|state| self.entry(&state).1.kind == Kind::State(object)));
        }
        fetched.into_iter().for_each(|(owner, record)| self.check_record(host, owner, record));
    }

    #[track_caller]
    fn hear(&mut self, host: HostId, peer: Key, kind: Kind, payload: &[u8]) -> usize {
        let (index, sent) = self.entry(payload);
        assert_eq!((kind, peer), (sent.kind, self.swarm.key(sent.by)), "{host:?} misheard {sent:?}");
        let is_new = self.life(host).ears.heard.insert(index);
        assert!(is_new, "at {:?}, {host:?} heard {:?} twice", self.now(), self.ledger[index]);
        self.ledger[index].hearings += 1;
        index
    }

    /// A fetched record is one that its owner deposited. Once things have settled, it is no older than the last
    /// that was deposited in good time.
    fn check_record(&self, host: HostId, owner: Key, record: Option<Vec<u8>>) {
        let is_owners = |sent: &Sent| sent.kind == Kind::Record && self.swarm.key(sent.by) == owner;
        let index = record.map(|bytes| {
            let record = Record::from_bytes(&bytes, &Signer::simulated(owner)).unwrap();
            let (index, sent) = self.entry(record.state());
            assert!(is_owners(sent) && record.owner() == owner, "{host:?} fetched {sent:?} for {owner:?}");
            index
        });
        if self.settled.is_some_and(|since| since + TRANSIT <= self.now()) {
            let is_due = |sent: &Sent| is_owners(sent) && sent.is_sure && sent.at + 2 * TRANSIT <= self.now();
            let due = self.ledger.iter().rposition(is_due);
            assert!(index >= due, "{host:?} fetched {index:?} for {owner:?}, so {due:?} is lost");
        }
    }
}
