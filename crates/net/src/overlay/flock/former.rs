//! Former neighbours. Their links are kept up for a while, since a ping is far cheaper than a handshake.

use std::collections::BTreeMap;
use std::time::Duration;

use super::hearer::{Bond, Hearer};
use crate::Time;
use crate::overlay::stack::{Core, PeerId, Watch};

/// For how long one that was cut off is greeted as soon as it can be reached again.
const MEMORY: Duration = Duration::from_secs(60);

/// By place: the link, and when it was last near.
#[derive(Debug, Default)]
pub(super) struct Former(BTreeMap<u64, (PeerId, Time)>);

impl Former {
    pub(super) fn tick<'a>(
        &mut self,
        core: &mut Core,
        hearers: impl Iterator<Item = &'a Hearer>,
        linger: Duration,
    ) {
        let now = core.now();
        let near = hearers
            .filter(|hearer| hearer.bond == Bond::Near)
            .filter_map(|hearer| core.links.get(hearer.peer));
        self.0.extend(near.filter(|peer| peer.is_live()).map(|peer| (peer.place, (peer.id, now))));
        self.0.retain(|_, &mut (peer, near)| {
            if now - near < linger && core.links.is_live(peer) {
                core.links.hold(peer, Watch::Loose);
            }
            now - near < linger.max(MEMORY)
        });
    }

    /// Whether a peer that has come within reach was lately near, and is not known to be anywhere now.
    pub(super) fn is_missed(&self, core: &Core, peer: PeerId) -> bool {
        core.links.get(peer).is_some_and(|peer| {
            let mut known = core.space.of_peer(peer.contact.key).filter_map(|id| core.space.get(id));
            self.0.contains_key(&peer.place) && !known.any(|sighting| sighting.is_other())
        })
    }
}
