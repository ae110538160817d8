//! In a crowd, a presence asks the few that matter most to speak to it directly. Each request is a short lease.

use std::time::Duration;

use super::Message;
use crate::Time;
use crate::overlay::Neighbour;
use crate::overlay::stack::{Care, Core, PeerId, SightingId};

/// How long a request holds, and how soon it is renewed.
pub(super) const LEASE: Duration = Duration::from_millis(900);
const RENEWAL: Duration = Duration::from_millis(450);
/// A neighbour has to weigh this much more than one that is attended to, to take its place.
const LOYALTY: f32 = 1.2;

/// Where a link costs a handshake, only one is opened for attention in this time.
const DIAL_GAP: Duration = Duration::from_millis(700);

#[derive(Debug, Default)]
pub(super) struct Attention {
    /// Those that have been asked, and when.
    asked: Vec<(SightingId, Time)>,
    next_dial: Time,
    pub requests: u64,
}

impl Attention {
    /// Asks the weightiest of `candidates`, which speak through carriers.
    pub(super) fn choose(
        &mut self,
        core: &mut Core,
        (candidates, size): (Vec<SightingId>, usize),
        weigh: &mut dyn FnMut(&Neighbour) -> f32,
    ) {
        let now = core.now();
        self.asked.retain(|&(_, at)| now - at < LEASE);
        let weights =
            candidates.into_iter().filter_map(|id| Some((weigh(&core.space.get(id)?.neighbour()), id)));
        let mut weights: Vec<_> = weights.filter(|&(weight, _)| weight > 0.0).collect();
        for (weight, id) in &mut weights {
            *weight *= if self.asked.iter().any(|asked| asked.0 == *id) { LOYALTY } else { 1.0 };
        }
        weights.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        for (_, id) in weights.into_iter().take(size) {
            if self.asked.iter().any(|&(other, at)| other == id && now - at < RENEWAL) {
                continue;
            }
            let is_linked =
                core.space.get(id).is_some_and(|other| core.links.find(&other.contact.key).is_some());
            if !is_linked && !core.links.is_plain() {
                if now < self.next_dial {
                    continue;
                }
                self.next_dial = now + DIAL_GAP;
            }
            core.reach(id).into_iter().for_each(|peer| ask(core, peer, id));
            self.asked.retain(|asked| asked.0 != id);
            self.asked.push((id, now));
            self.requests += 1;
        }
    }

    /// Makes the requests that have waited for a link to open.
    pub(super) fn met(&mut self, core: &mut Core, peer: PeerId) {
        let Some(place) = core.links.get(peer).map(|peer| peer.place) else { return };
        for &(id, _) in &self.asked {
            if core.space.get(id).is_some_and(|other| other.place == place) {
                ask(core, peer, id);
            }
        }
    }
}

fn ask(core: &mut Core, peer: PeerId, id: SightingId) {
    if let Some(presence) = core.space.get(id).map(|other| other.presence.id) {
        core.confide(peer, Care::ONCE, &Message::Attend(presence));
        core.links.hurry(peer);
    }
}
