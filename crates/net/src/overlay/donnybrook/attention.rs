//! Attention sets: whom this peer's presences subscribe to, and who subscribes to them.

use std::time::Duration;

use super::Message;
use crate::Time;
use crate::overlay::stack::{Care, Core, PeerId, SightingId};
use crate::overlay::{Neighbour, PresenceId};

/// A subscription is renewed this often, and lapses after three times as long.
const RENEWAL: Duration = Duration::from_secs(2);
/// A neighbour has to weigh this much more than one in the set to take its place, since each change costs messages.
const LOYALTY: f32 = 1.1;
const MAX_SUBSCRIBERS: usize = 16_384;

#[derive(Clone, Copy, Debug)]
struct Subscription {
    peer: PeerId,
    presence: PresenceId,
    renewed: Time,
}

#[derive(Debug, Default)]
pub(super) struct Attention {
    size: usize,
    /// Observers, each with one that it attends to.
    sets: Vec<(SightingId, SightingId)>,
    taken: Vec<Subscription>,
    given: Vec<Subscription>,
    pub changes: u64,
}

impl Attention {
    pub(super) fn new(size: usize) -> Self {
        Self { size, ..Self::default() }
    }

    pub(super) fn choose(
        &mut self,
        core: &mut Core,
        own: SightingId,
        weigh: &mut dyn FnMut(&Neighbour) -> f32,
    ) {
        let Some(observer) = core.space.get(own).map(|own| own.presence.id) else { return };
        let seen = core.space.others().filter(|other| other.is_seen_by(observer));
        let mut weights: Vec<_> = seen.map(|other| (weigh(&other.neighbour()), other.id)).collect();
        weights.retain(|&(weight, _)| weight > 0.0);
        for (weight, other) in &mut weights {
            *weight *= if self.sets.contains(&(own, *other)) { LOYALTY } else { 1.0 };
        }
        if weights.len() > self.size {
            weights.select_nth_unstable_by(self.size, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        }
        self.sets.retain(|&(observer, _)| observer != own);
        self.sets.extend(weights.into_iter().take(self.size).map(|(_, other)| (own, other)));
        self.subscribe(core);
    }

    /// Makes this peer's subscriptions match its sets.
    fn subscribe(&mut self, core: &mut Core) {
        let now = core.now();
        self.sets.retain(|&(own, other)| {
            let observer = core.space.own_at(own).map(|own| own.presence.id);
            observer.zip(core.space.get(other)).is_some_and(|(observer, other)| other.is_seen_by(observer))
        });
        let wanted = self
            .sets
            .iter()
            .filter_map(|&(_, other)| Some((core.reach(other)?, core.space.get(other)?.presence.id)));
        let wanted: Vec<_> = wanted.collect();
        for old in self.taken.extract_if(.., |old| !wanted.contains(&(old.peer, old.presence))) {
            core.confide(old.peer, Care::SURELY, &Message::Ignore(old.presence));
        }
        for (peer, presence) in wanted {
            match self.taken.iter_mut().find(|old| (old.peer, old.presence) == (peer, presence)) {
                Some(old) if now - old.renewed < RENEWAL => continue,
                Some(old) => old.renewed = now,
                None => {
                    self.taken.push(Subscription { peer, presence, renewed: now });
                    self.changes += 1;
                }
            }
            core.confide(peer, Care::SURELY, &Message::Attend(presence));
        }
    }

    pub(super) fn note(&mut self, core: &Core, peer: PeerId, presence: PresenceId, attends: bool) {
        self.given.retain(|old| (old.peer, old.presence) != (peer, presence));
        if attends && self.given.len() < MAX_SUBSCRIBERS && core.space.find(core.me.key, presence).is_some() {
            self.given.push(Subscription { peer, presence, renewed: core.now() });
        }
    }

    /// The peers that attend to one of this peer's presences, in order.
    pub(super) fn subscribers(&self, presence: PresenceId) -> Vec<PeerId> {
        let mut peers: Vec<_> =
            self.given.iter().filter(|given| given.presence == presence).map(|given| given.peer).collect();
        peers.sort_unstable();
        peers
    }

    pub(super) fn tick(&mut self, core: &mut Core) {
        self.given.retain(|given| core.now() - given.renewed < 3 * RENEWAL && core.links.is_live(given.peer));
        self.subscribe(core);
    }
}
