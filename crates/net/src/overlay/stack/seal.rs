//! Signatures on messages that pass through other peers, and the memory that keeps one from counting twice.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use super::wire::encode;
use crate::overlay::{ChannelId, ObjectId, Presence};
use crate::{Key, Signer};

const PURPOSE: &str = "message";
/// How many seals are remembered. A forwarder could replay an older one.
const MEMORY: usize = 1_024;
/// How many publishers' latest seals are remembered, and how far behind that a seal is still of the same run. A peer
/// that starts again counts on from anywhere.
const MAX_PUBLISHERS: usize = 4_096;
const SAME_RUN: u32 = 1 << 20;

/// What a sealed payload is, and for whom. It is signed but not sent.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) enum Subject {
    Publication(ChannelId),
    Request(ObjectId),
    Direct(Key, Option<Presence>),
    Multicast(Presence, u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Seal {
    pub origin: Key,
    stamp: Stamp,
}

/// A seal without its origin, for where that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::overlay) struct Stamp {
    #[serde(with = "postcard::fixint::le")]
    nonce: u32,
    signature: [[u8; 32]; 2],
}

impl Stamp {
    pub(super) fn of(self, origin: Key) -> Seal {
        Seal { origin, stamp: self }
    }
}

#[derive(Debug)]
pub(super) struct Seals {
    pub signer: Signer,
    pub made: u64,
    pub refused: u64,
    nonce: u32,
    seen: VecDeque<u64>,
    latest: BTreeMap<(u64, ChannelId), u32>,
}

impl Seals {
    pub(super) fn new(signer: Signer, nonce: u32) -> Self {
        Self { signer, made: 0, refused: 0, nonce, seen: VecDeque::new(), latest: BTreeMap::new() }
    }

    pub(super) fn stamp(&mut self, subject: Subject, payload: &[u8]) -> Stamp {
        (self.nonce, self.made) = (self.nonce.wrapping_add(1), self.made + 1);
        let signature = self.signer.sign(PURPOSE, &text(subject, self.nonce, payload));
        let halves = signature.as_chunks().0;
        Stamp { nonce: self.nonce, signature: [halves[0], halves[1]] }
    }

    pub(super) fn seal(&mut self, subject: Subject, payload: &[u8]) -> Seal {
        self.stamp(subject, payload).of(self.signer.key())
    }

    pub(super) fn is_genuine(
        &mut self,
        Seal { origin, stamp }: &Seal,
        subject: Subject,
        payload: &[u8],
    ) -> bool {
        let mut signature = [0; 64];
        signature.copy_from_slice(stamp.signature.as_flattened());
        let is_genuine =
            self.signer.verify(origin, PURPOSE, &text(subject, stamp.nonce, payload), &signature);
        self.refused += u64::from(!is_genuine);
        is_genuine
    }

    /// Whether a genuine seal is seen for the first time.
    pub(super) fn is_new(&mut self, seal: &Seal) -> bool {
        let mark = seal.origin.digest().wrapping_add(seal.stamp.nonce.into());
        if self.seen.contains(&mark) {
            return false;
        }
        self.seen.truncate(MEMORY - 1);
        self.seen.push_front(mark);
        true
    }

    /// Whether a genuine publication is new, and has not been overtaken by a later one on a changed route.
    pub(super) fn is_next(&mut self, seal: &Seal, channel: ChannelId) -> bool {
        let (publisher, nonce) = ((seal.origin.digest(), channel), seal.stamp.nonce);
        let latest = self.latest.get(&publisher);
        if latest.is_some_and(|latest| latest.wrapping_sub(nonce) < SAME_RUN) || !self.is_new(seal) {
            return false;
        }
        if self.latest.len() >= MAX_PUBLISHERS && !self.latest.contains_key(&publisher) {
            self.latest.pop_first();
        }
        self.latest.insert(publisher, nonce);
        true
    }

    pub(super) fn accept(&mut self, seal: &Seal, subject: Subject, payload: &[u8]) -> bool {
        self.is_genuine(seal, subject, payload) && self.is_new(seal)
    }
}

fn text(subject: Subject, nonce: u32, payload: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(payload.len() + 96);
    encode(&(subject, nonce), &mut text);
    text.extend_from_slice(payload);
    text
}
