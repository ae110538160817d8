//! Becoming and ceasing to be an item's root, and an object's coordinator.
//!
//! Before a root answers for an item it *claims* it from the next nearest peers. Each stops running it and says what
//! version it holds, so a handover loses no write and a newcomer starts from the latest state.

use std::time::Duration;

use super::{Item, MAX_ITEMS, Store};
use crate::overlay::stack::seal::{Seal, Subject};
use crate::overlay::stack::wire::Message;
use crate::overlay::stack::{Core, Hop, PeerId};
use crate::overlay::{ObjectId, OverlayEvent, Record, Version};
use crate::{IDLE_TIMEOUT, Key, Time};

/// How many peers are asked. Newcomers may stand between a root and its predecessor.
const CLAIMED_FROM: usize = 4;
/// How long a root remembers an item that nobody watches or asks for.
const MEMORY: Duration = Duration::from_secs(30);
/// How long requests wait for a claim or for a watcher, how many lookups wait for one claim, and the bytes of all
/// waiting requests.
const WAIT: Duration = Duration::from_secs(4);
const MAX_WAITING: usize = 256;
const MAX_WAITING_BYTES: usize = 128 * 1_024;

#[derive(Debug, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    New,
    /// It waits for those peers, and for the greatest version that the others have named.
    Claiming(Vec<PeerId>, Option<Version>),
    Settled,
    Running,
}

#[derive(Debug, Default)]
pub(super) struct Role {
    stage: Stage,
    /// When it was claimed or last needed.
    since: Time,
    requests: Vec<(Time, Key, Vec<u8>)>,
    /// The places of the peers that have asked for it, and the versions that they hold.
    askers: Vec<(u64, Option<Version>)>,
}

impl Store {
    pub(super) fn runs(&self, item: Item) -> bool {
        self.roles.get(&item).is_some_and(|role| role.stage == Stage::Running)
    }

    fn role(&mut self, item: Item) -> Option<&mut Role> {
        (self.roles.len() < MAX_ITEMS || self.roles.contains_key(&item))
            .then(|| self.roles.entry(item).or_default())
    }
}

impl Core {
    pub(in crate::overlay::stack) fn review_roles(&mut self) {
        let items: Vec<_> = self.store.roles.keys().copied().collect();
        items.into_iter().for_each(|item| self.review_role(item));
    }

    pub(in crate::overlay::stack) fn review_role(&mut self, item: Item) {
        let is_watched = item.topic().is_some_and(|topic| self.trees.has(topic));
        let is_root = self.next_hop(item.key()) == Hop::Here;
        if is_root && is_watched {
            self.store.role(item);
        }
        let Some(mut role) = self.store.roles.remove(&item) else { return };
        if is_root {
            self.advance_claim(item, &mut role);
        }
        let is_settled = is_root && matches!(role.stage, Stage::Settled | Stage::Running);
        if let Item::Object(object) = item {
            self.run_or_release(object, &mut role, is_settled && is_watched);
        }
        if is_settled && (is_watched || !role.askers.is_empty()) {
            role.since = self.now();
        }
        let askers = if is_settled { std::mem::take(&mut role.askers) } else { Vec::new() };
        if is_root && self.now() - role.since < MEMORY {
            self.store.roles.insert(item, role);
        }
        if let Some(topic) = item.topic().filter(|_| is_settled && is_watched) {
            self.store.promise(item, None);
            self.set_head(topic, self.me);
        }
        askers.into_iter().for_each(|(asker, held)| self.send_answer(item, asker, held));
    }

    fn advance_claim(&mut self, item: Item, role: &mut Role) {
        let held = self.store.version(item);
        if role.stage == Stage::New {
            let asked: Vec<_> =
                self.ring.nearest(item.key(), CLAIMED_FROM + 1).into_iter().flatten().collect();
            asked.iter().for_each(|&peer| self.links.tell(peer, &Message::Claim(item, held), &[]));
            (role.stage, role.since) = (Stage::Claiming(asked, None), self.now());
        }
        if let Stage::Claiming(awaited, needed) = &mut role.stage {
            awaited.retain(|&peer| self.links.is_live(peer));
            if awaited.is_empty() && held >= *needed || self.now() - role.since > IDLE_TIMEOUT {
                role.stage = Stage::Settled;
            }
        }
    }

    fn run_or_release(&mut self, object: ObjectId, role: &mut Role, should_run: bool) {
        if should_run && role.stage != Stage::Running {
            (role.stage, self.store.taken_over) = (Stage::Running, self.store.taken_over + 1);
            let state = self.store.record(Item::Object(object)).map(Record::state);
            self.events.push(OverlayEvent::Coordinating { object, state });
        } else if !should_run && role.stage == Stage::Running {
            role.stage = Stage::Settled;
            self.events.push(OverlayEvent::Released { object });
        }
        role.requests.retain(|(came, peer, payload)| {
            if should_run {
                self.events.push(OverlayEvent::Request { object, peer: *peer, payload });
            }
            !should_run && self.links.now - *came < WAIT
        });
    }

    pub(in crate::overlay::stack) fn answer_claim(
        &mut self,
        from: PeerId,
        item: Item,
        theirs: Option<Version>,
    ) {
        self.review_role(item);
        self.store.reconcile(from, item, theirs);
        self.pay_debts();
        self.links.tell(from, &Message::Yield(item, self.store.version(item)), &[]);
    }

    pub(in crate::overlay::stack) fn take_yield(
        &mut self,
        from: PeerId,
        item: Item,
        theirs: Option<Version>,
    ) {
        if let Some(Role { stage: Stage::Claiming(awaited, needed), .. }) = self.store.roles.get_mut(&item)
            && let Some(index) = awaited.iter().position(|&peer| peer == from)
        {
            awaited.swap_remove(index);
            *needed = theirs.max(*needed);
            self.review_role(item);
        }
    }

    pub(in crate::overlay::stack) fn take_request(&mut self, object: ObjectId, seal: &Seal, payload: &[u8]) {
        let (item, now) = (Item::Object(object), self.now());
        let waiting = self.store.roles.values().flat_map(|role| &role.requests);
        if !self.seals.accept(seal, Subject::Request(object), payload) {
            // It is forged, or a copy.
        } else if self.store.runs(item) {
            self.events.push(OverlayEvent::Request { object, peer: seal.origin, payload });
        } else if waiting.map(|(.., payload)| payload.len() + 64).sum::<usize>() < MAX_WAITING_BYTES
            && let Some(role) = self.store.role(item)
        {
            role.requests.push((now, seal.origin, payload.to_vec()));
            self.review_role(item);
        }
    }

    pub(in crate::overlay::stack) fn answer_get(
        &mut self,
        item: Item,
        asker: u64,
        held: Option<Version>,
        state: &[u8],
    ) {
        self.take_state(None, item, state);
        if let Some(role) = self.store.role(item).filter(|role| role.askers.len() < MAX_WAITING) {
            role.askers.retain(|other| other.0 != asker);
            role.askers.push((asker, held));
            self.review_role(item);
        }
    }
}
